// One board as it is being painted, with its history.

/** @import { Board, Swatch } from "./socket.js" */

/** @param {string[][]} one @param {string[][]} other */
const areSame = (one, other) => JSON.stringify(one) === JSON.stringify(other);

export class Painting {
  /** @type {string[][][]} */
  past = [];
  /** @type {string[][][]} */
  future = [];
  #isStrokeNew = true;

  /** @param {Board} board @param {string} stamp */
  constructor(board, stamp) {
    /** The board, and the version of the file, that the painting began from. */
    this.board = board;
    this.stamp = stamp;
    /** The same, as they are on disk now. */
    this.latest = { board, stamp };
    this.cells = board.cells;
    this.brush = (board.signs.find(({ sign }) => sign === "#") ?? board.signs.at(-1))?.sign ?? board.blank;
  }

  get isUnsaved() {
    return !areSame(this.cells, this.board.cells);
  }

  get hasConflict() {
    return this.stamp !== this.latest.stamp;
  }

  /** Unsaved work is never replaced by what is on disk. @param {Board} board @param {string} stamp */
  reload(board, stamp) {
    this.latest = { board, stamp };
    if (stamp === this.stamp || areSame(board.cells, this.cells)) this.rebase();
    else if (!this.isUnsaved) this.discard();
  }

  /** @param {string[][]} cells @param {string} stamp */
  markSaved(cells, stamp) {
    this.latest = { board: { ...this.board, cells }, stamp };
    this.rebase();
  }

  rebase() {
    ({ board: this.board, stamp: this.stamp } = this.latest);
  }

  discard() {
    this.rebase();
    this.beginStroke();
    this.#become(this.board.cells);
  }

  /** @param {string} sign @returns {Swatch} */
  swatchOf(sign) {
    const known = this.latest.board.signs.find((each) => each.sign === sign);
    return known ?? { sign, name: "", symbol: sign, color: "#ffffff", ink: "#1f2630" };
  }

  /** All changes until the next stroke are undone as one. */
  beginStroke() {
    this.#isStrokeNew = true;
  }

  /** @param {[number, number][]} places @param {string} sign */
  paint(places, sign) {
    const cells = this.cells.map((row) => [...row]);
    for (const [x, y] of places) cells[y]?.splice(x, 1, sign);
    this.#become(cells);
  }

  /** @param {number} width @param {number} height */
  resize(width, height) {
    const rowAt = (/** @type {number} */ y) =>
      Array.from({ length: width }, (_, x) => this.cells[y]?.[x] ?? this.board.blank);
    this.beginStroke();
    this.#become(Array.from({ length: height }, (_, y) => rowAt(y)));
  }

  undo() {
    this.#step(this.past, this.future);
  }

  redo() {
    this.#step(this.future, this.past);
  }

  /** @param {string[][][]} from @param {string[][][]} to */
  #step(from, to) {
    const cells = from.pop();
    if (cells) to.push(this.cells);
    this.cells = cells ?? this.cells;
    this.beginStroke();
  }

  /** @param {string[][]} cells */
  #become(cells) {
    if (areSame(cells, this.cells)) return;
    if (this.#isStrokeNew) this.past.push(this.cells);
    [this.cells, this.future, this.#isStrokeNew] = [cells, [], false];
  }
}
