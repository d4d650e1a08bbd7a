import { badge, button, h, muted } from "./dom.js";

/** @import {Step} from "./types.js" */

const LANGUAGES = { sql: "Spark SQL", shell: "Shell", "hudi-cli": "hudi-cli" };

/**
 * The steps of a cure, and a button for all their SQL.
 * @param {Step[]} steps
 */
export function cureSteps(steps) {
  const sql = steps.filter((step) => step.language === "sql").map((step) => `${step.command}\n`);
  return [
    h("ol", { class: steps.length > 1 ? "steps" : "steps single" }, ...steps.map(item)),
    sql.length > 1 &&
      h(
        "p",
        { class: "row small" },
        copyButton("Copy all SQL", sql.join("")),
        muted("First do the steps above that have no command."),
      ),
  ];
}

/** @param {Step} step */
function item({ text, command, language, risk, tried }) {
  return h(
    "li",
    { class: risk },
    h(
      "p",
      {},
      risk === "loses_data" && badge("critical", "Loses data"),
      risk === "changes_table" && badge("info light", "Changes the table"),
      language && !tried && badge("warning light", "Not tried on this table version"),
      h("span", {}, text),
    ),
    command &&
      language &&
      h("div", { class: "command", title: LANGUAGES[language] }, h("code", {}, command), copyButton("Copy", command)),
  );
}

/**
 * @param {string} label
 * @param {string} text
 */
function copyButton(label, text) {
  const copy = button(label, async () => {
    const copied = await (navigator.clipboard?.writeText(text).then(() => true) ?? Promise.reject(new Error())).catch(
      () => copyWithoutClipboard(text),
    );
    copy.textContent = copied ? "Copied" : "Could not copy";
    setTimeout(() => (copy.textContent = label), 2000);
  });
  return copy;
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
