import { html, nothing } from "../draw.js";
import { grid, muted } from "../parts.js";
import { moment } from "../time.js";
import { count } from "../wording.js";
import { lagOf, marks, problemOf } from "./lag.js";
import { isWatched, nodeBadges, nodeName } from "./node.js";

/** @import {Content} from "../draw.js" */
/** @import {Edge, Node} from "./graph.js" */

const METHODS = {
  checkpoint: "By the stream's checkpoint.",
  commit: "By the position in the reader's commits.",
  time: "Estimated from the time of the reader's last write.",
};

/**
 * Every arrow of the drawing as a row, with what its label has no room for.
 * @param {Edge[]} edges
 * @param {boolean} stale
 * @param {boolean} ready
 */
export function edgeList(edges, stale, ready) {
  /** @type {(node: Node, role: string) => Content} */
  const end = (node, role) =>
    html`<span data-label=${role}>${nodeName(node, isWatched(node))}</span> ${nodeBadges(node, stale, ready)}`;
  return grid(
    ["Input", "Reader", "Lag"],
    edges.map((edge) => [end(edge.from, "Input"), end(edge.to, "Reader"), lag(edge, stale)]),
    "edges",
    edges.map(({ key }) => key),
  );
}

/**
 * @param {Edge} edge
 * @param {boolean} stale
 */
function lag(edge, stale) {
  const { input } = edge;
  const { amount, wait } = lagOf(edge, stale);
  const problem = problemOf(edge);
  const details = [
    input?.kind === "table" && input.waitingRecords ? `${count(input.waitingRecords, "record")}.` : "",
    input?.waitingSinceMs ? `Since ${moment(input.waitingSinceMs)}.` : "",
    input?.method ? METHODS[input.method] : "",
  ];
  return html`<div><b>${amount}</b> ${wait} ${marks(edge)}</div>
    ${problem ? html`<div class="small">${problem}</div>` : nothing}
    <div class="small">${muted(details.join(" "))}</div>`;
}
