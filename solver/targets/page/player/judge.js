// Judges a player's entries by the compiled constraints. It runs in the worker.

import { Clauses } from "./clauses.js";

/** @import { Known } from "./clauses.js" */
/** @import { Engine } from "./engine.js" */
/** @import { JudgeData, RuleWords } from "./pack.d.ts" */
/** A broken rule, with the cells that it is about and the blanks that break it. @typedef {RuleWords & {blanks: number[]}} Fault */
/**
 * In `open`, a blank that the player has left alone may hold anything. In `closed` it is empty.
 * `verdict` looks for broken rules and for a win, and if the grid `isFull`, for why it is no win.
 * `finish` looks for a solution that agrees with `open`, and `hint` also for a blank that the rules then settle.
 * `solution` is one, if the page knows of any.
 * @typedef {{kind: "verdict" | "finish" | "hint", data: JudgeData, open: Known, closed: Known, isFull?: boolean,
 *   solution?: string[] | null}} Question
 */
/**
 * It is filled in bit by bit, so that it is of use even if time runs out. `solution` is null if there is none, and
 * `mistakes` are then entries that cannot all stay. `unmet` is what an otherwise faultless grid still lacks.
 * @typedef {{faults: Fault[], unmet: Fault[], isSolved?: boolean, solution?: string[] | null, mistakes?: number[],
 *   step?: {blank: number, reasons: RuleWords[]}}} Finding
 */

const MOST_FAULTS = 6;
const MOST_STEPS_COMPARED = 12;

/**
 * Some of the items that still fail, of which none can be spared (QuickXplain).
 * @template T @param {T[]} items @param {(some: T[]) => boolean} fails @param {T[]} [kept] @returns {T[]}
 */
function coreOf(items, fails, kept = [], hasGrown = true) {
  if (hasGrown && fails(kept)) return [];
  if (items.length <= 1) return items;
  const [front, back] = [items.slice(0, items.length >> 1), items.slice(items.length >> 1)];
  const late = coreOf(back, fails, [...kept, ...front]);
  return [...coreOf(front, fails, [...kept, ...late], late.length > 0), ...late];
}

const decided = (/** @type {Known} */ known) => known.flatMap((entries, blank) => (entries ? [blank] : []));

export class Judge {
  #data;
  #clauses;
  #all;
  /** All but the aim, which a player does not break, and only falls short of. */
  #laws;
  /** The rules that have the same words, and so are one rule to a player. */
  #alike;

  /** @param {JudgeData} data @param {Engine} engine */
  constructor(data, engine) {
    this.engine = engine;
    this.#data = data;
    this.#clauses = new Clauses(data, engine);
    this.#all = [...data.rules.keys()];
    this.#laws = this.#all.filter((rule) => !data.rules[rule].isAim);
    this.#alike = [...Map.groupBy(this.#laws, (rule) => data.rules[rule].words).values()];
  }

  /** @param {Question} question @param {Finding} found */
  answer({ kind, open, closed, isFull, solution }, found) {
    if (kind === "verdict") return this.#verdict(open, closed, Boolean(isFull), found);
    found.solution = solution ?? this.#finished(open);
    if (!found.solution)
      found.mistakes = coreOf(decided(open), (some) => !this.#ask("search", this.#all, open, some)[0]);
    else if (kind === "hint") this.#step(open, found.solution, found);
  }

  /** @param {"propagate" | "each" | "search"} task @param {number[]} rules @param {Known} known */
  #ask(task, rules, known, blanks = decided(known)) {
    return this.engine.judge(task, [rules.length].concat(rules, this.#clauses.encoded(known, blanks)));
  }

  /** @param {Known} known */
  #finished(known) {
    const [isFound, places] = this.#ask("search", this.#all, known);
    return isFound ? this.#clauses.picture(places) : null;
  }

  /** @param {Known} open @param {Known} closed @param {boolean} isFull @param {Finding} found */
  #verdict(open, closed, isFull, found) {
    for (const fault of this.#faults(open)) found.faults.push(fault);
    found.isSolved = !found.faults.length && this.#ask("search", this.#all, closed)[0];
    if (found.isSolved || found.faults.length || !isFull) return;
    for (const fault of this.#faults(closed)) found.unmet.push(fault);
    if (!found.unmet.length) this.#searchForUnmet(closed, found);
  }

  /** The rules that plainly cannot hold. @param {Known} known @returns {Generator<Fault>} */
  *#faults(known) {
    const [canHold, broken] = this.#ask("each", this.#laws, known);
    if (!canHold) return yield this.#outsideDomain(known);
    for (const rule of broken.slice(0, MOST_FAULTS)) {
      const blanks = coreOf(decided(known), (some) => this.#ask("each", [rule], known, some)[1].length > 0);
      yield { ...this.#data.rules[rule], blanks };
    }
    const fails = (/** @type {number[]} */ rules, some = decided(known)) =>
      !this.#ask("propagate", rules, known, some)[0];
    const alike = !broken.length && this.#alike.find((rules) => rules.length > 1 && fails(rules));
    if (alike)
      yield { ...this.#data.rules[alike[0]], cells: [], blanks: coreOf(decided(known), (some) => fails(alike, some)) };
  }

  /** For entries that no values of the variables can draw, whatever the constraints. @param {Known} known @returns {Fault} */
  #outsideDomain(known) {
    const blanks = coreOf(decided(known), (some) => !this.#ask("propagate", [], known, some)[0]);
    const variables = this.#ask("propagate", [], known, blanks)[1];
    if (blanks.length === 1 && !variables.length)
      variables.push(...this.#clauses.answerableFor(blanks[0], known[blanks[0]]?.[0] ?? ""));
    const said = variables.flatMap((variable) => this.#data.domains[variable] ?? []);
    const words = blanks.length > 1 ? "these cannot go together" : "that cannot go here";
    return { ...(said.at(0) ?? { words, cells: [] }), blanks };
  }

  /** For a full grid that leaves some variables open, so that only a search shows what is wrong. @param {Known} closed @param {Finding} found */
  #searchForUnmet(closed, found) {
    const fails = (/** @type {number[][]} */ some) => !this.#ask("search", some.flat(), closed)[0];
    if (!fails(this.#alike)) return void found.unmet.push({ words: "", cells: [], blanks: [], isAim: true });
    const rules = coreOf(this.#alike, fails).map(([first, ...others]) => ({
      ...this.#data.rules[first],
      ...(others.length ? { cells: [] } : {}),
    }));
    const words = rules.map((each) => each.words).join("; ") || this.#data.domains.find(Boolean)?.words;
    if (words) found.unmet.push({ words, cells: rules.flatMap(({ cells }) => cells), blanks: [] });
  }

  /** The blank that the fewest rules settle. @param {Known} open @param {string[]} solution @param {Finding} found */
  #step(open, solution, found) {
    let compared = 0;
    for (const [blank, entry] of solution.entries()) {
      if (!entry || open[blank]?.[0] === entry) continue;
      const others = (open[blank] ?? this.#clauses.entriesOf(blank)).filter((each) => each !== entry);
      const fails = (/** @type {number[]} */ rules) => !this.#ask("propagate", rules, open.with(blank, others))[0];
      if (!fails(this.#laws)) continue;
      const reasons = coreOf(this.#laws, fails).map((rule) => this.#data.rules[rule]);
      if (reasons.length < (found.step?.reasons.length ?? Infinity)) found.step = { blank, reasons };
      if (reasons.length <= 1 || ++compared === MOST_STEPS_COMPARED) return;
    }
  }
}
