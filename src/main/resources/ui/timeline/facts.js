import { html, nothing } from "../draw.js";
import { badge, code, grid, muted } from "../parts.js";
import { instantLink } from "../place.js";
import { fieldChanges } from "../schema.js";
import { ago, duration, moment } from "../time.js";
import { bytes, count, number } from "../wording.js";
import { between, isPending, timesOf } from "./instants.js";

/** @import {ContentSummary, Detail, TimelineInstant} from "../types.js" */
/** @typedef {[label: string, value: import("../draw.js").Content | false]} Fact */

const MAX_LINKS = 20;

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
 * The summary of an instant, for its detail panel. No figure comes from the detail's content, which can be cut.
 * @param {TimelineInstant} instant
 * @param {Detail | undefined} detail with its plan while it is pending, and its result afterwards
 */
export function summaryOf(instant, detail) {
  const figures = detail?.contentSummary ?? {};
  return [
    factList([
      ["Operation", instant.operation],
      ...timesOf(instant),
      ...attempt(instant, detail),
      ...writes(instant),
      ...plan(instant, detail),
      ...rollbackFacts(instant, figures),
      ...cleanAndSavepointFacts(instant, figures),
    ]),
    largestGroups(figures.plan),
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
  const retriedAfter = Boolean(detail?.failedAttempts) && between(requestedMs, startedMs);
  return [
    ["Last attempt began", isPending(instant) && startedMs !== null && `${moment(startedMs)}, ${ago(startedMs)}`],
    ["Waited", typeof detail?.waitedMs === "number" && duration(detail.waitedMs)],
    ["Retried after", retriedAfter && `${retriedAfter}, which includes the failed attempts`],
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
    ["Writer", writer ?? (totals && muted("The commit records no writer."))],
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
function plan(instant, detail) {
  const plan = detail?.contentSummary?.plan ?? instant.plan;
  const groups = plan?.fileGroups;
  const progress = detail?.progress;
  const started = progress && `${progress.partial ? "at least " : ""}${number(progress.fileGroupsStarted)}`;
  return [
    ["Plan", groups !== undefined && count(groups, "file group")],
    [
      "Logs",
      plan?.logFiles
        ? count(plan.logFiles, "file") + (plan.logBytes === null ? "" : `, ${bytes(plan.logBytes)}`)
        : null,
    ],
    [
      "Progress",
      progress &&
        (progress.fileGroupsStarted
          ? `${started}${groups && progress.fileGroupsStarted <= groups ? ` of ${number(groups)}` : ""} file groups started`
          : "no markers"),
    ],
    ["Last marker", progress?.lastMarkerMs ? ago(progress.lastMarkerMs) : null],
    ["Heartbeat", progress?.heartbeatMs ? ago(progress.heartbeatMs) : null],
  ];
}

/**
 * @param {TimelineInstant} instant
 * @param {ContentSummary} figures
 * @returns {Fact[]}
 */
function rollbackFacts({ undone, toUndo, timeline }, figures) {
  /** @type {{instant: string, action?: string | null}[]} */
  const named = undone ?? (toUndo ? [toUndo] : (figures.toUndo?.first ?? [])).map((instant) => ({ instant }));
  const links = named
    .slice(0, MAX_LINKS)
    .map((each) => html`<div>${each.action} ${instantLink({ ...each, timeline })}</div>`);
  const rest = (undone?.length ?? figures.toUndo?.count ?? named.length) - links.length;
  const more = rest > 0 ? muted(`and ${number(rest)} more`) : nothing;
  return [[undone ? "Undid" : "To undo", links.length > 0 && [...links, more]]];
}

/**
 * @param {TimelineInstant} instant
 * @param {ContentSummary} figures
 * @returns {Fact[]}
 */
function cleanAndSavepointFacts({ timeline }, { filesDeleted, earliestRetained, lastCompleted, savedBy, comment }) {
  return [
    ["Files deleted", filesDeleted !== undefined && number(filesDeleted)],
    ["Earliest commit retained", earliestRetained && instantLink({ instant: earliestRetained, timeline })],
    ["Last completed commit", lastCompleted && instantLink({ instant: lastCompleted, timeline })],
    ["Shaded above", earliestRetained && lastCompleted && "the commits between these two, which stay readable"],
    ["Saved by", savedBy],
    ["Comment", comment],
  ];
}

/** @param {ContentSummary["plan"]} plan */
function largestGroups(plan) {
  if (!plan?.largest.length) return nothing;
  const rows = plan.largest.map(({ partition, fileId, logFiles, logBytes }) => [
    partition ?? muted("none"),
    fileId === null ? muted("unknown") : code(fileId),
    number(logFiles),
    logBytes === null ? "–" : bytes(logBytes),
  ]);
  const groups = plan.fileGroups > rows.length ? "Largest file groups" : "File group";
  return grid(["Partition", groups, "Logs", "Size"], rows, "groups");
}
