import { duration, moment, now } from "../time.js";

/** @import {Instant, TimelineInstant, Range, State} from "../types.js" */

/** In the order of the rows. */
export const ACTIONS = [
  "commit",
  "deltacommit",
  "replacecommit",
  "compaction",
  "logcompaction",
  "clustering",
  "clean",
  "rollback",
  "restore",
  "savepoint",
  "indexing",
];

/** So many digits of an instant time name a second. Old tables have no more than these. */
export const WHOLE_INSTANT_TIME = 14;

/** @type {Record<State, string>} The state is shown by a sign as well as by colour. */
export const STATE_SIGNS = { completed: "✓", inflight: "▶", requested: "○" };

/** @param {Instant} instant */
export function writesFiles(instant) {
  return ACTIONS.indexOf(instant.action) <= ACTIONS.indexOf("clustering");
}

/** @param {Instant} instant */
export function isPending(instant) {
  return instant.state !== "completed";
}

/** @param {TimelineInstant} instant */
export function rowOf(instant) {
  return instant.timeline === "metadata" ? `metadata ${instant.action}` : instant.action;
}

/**
 * The key stays the same when the instant completes or is archived.
 * @param {TimelineInstant} instant
 */
export function keyOf(instant) {
  return `${rowOf(instant)} ${instant.instant}`;
}

/**
 * Where it lies on the time axis. A savepoint stands at the commit that it pins. Null if it has no time at all.
 * @param {Instant} instant
 * @returns {Range | null}
 */
export function spanOf(instant) {
  const from = instant.requestedMs ?? instant.completedMs;
  if (from === null) return null;
  const to = isPending(instant) ? now() : instant.action === "savepoint" ? from : (instant.completedMs ?? from);
  return { from, to: Math.max(from, to) };
}

/**
 * @param {Instant} instant
 * @param {Range} range
 */
export function overlaps(instant, range) {
  const span = spanOf(instant);
  return span !== null && span.from <= range.to && span.to >= range.from;
}

/**
 * @param {number | null} from
 * @param {number | null} to
 */
export function between(from, to) {
  return from === null || to === null || to < from ? null : duration(to - from);
}

/** @param {Instant} instant */
export function lengthOf(instant) {
  return instant.action === "savepoint"
    ? null
    : between(instant.requestedMs, isPending(instant) ? now() : instant.completedMs);
}

/**
 * @param {Instant} instant
 * @returns {[string, string | null][]}
 */
export function timesOf(instant) {
  const { requestedMs, completedMs } = instant;
  return [
    [
      instant.action === "savepoint" ? "Commit requested" : "Requested",
      requestedMs === null ? "unknown" : moment(requestedMs),
    ],
    ["Completed", isPending(instant) ? "not yet" : completedMs === null ? "unknown" : moment(completedMs)],
    [isPending(instant) ? "Pending for" : "Duration", lengthOf(instant)],
  ];
}
