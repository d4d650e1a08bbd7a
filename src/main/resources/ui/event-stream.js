import { ApiError, get, urlOf } from "./api.js";
import { keep } from "./draw.js";
import { loads } from "./load.js";

/** @import {Table, TableList} from "./types.js" */

const RETRY_AFTER_REFUSAL_MS = 60_000;

/**
 * Refreshes the loads that have `onEvent` at each of the table's events, for as long as every drawing asks for it.
 * Those loads also poll, so a stream that fails is not shown to the user.
 * @param {Table} table
 * @param {number} shardCount
 */
export function followEvents(table, shardCount) {
  // A browser has only six connections to a host, for all its tabs.
  if (document.hidden) return;
  keep(["events", table.table, shardCount], (lifetime) => void listen(table, shardCount, lifetime));
}

/**
 * @param {Table} table
 * @param {number} shardCount
 * @param {AbortSignal} lifetime
 */
async function listen(table, shardCount, lifetime) {
  const isOffered = shardCount === 1 || (await isPolledHere(table, lifetime));
  if (isOffered && !lifetime.aborted) open(table.table, lifetime);
}

/**
 * Only a table's own shard has its stream, and the browser would log another's refusal as an error.
 * @param {Table} table
 * @param {AbortSignal} signal
 */
async function isPolledHere({ table, path }, signal) {
  try {
    /** @type {TableList} */
    const list = await get("api/v1/tables", { q: path, scope: "shard" }, signal);
    return list.tables.some((each) => each.table === table);
  } catch (error) {
    if (error instanceof ApiError || signal.aborted) return false;
    throw error;
  }
}

/**
 * @param {string} table
 * @param {AbortSignal} lifetime
 */
function open(table, lifetime) {
  const stream = new EventSource(urlOf("api/v1/events/stream", { table }));
  /** @type {number | undefined} */
  let retry;
  const close = () => {
    stream.close();
    clearTimeout(retry);
  };
  lifetime.addEventListener("abort", close);
  stream.addEventListener("message", () => loads().forEach((each) => each.noteEvent()));
  stream.addEventListener("error", () => {
    // The browser reconnects a stream that broke, but not one that was refused.
    if (stream.readyState !== EventSource.CLOSED) return;
    retry = setTimeout(() => {
      lifetime.removeEventListener("abort", close);
      open(table, lifetime);
    }, RETRY_AFTER_REFUSAL_MS);
  });
}
