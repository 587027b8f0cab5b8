// What a player has filled in, with its history, and how it stands against the solutions.

import { least } from "./geometry.js";

/** @import { BlanksLevel } from "./pack.d.ts" */
/** `notes` are pencil marks. @typedef {{value: string, notes: string[]}} Entry */

/** @type {Entry} */
export const EMPTY = { value: "", notes: [] };

export class PlayerEntries {
  /** @type {Entry[][]} */
  #past = [];
  /** @type {Entry[][]} */
  #future = [];

  /** @param {BlanksLevel} level @param {Entry[]} [saved] */
  constructor({ groups, solutions }, saved) {
    this.solutions = solutions;
    this.isRequired = groups.flatMap((group) => group.places.map(() => group.isRequired));
    this.entries = this.isRequired.map((_, at) => saved?.[at] ?? EMPTY);
  }

  get canUndo() {
    return this.#past.length > 0;
  }

  get canRedo() {
    return this.#future.length > 0;
  }

  /** One that `continues` is undone with the change before it. @param {Entry[]} entries */
  change(entries, continues = false) {
    if (!continues) this.#past.push(this.entries);
    [this.entries, this.#future] = [entries, []];
  }

  undo() {
    this.#future.push(this.entries);
    this.entries = this.#past.pop() ?? this.entries;
  }

  redo() {
    this.#past.push(this.entries);
    this.entries = this.#future.pop() ?? this.entries;
  }

  get isSolved() {
    return this.solutions.some((solution) => solution.every((value, at) => value === this.entries[at].value));
  }

  get isFull() {
    return this.entries.every((entry, at) => entry.value && this.isRequired[at]);
  }

  /** The blanks where it differs from a solution. A cross says that a blank stays empty. @param {string[]} solution */
  #mistakes(solution) {
    const isWrong = (/** @type {Entry} */ { value, notes }, /** @type {number} */ at) =>
      value ? value !== solution[at] : notes.includes(CROSS) && solution[at] !== "";
    return this.entries.flatMap((entry, at) => (isWrong(entry, at) ? [at] : []));
  }

  /** The solution that the player is nearest to, if there is any. */
  nearest() {
    const solution = least(this.solutions, (each) => this.#mistakes(each).length);
    return solution && { solution, mistakes: this.#mistakes(solution) };
  }
}

export const CROSS = "×";
