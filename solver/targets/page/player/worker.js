// Searches, away from the page. Each has an engine of its own, since one that was stopped may be in any condition.

import { Engine, RanOut } from "./engine.js";

/** @import { Advice, Program } from "./pack.d.ts" */
/**
 * `path` is the number of a start, and then the place of each move. `within` is null unless it is a game.
 * @typedef {{program: Program, blobs: Record<number, Uint8Array<ArrayBuffer>>, path: number[], seconds: number,
 *   within: number | null}} Task
 */

/** @param {Task} task @param {number} seconds */
async function engineAt({ program, blobs, path: [start, ...places] }, seconds) {
  const engine = await Engine.of(program, blobs);
  const state = places.reduce((from, place) => engine.moves(from)[place].state, engine.starts()[start]);
  engine.deadline = performance.now() + 1000 * seconds;
  return { engine, state };
}

/** @param {unknown} error */
const isLimit = (error) => error instanceof RanOut || error instanceof RangeError;

/** @param {Task} task @returns {Promise<Advice>} */
async function solved(task) {
  const { engine, state } = await engineAt(task, task.seconds);
  try {
    return task.within === null
      ? { places: engine.route(state) }
      : { ...engine.reply(state, task.within), isExact: true };
  } catch (error) {
    return task.within !== null && isLimit(error) ? guessed(task) : null;
  }
}

/** Looks as far ahead as it can. @param {Task} task @returns {Promise<Advice>} */
async function guessed(task) {
  const { engine, state } = await engineAt(task, task.seconds / 3);
  let found = { worth: 0, place: 0 };
  try {
    for (let within = 2; !found.worth && within < (task.within || 1000); within += 2)
      found = engine.reply(state, within);
  } catch {
    // The last look that was finished stands.
  }
  return { ...found, isExact: found.worth !== 0 };
}

self.onmessage = async ({ data }) => self.postMessage(await solved(data).catch(() => null));
