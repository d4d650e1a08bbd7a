import { cureSteps } from "./cure.js";
import { badge, h, muted } from "./dom.js";
import { instantLink } from "./place.js";
import { moment } from "./time.js";
import { title } from "./wording.js";

/** @import {Finding, Table} from "./types.js" */

export const HEALTH = /** @type {const} */ (["critical", "warning", "unreadable", "info", "unread", "fine"]);

/** @param {Table} table */
export function healthOf(table) {
  const worst = table.findings.find((finding) => !finding.suppressed)?.severity;
  if (worst === "critical" || worst === "warning") return worst;
  if (table.error) return "unreadable";
  return worst ?? (table.up ? "fine" : "unread");
}

/** @param {Finding} finding */
export function findingBadge(finding) {
  return badge(finding.suppressed ? "suppressed" : `${finding.severity} light`, title(finding.finding));
}

/**
 * One card for each root cause. The findings that it causes are listed inside its card.
 * @param {Finding[]} findings
 */
export function findingCards(findings) {
  /** @type {(finding: Finding) => Finding} */
  const rootOf = (finding) => {
    const chain = new Set([finding]);
    for (const link of chain) {
      const cause = findings.find((other) => other.finding === link.causedBy);
      if (cause && link.suppressed === "caused") chain.add(cause);
    }
    return [...chain][chain.size - 1];
  };
  return findings
    .filter((finding) => rootOf(finding) === finding)
    .map((root) =>
      card(
        root,
        findings.filter((finding) => finding !== root && rootOf(finding) === root),
      ),
    );
}

/**
 * @param {Finding} finding
 * @param {Finding[]} consequences
 */
function card(finding, consequences) {
  const runbook = `runbooks/Hudi${finding.finding.split("_").map(title).join("")}`;
  return h(
    "article",
    { class: `finding ${finding.suppressed ? "suppressed" : finding.severity}` },
    h(
      "div",
      { class: "what" },
      h(
        "div",
        { class: "row" },
        badge(finding.suppressed ? "suppressed" : finding.severity, finding.severity),
        h("h2", {}, title(finding.finding)),
      ),
      h("p", {}, finding.summary),
      h(
        "p",
        { class: "row small" },
        muted(`Since ${moment(finding.sinceMs)}`),
        finding.instant &&
          h("span", {}, `${finding.action} `, instantLink({ instant: finding.instant, action: finding.action })),
        h("a", { href: runbook }, "Runbook"),
      ),
      atFault(finding),
      explanation(finding),
      ...consequences.map((each) => consequence(each, finding)),
    ),
    h("div", { class: "remedy" }, h("h3", {}, "What to do"), ...cureSteps(finding.steps)),
  );
}

/**
 * @param {Finding} finding
 * @param {Finding} cause
 */
function consequence(finding, cause) {
  const text = [h("b", {}, `Consequence:  ${title(finding.finding).toLowerCase()}. `), finding.summary];
  return finding.remedy === cause.remedy
    ? h("p", { class: "consequence" }, ...text)
    : h(
        "details",
        { class: "consequence", "data-key": finding.finding },
        h("summary", { "data-key": `summary${finding.finding}` }, ...text),
        ...cureSteps(finding.steps),
      );
}

/** @param {Finding} finding */
function atFault({ instants }) {
  return (
    instants.length > 1 &&
    h(
      "details",
      { class: "small", "data-key": `instants${instants[0]}` },
      h("summary", { "data-key": `summary${instants[0]}` }, `All ${instants.length} instants at fault`),
      h("p", { class: "row" }, ...instants.map((instant) => instantLink({ instant, action: null }))),
    )
  );
}

/** @param {Finding} finding */
function explanation({ suppressed, causedBy }) {
  if (suppressed === "dormant")
    return h("p", { class: "muted small" }, "It raises no alert, since the table is dormant.");
  const cause = causedBy?.replaceAll("_", " ");
  return (
    cause &&
    h("p", { class: "muted small" }, `${suppressed ? "It raises no alert, being explained" : "Caused"} by: ${cause}.`)
  );
}
