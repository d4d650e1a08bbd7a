import { isPending, keyOf, overlaps, rowOf, spanOf } from "./instants.js";

/** @import {TimelineInstant, Range} from "../types.js" */

/**
 * One instant, or a "crowd": several instants that are too close together to draw one by one.
 * @typedef {Range & {id: string, row: string, lane: number, instants: TimelineInstant[]}} Bar
 */

/** With fewer pixels, neighbouring bars would merge and look like one long instant. */
const PIXELS_FOR_A_BAR = 6;
const PIXELS_FOR_A_CROWD = 24;
const MAX_PENDING_IN_A_ROW = 6;
const MAX_COMPLETED_LANES = 3;

/**
 * The bars for a range. Their number is bounded, however long the timeline is.
 * @param {TimelineInstant[]} instants oldest first
 * @param {Range} range
 * @param {number} pixels the width of the range on the screen
 * @param {Set<string>} ungrouped the keys of instants that always get a bar of their own
 * @returns {Bar[]}
 */
export function barsOf(instants, range, pixels, ungrouped) {
  const width = range.to - range.from;
  // A little on either side is drawn too, so that dragging does not reveal an empty area.
  const drawn = { from: range.from - width / 4, to: range.to + width / 4 };
  /** @type {(instant: TimelineInstant) => boolean} */
  const isUngrouped = (instant) => ungrouped.has(keyOf(instant));
  return groupBy(
    instants.filter((instant) => overlaps(instant, drawn)),
    rowOf,
  ).flatMap((row) => {
    const completed = row.filter((instant) => !isPending(instant));
    const done = groupOverlapping(completed, width / pixels, pixels, isUngrouped).map(barOf);
    const lanes = assignLanes(done);
    const open = groupBy(row.filter(isPending), (instant, index) =>
      index < MAX_PENDING_IN_A_ROW || isUngrouped(instant) ? keyOf(instant) : instant.state,
    ).map(barOf);
    // A running write shares the first lane if it can. Otherwise the row would grow and shrink with every commit.
    const firstFree = done.every((bar) => bar.to <= open[0]?.from) ? 0 : lanes;
    return [
      ...done,
      ...open.map((bar, index) => ({ ...bar, lane: index ? Math.max(lanes, firstFree + 1) + index - 1 : firstFree })),
    ];
  });
}

/**
 * Groups the instants that would hide each other. Long ones get their own bar unless there are too many instants.
 * @param {TimelineInstant[]} instants oldest first
 * @param {number} msPerPixel
 * @param {number} pixels
 * @param {(instant: TimelineInstant) => boolean} isUngrouped
 */
function groupOverlapping(instants, msPerPixel, pixels, isUngrouped) {
  const tooMany = instants.length * PIXELS_FOR_A_BAR > pixels;
  /** @type {TimelineInstant[][]} */
  const groups = [];
  /** @type {{from: number, members: TimelineInstant[]} | undefined} */
  let last;
  for (const instant of instants) {
    const { from, to } = spanOf(instant) ?? { from: 0, to: 0 };
    if (isUngrouped(instant) || (!tooMany && to - from > PIXELS_FOR_A_BAR * msPerPixel)) {
      groups.push([instant]);
    } else if (
      last &&
      from - last.from < (tooMany || last.members.length > 1 ? PIXELS_FOR_A_CROWD : PIXELS_FOR_A_BAR) * msPerPixel
    ) {
      last.members.push(instant);
    } else {
      last = { from, members: [instant] };
      groups.push(last.members);
    }
  }
  return groups;
}

/**
 * @template T
 * @param {T[]} items
 * @param {(item: T, index: number) => unknown} keyFor
 * @returns {T[][]}
 */
function groupBy(items, keyFor) {
  return [...Map.groupBy(items, keyFor).values()];
}

/**
 * @param {TimelineInstant[]} instants
 * @returns {Bar}
 */
function barOf(instants) {
  const spans = instants.flatMap((instant) => spanOf(instant) ?? []);
  return {
    id: instants.length === 1 ? keyOf(instants[0]) : `crowd ${keyOf(instants[0])}`,
    row: rowOf(instants[0]),
    lane: 0,
    from: spans.reduce((least, span) => Math.min(least, span.from), Infinity),
    to: spans.reduce((most, span) => Math.max(most, span.to), -Infinity),
    instants,
  };
}

/**
 * Puts bars that ran at the same time one below the other.
 * @param {Bar[]} bars
 * @returns {number} the lanes in use
 */
function assignLanes(bars) {
  /** @type {number[]} */
  const ends = [];
  for (const bar of bars) {
    // Groups stay in the first lane. They always overlap their neighbours, and would otherwise alternate lanes.
    const free = bar.instants.length > 1 ? 0 : ends.findIndex((end) => end <= bar.from);
    bar.lane = free >= 0 ? free : Math.min(ends.length, MAX_COMPLETED_LANES - 1);
    ends[bar.lane] = Math.max(bar.instants.length > 1 ? bar.from : bar.to, ends[bar.lane] ?? -Infinity);
  }
  return ends.length;
}
