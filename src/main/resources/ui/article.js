/** The script of the pages that the server writes. It needs no module that `--no-web.ui` turns off. */
import "./theme.js";

// A reader who came from a table goes back to the very view that they left.
const back = document.querySelector("a.back");
if (back instanceof HTMLAnchorElement && document.referrer.startsWith(`${back.href}?`)) {
  const table = new URL(document.referrer).searchParams.get("table");
  back.href = document.referrer;
  if (table) back.textContent = `← ${table}`;
}
