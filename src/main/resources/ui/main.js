import { get, reason } from "./api.js";
import { topBar } from "./bar.js";
import { fill, h, notice } from "./dom.js";
import { fleetView, pathForm } from "./fleet.js";
import { go, link, only, onMove, place } from "./place.js";
import { tableView } from "./table.js";

const bar = /** @type {HTMLElement} */ (document.getElementById("bar"));
const main = /** @type {HTMLElement} */ (document.getElementById("view"));

/** @type {{key: string, view: import("./types.js").View, lifetime: AbortController} | undefined} */
let shown;

function render() {
  const { table, path, tz } = place();
  fill(bar, ...topBar());
  document.title = table ? `${table} · Hudi timelines` : "Hudi timelines";
  const key = JSON.stringify([table, table ? "" : path, tz]);
  if (shown?.key !== key) {
    shown?.lifetime.abort();
    const lifetime = new AbortController();
    const view = table
      ? tableView(table, lifetime.signal)
      : path
        ? pathView(path, lifetime.signal)
        : fleetView(lifetime.signal);
    shown = { key, view, lifetime };
    main.replaceChildren(view.element);
    view.update();
    scrollTo(0, history.state?.scrollY ?? 0);
  } else {
    shown.view.update();
  }
}

/**
 * Looks up the table at a base path, and redirects to it.
 * @param {string} path
 * @param {AbortSignal} signal
 */
function pathView(path, signal) {
  const element = h("div", { class: "stack" });
  fill(element, notice("quiet", "Loading…"));
  get("api/v1/lookup", { path }).then(
    ({ table }) => {
      if (signal.aborted) return;
      if (table) go({ table, path: "" }, { replace: true });
      else {
        const advice = "Only tables below the exporter's sources can be opened. ";
        fill(
          element,
          notice("error", `No table is watched at ${path}. ${advice}`, link(only(), {}, "See all tables")),
          pathForm(path),
        );
      }
    },
    (error) => fill(element, notice("error", `The path cannot be looked up: ${reason(error)}.`)),
  );
  return { element, update() {} };
}

onMove(render);
render();
