// The board that is painted on. The solver's own picture of it lies underneath, and shows wherever it is up to date.

import { draw, find } from "./dom.js";
import { areSame, cellsOf, DRAWN, OUTSIDE, RUNS, sizeOf } from "./edits.js";

/** @import { Cell, Clue, Drawing, Field, Rows } from "./messages.js" */
/** @import { State } from "./painting.js" */
/** @import { Tools } from "./tools.js" */
/** A drawing, and the data that it shows. @typedef {{drawing: Drawing, state: State}} Backdrop */

const canvas = find("canvas", SVGSVGElement);
const [backdropLayer, tileLayer, markLayer] = ["backdrop", "tiles", "marks"].map((id) => find(id, SVGGElement));
const UNIT = 40; // between the centres of neighbours
const HEIGHT = Math.sqrt(3) / 2; // between rows of hexagons whose centres are 1 apart
const RUN = 0.55 * UNIT; // from one number of a clue to the next
/** By `String(cell)`. @type {Map<string, {cell: Cell, shape: SVGElement, label: SVGElement}>} */
const tiles = new Map();
let [laidOut, lattice] = ["", "square"];

/** @param {Cell} cell @returns {[number, number]} */
function centre([x, y]) {
  const shift = (/** @type {number} */ line) => (line % 2 === (lattice.startsWith("even") ? 0 : 1) ? 0.5 : 0);
  if (lattice === "square") return [x * UNIT, y * UNIT];
  if (lattice === "axial") return [(x + y / 2) * UNIT, y * HEIGHT * UNIT];
  return lattice.endsWith("row")
    ? [(x + shift(y)) * UNIT, y * HEIGHT * UNIT]
    : [x * HEIGHT * UNIT, (y + shift(x)) * UNIT];
}

/** @param {Cell} cell */
function corners(cell, scale = 1) {
  const [count, radius] = lattice === "square" ? [4, UNIT / Math.SQRT2] : [6, UNIT / Math.sqrt(3)];
  const [[x, y], first] = [centre(cell), lattice.endsWith("column") ? 0 : Math.PI / count];
  const angles = Array.from({ length: count }, (_, corner) => first + (2 * Math.PI * corner) / count);
  return angles.map((angle) => [x + scale * radius * Math.cos(angle), y + scale * radius * Math.sin(angle)]);
}

/** @param {Element} layer @param {string} tag @param {Record<string, string | number>} attributes */
function added(layer, tag, attributes, words = "") {
  const element = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, String(value));
  element.textContent = words;
  return layer.appendChild(element);
}

/** @param {Cell} cell @param {string} className */
const ring = (cell, className) =>
  added(markLayer, "polygon", { points: corners(cell, 0.88).join(" "), class: className, "data-at": String(cell) });

/** The room for runs depends only on the size, so that the board never moves under a stroke. @param {Tools} tools */
function layOut(tools) {
  const { painting, rows, board } = tools;
  const [width, height] = sizeOf(rows);
  const outside = painting.fieldsThatAre(OUTSIDE).map(({ edit }) => edit);
  const layout = JSON.stringify([board.lattice, board.edit, width, height, outside]);
  if (layout === laidOut) return;
  [laidOut, lattice] = [layout, board.lattice];
  /** @type {Cell[]} */
  const cells = rows
    .flatMap((row, y) => row.map((_, x) => /** @type {Cell} */ ([x, y])))
    .filter((cell) => tools.isOnBoard(cell));
  for (let y = 0; y < height && outside.includes("row_clues"); y++) cells.push([-1, y]);
  for (let x = 0; x < width && outside.includes("column_clues"); x++) cells.push([x, -1]);
  tileLayer.replaceChildren();
  tiles.clear();
  let [left, top, right, bottom] = [0, 0, 0, 0];
  if (RUNS.includes(board.edit)) [left, top] = [width, height].map((side) => -UNIT * 0.6 - RUN * Math.ceil(side / 2));
  for (const cell of cells) {
    const isFrame = board.edit === "framed" && ([0, width - 1].includes(cell[0]) || [0, height - 1].includes(cell[1]));
    const isOutside = isFrame || Math.min(...cell) < 0;
    const [points, [x, y]] = [corners(cell, isOutside ? 0.82 : 1), centre(cell)];
    const shape = added(tileLayer, "polygon", { points: points.join(" "), "data-x": cell[0], "data-y": cell[1] });
    shape.classList.toggle("outside", isOutside);
    tiles.set(String(cell), { cell, shape, label: added(tileLayer, "text", { x, y }) });
    for (const [x, y] of points)
      [left, top, right, bottom] = [Math.min(left, x), Math.min(top, y), Math.max(right, x), Math.max(bottom, y)];
  }
  const [across, down] = [right - left + 10, bottom - top + 10];
  canvas.setAttribute("viewBox", `${left - 5} ${top - 5} ${across} ${down}`);
  canvas.setAttribute("width", String(across * Math.max(0.35, Math.min(1.3, 540 / Math.max(across, down)))));
}

/** Whether the drawing is of this board, cell for cell. @param {Tools} tools @param {Drawing} drawing */
export function fitsBoard({ board, rows, all }, drawing) {
  const sides = sizeOf(rows).map((side) => (board.edit === "framed" ? side - 2 : side));
  return board === all[0].fields[0] && areSame(drawing.shape, [board.lattice, ...sides]);
}

/** It is cut off at the board's edge, since the clues outside have tiles of their own. @param {Drawing} drawing */
function showBackdrop({ svg, first, cell, shape: [, width, height] }, inset = 0) {
  const [scale, [x, y]] = [UNIT / cell, centre([inset, inset])];
  draw(backdropLayer, svg);
  backdropLayer.setAttribute("transform", `translate(${x} ${y}) scale(${scale}) translate(${-first[0]} ${-first[1]})`);
  const edge = cell * 0.57;
  const box = {
    x: first[0] - edge,
    y: first[1] - edge,
    width: (width - 1) * cell + 2 * edge,
    height: (height - 1) * cell + 2 * edge,
  };
  for (const [name, value] of Object.entries(box)) find("board-edge", SVGRectElement).setAttribute(name, String(value));
  backdropLayer.setAttribute("clip-path", lattice === "square" ? "url(#on-board)" : "none");
}

/** @param {Tools} tools @param {Rows | undefined} drawn the rows as the backdrop shows them */
function showTiles(tools, drawn) {
  const { painting, board, rows } = tools;
  const [beside, above] = OUTSIDE.map((edit) => painting.fieldsThatAre([edit])[0]);
  for (const { cell, shape, label } of tiles.values()) {
    const [x, y] = cell;
    const field = x < 0 ? beside : y < 0 ? above : board;
    const sign = field === board ? rows[y][x] : (painting.contents[field.name][Math.max(x, y)] ?? field.empty);
    const isOutside = shape.classList.contains("outside");
    const isCovered = !isOutside && drawn !== undefined && (board.edit === "rooms" || drawn[y]?.[x] === sign);
    const { symbol, color, ink } = tools.swatchOf(field, board.edit === "rooms" && field === board ? "" : sign);
    const words = isCovered || (isOutside && sign === field.empty) ? "" : symbol;
    shape.classList.toggle("covered", isCovered);
    if (shape.dataset.sign === sign && shape.getAttribute("fill") === color && label.textContent === words) continue;
    shape.dataset.sign = sign;
    shape.setAttribute("fill", color);
    label.setAttribute("fill", ink);
    label.setAttribute("font-size", String(UNIT * Math.min(0.48, 1.35 / Math.max(words.length, 1))));
    label.textContent = words;
  }
}

/** Path data for the sides between cells that are not in one area. @param {Cell[]} cells @param {(cell: Cell) => unknown} areaOf */
function borders(cells, areaOf, scale = 1) {
  const steps = [
    [0, 1],
    [-1, 0],
    [0, -1],
    [1, 0],
  ]; // across the side after each corner
  return cells
    .flatMap((cell) => {
      const points = corners(cell, scale);
      const isBorder = steps.map(([dx, dy]) => areaOf([cell[0] + dx, cell[1] + dy]) !== areaOf(cell));
      return steps.map((_, side) => (isBorder[side] ? `M${points[side]}L${points[(side + 1) % 4]}` : ""));
    })
    .join("");
}

/** @param {Field} field @param {string[]} item @param {string} className */
function drawItem({ edit }, item, className) {
  const cells = cellsOf(item);
  if (!cells.length) return;
  const [x, y] = centre(cells[0]);
  const group = added(markLayer, "g", { class: `${edit} ${className}`, "data-at": item[0] });
  if (edit === "groups" && className) {
    // A tint, since an outline would cover the label.
    for (const cell of cells) added(group, "polygon", { points: corners(cell).join(" ") });
  } else if (edit === "groups") {
    const inside = new Set(cells.map(String));
    added(group, "path", { d: borders(cells, (cell) => inside.has(String(cell)), 0.84) });
  } else {
    added(group, "path", { d: `M${cells.map(centre).join("L")}` });
    if (edit === "lines") added(group, "circle", { cx: x, cy: y, r: UNIT * 0.25 });
  }
  if (item[1] && !className)
    added(group, "text", { x: x - UNIT * 0.22, y: y - UNIT * 0.25, "font-size": UNIT * 0.28 }, item[1]);
}

/** @param {Field} field @param {number[][]} clues */
function drawRuns({ edit }, clues) {
  clues.forEach((runs, line) => {
    const group = added(markLayer, "g", { class: "runs", "data-at": `${edit} ${line}`, "font-size": UNIT * 0.44 });
    (runs.length ? runs : [0]).forEach((run, index, all) => {
      const [along, out] = [line * UNIT, -UNIT * 0.85 - RUN * (all.length - 1 - index)];
      const [x, y] = edit === "row_runs" ? [out, along] : [along, out];
      added(group, "text", { x, y, class: run ? "" : "none", "font-size": run > 9 ? "80%" : "100%" }, String(run));
    });
  });
}

/** A heavier line after every fifth cell, to count by. @param {Cell} size */
function drawGuides([width, height]) {
  const edge = (/** @type {number} */ line) => (line - 0.5) * UNIT;
  let d = "";
  for (let x = 5; x < width; x += 5) d += `M${edge(x)} ${edge(0)}V${edge(height)}`;
  for (let y = 5; y < height; y += 5) d += `M${edge(0)} ${edge(y)}H${edge(width)}`;
  added(markLayer, "path", { d });
}

/** @param {Tools} tools @param {Clue} clue */
function markConflict({ painting, board }, { name, at }) {
  const field = painting.sheet.fields.find((each) => each.name === name);
  if (!field) return;
  if (Array.isArray(at)) {
    if ((field === board && !RUNS.includes(field.edit)) || field.edit === "rooms") ring(at, "conflict");
  } else if (OUTSIDE.includes(field.edit)) {
    ring(field.edit === "row_clues" ? [-1, Number(at)] : [Number(at), -1], "conflict");
  } else if (DRAWN.includes(field.edit)) {
    const item = typeof at === "number" ? painting.contents[name][at] : [at];
    if (item) drawItem(field, item, "conflict");
  }
}

/** @param {Tools} tools @param {Backdrop | null} backdrop @param {Clue[]} conflict */
export function showBoard(tools, backdrop, conflict) {
  const { painting, board } = tools;
  const isPicture = RUNS.includes(board.edit);
  const shown = backdrop && !isPicture && fitsBoard(tools, backdrop.drawing) ? backdrop : null;
  layOut(tools);
  if (shown) showBackdrop(shown.drawing, board.edit === "framed" ? 1 : 0);
  else draw(backdropLayer, "");
  showTiles(tools, shown?.state.contents[board.name]);
  markLayer.replaceChildren();
  if (isPicture) drawGuides(sizeOf(tools.rows));
  for (const field of painting.sheet.fields) {
    const [content, drawn] = [painting.contents[field.name], shown?.state.contents[field.name]];
    if (RUNS.includes(field.edit)) drawRuns(field, content);
    if (field.edit === "rooms" && content && lattice === "square") {
      const cells = [...tiles.values()].map(({ cell }) => cell).filter((cell) => tools.isOnBoard(cell));
      added(markLayer, "path", { class: "walls", d: borders(cells, ([x, y]) => content[y]?.[x]) });
    }
    for (const item of DRAWN.includes(field.edit) ? content : []) {
      if (!drawn?.some((/** @type {string[]} */ each) => areSame(each, item))) drawItem(field, item, "");
    }
  }
  if (isPicture && backdrop?.state === painting.state) for (const cell of backdrop.drawing.open) ring(cell, "open");
  for (const clue of conflict) markConflict(tools, clue);
  const [field] = tools.tool.fields;
  if (tools.label !== undefined) drawItem(field, painting.contents[field.name][tools.picked], "picked");
  if (tools.cursor) ring(tools.cursor, "cursor");
}

/**
 * Reports the cells that the pointer goes over while it is down, even those that a quick hand skips.
 * @param {(cell: Cell, isRight: boolean) => void} onStart
 * @param {(cells: Cell[], middles: Cell[]) => void} onMove `middles` are those that it crossed near their centres
 */
export function followStrokes(onStart, onMove) {
  /** @type {PointerEvent | null} */
  let last = null;

  let start = canvas.getBoundingClientRect();

  /** If the page shifts during a stroke, the pointer counts as shifted too. @param {number} left @param {number} top */
  function tileAt(left, top) {
    const now = canvas.getBoundingClientRect();
    const [x, y] = [left + now.x - start.x, top + now.y - start.y];
    const shape = document.elementFromPoint(x, y);
    if (!(shape instanceof SVGElement && shape.dataset.x)) return null;
    const box = shape.getBoundingClientRect();
    const isMiddle = Math.hypot(x - box.x - box.width / 2, y - box.y - box.height / 2) < box.width * 0.42;
    return { cell: /** @type {Cell} */ ([Number(shape.dataset.x), Number(shape.dataset.y)]), isMiddle };
  }

  /** @param {PointerEvent} event */
  function begin(event) {
    start = canvas.getBoundingClientRect();
    if (document.activeElement instanceof HTMLElement) document.activeElement.blur(); // keys now go to the board
    const tile = tileAt(event.clientX, event.clientY);
    if (!tile) return;
    canvas.setPointerCapture(event.pointerId);
    last = event;
    onStart(tile.cell, event.button === 2);
  }

  // A mouse waits for `mousedown`, which does not come for the stray half of a double click.
  canvas.addEventListener("pointerdown", (event) => {
    canvas.onmousedown = null;
    if (event.pointerType !== "mouse") return begin(event);
    canvas.onmousedown = () => {
      canvas.onmousedown = null;
      begin(event);
    };
  });
  canvas.addEventListener("pointermove", (event) => {
    if (!last) return;
    const [{ clientX, clientY }, dx, dy] = [last, event.clientX - last.clientX, event.clientY - last.clientY];
    const steps = Math.ceil(Math.hypot(dx, dy) / 4) || 1;
    const crossed = Array.from({ length: steps }, (_, step) => (step + 1) / steps).flatMap(
      (share) => tileAt(clientX + dx * share, clientY + dy * share) ?? [],
    );
    last = event;
    onMove(
      crossed.map(({ cell }) => cell),
      crossed.flatMap(({ cell, isMiddle }) => (isMiddle ? [cell] : [])),
    );
  });
  canvas.addEventListener("lostpointercapture", () => (last = null));
  canvas.addEventListener("contextmenu", (event) => event.preventDefault());
}
