// The language's values. Lists are arrays, and directions are their names.

/** @typedef {{name: string, cells: () => [number, number][]}} Grid */

export class Cell {
  /** @param {number} x @param {number} y @param {Grid} grid */
  constructor(x, y, grid) {
    this.x = x;
    this.y = y;
    this.grid = grid;
  }
}

export class Members {
  /** @param {unknown[]} items */
  constructor(items) {
    this.items = items;
  }
}

/** A dict, a record, or a board. */
export class Entries {
  /** @param {[unknown, unknown][]} entries @param {Grid} [grid] a board's */
  constructor(entries, grid) {
    this.entries = entries;
    this.grid = grid;
  }
}

export class Die {
  /** @param {unknown[]} faces top, bottom, north, south, east, west; with arrows, the way that each points */
  constructor(faces, hasArrows = false) {
    this.hasArrows = hasArrows;
    this.faces = faces;
  }
}

export const isBlank = (/** @type {unknown} */ value) => [" ", ".", "_", "", null].some((blank) => blank === value);

/** Of a list or a set. @param {unknown} value @returns {unknown[] | null} */
export const itemsOf = (value) => (Array.isArray(value) ? value : value instanceof Members ? value.items : null);

/** A cell or a plain pair. @param {unknown} value @returns {[number, number] | null} */
export function pairOf(value) {
  if (value instanceof Cell) return [value.x, value.y];
  return Array.isArray(value) && value.length === 2 && value.every(Number.isInteger) ? [value[0], value[1]] : null;
}

/** Of a list or a set that has nothing else. @param {unknown} value */
export function pairsOf(value) {
  const pairs = itemsOf(value)?.map(pairOf);
  return pairs?.every((pair) => pair !== null) ? pairs : null;
}

/** As a legend's key spells it. @param {unknown} value @returns {string} */
export function spelled(value) {
  /** @param {unknown} item */
  const quoted = (item) => (typeof item === "string" ? `'${item}'` : spelled(item));
  if (value instanceof Cell) return `(${value.x}, ${value.y})`;
  if (typeof value === "number" && value % 1) return String(Number(value.toPrecision(12)));
  if (Array.isArray(value)) return `(${value.map(quoted).join(", ")}${value.length === 1 ? "," : ""})`;
  if (value instanceof Members) return `{${value.items.map(quoted).join(", ")}}`;
  if (value instanceof Entries) return `{${value.entries.map((entry) => entry.map(quoted).join(": ")).join(", ")}}`;
  return value instanceof Die ? `Die${spelled(value.faces)}` : String(value);
}

/** For a player to read. @param {unknown} value @returns {string} */
export function inWords(value) {
  if (value === null || typeof value === "boolean") return value ? "yes" : value === null ? "none" : "no";
  if (value instanceof Entries) return value.entries.map((entry) => entry.map(inWords).join(": ")).join("; ") || "none";
  const items = itemsOf(value);
  return items
    ? items.map((item) => (itemsOf(item) ? `(${inWords(item)})` : inWords(item))).join(", ") || "none"
    : spelled(value);
}
