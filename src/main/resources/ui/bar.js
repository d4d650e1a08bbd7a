import { button, choice, h } from "./dom.js";
import { go, link, only } from "./place.js";
import { isLocal } from "./time.js";

const KEYS = [
  ["← →", "The instant before, or after"],
  ["Esc", "Close the detail"],
  ["+ −", "Zoom in and out. So does the wheel; drag to scroll"],
  ["n", "Go to now, and follow"],
  ["/", "Search"],
  ["?", "This help"],
];

const help = h(
  "dialog",
  { class: "help", "aria-labelledby": "help-title" },
  h("h2", { id: "help-title" }, "Keys"),
  h(
    "dl",
    { class: "facts" },
    ...KEYS.flatMap(([key, effect]) => [h("dt", {}, h("kbd", {}, key)), h("dd", {}, effect)]),
  ),
  h(
    "p",
    {},
    "The address holds the table, the tab, the instant, the range and the filters, so you can share any view.",
  ),
  button("Close", () => help.close()),
);
document.body.append(help);

/**
 * Calls a handler for its key, unless the key is meant for a field, the help or the browser.
 * @param {Record<string, () => void>} handlers
 * @param {AbortSignal} [signal]
 */
export function onKeys(handlers, signal) {
  /** @param {KeyboardEvent} event */
  const listener = (event) => {
    const typing =
      event.target instanceof Element && event.target.matches("input[type=search], input[type=text], select");
    if (typing || help.open || event.ctrlKey || event.metaKey || event.altKey || !Object.hasOwn(handlers, event.key))
      return;
    event.preventDefault();
    handlers[event.key]();
  };
  document.addEventListener("keydown", listener, { signal });
}

onKeys({
  "?": () => help.showModal(),
  "/": () => /** @type {HTMLElement | null} */ (document.querySelector("input[type=search]"))?.focus(),
});

/** @param {"light" | "dark"} [theme] none to read the stored one */
function applyTheme(theme) {
  try {
    if (theme) localStorage.setItem("hudi-theme", theme);
    else theme = /** @type {"light" | "dark" | null} */ (localStorage.getItem("hudi-theme")) ?? undefined;
  } catch {
    // If local storage is turned off, the choice lasts until the page is closed.
  }
  if (theme) document.documentElement.dataset.theme = theme;
}

function toggleTheme() {
  const system = matchMedia("(prefers-color-scheme: dark)").matches ? "dark" : "light";
  applyTheme((document.documentElement.dataset.theme ?? system) === "dark" ? "light" : "dark");
}

applyTheme();

export function topBar() {
  return [
    link(only(), { class: "brand" }, "Hudi timelines"),
    h("a", { href: "runbooks" }, "Runbooks"),
    choice(
      "Time zone",
      [
        ["", "UTC"],
        ["local", "Local"],
      ],
      isLocal() ? "local" : "",
      (tz) => go({ tz }, { replace: true }),
    ),
    button("◐", toggleTheme, { "aria-label": "Light or dark", title: "Light or dark" }),
    button("?", () => help.showModal(), { "aria-label": "Help", title: "Help" }),
  ];
}
