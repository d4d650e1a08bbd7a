/**
 * The whole page is drawn again after every change, as a function of the address and of what has been loaded. lit-html
 * changes only the nodes that differ, so focus, scroll, selection and typed text stay. It inserts strings as text.
 */
export { html, nothing, render, svg } from "./lib/lit-html/lit-html.js";
export { keyed } from "./lib/lit-html/directives/keyed.js";
export { live } from "./lib/lit-html/directives/live.js";
export { repeat } from "./lib/lit-html/directives/repeat.js";

/**
 * What a template can show. `false` is left out, because lit-html prints it.
 * @typedef {import("./lib/lit-html/lit-html.js").TemplateResult | Iterable<unknown> | Node | symbol | null | undefined} Content
 */

/** @type {Map<string, {value: any, lifetime: AbortController, used: boolean}>} */
const kept = new Map();
/** @type {(() => void)[]} */
const effects = [];
let drawPage = () => {};
let requested = false;

/** @param {() => void} page renders the page */
export function startDrawing(page) {
  drawPage = page;
  redraw();
}

export function redraw() {
  if (!requested) queueMicrotask(draw);
  requested = true;
}

/**
 * State that lasts for as long as every drawing asks for it. The signal is aborted after the first that does not.
 * @template T
 * @param {unknown[]} identity
 * @param {(signal: AbortSignal) => T} create
 * @returns {T}
 */
export function keep(identity, create) {
  const key = JSON.stringify(identity);
  let entry = kept.get(key);
  if (!entry) {
    const lifetime = new AbortController();
    entry = { value: create(lifetime.signal), lifetime, used: true };
    kept.set(key, entry);
  }
  entry.used = true;
  return entry.value;
}

/** The values that this drawing has asked to keep so far. */
export function keptValues() {
  return [...kept.values()].filter(({ used }) => used).map(({ value }) => value);
}

/**
 * Runs once this drawing is in the document, for work that measures or scrolls it.
 * @param {() => void} effect
 */
export function afterDrawing(effect) {
  effects.push(effect);
}

function draw() {
  requested = false;
  const focused = document.activeElement;
  kept.forEach((entry) => (entry.used = false));
  drawPage();
  for (const [key, { used, lifetime }] of kept) {
    if (used) continue;
    kept.delete(key);
    lifetime.abort();
  }
  // A browser takes the focus from a row that is moved within its list.
  if (focused instanceof HTMLElement && document.activeElement === document.body) {
    focused.focus({ preventScroll: true });
  }
  effects.splice(0).forEach((effect) => effect());
}
