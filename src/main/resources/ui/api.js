import { setNow } from "./time.js";

/** The exporter answered with a status other than 200, or did not answer. */
export class ApiError extends Error {
  /**
   * @param {number} status 0 when the exporter did not answer
   * @param {string} message
   */
  constructor(status, message) {
    super(message);
    this.status = status;
  }
}

/**
 * @param {string} route relative to the page, which makes it work behind any prefix
 * @param {Record<string, string | number | undefined>} [parameters]
 * @returns {Promise<any>}
 */
export async function get(route, parameters = {}) {
  // The page's URL may contain a login, and browsers refuse to fetch such a URL.
  const url = new URL(route, location.origin + location.pathname);
  for (const [name, value] of Object.entries(parameters)) {
    if (value !== undefined) url.searchParams.set(name, String(value));
  }
  const response = await fetch(url).catch(() => {
    throw new ApiError(0, "the exporter does not answer");
  });
  const body = await response.json().catch(() => null);
  if (!response.ok || body === null) {
    throw new ApiError(response.status, body?.error ?? `the answer was not the exporter's (HTTP ${response.status})`);
  }
  return body;
}

/**
 * @param {string} table
 * @param {...string} segments
 */
export function tableRoute(table, ...segments) {
  return ["api/v1/tables", ...[table, ...segments].map(encodeURIComponent)].join("/");
}

/** Also sets the page's clock, so that ages agree with the findings. */
export async function status() {
  /** @type {import("./types.js").Status} */
  const answer = await get("api/v1/status");
  setNow(answer.nowMs);
  return answer;
}

/** @param {unknown} error */
export function reason(error) {
  if (error instanceof ApiError) return error.message.replace(/\.$/, "");
  throw error;
}

/**
 * Repeats a job until it is aborted. A slow job runs less often, and no job runs while the tab is hidden.
 * @param {() => Promise<void>} job
 * @param {number} everyMs
 * @param {AbortSignal} signal
 */
export async function repeat(job, everyMs, signal) {
  const restPerBusyMs = 20;
  const longestRestMs = 120_000;
  let previousMs = 0;
  while (!signal.aborted) {
    const began = performance.now();
    await job();
    // Only two slow rounds in a row lengthen the pause, because the first round is often slow.
    const tookMs = performance.now() - began;
    const restMs = Math.min(tookMs, previousMs) * restPerBusyMs;
    previousMs = tookMs;
    await new Promise((wake) => setTimeout(wake, Math.max(everyMs, Math.min(restMs, longestRestMs))));
    if (document.hidden) {
      await new Promise((wake) => document.addEventListener("visibilitychange", wake, { once: true }));
    }
  }
}
