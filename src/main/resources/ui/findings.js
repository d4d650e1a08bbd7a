import { cureSteps } from "./cure.js";
import { html, nothing, repeat } from "./draw.js";
import { badge, muted } from "./parts.js";
import { instantLink } from "./place.js";
import { moment } from "./time.js";
import { title } from "./wording.js";

/** @import {Finding} from "./types.js" */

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
  return repeat(
    findings.filter((finding) => rootOf(finding) === finding),
    (root) => root.finding,
    (root) =>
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
  const { instant, action, severity } = finding;
  const kind = finding.suppressed ? "suppressed" : severity;
  return html`<article class="finding ${kind}">
    <div class="what">
      <div class="row">
        ${badge(kind, severity)}
        <h2>${title(finding.finding)}</h2>
      </div>
      <p>${finding.summary}</p>
      <p class="row small">
        ${muted(`Since ${moment(finding.sinceMs)}`)}
        ${instant ? html`<span>${action} ${instantLink({ instant, action })}</span>` : nothing}
        <a href="runbooks/Hudi${finding.finding.split("_").map(title).join("")}">Runbook</a>
      </p>
      ${atFault(finding)} ${explanation(finding)}
      ${repeat(
        consequences,
        (each) => each.finding,
        (each) => consequence(each, finding),
      )}
    </div>
    <div class="remedy">
      <h3>What to do</h3>
      ${cureSteps(finding.steps)}
    </div>
  </article>`;
}

/**
 * @param {Finding} finding
 * @param {Finding} cause
 */
function consequence(finding, cause) {
  const text = html`<b>Consequence: ${title(finding.finding).toLowerCase()}.</b> ${finding.summary}`;
  return finding.remedy === cause.remedy
    ? html`<p class="consequence">${text}</p>`
    : html`<details class="consequence">
        <summary>${text}</summary>
        ${cureSteps(finding.steps)}
      </details>`;
}

/** @param {Finding} finding */
function atFault({ instants }) {
  if (instants.length < 2) return nothing;
  return html`<details class="small">
    <summary>All ${instants.length} instants at fault</summary>
    <p class="row">${instants.map((instant) => instantLink({ instant, action: null }))}</p>
  </details>`;
}

/** @param {Finding} finding */
function explanation({ suppressed, causedBy }) {
  const text =
    suppressed === "dormant"
      ? "It raises no alert, since the table is dormant."
      : causedBy &&
        `${suppressed ? "It raises no alert, being explained" : "Caused"} by: ${causedBy.replaceAll("_", " ")}.`;
  return text ? html`<p class="muted small">${text}</p>` : nothing;
}
