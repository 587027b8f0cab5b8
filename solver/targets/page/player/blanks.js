// The blanks on a constraint puzzle's board: where they are, and how their entries are drawn.

import { shape } from "./dom.js";
import { PEN, canvas, inkOn, label, sprite } from "./drawing.js";
import { CROSS } from "./entries.js";
import { cellName, middle, minus, through } from "./geometry.js";
import { Palette } from "./painter.js";
import { MarkPainter } from "./primitives.js";

/** @import { Ground, Group, Pair } from "./pack.d.ts" */
/** @import { Entry } from "./entries.js" */
/**
 * `points` has a cell's centre, or a line's ends. One that `isTyped` has too many choices to click through.
 * @typedef {{number: number, group: Group, cells: Pair[], points: Pair[], at: Pair, isTyped: boolean, isLine: boolean,
 *   element: SVGElement}} Blank
 */
/** What to point out, by the class that it is drawn in. @typedef {Record<string, {blanks?: number[], cells?: Pair[]}>} Highlights */

const [PENCIL, REVEALED] = ["#66707d", "#e07000"];

/** @param {Group} group @param {string} key */
export const choiceOf = ({ choices }, key) => choices.find((each) => each.key === key) ?? { key };

/** An entry in words. @param {Group} group @param {string} key */
export function wordsFor(group, key) {
  const { words, symbol, times = 1 } = choiceOf(group, key);
  if (!key) return "empty";
  if (group.places[0].length === 2 && group.kind !== "field") return times > 1 ? `${times} lines` : "a line";
  return words || symbol || (group.kind === "text" || group.kind === "field" ? key : "filled");
}

export class BlankBoard {
  /** @type {Map<Blank, Entry>} */
  #drawn = new Map();
  #revealed = shape("g", { class: "revealed", fill: REVEALED });
  /** The first row and column. @type {Pair} */
  #origin;

  /** @param {Ground} ground @param {Group[]} groups */
  constructor(ground, groups) {
    this.canvas = canvas(ground);
    this.canvas.highlights.before(this.#revealed);
    this.marks = new MarkPainter(ground, new Palette());
    this.geometry = this.marks.geometry;
    const places = groups.flatMap((group) =>
      group.places.map((place) => ({ group, cells: /** @type {Pair[]} */ (place) })),
    );
    /** @type {Blank[]} */
    this.blanks = places.flatMap(({ group, cells }, number) => {
      if (group.kind === "field") return [];
      const points = this.marks.pointsOf({ layer: group.kind, cells });
      const level = group.kind === "text" ? ground.levels.values : ground.layers[group.kind].drawing[0].level;
      const element = this.canvas.levels[level].appendChild(shape("g", { "data-blank": number }));
      const isTyped =
        group.kind === "text" && group.choices.length > 1 && group.choices.every((each) => !each.sprite && !each.color);
      return [{ number, group, cells, points, at: middle(points), isTyped, isLine: points.length > 1, element }];
    });
    const inCells = this.blanks.filter(({ isLine }) => !isLine);
    this.byCell = Map.groupBy(inCells, ({ cells }) => `${cells}`);
    const first = (/** @type {number} */ axis) => Math.min(0, ...inCells.map(({ cells }) => cells[0][axis]));
    this.#origin = [first(0), first(1)];
  }

  /** The blank in a cell. @param {Pair} cell */
  blankIn(cell) {
    return this.byCell.get(`${cell}`)?.[0];
  }

  /** For a screen reader. @param {Pair[]} cells */
  nameOf(cells) {
    const names = cells.map((cell) => cellName(minus(cell, this.#origin)));
    return names.length > 1 ? `between ${names.join(" and ")}` : names[0];
  }

  /** @param {Entry[]} entries */
  show(entries) {
    const changed = this.blanks.filter((blank) => this.#drawn.get(blank) !== entries[blank.number]);
    for (const blank of changed) {
      const entry = entries[blank.number];
      blank.element.replaceChildren(
        ...(entry.value ? this.#value(blank, entry.value) : this.#notes(blank, entry.notes)),
      );
      this.#drawn.set(blank, entry);
    }
    const bodies = this.blanks.filter(({ group, number }) => group.kind === "bodies" && entries[number].value);
    if (changed.length) this.#showBodies(bodies, entries);
    const revealed = this.blanks.filter(({ number }) => entries[number].isRevealed);
    this.#revealed.replaceChildren(...revealed.map((blank) => this.#dot(blank)));
  }

  /** Cells that touch and have the same entry are drawn as one piece, by the first of them. @param {Blank[]} filled @param {Entry[]} entries */
  #showBodies(filled, entries) {
    const left = new Set(filled);
    for (const first of left) {
      const [{ value }, body] = [entries[first.number], [first]];
      for (const { cells } of body)
        for (const near of left)
          if (near !== first && entries[near.number].value === value && this.geometry.touch(cells[0], near.cells[0])) {
            left.delete(near);
            body.push(near);
            near.element.replaceChildren();
          }
      left.delete(first);
      first.element.replaceChildren(...this.#value({ ...first, cells: body.flatMap(({ cells }) => cells) }, value));
    }
  }

  /** The sign of an entry that was revealed. @param {Blank} blank */
  #dot({ at: [x, y], isLine }) {
    const { size, isSquare } = this.geometry;
    const aside = isLine ? 0 : size * (isSquare ? 0.35 : 0.27);
    return shape("circle", {
      cx: x + aside,
      cy: y - aside,
      r: size * 0.09,
      stroke: "#fff",
      "stroke-width": size * 0.03,
    });
  }

  /** @param {Blank} blank @param {string} value */
  #value({ group, cells, at }, value) {
    const { size } = this.geometry;
    const choice = choiceOf(group, value);
    if (group.kind !== "text") {
      const look = { text: choice.symbol ?? "", color: choice.color ?? "", times: choice.times ?? 1 };
      return this.marks.draw({ layer: group.kind, cells, ...look }).map(([, element]) => element);
    }
    if (choice.sprite) return [sprite(at, choice.sprite, size)];
    const ink = choice.color ? inkOn(choice.color) : PEN;
    const words = label(at, choice.symbol ?? value, size * 0.56, size * 0.86, ink, { "font-weight": 500 });
    if (!choice.color) return [words];
    return [shape("path", { d: this.geometry.outline(cells[0], 0.97), fill: choice.color }), words];
  }

  /** @param {Blank} blank @param {string[]} notes */
  #notes({ group, at: [x, y] }, notes) {
    const { size, isSquare } = this.geometry;
    if (notes.includes(CROSS)) return [label([x, y], CROSS, size * 0.45, size, PENCIL, { "font-weight": 400 })];
    const pitch = size * (isSquare ? 0.29 : 0.25);
    return notes.slice(0, 9).map((note, order) => {
      const place = group.choices.length <= 9 ? group.choices.findIndex(({ key }) => key === note) : order;
      const [dx, dy] = [(place % 3) - 1, Math.floor(place / 3) - 1].map((each) => each * pitch);
      const words = choiceOf(group, note).symbol ?? note;
      return label([x + dx, y + dy], words, size * 0.25, pitch, PENCIL, { "font-weight": 400 });
    });
  }

  /** @param {Highlights} wanted */
  highlight(wanted) {
    const { size } = this.geometry;
    const rings = Object.entries(wanted).flatMap(([kind, { blanks = [], cells = [] }]) => {
      const own = this.blanks.filter(({ number }) => blanks.includes(number));
      const ringed = [...cells, ...own.flatMap((blank) => (blank.isLine ? [] : blank.cells))];
      return [
        ...[...new Set(ringed.map((cell) => this.geometry.outline(cell, 0.92)))].map((d) =>
          shape("path", { class: kind, d }),
        ),
        ...own
          .filter(({ isLine }) => isLine)
          .map(({ points }) =>
            shape("path", { class: `${kind} line`, d: through(points), "stroke-width": size * 0.3 }),
          ),
      ];
    });
    this.canvas.highlights.replaceChildren(...rings);
  }
}
