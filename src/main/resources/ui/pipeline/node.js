import { html } from "../draw.js";
import { healthBadges } from "../health.js";
import { badge } from "../parts.js";
import { link, only, place } from "../place.js";

/** @import {Node} from "./graph.js" */

/**
 * A link to the node's own pipeline, unless it has no page.
 * @param {Pick<Node, "name">} node
 * @param {boolean} hasPage
 */
export function nodeName({ name }, hasPage) {
  // A long name then wraps after its dots.
  const text = name.split(/(?<=\.)/).map((part) => html`${part}<wbr />`);
  return hasPage
    ? link(only({ table: name, tab: "pipeline" }), text, {
        class: "name",
        title: name,
        current: name === place().table,
      })
    : html`<span class="name" title=${name}>${text}</span>`;
}

/** @param {Node} node */
export function isWatched({ table, failure }) {
  return Boolean(table || failure);
}

/**
 * @param {Node} node
 * @param {boolean} stale
 * @param {boolean} ready whether the exporter has finished its search for tables
 */
export function nodeBadges({ kind, table, failure }, stale, ready) {
  if (table) return healthBadges(table, stale);
  if (kind === "kafka") return badge("suppressed", "Kafka");
  if (failure) return badge("unreadable", "failed to load");
  return badge("suppressed", ready ? "not watched" : "not found yet");
}
