import { ApiError } from "./api.js";
import { keep, keptValues, redraw } from "./draw.js";
import { duration, now } from "./time.js";

/** An answer that is this late makes a view stale, although its request goes on. */
const LATE_MS = 8_000;
const FIRST_TIMEOUT_MS = 20_000;
const LONGEST_TIMEOUT_MS = 160_000;
const FIRST_RETRY_MS = 1_000;
const LONGEST_RETRY_MS = 15_000;
const LONGEST_RETRY_AFTER_MS = 3_600_000;
const REST_PER_BUSY_MS = 20;
const LONGEST_REST_MS = 30_000;
const BETWEEN_EVENT_REFRESHES_MS = 1_000;

/**
 * @typedef {object} Schedule
 * @property {number} [everyMs] none for what does not change
 * @property {boolean} [steady] keeps to `everyMs` even when answers are slow
 * @property {boolean} [onEvent] is also read when the table has an event
 * @property {unknown} [version] when this changes, it is read again, and the earlier value stays until then
 */

/**
 * Asks for something that this drawing shows. It is read, refreshed and retried until a drawing no longer asks for it.
 * @template T
 * @param {string} subject such as "The properties"
 * @param {unknown[]} identity tells it from others of that subject
 * @param {(signal: AbortSignal) => Promise<T>} read
 * @param {Schedule} [schedule]
 * @returns {Load<T>}
 */
export function load(subject, identity, read, schedule = {}) {
  const found = keep([subject, ...identity], (lifetime) => new Load(subject, read, lifetime));
  found.ask(read, schedule);
  return found;
}

/**
 * The loads that this drawing has asked for so far.
 * @returns {Load<unknown>[]}
 */
export function loads() {
  return keptValues().filter((value) => value instanceof Load);
}

/** @template T */
export class Load {
  /** @type {T | undefined} */
  value;
  /** @type {number | undefined} When the value came, on the exporter's clock. */
  loadedMs;
  /** @type {ApiError | undefined} Why the last attempt failed. */
  error;
  /** The user has asked for an attempt, and it has not ended. */
  retrying = false;

  #read;
  #lifetime;
  /** @type {Schedule} */
  #schedule = {};
  /** @type {string | undefined} */
  #version;
  /** @type {string | undefined} */
  #versionOfValue;
  /** @type {AbortController | undefined} */
  #attempt;
  /** @type {number | undefined} */
  #nextAttempt;
  /** @type {number | undefined} */
  #lateTimer;
  #dueAt = Infinity;
  #notBefore = 0;
  #timeoutMs = FIRST_TIMEOUT_MS;
  #retryMs = FIRST_RETRY_MS;
  #lastTookMs = 0;
  #restedAt = 0;
  #lastEventRefreshAt = -Infinity;
  /** An event has come since the last attempt began. */
  #hasUnreadEvent = false;

  /**
   * @param {string} subject
   * @param {(signal: AbortSignal) => Promise<T>} read
   * @param {AbortSignal} lifetime
   */
  constructor(subject, read, lifetime) {
    this.subject = subject;
    this.#read = read;
    this.#lifetime = lifetime;
    lifetime.addEventListener("abort", () => {
      clearTimeout(this.#lateTimer);
      this.#stop();
    });
  }

  /** @returns {"loading" | "current" | "stale" | "failed"} */
  get state() {
    const answered = this.#versionOfValue === this.#version;
    if (this.problem) return answered ? "stale" : "failed";
    return answered ? "current" : "loading";
  }

  /** Why it is stale or has failed. A request to wait is no problem until the answer is late. */
  get problem() {
    const late = Date.now() - this.#dueAt >= LATE_MS;
    if (this.error && (late || this.error.status !== 429)) {
      // The page's own sentence already begins with these words.
      return this.error.message.replace(`${this.subject.toLowerCase()} cannot be read: `, "");
    }
    return late ? "the exporter has not answered yet" : undefined;
  }

  get refreshes() {
    return this.#schedule.everyMs !== undefined;
  }

  /**
   * @param {(signal: AbortSignal) => Promise<T>} read
   * @param {Schedule} schedule
   */
  ask(read, schedule) {
    this.#read = read;
    this.#schedule = schedule;
    const version = JSON.stringify([schedule.version]);
    if (version === this.#version) return;
    this.#version = version;
    // A running attempt ends first, so that typing or zooming does not pile up requests.
    if (this.#attempt) return;
    this.error = undefined;
    this.#expectIn(0);
    this.#startIn(0);
  }

  retry() {
    this.retrying = true;
    if (this.state === "current") this.#expectIn(0);
    this.#startIn(0);
    redraw();
  }

  /** Brings the next attempt forward, unless the load is failing and must keep to its pauses. */
  noteEvent() {
    if (!this.#schedule.onEvent) return;
    this.#hasUnreadEvent = true;
    // A running attempt may have been answered before the event, so another follows it.
    if (this.#attempt || this.error) return;
    const earliest = Math.max(this.#lastEventRefreshAt + BETWEEN_EVENT_REFRESHES_MS, this.#restedAt);
    const waitMs = Math.max(0, Math.min(earliest, this.#dueAt) - Date.now());
    this.#expectIn(waitMs);
    this.#startIn(waitMs);
  }

  /** @param {number} ms */
  #expectIn(ms) {
    this.#dueAt = Date.now() + ms;
    clearTimeout(this.#lateTimer);
    // A timer can fire a moment before its time.
    if (ms < Infinity) this.#lateTimer = setTimeout(redraw, ms + LATE_MS + 50);
  }

  #stop() {
    clearTimeout(this.#nextAttempt);
    document.removeEventListener("visibilitychange", this.#runIfVisible);
    this.#attempt?.abort();
    this.#attempt = undefined;
  }

  /** @param {number} ms */
  #startIn(ms) {
    this.#stop();
    const waitMs = Math.max(ms, this.#notBefore - Date.now());
    if (waitMs <= 0) this.#run();
    else if (waitMs < Infinity) this.#nextAttempt = setTimeout(this.#runIfVisible, waitMs);
  }

  #runIfVisible = () => {
    if (document.hidden) document.addEventListener("visibilitychange", this.#runIfVisible, { once: true });
    else this.#run();
  };

  async #run() {
    const attempt = (this.#attempt = new AbortController());
    const version = this.#version;
    const began = Date.now();
    if (this.#hasUnreadEvent) this.#lastEventRefreshAt = began;
    this.#hasUnreadEvent = false;
    const timeout = setTimeout(() => {
      attempt.abort(new ApiError(`the exporter did not answer within ${duration(this.#timeoutMs)}`));
      // A huge file or a slow store may need longer.
      this.#timeoutMs = Math.min(2 * this.#timeoutMs, LONGEST_TIMEOUT_MS);
    }, this.#timeoutMs);
    const [outcome] = await Promise.allSettled([this.#read(attempt.signal)]);
    clearTimeout(timeout);
    if (this.#attempt !== attempt || this.#lifetime.aborted) return;

    this.retrying = false;
    const isWanted = version === this.#version;
    if (outcome.status === "fulfilled") {
      if (this.error) this.#retryOthers();
      this.value = outcome.value;
      this.loadedMs = now();
      this.#versionOfValue = version;
      this.error = undefined;
      this.#retryMs = FIRST_RETRY_MS;
      const restMs = isWanted ? this.#restAfter(Date.now() - began) : 0;
      this.#expectIn(restMs);
      this.#startIn(restMs);
      if (this.#hasUnreadEvent) this.noteEvent();
    } else {
      const { reason } = outcome;
      if (!(reason instanceof ApiError)) reportError(reason);
      this.error = reason instanceof ApiError ? reason : new ApiError("the page cannot use the exporter's answer");
      this.#notBefore = Date.now() + Math.min(this.error.retryAfterMs ?? 0, LONGEST_RETRY_AFTER_MS);
      this.#startIn(isWanted ? this.#retryMs : 0);
      this.#retryMs = Math.min(2 * this.#retryMs, LONGEST_RETRY_MS);
    }
    redraw();
  }

  /** What has ended this load's failure has probably ended the others', whose reasons would now mislead. */
  #retryOthers() {
    for (const other of loads()) {
      if (other.error && !other.#attempt) other.#startIn(0);
    }
  }

  /**
   * What is slow to read is read less often. That takes two slow answers in a row, because the first is often slow.
   * @param {number} tookMs
   */
  #restAfter(tookMs) {
    const { everyMs = Infinity, steady } = this.#schedule;
    const busyMs = steady ? 0 : Math.min(tookMs, this.#lastTookMs);
    this.#lastTookMs = tookMs;
    this.#timeoutMs = Math.min(Math.max(FIRST_TIMEOUT_MS, steady ? 0 : 2 * tookMs), LONGEST_TIMEOUT_MS);
    const leastRestMs = Math.min(busyMs * REST_PER_BUSY_MS, LONGEST_REST_MS);
    this.#restedAt = Date.now() + leastRestMs;
    return Math.max(everyMs, leastRestMs);
  }
}
