// The board that is painted on: squares or hexagons, and strokes over them.

import { find } from "./dom.js";

/** @import { Swatch } from "./socket.js" */

const canvas = find("canvas", SVGSVGElement);
const HEIGHT = Math.sqrt(3) / 2; // between rows of hexagons whose centres are 1 apart
/** @type {{shape: SVGElement, label: SVGElement}[][]} */
let tiles = [];
let laidOut = "";

/** @param {string} lattice @param {number} x @param {number} y @returns {[number, number]} */
function centre(lattice, x, y) {
  if (lattice === "square") return [x, y];
  if (lattice === "axial") return [x + y / 2, y * HEIGHT];
  const shift = (/** @type {number} */ line) => (line % 2 === (lattice.startsWith("even") ? 0 : 1) ? 0.5 : 0);
  return lattice.endsWith("row") ? [x + shift(y), y * HEIGHT] : [x * HEIGHT, y + shift(x)];
}

/** @param {string} tag @param {Record<string, string | number>} attributes */
function added(tag, attributes) {
  const element = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, String(value));
  return canvas.appendChild(element);
}

/** @param {string} lattice @param {string[][]} cells */
function layOut(lattice, cells) {
  const size = Math.max(12, Math.min(44, Math.floor(480 / Math.max(cells.length, cells[0]?.length ?? 1))));
  const [count, radius] = lattice === "square" ? [4, size / Math.SQRT2] : [6, size / Math.sqrt(3)];
  const first = lattice.endsWith("column") ? 0 : Math.PI / count;
  const angles = Array.from({ length: count }, (_, corner) => first + (2 * Math.PI * corner) / count);
  const margin = lattice === "square" ? size / 2 + 1 : radius + 1;
  let [width, height] = [0, 0];
  canvas.replaceChildren();
  tiles = cells.map((row, y) =>
    row.map((_, x) => {
      const [across, down] = centre(lattice, x, y);
      const [left, top] = [across * size + margin, down * size + margin];
      [width, height] = [Math.max(width, left + margin), Math.max(height, top + margin)];
      const points = angles.map((angle) => [left + radius * Math.cos(angle), top + radius * Math.sin(angle)]).join(" ");
      const shape = added("polygon", { points, "data-x": x, "data-y": y });
      return { shape, label: added("text", { x: left, y: top, "font-size": size * 0.45 }) };
    }),
  );
  canvas.setAttribute("viewBox", `0 0 ${width} ${height}`);
  canvas.setAttribute("width", String(width));
}

/** @param {string} lattice @param {string[][]} cells @param {(sign: string) => Swatch} swatchOf */
export function showCells(lattice, cells, swatchOf) {
  const layout = `${lattice} ${cells.length} ${cells[0]?.length}`;
  if (layout !== laidOut) layOut(lattice, cells);
  laidOut = layout;
  tiles.forEach((row, y) =>
    row.forEach(({ shape, label }, x) => {
      const { sign, symbol, color, ink } = swatchOf(cells[y]?.[x] ?? "");
      if (shape.dataset.sign === sign && shape.getAttribute("fill") === color && label.textContent === symbol) return;
      shape.dataset.sign = sign;
      shape.setAttribute("fill", color);
      label.setAttribute("fill", ink);
      label.textContent = symbol;
    }),
  );
}

/**
 * Reports the cells that the pointer goes over while it is down, even those that a quick hand skips.
 * @param {() => void} onStart
 * @param {(cells: [number, number][], erases: boolean) => void} onCells
 */
export function followStrokes(onStart, onCells) {
  /** @type {PointerEvent | null} */
  let last = null;

  /** @param {PointerEvent} from @param {PointerEvent} to */
  function sweep(from, to) {
    const [dx, dy] = [to.clientX - from.clientX, to.clientY - from.clientY];
    const steps = Math.ceil(Math.hypot(dx, dy) / 5) || 1;
    /** @type {[number, number][]} */
    const cells = [];
    for (let step = 1; step <= steps; step++) {
      const shape = document.elementFromPoint(from.clientX + (dx * step) / steps, from.clientY + (dy * step) / steps);
      if (!(shape instanceof SVGElement && shape.dataset.x)) continue;
      cells.push([Number(shape.dataset.x), Number(shape.dataset.y)]);
    }
    last = to;
    onCells(cells, to.buttons === 2);
  }

  canvas.addEventListener("pointerdown", (event) => {
    canvas.setPointerCapture(event.pointerId);
    onStart();
    sweep(event, event);
  });
  canvas.addEventListener("pointermove", (event) => last && sweep(last, event));
  canvas.addEventListener("lostpointercapture", () => (last = null));
  canvas.addEventListener("contextmenu", (event) => event.preventDefault());
}
