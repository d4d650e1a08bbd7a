import { html, nothing } from "../draw.js";
import { badge } from "../parts.js";
import { age } from "../time.js";
import { count } from "../wording.js";

/** @import {Edge} from "./graph.js" */

/**
 * Such as "8 commits" and "waiting for 3h 40m". What may be out of date is worded in the past.
 * @param {Edge} edge
 * @param {boolean} stale
 * @returns {{amount: string, wait: string}}
 */
export function lagOf({ input, to }, stale) {
  if (!input || input.waiting === null) return { amount: "lag unknown", wait: "" };
  const isOld = stale || !to.table?.up;
  if (input.waiting === 0) return { amount: isOld ? "was caught up" : "caught up", wait: "" };
  const amount = count(input.waiting, input.kind === "kafka" ? "offset" : "commit");
  if (isOld) return { amount, wait: "waited when last read" };
  return { amount, wait: input.waitingSinceMs === null ? "waiting" : `waiting for ${age(input.waitingSinceMs)}` };
}

/** @param {Edge} edge */
export function marks({ input }) {
  return html`${input?.dataLost ? badge("critical", "data lost") : nothing}
  ${input?.inferred ? badge("suppressed", "inferred") : nothing}`;
}

/**
 * Why the lag is unknown, or what was lost.
 * @param {Edge} edge
 */
export function problemOf({ input, to }) {
  if (input) return input.problem;
  return to.failure ? `The reader cannot be loaded: ${to.failure}.` : "The reader does not report this input.";
}
