import { get, tableRoute } from "./api.js";
import { html, keep, nothing, repeat } from "./draw.js";
import { failure, loaded } from "./freshness.js";
import { folded, jsonTree } from "./json-tree.js";
import { load } from "./load.js";
import { badge, button, code, grid, muted, notice } from "./parts.js";
import { go, instantLink, link, place } from "./place.js";
import { moment } from "./time.js";
import { count, number } from "./wording.js";

/** @import {Load} from "./load.js" */
/** @import {Instant, SchemaChange, Schemas, Table} from "./types.js" */
/** @typedef {SchemaChange & {instant: string, action: string, timeMs: number, writer: string | null}} ChangeEvent */
/** @typedef {{events: ChangeEvent[], truncated: boolean, notes: string[]}} ChangeEvents */

const MAX_COMMITS = "1000";
const MAX_ROWS = 2_000;
/** Each refresh lists the timeline in storage. */
const REFRESH_MS = 30_000;

/** @param {Table} table */
export function schemaTab(table) {
  const limit = place().limit || undefined;
  /** @type {Load<Schemas>} */
  const history = load(
    "The schema history",
    [table.table],
    (signal) => get(tableRoute(table.table, "schemas"), { limit }, signal),
    { everyMs: REFRESH_MS, version: limit },
  );
  return html`
    <div class="row">
      ${button("Refresh", () => history.retry())}
      ${history.loadedMs ? muted(`Read at ${moment(history.loadedMs)}`) : nothing}
    </div>
    ${loaded(history, (schemas) =>
      schemas.versions.length
        ? html`<div class="columns">${changeList(table, schemas)}${currentSchema(table, schemas)}</div>`
        : notice("quiet", "No schema found: the table has no completed commit that states one."),
    )}
  `;
}

/**
 * @param {Table} table
 * @param {Schemas} schemas
 */
function changeList(table, schemas) {
  const [baseline, ...changes] = schemas.versions;
  const older = place().archive ? olderChanges(table, changes[0]?.instant) : undefined;
  const earlier = (older?.value?.events ?? []).filter((event) => event.instant <= baseline.instant);
  const versions = [
    ...earlier.map((event) => ({ commit: event, timeMs: event.timeMs, change: event })),
    ...(earlier.length ? changes : schemas.versions).map((commit) => ({
      commit,
      timeMs: commit.completedMs ?? commit.requestedMs,
      change: commit === baseline ? undefined : commit.schemaChange,
    })),
  ];
  // The table's own notes stand above the tabs.
  const notes = schemas.notes.filter((note) => !table.notes.includes(note));
  return html`<section class="stack history">
    <h2>Changes, newest first</h2>
    ${notes.length ? notice("info", notes.join(" ")) : nothing}
    ${repeat(versions.reverse(), ({ commit }) => commit.instant, version)}
    ${older ? archiveNotice(older, earlier.length) : truncationNotice(schemas)}
  </section>`;
}

/**
 * @param {Table} table
 * @param {string | undefined} oldestListed when that change leaves the recent commits, the archive has it
 * @returns {Load<ChangeEvents>}
 */
function olderChanges({ table }, oldestListed) {
  /** @param {AbortSignal} signal */
  const read = (signal) => get("api/v1/events", { table, kind: "schema_change", from: 0 }, signal);
  return load("The archive", [table, "schema changes"], read, { version: oldestListed });
}

/**
 * @param {Load<ChangeEvents>} older
 * @param {number} found
 */
function archiveNotice(older, found) {
  if (older.state === "failed") return failure(older);
  if (!older.value) return notice("quiet", "Searching the archive…");
  const { notes, truncated } = older.value;
  return notes.length || truncated
    ? notice("info", `Older changes may be missing. ${notes.join(" ")}`)
    : notice("info", `The archive was searched too, and has ${found ? "no other" : "no"} change.`);
}

/** @param {Schemas} schemas */
function truncationNotice({ window, hasArchive }) {
  if (!window.truncated && !hasArchive) return nothing;
  return notice(
    "info",
    `This history is cut at ${window.oldestInstantScanned}: `,
    window.truncated ? "the timeline has older commits" : "older commits are in the archive",
    ", so the baseline need not be the table's first schema. ",
    window.truncated && place().limit !== MAX_COMMITS
      ? link({ tab: "schema", limit: MAX_COMMITS }, "Scan 1,000 commits")
      : button("Search the archive", () => go({ archive: "1" })),
  );
}

/**
 * The baseline has no change.
 * @param {{commit: Pick<Instant, "instant" | "action" | "writer">, timeMs: number | null, change?: SchemaChange}} version
 */
function version({ commit, timeMs, change }) {
  const kind = change?.compatibility ?? "baseline";
  return html`<article class="version ${kind}">
    <div class="row">
      ${badge(kind, kind)} ${timeMs === null ? nothing : html`<b>${moment(timeMs)}</b>`}
      <span class="small">${commit.action} ${instantLink(commit)}</span>
    </div>
    <p class="muted small">${commit.writer ? `Writer: ${commit.writer}` : "The commit records no writer."}</p>
    ${change ? fieldChanges(change) : html`<p class="muted">The schema of the oldest commit that was scanned.</p>`}
  </article>`;
}

/** @param {SchemaChange} schemaChange */
export function fieldChanges({ changes }) {
  /** @type {Record<string, string>} */
  const signs = { added: "+", removed: "−" };
  const items = changes.slice(0, MAX_ROWS).map(({ change, field, from, to }) => {
    const verb = html`<span class="verb">${signs[change] ?? "~"} ${change}</span>`;
    const types = muted(change === "renamed" ? `from ${from}` : [from, to].filter(Boolean).join(" → "));
    return html`<li class=${change}>${verb} ${code(field)} ${types}</li>`;
  });
  const rest = changes.length - MAX_ROWS;
  return html`<ul class="changes">
    ${items}${rest > 0 ? html`<li>${muted(`and ${number(rest)} more`)}</li>` : nothing}
  </ul>`;
}

/**
 * @param {Table} table
 * @param {Schemas} schemas
 */
function currentSchema(table, { columns, versions }) {
  const rows = columns
    .slice(0, MAX_ROWS)
    .map(({ field, type, nullable, doc }) => [code(field), code(type), nullable ? "yes" : "no", doc]);
  const avro = keep(["avro", table.table], () => ({ open: false }));
  return html`<section class="stack">
    <h2>Current schema: ${count(columns.length, "field")}</h2>
    ${grid(["Field", "Type", "Nullable", "Doc"], rows, "current")}
    ${columns.length > MAX_ROWS ? muted(`These are the first ${number(MAX_ROWS)}. The Avro schema has all.`) : nothing}
    ${folded("Avro schema, with Hudi's meta fields", avro, () => avroSchema(table, versions.at(-1)?.instant))}
  </section>`;
}

/**
 * @param {Table} table
 * @param {string | undefined} newestVersion
 */
function avroSchema({ table, path }, newestVersion) {
  /** @param {AbortSignal} signal */
  const read = async (signal) =>
    JSON.parse((await get("ui/api/table/schema/history", { basepath: path, limit: 1 }, signal)).currentSchema);
  return loaded(load("The schema", [table], read, { version: newestVersion }), (schema) => jsonTree("schema", schema));
}
