import { ApiError } from "../api.js";

/** @import {Pipeline} from "./graph.js" */

/**
 * @typedef {typeof import("../lib/dagre/dagre.esm.js")} Dagre
 * @typedef {{x: number, y: number}} Point
 * @typedef {Point & {width: number, height: number}} Box `x` and `y` are its centre
 *
 * @typedef {object} Layout
 * @property {number} width
 * @property {number} height
 * @property {Map<string, Box>} nodes by key
 * @property {Map<string, Box & {points: Point[]}>} edges by key; the box is the label's
 */

const WIDE = { node: { width: 210, height: 104 }, label: { width: 140, height: 60 }, margin: 16 };
const NARROW = { node: { width: 150, height: 116 }, label: { width: 140, height: 60 }, margin: 6 };
const NARROW_BELOW = 600;

let failedImports = 0;

/**
 * @param {AbortSignal} signal
 * @returns {Promise<Dagre>}
 */
export async function importDagre(signal) {
  // A browser remembers a failed import, so each retry needs another address.
  const address = `../lib/dagre/dagre.esm.js${failedImports ? `?retry=${failedImports}` : ""}`;
  try {
    return await new Promise((resolve, reject) => {
      signal.addEventListener("abort", reject);
      import(address).then(resolve, reject);
    });
  } catch {
    failedImports++;
    throw new ApiError("the exporter did not send the layout library");
  }
}

/**
 * Data flows from left to right if that fits the width, and otherwise in the direction that is narrower.
 * @param {Dagre} dagre
 * @param {Pipeline} pipeline
 * @param {number} width
 */
export function layOut(dagre, pipeline, width) {
  const sizes = width < NARROW_BELOW ? NARROW : WIDE;
  const across = inDirection(dagre, pipeline, "LR", sizes);
  if (across.width <= width) return across;
  const down = inDirection(dagre, pipeline, "TB", sizes);
  return down.width < across.width ? down : across;
}

/**
 * @param {Dagre} dagre
 * @param {Pipeline} pipeline
 * @param {"LR" | "TB"} rankdir
 * @param {typeof WIDE} sizes
 * @returns {Layout}
 */
function inDirection(dagre, { nodes, edges }, rankdir, { node, label, margin }) {
  // dagre keeps ids as keys of plain objects, so it is given numbers and not names.
  const keys = nodes.map(({ key }) => key).sort();
  /** @type {(node: {key: string}) => string} */
  const id = ({ key }) => String(keys.indexOf(key));
  const graph = new dagre.Graph();
  graph.setGraph({ rankdir, nodesep: 16, edgesep: 16, ranksep: 56, marginx: margin, marginy: margin });
  keys.forEach((key) => graph.setNode(id({ key }), { ...node }));
  edges.forEach(({ from, to }) => graph.setEdge(id(from), id(to), { ...label, labelpos: "c" }));
  dagre.layout(graph);
  return {
    width: graph.graph().width,
    height: graph.graph().height,
    nodes: new Map(nodes.map((each) => [each.key, graph.node(id(each))])),
    edges: new Map(edges.map(({ key, from, to }) => [key, graph.edge(id(from), id(to))])),
  };
}
