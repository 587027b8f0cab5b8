// Colours, text, sprites and the picture to draw on, in the manner of `views/svg/svg.py`.

import { shape } from "./dom.js";

/** @import { Ground, Pair } from "./pack.d.ts" */

export const [INK, LINE, PAPER, PEN] = ["#1f2630", "#aab2bd", "#ffffff", "#1d5fc2"];
export const ROUND = { fill: "none", "stroke-linecap": "round", "stroke-linejoin": "round" };

const WIDE_LETTERS = /[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Hangul}\p{Emoji_Presentation}]/gu;

/** @type {(color: string, width: number) => object} */
export const halo = (stroke, width) => ({
  stroke,
  "stroke-width": width,
  "paint-order": "stroke",
  "stroke-linejoin": "round",
});
/** @type {(words: string, size: number) => number} */
export const widthOf = (words, size) => [...words.replace(WIDE_LETTERS, "..")].length * size * 0.62;
/** @param {string} words */
export const clipped = (words) => ([...words].length > 12 ? `${[...words].slice(0, 11).join("")}…` : words);

/** Dark or light, whichever shows on the colour. @param {string} color */
export function inkOn(color) {
  const [red, green, blue] = [1, 3, 5].map((at) => parseInt(color.slice(at, at + 2), 16));
  return 0.299 * red + 0.587 * green + 0.114 * blue > 135 ? INK : PAPER;
}

/** Centred, and no wider than `room`. @param {Pair} at @param {string} words @param {number} size @param {number} room */
export function label([x, y], words, size, room, fill = INK, more = {}) {
  const fitted = Math.min(size, room / widthOf(clipped(words), 1.08));
  const style = { "font-size": fitted, "text-anchor": "middle", "font-weight": 600, fill, ...more };
  return shape("text", { x, y: y + fitted * 0.35, ...style }, clipped(words));
}

/** One of the pack's sprites, which are drawn for a cell of 100. @param {Pair} at @param {string} markup @param {number} size */
export function sprite([x, y], markup, size) {
  return Object.assign(shape("g", { transform: `translate(${x} ${y}) scale(${size / 100})` }), { innerHTML: markup });
}

/** A ground's picture, with a group to draw in at each level of the stack. @param {Ground} ground */
export function canvas({ picture, size }) {
  const holder = Object.assign(document.createElement("div"), { innerHTML: picture });
  const svg = /** @type {SVGSVGElement} */ (holder.firstElementChild);
  const slots = [...svg.querySelectorAll("g")].filter((group) => group.dataset.level);
  const levels = Object.fromEntries(slots.map((group) => [Number(group.dataset.level), group]));
  const highlights = shape("g", { class: "highlights" });
  slots[0].parentNode?.append(highlights);
  const { width, height } = svg.viewBox.baseVal;
  svg.style.setProperty("--shape", String(width / height));
  svg.style.setProperty("--widest", `${Math.max(2.6 * width, 280)}px`);
  svg.dataset.cell = String(size);
  Object.assign(svg, { tabIndex: 0, role: "application", ariaLabel: "The board" }).classList.add("board");

  /** @param {MouseEvent} event @returns {Pair} */
  function pointOf(event) {
    const { x, y } = new DOMPoint(event.clientX, event.clientY).matrixTransform(slots[0].getScreenCTM()?.inverse());
    return [x, y];
  }
  return { svg, levels, highlights, pointOf };
}
