import { html, keep, nothing } from "./draw.js";
import { loads } from "./load.js";
import { button, notice } from "./parts.js";
import { moment } from "./time.js";

/** @import {Content} from "./draw.js" */
/** @import {Load} from "./load.js" */

/**
 * Shows a load's value, or that it is loading, or why it failed. A value that is being replaced is dimmed.
 * @template T
 * @param {Load<T>} load
 * @param {(value: T) => Content} show
 */
export function loaded(load, show) {
  const { state, value } = load;
  if (state === "failed") return failure(load);
  return html`<div class="stack" aria-busy=${state === "loading" || load.retrying ? "true" : nothing}>
    ${value === undefined ? notice("quiet", "Loading…") : show(value)}
  </div>`;
}

/** @param {Load<unknown>} load */
export function failure(load) {
  return notice("error", `${load.subject} cannot be read: ${load.problem}. `, retryButton([load]));
}

/** @param {Load<unknown>[]} troubled */
export function retryButton(troubled) {
  const label = troubled.some(({ retrying }) => retrying) ? "Retrying…" : "Retry";
  return button(label, () => troubled.forEach((each) => each.retry()));
}

/**
 * Says in the status line that this drawing is partial or old, although the exporter answers.
 * @param {string} text
 */
export function warn(text) {
  warnings().push(text);
}

/** @returns {string[]} */
function warnings() {
  return keep(["warnings"], () => []);
}

/** The line that stays in sight. It is drawn last, and gives the worst state of all that the view has asked for. */
export function statusLine() {
  const all = loads();
  const [stale, failed, loading] = ["stale", "failed", "loading"].map((name) =>
    all.filter(({ state }) => state === name),
  );
  const troubled = [...stale, ...failed];
  const warned = warnings().splice(0);
  const texts = [
    ...(stale.length ? [staleText(stale)] : []),
    ...failed
      .filter(({ problem }) => !stale.some((each) => each.problem === problem))
      .slice(0, 1)
      .map(({ subject, problem }) => `Failed to load ${subject.toLowerCase()}: ${problem}.`),
    ...warned,
  ];
  const state = stale.length
    ? "stale"
    : failed.length
      ? "failed"
      : warned.length
        ? "warned"
        : loading.length
          ? "loading"
          : "current";
  const asOf = oldest(all.filter(({ refreshes }) => refreshes));
  return html`<div class="status-line" data-state=${state}>
    <span role="alert">${texts.join(" ")}</span>
    ${troubled.length ? retryButton(troubled) : nothing}
    ${texts.length ? nothing : html`<span>${loading.length ? "Loading…" : `Current, as of ${moment(asOf)}`}</span>`}
  </div>`;
}

/** @param {Load<unknown>[]} stale */
function staleText(stale) {
  const since = oldest(stale);
  const what = stale.length > 1 ? "This page" : stale[0].subject;
  return `Stale since ${moment(since)}. ${what} may be out of date: ${stale[0].problem}.`;
}

/** @param {Load<unknown>[]} some */
function oldest(some) {
  return Math.min(...some.flatMap(({ loadedMs }) => loadedMs ?? []));
}
