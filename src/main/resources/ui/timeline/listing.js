import { html, nothing } from "../draw.js";
import { badge, grid, muted, notice } from "../parts.js";
import { instantLink } from "../place.js";
import { moment } from "../time.js";
import { bytes, count, number } from "../wording.js";
import { isPending, keyOf, lengthOf, overlaps, spanOf, STATE_SIGNS } from "./instants.js";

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
  if (!ordered.length) return notice("quiet", "No instants found in this range with these filters.");
  const shown = ordered.slice(0, MAX_ROWS);
  const headings = ["Instant", "Action", "State", "Requested", "Duration", "Records", "Written"];
  const rest = `${MAX_ROWS} of ${count(ordered.length, "instant")} in view. Zoom in or filter for the others.`;
  return [
    grid(headings, shown.map(cells), "instants", shown.map(keyOf)),
    ordered.length > MAX_ROWS ? html`<p class="muted small">${rest}</p>` : nothing,
  ];
}

/** @param {TimelineInstant} instant */
function cells(instant) {
  const { totals, requestedMs, state } = instant;
  return [
    instantLink(instant),
    [
      `${instant.action} `,
      muted([instant.operation, instant.timeline === "archived" && "archived"].filter(Boolean).join(", ")),
    ],
    badge(state, `${STATE_SIGNS[state]} ${state}`),
    requestedMs === null ? muted("unknown") : moment(requestedMs),
    lengthOf(instant),
    totals && number(totals.inserts + totals.updates + totals.deletes),
    totals && bytes(totals.bytes),
  ];
}
