import { afterDrawing, html, keep, nothing } from "../draw.js";
import { findingCards } from "../findings.js";
import { loaded } from "../freshness.js";
import { button, muted, notice } from "../parts.js";
import { go, place, selecting } from "../place.js";
import { ago, isLocal, moment, momentOf, now } from "../time.js";
import { barsOf } from "./bars.js";
import { Chart } from "./chart.js";
import { detailPanel, loadDetail } from "./detail.js";
import { filterChips, hiddenSelectionNotice, unhidden } from "./filters.js";
import { heatMap } from "./heat-map.js";
import { ACTIONS, keyOf, rowOf, spanOf } from "./instants.js";
import { listing } from "./listing.js";
import { gapNotices, loadActive, loadArchive, loadMetadata } from "./loads.js";
import { explainMissing } from "./missing.js";
import { chosenRange, fixedTo, openingRange, rangeShowing, scaled } from "./range.js";
import { PanelScroller } from "./scroller.js";
import { Store } from "./store.js";
import { toolbar } from "./toolbar.js";

/** @import {TimelineInstant, Range, Table} from "../types.js" */
/** @import {ViewState} from "./toolbar.js" */

const ROWS = [...ACTIONS, ...ACTIONS.map((action) => `metadata ${action}`)];

/** @param {Table} table */
export function timelineTab(table) {
  const store = keep(["store", table.table], () => new Store(table.table));
  return html`${findingCards(table.findings)}${timeline(table, store)}`;
}

/**
 * @param {Table} table
 * @param {Store} store
 */
function timeline(table, store) {
  if (table.lastPollMs === null && !store.own.length) {
    return table.error ? nothing : notice("quiet", "The table has not been read yet.");
  }
  const active = loadActive(store);
  return loaded(active, () => {
    const at = place();
    const silenceMatters = table.findings.some(
      (each) => each.finding === "ingestion_stale" && each.severity !== "info",
    );
    /** @type {ViewState} */
    const view = {
      own: store.own,
      instants: unhidden([...store.own, ...store.metadata]),
      range: chosenRange(at) ?? openingRange(store.own, silenceMatters),
      selected: at.instant ? store.find(at) : undefined,
      offsetMs: (table.timezone?.offsetSeconds ?? 0) * 1000,
    };
    const metadata = loadMetadata(store);
    const archive = table.up ? loadArchive(store) : undefined;
    const isLive = active.state === "current" && table.up && !at.from;
    const caption = archive?.state === "loading" ? "Loading the archive…" : rangeText(view.range, isLive);
    return html`
      ${at.instant && !view.selected ? explainMissing(store, table.up, metadata, view.offsetMs) : nothing}
      ${gapNotices([active, metadata, archive])}
      ${
        store.own.length
          ? instantsView(table, store, view, caption)
          : notice("quiet", "No instants found. Nothing has been written to this table yet.")
      }
    `;
  });
}

/**
 * @param {Table} table
 * @param {Store} store
 * @param {ViewState} view
 * @param {string} caption
 */
function instantsView(table, store, view, caption) {
  const { instants, range, selected } = view;
  const detail = selected && loadDetail(table.table, selected);
  const clean =
    selected?.action === "clean"
      ? cleanRange(store, selected, detail?.summary?.contentSummary, view.offsetMs)
      : undefined;
  const heated = selected ? null : heatRange();
  const shades = [...(clean ? [{ ...clean, id: "clean" }] : []), ...(heated ? [{ ...heated, id: "heat" }] : [])];
  const chartElement = chart(table, view, shades);
  if (selected) reveal(selected, clean, range);
  const scroller = keep(["scroller", table.table], () => new PanelScroller());
  afterDrawing(() => scroller.follow(document.querySelector(".panel"), selected ? keyOf(selected) : place().heat));
  return html`
    <div class="row">${toolbar(view)}<span class="muted small last caption">${caption}</span></div>
    <div class="row spread">${filterChips(store.own, store.metadata.length > 0)}</div>
    ${selected ? hiddenSelectionNotice(selected) : nothing} ${chartElement}
    ${detail ? detailPanel(table.table, selected, detail) : nothing} ${heated ? heatPanel(store, heated) : nothing}
    ${listing(
      instants.filter(({ timeline }) => timeline !== "metadata"),
      range,
    )}
  `;
}

/**
 * @param {Table} table
 * @param {ViewState} view
 * @param {(Range & {id: string})[]} shades
 */
function chart(table, { instants, range, selected }, shades) {
  const drawn = keep(
    ["chart", table.table, isLocal()],
    (signal) =>
      new Chart(
        {
          pick: (bar) => go(bar.instants.length > 1 ? fixedTo(scaled(bar, 1.2)) : selecting(bar.instants[0])),
          move: (moved) => go(fixedTo(moved), { replace: Boolean(place().from) }),
        },
        signal,
      ),
  );
  const atFault = new Set(table.findings.map((finding) => `${finding.action} ${finding.instant}`));
  const selectedKey = selected ? keyOf(selected) : "";
  const rows = new Set(instants.map(rowOf));
  afterDrawing(() =>
    drawn.draw({
      rows: ROWS.filter((row) => rows.has(row)),
      bars: barsOf(instants, range, drawn.width(), new Set([...atFault, selectedKey])),
      range,
      selected: selectedKey,
      atFault,
      shades,
    }),
  );
  return drawn.element;
}

/**
 * @param {Range} range
 * @param {boolean} isLive
 */
function rangeText({ from, to }, isLive) {
  return `${moment(from).slice(0, 19)} to ${moment(to)}${to < now() ? ` · ${ago(to)}` : isLive ? " · live" : ""}`;
}

/**
 * @param {Store} store
 * @param {Range} range
 */
function heatPanel(store, range) {
  return html`<section class="panel stack" aria-label="Heat map" tabindex="-1">
    <div class="row">
      <h2>Heat map ${muted(`${moment(range.from).slice(0, 19)} to ${moment(range.to)}`)}</h2>
      ${button("Close", () => go(selecting()), { class: "last" })}
    </div>
    ${heatMap(store.table, range, store.lastCompletionIn(range))}
  </section>`;
}

function heatRange() {
  const [from, to = ""] = place().heat.split("-");
  return to ? chosenRange({ from, to, last: "" }) : null;
}

/**
 * @param {Store} store
 * @param {TimelineInstant} clean
 * @param {import("../types.js").ContentSummary | null | undefined} figures the clean's
 * @param {number} offsetMs
 * @returns {Range | undefined}
 */
function cleanRange(store, { timeline }, figures, offsetMs) {
  const { earliestRetained, lastCompleted } = figures ?? {};
  if (!earliestRetained || !lastCompleted) return undefined;
  const [first, last] = [earliestRetained, lastCompleted].map((instant) => {
    const commit = store.find({ instant, action: "", timeline });
    const at = momentOf(instant, offsetMs);
    return (commit && spanOf(commit)) ?? (at === null ? null : { from: at, to: at });
  });
  return first && last ? { from: first.from, to: last.to } : undefined;
}

/**
 * Moves the view to a new selection that lies outside it. It does so once, so that the user can scroll away.
 * @param {TimelineInstant} selected
 * @param {Range | undefined} clean
 * @param {Range} range
 */
function reveal(selected, clean, range) {
  keep(["revealed", keyOf(selected), Boolean(clean)], () => {
    const span = spanOf(selected);
    const wider =
      span && clean && clean.from < range.from && !place().from ? scaled({ from: clean.from, to: span.to }, 1.2) : null;
    const next = span && (wider ?? rangeShowing(span, range));
    if (next) afterDrawing(() => go(fixedTo(next), { replace: true }));
  });
}
