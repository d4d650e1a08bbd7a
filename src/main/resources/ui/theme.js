/** Applies the stored theme, and lets a button with `data-theme-toggle` change it. It needs no other module. */

const STORAGE_KEY = "hudi-theme";
const root = document.documentElement;

/** @param {string | null} [theme] none to read the stored one */
function applyTheme(theme) {
  try {
    if (theme) localStorage.setItem(STORAGE_KEY, theme);
    else theme = localStorage.getItem(STORAGE_KEY);
  } catch {
    // If local storage is turned off, the choice lasts until the page is closed.
  }
  if (theme) root.dataset.theme = theme;
}

document.addEventListener("click", ({ target }) => {
  if (!(target instanceof Element && target.closest("[data-theme-toggle]"))) return;
  const system = matchMedia("(prefers-color-scheme: dark)").matches ? "dark" : "light";
  applyTheme((root.dataset.theme ?? system) === "dark" ? "light" : "dark");
});
// Back can show a page as it was left, after the theme was changed on another.
addEventListener("pageshow", () => applyTheme());
applyTheme();
