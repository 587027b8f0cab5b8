// Making moves on a board: by taps, by dragging or swiping, and by a cursor that the keys move.

import { shape } from "./dom.js";
import { cellName, distance, holds, least, middle, minus, nextAlong, plus, through } from "./geometry.js";
import { isAlong } from "./gestures.js";

/** @import { Gesture } from "./gestures.js" */
/** @import { Pair } from "./pack.d.ts" */
/** @import { SceneView } from "./scene_view.js" */
/**
 * What a pointer may ask of the play. If it `isCareful`, a tap on a piece never makes that piece's only move.
 * `choose` is given the moves that fit, of which there may be several.
 * @typedef {{gestures: () => Gesture[], choose: (fitting: Gesture[]) => void, swipe: (shift: Pair) => void,
 *   announce: (words: string) => void, isCareful: boolean, isSteered: boolean, steersOnePiece: boolean}} PointerActions
 */

const SHORTEST_DRAG = 8; // pixels; a finger slips this far in a tap
const NEAR_A_LINE = 0.42; // of its length
const SLACK_OF_A_LONG_PIECE = 0.75; // cells

export class Pointer {
  /** The cell of the piece that has been picked up. @type {Pair | null} */
  #held = null;
  /** A point of the picture. @type {Pair | null} */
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

  /** @param {Pair | null} cell */
  #startingOn(cell) {
    return cell ? this.#gestures().filter(({ from }) => holds(from, cell)) : [];
  }

  /** The moves that draw a line whose ends pass the test. @param {(ends: Pair[], slack: number) => boolean} fits */
  #drawing(fits) {
    return this.#gestures().filter(({ line }) => line && fits(line, NEAR_A_LINE * distance(line[0], line[1])));
  }

  /** @param {PointerEvent} down */
  #press(down) {
    if (down.button || !down.isPrimary) return;
    const [{ svg, pointOf }, geometry] = [this.#canvas, this.#geometry];
    const start = pointOf(down);
    const movable = this.#startingOn(geometry.cellAt(start));
    const carry = (/** @type {string} */ by) =>
      this.sceneView.elementsOn(this.board, movable[0]?.piece ?? []).forEach((each) => (each.style.translate = by));
    svg.setPointerCapture(down.pointerId);
    svg.onpointermove = (event) => {
      const [x, y] = minus(pointOf(event), start);
      carry(`${x}px ${y}px`);
    };
    svg.onpointerup = svg.onpointercancel = (up) => {
      svg.onpointermove = svg.onpointerup = svg.onpointercancel = null;
      carry("");
      if (up.type === "pointercancel") return;
      this.#cursor = null;
      const isSlip = distance([down.clientX, down.clientY], [up.clientX, up.clientY]) < SHORTEST_DRAG;
      if (isSlip || distance(pointOf(up), start) < geometry.size * 0.4) this.#tap(start);
      else this.#drag(start, pointOf(up));
    };
  }

  /** A drag that is no move does nothing. @param {Pair} start @param {Pair} end */
  #drag(start, end) {
    const [movable, shift] = [this.#startingOn(this.#geometry.cellAt(start)), minus(end, start)];
    const joins = (/** @type {Pair[]} */ [a, b], /** @type {number} */ slack) =>
      distance(a, start) < slack && distance(b, end) < slack;
    const lines = this.#drawing((ends, slack) => joins(ends, slack) || joins(ends.toReversed(), slack));
    const landing = movable.filter((gesture) => this.#landsAt(gesture, start, end));
    const nearest = least(landing, (each) => distance(each.shift, shift));
    const isOtherPiece =
      !this.actions.steersOnePiece && this.sceneView.elementsOn(this.board, [this.#geometry.cellAt(start)]).length;
    this.#held = null;
    if (lines.length) this.actions.choose(lines);
    else if (nearest) this.actions.choose(landing.filter((each) => distance(each.shift, nearest.shift) < 0.1));
    else if (!movable.length && !isOtherPiece) this.actions.swipe(shift);
    this.#highlight();
  }

  /** Whether a piece that is taken up at `start`, and let go at `end`, has made the move. @param {Gesture} gesture @param {Pair} start @param {Pair} end */
  #landsAt({ way, from, to, shift, isTold }, start, end) {
    const geometry = this.#geometry;
    if (isTold) return holds(to, geometry.cellAt(end));
    if (this.actions.isSteered && way) return isAlong(shift, minus(end, start));
    if (from.length === 1) return holds(to, geometry.cellAt(end));
    return distance(plus(start, shift), end) < geometry.size * SLACK_OF_A_LONG_PIECE;
  }

  /** @param {Pair} point */
  #lineAt(point) {
    const near = this.#drawing((ends, slack) => distance(middle(ends), point) < slack);
    return least(near, ({ line = [] }) => distance(middle(line), point));
  }

  /** @param {Pair} point */
  #tap(point) {
    const [held, cell, line] = [this.#held, this.#geometry.cellAt(point), this.#lineAt(point)];
    const starting = this.#startingOn(cell);
    const ending = this.#gestures().filter((each) => !each.line && holds(each.to, cell));
    const isPutDown = held && starting.some(({ from }) => holds(from, held));
    const carried = held && !isPutDown ? ending.filter(({ from }) => holds(from, held)) : [];
    const tapped = ending.filter(({ from }) => !from.length);
    const isPlain =
      !held && starting.length === 1 && !(starting[0].isTold ? this.#hasChoices() : this.actions.isCareful);
    this.#held = null;
    if (carried.length) {
      // A long piece goes just far enough to cover the cell.
      const shortest = least(carried, (each) => Math.hypot(...each.shift)) ?? carried[0];
      this.actions.choose(carried.filter((each) => distance(each.shift, shortest.shift) < 0.1));
    } else if (line) this.actions.choose(this.#gestures().filter((each) => `${each.line}` === `${line.line}`));
    else if (tapped.length) this.actions.choose(tapped);
    else if (isPlain) this.actions.choose(starting);
    else if (starting.length) {
      this.#held = isPutDown ? null : cell;
      this.actions.announce(isPutDown ? "Put down." : "Picked up. Choose where it goes.");
    } else if (!held && ending.length && !ending[0].isTold) this.#arriveAt(cell, ending);
    this.#highlight();
  }

  /** Whether some piece has several moves, so that the player will expect to pick a piece up first. */
  #hasChoices() {
    const starts = this.#gestures().map(({ from }) => `${from}`);
    return new Set(starts).size < starts.length;
  }

  /** A tap on where a piece can go. @param {Pair} cell @param {Gesture[]} ending */
  #arriveAt(cell, ending) {
    const { center } = this.#geometry;
    const nearest = least(ending, ({ to }) => distance(middle(to.map(center)), center(cell))) ?? ending[0];
    const isOnePiece = ending.every(({ from }) => `${from}` === `${nearest.from}`);
    this.actions.choose(isOnePiece ? ending.filter(({ to }) => `${to}` === `${nearest.to}`) : ending);
  }

  /** The points that the cursor stops at: one for each piece, place or line that can be chosen. */
  #stops() {
    const { center } = this.#geometry;
    const amid = (/** @type {Pair[]} */ cells) =>
      cells
        .slice(cells.length >> 1)
        .slice(0, 1)
        .map(center);
    const held = this.#startingOn(this.#held);
    if (this.#held)
      return [center(this.#held), ...held.flatMap(({ to, isTold }) => (isTold ? amid(to) : to.map(center)))];
    return this.#gestures().flatMap(({ from, to, line }) => (line ? [middle(line)] : amid(from.length ? from : to)));
  }

  /** @param {Pair} way */
  moveCursor(way) {
    const stops = this.#stops();
    const cursor = this.#cursor ? (nextAlong(stops, (at) => at, this.#cursor, way) ?? this.#cursor) : stops[0];
    if (!cursor) return;
    const [cell, line] = [this.#geometry.cellAt(cursor), this.#lineAt(cursor)];
    this.#cursor = cursor;
    this.#canvas.svg.focus({ preventScroll: true });
    this.actions.announce(line?.next.step.choice ?? `${cellName(cell)}: ${this.sceneView.wordsFor(this.board, cell)}`);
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
    const [held, hinted, cursor, geometry] = [this.#startingOn(this.#held), this.#hinted, this.#cursor, this.#geometry];
    /** @param {string} kind @param {Pair[]} cells @param {Pair[]} [line] in their place */
    const ring = (kind, cells, line) =>
      cells.length
        ? [shape("path", { class: kind, d: line ? through(line) : geometry.inset(cells, geometry.size * 0.05) })]
        : [];
    const dot = (/** @type {Pair} */ [cx, cy]) => shape("circle", { class: "target", cx, cy, r: geometry.size * 0.14 });
    const targets = held.flatMap(({ from, to, isTold }) =>
      isTold
        ? ring("held goal", to)
        : to
            .filter((cell) => !holds(from, cell))
            .map(geometry.center)
            .map(dot),
    );
    this.#canvas.highlights.replaceChildren(
      ...ring("hinted", hinted?.piece ?? []),
      ...ring("hinted goal", hinted?.to ?? [], hinted?.line),
      ...ring("held", held[0]?.piece ?? []),
      ...targets,
      ...(cursor ? ring("cursor", [geometry.cellAt(cursor)], this.#lineAt(cursor)?.line) : []),
    );
  }
}
