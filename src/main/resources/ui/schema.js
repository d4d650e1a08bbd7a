import { get, tableRoute } from "./api.js";
import { badge, button, grid, h, muted, notice } from "./dom.js";
import { jsonTree } from "./json-tree.js";
import { Loaded } from "./loaded.js";
import { go, instantLink, link, place } from "./place.js";
import { moment, now } from "./time.js";
import { count, number } from "./wording.js";

/** @import {Instant, SchemaChange, Schemas, Table, View} from "./types.js" */

const MAX_COMMITS = "1000";
const MAX_ROWS = 2_000;

/**
 * @param {Table} table
 * @returns {View}
 */
export function schemaTab(table) {
  const loaded = new Loaded("The schema history");
  const readAt = muted();
  /** @type {string | undefined} */
  let asked;

  function load() {
    const { limit, archive } = place();
    const answers = Promise.all([
      get(tableRoute(table.table, "schemas"), { limit: limit || undefined }),
      archive ? get("api/v1/events", { table: table.table, kind: "schema_change", from: 0 }) : null,
    ]);
    loaded.show(answers, ([schemas, events]) => {
      readAt.textContent = `Read at ${moment(now())}`;
      return [
        schemas.versions.length
          ? sections(table, schemas, events)
          : notice("quiet", "No schema found: the table has no completed commit that states one."),
      ];
    });
  }

  function update() {
    const { limit, archive } = place();
    if (asked !== `${limit} ${archive}`) {
      asked = `${limit} ${archive}`;
      load();
    }
  }

  return {
    element: h("div", { class: "stack" }, h("div", { class: "row" }, button("Refresh", load), readAt), loaded.element),
    update,
  };
}

/**
 * @param {Table} table
 * @param {Schemas} schemas
 * @param {{events: (SchemaChange & {instant: string, action: string, timeMs: number, writer: string | null})[], notes: string[]} | null} older
 */
function sections(table, schemas, older) {
  const [baseline, ...changes] = schemas.versions;
  const earlier = (older?.events ?? []).filter((event) => event.instant <= baseline.instant);
  return h(
    "div",
    { class: "columns" },
    h(
      "section",
      { class: "stack history" },
      h("h2", {}, "Changes, newest first"),
      ...changes
        .reverse()
        .map((commit) => version(commit, commit.completedMs ?? commit.requestedMs, commit.schemaChange)),
      !earlier.length && version(baseline, baseline.completedMs ?? baseline.requestedMs),
      ...earlier.reverse().map((event) => version(event, event.timeMs, event)),
      older
        ? notice(
            "info",
            older.notes.join(" ") ||
              `The archive was searched too, and has ${earlier.length ? "no other" : "no"} change.`,
          )
        : truncationNotice(schemas),
    ),
    h(
      "section",
      { class: "stack" },
      h("h2", {}, `Current schema: ${count(schemas.columns.length, "field")}`),
      grid(
        ["Field", "Type", "Nullable", "Doc"],
        schemas.columns
          .slice(0, MAX_ROWS)
          .map(({ field, type, nullable, doc }) => [
            h("code", {}, field),
            h("code", {}, type),
            nullable ? "yes" : "no",
            doc,
          ]),
        "current",
      ),
      schemas.columns.length > MAX_ROWS && muted(`These are the first ${number(MAX_ROWS)}. The Avro schema has all.`),
      avroSchema(table),
    ),
  );
}

/** @param {Schemas} schemas */
function truncationNotice({ window, hasArchive }) {
  const wider = window.truncated && place().limit !== MAX_COMMITS;
  return (
    (window.truncated || hasArchive) &&
    notice(
      "info",
      `This history is cut at ${window.oldestInstantScanned}: `,
      window.truncated ? "the timeline has older commits" : "older commits are in the archive",
      ", so the baseline need not be the table's first schema. ",
      wider
        ? link({ tab: "schema", limit: MAX_COMMITS }, {}, "Scan 1,000 commits")
        : button("Search the archive", () => go({ archive: "1" })),
    )
  );
}

/**
 * @param {Pick<Instant, "instant" | "action" | "writer">} commit
 * @param {number | null} timeMs
 * @param {SchemaChange} [change] none for the baseline
 */
function version(commit, timeMs, change) {
  const kind = change?.compatibility ?? "baseline";
  return h(
    "article",
    { class: `version ${kind}` },
    h(
      "div",
      { class: "row" },
      badge(kind, kind),
      timeMs !== null && h("b", {}, moment(timeMs)),
      h("span", { class: "small" }, `${commit.action} `, instantLink(commit)),
    ),
    commit.writer && h("p", { class: "muted small" }, `Writer: ${commit.writer}`),
    change ? fieldChanges(change) : h("p", { class: "muted" }, "The schema of the oldest commit that was scanned."),
  );
}

/** @param {SchemaChange} schemaChange */
export function fieldChanges({ changes }) {
  /** @type {Record<string, string>} */
  const signs = { added: "+", removed: "−" };
  return h(
    "ul",
    { class: "changes" },
    ...changes
      .slice(0, MAX_ROWS)
      .map(({ change, field, from, to }) =>
        h(
          "li",
          { class: change },
          h("span", { class: "verb" }, `${signs[change] ?? "~"} ${change}`),
          " ",
          h("code", {}, field),
          " ",
          muted(change === "renamed" ? `from ${from}` : [from, to].filter(Boolean).join(" → ")),
        ),
      ),
    changes.length > MAX_ROWS && h("li", {}, muted(`and ${number(changes.length - MAX_ROWS)} more`)),
  );
}

/** @param {Table} table */
function avroSchema(table) {
  const loaded = new Loaded("The schema");
  const toggle = () =>
    details.open &&
    loaded.show(get("ui/api/table/schema/history", { basepath: table.path, limit: 1 }), ({ currentSchema }) => [
      jsonTree(JSON.parse(currentSchema)),
    ]);
  const details = h("details", { toggle }, h("summary", {}, "Avro schema, with Hudi's meta fields"), loaded.element);
  return details;
}
