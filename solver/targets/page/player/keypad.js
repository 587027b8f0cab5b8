// The buttons that stand in for a keyboard, and those that choose a piece to draw.

import { box, button, shape } from "./dom.js";
import { INK } from "./drawing.js";

/** @import { Geometry } from "./geometry.js" */
/** @import { Choice, Group } from "./pack.d.ts" */
/** @import { Cursor } from "./typing.js" */

const MOST_KEYS = 30;

/** A key for each value, or else for each sign in the values. @param {Group} group @param {(act: (cursor: Cursor) => void) => void} atCursor */
export function keypadOf({ choices }, atCursor) {
  /** @type {(words: string, act: (cursor: Cursor) => void, ariaLabel?: string) => HTMLElement} */
  const key = (words, act, ariaLabel) => button(words, () => atCursor(act), { ariaLabel });
  const signs = [...new Set(choices.flatMap((each) => [...each.key]))].sort();
  const keys =
    choices.length <= MOST_KEYS
      ? choices.map((each) => key(each.symbol || each.key, (cursor) => cursor.enter(each.key)))
      : [
          ...signs.map((sign) => key(sign, (cursor) => cursor.type(sign))),
          key("↵", (cursor) => (cursor.join(), cursor.endValue()), "End the number"),
        ];
  return box(
    keys.length > 6 ? "keypad many" : "keypad",
    ...keys,
    key("⌫", (cursor) => cursor.erase(true), "Clear"),
  );
}

/** @param {Choice} choice @param {Geometry} geometry */
function miniatureOf({ shape: cells = [], color }, geometry) {
  const corners = cells.flatMap((cell) => geometry.corners(cell));
  const [left, top] = [0, 1].map((axis) => Math.min(...corners.map((each) => each[axis])));
  const [right, bottom] = [0, 1].map((axis) => Math.max(...corners.map((each) => each[axis])));
  const d = cells.map((cell) => geometry.outline(cell)).join("");
  const path = shape("path", { d, fill: color, stroke: INK, "stroke-width": geometry.size / 15 });
  const scale = 8 / geometry.size;
  const size = { width: (right - left) * scale, height: (bottom - top) * scale };
  return cells.length ? shape("svg", { viewBox: `${left} ${top} ${right - left} ${bottom - top}`, ...size }, path) : "";
}

/** The piece that a click or a drag draws. */
export class PieceChooser {
  #choices;
  #buttons;

  /** @param {Group} group @param {Geometry} geometry */
  constructor({ choices }, geometry) {
    this.#choices = choices;
    this.#buttons = choices.map((choice) => {
      const name = choice.symbol || choice.key;
      const made = button(name, () => this.choose(choice.key), { ariaLabel: `Piece ${name}` });
      made.append(miniatureOf(choice, geometry));
      return made;
    });
    this.element = box("keypad pieces", ...this.#buttons);
    this.chosen = "";
    this.choose(choices[0].key);
  }

  /** By its key, or by its letter. Gives whether there is such a piece. @param {string} name */
  choose(name) {
    const at = this.#choices.findIndex(
      ({ key, symbol }) => key === name || symbol?.toLowerCase() === name.toLowerCase(),
    );
    if (at < 0) return false;
    this.chosen = this.#choices[at].key;
    this.#buttons.forEach((each, own) => (each.ariaPressed = `${own === at}`));
    return true;
  }
}
