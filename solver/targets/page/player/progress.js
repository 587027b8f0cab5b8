// What a player has done, by level. Where the browser keeps nothing, it lasts until the page is closed.

/** @import { Level } from "./pack.d.ts" */
/** @typedef {{isDone?: boolean, best?: number, path?: number[], entries?: import("./entries.js").Entry[]}} Progress */

/** @type {Map<string, Progress>} */
const remembered = new Map();

/** @param {Level} level @returns {Progress} */
export function progressOf({ key }) {
  try {
    return remembered.get(key) ?? JSON.parse(localStorage.getItem(`puzzlewright ${key}`) ?? "{}");
  } catch {
    return {};
  }
}

/** @param {Level} level @param {Progress} news */
export function keepProgress(level, news) {
  remembered.set(level.key, { ...progressOf(level), ...news });
  try {
    localStorage.setItem(`puzzlewright ${level.key}`, JSON.stringify(remembered.get(level.key)));
  } catch {
    // Storage is forbidden in a sandbox, and may be full.
  }
}
