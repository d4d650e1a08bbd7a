import { ApiError, get, status, tableRoute } from "./api.js";
import { configTab } from "./config.js";
import { html, keep, nothing } from "./draw.js";
import { followEvents } from "./event-stream.js";
import { loaded, warn } from "./freshness.js";
import { healthBadges } from "./health.js";
import { load } from "./load.js";
import { notWatched } from "./not-watched.js";
import { notice } from "./parts.js";
import { pipelineTab } from "./pipeline/tab.js";
import { link, place } from "./place.js";
import { schemaTab } from "./schema.js";
import { ago, duration, moment, zoneName } from "./time.js";
import { timelineTab } from "./timeline/tab.js";

/** @import {Content} from "./draw.js" */
/** @import {Status, Table} from "./types.js" */

const REFRESH_MS = 3_000;

/** @type {[key: string, label: string, draw: (table: Table) => Content][]} */
const TABS = [
  ["", "Timeline", timelineTab],
  ["pipeline", "Pipeline", pipelineTab],
  ["config", "Table Config", configTab],
  ["schema", "Schema History", schemaTab],
];

/**
 * @param {string} id
 * @param {Status | undefined} exporter none until it has loaded
 */
export function tableView(id, exporter) {
  const view = keep(["table", id], () => ({ shown: false }));
  const answer = load("The table", [id], (signal) => read(id, view, signal), { everyMs: REFRESH_MS, onEvent: true });
  const table = answer.value?.table;
  view.shown = Boolean(table);
  // While the table cannot be loaded, the stream would fail too, or hold a connection that the load needs.
  if (table && exporter && answer.state === "current") followEvents(table, exporter.shardCount);
  return html`<div class="stack">
    <div>
      <div class="row">
        <h1>${id}</h1>
        ${table ? html`${healthBadges(table, answer.state === "stale")}<code class="muted">${table.path}</code>` : nothing}
      </div>
      ${table ? html`<p class="small muted table-facts">${facts(table)}</p>` : nothing}
    </div>
    ${loaded(answer, (found) =>
      found.table
        ? tabs(found.table)
        : notWatched(
            found.exporter,
            `No table with the id ${id} is watched. It may have been dropped or renamed, or not been found yet.`,
          ),
    )}
  </div>`;
}

/**
 * An exporter that is starting does not know its tables yet, so only a 404 from one that was ready before counts.
 * @param {string} id
 * @param {{shown: boolean}} view whether it shows the table already
 * @param {AbortSignal} signal
 * @returns {Promise<{table: Table} | {table?: undefined, exporter: Status}>}
 */
async function read(id, { shown }, signal) {
  const find = () =>
    get(tableRoute(id), {}, signal).catch((error) => {
      if (!(error instanceof ApiError && error.status === 404)) throw error;
    });
  const known = shown ? await find() : undefined;
  if (known) return { table: known };
  const exporter = await status(signal);
  const table = await find();
  if (table) return { table };
  // The reader keeps the view through a restart, marked as stale.
  if (shown && !exporter.ready) throw new ApiError("the exporter is starting, and has not found this table yet");
  return { exporter };
}

/** @param {Table} table */
function tabs(table) {
  const [key, , draw] = TABS.find(([each]) => each === place().tab) ?? TABS[0];
  return html`
    ${pollFailure(table)} ${table.notes.length ? notice("info", table.notes.join(" ")) : nothing}
    <nav class="tabs" aria-label="Views of the table">
      ${TABS.map(([tab, label]) => link({ tab }, label, { current: tab === key }))}
    </nav>
    ${draw(table)}
  `;
}

/** @param {Table} table */
function facts(table) {
  return [
    table.tableType?.toLowerCase().replaceAll("_", "-"),
    table.tableVersion !== null && `version ${table.tableVersion}`,
    table.timezone && `instant times in ${zoneName(table.timezone.offsetSeconds / 60)} (${table.timezone.method})`,
    table.lastDataMs !== null &&
      `last data ${ago(table.lastDataMs)}${table.freshnessMs ? ` (target ${duration(table.freshnessMs)})` : ""}`,
    ...Object.entries(table.labels).map(([name, value]) => `${name}=${value}`),
    table.lastPollMs !== null && `polled at ${moment(table.lastPollMs)}`,
  ]
    .filter(Boolean)
    .map((fact, index) => html`${index ? " · " : ""}<span>${fact}</span>`);
}

/** @param {Table} table */
function pollFailure({ error, lastPollMs }) {
  if (!error) return nothing;
  warn(
    lastPollMs === null ? "The table is unreadable." : `Stale since ${moment(lastPollMs)}: the table is unreadable.`,
  );
  const asOf = lastPollMs === null ? "" : ` What you see is from the last good poll, at ${moment(lastPollMs)}.`;
  return notice("error", `The table cannot be read: ${error.replace(/\.$/, "")}.${asOf}`);
}
