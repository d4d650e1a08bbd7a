import { setNow } from "./time.js";

/** The exporter answered with a status other than 200, or did not answer. */
export class ApiError extends Error {
  /**
   * @param {string} message
   * @param {number} [status] none when the exporter did not answer
   * @param {number} [retryAfterMs]
   */
  constructor(message, status, retryAfterMs) {
    super(message.replace(/\.$/, ""));
    this.status = status;
    this.retryAfterMs = retryAfterMs;
  }
}

/**
 * @param {string} route relative to the page, which makes it work behind any prefix
 * @param {Record<string, string | number | undefined>} parameters
 */
export function urlOf(route, parameters) {
  // The page's URL may contain a login, and browsers refuse to fetch such a URL.
  const url = new URL(route, location.origin + location.pathname);
  for (const [name, value] of Object.entries(parameters)) {
    if (value !== undefined) url.searchParams.set(name, String(value));
  }
  return url;
}

/**
 * Whatever the page shows is read through a `load`, which gives every request its timeout and its retries.
 * @param {string} route
 * @param {Record<string, string | number | undefined>} parameters
 * @param {AbortSignal} signal
 * @returns {Promise<any>}
 */
export async function get(route, parameters, signal) {
  const url = urlOf(route, parameters);
  // With a cache, the browser would hold a retry back until the same unanswered request of another tab has ended.
  const response = await fetch(url, { signal, cache: "no-store" }).catch(() => null);
  const body = await response?.json().catch(() => null);
  signal.throwIfAborted();
  if (!response) throw new ApiError("the exporter does not answer");
  if (response.ok && body !== null) return body;
  const seconds = Number(response.headers.get("Retry-After"));
  throw new ApiError(
    typeof body?.error === "string"
      ? body.error
      : `the answer was cut off, or was not the exporter's (HTTP ${response.status})`,
    response.status,
    seconds > 0 ? seconds * 1000 : undefined,
  );
}

/**
 * @param {string} table
 * @param {...string} segments
 */
export function tableRoute(table, ...segments) {
  return ["api/v1/tables", ...[table, ...segments].map(encodeURIComponent)].join("/");
}

/**
 * Also sets the page's clock, so that ages agree with the findings.
 * @param {AbortSignal} signal
 */
export async function status(signal) {
  /** @type {import("./types.js").Status} */
  const answer = await get("api/v1/status", {}, signal);
  setNow(answer.nowMs);
  return answer;
}
