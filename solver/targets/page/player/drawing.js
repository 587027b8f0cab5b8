// The strokes that boards and sheets share, in the manner of `views/svg/draw_boards.py`.

import { shape } from "./dom.js";
import { apart, minus, through } from "./geometry.js";

/** @import { Pair } from "./pack.d.ts" */

export const [INK, LINE, PAPER, PEN, WALL] = ["#1f2630", "#aab2bd", "#ffffff", "#1d5fc2", "#454d5a"];
export const ROUND = { fill: "none", "stroke-linecap": "round", "stroke-linejoin": "round" };

/** @param {string} color */
export function inkOn(color) {
  const [red, green, blue] = [1, 3, 5].map((at) => parseInt(color.slice(at, at + 2), 16));
  return 0.299 * red + 0.587 * green + 0.114 * blue > 135 ? INK : PAPER;
}

/** Centred, and no wider than `room`. @param {Pair} at @param {string} words @param {number} size @param {number} room */
export function label([x, y], words, size, room, fill = INK, more = {}) {
  const letters = [...words];
  if (letters.length > 12) letters.splice(11, Infinity, "…");
  const fitted = Math.min(size, room / (0.67 * letters.length));
  const style = { "font-size": fitted, "text-anchor": "middle", "font-weight": 600, fill, ...more };
  return shape("text", { x, y: y + fitted * 0.35, ...style }, letters.join(""));
}

/** One of the pack's sprites, which are drawn for a cell of 100. @param {Pair} at @param {string} markup @param {number} size */
export function sprite([x, y], markup, size) {
  return Object.assign(shape("g", { transform: `translate(${x} ${y}) scale(${size / 100})` }), { innerHTML: markup });
}

/** Side by side. @param {Pair[]} ends @param {number} times @param {string} stroke @param {number} size of a cell */
export function strokes(ends, times, stroke, size) {
  const [dx, dy] = minus(ends[1], ends[0]).map((each) => (each / apart(ends[0], ends[1])) * size * 0.17);
  const lanes = Array.from({ length: times }, (_, lane) => lane - (times - 1) / 2);
  const d = lanes.map((lane) => through(ends.map(([x, y]) => [x - dy * lane, y + dx * lane]))).join("");
  return shape("path", { d, stroke, "stroke-width": size * (times > 1 ? 0.07 : 0.12), ...ROUND });
}

/** @param {Pair} at @param {string} fill @param {number} size of a cell */
export const disc = ([cx, cy], fill, size) =>
  shape("circle", { cx, cy, r: size * 0.4, fill, stroke: INK, "stroke-width": size / 26 });

/** A ground's picture, with groups to draw in under its symbols and over them. @param {string} markup */
export function canvas(markup) {
  const holder = Object.assign(document.createElement("div"), { innerHTML: markup });
  const svg = /** @type {SVGSVGElement} */ (holder.firstElementChild);
  const under = /** @type {SVGGElement} */ (svg.querySelector(".under"));
  const [over, signals] = [shape("g"), shape("g", { class: "signals" })];
  under.parentNode?.append(over, signals);
  const { width, height } = svg.viewBox.baseVal;
  svg.style.setProperty("--shape", String(width / height));
  svg.style.setProperty("--widest", `${Math.max(2.6 * width, 280)}px`);
  Object.assign(svg, { tabIndex: 0, role: "application", ariaLabel: "The board" }).classList.add("board");

  /** @param {MouseEvent} event @returns {Pair} */
  function pointOf(event) {
    const { x, y } = new DOMPoint(event.clientX, event.clientY).matrixTransform(under.getScreenCTM()?.inverse());
    return [x, y];
  }
  return { svg, under, over, signals, pointOf };
}
