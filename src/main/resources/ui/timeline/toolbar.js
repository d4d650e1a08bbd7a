import { onKeys } from "../bar.js";
import { button, h } from "../dom.js";
import { go, place, selecting } from "../place.js";
import { momentOf, shownOffset } from "../time.js";
import { keyOf, overlaps } from "./instants.js";
import { extentOf, fixedTo, rangeEndingNow, scaled } from "./range.js";

/** @import {TimelineInstant, Range} from "../types.js" */

/**
 * What the timeline shows at the moment.
 * @typedef {{instants: TimelineInstant[], range: Range, selected: TimelineInstant | undefined, offsetMs: number}} ViewState
 */

const WHOLE_INSTANT_TIME = 14;
/** @type {Record<number, number>} The time that so many digits of an instant time span. */
const PREFIX_MS = { 6: 31 * 86_400_000, 8: 86_400_000, 10: 3_600_000, 12: 60_000, 14: 60_000 };

/**
 * The buttons and keys that move about the timeline.
 * @param {() => ViewState} viewState
 * @param {AbortSignal} signal
 */
export function toolbar(viewState, signal) {
  const width = () => viewState().range.to - viewState().range.from;
  /** @param {number} factor */
  const zoom = (factor) =>
    go(place().last ? rangeEndingNow(width() * factor) : fixedTo(scaled(viewState().range, factor)));
  const toNow = () => go(rangeEndingNow(width()));
  const fit = () => {
    const extent = extentOf(viewState().instants.filter(({ timeline }) => timeline !== "metadata"));
    if (extent) go(fixedTo(scaled(extent, 1.06)));
  };
  const heat = () => {
    const { from, to } = fixedTo(viewState().range);
    go({ ...selecting(), ...fixedTo(viewState().range), heat: `${from}-${to}` });
  };

  onKeys(
    {
      ArrowLeft: () => step(viewState(), -1),
      ArrowRight: () => step(viewState(), 1),
      Escape: () => go(selecting()),
      "+": () => zoom(0.5),
      "=": () => zoom(0.5),
      "-": () => zoom(2),
      n: toNow,
    },
    signal,
  );
  return h(
    "div",
    { class: "row" },
    searchForm(viewState),
    h(
      "div",
      { class: "choice" },
      button("−", () => zoom(2), { "aria-label": "Zoom out" }),
      button("+", () => zoom(0.5), { "aria-label": "Zoom in" }),
    ),
    button("Earlier", () => earlier(viewState().range), { title: "Look further back, into the archive" }),
    button("Fit all", fit),
    button("Go to now", toNow),
    button("Heat map of this range", heat),
  );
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

/** @param {() => ViewState} viewState */
function searchForm(viewState) {
  const input = h("input", {
    type: "search",
    placeholder: "Instant time, or its first digits",
    "aria-label": "Search by instant time",
    input: () => input.setCustomValidity(""),
  });
  /** @param {Event} event */
  const submit = (event) => {
    event.preventDefault();
    const date = digitsOfDate(input.value, viewState().offsetMs);
    // People paste whole file names and log lines.
    const digits = date ?? /\d{14,}/.exec(input.value)?.[0] ?? input.value.replace(/\D/g, "");
    const change = digits && searchFor(digits, Boolean(date), viewState());
    if (change) {
      go(change);
      input.blur();
    } else {
      input.setCustomValidity("No instant has such a time. Type one like 20260601100000000, or its first digits.");
      input.reportValidity();
    }
  };
  return h("form", { role: "search", submit }, input);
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
function searchFor(digits, isDate, { instants, offsetMs }) {
  const found = instants.filter(({ instant, timeline }) => timeline !== "metadata" && instant.startsWith(digits));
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
