// The compiled rules. `player.hpp`, `judge.hpp` and `host.hpp` are the other end. A state is known by its number.

import { Message } from "./wire.js";

/** @import { Program, WireType } from "./pack.d.ts" */
/** @import { Entries, Grid } from "./values.js" */
/**
 * @typedef {{memory: WebAssembly.Memory, malloc(size: number): number, free(at: number): void,
 *   perform(...task: number[]): void, run_rules(run: number, rules: number): void}} Exports
 */
/**
 * The outcomes of one choice come together. `choice` is its label, and `bound` the cells and directions that it binds.
 * `key`, `tap` and `drag` are how the file says that it is made.
 * @typedef {{state: number, label: string, choice: string, bound: string[], cost: number, score: number,
 *   weight: number, beginsChoice: boolean, key?: string, tap?: string, drag?: string[]}} Step
 */

const TASKS = ["starts", "state", "moves", "view", "route", "reply", "choice"];
const JUDGE_TASKS = ["propagate", "each", "search"];
const FAILED = 1n;
const wire = (/** @type {string} */ kind, /** @type {WireType[]} */ ...parts) =>
  /** @type {WireType} */ ([kind, parts, null]);
const [INT, BOOL, TEXT] = [wire("int"), wire("bool"), wire("text")];

/** The first line of a label has what the move binds. @param {string} text */
const labelIn = (text) => text.slice(text.indexOf("\n") + 1);

/** `compiling.py` writes that line. @param {string} text */
function headOf(text) {
  const parts = text.split("\n", 1)[0].split(";").slice(0, -1);
  const told = (/** @type {string} */ name) =>
    parts.find((each) => each.startsWith(`${name}=`))?.slice(name.length + 1);
  const bound = parts.filter((each) => !each.includes("="));
  return { bound, key: told("key"), tap: told("tap"), drag: told("drag")?.split(">") };
}

/** Of time or of memory. */
export class RanOut extends Error {}

export class Engine {
  /** By the clock of `performance.now`. */
  deadline = Infinity;
  /** The number and the cost of the moves that led to the state that is searched from. */
  past = { depth: 0, cost: 0 };
  /** @type {Exports} */
  #exports = /** @type {never} */ (null);
  /** @type {Map<number, Grid>} */
  #grids = new Map();
  #reply = new ArrayBuffer(0);
  #program;

  /** @param {Program} program */
  constructor(program) {
    this.#program = program;
  }

  /** @param {Program} program @param {Record<number, Uint8Array<ArrayBuffer>>} blobs */
  static async of(program, blobs) {
    const engine = new Engine(program);
    const page = {
      input: (/** @type {number} */ number) => engine.keep(blobs[program.inputs[number] ?? -1]),
      result: (/** @type {number} */ at, /** @type {number} */ size) => {
        engine.#reply = engine.#exports.memory.buffer.slice(at, at + size);
      },
      attempt(/** @type {number} */ run, /** @type {number} */ rules) {
        try {
          engine.#exports.run_rules(run, rules);
          return true;
        } catch (error) {
          if (error instanceof RanOut) throw error;
          return false;
        }
      },
      poll() {
        if (performance.now() > engine.deadline) throw new RanOut("the rules take too long");
      },
      stop(/** @type {bigint} */ status) {
        throw status === FAILED
          ? new Error("the rules have an error, or a number of more than 64 bits")
          : new RanOut("the rules take too much memory");
      },
    };
    const { instance } = await WebAssembly.instantiate(blobs[program.code], { page });
    engine.#exports = /** @type {Exports} */ (/** @type {unknown} */ (instance.exports));
    return engine;
  }

  /** Copies bytes to where the rules can read them, and gives their address. @param {Uint8Array | undefined} bytes */
  keep(bytes) {
    const at = bytes ? this.#exports.malloc(bytes.length + 1) : 0;
    if (bytes && at) new Uint8Array(this.#exports.memory.buffer).set(bytes, at);
    return at;
  }

  /** @param {string} task @param {WireType} type */
  #perform(task, type, state = 0, number = 0) {
    this.#exports.perform(TASKS.indexOf(task), state, number, this.past.depth, this.past.cost);
    return new Message(new DataView(this.#reply), this.#grids).read(type);
  }

  /** `judge.hpp` explains the tasks. @param {"propagate" | "each" | "search"} task @param {number[]} question */
  judge(task, question) {
    const at = this.keep(new Uint8Array(Int32Array.from(question).buffer));
    try {
      this.#exports.perform(JUDGE_TASKS.indexOf(task), at, 0, 0, 0);
    } finally {
      this.#exports.free(at);
    }
    const reply = new Message(new DataView(this.#reply), this.#grids).read(wire("tuple", BOOL, wire("list", INT)));
    return /** @type {[boolean, number[]]} */ (reply);
  }

  starts() {
    return /** @type {number[]} */ (this.#perform("starts", wire("list", INT)));
  }

  /** The state's variables, and whether it is a goal. @param {number} state */
  read(state) {
    const type = wire("tuple", this.#program.state, BOOL);
    return /** @type {[Entries, boolean]} */ (this.#perform("state", type, state));
  }

  /** The same, with the values that pictures need. @param {number} state */
  look(state) {
    const [record, isGoal] = this.read(state);
    const values = new Map(/** @type {[string, unknown][]} */ (record.entries));
    this.#program.views.forEach(([name, its], number) => {
      try {
        values.set(name, this.#perform("view", its, state, number));
      } catch {
        // A picture's expression need not have a value in every state.
      }
    });
    return { values, isGoal };
  }

  /** @param {number} state @returns {Step[]} */
  moves(state) {
    const type = wire("list", wire("tuple", INT, TEXT, TEXT, INT, INT, INT, BOOL));
    const rows = /** @type {[number, string, string, number, number, number, boolean][]} */ (
      this.#perform("moves", type, state)
    );
    return rows.map(([after, label, choice, cost, score, weight, beginsChoice]) => ({
      state: after,
      label: labelIn(label),
      choice: labelIn(choice),
      ...headOf(label),
      cost,
      score: Number(score),
      weight: Number(weight),
      beginsChoice,
    }));
  }

  /** The label of the best choice, and what is to come with it. @param {number} state */
  choice(state) {
    const type = wire("tuple", wire("list", TEXT), wire("union", wire("null"), wire("real")));
    const [labels, value] = /** @type {[string[], number | null]} */ (this.#perform("choice", type, state));
    return { choice: labels.length ? labelIn(labels[0]) : null, value };
  }

  /** The place of each move of a best route, or null if there is none. @param {number} state */
  route(state) {
    const type = wire("tuple", BOOL, wire("list", INT));
    const [isFound, places] = /** @type {[boolean, number[]]} */ (this.#perform("route", type, state));
    return isFound ? places : null;
  }

  /** The worth is above 0 if the player to move wins. @param {number} state @param {number} within 0 for no bound */
  reply(state, within) {
    const [worth, place] = /** @type {number[]} */ (this.#perform("reply", wire("tuple", INT, INT), state, within));
    return { worth, place };
  }
}
