import { get, status } from "./api.js";
import { afterDrawing, html, keep, live, nothing, redraw } from "./draw.js";
import { fleetTable, sorting } from "./fleet-table.js";
import { loaded, warn } from "./freshness.js";
import { load } from "./load.js";
import { sourceProblems } from "./not-watched.js";
import { button, muted, notice } from "./parts.js";
import { go, link, only, place } from "./place.js";
import { count, number, title } from "./wording.js";

/** @import {Status, TableList} from "./types.js" */

/**
 * One screen of the list. `atPath` is a table that the list lacks, although the search gives its base path.
 * @typedef {TableList & {exporter: Status, offset: number, atPath: string | null}} Screen
 */

const ROWS_ON_A_PAGE = 100;
const REFRESH_MS = 10_000;
const LONGEST_SEARCH = 1_000;
const STATUSES = ["critical", "warning", "unreadable", "info", "unread", "dormant", "fine"];

export function fleetView() {
  const { q, source, show, page } = place();
  const query = {
    q: q.trim().slice(0, LONGEST_SEARCH) || undefined,
    source: source || undefined,
    severity: STATUSES.includes(show) ? show : undefined,
    sort: sorting(),
    limit: ROWS_ON_A_PAGE,
    offset: /^[1-9]\d{0,5}$/.test(page) ? (Number(page) - 1) * ROWS_ON_A_PAGE : 0,
    scope: "fleet",
  };
  const list = load("The list", [], (signal) => read(query, signal), {
    everyMs: REFRESH_MS,
    steady: true,
    version: query,
  });
  const screen = list.state === "failed" ? undefined : list.value;
  return html`<div class="stack">
    <h1>Tables</h1>
    ${screen ? gaps(screen) : nothing}
    <div class="row">
      ${searchForm(list.state === "loading" ? undefined : screen)} ${sourceFilter(list.value?.exporter)}
      ${screen ? statusFilters(screen.counts) : nothing}
    </div>
    ${loaded(list, (value) =>
      value.tables.length
        ? html`${fleetTable(value.tables, list.state === "stale")}${pager(value)}`
        : emptyNotice(value),
    )}
  </div>`;
}

/**
 * The status comes first, so that a list from before the exporter was ready never passes for whole.
 * @param {Record<string, string | number | undefined> & {q?: string, offset: number}} query
 * @param {AbortSignal} signal
 * @returns {Promise<Screen>}
 */
async function read(query, signal) {
  const exporter = await status(signal);
  /** @type {TableList} */
  const list = await get("api/v1/tables", query, signal);
  const mayBeElsewhere = list.counts.all === 0 && query.q?.includes("/");
  const atPath = mayBeElsewhere ? (await get("api/v1/lookup", { path: query.q }, signal)).table : null;
  return { ...list, exporter, offset: query.offset, atPath };
}

/** @param {Screen} screen */
function gaps({ exporter, missingShards = [], notes = [] }) {
  const shards = `${missingShards.length > 1 ? "shards" : "shard"} ${missingShards.join(", ")}`;
  if (!exporter.ready) warn("The exporter is starting, so the list is not whole yet.");
  if (missingShards.length) warn(`The list is not whole: tables of ${shards} may be missing.`);
  if (exporter.sources.some(({ problems }) => problems.length)) warn("A source cannot be searched in full.");
  return [
    exporter.ready ? nothing : notice("info", "The first round of polls is still running."),
    missingShards.length ? notice("error", `The list is not whole. ${notes.join(" ")}`) : nothing,
    ...sourceProblems(exporter),
  ];
}

/** @param {Screen | undefined} screen none until the answer to the typed text has come */
function searchForm(screen) {
  const form = keep(["search"], () => ({ submitted: false }));
  if (form.submitted && screen) {
    form.submitted = false;
    const named = screen.tables.find(({ table }) => table === place().q.trim());
    const table = named?.table ?? (screen.total === 1 ? screen.tables[0]?.table : screen.atPath);
    if (table) afterDrawing(() => go(only({ table })));
  }
  /** @param {{target: HTMLInputElement}} event */
  const input = ({ target }) => {
    form.submitted = false;
    go({ q: target.value, page: "" }, { replace: true });
  };
  /** @param {Event} event */
  const submit = (event) => {
    event.preventDefault();
    form.submitted = true;
    redraw();
  };
  return html`<form class="search" role="search" @submit=${submit}>
    <input
      type="search"
      placeholder="Name, base path, label or alert"
      title='Such as orders, s3://lake/orders, team="sales" or HudiCompactionStuck. Enter opens a single match.'
      aria-label="Search tables"
      autocapitalize="off"
      spellcheck="false"
      .value=${live(place().q)}
      @input=${input}
    />
  </form>`;
}

/** @param {Status | undefined} exporter */
function sourceFilter(exporter) {
  const { source } = place();
  const names = new Set([...(exporter?.sources.map((each) => each.source) ?? []), ...(source ? [source] : [])]);
  if (names.size < 2 && !source) return nothing;
  /** @param {{target: HTMLSelectElement}} event */
  const change = ({ target }) => go({ source: target.value, page: "" });
  return html`<select aria-label="Source" @change=${change}>
    ${["", ...names].map((name) => html`<option value=${name} .selected=${live(name === source)}>${name || "All sources"}</option>`)}
  </select>`;
}

/** @param {Record<string, number>} counts */
function statusFilters(counts) {
  const { show } = place();
  const chips = ["", ...STATUSES].map((value) => {
    const name = value || "all";
    const choose = () => go({ show: value, page: "" });
    return !value || value === show || counts[name]
      ? button(`${title(name)} ${number(counts[name])}`, choose, { pressed: value === show })
      : nothing;
  });
  return html`<div class="chips" role="group" aria-label="Filter by status">${chips}</div>`;
}

/** @param {Screen} screen */
function emptyNotice({ exporter, total, counts, atPath, missingShards = [] }) {
  const { q, source } = place();
  if (atPath) {
    return notice(
      "quiet",
      "This list does not have the table at that path. ",
      link(only({ table: atPath }), `Open ${atPath}`),
    );
  }
  if (total)
    return notice(
      "quiet",
      "The list has no such page. ",
      button("First page", () => go({ page: "" })),
    );
  if (!exporter.ready) return notice("quiet", "The exporter is still looking for tables.");
  if (missingShards.length) return notice("quiet", "The shards that answered have no such table.");
  return q || source || counts.all
    ? notice("quiet", "No table matches.")
    : notice("quiet", "No tables found. The sources hold none, or could not be searched.");
}

/** @param {Screen} screen */
function pager({ tables, total, offset }) {
  if (tables.length >= total) return nothing;
  const end = offset + tables.length;
  /** @param {number} step */
  const turn = (step) => {
    const next = offset / ROWS_ON_A_PAGE + 1 + step;
    go({ page: next > 1 ? String(next) : "" });
    afterDrawing(() => scrollTo(0, 0));
  };
  return html`<nav class="row" aria-label="Pages">
    ${button("Previous", () => turn(-1), { disabled: offset === 0 })}
    ${button("Next", () => turn(1), { disabled: end >= total })}
    ${muted(`${number(offset + 1)} to ${number(end)} of ${count(total, "table")}`)}
  </nav>`;
}
