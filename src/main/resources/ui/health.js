import { nothing } from "./draw.js";
import { badge } from "./parts.js";

/**
 * A table's statuses. An unreadable table also shows how it was before, which is no longer known to hold.
 * @param {import("./types.js").Table} table
 * @param {boolean} stale the page is out of date, so it must not call a table fine
 */
export function healthBadges({ statuses, findings, severityWhenLastRead: earlier }, stale) {
  return [
    ...statuses.map((status) => (status === "fine" ? withoutAlert(findings, stale) : badge(status, status))),
    earlier && !statuses.includes(earlier) ? badge(`${earlier} light`, `was ${earlier}`) : nothing,
  ];
}

/**
 * The API calls a table fine if none of its findings alerts, even when it is late because of its input.
 * @param {import("./types.js").Finding[]} findings
 * @param {boolean} stale
 */
function withoutAlert(findings, stale) {
  const isHeldUp = findings.some(({ suppressed, causedByTable }) => suppressed === "caused" && causedByTable);
  const word = isHeldUp ? "held up" : findings.some(({ suppressed }) => suppressed === "idle") ? "idle" : "fine";
  return stale ? badge("suppressed", `was ${word}`) : badge(word === "fine" ? word : "suppressed", word);
}
