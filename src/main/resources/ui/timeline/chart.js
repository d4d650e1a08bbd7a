import { html, render } from "../draw.js";
import { DataSet, moment as visMoment, Timeline } from "../lib/vis-timeline/vis-timeline-graph2d.min.js";
import { age, isLocal, moment, now } from "../time.js";
import { count, number } from "../wording.js";
import { factList } from "./facts.js";
import { isPending, STATE_SIGNS, timesOf } from "./instants.js";
import { LONGEST_MS, SHORTEST_MS } from "./range.js";

/** @import {Range} from "../types.js" */
/** @import {Bar} from "./bars.js" */

/**
 * @typedef {object} ChartState
 * @property {string[]} rows
 * @property {Bar[]} bars
 * @property {Range} range
 * @property {string} selected
 * @property {Set<string>} atFault
 * @property {(Range & {id: string})[]} shades
 */

const AXIS = {
  minorLabels: {
    millisecond: "ss.SSS",
    second: "HH:mm:ss",
    minute: "HH:mm",
    hour: "HH:mm",
    weekday: "ddd D",
    day: "D",
    week: "D",
    month: "MMM",
    year: "YYYY",
  },
  majorLabels: {
    millisecond: "YYYY-MM-DD HH:mm",
    second: "YYYY-MM-DD",
    minute: "YYYY-MM-DD",
    hour: "YYYY-MM-DD",
    weekday: "MMMM YYYY",
    day: "MMMM YYYY",
    week: "MMMM YYYY",
    month: "YYYY",
    year: "",
  },
};

/** Draws the timeline. vis-timeline takes strings as HTML, so it is given only elements. */
export class Chart {
  element = document.createElement("div");
  #canvas = document.createElement("div");
  #tooltip = Object.assign(document.createElement("div"), { className: "tooltip", role: "tooltip", hidden: true });

  /** @type {Timeline | undefined} */
  #timeline;
  /** @type {DataSet<any>} */
  #items = new DataSet();
  /** @type {DataSet<any>} */
  #rows = new DataSet();
  /** @type {Map<string, Bar>} */
  #bars = new Map();
  #dragging = false;
  #range = { from: 0, to: 0 };

  /**
   * @param {{pick: (bar: Bar) => void, move: (range: Range) => void}} handlers called when the user clicks a bar or moves the view
   * @param {AbortSignal} signal
   */
  constructor(handlers, signal) {
    this.handlers = handlers;
    this.element.className = "chart";
    this.element.append(this.#canvas, this.#tooltip);
    signal.addEventListener("abort", () => this.#timeline?.destroy());
  }

  /** The approximate width of the time axis, without the labels of the rows. */
  width() {
    return Math.max(200, this.element.clientWidth - 150);
  }

  /** @param {ChartState} state */
  draw({ rows, bars, range, selected, atFault, shades }) {
    this.#bars = new Map(bars.map((bar) => [bar.id, bar]));
    replaceAll(this.#rows, rows.map(rowItem));
    replaceAll(this.#items, [
      ...bars.map((bar) => barItem(bar, bar.id === selected, atFault.has(bar.id))),
      ...shades.map(({ id, from, to }) => ({
        id,
        type: "background",
        start: from,
        end: Math.max(to, from + 1),
        className: `shade-${id}`,
      })),
    ]);
    this.#timeline ??= this.#create(range);
    this.#timeline.setCurrentTime(now());
    this.#range = range;
    this.#showRange();
  }

  #showRange() {
    if (!this.#dragging) this.#timeline?.setWindow(this.#range.from, this.#range.to, { animation: false });
  }

  /** @param {Range} range */
  #create(range) {
    const timeline = new Timeline(this.#canvas, this.#items, this.#rows, {
      start: range.from,
      end: range.to,
      zoomMin: SHORTEST_MS,
      zoomMax: LONGEST_MS,
      // The first drawing resets the range to the start and end above, so the range is set again.
      onInitialDrawComplete: () => this.#showRange(),
      stack: false,
      selectable: false,
      orientation: "top",
      margin: { axis: 6, item: { horizontal: 0, vertical: 6 } },
      groupOrder: "order",
      format: AXIS,
      maxMinorChars: 11,
      locale: "en",
      moment: (/** @type {any} */ time) => (isLocal() ? visMoment(time) : visMoment(time).utc()),
      template: (item) => label(item.label, item.id),
      groupTemplate: (row) => label(row?.label),
    });
    timeline.on("click", ({ item }) => {
      const bar = this.#bars.get(item);
      // The end of a drag also fires a click, which must not select a bar.
      if (bar && !this.#dragging) this.handlers.pick(bar);
    });
    timeline.on("rangechange", ({ byUser }) => {
      this.#dragging ||= byUser;
      this.#tooltip.hidden ||= byUser;
    });
    timeline.on("rangechanged", ({ byUser, start, end }) => {
      if (!byUser) return;
      this.handlers.move({ from: start.getTime(), to: end.getTime() });
      setTimeout(() => (this.#dragging = false));
    });
    timeline.on("mouseMove", ({ item, event }) => this.#point(this.#bars.get(item), event));
    this.element.addEventListener("pointerleave", () => (this.#tooltip.hidden = true));
    return timeline;
  }

  /**
   * @param {Bar | undefined} bar
   * @param {MouseEvent} pointer
   */
  #point(bar, { clientX, clientY }) {
    this.#tooltip.hidden = !bar || this.#dragging;
    if (!bar) return;
    render(describe(bar), this.#tooltip);
    const { offsetWidth, offsetHeight } = this.#tooltip;
    this.#tooltip.style.left = `${Math.max(0, Math.min(clientX + 14, innerWidth - offsetWidth - 20))}px`;
    this.#tooltip.style.top = `${clientY + offsetHeight + 24 > innerHeight ? clientY - offsetHeight - 12 : clientY + 18}px`;
  }
}

/**
 * @param {string} text
 * @param {string} [id]
 */
function label(text, id) {
  const element = Object.assign(document.createElement("span"), { textContent: text });
  if (id) element.dataset.id = id;
  return element;
}

/**
 * Updates only the items that differ, so that a live chart does not flicker.
 * @param {DataSet<any>} set
 * @param {{id: string}[]} items
 */
function replaceAll(set, items) {
  const ids = new Set(items.map(({ id }) => id));
  set.remove(set.getIds().filter((id) => !ids.has(String(id))));
  set.update(
    items
      .map((item) => ({ ...item, print: JSON.stringify(item) }))
      .filter(({ id, print }) => set.get(id)?.print !== print),
  );
}

/**
 * @param {string} row
 * @param {number} order
 * @param {string[]} rows
 */
function rowItem(row, order, rows) {
  /** @type {(name: string | undefined) => boolean} */
  const isMetadata = (name) => Boolean(name?.startsWith("metadata "));
  const className = isMetadata(row) ? `metadata ${isMetadata(rows[order - 1]) ? "" : "first"}`.trim() : "own";
  return { id: row, label: row, order, className, subgroupOrder: "lane" };
}

/**
 * @param {Bar} bar
 * @param {boolean} selected
 * @param {boolean} atFault
 */
function barItem({ id, row, lane, from, to, instants }, selected, atFault) {
  const [first] = instants;
  const crowd = instants.length > 1;
  const pendingLabel = `${STATE_SIGNS[first.state]} ${crowd ? `${number(instants.length)} more ` : ""}${first.state} for ${age(from)}${atFault ? " · at fault" : ""}`;
  return {
    id,
    type: "range",
    group: row,
    subgroup: `lane${lane}`,
    lane,
    start: from,
    end: Math.max(to, from + 1),
    label: isPending(first)
      ? pendingLabel
      : !crowd
        ? ""
        : instants.length < 1000
          ? String(instants.length)
          : `${Math.floor(instants.length / 1000)}k`,
    className: [first.state, first.timeline, crowd && "crowd", selected && "selected", atFault && "at-fault"]
      .filter(Boolean)
      .join(" "),
  };
}

/** @param {Bar} bar */
function describe({ row, from, to, instants }) {
  const [first] = instants;
  if (instants.length > 1) {
    return [
      html`<b>${row}: ${count(instants.length, `${first.state} instant`)}</b>`,
      factList([
        ["From", moment(from)],
        ["To", moment(to)],
      ]),
      "Click to zoom in.",
    ];
  }
  return [
    html`<b>${row} ${first.instant}</b>`,
    factList([
      ["State", first.timeline === "archived" ? "completed, archived" : first.state],
      ["Operation", first.operation],
      ...timesOf(first),
    ]),
  ];
}
