import { html } from "./draw.js";
import { button, choice } from "./parts.js";
import { go, link, only } from "./place.js";
import "./theme.js";
import { isLocal } from "./time.js";

const KEYS = [
  ["← →", "The instant before, or after. In a heat map, the next file group"],
  ["Esc", "Close the detail"],
  ["+ −", "Zoom in and out. So does the wheel; drag to scroll"],
  ["n", "Go to now, and follow"],
  ["/", "Search"],
  ["?", "This help"],
];

function help() {
  return /** @type {HTMLDialogElement} */ (document.querySelector("dialog.help"));
}

/**
 * Calls a handler for its key, unless the key is meant for a field, the help or the browser.
 * @param {Record<string, () => void>} handlers
 * @param {AbortSignal} [signal]
 */
export function onKeys(handlers, signal) {
  /** @param {KeyboardEvent} event */
  const listener = (event) => {
    const typing = event.target instanceof Element && event.target.matches("input, select");
    if (typing || help().open || event.ctrlKey || event.metaKey || event.altKey || !Object.hasOwn(handlers, event.key))
      return;
    event.preventDefault();
    handlers[event.key]();
  };
  document.addEventListener("keydown", listener, { signal });
}

onKeys({
  "?": () => help().showModal(),
  "/": () => /** @type {HTMLElement | null} */ (document.querySelector("input[type=search]"))?.focus(),
});

export function topBar() {
  /** @type {[string, string][]} */
  const zones = [
    ["", "UTC"],
    ["local", "Local"],
  ];
  return html`
    ${link(only(), "Hudi timelines", { class: "brand" })}
    <a href="runbooks">Runbooks</a>
    ${choice("Time zone", zones, isLocal() ? "local" : "", (tz) => go({ tz }, { replace: true }))}
    <button type="button" data-theme-toggle aria-label="Light or dark" title="Light or dark">◐</button>
    ${button("?", () => help().showModal(), { name: "Help", title: "Help", class: "keys" })}
    <dialog class="help" aria-labelledby="help-title">
      <h2 id="help-title">Keys</h2>
      <dl class="facts">
        ${KEYS.map(
          ([key, effect]) =>
            html`<dt><kbd>${key}</kbd></dt>
              <dd>${effect}</dd>`,
        )}
      </dl>
      <p>The address holds the table, the tab, the instant, the range and the filters, so you can share any view.</p>
      ${button("Close", () => help().close())}
    </dialog>
  `;
}
