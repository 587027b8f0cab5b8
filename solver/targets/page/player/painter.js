// The things that stand on one board, each with the way to draw it.

import { dieFromAbove } from "./dice.js";
import { shape } from "./dom.js";
import { INK, LINE, PAPER, PEN, ROUND, WALL, disc, inkOn, label, sprite, strokes } from "./drawing.js";
import { Geometry, apart, least, middle, through } from "./geometry.js";
import { Die, isBlank, spelled } from "./values.js";

/** @import { Backdrop, Look, Pair, PieceLook, Scenery } from "./pack.d.ts" */
/** @import { Mark } from "./marks.js" */
/** @import { Piece } from "./pieces.js" */
/**
 * Things with one `name` are alike, so that where one has gone and one has come, it has moved. `look` is whatever else
 * its picture depends on. One that `isFixed` is never moved or clicked.
 * @typedef {{name: string, look?: string, board: number, cells: Pair[], draw: () => SVGElement[], isUnder?: boolean,
 *   isFixed?: boolean, rolls?: boolean}} Thing
 */

const SPARE = ["#a3d39c", "#f8bd78", "#c4aee8", "#93e0e6", "#f9c6d5", "#c9a37c", "#f0908a"];

export class Palette {
  /** @param {Scenery} scenery */
  constructor(scenery) {
    this.looks = new Map(scenery.looks);
    this.tints = new Map(scenery.tints);
    this.colors = new Map(scenery.colors);
  }

  /** @type {(value: unknown) => Look} */
  look = (value) =>
    this.looks.get(spelled(value)) ?? {
      color: PAPER,
      face: PAPER,
      symbol: isBlank(value) ? "" : spelled(value),
      sprite: "",
    };

  /** @param {string} text */
  tint(text) {
    if (!this.tints.has(text)) this.tints.set(text, SPARE[this.tints.size % SPARE.length]);
    return this.tints.get(text) ?? PAPER;
  }
}

export class Painter {
  /** @param {Backdrop} backdrop @param {number} board @param {Palette} palette */
  constructor(backdrop, board, palette) {
    this.backdrop = backdrop;
    this.board = board;
    this.palette = palette;
    this.colors = palette.colors;
    this.geometry = new Geometry(backdrop);
    this.signs = new Map(backdrop.signs);
    this.borders = new Map(backdrop.borders);
  }

  /** A value on a cell. @param {Pair} cell @param {unknown} value @returns {Thing[]} */
  value(cell, value, ink = "") {
    const { geometry, backdrop, board, palette } = this;
    const [{ size }, at, look] = [geometry, geometry.center(cell), palette.look(value)];
    const isCovering = this.signs.has(spelled(cell));
    if (look.color === PAPER && !look.symbol && !look.sprite && !isCovering) return [];
    const edge = backdrop.hasLines && backdrop.isLettered && !isCovering ? LINE : "none";
    const draw = () => {
      const patch = shape("path", { d: geometry.outline(cell, isCovering ? 0.92 : 1), fill: look.color, stroke: edge });
      if (value instanceof Die) return [dieFromAbove(value, palette.look, at, size * 0.84)];
      const fill = (look.color === PAPER && ink) || inkOn(look.color);
      const sign = look.sprite ? sprite(at, look.sprite, size) : label(at, look.symbol, size / 2, size * 0.86, fill);
      return [
        ...(look.color !== PAPER || isCovering ? [patch] : []),
        ...(backdrop.isLettered || look.sprite ? [sign] : []),
      ];
    };
    return [{ name: `value ${spelled(value)}`, look: ink, board, cells: [cell], draw, isUnder: !isCovering }];
  }

  /** @param {Mark} mark @returns {Thing[]} */
  mark(mark) {
    const { kind, cells, text, color, times } = mark;
    if (kind === "marks") return this.value(cells[0], text, color || PEN);
    const name = `${kind} ${text} ${color}`;
    const isUnder = kind !== "bodies" && kind !== "labels";
    return [{ name, look: `${times}`, board: this.board, cells, draw: () => this.#drawn(mark), isUnder }];
  }

  /** @param {Mark} mark */
  #drawn({ kind, cells, text, color, times }) {
    const { geometry, palette } = this;
    const [{ size }, at] = [geometry, geometry.center(cells[0])];
    const tint = (/** @type {string} */ plain) => color || (text ? palette.tint(text) : plain);
    if (kind === "shade") return [shape("path", { d: geometry.outline(cells[0]), fill: tint(WALL), stroke: LINE })];
    if (kind === "circles") return [disc(at, tint(PAPER), size)];
    if (kind === "lines") return [strokes(cells.map(geometry.center), times, tint(PEN), size)];
    if (kind === "edges") return [strokes(geometry.edge(cells[0], cells[1]), times, tint(PEN), size)];
    if (kind === "bodies") return this.#body(cells, color || palette.tint(text), palette.look(text).symbol);
    if (kind === "regions")
      return [shape("path", { d: geometry.inset(cells, 0), stroke: INK, "stroke-width": 2.2, ...ROUND })];
    const dashes = {
      d: geometry.inset(cells, size * 0.09),
      stroke: color || INK,
      "stroke-dasharray": "3 2.5",
      fill: "none",
    };
    return [...(kind === "cages" ? [shape("path", dashes)] : []), this.#corner(cells[0], text, color || INK)];
  }

  /** @param {Pair} cell @param {string} words */
  #corner(cell, words, ink = INK) {
    const { size, isSquare, center } = this.geometry;
    const [[x, y], reach] = [center(cell), size * (isSquare ? 0.35 : 0.27)];
    const halo = { stroke: PAPER, "stroke-width": 2.5, "paint-order": "stroke" };
    return label([x - reach, y - reach], words, size * 0.27, size / 3, ink, halo);
  }

  /** @param {Pair[]} cells @param {string} fill @param {string} words */
  #body(cells, fill, words) {
    const { geometry } = this;
    const [{ size }, centers] = [geometry, cells.map(geometry.center)];
    const style = { d: geometry.inset(cells, size * 0.26), fill, "stroke-linejoin": "round", "fill-rule": "evenodd" };
    const mean = middle(centers);
    const nearest = least(centers, (center) => apart(center, mean)) ?? mean;
    return [
      shape("path", { ...style, stroke: INK, "stroke-width": size * 0.36 + Math.min(size / 14, 2.5) }),
      shape("path", { ...style, stroke: fill, "stroke-width": size * 0.36 }),
      label(apart(nearest, mean) < size * 0.75 ? mean : nearest, words, size * 0.45, size * 0.7, inkOn(fill)),
    ];
  }

  /** A `die` stands in for a token. @param {PieceLook} look @param {Piece} piece @param {Die} [die] @returns {Thing[]} */
  piece(look, { form, cells, label: own }, die) {
    const { geometry, board, palette } = this;
    const [size, words, name] = [Math.max(geometry.size, 12), own || look.symbol, `piece ${look.name} ${own}`];
    /** @param {() => SVGElement[]} draw @returns {Thing} */
    const whole = (draw) => ({ name, board, cells, draw });
    const corners = cells.flatMap((cell) => {
      const sign = size >= 24 && this.signs.get(spelled(cell));
      return sign
        ? [{ name: "corner", board, cells: [cell], draw: () => [this.#corner(cell, sign)], isFixed: true }]
        : [];
    });
    if (this.backdrop.name && form !== "scatter" && !die) {
      const style = { stroke: look.color, "stroke-width": size * 0.07, ...ROUND }; // the board's values must stay in view
      return [whole(() => [shape("path", { d: geometry.inset(cells, 1), ...style })])];
    }
    if (die && form === "token" && this.backdrop.isLettered) {
      const draw = () => [
        dieFromAbove(die, palette.look, geometry.center(cells[0]), size * (geometry.isSquare ? 0.94 : 0.66)),
      ];
      return [{ ...whole(draw), look: spelled(die), rolls: true }, ...corners];
    }
    if (form === "body")
      return [whole(() => this.#body(cells, own ? palette.tint(own) : look.color, words)), ...corners];
    if (form === "path" && cells.length > 1 && cells.every((cell, at) => !at || geometry.touch(cell, cells[at - 1]))) {
      const d = through(cells.map(geometry.center));
      const line = (/** @type {string} */ stroke, more = 0) =>
        shape("path", { d, stroke, "stroke-width": size / 2 + more, ...ROUND });
      const head = () => label(geometry.center(cells[0]), words || "•", size * 0.36, size / 2, inkOn(look.color));
      return [whole(() => [line(INK, 2.5), line(look.color), head()]), ...corners];
    }
    const tokens = cells.map((cell, at) => {
      const [center, text] = [geometry.center(cell), form === "path" && cells.length > 1 ? String(at) : words];
      const draw = () => [
        sprite(center, look.sprite, size * this.backdrop.pieceScale),
        label(center, text, size * 0.36, size * 0.56, inkOn(look.color)),
      ];
      return { name: `${name} ${text}`, board, cells: [cell], draw };
    });
    return [...tokens, ...corners];
  }
}
