import { onKeys } from "../bar.js";
import { html, keep } from "../draw.js";
import { button } from "../parts.js";
import { go, place, selecting } from "../place.js";
import { momentOf, shownOffset } from "../time.js";
import { keyOf, overlaps, WHOLE_INSTANT_TIME } from "./instants.js";
import { extentOf, fixedTo, rangeEndingNow, scaled } from "./range.js";

/** @import {TimelineInstant, Range} from "../types.js" */

/**
 * What the timeline shows at the moment.
 * @typedef {object} ViewState
 * @property {TimelineInstant[]} own the table's loaded instants, whatever the filters hide
 * @property {TimelineInstant[]} instants those that the filters leave, with the metadata table's
 * @property {Range} range
 * @property {TimelineInstant | undefined} selected
 * @property {number} offsetMs of the table's instant times
 */

/** @type {Record<number, number>} The time that so many digits of an instant time span. */
const PREFIX_MS = { 6: 31 * 86_400_000, 8: 86_400_000, 10: 3_600_000, 12: 60_000, 14: 60_000 };

/**
 * The buttons and keys that move about the timeline.
 * @param {ViewState} view
 */
export function toolbar(view) {
  const { range } = view;
  const fit = () => {
    const extent = extentOf(view.instants.filter(({ timeline }) => timeline !== "metadata"));
    if (extent) go(fixedTo(scaled(extent, 1.06)));
  };
  const heat = () => {
    const fixed = fixedTo(range);
    go({ ...selecting(), ...fixed, heat: `${fixed.from}-${fixed.to}` });
  };
  keep(["timeline keys"], (signal) => listenForKeys(view, signal)).view = view;
  return html`
    ${searchForm(view)}
    <div class="choice">
      ${button("−", () => zoom(range, 2), { name: "Zoom out" })}
      ${button("+", () => zoom(range, 0.5), { name: "Zoom in" })}
    </div>
    ${button("Earlier", () => earlier(range), { title: "Look further back, into the archive" })}
    ${button("Fit all", fit)} ${button("Go to now", () => toNow(range))} ${button("Heat map of this range", heat)}
  `;
}

/**
 * @param {ViewState} view
 * @param {AbortSignal} signal
 * @returns {{view: ViewState}} the view that the keys act on, which each drawing replaces
 */
function listenForKeys(view, signal) {
  const latest = { view };
  onKeys(
    {
      ArrowLeft: () => step(latest.view, -1),
      ArrowRight: () => step(latest.view, 1),
      Escape: () => go(selecting()),
      "+": () => zoom(latest.view.range, 0.5),
      "=": () => zoom(latest.view.range, 0.5),
      "-": () => zoom(latest.view.range, 2),
      n: () => toNow(latest.view.range),
    },
    signal,
  );
  return latest;
}

/**
 * @param {Range} range
 * @param {number} factor
 */
function zoom(range, factor) {
  go(place().last ? rangeEndingNow((range.to - range.from) * factor) : fixedTo(scaled(range, factor)));
}

/** @param {Range} range */
function toNow({ from, to }) {
  go(rangeEndingNow(to - from));
}

/**
 * Stays on the timeline of the selected instant. With none selected, it begins at the edge of the view.
 * @param {ViewState} viewState
 * @param {1 | -1} direction
 */
function step({ instants, range, selected }, direction) {
  const peers = instants.filter(({ timeline }) => (timeline === "metadata") === (selected?.timeline === "metadata"));
  const index = selected ? peers.findIndex((each) => keyOf(each) === keyOf(selected)) : -1;
  const inView = peers.filter((each) => overlaps(each, range));
  const next = index >= 0 ? peers[index + direction] : (inView.length ? inView : peers).at(direction > 0 ? 0 : -1);
  if (next) go(selecting(next), { replace: index >= 0 });
  else if (direction < 0) earlier(range);
}

/** @param {Range} range */
function earlier(range) {
  const { from, to } = scaled(range, 3);
  go(fixedTo({ from: range.to - (to - from), to: range.to }));
}

/** @param {ViewState} view */
function searchForm(view) {
  /** @param {Event & {target: HTMLFormElement}} event */
  const submit = (event) => {
    event.preventDefault();
    const input = /** @type {HTMLInputElement} */ (event.target.elements[0]);
    const date = digitsOfDate(input.value, view.offsetMs);
    // People paste whole file names and log lines.
    const digits = date ?? /\d{14,}/.exec(input.value)?.[0] ?? input.value.replace(/\D/g, "");
    const change = digits && searchFor(digits, Boolean(date), view);
    if (change) {
      go(change);
      input.blur();
    } else {
      input.setCustomValidity("No instant has such a time. Type one like 20260601100000000, or its first digits.");
      input.reportValidity();
    }
  };
  /** @param {{target: HTMLInputElement}} event */
  const edit = ({ target }) => target.setCustomValidity("");
  return html`<form role="search" @submit=${submit}>
    <input
      type="search"
      placeholder="Instant time, or its first digits"
      aria-label="Search by instant time"
      @input=${edit}
    />
  </form>`;
}

/**
 * A date and time as the page shows them, as the first digits of an instant time, which may be in another zone.
 * @param {string} text
 * @param {number} offsetMs
 */
function digitsOfDate(text, offsetMs) {
  const typed = /^\s*(\d{4}-\d\d-\d\d[ T]\d\d:\d\d(?::\d\d)?)\s*(Z|UTC\s*$)?/.exec(text);
  const digits = typed?.[1].replace(/\D/g, "") ?? "";
  const asUtc = momentOf(digits, 0);
  if (asUtc === null) return null;
  const ms = asUtc - (typed?.[2] ? 0 : shownOffset(asUtc) * 60_000);
  return new Date(ms + offsetMs).toISOString().replace(/\D/g, "").slice(0, digits.length);
}

/**
 * @param {string} digits
 * @param {boolean} isDate
 * @param {ViewState} viewState
 */
function searchFor(digits, isDate, { own, instants, offsetMs }) {
  const matches = own.filter(({ instant }) => instant.startsWith(digits));
  const shown = new Set(instants);
  const found = matches.some((each) => shown.has(each)) ? matches.filter((each) => shown.has(each)) : matches;
  const extent = extentOf(found);
  if (found.length) {
    const single = found.every(({ instant }) => instant === found[0].instant);
    return { ...selecting(found[0]), ...(extent && fixedTo(scaled(extent, single ? 8 : 1.2))) };
  }
  if (!isDate && digits.length >= WHOLE_INSTANT_TIME) return selecting({ instant: digits });
  const from = momentOf(digits, offsetMs);
  return from !== null && digits.length in PREFIX_MS
    ? { ...selecting(), ...fixedTo({ from, to: from + PREFIX_MS[digits.length] }) }
    : null;
}
