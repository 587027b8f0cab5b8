// The tool and the brush in hand, and what a stroke or a key does with them.

import * as edits from "./edits.js";
import { DRAWN, GRIDS, INK, NO_INK, OUTSIDE, RUNS } from "./edits.js";

/** @import { Cell, Field, Palette, Rows, Swatch } from "./messages.js" */
/** @import { Painting } from "./painting.js" */
/** @typedef {{name: string, kind: string, fields: Field[]}} Tool */

const MILLISECONDS_BETWEEN_KEYS = 1200; // of one sign, such as 12
/** @type {Palette} */
const PICTURE_PALETTE = {
  signs: [
    { sign: NO_INK, name: "blank", symbol: "", color: "#ffffff", ink: "#1f2630" },
    { sign: INK, name: "ink", symbol: "", color: "#39424f", ink: "#ffffff" },
  ],
  more: [],
  is_open: false,
  takes_words: false,
};

/** For each kind of tool, its modes and how each is used. The first is the default. @type {Record<string, Record<string, string>>} */
const MODES = {
  signs: {
    Paint: "Click or type a sign, then click or drag on the board. The right button erases.",
    "Select and type": "Click a cell, then type its sign. The arrow keys move, and Delete erases.",
  },
  picture: { Paint: "Paint the picture, and its clues follow. A stroke that starts on ink erases." },
  rooms: {
    "New room": "Drag over cells to make them a room. The right button extends a room.",
    Extend: "Drag out of a room to add cells to it.",
  },
  lines: { Draw: "Drag along the cells, from the first to the last. The right button erases.", Erase: "Click a line." },
  pairs: { Draw: "Drag from a cell to its neighbour. The right button erases.", Erase: "Click either cell." },
  groups: {
    Draw: "Drag over cells to group them, or out of a group to extend it. The right button erases.",
    Erase: "Click a group.",
  },
};

/** @type {WeakMap<Painting, Tools>} */
const inHand = new WeakMap();

/** @param {Painting} painting */
export function toolsOf(painting) {
  const tools = inHand.get(painting) ?? new Tools(painting);
  inHand.set(painting, tools);
  return tools;
}

export class Tools {
  /** The cell that keys write in. @type {Cell | null} */
  cursor = null;
  /** The index of the item that keys give a label to. */
  picked = -1;
  #toolName = "";
  #mode = "";
  /** By tool. @type {Map<string, string>} */
  #brushes = new Map();
  #typed = { keys: "", time: 0 };
  /** @type {{cells: Cell[], from: import("./painting.js").State, isRight: boolean} | null} */
  #stroke = null;

  /** @param {Painting} painting */
  constructor(painting) {
    this.painting = painting;
  }

  /** @returns {Tool[]} */
  get all() {
    const [runs, outside] = [RUNS, OUTSIDE].map((kinds) => this.painting.fieldsThatAre(kinds));
    const own = this.painting.fieldsThatAre([...GRIDS, ...DRAWN]).map((field) => {
      return { name: field.name, kind: field.edit in MODES ? field.edit : "signs", fields: [field] };
    });
    return [
      ...(runs.length ? [{ name: "picture", kind: "picture", fields: runs }] : []),
      ...own,
      ...(outside.length ? [{ name: "outside clues", kind: "signs", fields: outside }] : []),
    ];
  }

  get tool() {
    const all = this.all;
    return all.find(({ name }) => name === this.#toolName) ?? all[0];
  }

  /** @param {string} name */
  choose(name) {
    if (name !== this.tool.name) [this.#toolName, this.#mode, this.cursor, this.picked] = [name, "", null, -1];
  }

  get modes() {
    return MODES[this.tool.kind];
  }

  get mode() {
    return this.#mode in this.modes ? this.#mode : Object.keys(this.modes)[0];
  }

  set mode(mode) {
    [this.#mode, this.cursor, this.picked] = [mode, null, -1];
  }

  /** The field whose cells are shown. Everything else is drawn on them or beside them. */
  get board() {
    const [field] = this.tool.fields;
    return field.edit === "cells" || field.edit === "framed" ? field : this.all[0].fields[0];
  }

  /** @returns {Rows} */
  get rows() {
    return (RUNS.includes(this.board.edit) && this.painting.state.picture) || this.painting.contents[this.board.name];
  }

  /** @param {Field} field @returns {Palette | undefined} */
  paletteOf(field) {
    return RUNS.includes(field.edit) ? PICTURE_PALETTE : this.painting.palettes[field.name];
  }

  get palette() {
    const palettes = this.tool.fields.flatMap((field) => this.paletteOf(field) ?? []);
    return palettes.sort((a, b) => b.signs.length - a.signs.length)[0];
  }

  /** @param {Field} field @param {string} sign @returns {Swatch} */
  swatchOf(field, sign) {
    const known = this.paletteOf(field)?.signs.find((each) => each.sign === sign);
    return known ?? { sign, name: "", symbol: sign, color: "#ffffff", ink: "#1f2630" };
  }

  get brush() {
    const signs = this.palette?.signs.map(({ sign }) => sign) ?? [];
    return this.#brushes.get(this.tool.name) ?? ["#", "1"].find((sign) => signs.includes(sign)) ?? signs[1] ?? "";
  }

  /** Writes the sign at the cursor, or else takes it as the brush. @param {string} sign */
  useSign(sign) {
    if (this.cursor) return this.#write([this.cursor], sign);
    this.#brushes.set(this.tool.name, sign);
    this.#mode = "";
  }

  /** The label of the picked item, if it has one. @returns {string | undefined} */
  get label() {
    const [field] = this.tool.fields;
    return DRAWN.includes(field.edit) ? this.painting.contents[field.name][this.picked]?.[1] : undefined;
  }

  /** @param {string} label */
  setLabel(label) {
    const [{ name, empty }] = this.tool.fields;
    const items = this.painting.contents[name];
    if (this.label !== undefined)
      this.painting.set(name, items.with(this.picked, items[this.picked].with(1, label || empty)));
  }

  /** Whether the cell has a place for a sign. Clues outside the board are in row and column -1. @param {Cell} cell */
  isOnBoard([x, y]) {
    const [width, height] = edits.sizeOf(this.rows);
    const isCorner = this.board.edit === "framed" && [0, width - 1].includes(x) && [0, height - 1].includes(y);
    return x >= 0 && y >= 0 && x < width && y < height && !isCorner;
  }

  /** @param {Cell[]} cells @param {string | null} sign or null to erase */
  #write(cells, sign) {
    const { painting } = this;
    if (this.tool.kind === "picture") return painting.setPicture(edits.withSign(this.rows, cells, sign ?? NO_INK));
    for (const { name, edit, empty } of this.tool.fields) {
      const content = painting.contents[name];
      if (OUTSIDE.includes(edit)) {
        const [width, height] = edits.sizeOf(this.rows);
        const clueAt = (/** @type {number} */ at) =>
          edits.holds(cells, edit === "row_clues" ? [-1, at] : [at, -1]) ? (sign ?? empty) : (content[at] ?? empty);
        painting.set(
          name,
          Array.from({ length: edit === "row_clues" ? height : width }, (_, at) => clueAt(at)),
        );
      } else {
        painting.set(
          name,
          edits.withSign(
            content,
            cells.filter((cell) => this.isOnBoard(cell)),
            sign ?? empty,
          ),
        );
      }
    }
  }

  /** Takes up the tool for the clues outside, or for the board, if the cell is its. @param {Cell} cell */
  #reach(cell) {
    const isOutside = Math.min(...cell) < 0;
    if (isOutside === OUTSIDE.includes(this.tool.fields[0].edit)) return;
    const { mode, all } = this;
    this.choose(all[isOutside ? all.length - 1 : 0].name);
    this.#mode = mode;
  }

  /** @param {Cell} cell @param {boolean} isRight whether it is made with the right button */
  beginStroke(cell, isRight) {
    this.#reach(cell);
    this.painting.beginStep();
    this.#typed.keys = "";
    this.#stroke = { cells: [], from: this.painting.state, isRight };
    this.extendStroke([cell]);
  }

  /** Lines may go from corner to corner, so they take only the cells whose middles are crossed. */
  get needsMiddles() {
    return this.tool.kind === "lines";
  }

  /** Each move draws the whole stroke afresh, so a line can be taken back. @param {Cell[]} more */
  extendStroke(more) {
    if (!this.#stroke || !more.length) return;
    const { cells, from, isRight } = this.#stroke;
    const { kind, fields } = this.tool;
    for (const cell of more.filter((each) => kind === "signs" || this.isOnBoard(each))) {
      if (kind === "lines" && edits.areSame(cell, cells.at(-2))) cells.pop();
      else if (!edits.holds(cells, cell)) cells.push(cell);
    }
    if (!cells.length) return;
    const [field] = fields;
    const content = from.contents[field.name];
    if (kind === "rooms") {
      const rooms = edits.resized(field, content ?? [["a"]], edits.sizeOf(this.rows));
      this.painting.set(field.name, edits.withRoom(rooms, cells, isRight || this.mode === "Extend"));
    } else if (DRAWN.includes(kind)) {
      const erases = isRight || this.mode === "Erase";
      const [items, picked] = erases ? [edits.withoutItems(content, cells), -1] : edits.withItem(field, content, cells);
      this.painting.set(field.name, items);
      this.picked = picked;
    } else if (this.mode === "Select and type" && !isRight) {
      this.cursor = cells[0];
    } else {
      const startsOnInk = kind === "picture" && from.picture?.[cells[0][1]][cells[0][0]] === INK;
      this.#write(cells, isRight || startsOnInk ? null : this.brush);
    }
  }

  /** Says whether the key had a use. Keys in quick succession make one sign, such as 12. @param {string} key */
  press(key) {
    const step = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] }[key];
    const earlier = performance.now() - this.#typed.time < MILLISECONDS_BETWEEN_KEYS ? this.#typed.keys : "";
    if (this.cursor && step) return this.#moveCursor([this.cursor[0] + step[0], this.cursor[1] + step[1]]);
    if (["Delete", "Backspace"].includes(key) && (this.cursor || this.label !== undefined)) {
      this.painting.beginStep();
      this.#typed.keys = "";
      if (this.cursor) this.#write([this.cursor], null);
      else this.setLabel("");
      return true;
    }
    if (key.length !== 1 || key === " ") return false;
    const keys = this.label !== undefined ? earlier + key : (this.#signStart(earlier + key) ?? this.#signStart(key));
    if (!keys) return false;
    if (keys.length === 1) this.painting.beginStep();
    this.#typed = { keys, time: performance.now() };
    if (this.label !== undefined) this.setLabel(keys);
    else if (this.#signs.includes(keys)) this.useSign(keys);
    return true;
  }

  get #signs() {
    return this.palette ? [...this.palette.signs.map(({ sign }) => sign), ...this.palette.more] : [];
  }

  /** The keys as some sign starts, in capitals if need be. @param {string} keys */
  #signStart(keys) {
    return [keys, keys.toUpperCase()].find((start) => this.#signs.some((sign) => sign.startsWith(start)));
  }

  /** @param {Cell} cell */
  #moveCursor(cell) {
    const [width, height] = edits.sizeOf(this.rows);
    const has = (/** @type {string} */ edit) => this.painting.fieldsThatAre([edit]).length > 0;
    const [x, y] = cell;
    const isClue =
      (x === -1 && y >= 0 && y < height && has("row_clues")) ||
      (y === -1 && x >= 0 && x < width && has("column_clues"));
    if (isClue || this.isOnBoard(cell)) {
      this.#reach(cell);
      [this.cursor, this.#typed.keys] = [cell, ""];
    }
    return true;
  }
}
