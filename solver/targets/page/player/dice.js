// Dice: on a cell, unfolded so that every face shows, and rolling.

import { animate, shape } from "./dom.js";
import { INK, inkOn, label } from "./drawing.js";
import { spelled } from "./values.js";

/** @import { Look, Pair } from "./pack.d.ts" */
/** @import { Die } from "./values.js" */
/** @typedef {(value: unknown) => Look} Looks */

const FACES = ["top", "bottom", "north", "south", "east", "west"];
const UNFOLDED = [
  [1, 1],
  [3.15, 1],
  [1, 0],
  [1, 2],
  [2, 1],
  [0, 1],
];
const LEANING = /** @type {const} */ ([
  [2, 0, -38],
  [4, 38, 0],
  [3, 0, 38],
  [5, -38, 0],
]);
const PIPS = [
  [-26, 26],
  [26, -26],
  [-26, -26],
  [26, 26],
  [-26, 0],
  [26, 0],
];

/** What is on each face, as it lies when the die is unfolded. @param {Die} die */
function printed({ faces, hasArrows }) {
  /** @type {(top: string, bottom: string, east?: string, west?: string) => Record<string, string>} */
  const signs = (top, bottom, east = "→", west = "←") => ({ north: "↑", south: "↓", east, west, top, bottom });
  const byFace = [
    signs("", ""),
    signs("", "", "←", "→"),
    signs("↓", "↑"),
    signs("↑", "↓"),
    signs("←", "→"),
    signs("→", "←"),
  ];
  return hasArrows ? faces.map((way, at) => byFace[at][`${way}`]) : faces;
}

/** On a square from -50 to 50. @param {Die} die @param {number} at @param {Looks} looks @param {number} weight */
function face(die, at, looks, weight) {
  const [value, look] = [printed(die)[at], looks(printed(die)[at])];
  const style = { fill: look.face, stroke: INK, "stroke-width": weight };
  const square = shape("rect", { x: -50, y: -50, width: 100, height: 100, rx: 8, ...style });
  const isPipped = (/** @type {unknown} */ n) =>
    typeof n === "number" && n >= 1 && n <= 6 && looks(n).symbol === String(n);
  if (!die.faces.every(isPipped))
    return [square, label([0, 0], look.symbol || spelled(value), 56, 84, inkOn(look.face))];
  const count = Number(value);
  const pips = count % 2 ? [...PIPS.slice(0, count - 1), [0, 0]] : PIPS.slice(0, count);
  return [square, ...pips.map(([cx, cy]) => shape("circle", { cx, cy, r: 9.5, fill: inkOn(look.face) }))];
}

/** The four sides lean out around the top. @param {Die} die @param {Looks} looks @param {Pair} at @param {number} size */
export function dieFromAbove(die, looks, [x, y], size) {
  const sides = LEANING.flatMap(([at, dx, dy], turn) => {
    const { face: fill, symbol } = looks(printed(die)[at]);
    const style = { fill, stroke: INK, "stroke-width": 2, transform: `rotate(${90 * turn})` };
    const words = label([dx, dy], symbol || spelled(printed(die)[at]), 21, dx ? 22 : 50, inkOn(fill), {
      "font-weight": 400,
    });
    return [shape("path", { d: "M-50 -50H50L26 -26H-26z", ...style }), words];
  });
  const top = shape("g", { transform: "scale(.52)" }, ...face(die, 0, looks, 7));
  return shape("g", { transform: `translate(${x} ${y}) scale(${size / 100})` }, ...sides, top);
}

/** @param {Die} die @param {Looks} looks */
export function unfolded(die, looks) {
  const faces = UNFOLDED.map(([x, y], at) =>
    shape("g", { transform: `translate(${104 * x + 54} ${104 * y + 54})` }, ...face(die, at, looks, at ? 3 : 8)),
  );
  const words = FACES.map((name, at) => `${name} ${spelled(die.faces[at])}`).join(", ");
  const caption = label([382, 84], "bottom", 26, 120, "currentColor", { "font-weight": 400 });
  return shape("svg", { viewBox: "0 0 440 316", class: "net", role: "img", "aria-label": words }, ...faces, caption);
}

/** The old top narrows to the far edge as the new one opens from the near edge. @param {Element} before @param {Element} after @param {Pair} step */
export function roll(before, after, [dx, dy]) {
  const flat = Math.abs(dx) >= Math.abs(dy) ? "scale(0, 1)" : "scale(1, 0)";
  const posed = (/** @type {number} */ share, /** @type {string} */ scale) => ({
    transform: `translate(${dx * share}px, ${dy * share}px) ${scale}`,
  });
  animate(after, [posed(-1.5, flat), posed(0, "scale(1, 1)")], 220);
  animate(before, [posed(0, "scale(1, 1)"), posed(1.5, flat)], 220).onfinish = () => before.remove();
}
