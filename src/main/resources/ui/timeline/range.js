import { now } from "../time.js";
import { isPending, spanOf, writesFiles } from "./instants.js";

/** @import {Instant, TimelineInstant, Range} from "../types.js" */
/** @import {Place} from "../place.js" */

export const SHORTEST_MS = 1_000;
export const LONGEST_MS = 20 * 365 * 86_400_000;
const LATEST_MS = Date.UTC(2200, 0);
const COMMITS_AT_FIRST = 200;

/**
 * The range that the address asks for: a fixed one, or one that follows now. Null if it asks for none.
 * @param {Pick<Place, "from" | "to" | "last">} place
 * @returns {Range | null}
 */
export function chosenRange(place) {
  const [from, to, last] = [place.from, place.to, place.last].map((text) =>
    /^\d+$/.test(text) && Number(text) < LATEST_MS ? Number(text) : NaN,
  );
  const end = Number.isNaN(to) ? now() : to;
  if (from <= end) return { from, to: Math.max(end, from + SHORTEST_MS) };
  return last >= SHORTEST_MS ? { from: now() - last * 0.95, to: now() + last * 0.05 } : null;
}

/**
 * @param {Range} range
 * @returns {Partial<Place>}
 */
export function fixedTo({ from, to }) {
  return { from: String(Math.max(0, Math.round(from))), to: String(Math.min(LATEST_MS - 1, Math.round(to))), last: "" };
}

/**
 * @param {number} widthMs
 * @returns {Partial<Place>}
 */
export function rangeEndingNow(widthMs) {
  return { from: "", to: "", last: String(Math.round(Math.min(LONGEST_MS, Math.max(SHORTEST_MS, widthMs)))) };
}

/**
 * @param {Range} range
 * @param {number} factor
 */
export function scaled({ from, to }, factor) {
  const half = Math.min(LONGEST_MS, Math.max(SHORTEST_MS, (to - from) * factor)) / 2;
  return { from: (from + to) / 2 - half, to: (from + to) / 2 + half };
}

/** @param {Instant[]} instants */
export function extentOf(instants) {
  const spans = instants.flatMap((instant) => spanOf(instant) ?? []);
  return spans.length ? spans.reduce((a, b) => ({ from: Math.min(a.from, b.from), to: Math.max(a.to, b.to) })) : null;
}

/**
 * The first range covers the pending instants and the recent commits, but not old cleans, which can stay for months.
 * It reaches to now, unless that would make the instants too small to see.
 * @param {TimelineInstant[]} instants
 * @param {boolean} silenceMatters
 * @returns {Range}
 */
export function openingRange(instants, silenceMatters) {
  const active = instants.filter(({ timeline }) => timeline === "active");
  const commits = active.filter(writesFiles).slice(-COMMITS_AT_FIRST);
  const relevant = active.filter((each) => isPending(each) || each.instant >= (commits[0]?.instant ?? ""));
  const extent = extentOf(relevant) ?? { from: now() - 3_600_000, to: now() };
  const longSilent = !silenceMatters && now() - extent.to > 20 * (extent.to - extent.from);
  return scaled({ from: extent.from, to: longSilent ? extent.to : Math.max(extent.to, now()) }, 1.06);
}

/**
 * A range that contains the span, or null if the current range already shows it.
 * @param {Range} span
 * @param {Range} range
 */
export function rangeShowing(span, range) {
  if (span.from <= range.to && span.to >= range.from) return null;
  const width = Math.max(range.to - range.from, (span.to - span.from) * 1.2);
  const middle = (span.from + span.to) / 2;
  return { from: middle - width / 2, to: middle + width / 2 };
}
