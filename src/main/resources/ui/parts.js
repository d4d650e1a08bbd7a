import { html, nothing, repeat } from "./draw.js";

/** @import {Content} from "./draw.js" */

/**
 * @param {Content} label
 * @param {(event: MouseEvent) => void} click
 * @param {{class?: string, name?: string, title?: string, pressed?: boolean, disabled?: boolean}} [options] `name` is
 *   read aloud in place of the label
 */
export function button(label, click, options = {}) {
  return html`<button
    type="button"
    class=${options.class ?? nothing}
    title=${options.title ?? nothing}
    aria-label=${options.name ?? nothing}
    aria-pressed=${options.pressed ?? nothing}
    ?disabled=${options.disabled}
    @click=${click}
  >
    ${label}
  </button>`;
}

/**
 * A group of buttons, of which exactly one is pressed.
 * @param {string} label
 * @param {[value: string, text: string, disabled?: boolean][]} options
 * @param {string} chosen
 * @param {(value: string) => void} choose
 */
export function choice(label, options, chosen, choose) {
  const buttons = options.map(([value, text, disabled]) =>
    button(text, () => choose(value), { pressed: value === chosen, disabled }),
  );
  return html`<div class="choice" role="group" aria-label=${label}>${buttons}</div>`;
}

/**
 * @param {Content[]} headings
 * @param {Content[][]} rows
 * @param {string} [className]
 * @param {string[]} [keys] one for each row, so that focus and selection follow a row that moves
 */
export function grid(headings, rows, className, keys) {
  /** @param {Content[]} cells */
  const row = (cells) =>
    html`<tr>
      ${cells.map((cell) => html`<td>${cell}</td>`)}
    </tr>`;
  return html`<div class="scroller">
    <table class=${className ?? nothing}>
      <thead>
        <tr>
          ${headings.map((heading) => html`<th scope="col">${heading}</th>`)}
        </tr>
      </thead>
      <tbody>
        ${repeat(rows, (_, index) => keys?.[index] ?? index, row)}
      </tbody>
    </table>
  </div>`;
}

/** @param {...Content} children */
export function muted(...children) {
  return html`<span class="muted">${children}</span>`;
}

/** @param {string} text */
export function code(text) {
  return html`<code>${text}</code>`;
}

/**
 * @param {string} kind
 * @param {string} text
 */
export function badge(kind, text) {
  return html`<span class="badge ${kind}">${text}</span>`;
}

/**
 * @param {"quiet" | "info" | "error"} kind
 * @param {...Content} children
 */
export function notice(kind, ...children) {
  return html`<p class="notice ${kind}" role=${kind === "error" ? "alert" : "status"}>${children}</p>`;
}
