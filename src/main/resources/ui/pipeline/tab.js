import { status } from "../api.js";
import { html, nothing } from "../draw.js";
import { findingCards } from "../findings.js";
import { loaded, warn } from "../freshness.js";
import { load } from "../load.js";
import { notice } from "../parts.js";
import { count, number } from "../wording.js";
import { drawing } from "./drawing.js";
import { edgeList } from "./edge-list.js";
import { MOST_NODES, readPipeline } from "./graph.js";
import { importDagre } from "./layout.js";
import { nodeName } from "./node.js";

/** @import {Table} from "../types.js" */
/** @import {Node, Pipeline} from "./graph.js" */

const REFRESH_MS = 10_000;
/** The layout of many more would freeze the page for seconds. */
const MOST_ARROWS = 100;

/** @param {Table} table */
export function pipelineTab(table) {
  const id = table.table;
  // The status comes first, so that a pipeline from before the exporter was ready never passes for whole.
  /** @param {AbortSignal} signal */
  const read = async (signal) => ({ exporter: await status(signal), pipeline: await readPipeline(id, signal) });
  const answer = load("The pipeline", [id], read, { everyMs: REFRESH_MS });
  const stale = answer.state === "stale";
  const shown = loaded(answer, ({ exporter: { ready }, pipeline }) => [
    gaps(pipeline, ready),
    pipeline.edges.length
      ? [drawingIfSmall(pipeline, stale, ready), edgeList(pipeline.edges, stale, ready), leftOutList(pipeline.leftOut)]
      : howToDeclare(id),
  ]);
  return html`${shown}${findingCards(table.findings)}`;
}

/**
 * @param {Pipeline} pipeline
 * @param {boolean} stale
 * @param {boolean} ready
 */
function drawingIfSmall(pipeline, stale, ready) {
  const arrows = pipeline.edges.length;
  if (arrows > MOST_ARROWS) return notice("info", `${arrows} arrows are too many to draw. The list has them all.`);
  return loaded(load("The drawing", [], importDagre), (dagre) => drawing(dagre, pipeline, stale, ready));
}

/**
 * Says what the pipeline may lack, in place and in the status line.
 * @param {Pipeline} pipeline
 * @param {boolean} ready
 */
function gaps({ nodes, leftOut }, ready) {
  const failed = nodes.filter(({ failure }) => failure);
  const unread = nodes.filter(({ table }) => table && !table.up);
  /** @type {(some: Node[]) => string} */
  const names = (some) => some.map(({ name }) => name).join(", ");
  /** @type {[applies: unknown, text: string][]} */
  const all = [
    [!ready, "The exporter is starting, and may not know every input and reader yet."],
    [
      leftOut.length,
      `Only the nearest ${MOST_NODES} tables and topics are shown, of at least ${number(nodes.length + leftOut.length)}.`,
    ],
    [failed.length, `Failed to load ${names(failed)}: ${failed[0]?.failure}. What lies beyond is missing.`],
    [unread.length, `The exporter has no current poll of ${names(unread)}, so inputs may be missing or out of date.`],
  ];
  const texts = all.filter(([applies]) => applies).map(([, text]) => text);
  if (texts.length) warn("The pipeline may not be whole.");
  return texts.map((text) => notice("info", text));
}

/** @param {Node[]} leftOut */
function leftOutList(leftOut) {
  if (!leftOut.length) return nothing;
  return html`<details class="left-out">
    <summary>${count(leftOut.length, "neighbour")} not shown</summary>
    <p class="row">${leftOut.map((node) => nodeName(node, node.kind === "table"))}</p>
  </details>`;
}

/** @param {string} id */
function howToDeclare(id) {
  const settings = `overrides:\n  - match: ${JSON.stringify(id)}\n    inputs: [{table: ID_OF_THE_INPUT}]`;
  return html`<div class="panel stack">
    <h2>No inputs or readers are known</h2>
    <p>To see how far this table is behind the table that it reads, name that input in the settings file:</p>
    <div class="command"><code>${settings}</code></div>
    <p>
      For a Kafka topic, write <code>{kafka: CLUSTER}</code>, and give that cluster under <code>kafka</code>. An input
      table needs no settings if the writer records its position in its commits, as Hudi Streamer does, or as any job
      can with the write option <code>_upstream_instant</code>.
    </p>
  </div>`;
}
