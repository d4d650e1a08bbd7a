import { get, tableRoute } from "../api.js";
import { html, nothing } from "../draw.js";
import { loaded } from "../freshness.js";
import { jsonTree } from "../json-tree.js";
import { load } from "../load.js";
import { badge, button, choice, code, muted, notice } from "../parts.js";
import { go, place, selecting } from "../place.js";
import { title } from "../wording.js";
import { summaryOf } from "./facts.js";
import { heatMap } from "./heat-map.js";
import { isPending, keyOf, rowOf, STATE_SIGNS } from "./instants.js";

/** @import {Load} from "../load.js" */
/** @import {Detail, TimelineInstant, State} from "../types.js" */

/** @type {State[]} */
const STATES = ["requested", "inflight", "completed"];
const WRITES = ["commit", "deltacommit", "replacecommit"];
/** The markers and the heartbeat of a running instant change, and so do the failed attempts of a waiting one. */
const REFRESH_MS = { inflight: 10_000, requested: 60_000, completed: undefined };

/**
 * Loads what the summary of an instant is made from, and the file that the user has chosen.
 * @param {string} table
 * @param {TimelineInstant} instant
 */
export function loadDetail(table, instant) {
  const own = loadFile(table, instant, instant.state);
  const states = own.value?.states ?? [];
  // A running table service has its plan in its requested file.
  const hasPlan = isPending(instant) && !WRITES.includes(instant.action) && states.includes("requested");
  const mainState = hasPlan ? "requested" : instant.state;
  const main = loadFile(table, instant, mainState);
  const state = states.find((each) => each === place().file) ?? mainState;
  // The plan is read once, so what changes is taken from the instant's own file.
  const summary =
    main === own ? own.value : main.value && own.value && { ...own.value, contentSummary: main.value.contentSummary };
  return { summary, state, states, file: loadFile(table, instant, state) };
}

/**
 * @param {string} table
 * @param {TimelineInstant} instant
 * @param {State} state
 * @returns {Load<Detail>}
 */
function loadFile(table, instant, state) {
  const route = tableRoute(table, "instants", instant.instant, instant.action);
  const isOwn = state === instant.state;
  const parameters = {
    state: isOwn ? undefined : state,
    timeline: instant.timeline === "active" ? undefined : instant.timeline,
  };
  return load(
    "The file",
    [table, keyOf(instant), state, instant.state, instant.startedMs, instant.problem],
    (signal) => get(route, parameters, signal),
    { everyMs: isOwn ? REFRESH_MS[state] : undefined },
  );
}

/**
 * One instant: a summary, then its files.
 * @param {string} table
 * @param {TimelineInstant} instant
 * @param {ReturnType<typeof loadDetail>} detail
 */
export function detailPanel(table, instant, { summary, state, states, file }) {
  const hasVolume = instant.totals && instant.timeline !== "metadata";
  const files = choice(
    "File",
    STATES.map((each) => [each, title(each), !states.includes(each)]),
    state,
    (chosen) => go({ file: chosen }),
  );
  const save = () => file.value && download(file.value, state);
  const saveButton = button("Download JSON", save, { class: "last", disabled: (file.value?.content ?? null) === null });
  return html`<section class="panel stack detail" aria-label="Instant detail" tabindex="-1">
    <div class="row">
      <h2>${title(rowOf(instant))} <span class="mono">${instant.instant}</span></h2>
      ${badge(instant.state, `${STATE_SIGNS[instant.state]} ${instant.state}`)}
      ${instant.timeline === "archived" ? badge("suppressed", "archived") : nothing}
      ${button("Close", () => go(selecting()), { class: "last" })}
    </div>
    <div class="columns">
      <div class="stack">
        <div class="stack summary">${summaryOf(instant, summary)}</div>
        ${hasVolume ? heatMap(table, { instant: instant.instant }) : nothing}
      </div>
      <div class="stack file">
        <div class="row">${files}${saveButton}</div>
        ${loaded(file, fileView)}
      </div>
    </div>
  </section>`;
}

/** @param {Detail} detail */
function fileView(detail) {
  const { content, contentTruncated, file } = detail;
  const contentError = detail.contentError ?? (detail.problem?.startsWith(`${file} `) ? detail.problem : null);
  return [
    muted(code(file)),
    contentTruncated
      ? notice(
          "info",
          "This file is huge, so its long lists are cut, here and in the download. Each cut is marked _truncated. The summary covers all of it.",
        )
      : nothing,
    contentError
      ? notice("error", `${contentError}.`)
      : content === null
        ? notice("quiet", "This file is empty, as Hudi leaves many that only mark a state.")
        : jsonTree(`${keyOf(detail)} ${file}`, content),
  ];
}

/**
 * @param {Detail} detail
 * @param {State} state
 */
function download({ instant, action, content, contentTruncated }, state) {
  const href = URL.createObjectURL(new Blob([`${JSON.stringify(content, null, 2)}\n`], { type: "application/json" }));
  const name = `${instant}.${action}.${state}${contentTruncated ? ".cut" : ""}.json`;
  Object.assign(document.createElement("a"), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}
