import { html, keep, nothing, redraw } from "./draw.js";
import { badge, button, muted } from "./parts.js";

/** @import {Step} from "./types.js" */

const LANGUAGES = { sql: "Spark SQL", shell: "Shell", "hudi-cli": "hudi-cli" };
const OUTCOME_SHOWN_MS = 2_000;

/**
 * The steps of a cure, and a button for all their SQL.
 * @param {Step[]} steps
 */
export function cureSteps(steps) {
  const sql = steps.filter((step) => step.language === "sql").map((step) => `${step.command}\n`);
  const copyAll = () =>
    html`<p class="row small">
      ${copyButton("Copy all SQL", sql.join(""))} ${muted("First do the steps above that have no command.")}
    </p>`;
  return html`<ol class=${steps.length > 1 ? "steps" : "steps single"}>
      ${steps.map(item)}
    </ol>
    ${sql.length > 1 ? copyAll() : nothing}`;
}

/** @param {Step} step */
function item({ text, command, language, risk, tried }) {
  const badges = [
    risk === "loses_data" ? badge("critical", "Loses data") : nothing,
    risk === "changes_table" ? badge("info light", "Changes the table") : nothing,
    language && !tried ? badge("warning light", "Not tried on this table version") : nothing,
  ];
  return html`<li class=${risk}>
    <p>${badges}<span>${text}</span></p>
    ${
      command && language
        ? html`<div class="command" title=${LANGUAGES[language]}>
            <code>${command}</code>${copyButton("Copy", command)}
          </div>`
        : nothing
    }
  </li>`;
}

/**
 * @param {string} label
 * @param {string} text
 */
function copyButton(label, text) {
  const shown = keep(["copy", label, text], () => ({ label }));
  /** @param {string} next */
  const show = (next) => {
    shown.label = next;
    redraw();
  };
  const copy = async () => {
    const copied = await (navigator.clipboard?.writeText(text).then(() => true) ?? Promise.reject(new Error())).catch(
      () => copyWithoutClipboard(text),
    );
    show(copied ? "Copied" : "Could not copy");
    setTimeout(() => show(label), OUTCOME_SHOWN_MS);
  };
  return button(shown.label, copy, { class: "copy" });
}

/**
 * Browsers offer no clipboard API over plain HTTP, which most exporters use.
 * @param {string} text
 */
function copyWithoutClipboard(text) {
  /** @param {ClipboardEvent} event */
  const supply = (event) => {
    event.clipboardData?.setData("text/plain", text);
    event.preventDefault();
  };
  document.addEventListener("copy", supply);
  const copied = document.execCommand("copy");
  document.removeEventListener("copy", supply);
  return copied;
}
