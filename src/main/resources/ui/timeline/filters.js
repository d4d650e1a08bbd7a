import { button, h } from "../dom.js";
import { go, place } from "../place.js";
import { number } from "../wording.js";
import { ACTIONS, STATE_SIGNS } from "./instants.js";

/** @import {TimelineInstant} from "../types.js" */

/** The states and actions that are filtered out, and `metadata` for the metadata table. */
export function hidden() {
  return new Set(place().hide.split(",").filter(Boolean));
}

/** @param {TimelineInstant[]} instants */
export function unhidden(instants) {
  const names = hidden();
  return instants.filter(
    ({ state, action, timeline }) => !names.has(state) && !names.has(action) && !names.has(timeline),
  );
}

/**
 * The legend, the counts and the filters in one.
 * @param {TimelineInstant[]} own
 * @param {boolean} hasMetadata
 */
export function filterChips(own, hasMetadata) {
  const names = hidden();
  const ofShownActions = own.filter(({ action }) => !names.has(action));
  const archived = ofShownActions.filter(({ timeline }) => timeline === "archived").length;
  const actions = ACTIONS.filter((action) => names.has(action) || own.some((each) => each.action === action));
  return [
    h(
      "div",
      { class: "chips", role: "group", "aria-label": "States" },
      ...Object.entries(STATE_SIGNS).map(([state, sign]) =>
        chip(
          state,
          h("span", { class: `swatch ${state}`, "aria-hidden": "true" }, sign),
          `${state} ${number(ofShownActions.filter((each) => each.state === state).length)}`,
        ),
      ),
      (archived > 0 || names.has("archived")) &&
        chip(
          "archived",
          h("span", { class: "swatch archived", "aria-hidden": "true" }, "\u00a0"),
          `archived  ${number(archived)}`,
        ),
    ),
    h(
      "div",
      { class: "chips actions", role: "group", "aria-label": "Actions" },
      ...actions.map((action) => chip(action, action)),
      (hasMetadata || names.has("metadata")) && chip("metadata", "metadata table"),
    ),
  ];
}

/**
 * @param {string} name
 * @param {...import("../dom.js").Child} label
 */
function chip(name, ...label) {
  const toggle = () => {
    const names = hidden();
    if (!names.delete(name)) names.add(name);
    go({ hide: [...names].join(",") });
  };
  return button(h("span", {}, ...label), toggle, {
    class: "toggle",
    "aria-pressed": String(!hidden().has(name)),
    "data-key": name,
  });
}
