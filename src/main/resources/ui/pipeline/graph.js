import { ApiError, get, tableRoute } from "../api.js";

/** @import {Input, Table} from "../types.js" */

/**
 * @typedef {object} Node A table or a Kafka topic.
 * @property {string} key
 * @property {Input["kind"]} kind
 * @property {string} name
 * @property {Table} [table] none for a topic, and for a table that is not watched or has a `failure`
 * @property {string} [failure] why the exporter did not give the table
 *
 * @typedef {object} Edge
 * @property {string} key
 * @property {Node} from
 * @property {Node} to
 * @property {Input} [input] none if the reader did not report it
 *
 * @typedef {object} Pipeline
 * @property {Node[]} nodes the first is the table whose pipeline this is
 * @property {Edge[]} edges
 * @property {Node[]} leftOut the neighbours of `nodes` that are over the limit
 *
 * @typedef {{node: Node, direction: "inputs" | "readers"}} Visit
 */

export const MOST_NODES = 30;

/**
 * Reads a table, its inputs at any depth and its readers at any depth, nearest first.
 * @param {string} id
 * @param {AbortSignal} signal
 * @returns {Promise<Pipeline>}
 */
export async function readPipeline(id, signal) {
  const root = { ...nodeOf("table", id), table: await get(tableRoute(id), {}, signal) };
  /** @type {Map<string, Node>} */
  const nodes = new Map([[root.key, root]]);
  /** @type {Map<string, Node>} */
  const leftOut = new Map();
  const visited = new Set();
  /** @type {Visit[]} */
  let level = [
    { node: root, direction: "inputs" },
    { node: root, direction: "readers" },
  ];
  while (level.length) {
    const known = nodes.size;
    /** @type {Visit[]} */
    const next = [];
    for (const { node, direction } of inTurns(level.map(neighbours))) {
      if (!nodes.has(node.key)) (nodes.size < MOST_NODES ? nodes : leftOut).set(node.key, node);
      const kept = nodes.get(node.key);
      const visit = `${direction} ${node.key}`;
      if (kept && !visited.has(visit)) next.push({ node: kept, direction });
      visited.add(visit);
    }
    await Promise.all([...nodes.values()].slice(known).map((node) => readTable(node, signal)));
    level = next;
  }
  return { nodes: [...nodes.values()], edges: edgesBetween(nodes), leftOut: [...leftOut.values()] };
}

/**
 * @param {Input["kind"]} kind
 * @param {string} name
 * @returns {Node}
 */
function nodeOf(kind, name) {
  return { key: `${kind} ${name}`, kind, name };
}

/**
 * The inputs that are furthest behind come first, so that the limit leaves out the others.
 * @param {Visit} visit
 * @returns {Visit[]}
 */
function neighbours({ node: { table }, direction }) {
  if (!table) return [];
  /** @type {(input: Input) => number} */
  const since = (input) => (input.dataLost ? 0 : (input.waitingSinceMs ?? Number.MAX_SAFE_INTEGER));
  const found =
    direction === "inputs"
      ? table.inputs.toSorted((a, b) => since(a) - since(b)).map(({ kind, name }) => nodeOf(kind, name))
      : table.readers.map((reader) => nodeOf("table", reader));
  return found.map((node) => ({ node, direction }));
}

/**
 * Takes one from each list in turn, so that many inputs leave room for the readers.
 * @param {Visit[][]} lists
 */
function inTurns(lists) {
  return lists
    .flatMap((list) => list.map((visit, turn) => ({ visit, turn })))
    .sort((a, b) => a.turn - b.turn)
    .map(({ visit }) => visit);
}

/**
 * An error about one table costs only that table. No answer, or a request to wait, fails the whole read.
 * @param {Node} node
 * @param {AbortSignal} signal
 */
async function readTable(node, signal) {
  if (node.kind !== "table") return;
  try {
    node.table = await get(tableRoute(node.name), {}, signal);
  } catch (error) {
    if (!(error instanceof ApiError) || error.status === undefined || error.status === 429) throw error;
    if (error.status !== 404) node.failure = error.message;
  }
}

/** @param {Map<string, Node>} nodes */
function edgesBetween(nodes) {
  /** @type {Map<string, Edge>} */
  const edges = new Map();
  /** @type {(from: Node | undefined, to: Node | undefined, input?: Input) => void} */
  const add = (from, to, input) => {
    if (!from || !to) return;
    const key = JSON.stringify([from.key, to.key]);
    if (!edges.get(key)?.input) edges.set(key, { key, from, to, input });
  };
  for (const node of nodes.values()) {
    node.table?.inputs.forEach((input) => add(nodes.get(nodeOf(input.kind, input.name).key), node, input));
    node.table?.readers.forEach((reader) => add(node, nodes.get(nodeOf("table", reader).key)));
  }
  // A fixed order keeps the drawing still between refreshes.
  return [...edges.values()].sort((a, b) => (a.key < b.key ? -1 : 1));
}
