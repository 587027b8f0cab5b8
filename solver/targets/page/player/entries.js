// What a player has filled in, with its history.

/** @import { Known } from "./clauses.js" */
/** @import { BlanksLevel, Group } from "./pack.d.ts" */
/**
 * `notes` are pencil marks. A saved entry has `at`, which names its blank, so that it outlasts a change to the others.
 * @typedef {{value: string, notes: string[], isRevealed?: boolean, at?: string}} Entry
 */

/** The note that says that a blank stays empty. */
export const CROSS = "×";
/** @type {Entry} */
export const EMPTY = { value: "", notes: [] };

/** @type {(one: Entry, other: Entry) => boolean} */
export const isSame = (one, other) => one.value === other.value && `${one.notes}` === `${other.notes}`;

/** @param {Pick<Group, "places">[]} groups @param {(at: number) => string} kindOf */
const namesOf = (groups, kindOf) => groups.flatMap(({ places }, at) => places.map((place) => `${kindOf(at)} ${place}`));

export class PlayerEntries {
  /** @type {Entry[][]} */
  #past = [];
  /** @type {Entry[][]} */
  #future = [];
  #beginsStep = false;
  #names;
  #formerNames;

  /** @param {BlanksLevel} level */
  constructor({ groups, formerGroups = groups }) {
    /** The group of each blank. */
    this.groups = groups.flatMap((group) => group.places.map(() => group));
    this.#names = namesOf(groups, (at) => groups[at].kind);
    this.#formerNames = namesOf(formerGroups, (at) => formerGroups[at].kind);
    this.entries = this.groups.map(() => EMPTY);
  }

  get saved() {
    return this.entries.flatMap((entry, at) => (isSame(entry, EMPTY) ? [] : [{ ...entry, at: this.#names[at] }]));
  }

  /** A page of release 0.1 saved every blank, in order. @param {Entry[]} saved */
  restored(saved = []) {
    const named = new Map(saved.map(({ at, ...entry }, order) => [at ?? this.#formerNames[order], entry]));
    return this.#names.map((name, at) => {
      const [entry, { choices }] = [named.get(name) ?? EMPTY, this.groups[at]];
      return entry.value && choices.length && !choices.some(({ key }) => key === entry.value) ? EMPTY : entry;
    });
  }

  get canUndo() {
    return this.#past.length > 0;
  }

  get canRedo() {
    return this.#future.length > 0;
  }

  /** One that `continues` is undone with the change before it. @param {Entry[]} entries */
  change(entries, continues = false) {
    this.#beginsStep ||= !continues;
    if (entries.every((entry, at) => isSame(entry, this.entries[at]))) return;
    if (this.#beginsStep) this.#past.push(this.entries);
    this.#beginsStep = false;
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

  /** What each blank may yet come to hold. One bridge may be the first of two. @returns {Known} */
  get open() {
    return this.entries.map(({ value, notes }, at) => {
      if (!value) return notes.includes(CROSS) ? [""] : null;
      const { choices } = this.groups[at];
      const times = choices.find(({ key }) => key === value)?.times ?? Infinity;
      return [value, ...choices.filter((each) => (each.times ?? 0) > times).map(({ key }) => key)];
    });
  }

  /** @returns {Known} */
  get closed() {
    return this.entries.map(({ value }) => [value]);
  }

  /** How many more blanks must be filled, where the rules fix that. Otherwise, how many are neither filled nor crossed. */
  get missing() {
    const counts = [...Map.groupBy(this.entries, (_, at) => this.groups[at])].map(([{ count }, entries]) =>
      count === null
        ? entries.filter(({ value, notes }) => !value && !notes.includes(CROSS)).length
        : Math.max(count - entries.filter(({ value }) => value).length, 0),
    );
    return counts.reduce((sum, each) => sum + each, 0);
  }

  /** @param {string[] | null} solution */
  matches(solution) {
    return Boolean(solution?.every((value, at) => value === this.entries[at].value));
  }

  /** The blanks that cannot come to be as the solution has them. @param {string[]} solution */
  mistakes(solution) {
    return this.open.flatMap((entries, at) => (entries && !entries.includes(solution[at]) ? [at] : []));
  }
}
