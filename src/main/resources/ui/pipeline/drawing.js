import { afterDrawing, html, keep, nothing, repeat, svg } from "../draw.js";
import { ago } from "../time.js";
import { title } from "../wording.js";
import { lagOf, marks, problemOf } from "./lag.js";
import { layOut } from "./layout.js";
import { isWatched, nodeBadges, nodeName } from "./node.js";

/** @import {Edge, Node, Pipeline} from "./graph.js" */
/** @import {Box, Dagre, Layout} from "./layout.js" */

/**
 * The tables as boxes, with an arrow from each input to its reader.
 * @param {Dagre} dagre
 * @param {Pipeline} pipeline
 * @param {boolean} stale
 * @param {boolean} ready
 */
export function drawing(dagre, pipeline, stale, ready) {
  const { nodes, edges } = pipeline;
  const width = document.querySelector("nav.tabs")?.clientWidth ?? innerWidth;
  const shape = [nodes.map(({ key }) => key).sort(), edges.map(({ key }) => key)];
  const layout = keep(["layout", width, shape], () => {
    afterDrawing(centreOnThisTable);
    return layOut(dagre, pipeline, width);
  });
  /** @type {(node: Node) => Box} */
  const boxOf = ({ key }) => /** @type {Box} */ (layout.nodes.get(key));
  // Tab follows the order of the page's elements.
  const inReadingOrder = nodes.toSorted((a, b) => boxOf(a).y - boxOf(b).y || boxOf(a).x - boxOf(b).x);
  return html`<div class="scroller pipeline" role="group" aria-label="Drawing of the pipeline" tabindex="0">
    <div class="canvas" .style=${`width: ${layout.width}px; height: ${layout.height}px`}>
      <svg width=${layout.width} height=${layout.height} aria-hidden="true">
        <marker id="arrowhead" viewBox="0 0 8 8" refX="8" refY="4" markerWidth="6" markerHeight="6" orient="auto">
          <path d="M0 0L8 4L0 8z"></path>
        </marker>
        ${edges.map((edge) => arrow(edge, layout))}
      </svg>
      ${edges.map((edge) => label(edge, /** @type {Box} */ (layout.edges.get(edge.key)), stale))}
      ${repeat(
        inReadingOrder,
        ({ key }) => key,
        (node) =>
          html`<div
            class="node ${node.table?.statuses[0] ?? "outside"} ${node === nodes[0] ? "this-table" : ""}"
            .style=${placed(boxOf(node))}
          >
            ${nodeName(node, isWatched(node))}
            <div class="chips">${nodeBadges(node, stale, ready)}</div>
            ${caption(node)}
          </div>`,
      )}
    </div>
  </div>`;
}

/**
 * The page's policy forbids the style attribute, so this is set as a property.
 * @param {Box} box
 */
function placed({ x, y, width, height }) {
  return `left: ${x - width / 2}px; top: ${y - height / 2}px; width: ${width}px; height: ${height}px`;
}

/**
 * @param {Edge} edge
 * @param {Layout} layout
 */
function arrow({ key, input }, layout) {
  const points = layout.edges.get(key)?.points.map(({ x, y }) => `${x},${y}`);
  const classes = `${input?.inferred ? "inferred" : ""} ${input?.dataLost ? "lost" : ""}`;
  return svg`<polyline class=${classes} points=${points?.join(" ")} marker-end="url(#arrowhead)"></polyline>`;
}

/**
 * Screen readers get the same facts from the list of inputs.
 * @param {Edge} edge
 * @param {Box} box
 * @param {boolean} stale
 */
function label(edge, box, stale) {
  const { amount, wait } = lagOf(edge, stale);
  return html`<div class="lag" aria-hidden="true" .style=${placed(box)}>
    <div title=${problemOf(edge) ?? nothing}>
      <b>${amount}</b>
      <div>${wait}</div>
      <div>${marks(edge)}</div>
    </div>
  </div>`;
}

/** @param {Node} node */
function caption({ table }) {
  if (!table) return nothing;
  const alerting = table.findings.find(({ suppressed }) => !suppressed);
  const lastData = table.lastDataMs === null ? "" : `last data ${ago(table.lastDataMs)}`;
  return html`<div class="caption muted" title=${alerting?.summary ?? nothing}>
    ${alerting ? title(alerting.finding) : lastData}
  </div>`;
}

function centreOnThisTable() {
  const frame = document.querySelector(".pipeline");
  const node = frame?.querySelector(".this-table");
  if (!frame || !(node instanceof HTMLElement)) return;
  frame.scrollLeft = node.offsetLeft + (node.offsetWidth - frame.clientWidth) / 2;
  frame.scrollTop = node.offsetTop + (node.offsetHeight - frame.clientHeight) / 2;
}
