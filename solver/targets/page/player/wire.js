// Values from the bytes that `engines/native/runtime/wire.hpp` writes.

import { Cell, Die, Entries, Members } from "./values.js";

/** @import { Pair, WireType } from "./pack.d.ts" */
/** @import { Grid } from "./values.js" */

export const COMPASS = ["north", "north_east", "east", "south_east", "south", "south_west", "west", "north_west"];
const INITIALS = ["n", "ne", "e", "se", "s", "sw", "w", "nw"];
const DIRECTIONS = [...COMPASS, "top", "bottom"];
const WAYS = new Map([
  ...COMPASS.flatMap((way, at) =>
    [way, way.replace("_", ""), INITIALS[at]].map((name) => /** @type {const} */ ([name, way])),
  ),
  ...Object.entries({ up: "north", down: "south", left: "west", right: "east" }),
]);

/** The direction on the compass that a word stands for, or "". @param {string} word */
export const wayNamed = (word) => WAYS.get(word.toLowerCase()) ?? "";

export class Message {
  #view;
  #grids;
  #at = 0;

  /** @param {DataView} view @param {Map<number, Grid>} grids a grid is described only in the first message to have it */
  constructor(view, grids) {
    this.#view = view;
    this.#grids = grids;
  }

  /** Passes so many bytes, and gives where they start. @param {number} size */
  #take(size) {
    const start = this.#at;
    this.#at += size;
    return start;
  }

  #byte() {
    return this.#view.getUint8(this.#take(1));
  }

  #long() {
    return this.#view.getBigInt64(this.#take(8), true);
  }

  /** @returns {Pair} */
  #point() {
    return [this.#view.getInt32(this.#take(4), true), this.#view.getInt32(this.#take(4), true)];
  }

  /** @param {WireType} type */
  #items(type) {
    return Array.from({ length: Number(this.#long()) }, () => this.read(type));
  }

  #grid() {
    const number = Number(this.#long());
    let grid = this.#grids.get(number);
    if (!grid) {
      const points = Array.from({ length: Number(this.#long()) / 8 }, () => this.#point());
      const [[lattice, isEndless], [left, top], [width, height], ...members] = points;
      /** @returns {Pair[]} */
      const all = () =>
        Array.from({ length: width * height }, (_, n) => [left + (n % width), top + Math.floor(n / width)]);
      const name = isEndless ? `${lattice}` : `${lattice} ${left} ${top} ${width} ${height}`;
      this.#grids.set(number, (grid = { name, cells: () => (members.length ? members : all()) }));
    }
    return grid;
  }

  /** @param {WireType} type @returns {unknown} */
  read([kind, parts, names]) {
    switch (kind) {
      case "int": {
        const long = this.#long();
        return Number.isSafeInteger(Number(long)) ? Number(long) : long;
      }
      case "real":
        return this.#view.getFloat64(this.#take(8), true);
      case "bool":
        return this.#byte() !== 0;
      case "char":
        return String.fromCodePoint(this.#view.getUint32(this.#take(4), true));
      case "text":
        return this.#items(["char", [], null]).join("");
      case "direction":
        return DIRECTIONS[this.#byte()];
      case "stride": {
        const way = DIRECTIONS[this.#byte()];
        return `${this.#long()} * ${way}`;
      }
      case "cell": {
        const grid = this.#grid();
        return new Cell(...this.#point(), grid);
      }
      case "list":
        return this.#items(parts[0]);
      case "set":
      case "cell bits":
        return new Members(this.#items(parts[0]));
      case "die":
        return new Die(this.#items(parts[0]));
      case "tuple":
        return parts.map((part) => this.read(part));
      case "union":
        return this.read(parts[Number(this.#long())]);
      case "record":
        return new Entries(parts.map((part, at) => [names?.[at], this.read(part)]));
      case "dict": {
        const [keys, values] = parts.map((part) => this.#items(part));
        return new Entries(keys.map((key, at) => [key, values[at]]));
      }
      case "board": {
        const [grid, values] = [this.#grid(), this.#items(parts[0])];
        return new Entries(
          grid.cells().map((cell, at) => [new Cell(...cell, grid), values[at]]),
          grid,
        );
      }
      case "plane":
        this.#grid();
        return "a plane";
      case "object": {
        // `targets/export/cubes.hpp` has the bits of an arrow die.
        const handle = Number(this.#long());
        const arrows = [0, 1, 2, 3, 4, 5].map((face) => DIRECTIONS[(handle >> (2 + 4 * face)) & 15]);
        return handle & 3 ? "…" : new Die(arrows, true);
      }
      case "null":
        return null;
    }
    throw new Error(`a page cannot hold a value of the kind ${kind}`);
  }
}
