import { get, tableRoute } from "../api.js";
import { html, keep, nothing, redraw, repeat } from "../draw.js";
import { loaded } from "../freshness.js";
import { load } from "../load.js";
import { choice, code, grid, muted, notice } from "../parts.js";
import { go, place } from "../place.js";
import { bytes, count, number } from "../wording.js";

/** @import {Amount, PartitionVolume, Range, Volume} from "../types.js" */
/** @typedef {"bytes" | "records"} Measure */
/** @typedef {{partition?: string, fileId?: string}} Chosen The cell whose figures are written out. */

const SHADES = 5;
/** @type {[Measure, string][]} */
const MEASURES = [
  ["bytes", "Bytes"],
  ["records", "Records"],
];

/**
 * What was written where, by one instant or in a range.
 * @param {string} table
 * @param {{instant: string} | Range} subject
 * @param {unknown} [version] changes when a commit is added to the range
 */
export function heatMap(table, subject, version) {
  /** @type {Measure} */
  const by = place().by === "records" ? "records" : "bytes";
  /** @type {(signal: AbortSignal) => Promise<{volume: Volume, by: Measure}>} */
  const read = async (signal) => ({ volume: await get(tableRoute(table, "volume"), { ...subject, by }, signal), by });
  const chosen = keep(["heat cell", table, subject], () => /** @type {Chosen} */ ({}));
  return loaded(load("The write volume", [table, subject], read, { version: [by, version] }), (answer) =>
    volumeView(answer.volume, answer.by, chosen),
  );
}

/**
 * @param {Volume} volume
 * @param {Measure} by
 * @param {Chosen} chosen
 */
function volumeView(volume, by, chosen) {
  const { partitions, partitionCount, notes } = volume;
  if (!volume.commits && notes.length) return notice("info", `The write volume is unknown. ${notes.join(" ")}`);
  const amountText = by === "bytes" ? bytes : number;
  const largestPartition = Math.max(0, ...partitions.map((partition) => partition[by]));
  const largestGroup = Math.max(0, ...partitions.map(({ fileGroups }) => fileGroups[0]?.[by] ?? 0));
  const rows = partitions.map((partition) => [
    partition.partition || muted("unpartitioned"),
    html`<span class="total ${shade(partition[by], largestPartition)}" title=${describe(partition)}
      >${amountText(partition[by])}</span
    >`,
    cells(partition, (group) => shade(group[by], largestGroup), chosen),
  ]);
  const scale = Array.from({ length: SHADES }, (_, index) => html`<span class="cell heat-${index + 1}"></span>`);
  const table = html`
    ${grid(
      ["Partition", "Total", "File groups, largest first"],
      rows,
      undefined,
      partitions.map(({ partition }) => partition),
    )}
    <div class="row small muted">
      <span>A file group: 0</span>
      <div class="cells">${scale}</div>
      <span>${amountText(largestGroup)}</span>
      ${partitionCount > rows.length ? `The largest ${rows.length} of ${count(partitionCount, "partition")}.` : nothing}
    </div>
  `;
  return html`<div class="stack heat">
    <div class="row">
      <h3>Write volume</h3>
      ${choice("Measure", MEASURES, by, (next) => go({ by: next === "bytes" ? "" : next }, { replace: true }))}
      ${muted(`${describe(volume)}, by ${count(volume.commits, "commit")}`)}
    </div>
    ${notes.length ? notice("info", notes.join(" ")) : nothing}
    ${rows.length ? table : notice("quiet", "No data file was written.")}
  </div>`;
}

/**
 * A partition's cells are one stop for the Tab key, and the arrow keys move among them.
 * @param {PartitionVolume} volume
 * @param {(group: Amount) => string} shadeOf
 * @param {Chosen} chosen
 */
function cells({ partition, fileGroups, fileGroupCount }, shadeOf, chosen) {
  const shown = fileGroups.find(({ fileId }) => partition === chosen.partition && fileId === chosen.fileId);
  /** @param {PartitionVolume["fileGroups"][number]} group */
  const cell = (group) => {
    const choose = () => {
      Object.assign(chosen, { partition, fileId: group.fileId });
      redraw();
    };
    /** @param {FocusEvent} event */
    const focus = ({ target }) => {
      // A pointer chooses at its click, because the figures move the cells below them.
      if (target instanceof Element && target.matches(":focus-visible")) choose();
    };
    return html`<button
      type="button"
      class="cell ${shadeOf(group)}"
      title="${group.fileId}: ${describe(group)}"
      aria-current=${group === shown ? "true" : nothing}
      tabindex=${group === (shown ?? fileGroups[0]) ? 0 : -1}
      @click=${choose}
      @focus=${focus}
      @keydown=${moveFocus}
    ></button>`;
  };
  return html`<div class="cells">
      ${repeat(fileGroups, ({ fileId }) => fileId, cell)}
      ${fileGroupCount > fileGroups.length ? muted(`+${number(fileGroupCount - fileGroups.length)}`) : nothing}
    </div>
    ${shown ? html`<p class="small figures">${code(shown.fileId)}: ${describe(shown)}</p>` : nothing}`;
}

/** @param {KeyboardEvent & {target: HTMLElement}} event */
function moveFocus(event) {
  if (event.altKey || event.metaKey || !["ArrowLeft", "ArrowRight"].includes(event.key)) return;
  event.preventDefault();
  // Elsewhere on the page, these keys select another instant.
  event.stopPropagation();
  const next = event.key === "ArrowLeft" ? event.target.previousElementSibling : event.target.nextElementSibling;
  if (next instanceof HTMLButtonElement) next.focus();
}

/**
 * @param {number} value
 * @param {number} largest
 */
function shade(value, largest) {
  return `heat-${Math.max(1, Math.ceil((SHADES * value) / (largest || 1)))}`;
}

/** @param {Amount} amount */
function describe(amount) {
  return `${bytes(amount.bytes)} and ${count(amount.records, "record")} in ${count(amount.files, "file")}`;
}
