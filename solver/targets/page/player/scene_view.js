// The scene on the page. Only what has changed is drawn again, and what has moved slides or rolls there.

import { roll, unfolded } from "./dice.js";
import { animate, box, make, shape } from "./dom.js";
import { canvas } from "./drawing.js";
import { holds, middle, minus } from "./geometry.js";
import { changesBetween } from "./scenes.js";
import { spelled } from "./values.js";
import { bringIntoView } from "./zoom.js";

/** @import { Pair } from "./pack.d.ts" */
/** @import { Thing } from "./painter.js" */
/** @import { SceneBuilder, Scene } from "./scenes.js" */

export class SceneView {
  /** For each thing, a group at each level that it is drawn on. @type {Map<string, SVGElement[]>} */
  #elements = new Map();
  /** @type {Scene | null} */
  #scene = null;
  #dice = box("dice");
  #notes = box("notes");

  /** @param {SceneBuilder} builder */
  constructor(builder) {
    this.builder = builder;
    this.canvases = builder.painters.map(({ backdrop }) => canvas(backdrop));
    const boards = this.canvases.length > 0 && box("paper", ...this.canvases.map(({ svg }) => svg));
    this.element = box(boards ? "stage" : "stage bare", boards, box("facts", this.#dice, this.#notes));
  }

  /** @param {Thing} thing */
  middleOf(thing) {
    return middle(thing.cells.map(this.builder.painters[thing.board].geometry.center));
  }

  /** The things on a cell, the lowest first. @param {number} board @param {Pair} cell */
  #thingsOn(board, cell) {
    const things = [...(this.#scene?.things ?? [])];
    return things.filter(([, thing]) => thing.board === board && !thing.isFixed && holds(thing.cells, cell));
  }

  /** What draws the piece that stands on these cells. @param {number} board @param {Pair[]} cells */
  elementsOn(board, cells) {
    const [key] = (cells[0] && this.#thingsOn(board, cells[0]).at(-1)) ?? [""];
    return this.#elements.get(key) ?? [];
  }

  /** What is on a cell, for a screen reader. @param {number} board @param {Pair} cell */
  wordsFor(board, cell) {
    const own = this.#thingsOn(board, cell).map(([, { words }]) => words);
    const sign = this.builder.painters[board].signs.get(spelled(cell));
    return [...new Set([...own, sign].filter((words) => words?.trim()))].join(", ") || "empty";
  }

  /** @param {Scene} scene */
  show(scene) {
    const before = this.#scene;
    if (scene === before) return;
    const origins = new Map(before ? changesBetween(before, scene).moved.map(({ from, to }) => [to, from]) : []);
    const leaving = new Map(
      [...(before?.things ?? [])].filter(([key]) => !scene.things.has(key)).map(([key, thing]) => [thing, key]),
    );
    for (const [key, thing] of scene.things) {
      if (this.#elements.has(key)) continue;
      const groups = [...Map.groupBy(thing.draw(), ([level]) => level)].map(([level, parts]) => {
        const group = shape("g", { class: "thing" }, ...parts.map(([, element]) => element));
        return this.canvases[thing.board].levels[level].appendChild(group);
      });
      this.#elements.set(key, groups);
      const origin = origins.get(thing);
      const die = origin && thing.rolls ? this.#elements.get(leaving.get(origin) ?? "")?.[0] : undefined;
      for (const group of groups) {
        if (origin && thing.isPiece) bringIntoView(group);
        if (origin) this.#travel(group, origin, thing, die);
        else if (before) animate(group, [{ opacity: 0.3 }, { opacity: 1 }]);
      }
      if (thing.isOutside || (thing.isPiece && before)) this.#keepInView(thing, groups);
    }
    for (const key of leaving.values()) {
      for (const group of this.#elements.get(key) ?? []) group.remove();
      this.#elements.delete(key);
    }
    this.#scene = scene;
    this.#showFacts(scene);
  }

  /** In place of the notes: those of every position so far, as the rungs of a ladder. @param {Scene[]} scenes */
  showRungs(scenes) {
    const rungs = scenes.map(({ notes }) => make("li", {}, notes.map(([, words]) => words).join(" ")));
    this.#notes.replaceChildren(make("ol", { className: "rungs", ariaLabel: "The words so far" }, ...rungs));
    this.element.scrollTop = this.element.scrollHeight;
  }

  /** @param {SVGElement} element @param {Thing} from @param {Thing} to @param {SVGElement} [die] as it lay before */
  #travel(element, from, to, die) {
    const [dx, dy] = minus(this.middleOf(to), this.middleOf(from));
    if (!die) return animate(element, [{ transform: `translate(${-dx}px, ${-dy}px)` }, { transform: "none" }]);
    roll(element.parentNode?.insertBefore(/** @type {Element} */ (die.cloneNode(true)), element) ?? die, element, [
      dx,
      dy,
    ]);
  }

  /** Clues lie beyond the board, and a piece can leave the drawn part of a plane. @param {Thing} thing @param {SVGElement[]} groups */
  #keepInView(thing, groups) {
    const { geometry, backdrop } = this.builder.painters[thing.board];
    const view = this.canvases[thing.board].svg.viewBox.baseVal;
    const isPlane = !backdrop.grid.includes(" ");
    const points = isPlane ? thing.cells.flatMap((cell) => geometry.corners(cell)) : [];
    for (const group of thing.isOutside ? groups : []) {
      const { x, y, width, height } = /** @type {SVGGElement} */ (group).getBBox();
      points.push([x, y], [x + width, y + height]);
    }
    for (const [x, y] of points) {
      const [left, top] = [Math.min(view.x, x), Math.min(view.y, y)];
      const [right, bottom] = [Math.max(view.x + view.width, x), Math.max(view.y + view.height, y)];
      Object.assign(view, { x: left, y: top, width: right - left, height: bottom - top });
    }
  }

  /** @param {Scene} scene */
  #showFacts({ dice, notes }) {
    const captioned = (/** @type {string} */ name) => dice.length > 1 && make("figcaption", {}, name);
    this.#dice.replaceChildren(
      ...dice.map(([name, die]) => make("figure", {}, unfolded(die, this.builder.palette.look), captioned(name))),
    );
    this.#notes.replaceChildren(
      ...notes.map(([name, words]) => box("note", name && make("small", {}, name), make("b", {}, words))),
    );
    // They never give room back, so that the board holds still.
    if (this.canvases.length) this.#notes.style.minHeight = `${this.#notes.offsetHeight}px`;
  }
}
