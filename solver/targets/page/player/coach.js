// What a player is told about the entries: broken rules, a win, mistakes and hints.

import { Adviser } from "./adviser.js";
import { wordsFor } from "./blanks.js";
import { counted } from "./dom.js";
import { CROSS } from "./entries.js";

/** @import { Blank, Highlights } from "./blanks.js" */
/** @import { PlayerEntries } from "./entries.js" */
/** @import { Fault, Finding, Question } from "./judge.js" */
/** @import { BlanksLevel, Hint, Pack } from "./pack.d.ts" */
/** `answers` has the entries that a hint is about, by blank. @typedef {{words: string, tone?: string, isSolved?: boolean, highlights?: Highlights, answers?: Map<number, string>}} Remark */

const SECONDS = { verdict: 20, finish: 6, hint: 6 };
const MOST_REASONS = 4;

/** As a sentence. The name of a cell stays as it is. @param {string} words */
const sentenceOf = (words) =>
  (/^r\d/.test(words) ? words : words.replace(/^./u, (first) => first.toUpperCase())).replace(/(?<![.?!"”])$/, ".");

/** @param {string} lead @param {Fault[]} faults @param {string} tone @returns {Remark} */
function remarkOn(lead, faults, tone = "bad") {
  const [first, ...others] = new Set(faults.map(({ words }) => words));
  const more = others.length ? ` And ${counted(others.length, "other rule")}.` : "";
  const wrong = { blanks: faults.flatMap(({ blanks }) => blanks) };
  const about = { cells: faults[0].cells };
  return { words: sentenceOf(`${lead}: ${first}`) + more, tone, highlights: tone ? { about, wrong } : { about } };
}

export class Coach {
  /** The hints that have been given. @type {Set<Hint>} */
  #given = new Set();
  /** The solution that was last found. Hints keep to it while they can. */
  #solution;
  #level;
  #filled;
  #lines;
  #advisers;

  /** @param {Pack} pack @param {BlanksLevel} level @param {PlayerEntries} filled @param {Blank[]} blanks */
  constructor(pack, level, filled, blanks) {
    this.#lines = blanks.filter(({ isLine }) => isLine);
    this.#level = level;
    this.#filled = filled;
    this.#solution = level.solution;
    // Searches have a worker of their own, so that to stop one does not hold up the next verdict.
    this.#advisers = level.program && [new Adviser(pack, level.program), new Adviser(pack, level.program)];
  }

  /** Ends a search, which is then never answered. */
  cancel() {
    this.#advisers?.[1].cancel();
  }

  close() {
    this.#advisers?.forEach((each) => each.close());
  }

  /** @param {Question["kind"]} kind @param {Partial<Question>} more @returns {Promise<Finding>} */
  async #ask(kind, more, adviser = this.#advisers?.[1]) {
    const [data, { open, closed }] = [this.#level.judge, this.#filled];
    const found = data && (await adviser?.ask([], SECONDS[kind], { kind, data, open, closed, ...more }));
    return found && "faults" in found ? found : { faults: [], unmet: [] };
  }

  /** Whether it looks finished. Where the solution is made of loops, that is once the player's lines are. */
  get #isFull() {
    /** @param {string[]} values */
    const areLoops = (values) => {
      const ends = this.#lines.flatMap(({ number, points }) => (values[number] ? points : []));
      const met = Map.groupBy(ends, (point) => `${point.map((each) => Math.round(each + 0.137))}`);
      return met.size > 0 && [...met.values()].every((each) => each.length === 2);
    };
    const isLooped = this.#level.groups.length === 1 && areLoops(this.#level.solution ?? []);
    return !this.#filled.missing || (isLooped && areLoops(this.#filled.entries.map(({ value }) => value)));
  }

  /** What is said after every change. @param {number[]} changed the blanks @returns {Promise<Remark>} */
  async verdict(changed) {
    if (this.#filled.matches(this.#level.solution)) return { words: "", isSolved: true };
    const isFull = this.#isFull;
    const { faults, unmet, isSolved } = await this.#ask("verdict", { isFull }, this.#advisers?.[0]);
    const isNew = (/** @type {Fault} */ { blanks }) => Number(blanks.some((blank) => changed.includes(blank)));
    if (isSolved) return { words: "", isSolved };
    if (faults.length)
      return remarkOn(
        "Broken rule",
        faults.toSorted((one, other) => isNew(other) - isNew(one)),
      );
    if (unmet[0]?.isAim) return { words: "This keeps the rules, but there is a better answer.", tone: "bad" };
    if (unmet.length) return remarkOn("Not solved", unmet);
    if (isSolved === undefined && this.#level.judge) return { words: "The page could not judge this in time." };
    return { words: isFull ? "It is full, but something is wrong." : "", tone: "bad" };
  }

  /** A solution that goes on from the entries, or else a remark on why there is none. @param {"finish" | "hint"} kind */
  async #wayOn(kind) {
    const [{ isUnique, isPossible, solution: first }, filled] = [this.#level, this.#filled];
    const none = { words: "No solution goes on from here.", tone: "bad" };
    if (!isPossible || !first) return { remark: none };
    if (isUnique && filled.mistakes(first).length) {
      const wrong = { blanks: filled.mistakes(first) };
      return { remark: { words: `${counted(wrong.blanks.length, "mistake")}.`, tone: "bad", highlights: { wrong } } };
    }
    const known = [this.#solution, first].find((each) => each && !filled.mistakes(each).length);
    if (known && (kind === "finish" || !this.#level.judge)) return { solution: known };
    const { solution = known, mistakes = [], step } = await this.#ask(kind, { solution: known });
    if (solution) return { solution: (this.#solution = solution), step };
    if (solution === undefined)
      return { remark: { words: "The page could not tell in time whether this can be finished." } };
    const marked = ["", " The marked entry is in none.", " The marked entries cannot all stay."][
      Math.min(mistakes.length, 2)
    ];
    return { remark: { ...none, words: none.words + marked, highlights: { wrong: { blanks: mistakes } } } };
  }

  /** @returns {Promise<Remark>} */
  async check() {
    const { remark } = await this.#wayOn("finish");
    if (remark) return remark;
    if (this.#level.groups.every(({ count }) => count !== null))
      return { words: `So far, so good. ${this.#filled.missing} to go.` };
    const { unmet } = await this.#ask("verdict", { isFull: true });
    return unmet[0]?.words
      ? remarkOn("So far, so good. Still to be met", unmet.slice(0, 1), "")
      : { words: "So far, so good." };
  }

  /** @param {string[]} solution @param {number} blank */
  #isDone(solution, blank) {
    const { value, notes } = this.#filled.entries[blank];
    return value === solution[blank] && (Boolean(value) || notes.includes(CROSS));
  }

  /**
   * The first published step that the player lacks. One that draws nothing is given only if the next that does draw
   * rests on it, since many players leave no crosses.
   * @param {string[]} solution
   */
  #nextStep(solution) {
    const { hints } = this.#level;
    const lacking = (/** @type {Hint} */ { blanks }) => blanks.filter((blank) => !this.#isDone(solution, blank));
    const drawing = hints.findIndex((hint) => lacking(hint).some((blank) => solution[blank]));
    if (drawing < 0) return undefined;
    let next = hints[drawing];
    const needed = new Set(next.fromCells.map(String));
    for (const hint of hints.slice(0, drawing).reverse()) {
      const isKnown = this.#given.has(hint) || (hint.blanks.length > 0 && !lacking(hint).length);
      const isNeeded = hint.cells.some((cell) => needed.has(`${cell}`)) || !hints[drawing].cells.length;
      if (isKnown || !isNeeded) continue;
      for (const cell of (next = hint).fromCells) needed.add(`${cell}`);
    }
    return { ...next, blanks: lacking(next), hint: next };
  }

  /** @returns {Promise<Remark>} */
  async hint() {
    const { remark, solution } = await this.#wayOn("finish");
    if (!solution) return remark;
    const published = this.#nextStep(solution);
    /** @type {(words: string, blanks: number[], cells: Hint["cells"], from: Hint["cells"]) => Remark} */
    const told = (words, blanks, cells, from) => {
      const drawn = blanks.filter((blank) => solution[blank]);
      const hinted = { blanks: drawn.length ? drawn : blanks, cells: blanks.length ? [] : cells };
      const answers = new Map(blanks.map((blank) => [blank, solution[blank]]));
      return { words, highlights: { about: { cells: from }, hinted }, answers };
    };
    if (published) {
      this.#given.add(published.hint);
      return told(published.words, published.blanks, published.cells, published.fromCells);
    }
    const { step } = await this.#wayOn("hint");
    const blank = step?.blank ?? solution.findIndex((entry, at) => entry && !this.#isDone(solution, at));
    if (blank < 0) return { words: "" };
    const entry = wordsFor(this.#filled.groups[blank], solution[blank]);
    const isPiece = this.#filled.groups[blank].kind === "bodies" && this.#filled.groups[blank].choices.length > 1;
    const whole = isPiece ? [...solution.keys()].filter((at) => solution[at] === solution[blank]) : [blank];
    if (!step)
      return told(`No simple reason settles a blank now. One way on, where it is marked: ${entry}.`, whole, [], []);
    const reasons = [...new Set(step.reasons.map(({ words }) => words))];
    const more = reasons.length > MOST_REASONS ? `; and ${reasons.length - MOST_REASONS} more` : "";
    const since = reasons.slice(0, MOST_REASONS).join("; ") + more || "nothing else fits";
    const cells = step.reasons.length <= MOST_REASONS ? step.reasons.flatMap((each) => each.cells) : [];
    return told(`Where it is marked: ${entry}. ${sentenceOf(`since: ${since}`)}`, [blank], [], cells);
  }

  /** The answer for the blank at the cursor, or else for a mistake, or else for the first that is missing. @param {number} [chosen] @returns {Promise<Remark>} */
  async reveal(chosen) {
    const { remark, solution = this.#level.isUnique ? this.#level.solution : null } = await this.#wayOn("finish");
    if (!solution) return remark ?? { words: "" };
    const differs = (/** @type {number} */ at) => solution[at] !== this.#filled.entries[at].value;
    const blank = [chosen ?? [], this.#filled.mistakes(solution), [...solution.keys()]].flat().find(differs);
    return { words: "", answers: new Map(blank === undefined ? [] : [[blank, solution[blank]]]) };
  }
}
