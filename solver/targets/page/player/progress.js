// What a player has done, by level. Where the browser keeps nothing, it lasts until the page is closed.

/** @import { Entry } from "./entries.js" */
/** @import { Level } from "./pack.d.ts" */
/**
 * `path` is the number of a start and then the place of each move, and `labels` are those moves' labels.
 * @typedef {{path: number[], labels?: string[]}} SavedRoute
 */
/**
 * `restarted` and `cleared` are the moves or the entries that the last restart took away.
 * @typedef {Partial<SavedRoute> & {isDone?: boolean, best?: number, restarted?: SavedRoute, entries?: Entry[],
 *   cleared?: Entry[]}} Progress
 */

const PREFIX = "puzzlewright ";

/** What the browser would not keep. @type {Map<string, Progress>} */
const unsaved = new Map();

/** @param {string} key @returns {Progress | null} */
function stored(key) {
  try {
    return unsaved.get(key) ?? JSON.parse(localStorage.getItem(PREFIX + key) ?? "null");
  } catch {
    return null;
  }
}

/** It is read afresh each time, since another tab may have changed it. @param {Level} level @returns {Progress} */
export const progressOf = ({ key, formerKey }) => stored(key) ?? (formerKey ? stored(formerKey) : null) ?? {};

/** @param {Level} level @param {Progress} news */
export function keepProgress(level, news) {
  const progress = { ...progressOf(level), ...news };
  try {
    localStorage.setItem(PREFIX + level.key, JSON.stringify(progress));
    unsaved.delete(level.key);
  } catch {
    unsaved.set(level.key, progress); // storage is forbidden in a sandbox, and may be full
  }
}

/** @param {Progress} progress */
export const isBegun = ({ path = [], entries = [] }) =>
  path.length > 1 || entries.some(({ value, notes }) => value || notes.length);

/** The routes that pages of release 0.1 kept for levels that were done. Their keys do not tell which levels those are. */
export function formerWins() {
  try {
    const all = Object.keys(localStorage).flatMap(
      (key) => (key.startsWith(PREFIX) && stored(key.slice(PREFIX.length))) || [],
    );
    return all.flatMap(({ isDone, path, labels }) => (isDone && path && !labels ? [{ path }] : []));
  } catch {
    return [];
  }
}
