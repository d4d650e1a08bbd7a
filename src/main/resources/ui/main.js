import { status } from "./api.js";
import { topBar } from "./bar.js";
import { afterDrawing, keep, keyed, redraw, render, startDrawing } from "./draw.js";
import { fleetView } from "./fleet.js";
import { statusLine, warn } from "./freshness.js";
import { load, loads } from "./load.js";
import { pathView } from "./not-watched.js";
import { notice } from "./parts.js";
import { place } from "./place.js";
import { restorePosition } from "./position.js";
import { tableView } from "./table.js";

const STATUS_REFRESH_MS = 10_000;

const [bar, main, footer] = ["bar", "view", "status"].map(
  (id) => /** @type {HTMLElement} */ (document.getElementById(id)),
);

/** @param {import("./types.js").Status | undefined} exporter */
function view(exporter) {
  const { table, path } = place();
  try {
    return keyed(table, table ? tableView(table, exporter) : path ? pathView(path) : fleetView());
  } catch (error) {
    // The last drawing must not stay and pass for current.
    reportError(error);
    warn("Failed to draw this view.");
    return notice("error", `A fault in the page keeps it from drawing this view: ${error}`);
  }
}

startDrawing(() => {
  const { table } = place();
  document.title = table ? `${table} · Hudi timelines` : "Hudi timelines";
  // This sets the page's clock, and notices a stopped exporter however seldom the view itself refreshes.
  const exporter = load("The exporter's status", [], status, { everyMs: STATUS_REFRESH_MS, steady: true });
  keep(["view", table], () => afterDrawing(() => scrollTo(0, 0)));
  render(topBar(), bar);
  render(view(exporter.value), main);
  render(statusLine(), footer);
  afterDrawing(() => restorePosition(loads().every(({ state }) => state !== "loading")));
});
addEventListener("popstate", redraw);
addEventListener("resize", redraw);
document.addEventListener("visibilitychange", redraw);
