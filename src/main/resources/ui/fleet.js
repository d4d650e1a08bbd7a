import { get, reason, repeat, status } from "./api.js";
import { badge, button, fill, grid, h, muted, notice } from "./dom.js";
import { findingBadge, HEALTH, healthOf } from "./findings.js";
import { go, link, only, place } from "./place.js";
import { age, ago, duration, moment, now } from "./time.js";
import { count, number, title } from "./wording.js";

/** @import {Status, Table, View} from "./types.js" */

const ROWS_AT_A_TIME = 100;
const REFRESH_MS = 10_000;

/** @type {{tables: Table[], exporter: Status} | undefined} This and `rowsShown` outlive the view, so that Back restores the list. */
let fleet;
let rowsShown = ROWS_AT_A_TIME;

/** @type {[key: string, heading: string, order: (a: Table, b: Table) => number][]} The API's own order is worst first. */
const COLUMNS = [
  ["worst", "Status", () => 0],
  ["table", "Table", (a, b) => (a.table < b.table ? -1 : 1)],
  ["findings", "Findings", (a, b) => b.findings.length - a.findings.length],
  ["data", "Last data", (a, b) => oldestFirst(a.lastDataMs, b.lastDataMs)],
  ["compaction", "Compaction pending", (a, b) => oldestFirst(a.pendingCompactionSinceMs, b.pendingCompactionSinceMs)],
];

/**
 * @param {AbortSignal} signal
 * @returns {View}
 */
export function fleetView(signal) {
  let trouble = "";

  const search = h("input", {
    type: "search",
    placeholder: "Name, path, label or finding",
    "aria-label": "Search tables",
    input: () => go({ q: search.value }, { replace: true }),
  });
  const sources = h("select", { "aria-label": "Source", change: () => go({ source: sources.value }) });
  const filters = h("div", { class: "chips", role: "group", "aria-label": "Filter by status" });
  const notices = h("div");
  const list = h("div", {}, notice("quiet", "Loading…"));
  const element = h(
    "div",
    { class: "stack" },
    h("div", { class: "row spread" }, h("h1", {}, "Tables"), pathForm()),
    notices,
    h("div", { class: "row" }, search, sources, filters),
    list,
  );

  function update() {
    const { q, source, show } = place();
    if (search.value !== q) search.value = q;
    fill(notices, trouble && notice("error", trouble), ...(fleet ? noticesFor(fleet.exporter) : []));
    if (!fleet) return;
    const names = fleet.exporter.sources.map((each) => each.source);
    fill(
      sources,
      h("option", { value: "" }, "All sources"),
      ...names.map((name) => h("option", { value: name }, name)),
    );
    sources.value = source;
    sources.hidden = names.length < 2 && !source;
    const found = fleet.tables.filter((table) => (!source || table.source === source) && matches(table, q));
    fill(filters, ...statusFilters(found));
    const rows = sorted(found.filter((table) => !show || healthOf(table) === show));
    const more = () => {
      rowsShown += 4 * ROWS_AT_A_TIME;
      update();
    };
    fill(
      list,
      rows.length
        ? grid(COLUMNS.map(heading), rows.slice(0, rowsShown).map(cells), "fleet")
        : notice(
            "quiet",
            fleet.tables.length
              ? "No table matches."
              : "No tables found. The sources hold none, or could not be searched.",
          ),
      rows.length > rowsShown &&
        h(
          "p",
          { class: "row" },
          button("Show more", more, { "data-key": "more" }),
          muted(`${number(rowsShown)} of ${count(rows.length, "table")}`),
        ),
    );
  }

  async function refresh() {
    try {
      const [{ tables }, exporter] = await Promise.all([get("api/v1/tables"), status()]);
      fleet = { tables, exporter };
      trouble = "";
    } catch (error) {
      trouble = `The list cannot be ${fleet ? "refreshed, and may be out of date" : "loaded"}: ${reason(error)}.`;
      if (!fleet) fill(list);
    }
    if (!signal.aborted) update();
  }

  repeat(refresh, REFRESH_MS, signal);
  return { element, update };
}

export function pathForm(typed = "") {
  const path = h("input", {
    type: "text",
    value: typed,
    placeholder: "s3://bucket/lake/table",
    "aria-label": "Base path",
    required: true,
  });
  /** @param {Event} event */
  const submit = (event) => {
    event.preventDefault();
    go(only({ path: path.value }));
  };
  return h("form", { class: "row", submit }, path, h("button", {}, "Open base path"));
}

/** @param {Status} exporter */
function noticesFor({ ready, shardIndex, shardCount, sources }) {
  return [
    !ready && notice("info", "The first round of polls is still running, so this list is not whole yet."),
    shardCount > 1 &&
      notice(
        "info",
        `This is shard ${shardIndex}/${shardCount}, and lists only its own tables. A base path opens those of any shard.`,
      ),
    ...sources
      .filter(({ problems }) => problems.length)
      .slice(0, 5)
      .map(({ source, problems }) =>
        notice("error", `The source ${source} cannot be searched in full: ${problems[0]}`),
      ),
  ];
}

/**
 * @param {Table} table
 * @param {string} query
 */
function matches(table, query) {
  const labels = Object.entries(table.labels).map(([name, value]) => `${name}=${value}`);
  const text = [table.table, table.path, table.name, ...labels, ...table.findings.map((each) => each.finding)]
    .join(" ")
    .toLowerCase();
  return query
    .toLowerCase()
    .split(/\s+/)
    .every((word) => text.includes(word));
}

/** @param {Table[]} tables */
function statusFilters(tables) {
  const { show } = place();
  /** @type {(value: string, label: string, total: number) => HTMLElement} */
  const chip = (value, label, total) =>
    button(`${label} ${number(total)}`, () => go({ show: value }), {
      "aria-pressed": String(show === value),
      "data-key": `show${value}`,
    });
  const healths = tables.map(healthOf);
  return [
    chip("", "All", tables.length),
    ...HEALTH.filter((health) => health === show || healths.includes(health)).map((health) =>
      chip(health, title(health), healths.filter((each) => each === health).length),
    ),
  ];
}

function sorting() {
  const { sort } = place();
  return {
    column: COLUMNS.find(([key]) => key === sort.replace("-", "")) ?? COLUMNS[0],
    reversed: sort.startsWith("-"),
  };
}

/** @param {Table[]} tables */
function sorted(tables) {
  const { column, reversed } = sorting();
  const inOrder = [...tables].sort(column[2]);
  return reversed ? inOrder.reverse() : inOrder;
}

/**
 * @param {number | null} a
 * @param {number | null} b
 */
function oldestFirst(a, b) {
  return (a ?? Number.MAX_SAFE_INTEGER) - (b ?? Number.MAX_SAFE_INTEGER);
}

/** @param {(typeof COLUMNS)[number]} column */
function heading([key, text]) {
  const { column, reversed } = sorting();
  const chosen = column[0] === key;
  const click = () => go({ sort: chosen && !reversed ? `-${key}` : key });
  return button(chosen ? `${text} ${reversed ? "↑" : "↓"}` : text, click, { class: "plain", "data-key": `sort${key}` });
}

/** @param {Table} table */
function cells(table) {
  const health = healthOf(table);
  const pending = table.pendingCompactionSinceMs;
  const first = table.findings[0]?.summary ?? table.error;
  return [
    badge(health, health),
    link(only({ table: table.table }), { title: table.path }, table.table),
    h(
      "div",
      {},
      h("div", { class: "chips" }, ...table.findings.map(findingBadge)),
      first && h("div", { class: "muted small" }, first),
    ),
    lastData(table),
    pending === null ? muted("–") : h("span", { title: `Since ${moment(pending)}` }, age(pending)),
  ];
}

/** @param {Table} table */
function lastData({ lastDataMs, freshnessMs }) {
  const late = lastDataMs !== null && freshnessMs !== null && now() - lastDataMs > freshnessMs;
  return h(
    "div",
    {},
    lastDataMs === null
      ? muted("–")
      : h("span", { class: late ? "late" : "", title: moment(lastDataMs) }, ago(lastDataMs)),
    freshnessMs !== null &&
      h("div", { class: "muted small" }, `${late ? "over its " : ""}target of ${duration(freshnessMs)}`),
  );
}
