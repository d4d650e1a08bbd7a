/** @typedef {Node | string | null | undefined | false} Child */

/**
 * Strings become text nodes. Nothing on the page is parsed as HTML, so text from a table stays text.
 * @template {keyof HTMLElementTagNameMap} K
 * @param {K} tag
 * @param {Record<string, string | boolean | undefined | ((event: any) => void)>} [attributes] functions are listeners
 * @param {...Child} children
 */
export function h(tag, attributes = {}, ...children) {
  const element = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) {
    if (typeof value === "function") element.addEventListener(name, value);
    else if (typeof value === "string") element.setAttribute(name, value);
    else if (value) element.setAttribute(name, "");
  }
  element.append(...present(children));
  return element;
}

/** @param {Child[]} children */
function present(children) {
  return /** @type {(Node | string)[]} */ (children.filter(Boolean));
}

/**
 * Replaces only the descendants that differ, so that selected text in the others stays selected. Parts with a
 * `data-key` stay open and keep the focus.
 * @param {HTMLElement} parent
 * @param {...Child} children
 */
export function fill(parent, ...children) {
  const next = h("div", {}, ...children);
  /** @type {(root: HTMLElement, key: string | null | undefined) => HTMLElement | null} */
  const keyed = (root, key) => (key ? root.querySelector(`[data-key="${CSS.escape(key)}"]`) : null);
  for (const details of parent.querySelectorAll("details")) {
    keyed(next, details.dataset.key)?.toggleAttribute("open", details.open);
  }
  const focusKey = parent.contains(document.activeElement) ? document.activeElement?.getAttribute("data-key") : null;
  patch(parent, next);
  if (!parent.contains(document.activeElement)) keyed(parent, focusKey)?.focus({ preventScroll: true });
}

/**
 * @param {Node} shown
 * @param {Node} wanted its children are moved to `shown` as needed
 */
function patch(shown, wanted) {
  const old = [...shown.childNodes];
  const next = [...wanted.childNodes];
  old.slice(next.length).forEach((child) => child.remove());
  next.forEach((child, index) => {
    const twin = old[index];
    if (!twin) shown.appendChild(child);
    else if (twin.isEqualNode(child)) return;
    // A control is replaced whole, because its listeners must change with its text.
    else if (
      twin instanceof Element &&
      !twin.matches("a, button, .command") &&
      twin.cloneNode().isEqualNode(child.cloneNode())
    )
      patch(twin, child);
    else twin.replaceWith(child);
  });
}

/**
 * @param {Child} label
 * @param {(event: MouseEvent) => void} click
 * @param {Record<string, string | boolean | undefined>} [attributes]
 */
export function button(label, click, attributes = {}) {
  return h("button", { type: "button", click, ...attributes }, label);
}

/**
 * A group of buttons, of which exactly one is pressed.
 * @param {string} label
 * @param {[value: string, text: string, disabled?: boolean][]} options
 * @param {string} chosen
 * @param {(value: string) => void} choose
 */
export function choice(label, options, chosen, choose) {
  return h(
    "div",
    { class: "choice", role: "group", "aria-label": label },
    ...options.map(([value, text, disabled]) =>
      button(text, () => choose(value), {
        "aria-pressed": String(value === chosen),
        "data-key": label + value,
        disabled,
      }),
    ),
  );
}

/**
 * @param {Child[]} headings
 * @param {Child[][]} rows
 * @param {string} [className]
 */
export function grid(headings, rows, className = "") {
  return h(
    "div",
    { class: "scroller" },
    h(
      "table",
      { class: className },
      h("thead", {}, h("tr", {}, ...headings.map((heading) => h("th", { scope: "col" }, heading)))),
      h("tbody", {}, ...rows.map((cells) => h("tr", {}, ...cells.map((cell) => h("td", {}, cell))))),
    ),
  );
}

/** @param {...Child} children */
export function muted(...children) {
  return h("span", { class: "muted" }, ...children);
}

/**
 * @param {string} kind
 * @param {string} text
 */
export function badge(kind, text) {
  return h("span", { class: `badge ${kind}` }, text);
}

/**
 * @param {"quiet" | "info" | "error"} kind
 * @param {...Child} children
 */
export function notice(kind, ...children) {
  return h("p", { class: `notice ${kind}`, role: kind === "error" ? "alert" : "status" }, ...children);
}
