import { nothing } from "../draw.js";
import { failure } from "../freshness.js";
import { load } from "../load.js";
import { notice } from "../parts.js";
import { place } from "../place.js";
import { hidden } from "./filters.js";
import { chosenRange } from "./range.js";

/** @import {Load} from "../load.js" */
/** @import {Gap, Store} from "./store.js" */

const ACTIVE_REFRESH_MS = 3_000;
/** Each refresh of the metadata table costs requests to storage. */
const METADATA_REFRESH_MS = 30_000;

/** @param {Store} store */
export function loadActive(store) {
  return load("The timeline", [store.table], (signal) => store.readActive(signal), {
    everyMs: ACTIVE_REFRESH_MS,
    onEvent: true,
  });
}

/**
 * Loads the metadata table's timeline, while it is shown.
 * @param {Store} store
 */
export function loadMetadata(store) {
  if (hidden().has("metadata") && place().timeline !== "metadata") return undefined;
  return load("The metadata table", [store.table], (signal) => store.readMetadata(signal), {
    everyMs: METADATA_REFRESH_MS,
  });
}

/**
 * Loads the archive's part of a range that the user has chosen.
 * @param {Store} store
 */
export function loadArchive(store) {
  const { from, to, last } = place();
  const range = chosenRange({ from, to, last });
  if (!range) return undefined;
  return load("The archive", [store.table], (signal) => store.readArchived(range, signal), {
    version: [from, to, last, store.archivals],
  });
}

/**
 * Says which instants are missing from the chart, and why.
 * @param {(Load<Gap> | undefined)[]} parts
 */
export function gapNotices(parts) {
  return parts.map((part) =>
    part?.state === "failed" ? failure(part) : part?.value ? notice("info", part.value) : nothing,
  );
}
