// Marks as SVG, by the primitives of their layers (`language/primitives.py`), as `views/svg/draw_marks.py` draws them.

import { shape } from "./dom.js";
import { INK, LINE, PAPER, PEN, ROUND, clipped, halo, inkOn, label, sprite, widthOf } from "./drawing.js";
import { Geometry, distance, least, middle, minus, through } from "./geometry.js";

/** @import { Anchor, Ground, Pair, Primitive, Size } from "./pack.d.ts" */
/** @import { Mark } from "./marks.js" */
/** @import { Palette } from "./painter.js" */
/** Elements, each with its level in the stack. @typedef {[number, SVGElement][]} Stacked */

export const BANK_SCALE = 0.4;
const BETWEEN_LINES = 0.17; // cells

/** @type {(start: Pair, end: Pair) => number[]} */
const heading = (start, end) => minus(end, start).map((each) => each / distance(start, end));

export class MarkPainter {
  /** @param {Ground} ground @param {Palette} palette */
  constructor(ground, palette) {
    this.ground = ground;
    this.palette = palette;
    this.geometry = new Geometry(ground);
  }

  /** A page draws only marks that vary. @param {Mark} mark */
  colorOf({ layer, text, color }) {
    const kind = this.ground.layers[layer];
    if (color) return color;
    if (kind.color === "palette" || (kind.value !== "text" && text)) return this.palette.tint(text);
    return kind.color === "pen" ? PEN : kind.color;
  }

  /** @param {Pick<Mark, "layer" | "cells">} mark */
  pointsOf({ layer, cells }) {
    const isEdge = this.ground.layers[layer]?.reads === "edges";
    return isEdge ? this.geometry.edge(cells[0], cells[1]) : cells.map(this.geometry.center);
  }

  /** @param {Mark} mark @returns {Stacked} */
  draw(mark) {
    return this.ground.layers[mark.layer].drawing.flatMap(
      /** @returns {Stacked} */ (part) => this.#primitive(part, mark).map((element) => [part.level, element]),
    );
  }

  /** @param {Pair} cell @param {string} fill */
  filled(cell, fill) {
    const edges = this.ground.hasLines ? { stroke: LINE } : { "shape-rendering": "crispEdges" };
    return shape("path", { d: this.geometry.outline(cell), fill, ...edges });
  }

  /** @param {Primitive} part @param {Mark} mark @returns {SVGElement[]} */
  #primitive(part, mark) {
    const { size } = this.geometry;
    const color = this.colorOf(mark);
    switch (part.type) {
      case "Fill":
        return mark.cells.map((cell) => this.filled(cell, color));
      case "Outline":
        return this.#outline(part, mark, color);
      case "Stroke":
        return [this.#stroke(part, mark, color)];
      case "Disc": {
        const [cx, cy] = this.#point(part.at, mark);
        const style = { fill: color, stroke: INK, "stroke-width": size * part.edge };
        return [shape("circle", { cx, cy, r: size * part.radius, ...style })];
      }
      case "Polygon":
        return [shape("path", { d: `${through(this.#corners(part, mark))}z`, fill: part.color || color })];
      case "Miniature":
        return [this.#miniature(mark, color)];
      case "Sprite":
        return [sprite(this.#point(part.at, mark), this.palette.look(mark.text).sprite, size * part.scale)];
      case "Text":
        return size >= part.smallest_cell ? this.#text(part, mark, color) : [];
      case "ClueRow":
        return this.ground.isLettered ? this.#clues(part, mark, color) : [];
    }
  }

  /** @param {Size} size */
  #pixels({ cells, least, most }) {
    return Math.min(Math.max(this.geometry.size * cells, least), most);
  }

  /** @param {Anchor} anchor @param {Mark} mark @returns {Pair} */
  #point(anchor, mark) {
    const { size, isSquare } = this.geometry;
    const points = this.pointsOf(mark);
    let [x, y] = points[anchor.point === "last" ? points.length - 1 : 0];
    if (anchor.point === "middle") {
      const mean = middle(points);
      const nearest = least(points, (point) => Math.round(1000 * distance(point, mean))) ?? mean;
      [x, y] = distance(nearest, mean) < size * 0.75 ? mean : nearest; // a ring's mean is not on it
    }
    const [dx, dy] = isSquare ? anchor.on_squares : anchor.on_hexagons;
    return [x + size * dx, y + size * dy];
  }

  /** @param {Primitive & {type: "Outline"}} part @param {Mark} mark @param {string} color */
  #outline(part, mark, color) {
    const d = this.geometry.inset(mark.cells, this.geometry.size * part.inset);
    const width = this.#pixels(part.width);
    if (part.rim) {
      const style = { d, fill: color, "stroke-linejoin": "round", "fill-rule": "evenodd" };
      return [
        shape("path", { ...style, stroke: INK, "stroke-width": width + this.#pixels(part.rim) }),
        shape("path", { ...style, stroke: color, "stroke-width": width }),
      ];
    }
    const style = part.dashes ? { fill: "none", "stroke-dasharray": part.dashes } : ROUND;
    return [shape("path", { d, stroke: color, "stroke-width": width, ...style })];
  }

  /** @param {Primitive & {type: "Stroke"}} part @param {Mark} mark @param {string} color */
  #stroke(part, mark, color) {
    const { size, hasDoubledLines, hasWrittenValues } = this.ground;
    const stroke = part.pale && color === PEN && hasWrittenValues ? part.pale : color;
    let width = color === INK ? part.ink_width : part.width;
    if (hasDoubledLines || mark.times > 1) width = part.doubled_width;
    if (mark.width) width = mark.width / 100;
    const points = this.pointsOf(mark);
    let d = "";
    for (let step = 1; step < points.length; step++) {
      const [dx, dy] = heading(points[step - 1], points[step]);
      for (let lane = 0; lane < mark.times; lane++) {
        const aside = (lane - (mark.times - 1) / 2) * size * BETWEEN_LINES;
        d += through(points.slice(step - 1, step + 1).map(([x, y]) => [x - dy * aside, y + dx * aside]));
      }
    }
    return shape("path", { d, stroke, "stroke-width": Math.max(size * width, 1), ...ROUND });
  }

  /** @param {Primitive & {type: "Polygon"}} part @param {Mark} mark @returns {Pair[]} */
  #corners(part, mark) {
    const { size, layers } = this.ground;
    const [x, y] = this.#point(part.at, mark);
    const [before, last] = this.pointsOf(mark).slice(-2);
    const isLine = ["links", "paths", "edges"].includes(layers[mark.layer].reads);
    const [dx, dy] = isLine && last ? heading(before, last) : [1, 0];
    return part.corners.map(([u, v]) => [x + (u * dx - v * dy) * size, y + (u * dy + v * dx) * size]);
  }

  /** @param {Primitive & {type: "Text"}} part @param {Mark} mark @param {string} color */
  #text(part, mark, color) {
    const { size } = this.geometry;
    const every = mark.text.match(/\S+/g) ?? [];
    if (part.among !== null && part.among !== every.length) return [];
    if (part.yields_to_sprite && this.palette.look(mark.text).sprite) return [];
    let words = part.word === null ? mark.text : (every[part.word] ?? "").replace(/^\.$/, "");
    if (part.is_symbol) [words, color] = [this.palette.look(words).symbol, inkOn(color)];
    const style = { "font-weight": part.weight, "text-anchor": part.align };
    if (part.halo) Object.assign(style, halo(PAPER, size * part.halo));
    const axes = [0, 1].map((axis) => mark.cells.map((cell) => cell[axis]));
    const [width, height] = axes.map((each) => Math.max(...each) - Math.min(...each) + 1);
    const spreads = part.spreads && this.geometry.isSquare && width * height === mark.cells.length;
    const room = part.room + (spreads ? width - 1 : 0);
    return [label(this.#point(part.at, mark), words, this.#pixels(part.size), size * room, color, style)];
  }

  /** @param {Mark} mark @param {string} fill */
  #miniature({ cells }, fill) {
    const { size, bottom } = this.ground;
    const [left, top] = this.geometry.center([0, 0]);
    /** @type {(corner: Pair) => Pair} */
    const small = ([x, y]) => [(x - left + size) * BANK_SCALE, (y - top + size * 1.5) * BANK_SCALE + bottom];
    const d = cells.map((cell) => `${through(this.geometry.corners(cell, 0.9).map(small))}z`).join("");
    return shape("path", { d, fill });
  }

  /** @param {Primitive & {type: "ClueRow"}} part @param {Mark} mark @param {string} color */
  #clues(part, mark, color) {
    const cellSize = this.geometry.size;
    const size = cellSize * (cellSize > 30 ? part.size : part.small_cell_size);
    const [start, end] = this.pointsOf(mark);
    const [dx, dy] = heading(start, end);
    const isLevel = Math.abs(dy) < 0.01;
    const items = [...(mark.text.match(/\S+/g) ?? [])];
    if ((isLevel ? dx : dy) < 0) items.reverse(); // to the left and above, reading order leads towards the board
    let along = distance(start, end) / 2 + size * 0.2;
    return items.map((item) => {
      const length = isLevel ? widthOf(clipped(item), size) + size * 0.6 : size * 1.25;
      const reach = along + length / 2;
      along += length;
      const room = isLevel ? length * 1.1 : cellSize * 0.95;
      return label([start[0] + dx * reach, start[1] + dy * reach], item, size, room, color);
    });
  }
}
