// What a layer of `show` puts on the board, as `views/scene/marks.py` reads it. Python has checked it on sample states.

import { distance, least } from "./geometry.js";
import { BANK_SCALE } from "./primitives.js";
import { Cell, Entries, isBlank, itemsOf, pairOf, pairsOf, spelled } from "./values.js";
import { COMPASS, wayNamed } from "./wire.js";

/** @import { Geometry } from "./geometry.js" */
/** @import { Backdrop, LayerKind, Pair } from "./pack.d.ts" */
/** @typedef {{layer: string, cells: Pair[], text: string, color: string, times: number, width?: number}} Mark */
/** @typedef {{backdrop: Backdrop, geometry: Geometry, borders: Map<string, Pair[]>, colors: Map<string, string>}} Board */
/** The cells of each mark, and the value that says how to draw it. @typedef {Generator<[Pair[], unknown]>} Placed */

const NARROWEST_BANK = 6; // cells

/** @param {unknown} value */
function textOf(value) {
  if (Array.isArray(value)) return value.map(spelled).join(" ");
  return value == null || value === true ? "" : spelled(value);
}

const directionOf = (/** @type {unknown} */ name) => wayNamed(`${name}`.replace(/[-_ ]/g, ""));
/** @type {(cells: Pair[]) => Pair[]} */
const byColumn = (cells) => cells.toSorted((a, b) => a[0] - b[0] || a[1] - b[1]);
/** @type {(cells: Pair[]) => Pair[]} */
const byRow = (cells) => cells.toSorted((a, b) => a[1] - b[1] || a[0] - b[0]);

/** Null if nothing is to be drawn. @param {LayerKind} kind @param {unknown} how @param {Board} board */
function styled(kind, how, { colors }) {
  const colorOf = (/** @type {unknown} */ words) =>
    /^#[\da-f]{6}$/i.exec(`${words}`)?.[0] ?? colors.get(`${words}`) ?? "";
  const plain = { text: "", color: "", times: 1 };
  if (kind.value === "unused") return plain;
  if (how instanceof Entries) {
    const { text, color, count, width } = Object.fromEntries(how.entries);
    return { text: textOf(text), color: colorOf(color), times: Number(count ?? 1), width: Number(width ?? 0) };
  }
  if (kind.value === "text")
    return how === null || how === false || (how === "." && kind.skips_dots) ? null : { ...plain, text: textOf(how) };
  if (!how || isBlank(how) || itemsOf(how)?.length === 0) return null;
  if (typeof how === "number" && kind.value === "count") return { ...plain, times: Math.min(how, 4) };
  if (how === true || how === 1 || how === "#") return plain;
  return colorOf(how) ? { ...plain, color: colorOf(how) } : { ...plain, text: spelled(how) };
}

/** @param {LayerKind} kind @param {unknown} value @returns {[unknown, unknown][]} */
function entriesOf({ reads }, value) {
  if (value instanceof Entries) return value.entries;
  const takesGroups = ["groups", "links", "paths", "shapes"].includes(reads);
  const isOneKey = reads === "cells" ? pairOf(value) : takesGroups && pairsOf(value)?.length;
  return (isOneKey ? [value] : (itemsOf(value) ?? [])).map((key) => [key, true]);
}

/** @param {LayerKind} kind @param {[unknown, unknown][]} entries @returns {Placed} */
function* groupsOf(kind, entries) {
  /** @type {Map<string, Pair[]>} */
  const named = new Map();
  for (const [key, value] of entries) {
    const [cell, cells, held] = [pairOf(key), pairsOf(key), pairsOf(value)];
    if (cells) yield [byRow(cells), value];
    else if (held && !cell) yield [byRow(held), key];
    else if (cell && value !== null && (kind.divides_board || !(isBlank(value) || value === "#")))
      named.set(spelled(value), [...(named.get(spelled(value)) ?? []), cell]);
  }
  for (const [name, cells] of named) yield [byRow(cells), kind.is_piece ? name : true];
}

/** A cell and the next one that way. @param {Pair} cell @param {unknown} way @param {Board} board @returns {Pair[]} */
function stepFrom(cell, way, { geometry }) {
  const angle = (COMPASS.indexOf(directionOf(way)) * Math.PI) / 4;
  const [x, y] = geometry.center(cell);
  /** @type {Pair} */
  const ahead = [x + geometry.size * Math.sin(angle), y - geometry.size * Math.cos(angle)];
  return [cell, least(geometry.around(cell), (near) => distance(geometry.center(near), ahead)) ?? cell];
}

/** @param {unknown} key @param {unknown} how @param {Board} board @returns {Placed} */
function* edgesOf(key, how, board) {
  const [first, second] = itemsOf(key) ?? [];
  const [cell, start] = [pairOf(key), pairOf(first)];
  if (cell) for (const side of itemsOf(how) ?? []) yield [stepFrom(cell, side, board), true];
  else if (start && typeof second === "string") yield [stepFrom(start, second, board), how];
  else if (!Array.isArray(first)) yield [pairsOf(key) ?? [], how];
  else yield [board.borders.get(spelled(key)) ?? board.borders.get(spelled([second, first])) ?? [], how];
}

/** The cells that meet at a centre, a border or a corner. @param {unknown} key @param {Board} board */
function cellsAt(key, board) {
  if (key instanceof Cell) return pairsOf([key]) ?? [];
  if (pairOf(key)) return board.borders.get(spelled(key)) ?? [];
  return [...edgesOf(key, true, board)][0][0];
}

/** From a list of cells, or from a drawing. @param {unknown} value @returns {Pair[]} */
function shapeOf(value) {
  const text = `${itemsOf(value)?.join("\n") ?? value}`;
  const isPadded = !text.trim().includes("\n") && /[.0]/.test(text);
  const rows = text.split(/[\n/]/).map((row) => [...(isPadded ? row.trim() : row)]);
  const signs = rows.flatMap((row, y) => row.flatMap((sign, x) => (sign.trim() ? [{ sign, x, y }] : [])));
  const left = Math.min(...signs.map(({ x }) => x));
  const pitch = signs.some(({ x }) => (x - left) % 2) ? 1 : 2; // spaces may stand between the cells
  const filled = signs.filter(({ sign }) => !".0".includes(sign));
  return byRow(pairsOf(value) ?? filled.map(({ x, y }) => /** @type {Pair} */ ([(x - left) / pitch, y])));
}

/** Moves the shapes into rows that start at (0, 0). @param {Mark[]} shapes @param {Board} board @returns {Mark[]} */
function sideBySide(shapes, { geometry, backdrop }) {
  const stride = geometry.isSquare ? 1 : 2; // an odd step would bend a shape of hexagons
  const floor = (/** @type {number} */ number) => Math.floor(number / stride) * stride;
  let [left, top, bottom] = [0, 0, 0];
  return shapes.map((shape) => {
    const axes = [0, 1].map((axis) => shape.cells.map((cell) => cell[axis]));
    const first = axes.map((each) => floor(Math.min(...each)));
    const [width, height] = axes.map((each, axis) => floor(Math.max(...each) + 1 - first[axis]) + stride);
    if (left && (left + width - 1) * BANK_SCALE > Math.max(backdrop.boardWidth, NARROWEST_BANK))
      [left, top] = [0, bottom];
    /** @type {Pair[]} */
    const cells = shape.cells.map(([x, y]) => [x - first[0] + left, y - first[1] + top]);
    [left, bottom] = [left + width, Math.max(bottom, top + height)];
    return { ...shape, cells };
  });
}

/** @param {unknown} key @param {unknown} how @param {Board} board @returns {Placed} */
function* cluesOf(key, how, board) {
  const [first, way] = itemsOf(key) ?? [];
  const start = pairOf(first);
  const clues = start ? [how] : (itemsOf(how) ?? [...`${how}`]);
  const places = start ? [stepFrom(start, way, board)] : (board.backdrop.cluePlaces[directionOf(key)] ?? []);
  for (const [line, cells] of places.entries()) if (cells && !isBlank(clues[line])) yield [cells, clues[line]];
}

/** @param {LayerKind} kind @param {unknown} value @param {Board} board @returns {Placed} */
function* placed(kind, value, board) {
  const entries = entriesOf(kind, value);
  if (kind.reads === "groups") return yield* groupsOf(kind, entries);
  for (const [key, how] of entries) {
    const path = (pairsOf(key) ?? []).filter((cell, at, all) => `${cell}` !== `${all[at - 1]}`);
    if (kind.reads === "cells") yield [pairsOf([key]) ?? [], how];
    else if (kind.reads === "paths") yield [path, how];
    else if (kind.reads === "points") yield [byColumn(cellsAt(key, board)), how];
    else if (kind.reads === "shapes") yield [shapeOf(key), how];
    else if (kind.reads === "outside") yield* cluesOf(key, how, board);
    else if (kind.reads === "edges") for (const [cells, its] of edgesOf(key, how, board)) yield [byColumn(cells), its];
    else for (let step = 1; step < path.length; step++) yield [byColumn(path.slice(step - 1, step + 1)), how];
  }
}

/** @param {string} layer @param {unknown} value @param {Board} board @returns {Mark[]} */
export function marksOf(layer, value, board) {
  const kind = board.backdrop.layers[layer];
  const marks = [...placed(kind, value, board)].flatMap(([cells, how]) => {
    const style = styled(kind, how, board);
    return cells.length && style && style.times > 0 ? [{ layer, cells, ...style }] : [];
  });
  return kind.reads === "shapes" ? sideBySide(marks, board) : marks;
}
