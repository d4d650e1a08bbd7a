import { html, nothing } from "../draw.js";
import { badge, code, grid, muted } from "../parts.js";
import { instantLink } from "../place.js";
import { fieldChanges } from "../schema.js";
import { ago, moment } from "../time.js";
import { bytes, count, number } from "../wording.js";
import { between, isPending, timesOf } from "./instants.js";

/** @import {Detail, TimelineInstant} from "../types.js" */
/** @typedef {[label: string, value: import("../draw.js").Content | false]} Fact */

const MAX_LINKS = 20;
const LARGEST_GROUPS = 8;

/**
 * Facts without a value are left out.
 * @param {Fact[]} facts
 */
export function factList(facts) {
  return html`<dl class="facts">
    ${facts.map(([label, value]) =>
      value
        ? html`<dt>${label}</dt>
            <dd>${value}</dd>`
        : nothing,
    )}
  </dl>`;
}

/**
 * The summary of an instant, for its detail panel.
 * @param {TimelineInstant} instant
 * @param {Detail | undefined} detail with its plan while it is pending, and its result afterwards
 */
export function summaryOf(instant, detail) {
  const content = detail?.content ?? {};
  return [
    factList([
      ["Operation", instant.operation],
      ...timesOf(instant),
      ...attempt(instant, detail),
      ...writes(instant),
      ...plan(instant, detail),
      ...rollbackFacts(instant, content),
      ...cleanAndSavepointFacts(instant, content),
    ]),
    largestGroups(content.operations),
  ];
}

/**
 * @param {TimelineInstant} instant
 * @param {Detail | undefined} detail
 * @returns {Fact[]}
 */
function attempt(instant, detail) {
  const { requestedMs, startedMs, completedMs } = instant;
  const timed = instant.action !== "savepoint";
  return [
    ["Last attempt began", isPending(instant) && startedMs !== null && `${moment(startedMs)}, ${ago(startedMs)}`],
    ["Waited", timed && between(requestedMs, startedMs)],
    ["Ran", timed && between(startedMs, completedMs)],
    [
      "Failed attempts",
      detail?.failedAttempts !== undefined &&
        (isPending(instant) || detail.failedAttempts > 0) &&
        number(detail.failedAttempts),
    ],
  ];
}

/**
 * @param {TimelineInstant} instant
 * @returns {Fact[]}
 */
function writes({ totals, writer, schemaChange, problem }) {
  return [
    [
      "Records",
      totals &&
        `${number(totals.inserts)} inserted, ${number(totals.updates)} updated, ${number(totals.deletes)} deleted`,
    ],
    ["Written", totals && bytes(totals.bytes)],
    ["Errors", totals && html`<span class=${totals.errors ? "late" : nothing}>${number(totals.errors)}</span>`],
    ["Writer", writer],
    [
      "Schema",
      schemaChange && [
        badge(schemaChange.compatibility, `${schemaChange.compatibility} change`),
        fieldChanges(schemaChange),
      ],
    ],
    ["Problem", problem && html`<span class="late">${problem}</span>`],
  ];
}

/**
 * @param {TimelineInstant} instant
 * @param {Detail | undefined} detail
 * @returns {Fact[]}
 */
function plan({ plan }, detail) {
  const whole = detail && !detail.contentTruncated ? detail.content : null;
  const slices = whole?.clusteringPlan?.inputGroups?.flatMap?.((/** @type {any} */ group) => group?.slices ?? []);
  const groups = plan?.fileGroups ?? slices?.length ?? whole?.operations?.length;
  const progress = detail?.progress;
  const started = progress && `${progress.partial ? "at least " : ""}${number(progress.fileGroupsStarted)}`;
  return [
    ["Plan", groups !== undefined && count(groups, "file group")],
    ["Logs", plan && count(plan.logFiles, "file") + (plan.logBytes === null ? "" : `, ${bytes(plan.logBytes)}`)],
    [
      "Progress",
      progress &&
        (progress.fileGroupsStarted
          ? `${started}${groups ? ` of ${number(groups)}` : ""} file groups started`
          : "no markers"),
    ],
    ["Last marker", progress?.lastMarkerMs ? ago(progress.lastMarkerMs) : null],
    ["Heartbeat", progress?.heartbeatMs ? ago(progress.heartbeatMs) : null],
  ];
}

/**
 * @param {TimelineInstant} instant
 * @param {any} content
 * @returns {Fact[]}
 */
function rollbackFacts({ undone, toUndo, timeline }, content) {
  /** @type {{instant: string, action?: string | null}[]} */
  const named =
    undone ??
    (toUndo
      ? [{ instant: toUndo }]
      : listOf(content.instantsToRollback).map((each) => ({ instant: String(each?.commitTime ?? each) })));
  const links = named
    .slice(0, MAX_LINKS)
    .map((each) => html`<div>${each.action} ${instantLink({ ...each, timeline })}</div>`);
  const more = named.length > MAX_LINKS ? muted(`and ${number(named.length - MAX_LINKS)} more`) : nothing;
  return [
    [toUndo || content.instantsToRollback?.[0]?.commitTime ? "To undo" : "Undid", links.length > 0 && [...links, more]],
  ];
}

/**
 * @param {TimelineInstant} instant
 * @param {any} content
 * @returns {Fact[]}
 */
function cleanAndSavepointFacts({ timeline }, content) {
  const { retained, lastCompleted } = cleanBounds(content);
  return [
    ["Files deleted", typeof content.totalFilesDeleted === "number" && number(content.totalFilesDeleted)],
    ["Earliest commit retained", retained && instantLink({ instant: retained, timeline })],
    ["Last completed commit", lastCompleted && instantLink({ instant: lastCompleted, timeline })],
    ["Shaded above", retained && lastCompleted && "the commits between these two, which stay readable"],
    ["Saved by", textOf(content.savepointedBy)],
    ["Comment", textOf(content.comments)],
  ];
}

/**
 * The commits that a clean keeps readable, from its result or its plan. Some policies state none.
 * @param {any} content
 */
export function cleanBounds(content) {
  return {
    retained: textOf(content?.earliestCommitToRetain ?? content?.earliestInstantToRetain?.timestamp),
    lastCompleted: textOf(content?.lastCompletedCommitTimestamp),
  };
}

/** @param {unknown} operations those of a compaction plan */
function largestGroups(operations) {
  const groups = listOf(operations).filter((group) => group?.fileId);
  /** @type {(group: any) => number} */
  const sizeOf = (group) => Number(group.metrics?.TOTAL_LOG_FILES_SIZE ?? NaN);
  const rows = groups
    .sort((a, b) => sizeOf(b) - sizeOf(a) || 0)
    .slice(0, LARGEST_GROUPS)
    .map((group) => [
      textOf(group.partitionPath) || muted("none"),
      code(textOf(group.fileId)),
      number(listOf(group.deltaFilePaths).length),
      sizeOf(group) >= 0 ? bytes(sizeOf(group)) : "–",
    ]);
  const headings = ["Partition", groups.length > rows.length ? "Largest file groups" : "File group", "Logs", "Size"];
  return rows.length ? grid(headings, rows, "groups") : nothing;
}

/**
 * A file can hold anything where a list is expected.
 * @param {unknown} value
 * @returns {any[]}
 */
function listOf(value) {
  return Array.isArray(value) ? [...value] : [];
}

/** @param {unknown} value */
function textOf(value) {
  return typeof value === "string" ? value : "";
}
