import { html, nothing } from "../draw.js";
import { button, notice } from "../parts.js";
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
  const states = Object.entries(STATE_SIGNS).map(([state, sign]) =>
    countChip(state, sign, ofShownActions.filter((each) => each.state === state).length),
  );
  return html`
    <div class="chips" role="group" aria-label="States">
      ${states} ${archived > 0 || names.has("archived") ? countChip("archived", "\u00a0", archived) : nothing}
    </div>
    <div class="chips actions" role="group" aria-label="Actions">
      ${actions.map((action) => chip(action, action))}
      ${hasMetadata || names.has("metadata") ? chip("metadata", "metadata table") : nothing}
    </div>
  `;
}

/** @param {TimelineInstant} selected */
export function hiddenSelectionNotice({ instant, state, action, timeline }) {
  const names = hidden();
  if (![state, action, timeline].filter((name) => names.delete(name)).length) return nothing;
  const show = button("Show it", () => go({ hide: [...names].join(",") }));
  return notice("info", `The filters hide ${action} ${instant} from the chart and the list. `, show);
}

/**
 * @param {string} name
 * @param {string} sign
 * @param {number} total
 */
function countChip(name, sign, total) {
  return chip(name, [html`<span class="swatch ${name}" aria-hidden="true">${sign}</span>`, `${name} ${number(total)}`]);
}

/**
 * @param {string} name
 * @param {import("../draw.js").Content} label
 */
function chip(name, label) {
  const toggle = () => {
    const names = hidden();
    if (!names.delete(name)) names.add(name);
    go({ hide: [...names].join(",") });
  };
  return button(label, toggle, { class: "toggle", pressed: !hidden().has(name) });
}
