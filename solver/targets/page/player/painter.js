// The things that stand on one board, each with the way to draw it.

import { dieFromAbove } from "./dice.js";
import { shape } from "./dom.js";
import { INK, PAPER, ROUND, halo, inkOn, label, sprite } from "./drawing.js";
import { through } from "./geometry.js";
import { MarkPainter } from "./primitives.js";
import { Die, isBlank, spelled } from "./values.js";

/** @import { Backdrop, Look, Pair, PieceLook, DrawingData } from "./pack.d.ts" */
/** @import { Mark } from "./marks.js" */
/** @import { Piece } from "./pieces.js" */
/** @import { Stacked } from "./primitives.js" */
/**
 * Things with one `name` are alike, so that where one has gone and one has come, it has moved. `look` is whatever else
 * its picture depends on. One that `isFixed` is never moved or clicked. A straight line has `ends`.
 * @typedef {{name: string, look?: string, board: number, cells: Pair[], draw: () => Stacked, isPiece?: boolean,
 *   isFixed?: boolean, isOutside?: boolean, rolls?: boolean, ends?: Pair[], words?: string}} Thing
 */

const SPARE = ["#a3d39c", "#f8bd78", "#c4aee8", "#93e0e6", "#f9c6d5", "#c9a37c", "#f0908a"];

/** @type {(level: number, ...elements: SVGElement[]) => Stacked} */
const onLevel = (level, ...elements) => elements.map((element) => [level, element]);

export class Palette {
  /** @param {Partial<DrawingData>} drawing */
  constructor(drawing = {}) {
    this.looks = new Map(drawing.looks);
    this.tints = new Map(drawing.tints);
    this.colors = new Map(drawing.colors);
  }

  /** @type {(value: unknown) => Look} */
  look = (value) =>
    this.looks.get(spelled(value)) ?? {
      color: PAPER,
      face: PAPER,
      symbol: isBlank(value) ? "" : spelled(value),
      sprite: "",
      words: "",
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
    this.marks = new MarkPainter(backdrop, palette);
    this.geometry = this.marks.geometry;
    this.signs = new Map(backdrop.signs);
    this.borders = new Map(backdrop.borders);
  }

  /** A value on a cell, over the `background` that a mark gives. @param {Pair} cell @param {unknown} value @returns {Thing[]} */
  value(cell, value, ink = "", background = "") {
    const { geometry, backdrop, board, palette } = this;
    const [at, look] = [geometry.center(cell), palette.look(value)];
    const coversSign = this.signs.has(spelled(cell));
    if (value instanceof Die) return [this.#die("die", cell, value), ...this.#corners([cell])];
    if (look.color === PAPER && !look.symbol && !look.sprite && !coversSign) return [];
    const draw = () => {
      const { cells, values } = backdrop.levels;
      const behind = background || look.color;
      const drawn = [];
      if (coversSign) drawn.push(...onLevel(values, this.#cover(cell, behind, Boolean(background))));
      else if (look.color !== PAPER) drawn.push(...onLevel(cells, this.marks.filled(cell, look.color)));
      if (look.sprite) drawn.push(...onLevel(values, sprite(at, look.sprite, geometry.size)));
      else if (backdrop.isLettered) drawn.push(...onLevel(values, this.#symbol(at, look.symbol, behind, ink)));
      return drawn;
    };
    return [
      {
        name: `value ${spelled(value)}`,
        look: `${ink} ${background}`,
        board,
        cells: [cell],
        draw,
        isPiece: coversSign,
        words: look.words || look.symbol,
      },
    ];
  }

  /** Hides the board's own sign. A small one fits inside a circle. @param {Pair} cell @param {string} fill @param {boolean} isSmall */
  #cover(cell, fill, isSmall) {
    const [cx, cy] = this.geometry.center(cell);
    if (isSmall) return shape("circle", { cx, cy, r: this.geometry.size * 0.37, fill });
    return shape("path", { d: this.geometry.outline(cell, 0.92), fill });
  }

  /** @param {Pair} at @param {string} words @param {string} behind @param {string} ink */
  #symbol(at, words, behind, ink) {
    const { size, symbolSize } = this.backdrop;
    const isInked = ink && inkOn(behind) === INK;
    const style = { "font-weight": isInked ? 400 : 600, ...halo(behind, symbolSize / 4) };
    return label(at, words, symbolSize, size * 0.86, isInked ? ink : inkOn(behind), style);
  }

  /** @param {Mark} mark @returns {Thing} */
  mark(mark) {
    const { layer, cells, text, color, times, width } = mark;
    const { layers, levels } = this.backdrop;
    const [isPiece, isOutside] = [layers[layer].is_piece, ["outside", "shapes"].includes(layers[layer].reads)];
    // The board's own signs cannot be taken out of its picture, so a piece is drawn over those that name it.
    const hidesSigns = isPiece && cells.some((cell) => this.signs.get(spelled(cell)) === text);
    /** @returns {Stacked} */
    const draw = () => this.marks.draw(mark).map(([level, element]) => [hidesSigns ? levels.values : level, element]);
    const name = `${layer} ${text} ${isPiece && text ? "" : color}`; // a named piece may change colour as it moves
    const isLine = ["edges", "links"].includes(layers[layer].reads) && cells.length === 2;
    const about = { isPiece, isOutside, isFixed: isOutside, ends: isLine ? this.marks.pointsOf(mark) : undefined };
    return { name, look: `${times} ${width} ${color}`, board: this.board, cells, draw, ...about, words: text };
  }

  /** @param {string} name @param {Pair} cell @param {Die} die @returns {Thing} */
  #die(name, cell, die) {
    const { geometry, backdrop, board, palette } = this;
    const size = geometry.size * (geometry.isSquare ? 0.94 : 0.66);
    const draw = () => onLevel(backdrop.levels.pieces, dieFromAbove(die, palette.look, geometry.center(cell), size));
    const words = `a die with ${spelled(die.faces[0])} on top`;
    return { name, look: spelled(die), board, cells: [cell], draw, isPiece: true, rolls: true, words };
  }

  /** The signs of the cells that a piece covers. @param {Pair[]} cells @returns {Thing[]} */
  #corners(cells) {
    return cells.flatMap((cell) => {
      const sign = this.geometry.size >= 24 && this.signs.get(spelled(cell));
      if (!sign) return [];
      const draw = () => onLevel(this.backdrop.levels.pieces, this.#corner(cell, sign));
      return [{ name: "corner", board: this.board, cells: [cell], draw, isFixed: true }];
    });
  }

  /** @param {Pair} cell @param {string} words */
  #corner(cell, words) {
    const { size, isSquare, center } = this.geometry;
    const [x, y] = center(cell);
    const [dx, dy] = isSquare ? [0.36, 0.34] : [0.27, 0.27];
    return label([x - size * dx, y - size * dy], words, size * 0.27, size / 3, INK, halo(PAPER, 2.5));
  }

  /** A `die` stands in for a token. @param {PieceLook} look @param {Piece} piece @param {Die} [die] @returns {Thing[]} */
  piece(look, { form, cells, label: own }, die) {
    const { geometry, backdrop, board, palette } = this;
    const size = Math.max(geometry.size, 12);
    const words = own || look.symbol;
    /** @param {() => SVGElement[]} draw @param {Partial<Thing>} more @returns {Thing} */
    const thing = (draw, more = {}) => {
      const stacked = () => onLevel(backdrop.levels.pieces, ...draw());
      return {
        name: `piece ${look.name} ${own}`,
        board,
        cells,
        draw: stacked,
        isPiece: true,
        words: `${look.words} ${own}`.trim(),
        ...more,
      };
    };
    const corners = this.#corners(cells);
    if (backdrop.name && form !== "scatter" && !die && !look.isStyled) {
      const style = { stroke: look.color, "stroke-width": size * 0.07, ...ROUND }; // the board's values must stay in view
      return [thing(() => [shape("path", { d: geometry.inset(cells, 1), ...style })])];
    }
    const first = geometry.center(cells[0]);
    if (die && form === "token" && backdrop.isLettered)
      return [this.#die(`piece ${look.name} ${own}`, cells[0], die), ...corners];
    const isChain =
      look.isChain && cells.length > 1 && cells.slice(1).every((cell, before) => geometry.touch(cell, cells[before]));
    if (form === "body" || (form === "path" && isChain)) {
      const color = own ? palette.tint(own) : look.color;
      const width = size * (cells.length < 12 || form === "body" ? 0.62 : 0.4);
      const head = words || (form === "path" && cells.length > 2 ? "•" : "");
      const draw = () => {
        const links = (/** @type {Pair} */ a) =>
          cells.filter((b) => a === b || geometry.touch(a, b)).map((b) => [a, b]);
        const lines = form === "path" ? [cells] : cells.flatMap(links);
        const d = lines.map((line) => through(line.map(geometry.center))).join("");
        return [
          shape("path", { d, stroke: INK, "stroke-width": width + 2.5, ...ROUND }),
          shape("path", { d, stroke: color, "stroke-width": width, ...ROUND }),
          label(first, head, size * 0.36, size * 0.56, inkOn(color)),
        ];
      };
      return [thing(draw), ...corners];
    }
    const tokens = cells.map((cell, at) => {
      const [center, text] = [geometry.center(cell), form === "path" && cells.length > 1 ? String(at) : words];
      const draw = () => [
        sprite(center, look.sprite, size * backdrop.pieceScale),
        label(center, text, size * 0.36, size * 0.56, inkOn(look.color)),
      ];
      return thing(draw, { name: `piece ${look.name} ${own} ${text}`, cells: [cell] });
    });
    return [...tokens, ...corners];
  }
}
