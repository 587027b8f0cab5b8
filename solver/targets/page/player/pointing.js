// Making moves on a board: by taps, by dragging or swiping, and by a cursor that the keys move.

import { shape } from "./dom.js";
import { distance, holds, least, middle, minus, nextAlong } from "./geometry.js";

/** @import { Gesture } from "./gestures.js" */
/** @import { Pair } from "./pack.d.ts" */
/** @import { SceneView } from "./scene_view.js" */
/**
 * What a pointer may ask of the play. If it `isCareful`, a tap on a piece never makes that piece's only move.
 * `choose` is given the moves that fit, of which there may be several.
 * @typedef {{gestures: () => Gesture[], choose: (fitting: Gesture[]) => void, swipe: (shift: Pair) => void,
 *   isCareful: boolean}} PointerActions
 */

export class Pointer {
  /** The cell of the piece that has been picked up. @type {Pair | null} */
  #held = null;
  /** @type {Pair | null} */
  #cursor = null;
  /** @type {Gesture | undefined} */
  #hinted;
  #canvas;
  #geometry;

  /** @param {SceneView} sceneView @param {number} board @param {PointerActions} actions */
  constructor(sceneView, board, actions) {
    this.sceneView = sceneView;
    this.board = board;
    this.actions = actions;
    this.#canvas = sceneView.canvases[board];
    this.#geometry = sceneView.builder.painters[board].geometry;
    this.#canvas.svg.onpointerdown = (event) => this.#press(event);
  }

  #gestures() {
    return this.actions.gestures().filter((gesture) => gesture.board === this.board);
  }

  #cells() {
    return this.#gestures().flatMap(({ from, to }) => [...from, ...to]);
  }

  /** @param {Pair | null | undefined} cell */
  #startingOn(cell) {
    return cell ? this.#gestures().filter(({ from }) => holds(from, cell)) : [];
  }

  /** @param {PointerEvent} down */
  #press(down) {
    if (down.button || !down.isPrimary) return;
    const [{ svg, pointOf }, { size, center }] = [this.#canvas, this.#geometry];
    const start = pointOf(down);
    const cell = least(this.#cells(), (each) => distance(center(each), start), size * 0.68);
    const movable = this.#startingOn(cell);
    const things = cell && movable.length ? [...(movable[0].next.parent?.seen.scene.things ?? [])] : [];
    const [key] = things.findLast(([, thing]) => !thing.isFixed && cell && holds(thing.cells, cell)) ?? [""];
    const carry = (/** @type {string} */ by) =>
      this.sceneView.elements.get(key)?.forEach((group) => group.style.setProperty("translate", by));
    svg.setPointerCapture(down.pointerId);
    svg.onpointermove = (event) =>
      carry(
        minus(pointOf(event), start)
          .map((each) => `${each}px`)
          .join(" "),
      );
    svg.onpointerup = svg.onpointercancel = (up) => {
      svg.onpointermove = svg.onpointerup = svg.onpointercancel = null;
      carry("");
      const shift = minus(pointOf(up), start);
      this.#cursor = null;
      if (up.type === "pointercancel") return;
      if (Math.hypot(...shift) < size * 0.4) return this.#tap(cell);
      if (!this.#drop(movable, shift) && !movable.length) this.actions.swipe(shift);
    };
  }

  /** Takes the move that comes nearest, if it goes that way at all. @param {Gesture[]} some @param {Pair} shift */
  #drop(some, shift) {
    const [x, y] = shift;
    const ahead = some.filter(
      (each) => each.shift[0] * x + each.shift[1] * y > 0.6 * Math.hypot(x, y) * Math.hypot(...each.shift),
    );
    const best = least(ahead, (each) => distance(each.shift, shift));
    if (best) this.actions.choose(ahead.filter((each) => distance(each.shift, best.shift) < 0.1));
    return Boolean(best);
  }

  /** @param {Pair | undefined} cell */
  #tap(cell) {
    const [held, { center }] = [this.#held, this.#geometry];
    const [starting, ending] = [this.#startingOn(cell), this.#gestures().filter(({ to }) => cell && holds(to, cell))];
    const isPutDown = held && starting.some(({ from }) => holds(from, held));
    const carried = held && !isPutDown ? ending.filter(({ from }) => holds(from, held)) : [];
    const tapped = ending.filter(({ from }) => !from.length);
    this.#held = null;
    if (carried.length) {
      // A long piece goes just far enough to cover the cell.
      const shortest = least(carried, (each) => Math.hypot(...each.shift)) ?? carried[0];
      this.actions.choose(carried.filter((each) => distance(each.shift, shortest.shift) < 0.1));
    } else if (tapped.length) this.actions.choose(tapped);
    else if (starting.length === 1 && !this.actions.isCareful) this.actions.choose(starting);
    else if (starting.length) this.#held = isPutDown ? null : (cell ?? null);
    else if (ending.length && cell) {
      const [nearest] = ending.toSorted(
        (a, b) => distance(middle(a.to.map(center)), center(cell)) - distance(middle(b.to.map(center)), center(cell)),
      );
      const isOnePiece = ending.every(({ from }) => `${from}` === `${nearest.from}`);
      this.actions.choose(isOnePiece ? ending.filter(({ to }) => `${to}` === `${nearest.to}`) : ending);
    }
    this.#highlight();
  }

  /** @param {Pair} way */
  moveCursor(way) {
    const [cursor, { center }] = [this.#cursor, this.#geometry];
    const targets = this.#startingOn(this.#held).flatMap(({ to }) => to);
    const cells = this.#held
      ? [this.#held, ...targets]
      : this.#gestures().flatMap(({ from, to }) => (from.length ? from : to));
    this.#cursor = (cursor ? nextAlong(cells, center, center(cursor), way) : cells[0]) ?? cursor;
    this.#canvas.svg.focus({ preventScroll: true });
    this.#highlight();
  }

  tapCursor() {
    if (this.#cursor) this.#tap(this.#cursor);
  }

  /** For a new position, or a hint. @param {Gesture} [hinted] */
  reset(hinted) {
    [this.#held, this.#hinted] = [null, hinted?.board === this.board ? hinted : undefined];
    this.#highlight();
  }

  #highlight() {
    const [held, geometry] = [this.#startingOn(this.#held), this.#geometry];
    /** @param {string} kind @param {Pair[]} cells */
    const ring = (kind, cells) =>
      cells.length ? [shape("path", { class: kind, d: geometry.inset(cells, geometry.size * 0.05) })] : [];
    const targets = held
      .flatMap(({ to }) => to)
      .filter((cell) => !holds(held[0].from, cell))
      .map(geometry.center);
    this.#canvas.highlights.replaceChildren(
      ...ring("hinted", this.#hinted?.from ?? []),
      ...ring("hinted goal", this.#hinted?.to ?? []),
      ...ring("held", held[0]?.from ?? []),
      ...targets.map(([cx, cy]) => shape("circle", { class: "target", cx, cy, r: geometry.size * 0.14 })),
      ...ring("cursor", this.#cursor ? [this.#cursor] : []),
    );
  }
}
