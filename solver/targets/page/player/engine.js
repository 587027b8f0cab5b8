// The compiled rules. `player.hpp` and `host.hpp` are the other end. A state is known by its number.

import { Message } from "./wire.js";

/** @import { Program, WireType } from "./pack.d.ts" */
/** @import { Entries, Grid } from "./values.js" */
/** @typedef {{memory: WebAssembly.Memory, malloc(size: number): number, perform(...task: number[]): void}} Exports */
/** @typedef {{state: number, label: string, cost: number, bound: string[]}} Step */

const TASKS = ["starts", "state", "moves", "view", "route", "reply"];
const FAILED = 1n;
const wire = (/** @type {string} */ kind, /** @type {WireType[]} */ ...parts) =>
  /** @type {WireType} */ ([kind, parts, null]);
const [INT, BOOL] = [wire("int"), wire("bool")];

/** Of time or of memory. */
export class RanOut extends Error {}

export class Engine {
  /** By the clock of `performance.now`. */
  deadline = Infinity;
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
      input: (/** @type {number} */ number) => engine.#copied(blobs[program.inputs[number] ?? -1]),
      result: (/** @type {number} */ at, /** @type {number} */ size) => {
        engine.#reply = engine.#exports.memory.buffer.slice(at, at + size);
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

  /** @param {Uint8Array | undefined} bytes */
  #copied(bytes) {
    const at = bytes ? this.#exports.malloc(bytes.length + 1) : 0;
    if (bytes && at) new Uint8Array(this.#exports.memory.buffer).set(bytes, at);
    return at;
  }

  /** @param {string} task @param {WireType} type */
  #perform(task, type, state = 0, number = 0) {
    this.#exports.perform(TASKS.indexOf(task), state, number);
    return new Message(new DataView(this.#reply), this.#grids).read(type);
  }

  starts() {
    return /** @type {number[]} */ (this.#perform("starts", wire("list", INT)));
  }

  /** @param {number} state */
  look(state) {
    const type = wire("tuple", this.#program.state, BOOL);
    const [record, isGoal] = /** @type {[Entries, boolean]} */ (this.#perform("state", type, state));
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

  /** `bound` has the cells and directions that each binds. @param {number} state @returns {Step[]} */
  moves(state) {
    const type = wire("list", wire("tuple", INT, wire("text"), INT));
    return /** @type {[number, string, number][]} */ (this.#perform("moves", type, state)).map(
      ([after, text, cost]) => {
        const end = text.indexOf("\n");
        return { state: after, label: text.slice(end + 1), cost, bound: text.slice(0, end).split(";").slice(0, -1) };
      },
    );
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
