/** Keeps the scroll position and the focus in each entry of the browser's history, and restores them on Back. */

/** @typedef {{scrollY: number, focus?: {name: string, index: number}}} Position */

const CONTROLS = "a, button, input, select, summary";
const SAVE_AFTER_MS = 200;
/** The chart reaches its height a moment after its data has come. */
const SETTLE_MS = 1_000;

/** @type {Position | null} The position to return to, for as long as the view is too short for it. */
let wanted = history.state;
/** @type {number | undefined} */
let saving;
/** @type {number | undefined} */
let givingUp;

/** @param {Element} control */
function nameOf(control) {
  return control.getAttribute("href") ?? control.ariaLabel ?? control.textContent.trim();
}

/** @param {string} name */
function controlsNamed(name) {
  return [...document.querySelectorAll(CONTROLS)].filter((control) => nameOf(control) === name);
}

export function savePosition() {
  if (wanted) return;
  const control = document.activeElement?.closest(CONTROLS);
  const focus = control ? { name: nameOf(control), index: controlsNamed(nameOf(control)).indexOf(control) } : undefined;
  history.replaceState({ scrollY, focus }, "");
}

/** Stops restoring, because the user has moved on. */
export function forgetPosition() {
  wanted = null;
  clearTimeout(givingUp);
  givingUp = undefined;
}

/** @param {boolean} viewIsWhole */
export function restorePosition(viewIsWhole) {
  if (!wanted) return;
  const { focus } = wanted;
  const control = focus && controlsNamed(focus.name)[focus.index];
  if (control instanceof HTMLElement) control.focus({ preventScroll: true });
  scrollTo(0, wanted.scrollY);
  if (Math.abs(scrollY - wanted.scrollY) < 1 && (control || !focus)) forgetPosition();
  else if (viewIsWhole) givingUp ??= setTimeout(forgetPosition, SETTLE_MS);
}

// The browser would restore the position before the view has loaded.
history.scrollRestoration = "manual";
addEventListener("popstate", () => {
  forgetPosition();
  wanted = history.state;
});
for (const input of ["wheel", "pointerdown", "keydown"]) addEventListener(input, forgetPosition, { passive: true });
addEventListener("click", ({ target }) => target instanceof Element && target.closest("a") && savePosition(), true);
addEventListener("scroll", () => {
  clearTimeout(saving);
  saving = setTimeout(savePosition, SAVE_AFTER_MS);
});
new ResizeObserver(() => restorePosition(false)).observe(document.body);
