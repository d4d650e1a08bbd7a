import { get, tableRoute } from "../api.js";
import { badge, button, choice, fill, h, muted, notice } from "../dom.js";
import { jsonTree } from "../json-tree.js";
import { Loaded } from "../loaded.js";
import { go, place, selecting } from "../place.js";
import { title } from "../wording.js";
import { summaryOf } from "./facts.js";
import { HeatMap } from "./heat-map.js";
import { isPending, keyOf, rowOf, STATE_SIGNS } from "./instants.js";

/** @import {Detail, TimelineInstant, State} from "../types.js" */

/** @type {State[]} */
const STATES = ["requested", "inflight", "completed"];
const WRITES = ["commit", "deltacommit", "replacecommit"];

/** One instant: a summary, then its files. */
export class DetailPanel {
  #head = h("div", { class: "row" });
  #summary = h("div", { class: "stack summary" });
  #file = new Loaded("The file");
  #heat;
  /** @type {Detail | undefined} The content of the main file, which `mainState` chooses. */
  detail;
  #shown = "";
  #shownFile = "";
  /** @type {Promise<Detail> | undefined} */
  #main;

  /**
   * @param {string} table
   * @param {() => void} onLoad
   */
  constructor(table, onLoad) {
    this.table = table;
    this.onLoad = onLoad;
    this.#heat = new HeatMap(table);
    this.element = h(
      "section",
      { class: "panel stack detail", "aria-label": "Instant detail" },
      this.#head,
      h(
        "div",
        { class: "columns" },
        h("div", { class: "stack" }, this.#summary, this.#heat.element),
        this.#file.element,
      ),
    );
  }

  /** @param {TimelineInstant} instant */
  show(instant) {
    const identity = `${keyOf(instant)} ${instant.state} ${instant.startedMs}`;
    if (identity !== this.#shown) this.#load(instant, identity);
    fill(
      this.#head,
      h("h2", {}, `${title(rowOf(instant))} `, h("span", { class: "mono" }, instant.instant)),
      badge(instant.state, `${STATE_SIGNS[instant.state]} ${instant.state}`),
      instant.timeline === "archived" && badge("suppressed", "archived"),
      button("Close", () => go(selecting()), { class: "last" }),
    );
    fill(this.#summary, ...summaryOf(instant, this.detail));
    this.#heat.show(instant.totals && instant.timeline !== "metadata" ? { instant: instant.instant } : null);

    const state = STATES.find((each) => each === place().file);
    if (this.#main && this.#shownFile !== `${identity} ${state}`) {
      this.#shownFile = `${identity} ${state}`;
      const answer = this.#main.then((main) =>
        state && main.states.includes(state) ? this.#fetch(instant, state) : main,
      );
      this.#file.show(answer, (detail) =>
        fileView(detail, state && detail.states.includes(state) ? state : mainState(instant, detail.states)),
      );
    }
  }

  /**
   * @param {TimelineInstant} instant
   * @param {string} identity
   */
  #load(instant, identity) {
    this.#shown = identity;
    this.detail = undefined;
    this.#file.clear();
    this.#main = this.#fetch(instant).then((own) =>
      mainState(instant, own.states) === instant.state ? own : this.#fetch(instant, "requested"),
    );
    this.#main.then(
      (detail) => {
        if (this.#shown !== identity) return;
        this.detail = detail;
        this.onLoad();
      },
      // The file section already shows the error.
      () => {},
    );
  }

  /**
   * @param {TimelineInstant} instant
   * @param {State} [state]
   * @returns {Promise<Detail>}
   */
  #fetch({ instant, action, timeline }, state) {
    return get(tableRoute(this.table, "instants", instant, action), {
      state,
      timeline: timeline === "active" ? undefined : timeline,
    });
  }
}

/**
 * Chooses the file to summarize. A running table service has its plan in its requested file.
 * @param {TimelineInstant} instant
 * @param {State[]} states
 */
function mainState(instant, states) {
  return isPending(instant) && !WRITES.includes(instant.action) && states.includes("requested")
    ? "requested"
    : instant.state;
}

/**
 * @param {Detail} detail
 * @param {State} state
 */
function fileView(detail, state) {
  const { content, contentTruncated, file, states } = detail;
  const contentError = detail.contentError ?? (detail.problem?.startsWith(`${file} `) ? detail.problem : null);
  return [
    h(
      "div",
      { class: "stack file" },
      h(
        "div",
        { class: "row" },
        choice(
          "File",
          STATES.map((each) => [each, title(each), !states.includes(each)]),
          state,
          (chosen) => go({ file: chosen }),
        ),

        button(
          "Download JSON",
          () => download(`${detail.instant}.${detail.action}.${state}${contentTruncated ? ".cut" : ""}.json`, content),
          { class: "last", disabled: content === null },
        ),
      ),
      muted(h("code", {}, file)),
      contentTruncated &&
        notice(
          "info",
          "This file is huge, so its long lists are cut, here and in the download. Each cut is marked _truncated. The summary covers all of it.",
        ),
      contentError
        ? notice("error", `${contentError}.`)
        : content === null
          ? notice("quiet", "This file is empty, as Hudi leaves many that only mark a state.")
          : jsonTree(content),
    ),
  ];
}

/**
 * @param {string} name
 * @param {unknown} content
 */
function download(name, content) {
  const href = URL.createObjectURL(new Blob([`${JSON.stringify(content, null, 2)}\n`], { type: "application/json" }));
  h("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}
