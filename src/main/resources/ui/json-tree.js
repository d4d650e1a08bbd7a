import { html, keep, keyed, nothing, redraw } from "./draw.js";
import { button, muted } from "./parts.js";
import { count, number } from "./wording.js";

/** @import {Content} from "./draw.js" */

/**
 * What the user has done to one part of the tree.
 * @typedef {{open?: boolean, shown: number, children: Map<string, Branch>}} Branch
 */

const ENTRIES_AT_A_TIME = 100;
const LONGEST_SHOWN_TEXT = 160;

/**
 * Collapsible JSON. A part is drawn only while it is open, so that a huge file costs no more than a small one.
 * @param {string} name the parts stay open for as long as this is the same
 * @param {unknown} value
 */
export function jsonTree(name, value) {
  const root = keep(["json", name], newBranch);
  const tree = value !== null && typeof value === "object" ? list(Object.entries(value), root, true) : scalar(value);
  return html`${keyed(name, html`<div class="json">${tree}</div>`)}`;
}

/** @returns {Branch} */
function newBranch() {
  return { shown: ENTRIES_AT_A_TIME, children: new Map() };
}

/**
 * @param {[string, unknown][]} entries
 * @param {Branch} branch
 * @param {boolean} top
 * @returns {Content}
 */
function list(entries, branch, top) {
  const more = () => {
    branch.shown += ENTRIES_AT_A_TIME;
    redraw();
  };
  const rest = entries.length - branch.shown;
  return html`${entries.slice(0, branch.shown).map(([key, value]) => entry(key, value, branch, top))}
  ${rest > 0 ? button(`Show more of ${count(rest, "item")}`, more) : nothing}`;
}

/**
 * @param {string} key
 * @param {unknown} value
 * @param {Branch} parent
 * @param {boolean} top
 */
function entry(key, value, parent, top) {
  const name = html`<span class="key">${`${key}: `}</span>`;
  const branch = parent.children.get(key) ?? newBranch();
  parent.children.set(key, branch);
  if (typeof value === "string" && value.length > LONGEST_SHOWN_TEXT) {
    return folded([name, scalar(`${value.slice(0, LONGEST_SHOWN_TEXT / 2)}…`)], branch, () => scalar(value));
  }
  if (value === null || typeof value !== "object") return html`<div>${name}${scalar(value)}</div>`;
  const entries = Object.entries(value);
  if (!entries.length) return html`<div>${name}${JSON.stringify(value)}</div>`;
  branch.open ??= top && entries.length <= 5;
  return folded([name, muted(sizeOf(value))], branch, () => list(entries, branch, false));
}

/**
 * A part that the user opens and closes. Its body is drawn, and so loaded, only while it is open.
 * @param {Content} summary
 * @param {{open?: boolean}} state
 * @param {() => Content} body
 */
export function folded(summary, state, body) {
  /** @param {ToggleEvent} event */
  const toggle = ({ newState }) => {
    if (state.open === (newState === "open")) return;
    state.open = newState === "open";
    redraw();
  };
  return html`<details ?open=${state.open} @toggle=${toggle}>
    <summary>${summary}</summary>
    ${state.open ? html`<div class="nested">${body()}</div>` : nothing}
  </details>`;
}

/**
 * The exporter ends a list or a map that it has cut with a count of what it left out.
 * @param {Record<string, any>} value
 */
function sizeOf(value) {
  const held = Object.keys(value).length;
  const leftOut = (Array.isArray(value) ? value.at(-1) : value)?._truncated;
  const noun = Array.isArray(value) ? "item" : "key";
  const size =
    typeof leftOut === "number" ? `${number(held - 1)} of ${count(held - 1 + leftOut, noun)}` : count(held, noun);
  return Array.isArray(value) ? `[${size}]` : `{${size}}`;
}

/** @param {unknown} value */
function scalar(value) {
  return typeof value === "string"
    ? html`<span class="text">"${value}"</span>`
    : html`<span class="literal">${String(value)}</span>`;
}
