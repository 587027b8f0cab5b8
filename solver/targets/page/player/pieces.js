// Which values belong on a board, as in `views/scene/pieces.py`.

import { Cell, Entries, Members, itemsOf, pairOf, pairsOf, spelled } from "./values.js";

/** @import { Pair } from "./pack.d.ts" */
/** @typedef {{form: "token" | "scatter" | "body" | "path", cells: Pair[], label: string}} Piece */

/** @param {unknown} value @returns {Piece[]} */
export function piecesOf(value) {
  const [cell, cells] = [pairOf(value), pairsOf(value)];
  if (cell) return [{ form: "token", cells: [cell], label: "" }];
  if (cells?.length) return [{ form: value instanceof Members ? "scatter" : "path", cells, label: "" }];
  /** @type {[string, unknown][]} */
  const held =
    value instanceof Entries
      ? value.entries.filter(([key]) => !pairOf(key) && !pairsOf(key)).map(([key, item]) => [spelled(key), item])
      : (itemsOf(value) ?? []).map((item, at) => [value instanceof Members ? "" : String(at), item]);
  return held.flatMap(
    /** @returns {Piece[]} */ ([label, item]) => {
      const body = pairsOf(item);
      if (body?.length) return [{ form: "body", cells: body, label }];
      const [first, ...rest] = Array.isArray(item) ? item : [item];
      if (!(first instanceof Cell)) return [];
      return [{ form: "token", cells: [[first.x, first.y]], label: rest.map(spelled).join(" ") || label }];
    },
  );
}

/** From a dict whose keys are cells, or runs of them. @param {unknown} value @returns {[Pair, unknown][]} */
export function valuesByCell(value) {
  return (value instanceof Entries ? value.entries : []).flatMap(([key, item]) => {
    const cell = pairOf(key);
    const cells = cell ? [cell] : (pairsOf(key) ?? []);
    const parts = typeof item === "string" ? [...item] : itemsOf(item);
    const isSpread = !cell && Array.isArray(key) && parts?.length === cells.length;
    return cells.map((each, at) => /** @type {[Pair, unknown]} */ ([each, isSpread ? parts[at] : item]));
  });
}

/** The name of the grid of the first cell in it. @param {unknown} value @returns {string | undefined} */
export function gridIn(value) {
  if (value instanceof Cell) return value.grid.name;
  return (value instanceof Entries ? value.entries : itemsOf(value))?.map(gridIn).find(Boolean);
}
