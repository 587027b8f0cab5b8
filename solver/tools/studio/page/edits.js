// What strokes and resizing do to the content of each kind of field. Nothing here changes its arguments.

/** @import { Cell, Field, Rows } from "./messages.js" */

export const GRIDS = ["cells", "framed", "rooms"];
export const OUTSIDE = ["row_clues", "column_clues"];
export const RUNS = ["row_runs", "column_runs"];
/** Their content is a list of items. An item has the names of its cells, and in a map also a label. */
export const DRAWN = ["lines", "pairs", "groups"];
export const [INK, NO_INK] = ["#", "."];
const ROOM_LABELS = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ";

/** @param {unknown} one @param {unknown} other */
export const areSame = (one, other) => one === other || JSON.stringify(one) === JSON.stringify(other);
/** @param {Rows} rows @returns {Cell} */
export const sizeOf = (rows) => [rows[0]?.length ?? 0, rows.length];
/** @param {Cell[]} cells @param {Cell} cell */
export const holds = (cells, [x, y]) => cells.some((each) => each[0] === x && each[1] === y);

/** @param {Cell} size @param {(x: number, y: number) => string} signAt */
export function rowsOf([width, height], signAt) {
  return Array.from({ length: height }, (_, y) => Array.from({ length: width }, (_, x) => signAt(x, y)));
}

/** @param {Rows} rows @param {Cell[]} cells @param {string} sign */
export function withSign(rows, cells, sign) {
  const changed = rows.map((row) => [...row]);
  for (const [x, y] of cells) if (x >= 0 && x < (changed[y]?.length ?? 0)) changed[y][x] = sign;
  return changed;
}

/** The lengths of the runs of ink in each row or each column. @param {Rows} picture @param {string} edit */
export function runsOf(picture, edit) {
  const lines = edit === "row_runs" ? picture : picture[0].map((_, x) => picture.map((row) => row[x]));
  return lines.map((line) =>
    line
      .join("")
      .split(NO_INK)
      .filter(Boolean)
      .map((run) => run.length),
  );
}

/** A label that no room has. @param {Rows} rooms */
function newLabel(rooms) {
  const taken = new Set(rooms.flat());
  let number = 1;
  while (taken.has(String(number))) number++;
  return [...ROOM_LABELS].find((label) => !taken.has(label)) ?? String(number);
}

/** The cells that are joined to `start` and have its label. @param {Rows} rooms @param {Cell} start */
function roomAt(rooms, start) {
  const [label, found] = [rooms[start[1]][start[0]], new Map([[String(start), start]])];
  for (const [x, y] of found.values()) {
    /** @type {Cell[]} */
    const neighbours = [
      [x - 1, y],
      [x + 1, y],
      [x, y - 1],
      [x, y + 1],
    ];
    for (const near of neighbours) if (rooms[near[1]]?.[near[0]] === label) found.set(String(near), near);
  }
  return [...found.values()];
}

/**
 * Makes the cells a new room, or with `extend` adds them to the room of the first. If that cuts another room in
 * parts, each part gets a label of its own.
 * @param {Rows} old @param {Cell[]} cells @param {boolean} extend
 */
export function withRoom(old, cells, extend) {
  const [x, y] = cells[0];
  const isThereAlready = cells.every(([x, y]) => old[y][x] === old[cells[0][1]][cells[0][0]]);
  if (isThereAlready && (extend || roomAt(old, cells[0]).length === cells.length)) return old;
  let rooms = withSign(old, cells, extend ? old[y][x] : newLabel(old));
  for (const label of new Set(cells.map(([x, y]) => old[y][x]))) {
    /** @type {Cell[]} */
    let left = rooms.flatMap((row, y) => row.flatMap((each, x) => (each === label ? [[x, y]] : [])));
    for (let part = 0; left.length; part++) {
      const room = roomAt(rooms, left[0]);
      const inside = new Set(room.map(String));
      if (part) rooms = withSign(rooms, room, newLabel(rooms));
      left = left.filter((cell) => !inside.has(String(cell)));
    }
  }
  return rooms;
}

/** @param {string[]} item @returns {Cell[]} */
export function cellsOf(item) {
  return [...item[0].matchAll(/r(\d+)c(\d+)/gi)].map(([, row, column]) => [Number(column) - 1, Number(row) - 1]);
}

/** @param {Cell[]} cells */
const namesOf = (cells) => cells.map(([x, y]) => `r${y + 1}c${x + 1}`).join(" ");

/**
 * The items with what a stroke over these cells draws, and the index of the item that the stroke was about.
 * A stroke that starts in a group extends it. A click on a line or a pair only picks it.
 * @param {Field} field @param {string[][]} items @param {Cell[]} stroke
 * @returns {[string[][], number]}
 */
export function withItem(field, items, stroke) {
  const at = items.findLastIndex((item) => holds(cellsOf(item), stroke[0]));
  const label = field.type === "map" ? [field.empty] : [];
  if (field.edit === "groups") {
    const old = at < 0 ? [] : cellsOf(items[at]);
    const added = stroke.filter((cell) => !holds(old, cell));
    if (!added.length) return [items, at];
    const names = namesOf([...old, ...added].sort((a, b) => a[1] - b[1] || a[0] - b[0]));
    return at < 0 ? [[...items, [names, ...label]], items.length] : [items.with(at, items[at].with(0, names)), at];
  }
  if (stroke.length < 2) return [items, at];
  const cells = field.edit === "pairs" ? stroke.slice(0, 2) : stroke;
  const spellings = [cells, ...(field.edit === "pairs" ? [cells.toReversed()] : [])].map(namesOf);
  const twin = items.findIndex((item) => spellings.includes(namesOf(cellsOf(item))));
  return twin < 0 ? [[...items, [namesOf(cells), ...label]], items.length] : [items, twin];
}

/** @param {string[][]} items @param {Cell[]} stroke */
export function withoutItems(items, stroke) {
  return items.filter((item) => !cellsOf(item).some((cell) => holds(stroke, cell)));
}

/** Where a line of a resized grid was before, or -1 if it is new. @param {string} edit @param {number} at @param {number} now @param {number} before */
const source = (edit, at, now, before) =>
  edit !== "framed" ? at : at === now - 1 ? before - 1 : at < before - 1 ? at : -1;

/** @param {string[]} item @param {Cell} size */
const liesWithin = (item, [width, height]) => cellsOf(item).every(([x, y]) => x < width && y < height);

/**
 * The content on a board of another size. Cells come and go on the right and at the bottom, inside any frame.
 * @param {Pick<Field, "edit" | "empty">} field @param {any} content @param {Cell} size
 */
export function resized({ edit, empty }, content, [width, height]) {
  if (content === null) return null;
  if (OUTSIDE.includes(edit)) {
    return Array.from({ length: edit === "row_clues" ? height : width }, (_, at) => content[at] ?? empty);
  }
  if (DRAWN.includes(edit)) {
    return content.filter((/** @type {string[]} */ item) => liesWithin(item, [width, height]));
  }
  if (!GRIDS.includes(edit)) return content;
  const [oldWidth, oldHeight] = sizeOf(content);
  if (edit === "rooms") {
    return rowsOf([width, height], (x, y) => content[Math.min(y, oldHeight - 1)][Math.min(x, oldWidth - 1)]);
  }
  return rowsOf(
    [width, height],
    (x, y) => content[source(edit, y, height, oldHeight)]?.[source(edit, x, width, oldWidth)] ?? empty,
  );
}

/**
 * The content of a board of this size, together with whatever `uncut` has beyond that board.
 * @param {Pick<Field, "edit" | "empty">} field @param {any} content @param {Cell} size @param {any} uncut
 */
export function laidOver(field, content, size, uncut) {
  const { edit } = field;
  if (!content || !uncut) return content;
  if (OUTSIDE.includes(edit)) return [...content, ...uncut.slice(content.length)];
  if (DRAWN.includes(edit)) {
    const has = (/** @type {string[][]} */ items, /** @type {string[]} */ item) =>
      items.some((each) => areSame(each, item));
    const kept = uncut.filter((/** @type {string[]} */ item) => has(content, item) || !liesWithin(item, size));
    return [...kept, ...content.filter((/** @type {string[]} */ item) => !has(kept, item))];
  }
  if (!GRIDS.includes(edit)) return content;
  const [width, height] = sizeOf(uncut).map((side, axis) => Math.max(side, size[axis]));
  /** @type {Rows} */
  let rows = resized(field, uncut, [width, height]);
  if (edit === "rooms") {
    // A room drawn since may have taken the label of one that was cut off.
    const inside = new Set(resized(field, uncut, size).flat());
    for (const label of new Set(content.flat())) {
      if (inside.has(label) || !uncut.flat().includes(label)) continue;
      const other = newLabel([...rows, ...content]);
      rows = rows.map((row) => row.map((each) => (each === label ? other : each)));
    }
  }
  return rowsOf(
    [width, height],
    (x, y) => content[source(edit, y, height, size[1])]?.[source(edit, x, width, size[0])] ?? rows[y][x],
  );
}

/** The content with nothing drawn in it. @param {Field} field @param {any} content */
export function cleared({ edit, empty, is_optional }, content) {
  if (edit === "rooms") return is_optional ? null : rowsOf(sizeOf(content), () => ROOM_LABELS[0]);
  if (GRIDS.includes(edit)) return rowsOf(sizeOf(content), () => empty);
  if (OUTSIDE.includes(edit)) return content.map(() => empty);
  return DRAWN.includes(edit) ? [] : content;
}

/** An entry of `given`, for work that cannot be saved. @param {Field} field @param {any} content */
export function asYaml({ name, edit, type, style, lattice }, content) {
  if (GRIDS.includes(edit) && content) {
    const isSpaced = style !== "letters" || content.flat().some((/** @type {string} */ sign) => sign.length > 1);
    const rows = content.map((/** @type {string[]} */ row) =>
      style === "lists" ? row : row.join(isSpaced ? " " : ""),
    );
    const note = style === "staggered" ? `  # hexagons: ${lattice}` : "";
    return `${name}:${note}${rows.map((/** @type {unknown} */ row) => `\n    - ${JSON.stringify(row)}`).join("")}`;
  }
  if (edit === "text" && type !== "text") return `${name}: ${content || "null"}`;
  let value = content;
  if (DRAWN.includes(edit)) value = type === "map" ? Object.fromEntries(content) : content.flat();
  if (RUNS.includes(edit)) value = content.map((/** @type {number[]} */ runs) => (runs.length ? runs : [0]));
  return `${name}: ${JSON.stringify(value)}`;
}
