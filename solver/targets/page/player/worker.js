// Searches, away from the page. Each has an engine of its own, since one that was stopped may be in any condition.

import { Engine, RanOut } from "./engine.js";
import { Judge } from "./judge.js";

/** @import { Finding, Question } from "./judge.js" */
/** @import { Advice, Program, Search } from "./pack.d.ts" */
/**
 * `path` is the number of a start, and then the place of each move.
 * @typedef {{program: Program, blobs: Record<number, Uint8Array<ArrayBuffer>>, path: number[], seconds: number,
 *   search: Search}} Task
 */

/** @param {Task} task @param {number} seconds */
async function engineAt({ program, blobs, path: [start, ...places] }, seconds) {
  const engine = await Engine.of(program, blobs);
  let state = engine.starts()[start];
  for (const place of places) {
    const step = engine.moves(state)[place];
    state = step.state;
    engine.past = { depth: engine.past.depth + 1, cost: engine.past.cost + Number(step.cost) };
  }
  engine.deadline = performance.now() + 1000 * seconds;
  return { engine, state };
}

/** @param {unknown} error */
const isLimit = (error) => error instanceof RanOut || error instanceof RangeError;

/** Posting the constraints takes time, so a judge is kept until it is stopped. @type {Judge | undefined} */
let keptJudge;

/** @param {Task} task @param {Question} question */
async function judged({ program, blobs, seconds }, question) {
  /** @type {Finding} */
  const found = { faults: [], unmet: [] };
  const judge = keptJudge ?? new Judge(question.data, await Engine.of(program, blobs));
  judge.engine.deadline = performance.now() + 1000 * seconds;
  try {
    judge.answer(question, found);
    keptJudge = judge;
  } catch {
    keptJudge = undefined;
  }
  return found;
}

/** @param {Task} task @returns {Promise<Advice>} */
async function solved(task) {
  const { search } = task;
  if ("open" in search) return judged(task, search);
  const { engine, state } = await engineAt(task, task.seconds);
  if (search.kind === "route") return { places: engine.route(state) };
  if (search.kind === "choice") return engine.choice(state);
  const within = "within" in search ? search.within : 0;
  try {
    return { ...engine.reply(state, within), isExact: true };
  } catch (error) {
    return isLimit(error) ? guessed(task, within) : null;
  }
}

/** Looks as far ahead as it can. @param {Task} task @param {number} most @returns {Promise<Advice>} */
async function guessed(task, most) {
  const { engine, state } = await engineAt(task, task.seconds / 3);
  let found = { worth: 0, place: 0, isExact: false };
  try {
    for (let within = 2; !found.isExact && within < (most || 1000); within += 2) {
      const reply = engine.reply(state, within);
      found = { ...reply, isExact: task.search.kind === "reply" && reply.worth !== 0 };
    }
  } catch {
    // The last look that was finished stands.
  }
  return found;
}

self.onmessage = async ({ data }) => self.postMessage(await solved(data).catch(() => null));
