import { get, status } from "./api.js";
import { afterDrawing, html, nothing } from "./draw.js";
import { loaded, warn } from "./freshness.js";
import { load } from "./load.js";
import { notice } from "./parts.js";
import { go, link, only } from "./place.js";

/** @import {Status} from "./types.js" */

const LOOKUP_REFRESH_MS = 3_000;
const MAX_SOURCES_NAMED = 5;

/**
 * Looks up the table at a base path, and redirects to it.
 * @param {string} path
 */
export function pathView(path) {
  /** @param {AbortSignal} signal */
  const read = async (signal) => ({
    exporter: await status(signal),
    ...(await get("api/v1/lookup", { path }, signal)),
  });
  return loaded(load("The path", [path], read, { everyMs: LOOKUP_REFRESH_MS }), ({ exporter, table }) => {
    if (!table) {
      return notWatched(
        exporter,
        `No table is watched at ${path}. Only tables below the exporter's sources can be opened.`,
      );
    }
    afterDrawing(() => go({ table, path: "" }, { replace: true }));
    return nothing;
  });
}

/**
 * Explains why the exporter does not know a table.
 * @param {Status} exporter as it was before the table was asked for
 * @param {string} verdict for an exporter that has finished its search
 */
export function notWatched(exporter, verdict) {
  const all = link(only(), "See all tables");
  if (exporter.ready) return html`${notice("error", `${verdict} `, all)}${sourceProblems(exporter)}`;
  warn("The exporter is starting.");
  return notice("info", "The exporter is starting, and has not found this table yet. The page keeps trying. ", all);
}

/** @param {Status} exporter */
export function sourceProblems({ sources }) {
  const failing = sources.filter(({ problems }) => problems.length);
  const rest = failing.length - MAX_SOURCES_NAMED;
  return [
    ...failing
      .slice(0, MAX_SOURCES_NAMED)
      .map(({ source, problems }) =>
        notice("error", `The source ${source} cannot be searched in full: ${problems[0]}`),
      ),
    rest > 0 ? notice("error", `The same holds for ${rest} more of the sources.`) : nothing,
  ];
}
