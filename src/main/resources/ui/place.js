import { html, nothing, redraw } from "./draw.js";
import { forgetPosition, savePosition } from "./position.js";

/** All of the user's choices are kept in the URL, so that any view can be shared. */
const KEYS = /** @type {const} */ ([
  "table",
  "path",
  "tab",
  "instant",
  "action",
  "timeline",
  "file",
  "from",
  "to",
  "last",
  "hide",
  "heat",
  "by",
  "limit",
  "archive",
  "q",
  "show",
  "source",
  "sort",
  "page",
  "tz",
]);

/** @typedef {Record<(typeof KEYS)[number], string>} Place A part that is absent is empty text. */

/** @returns {Place} */
export function place() {
  const query = new URLSearchParams(location.search);
  const found = /** @type {Place} */ (Object.fromEntries(KEYS.map((key) => [key, query.get(key) ?? ""])));
  // A bar of Grafana's state timeline can pass on only one value, such as 20260601100000000.commit.inflight.
  const bar = /^(\d+)\.([a-z]+)\.[a-z]+$/.exec(found.instant);
  return bar ? { ...found, instant: bar[1], action: bar[2] } : found;
}

/** @param {Partial<Place>} next */
function address(next) {
  const query = new URLSearchParams(KEYS.flatMap((key) => (next[key] ? [[key, next[key]]] : []))).toString();
  return query ? `ui?${query}` : "ui";
}

/**
 * @param {Partial<Place>} change
 * @param {{replace?: boolean}} [options] `replace` adds no entry to the browser's history
 */
export function go(change, { replace = false } = {}) {
  const next = address({ ...place(), ...change });
  if (next === address(place())) return;
  if (replace) history.replaceState(history.state, "", next);
  else {
    forgetPosition();
    savePosition();
    history.pushState(null, "", next);
  }
  redraw();
}

/**
 * A change that clears every other parameter except the time zone.
 * @param {Partial<Place>} [next]
 * @returns {Partial<Place>}
 */
export function only(next = {}) {
  return { ...Object.fromEntries(KEYS.filter((key) => key !== "tz").map((key) => [key, ""])), ...next };
}

/**
 * A change that selects an instant of the current table.
 * @param {{instant: string, action?: string | null, timeline?: string}} [target] none to select nothing
 * @returns {Partial<Place>}
 */
export function selecting(target) {
  const timeline = target?.timeline === "metadata" ? "metadata" : "";
  return { tab: "", instant: target?.instant ?? "", action: target?.action ?? "", timeline, file: "", heat: "" };
}

/**
 * @param {Partial<Place>} change
 * @param {import("./draw.js").Content} text
 * @param {{class?: string, title?: string, current?: boolean}} [options]
 */
export function link(change, text, options = {}) {
  const href = address({ table: place().table, tz: place().tz, ...change });
  /** @param {MouseEvent} event */
  const click = (event) => {
    if (event.ctrlKey || event.metaKey || event.shiftKey || event.altKey) return;
    event.preventDefault();
    go(change);
  };
  return html`<a
    href=${href}
    class=${options.class ?? nothing}
    title=${options.title ?? nothing}
    aria-current=${options.current ? "page" : nothing}
    @click=${click}
    >${text}</a
  >`;
}

/** @param {{instant: string, action?: string | null, timeline?: string}} target */
export function instantLink(target) {
  return link(selecting(target), target.instant, { class: "mono" });
}
