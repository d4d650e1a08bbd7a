import { get, reason, tableRoute } from "../api.js";
import { momentOf, now } from "../time.js";
import { isPending, keyOf, writesFiles } from "./instants.js";

/** @import {InstantPage, TimelineInstant, Range, TimelineName} from "../types.js" */

const PAGE = 10_000;
const MAX_HELD = 60_000;
const HOUR_MS = 3_600_000;

/** The instants of one table that the page has loaded. */
export class Store {
  /** @type {TimelineInstant[]} The active and the archived ones, by instant time. */
  own = [];
  /** @type {TimelineInstant[]} */
  metadata = [];
  /** @type {Partial<Record<TimelineName, string>>} Why a part is missing. */
  gaps = {};
  /** Where the active timeline's unbroken run of commits begins. The archive has what is older. */
  activeFrom = Infinity;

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

  async loadActive() {
    /** @type {Map<string, TimelineInstant>} */
    const found = new Map();
    let page = await this.#page("active", {});
    for (;;) {
      const known = found.size;
      page.instants.forEach((instant) => found.set(keyOf(instant), instant));
      const to = page.instants[0]?.requestedMs ?? null;
      if (!page.truncated || to === null || found.size === known || found.size >= MAX_HELD) break;
      page = await this.#page("active", { to });
    }
    this.gaps.active = page.truncated
      ? "The timeline is too long to show whole, and its oldest instants are left out."
      : "";
    // If no earlier instant is left, the table may have been truncated, so the loaded archive is out of date.
    if (this.#active.length && !this.#active.some((instant) => found.has(keyOf(instant)))) this.#forgetArchive();
    this.#active = [...found.values()];
    const pinned = new Set(this.#active.filter(({ action }) => action === "savepoint").map(({ instant }) => instant));
    this.activeFrom = this.#active
      .filter((each) => !isPending(each) && writesFiles(each) && !pinned.has(each.instant))
      .reduce((oldest, each) => Math.min(oldest, each.requestedMs ?? oldest), now());
    this.#merge();
  }

  async loadMetadata() {
    try {
      const page = await this.#page("metadata", {});
      this.metadata = page.instants;
      this.gaps.metadata = page.truncated ? "Only the newest instants of the metadata table are shown." : "";
    } catch (error) {
      this.gaps.metadata = `The metadata table cannot be read: ${reason(error)}.`;
    }
  }

  /**
   * The part of a range for which the archive has not been asked yet.
   * @param {Range} range
   * @returns {Range | null}
   */
  unsearched(range) {
    let { from } = range;
    let to = Math.min(range.to, this.activeFrom);
    for (const part of [...this.#searched].sort((a, b) => a.from - b.from))
      if (part.from <= from && from < part.to) from = part.to;
    for (const part of [...this.#searched].sort((a, b) => b.to - a.to))
      if (part.from < to && to <= part.to) to = part.from;
    return from < to ? { from, to } : null;
  }

  /**
   * @param {Range} range
   * @returns {Promise<boolean>} whether all of it came
   */
  async loadArchived(range) {
    try {
      const page = await this.#page("archived", { from: Math.floor(range.from), to: Math.ceil(range.to) });
      if (this.#archived.size > MAX_HELD) this.#forgetArchive();
      page.instants.forEach((instant) => this.#archived.set(keyOf(instant), instant));
      const from = page.truncated ? (page.instants[0]?.requestedMs ?? range.to) : range.from;
      this.#searched.push({ from, to: Math.min(range.to, this.activeFrom) });
      this.gaps.archived = page.truncated
        ? page.notes.join(" ") || "Only the newest archived instants of this range are loaded. Scroll or zoom for more."
        : "";
      this.#merge();
      return !page.truncated;
    } catch (error) {
      this.gaps.archived = `The archive cannot be read: ${reason(error)}.`;
      return false;
    }
  }

  /**
   * A link can lack the action, or have that of the completed file.
   * @param {{instant: string, action: string, timeline: string}} wanted
   */
  find({ instant, action, timeline }) {
    const sameTime = (timeline === "metadata" ? this.metadata : this.own).filter((each) => each.instant === instant);
    return (
      sameTime.find((each) => each.action === action) ??
      sameTime.find((each) => each.action !== "savepoint") ??
      sameTime[0]
    );
  }

  /**
   * Looks in the archive around an instant time.
   * @param {string} time
   * @param {number} offsetMs of the table's instant times
   */
  async searchArchive(time, offsetMs) {
    const about = momentOf(time, offsetMs);
    if (about !== null) await this.loadArchived({ from: about - HOUR_MS - 1000, to: about + HOUR_MS + 1000 });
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
   */
  async #page(timeline, range) {
    /** @type {InstantPage} */
    const page = await get(tableRoute(this.table, "instants"), { timeline, limit: PAGE, ...range });
    return { ...page, instants: page.instants.map((instant) => ({ ...instant, timeline })) };
  }
}
