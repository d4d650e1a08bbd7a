import { html, nothing } from "./draw.js";
import { explanation } from "./findings.js";
import { healthBadges } from "./health.js";
import { badge, button, grid, muted } from "./parts.js";
import { go, link, only, place } from "./place.js";
import { age, ago, duration, moment, now } from "./time.js";
import { count, title } from "./wording.js";

/** @import {Finding, Table} from "./types.js" */

/** The headings, by the names of the API's orders. */
const COLUMNS = {
  worst: "Status",
  table: "Table",
  findings: "Findings",
  data: "Last data",
  compaction: "Compaction pending",
};

/** The order that the address asks for, as the API names it. */
export function sorting() {
  const { sort } = place();
  return Object.hasOwn(COLUMNS, sort.replace(/^-/, "")) ? sort : "worst";
}

/**
 * @param {Table[]} tables
 * @param {boolean} stale
 */
export function fleetTable(tables, stale) {
  const rows = tables.map((table) => cells(table, stale));
  return grid(
    Object.entries(COLUMNS).map(heading),
    rows,
    "fleet",
    tables.map(({ table }) => table),
  );
}

/** @param {[string, string]} column */
function heading([key, text]) {
  const arrow = { [key]: " ↓", [`-${key}`]: " ↑" }[sorting()] ?? "";
  return button(text + arrow, () => go({ sort: sorting() === key ? `-${key}` : key, page: "" }), { class: "plain" });
}

/**
 * @param {Table} table
 * @param {boolean} stale
 */
function cells(table, stale) {
  const labels = Object.entries(table.labels).map(([name, value]) => html`<span>${name}=${value}</span> `);
  return [
    html`<div class="chips">${healthBadges(table, stale)}</div>`,
    html`${link(only({ table: table.table }), table.table, { title: table.path })}
    ${labels.length ? html`<div class="labels muted small">${labels}</div>` : nothing}`,
    reasons(table),
    lastData(table),
    pendingCompaction(table),
  ];
}

/** @param {Table} table */
function reasons({ findings, error, notes }) {
  return [
    findings.length ? html`<div class="chips">${findings.map(findingBadge)}</div>` : nothing,
    error ? html`<div class="small error-text">Cannot be read: ${error}</div>` : nothing,
    findings.length ? html`<div class="muted small">${findings[0].summary}</div>` : nothing,
    findings.length ? acrossTables(findings[0]) : nothing,
    notes.length ? html`<div class="muted small">Note: ${notes.join(" ")}</div>` : nothing,
  ];
}

/** @param {Finding} finding */
function acrossTables(finding) {
  const { suppressed, causedByTable, affects } = finding;
  return html`${suppressed === "idle" || causedByTable ? explanation(finding) : nothing}
  ${affects.length ? html`<div class="muted small">Affects ${count(affects.length, "other table")}.</div>` : nothing}`;
}

/** @param {Finding} finding */
function findingBadge({ finding, severity, suppressed }) {
  return badge(suppressed ? "suppressed" : `${severity} light`, title(finding));
}

/** @param {Table} table */
function lastData({ lastDataMs, freshnessMs }) {
  const late = lastDataMs !== null && freshnessMs !== null && now() - lastDataMs > freshnessMs;
  const target = freshnessMs === null ? null : `${late ? "over its " : ""}target of ${duration(freshnessMs)}`;
  return html`${
    lastDataMs === null
      ? muted("–")
      : html`<span class=${late ? "late" : nothing} data-label="Last data" title=${moment(lastDataMs)}
          >${ago(lastDataMs)}</span
        >`
  }
  ${target ? html`<div class="muted small">${target}</div>` : nothing}`;
}

/** @param {Table} table */
function pendingCompaction({ pendingCompactionSinceMs: since }) {
  return since === null
    ? muted("–")
    : html`<span data-label="Compaction pending" title="Since ${moment(since)}">${age(since)}</span>`;
}
