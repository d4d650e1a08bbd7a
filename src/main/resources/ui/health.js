import { nothing } from "./draw.js";
import { badge } from "./parts.js";

/**
 * A table's statuses. An unreadable table also shows how it was before, which is no longer known to hold.
 * @param {import("./types.js").Table} table
 * @param {boolean} stale the page is out of date, so it must not call a table fine
 */
export function healthBadges({ statuses, severityWhenLastRead: earlier }, stale) {
  return [
    ...statuses.map((status) => (stale && status === "fine" ? badge("suppressed", "was fine") : badge(status, status))),
    earlier && !statuses.includes(earlier) ? badge(`${earlier} light`, `was ${earlier}`) : nothing,
  ];
}
