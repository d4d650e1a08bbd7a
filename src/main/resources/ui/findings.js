import { cureSteps } from "./cure.js";
import { html, nothing, repeat } from "./draw.js";
import { badge, muted } from "./parts.js";
import { instantLink, link, only } from "./place.js";
import { moment } from "./time.js";
import { count, title } from "./wording.js";

/** @import {Content} from "./draw.js" */
/** @import {Finding} from "./types.js" */

const MOST_AFFECTED_SHOWN = 5;

/**
 * One card for each root cause. The findings that it causes are listed inside its card.
 * @param {Finding[]} findings
 */
export function findingCards(findings) {
  /** @type {(finding: Finding) => Finding} */
  const rootOf = (finding) => {
    const chain = new Set([finding]);
    for (const effect of chain) {
      const cause = findings.find((other) => other.finding === effect.causedBy);
      if (cause && effect.suppressed === "caused") chain.add(cause);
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
        ${badge(kind, finding.suppressed === "idle" ? "idle" : severity)}
        <h2>${title(finding.finding)}</h2>
      </div>
      <p>${finding.summary}</p>
      <p class="row small">
        ${muted(`Since ${moment(finding.sinceMs)}`)}
        ${instant ? html`<span>${action} ${instantLink({ instant, action })}</span>` : nothing}
        <a href="runbooks/Hudi${finding.finding.split("_").map(title).join("")}">Runbook</a>
      </p>
      ${atFault(finding)} ${explanation(finding)} ${affected(finding)}
      ${repeat(
        consequences,
        (each) => each.finding,
        (each) => consequence(each, finding),
      )}
    </div>
    <div class="remedy">
      <h3>What to do</h3>
      ${lookUpstreamFirst(finding)} ${cureSteps(finding.steps)}
    </div>
  </article>`;
}

/** @param {Finding} finding */
function lookUpstreamFirst({ suppressed, causedByTable }) {
  if (!causedByTable && suppressed !== "idle") return nothing;
  const first = causedByTable ? html`Start with ${tableLink(causedByTable)}.` : "Nothing, while no input waits.";
  return html`<p><b>${first}</b> If this table stays behind once its inputs have new data:</p>`;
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

/**
 * Why a finding raises no alert, and what causes it.
 * @param {Finding} finding
 */
export function explanation({ suppressed, causedBy, causedByTable }) {
  const table = causedByTable ? tableLink(causedByTable) : null;
  const cause = table ? html`a problem in ${table}` : causedBy?.replaceAll("_", " ");
  /** @type {(text: Content) => Content} */
  const line = (text) => html`<p class="muted small">${text}</p>`;
  if (suppressed === "dormant") return line("It raises no alert, since the table is dormant.");
  if (suppressed === "idle") {
    const origin = table ? html` The delay starts at ${table}.` : nothing;
    return line(html`It raises no alert, since the table is idle: nothing waits on its inputs.${origin}`);
  }
  return cause ? line(html`${suppressed ? "It raises no alert, being explained" : "Caused"} by: ${cause}.`) : nothing;
}

/** @param {Finding} finding */
function affected({ affects }) {
  if (!affects.length) return nothing;
  const links = affects.map((table, index) => html`${index ? ", " : ""}${tableLink(table)}`);
  return affects.length > MOST_AFFECTED_SHOWN
    ? html`<details class="small affects">
        <summary>Affects ${count(affects.length, "table")}</summary>
        <p>${links}</p>
      </details>`
    : html`<p class="small affects">Affects ${links}.</p>`;
}

/** @param {string} table */
function tableLink(table) {
  return link(only({ table }), table);
}
