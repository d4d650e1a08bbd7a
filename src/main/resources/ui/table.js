import { ApiError, get, reason, repeat, status, tableRoute } from "./api.js";
import { configTab } from "./config.js";
import { badge, fill, h, muted, notice } from "./dom.js";
import { healthOf } from "./findings.js";
import { link, only, place } from "./place.js";
import { schemaTab } from "./schema.js";
import { ago, duration, moment, zoneName } from "./time.js";
import { timelineTab } from "./timeline/tab.js";

/** @import {Table, View} from "./types.js" */
/** @typedef {View & {refresh?: (table: Table) => Promise<void>}} Tab */

const REFRESH_MS = 3_000;

/** @type {[key: string, label: string, open: (table: Table, signal: AbortSignal) => Tab][]} */
const TABS = [
  ["timeline", "Timeline", timelineTab],
  ["config", "Table Config", configTab],
  ["schema", "Schema History", schemaTab],
];

/**
 * @param {string} id
 * @param {AbortSignal} signal
 * @returns {View}
 */
export function tableView(id, signal) {
  /** @type {Table | undefined} */
  let table;
  /** @type {{key: string, tab: Tab, lifetime: AbortController} | undefined} */
  let open;
  const head = h("div", {}, h("h1", {}, id));
  const notices = h("div", {}, notice("quiet", "Loading…"));
  const tabs = h("nav", { class: "tabs", "aria-label": "Views of the table", hidden: true });
  const body = h("div");
  signal.addEventListener("abort", () => open?.lifetime.abort());

  function update() {
    if (!table) return;
    const [key, , create] = TABS.find(([each]) => each === place().tab) ?? TABS[0];
    tabs.hidden = false;
    fill(
      tabs,
      ...TABS.map(([each, label]) =>
        link({ tab: each === "timeline" ? "" : each }, { "aria-current": each === key ? "page" : undefined }, label),
      ),
    );
    if (open?.key !== key) {
      open?.lifetime.abort();
      const lifetime = new AbortController();
      open = { key, tab: create(table, lifetime.signal), lifetime };
      body.replaceChildren(open.tab.element);
    }
    open.tab.update();
  }

  async function refresh() {
    try {
      const before = open;
      /** @type {[Table, unknown]} */
      const [latest] = await Promise.all([get(tableRoute(id)), table ?? status()]);
      if (signal.aborted) return;
      table = latest;
      fill(head, ...heading(latest));
      fill(notices, ...noticesFor(latest));
      if (before) await open?.tab.refresh?.(latest);
      else update();
    } catch (error) {
      fill(
        notices,
        error instanceof ApiError && error.status === 404
          ? notice(
              "error",
              `No table with the id ${id} is watched. It may have been dropped or renamed, or not been found yet. `,
              link(only(), {}, "See all tables"),
            )
          : notice(
              "error",
              `The table cannot be ${table ? "refreshed, so this may be out of date" : "loaded"}: ${reason(error)}.`,
            ),
      );
    }
  }

  repeat(refresh, REFRESH_MS, signal);
  return { element: h("div", { class: "stack" }, head, notices, tabs, body), update };
}

/** @param {Table} table */
function heading(table) {
  const health = healthOf(table);
  const facts = [
    table.tableType?.toLowerCase().replaceAll("_", "-"),
    table.tableVersion !== null && `version ${table.tableVersion}`,
    table.timezone && `instant times in ${zoneName(table.timezone.offsetSeconds / 60)} (${table.timezone.method})`,
    table.lastDataMs !== null &&
      `last data ${ago(table.lastDataMs)}${table.freshnessMs ? ` (target ${duration(table.freshnessMs)})` : ""}`,
    ...Object.entries(table.labels).map(([name, value]) => `${name}=${value}`),
  ];
  return [
    h(
      "div",
      { class: "row" },
      h("h1", {}, table.table),
      badge(health, health),
      h("code", { class: "muted" }, table.path),
    ),
    h("p", { class: "small" }, muted(facts.filter(Boolean).join(" · "))),
  ];
}

/** @param {Table} table */
function noticesFor({ error, lastPollMs, notes }) {
  const asOf = lastPollMs === null ? "" : ` What you see is from the last good poll, at ${moment(lastPollMs)}.`;
  return [
    error && notice("error", `The table cannot be read: ${error.replace(/\.$/, "")}.${asOf}`),
    notes.length > 0 && notice("info", notes.join(" ")),
  ];
}
