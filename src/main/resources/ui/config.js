import { get } from "./api.js";
import { html, live, nothing } from "./draw.js";
import { loaded } from "./freshness.js";
import { load } from "./load.js";
import { button, code, grid, muted, notice } from "./parts.js";
import { go, place } from "./place.js";
import { moment } from "./time.js";
import { count } from "./wording.js";

/** Each refresh costs a request to storage. */
const REFRESH_MS = 30_000;
const MASK = "***";

/** @param {import("./types.js").Table} table */
export function configTab(table) {
  const config = load(
    "The properties",
    [table.table],
    (signal) => get("ui/api/table/config", { basepath: table.path }, signal),
    { everyMs: REFRESH_MS },
  );
  /** @param {{target: HTMLInputElement}} event */
  const search = ({ target }) => go({ q: target.value }, { replace: true });
  return html`
    <div class="row">
      <input
        type="search"
        placeholder="Search the properties"
        aria-label="Search the properties"
        .value=${live(place().q)}
        @input=${search}
      />
      ${button("Refresh", () => config.retry())}
      ${config.loadedMs ? muted(`hoodie.properties, read at ${moment(config.loadedMs)}`) : nothing}
    </div>
    ${loaded(config, ({ properties }) => propertyList(properties))}
  `;
}

/** @param {Record<string, string>} properties */
function propertyList(properties) {
  const wanted = place().q.trim().toLowerCase();
  const rows = Object.entries(properties).filter((entry) => entry.join("=").toLowerCase().includes(wanted));
  const keys = rows.map(([key]) => key);
  if (!rows.length) return notice("quiet", "No property matches.");
  const masked = rows.filter(([, value]) => value.includes(MASK)).length;
  return [masked ? maskNotice(masked) : nothing, grid(["Property", "Value"], rows, "properties", keys)];
}

/** @param {number} masked */
function maskNotice(masked) {
  return notice(
    "info",
    `${MASK} hides what may be a secret, here in ${count(masked, "value")}. To see one, list its key under `,
    code("show_values"),
    " in the exporter's settings. A password within a value stays hidden.",
  );
}
