import { badge, grid, h, muted, notice } from "../dom.js";
import { instantLink } from "../place.js";
import { moment } from "../time.js";
import { bytes, count, number } from "../wording.js";
import { isPending, lengthOf, overlaps, spanOf, STATE_SIGNS } from "./instants.js";

/** @import {TimelineInstant, Range} from "../types.js" */

const MAX_ROWS = 25;

/**
 * The instants in view as text: the pending ones, and then the newest. Those without a time can be reached only here.
 * @param {TimelineInstant[]} instants oldest first
 * @param {Range} range
 */
export function listing(instants, range) {
  const inView = instants.filter((instant) => overlaps(instant, range) || !spanOf(instant));
  const ordered = [...inView.filter(isPending), ...inView.filter((instant) => !isPending(instant)).reverse()];
  if (!ordered.length) return [notice("quiet", "No instants found in this range with these filters.")];
  return [
    grid(
      ["Instant", "Action", "State", "Requested", "Duration", "Records", "Written"],
      ordered.slice(0, MAX_ROWS).map(cells),
      "instants",
    ),
    ordered.length > MAX_ROWS &&
      h(
        "p",
        { class: "muted small" },
        `${MAX_ROWS} of ${count(ordered.length, "instant")} in view. Zoom in or filter for the others.`,
      ),
  ];
}

/** @param {TimelineInstant} instant */
function cells(instant) {
  const { totals, requestedMs, state } = instant;
  return [
    instantLink(instant),
    h(
      "span",
      {},
      `${instant.action} `,
      muted([instant.operation, instant.timeline === "archived" && "archived"].filter(Boolean).join(", ")),
    ),
    badge(state, `${STATE_SIGNS[state]} ${state}`),
    requestedMs === null ? muted("unknown") : moment(requestedMs),
    lengthOf(instant),
    totals && number(totals.inserts + totals.updates + totals.deletes),
    totals && bytes(totals.bytes),
  ];
}

/**
 * Why an instant that a link names is not there.
 * @param {string} time
 * @param {TimelineInstant[]} instants
 */
export function explainMissing(time, instants) {
  const rollback = instants.findLast(({ undone }) => undone?.some((each) => each.instant === time));
  return rollback
    ? notice(
        "info",
        `Instant ${time} is no longer on the timeline: it was undone by rollback `,
        instantLink(rollback),
        ".",
      )
    : notice(
        "info",
        `Instant ${time} was not found on the timeline or in its archive. A rollback or a restore deletes an instant's files.`,
      );
}
