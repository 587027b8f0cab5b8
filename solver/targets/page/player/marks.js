// What a layer of `show` puts on the board, as `views/scene/marks.py` reads it. Python has checked it on sample states.

import { apart, least } from "./geometry.js";
import { Entries, isBlank, itemsOf, pairOf, pairsOf, spelled } from "./values.js";
import { COMPASS, INITIALS } from "./wire.js";

/** @import { Geometry } from "./geometry.js" */
/** @import { Pair } from "./pack.d.ts" */
/** @typedef {{kind: string, cells: Pair[], text: string, color: string, times: number}} Mark */
/** @typedef {{geometry: Geometry, borders: Map<string, Pair[]>, colors: Map<string, string>}} Reading */

const WRITTEN = ["marks", "labels", "cages", "bodies"];

/** @param {unknown} value */
const textOf = (value) =>
  Array.isArray(value) ? value.map(spelled).join(" ") : value == null || value === true ? "" : spelled(value);

/** @param {string} kind @param {unknown} how @param {Reading} reading */
function styled(kind, how, { colors }) {
  const colorOf = (/** @type {unknown} */ words) =>
    /^#[\da-f]{6}$/i.exec(`${words}`)?.[0] ?? colors.get(`${words}`) ?? "";
  if (how instanceof Entries) {
    const details = new Map(how.entries);
    return {
      text: textOf(details.get("text")),
      color: colorOf(details.get("color")),
      times: Number(details.get("count") ?? 1),
    };
  }
  if (WRITTEN.includes(kind)) return { text: textOf(how), color: "", times: Number(how !== null && how !== false) };
  const plain = { text: "", color: "", times: 1 };
  if (!how || isBlank(how)) return { ...plain, times: 0 };
  if (typeof how === "number" && (kind === "lines" || kind === "edges")) return { ...plain, times: Math.min(how, 4) };
  if (how === true || how === 1 || how === "#") return plain;
  return colorOf(how) ? { ...plain, color: colorOf(how) } : { ...plain, text: spelled(how) };
}

/** @param {string} kind @param {unknown} value @returns {[unknown, unknown][]} */
function entriesOf(kind, value) {
  if (value instanceof Entries) return value.entries;
  const isOne = kind === "shade" || kind === "circles" ? pairOf(value) : kind !== "edges" && pairsOf(value)?.length;
  return (isOne ? [value] : (itemsOf(value) ?? [])).map((each) => [each, true]);
}

/** @param {string} kind @param {[unknown, unknown][]} entries @returns {Generator<[Pair[], unknown]>} */
function* groupsOf(kind, entries) {
  /** @type {Map<string, Pair[]>} */
  const named = new Map();
  for (const [key, value] of entries) {
    const [cell, cells, held] = [pairOf(key), pairsOf(key), pairsOf(value)];
    if (cells) yield [cells, value];
    else if (held && !cell) yield [held, key];
    else if (cell && value !== null && (kind === "regions" || !(isBlank(value) || value === "#")))
      named.set(spelled(value), [...(named.get(spelled(value)) ?? []), cell]);
  }
  for (const [name, cells] of named) yield [cells, kind === "cages" || name];
}

/** @param {Pair} cell @param {unknown} way @param {Geometry} geometry @returns {Pair[]} */
function beside(cell, way, geometry) {
  const angle = (Math.max(COMPASS.indexOf(`${way}`), INITIALS.indexOf(`${way}`.toLowerCase())) * Math.PI) / 4;
  const [x, y] = geometry.center(cell);
  /** @type {Pair} */
  const ahead = [x + geometry.size * Math.sin(angle), y - geometry.size * Math.cos(angle)];
  return [cell, least(geometry.around(cell), (near) => apart(geometry.center(near), ahead)) ?? cell];
}

/** @param {string} kind @param {unknown} value @param {Reading} reading @returns {Generator<[Pair[], unknown]>} */
function* placed(kind, value, { geometry, borders }) {
  const entries = entriesOf(kind, value);
  if (["regions", "cages", "bodies"].includes(kind)) return yield* groupsOf(kind, entries);
  for (const [key, how] of entries) {
    const [cell, cells, [first, second]] = [pairOf(key), pairsOf(key) ?? [], itemsOf(key) ?? []];
    const start = pairOf(first);
    if (kind === "lines") {
      for (let at = 1; at < cells.length; at++)
        if (`${cells[at - 1]}` !== `${cells[at]}`) yield [[cells[at - 1], cells[at]], how];
    } else if (kind !== "edges") yield [cell ? [cell] : [], how];
    else if (cell) for (const side of itemsOf(how) ?? []) yield [beside(cell, side, geometry), true];
    else if (start && typeof second === "string") yield [beside(start, second, geometry), how];
    else if (Array.isArray(first))
      yield [borders.get(spelled(key)) ?? borders.get(spelled([second, first])) ?? [], how];
    else yield [cells, how];
  }
}

/** @param {string} kind @param {unknown} value @param {Reading} reading @returns {Mark[]} */
export function marksOf(kind, value, reading) {
  const marks = [...placed(kind, value, reading)].map(([cells, how]) => ({
    kind,
    cells,
    ...styled(kind, how, reading),
  }));
  return marks.filter((mark) => mark.cells.length && mark.times > 0);
}
