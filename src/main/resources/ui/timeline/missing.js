import { retryButton } from "../freshness.js";
import { load } from "../load.js";
import { notice } from "../parts.js";
import { instantLink, place } from "../place.js";
import { momentOf } from "../time.js";

/** @import {Load} from "../load.js" */
/** @import {Gap, Store} from "./store.js" */

/** The table's time zone may have moved by an hour since the instant was written. */
const SEARCH_MARGIN_MS = 3_601_000;

/**
 * Looks for the instant that the address names, and says why it is not there. It is called "not found" only when
 * everything that could hold it has been read.
 * @param {Store} store
 * @param {boolean} isReadable whether the table's last poll succeeded
 * @param {Load<Gap> | undefined} metadata
 * @param {number} offsetMs of the table's instant times
 */
export function explainMissing(store, isReadable, metadata, offsetMs) {
  const { instant: time, timeline } = place();
  const inMetadata = timeline === "metadata";
  const search = inMetadata ? metadata : isReadable && searchArchive(store, time, offsetMs);
  const undoer = (inMetadata ? store.metadata : store.own).findLast(({ undone }) =>
    undone?.some(({ instant }) => instant.startsWith(time)),
  );
  if (undoer) {
    const text = `Instant ${time} is no longer on the timeline: it was undone by ${undoer.action} `;
    return notice("info", text, instantLink(undoer), ".");
  }
  // A table whose folder is gone would seem to have an empty archive.
  if (!isReadable) return notice("error", `Instant ${time} cannot be looked for until the table can be read again.`);
  if (!search) {
    return notice(
      "info",
      `Instant ${time} is not on the active timeline. It is no date, so the archive was not searched.`,
    );
  }
  if (search.state === "loading") return notice("quiet", "Looking for the instant…");
  const unsure = inMetadata
    ? `Instant ${time} may be in the metadata table, which`
    : `Instant ${time} is not on the active timeline. It may be in the archive, which`;
  if (search.problem) return notice("error", `${unsure} cannot be read: ${search.problem}. `, retryButton([search]));
  if (search.value) return notice("error", `${unsure} was read only in part. ${search.value} `, retryButton([search]));
  return notice(
    "info",
    inMetadata
      ? `Instant ${time} is not on the metadata table's active timeline. The page does not read that table's archive.`
      : `Instant ${time} was not found on the timeline or in its archive. A rollback or a restore deletes an instant's files.`,
  );
}

/**
 * @param {Store} store
 * @param {string} time
 * @param {number} offsetMs
 */
function searchArchive(store, time, offsetMs) {
  const about = momentOf(time, offsetMs);
  if (about === null) return undefined;
  const range = { from: about - SEARCH_MARGIN_MS, to: about + SEARCH_MARGIN_MS };
  return load("The archive", [store.table, time], (signal) => store.searchArchive(range, signal), {
    version: store.archivals,
  });
}
