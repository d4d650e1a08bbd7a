import { reason, repeat } from "../api.js";
import { button, fill, h, muted, notice } from "../dom.js";
import { findingCards } from "../findings.js";
import { go, place, selecting } from "../place.js";
import { ago, moment, momentOf, now } from "../time.js";
import { barsOf } from "./bars.js";
import { Chart } from "./chart.js";
import { DetailPanel } from "./detail.js";
import { cleanBounds } from "./facts.js";
import { filterChips, hidden, unhidden } from "./filters.js";
import { HeatMap } from "./heat-map.js";
import { ACTIONS, keyOf, rowOf, spanOf } from "./instants.js";
import { explainMissing, listing } from "./listing.js";
import { chosenRange, fixedTo, openingRange, rangeShowing, scaled } from "./range.js";
import { PanelScroller } from "./scroller.js";
import { Store } from "./store.js";
import { toolbar } from "./toolbar.js";

/** @import {TimelineInstant, Range, Table} from "../types.js" */

/** Each refresh of the metadata table costs requests to storage. */
const METADATA_REFRESH_MS = 30_000;
const ROWS = [...ACTIONS, ...ACTIONS.map((action) => `metadata ${action}`)];

/**
 * @param {Table} table
 * @param {AbortSignal} signal
 * @returns {import("../table.js").Tab}
 */
export function timelineTab(table, signal) {
  const store = new Store(table.table);
  let loaded = false;
  /** @type {Promise<void> | undefined} */
  let metadataLoading;
  let metadataLoaded = false;
  /** @type {"idle" | "loading" | "halted"} A failed or truncated read halts it until the user moves the view. */
  let archive = "idle";
  let sought = { instant: "", done: false };
  /** The selection that was last brought into view; the user may scroll away from it. */
  let revealed = "";

  const chart = new Chart(
    {
      pick: (bar) => go(bar.instants.length > 1 ? fixedTo(scaled(bar, 1.2)) : selecting(bar.instants[0])),
      move: (range) => go(fixedTo(range), { replace: Boolean(place().from) }),
    },
    signal,
  );
  const detail = new DetailPanel(table.table, draw);
  const heat = new HeatMap(table.table);
  const scroller = new PanelScroller();
  const findings = h("div", { class: "stack findings" }, ...findingCards(table.findings));
  const notices = h("div", {}, notice("quiet", "Loading…"));
  const filters = h("div", { class: "row spread" });
  const caption = h("span", { class: "muted small last caption" });
  const list = h("div");
  const heatTitle = h("div", { class: "row" });
  const heatPanel = h("section", { class: "panel stack", "aria-label": "Heat map" }, heatTitle, heat.element);
  const controls = toolbar(viewState, signal);
  controls.append(caption);
  const body = h(
    "div",
    { class: "stack", hidden: true },
    controls,
    filters,
    chart.element,
    detail.element,
    heatPanel,
    list,
  );

  function viewState() {
    const at = place();
    return {
      instants: unhidden([...store.own, ...store.metadata]),
      range:
        chosenRange(at) ??
        openingRange(
          store.own,
          table.findings.some(({ finding, severity }) => finding === "ingestion_stale" && severity !== "info"),
        ),
      selected: at.instant ? store.find(at) : undefined,
      offsetMs: (table.timezone?.offsetSeconds ?? 0) * 1000,
    };
  }

  function draw() {
    if (!loaded || signal.aborted) return;
    const { instants, range, selected, offsetMs } = viewState();
    if (selected) detail.show(selected);
    const clean = selected && cleanRange(selected, offsetMs);
    if (reveal(selected, clean, range)) return;
    loadWhatIsMissing(range, selected, offsetMs);

    const { instant, timeline, from } = place();
    const missing = instant && !selected;
    const stillLooking = timeline === "metadata" ? !metadataLoaded : !sought.done;
    body.hidden = store.own.length === 0;
    fill(
      notices,
      body.hidden && notice("quiet", "No instants found. Nothing has been written to this table yet."),
      missing &&
        (stillLooking
          ? notice("quiet", "Looking for the instant…")
          : explainMissing(instant, timeline === "metadata" ? store.metadata : store.own)),
      ...Object.values(store.gaps).map((gap) => gap && notice("info", gap)),
    );
    if (body.hidden) return;

    fill(filters, ...filterChips(store.own, store.metadata.length > 0));
    caption.textContent =
      archive === "loading"
        ? "Loading the archive…"
        : `${moment(range.from).slice(0, 19)} to ${moment(range.to)}${range.to < now() ? ` · ${ago(range.to)}` : from ? "" : " · live"}`;
    const atFault = new Set(table.findings.map((finding) => `${finding.action} ${finding.instant}`));
    const selectedKey = selected ? keyOf(selected) : "";
    const rows = new Set(instants.map(rowOf));
    const heated = selected ? null : heatRange();
    chart.draw({
      rows: ROWS.filter((row) => rows.has(row)),
      bars: barsOf(instants, range, chart.width(), new Set([...atFault, selectedKey])),
      range,
      selected: selectedKey,
      atFault,
      shades: [...(clean ? [{ ...clean, id: "clean" }] : []), ...(heated ? [{ ...heated, id: "heat" }] : [])],
    });
    drawBelow(instants, range, selected, heated);
  }

  /**
   * @param {TimelineInstant[]} instants
   * @param {Range} range
   * @param {TimelineInstant | undefined} selected
   * @param {Range | null} heated
   */
  function drawBelow(instants, range, selected, heated) {
    detail.element.hidden = !selected;
    heatPanel.hidden = !heated;

    heat.show(heated);
    if (heated) {
      const title = h("h2", {}, "Heat map ", muted(`${moment(heated.from).slice(0, 19)} to ${moment(heated.to)}`));
      fill(
        heatTitle,
        title,
        button("Close", () => go(selecting()), { class: "last" }),
      );
    }
    const own = instants.filter(({ timeline }) => timeline !== "metadata");
    fill(list, ...listing(own, range));
    scroller.follow(selected ? detail.element : heated ? heatPanel : null, selected ? keyOf(selected) : place().heat);
  }

  /**
   * @param {TimelineInstant} selected
   * @param {number} offsetMs
   * @returns {Range | undefined}
   */
  function cleanRange({ action, timeline }, offsetMs) {
    const { retained, lastCompleted } = cleanBounds(action === "clean" && detail.detail?.content);
    const [first, last] = [retained, lastCompleted].map((instant) => {
      const commit = store.find({ instant, action: "", timeline });
      const at = momentOf(instant, offsetMs);
      return (commit && spanOf(commit)) ?? (at === null ? null : { from: at, to: at });
    });
    return first && last ? { from: first.from, to: last.to } : undefined;
  }

  /**
   * Moves the view to a new selection that lies outside it.
   * @param {TimelineInstant | undefined} selected
   * @param {Range | undefined} clean
   * @param {Range} range
   * @returns {boolean} whether it moved
   */
  function reveal(selected, clean, range) {
    const key = selected ? `${keyOf(selected)} ${Boolean(clean)}` : "";
    const span = key !== revealed && selected && spanOf(selected);
    revealed = key;
    const wider =
      span && clean && clean.from < range.from && !place().from ? scaled({ from: clean.from, to: span.to }, 1.2) : null;
    const next = span && (wider ?? rangeShowing(span, range));
    if (next) go(fixedTo(next), { replace: true });
    return Boolean(next);
  }

  /**
   * @param {Range} range
   * @param {TimelineInstant | undefined} selected
   * @param {number} offsetMs
   */
  function loadWhatIsMissing(range, selected, offsetMs) {
    const at = place();
    if (!hidden().has("metadata") || at.timeline === "metadata") {
      metadataLoading ??= repeat(loadMetadata, METADATA_REFRESH_MS, signal);
    }
    if (at.instant && !selected && at.timeline !== "metadata" && sought.instant !== at.instant) {
      sought = { instant: at.instant, done: false };
      const search = sought;
      store.searchArchive(at.instant, offsetMs).then(() => {
        search.done = true;
        draw();
      });
    }
    const gap = archive === "idle" && chosenRange(at) && store.unsearched(range);
    if (gap) {
      archive = "loading";
      store.loadArchived(gap).then((whole) => {
        archive = whole ? "idle" : "halted";
        draw();
      });
    }
  }

  async function loadMetadata() {
    if (metadataLoaded && hidden().has("metadata")) return;
    await store.loadMetadata();
    metadataLoaded = true;
    draw();
  }

  /** @param {Table} latest */
  async function refresh(latest) {
    table = latest;
    fill(findings, ...findingCards(table.findings));
    if (table.lastPollMs === null) {
      fill(notices, !table.error && notice("quiet", "The table has not been read yet."));
      return;
    }
    try {
      await store.loadActive();
      loaded = true;
    } catch (error) {
      store.gaps.active = `The timeline cannot be ${loaded ? "refreshed" : "loaded"}: ${reason(error)}.`;
      if (!loaded) fill(notices, notice("error", store.gaps.active));
    }
    draw();
  }

  function update() {
    if (archive === "halted") archive = "idle";
    draw();
  }

  refresh(table);
  return { element: h("div", { class: "stack" }, findings, notices, body), update, refresh };
}

function heatRange() {
  const [from, to = ""] = place().heat.split("-");
  return to ? chosenRange({ from, to, last: "" }) : null;
}
