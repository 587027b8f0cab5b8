// The cursor on a board of blanks, and what is typed at it.

import { wordsFor } from "./blanks.js";
import { CROSS, EMPTY } from "./entries.js";
import { minus, nextAlong, plus } from "./geometry.js";

/** @import { Blank, BlankBoard } from "./blanks.js" */
/** @import { Entry } from "./entries.js" */
/** @import { Pair } from "./pack.d.ts" */
/** A place for the cursor: a blank, or else a letter that a crossword gives. @typedef {{at: Pair, cells: Pair[], blank?: Blank, letter?: string}} Stop */
/**
 * @typedef {{entries: () => Entry[], put: (number: number, entry: Entry, continues?: boolean) => void,
 *   isPencil: () => boolean}} TypingActions
 */

/** @type {Pair[]} */
const [ACROSS, DOWN] = [
  [1, 0],
  [0, 1],
];

export class Cursor {
  /** @type {Stop | undefined} */
  stop;
  /** The way that letters are written. */
  #way = ACROSS;
  /** What has been typed since the cursor came here, for values of several signs. */
  #typed = "";
  /** The given letters that the cursor has just passed over, which a player may still type. @type {string[]} */
  #skipped = [];
  /** The pencil marks before that. @type {string[]} */
  #notesBefore = [];
  /** @type {Stop[]} */
  #stops;
  #board;
  #actions;
  #isWords;

  /** @param {BlankBoard} board @param {[Pair, string][]} givenLetters @param {TypingActions} actions */
  constructor(board, givenLetters, actions) {
    this.#board = board;
    this.#actions = actions;
    this.#isWords = board.blanks.every(
      ({ isTyped, group }) => isTyped && group.choices.every(({ key }) => /^\p{L}$/u.test(key)),
    );
    const letters = this.#isWords ? givenLetters.filter(([cell]) => !board.blankIn(cell)) : [];
    this.#stops = [
      ...board.blanks.map((blank) => ({ at: blank.at, cells: blank.cells, blank })),
      ...letters.map(([cell, letter]) => ({ at: board.geometry.center(cell), cells: [cell], letter })),
    ];
  }

  /** @param {Pair} cell */
  #stopIn(cell) {
    return this.#stops.find(({ cells }) => `${cells}` === `${cell}`);
  }

  /** The next stop in the word. @param {Stop | undefined} stop @param {typeof plus} step `minus` for the one before */
  #beside(stop, step, way = this.#way) {
    return stop && this.#stopIn(step(stop.cells[0], way));
  }

  /** The cells of the word that is being written. */
  get word() {
    const cells = this.#isWords && this.stop ? [...this.stop.cells] : [];
    for (const step of cells.length ? [plus, minus] : [])
      for (let stop = this.#beside(this.stop, step); stop; stop = this.#beside(stop, step)) cells.push(stop.cells[0]);
    return cells;
  }

  /** Where the cursor is and what is there, for a screen reader. */
  get words() {
    if (!this.stop) return "";
    const { cells, blank, letter } = this.stop;
    const place = `${this.#board.nameOf(cells)}${this.#isWords ? (this.#way === ACROSS ? ", across" : ", down") : ""}`;
    if (!blank) return `${place}: ${letter}, given`;
    const { value, notes, isRevealed } = this.#actions.entries()[blank.number];
    const marks = notes.includes(CROSS)
      ? "crossed out"
      : `pencilled ${notes.map((each) => wordsFor(blank.group, each))}`;
    return `${place}: ${notes.length ? marks : wordsFor(blank.group, value)}${isRevealed ? ", revealed" : ""}`;
  }

  /** Letters go the other way if no word lies along this one. @param {Stop | undefined} stop */
  #moveTo(stop, way = this.#way) {
    const hasWord = (/** @type {Pair} */ along) => [plus, minus].some((step) => this.#beside(stop, step, along));
    const other = way === ACROSS ? DOWN : ACROSS;
    this.stop = stop;
    this.endValue();
    this.#way = this.#isWords && !hasWord(way) && hasWord(other) ? other : way;
  }

  /** A second click turns the way of writing, and a click on a clue takes the cursor away. @param {Pair} cell @param {Blank} [blank] */
  click(cell, blank) {
    const stop = blank ? this.#stops.find((each) => each.blank === blank) : this.#stopIn(cell);
    if (stop && stop === this.stop) return void this.turn();
    // A word is most often begun at its first letter.
    const begun = [this.#way, ACROSS, DOWN].find(
      (way) => this.#beside(stop, plus, way) && !this.#beside(stop, minus, way),
    );
    this.#moveTo(stop, begun);
  }

  /** Gives whether there are words to turn. */
  turn() {
    this.#moveTo(this.stop, this.#way === ACROSS ? DOWN : ACROSS);
    return this.#isWords;
  }

  /** @param {Pair} way */
  step(way) {
    const next = this.stop ? nextAlong(this.#stops, ({ at }) => at, this.stop.at, way) : this.#stops[0];
    this.#moveTo(next ?? this.stop, way[0] ? ACROSS : DOWN);
  }

  /** Goes through every blank in order. @param {number} by */
  page(by) {
    const next = this.#stops[this.stop?.blank ? this.#stops.indexOf(this.stop) + by : 0];
    this.#moveTo(next?.blank ? next : this.stop);
  }

  /** In a word, an empty blank `stepsBack` to the one before, and clears that. @param {boolean} stepsBack */
  erase(stepsBack) {
    const entry = this.stop?.blank ? this.#actions.entries()[this.stop.blank.number] : EMPTY;
    if (this.#isWords && stepsBack && !entry.value && !entry.notes.length) {
      let before = this.#beside(this.stop, minus);
      while (before && !before.blank) before = this.#beside(before, minus);
      this.stop = before ?? this.stop;
    }
    this.endValue();
    if (this.stop?.blank) this.#actions.put(this.stop.blank.number, EMPTY);
  }

  /** The next sign will begin a new value. */
  endValue() {
    [this.#typed, this.#skipped] = ["", []];
  }

  /** Gives whether the sign was of use. A letter that is given may be typed, or left out. @param {string} sign */
  type(sign) {
    if (this.stop?.letter === sign.toUpperCase()) return this.#advance();
    if (this.#skipped[0] === sign.toUpperCase()) return Boolean(this.#skipped.shift());
    let stop = this.stop;
    while (stop && !stop.blank) stop = this.#beside(stop, plus);
    if (!stop?.blank) return false;
    const { blank } = stop;
    const typed = [this.#typed + sign, sign].find((text) => this.#keyOf(blank, text, true));
    if (!typed) return false;
    this.stop = stop;
    if (this.#actions.isPencil() && blank.isTyped) return this.#pencil(blank, typed, sign);
    this.#actions.put(blank.number, { value: this.#keyOf(blank, typed) ?? typed, notes: [] }, typed !== sign);
    this.#typed = typed;
    return !this.#isWords || this.#advance();
  }

  /** Goes on to the next blank of the word, if there is one. */
  #advance() {
    let next = this.#beside(this.stop, plus);
    this.endValue();
    for (; next?.letter; next = this.#beside(next, plus)) this.#skipped.push(next.letter);
    this.stop = next ?? this.stop;
    return true;
  }

  /** The choice that the text names, or with `isBegun`, one whose name begins so. @param {Blank} blank @param {string} text */
  #keyOf({ group }, text, isBegun = false) {
    /** @param {string} name */
    const fits = (name) => (isBegun ? name.slice(0, text.length) : name).toLowerCase() === text.toLowerCase();
    const fitting = group.choices.filter(({ key, symbol }) => fits(key) || (symbol && fits(symbol)));
    return (fitting.find(({ key }) => key === text) ?? fitting[0])?.key;
  }

  /** Each sign that is a value is a mark of its own, until `join`. @param {Blank} blank @param {string} typed @param {string} sign */
  #pencil(blank, typed, sign) {
    const { notes } = this.#actions.entries()[blank.number];
    if (typed === sign) this.#notesBefore = notes;
    const own = this.#keyOf(blank, sign);
    this.#typed = typed;
    if (own) this.#toggle(blank, notes, own, false);
    else this.join();
    return true;
  }

  /** Makes one pencil mark of the signs that were just typed, as 35 of 3 and 5. */
  join() {
    const blank = this.stop?.blank;
    const key = blank && this.#actions.isPencil() && this.#keyOf(blank, this.#typed);
    if (!key) return;
    this.#toggle(blank, this.#notesBefore, key, true);
    this.endValue();
  }

  /** Enters a whole value, as a key of the keypad does. @param {string} key */
  enter(key) {
    const blank = this.stop?.blank;
    if (!blank || this.#isWords) return void this.type(key);
    this.endValue();
    if (this.#actions.isPencil()) this.#toggle(blank, this.#actions.entries()[blank.number].notes, key, false);
    else this.#actions.put(blank.number, { value: key, notes: [] });
  }

  /** @param {Blank} blank @param {string[]} notes @param {string} mark @param {boolean} continues */
  #toggle({ number, group }, notes, mark, continues) {
    const kept = group.choices.map(({ key }) => key).filter((key) => notes.includes(key) !== (key === mark));
    this.#actions.put(number, { value: "", notes: kept }, continues);
  }
}
