import { place } from "./place.js";

let aheadOfBrowserMs = 0;

/** The exporter's time. */
export function now() {
  return Date.now() + aheadOfBrowserMs;
}

/** @param {number} ms */
export function setNow(ms) {
  aheadOfBrowserMs = ms - Date.now();
}

export function isLocal() {
  return place().tz === "local";
}

/** @param {number} minutes east of Greenwich */
export function zoneName(minutes) {
  const hhmm = new Date(Math.abs(minutes) * 60_000).toISOString().slice(11, 16);
  return minutes === 0 ? "UTC" : `UTC${minutes < 0 ? "−" : "+"}${hhmm}`;
}

/** @param {number} ms */
export function shownOffset(ms) {
  return isLocal() ? -new Date(ms).getTimezoneOffset() : 0;
}

/**
 * Such as `2026-06-01 10:00:00 UTC`.
 * @param {number} ms
 */
export function moment(ms) {
  const offset = shownOffset(ms);
  return `${new Date(ms + offset * 60_000).toISOString().slice(0, 19).replace("T", " ")} ${zoneName(offset)}`;
}

/**
 * Formats a duration in its two largest units.
 * @param {number} ms
 */
export function duration(ms) {
  if (ms < 1000) return `${Math.max(0, Math.round(ms))} ms`;
  const seconds = Math.floor(ms / 1000);
  const [days, hours, minutes] = [
    Math.floor(seconds / 86_400),
    Math.floor(seconds / 3600) % 24,
    Math.floor(seconds / 60) % 60,
  ];
  if (days) return hours ? `${days}d ${hours}h` : `${days}d`;
  if (hours) return minutes ? `${hours}h ${minutes}m` : `${hours}h`;
  if (minutes) return seconds % 60 ? `${minutes}m ${seconds % 60}s` : `${minutes}m`;
  return seconds < 10 ? `${Math.floor(ms / 100) / 10}s` : `${seconds}s`;
}

/**
 * The time since then, rounded for reading.
 * @param {number} ms
 */
export function age(ms) {
  const elapsed = now() - ms;
  const step = elapsed < 60_000 ? 1000 : 60_000;
  return elapsed < 1000 ? "0s" : duration(elapsed - (elapsed % step));
}

/** @param {number} ms */
export function ago(ms) {
  return ms > now() + 60_000 ? `${duration(ms - now())} from now` : `${age(ms)} ago`;
}

/**
 * The moment of an instant time, or of its first digits, on a wall clock with this offset. Null if it is no date.
 * @param {string} digits
 * @param {number} offsetMs
 */
export function momentOf(digits, offsetMs) {
  const padded = digits + "00000101000000000".slice(digits.length);
  const ms = Date.parse(padded.replace(/^(\d{4})(\d\d)(\d\d)(\d\d)(\d\d)(\d\d)(\d{3})\d*$/, "$1-$2-$3T$4:$5:$6.$7Z"));
  return /^(19|2[01])\d{4,}$/.test(digits) && Number.isFinite(ms) ? ms - offsetMs : null;
}
