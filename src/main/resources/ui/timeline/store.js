import { get, tableRoute } from "../api.js";
import { now } from "../time.js";
import { isPending, keyOf, overlaps, WHOLE_INSTANT_TIME, writesFiles } from "./instants.js";

/** @import {InstantPage, TimelineInstant, Range, TimelineName} from "../types.js" */
/** @typedef {string | null} Gap Why a read has left instants out, or null if it is whole. */

const PAGE = 10_000;
const MAX_HELD = 60_000;

/** The instants of one table that the page has loaded. */
export class Store {
  /** @type {TimelineInstant[]} The active and the archived ones, by instant time. */
  own = [];
  /** @type {TimelineInstant[]} */
  metadata = [];
  /** Goes up whenever completed instants leave the active timeline, so that the archive has changed. */
  archivals = 0;
  /** Where the active timeline's unbroken run of commits begins. The archive has what is older. */
  #activeFrom = Infinity;

  /** @type {TimelineInstant[]} */
  #active = [];
  /** @type {Map<string, TimelineInstant>} */
  #archived = new Map();
  /** @type {Range[]} */
  #searched = [];

  /** @param {string} table */
  constructor(table) {
    this.table = table;
  }

  /**
   * @param {AbortSignal} signal
   * @returns {Promise<Gap>}
   */
  async readActive(signal) {
    /** @type {Map<string, TimelineInstant>} */
    const found = new Map();
    let page = await this.#page("active", {}, signal);
    for (;;) {
      const known = found.size;
      page.instants.forEach((instant) => found.set(keyOf(instant), instant));
      const to = page.instants[0]?.requestedMs ?? null;
      if (!page.truncated || to === null || found.size === known || found.size >= MAX_HELD) break;
      page = await this.#page("active", { to }, signal);
    }
    if (this.#active.some((instant) => !isPending(instant) && !found.has(keyOf(instant)))) this.archivals++;
    // If no earlier instant is left, the table may have been truncated, so the loaded archive is out of date.
    if (this.#active.length && !this.#active.some((instant) => found.has(keyOf(instant)))) this.#forgetArchive();
    this.#active = [...found.values()];
    const pinned = new Set(this.#active.filter(({ action }) => action === "savepoint").map(({ instant }) => instant));
    this.#activeFrom = this.#active
      .filter((each) => !isPending(each) && writesFiles(each) && !pinned.has(each.instant))
      .reduce((oldest, each) => Math.min(oldest, each.requestedMs ?? oldest), now());
    this.#merge();
    return page.truncated ? "The timeline is too long to show whole, and its oldest instants are left out." : null;
  }

  /**
   * @param {AbortSignal} signal
   * @returns {Promise<Gap>}
   */
  async readMetadata(signal) {
    const page = await this.#page("metadata", {}, signal);
    this.metadata = page.instants;
    return page.truncated ? "Only the newest instants of the metadata table are shown." : null;
  }

  /**
   * The part of a range for which the archive has not been asked yet.
   * @param {Range} range
   * @returns {Range | null}
   */
  #unsearched(range) {
    let { from } = range;
    let to = Math.min(range.to, this.#activeFrom);
    for (const part of [...this.#searched].sort((a, b) => a.from - b.from))
      if (part.from <= from && from < part.to) from = part.to;
    for (const part of [...this.#searched].sort((a, b) => b.to - a.to))
      if (part.from < to && to <= part.to) to = part.from;
    return from < to ? { from, to } : null;
  }

  /**
   * Reads what the archive has of a range, unless that has been read before.
   * @param {Range} range
   * @param {AbortSignal} signal
   * @returns {Promise<Gap>}
   */
  async readArchived(range, signal) {
    const missing = this.#unsearched(range);
    return missing && this.searchArchive(missing, signal);
  }

  /**
   * @param {Range} range
   * @param {AbortSignal} signal
   * @returns {Promise<Gap>}
   */
  async searchArchive(range, signal) {
    const to = Math.min(range.to, this.#activeFrom);
    const page = await this.#page("archived", { from: Math.floor(range.from), to: Math.ceil(range.to) }, signal);
    if (this.#archived.size > MAX_HELD) this.#forgetArchive();
    page.instants.forEach((instant) => this.#archived.set(keyOf(instant), instant));
    this.#merge();
    // A damaged file can leave a hole anywhere in the range, so none of it counts as searched.
    if (page.notes.length) return page.notes.join(" ");
    this.#searched.push({ from: page.truncated ? (page.instants[0]?.requestedMs ?? range.to) : range.from, to });
    return page.truncated
      ? "Only the newest archived instants of this range are loaded. Scroll or zoom for more."
      : null;
  }

  /**
   * A link can lack the action, or have that of the completed file. People also leave out the milliseconds.
   * @param {{instant: string, action: string, timeline: string}} wanted
   */
  find({ instant, action, timeline }) {
    const all = timeline === "metadata" ? this.metadata : this.own;
    const exact = all.filter((each) => each.instant === instant);
    const matches =
      exact.length || instant.length < WHOLE_INSTANT_TIME
        ? exact
        : all.filter((each) => each.instant.startsWith(instant));
    return (
      matches.find((each) => each.action === action) ??
      matches.find((each) => each.action !== "savepoint") ??
      matches[0]
    );
  }

  /**
   * When a commit that overlaps the range last completed, of those on the active timeline.
   * @param {Range} range
   */
  lastCompletionIn(range) {
    return this.#active
      .filter((each) => writesFiles(each) && overlaps(each, range))
      .reduce((last, each) => Math.max(last, each.completedMs ?? last), -Infinity);
  }

  #forgetArchive() {
    this.#archived.clear();
    this.#searched = [];
  }

  #merge() {
    const all = new Map(this.#archived);
    this.#active.forEach((instant) => all.set(keyOf(instant), instant));
    this.own = [...all.values()].sort((a, b) => Number(a.instant > b.instant) - Number(a.instant < b.instant));
  }

  /**
   * @param {TimelineName} timeline
   * @param {Partial<Range>} range
   * @param {AbortSignal} signal
   */
  async #page(timeline, range, signal) {
    /** @type {InstantPage} */
    const page = await get(tableRoute(this.table, "instants"), { timeline, limit: PAGE, ...range }, signal);
    return { ...page, instants: page.instants.map((instant) => ({ ...instant, timeline })) };
  }
}
