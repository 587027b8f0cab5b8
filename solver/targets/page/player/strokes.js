// Filling in with a pointer. A click changes one blank, and a drag draws lines, shades a row, or paints a piece.

import { isSame } from "./entries.js";
import { distance, least, minus, plus } from "./geometry.js";

/** @import { Blank, BlankBoard } from "./blanks.js" */
/** @import { Entry } from "./entries.js" */
/** @import { Pair } from "./pack.d.ts" */
/**
 * `following` is what a click makes of a blank. A drag shows its work with `preview`, and makes it with `change`.
 * `choose` is given the cell or the blank that was clicked.
 * @typedef {{entries: () => Entry[], following: (blank: Blank, isCross: boolean) => Entry, isCross: () => boolean,
 *   preview: (entries: Entry[]) => void, change: (entries: Entry[]) => void,
 *   choose: (cell: Pair, blank?: Blank) => void}} StrokeActions
 */

const SLIP = 8; // pixels; a finger moves this far in a tap
const SHORTEST_STEP = 0.25; // cells; a shorter move has no clear direction

/** @type {(point: Pair, factor: number) => Pair} */
const scaled = ([x, y], factor) => [x * factor, y * factor];

/** How far a point is along the line from `a` to `b`, and how far to its side. @type {(point: Pair, ends: Pair[]) => Pair} */
function relativeTo(point, [a, b]) {
  const [[x, y], [dx, dy]] = [minus(point, a), scaled(minus(b, a), 1 / distance(a, b))];
  return [x * dx + y * dy, x * dy - y * dx];
}

export class Strokes {
  #board;
  #actions;
  #geometry;
  #lines;

  /** @param {BlankBoard} board @param {StrokeActions} actions */
  constructor(board, actions) {
    this.#board = board;
    this.#actions = actions;
    this.#geometry = board.geometry;
    this.#lines = board.blanks.filter(({ isLine }) => isLine);
    board.canvas.svg.oncontextmenu = (event) => event.preventDefault();
    board.canvas.svg.onpointerdown = (event) => this.#press(event);
  }

  /** Nothing changes until the pointer lifts, since a second finger may turn this into a pinch. @param {PointerEvent} down */
  #press(down) {
    if (!down.isPrimary || down.button === 1) return;
    const [{ svg, pointOf }, actions] = [this.#board.canvas, this.#actions];
    const [start, isCross] = [pointOf(down), down.button === 2 || actions.isCross()];
    const reach = this.#lines.length ? this.#alongLines(start) : this.#overCells(start);
    /** @type {Blank[]} */
    let reached = [];
    let isDrag = false;
    /** @param {PointerEvent} event */
    const follow = (event) => {
      const hasSlid = distance([down.clientX, down.clientY], [event.clientX, event.clientY]) >= SLIP;
      isDrag ||= hasSlid && distance(pointOf(event), start) >= this.#geometry.size * 0.4;
      if (isDrag) reached = reach(pointOf(event));
    };
    svg.setPointerCapture(down.pointerId);
    svg.onpointermove = (event) => {
      [...(event.getCoalescedEvents?.() ?? []), event].forEach(follow);
      actions.preview(this.#painted(reached, isCross));
    };
    svg.onpointerup = svg.onpointercancel = (up) => {
      svg.onpointermove = svg.onpointerup = svg.onpointercancel = null;
      if (up.type === "pointercancel") return actions.preview(actions.entries());
      follow(up);
      if (isDrag && (reached.length || this.#lines.length)) return actions.change(this.#painted(reached, isCross));
      const blank = this.#clicked(start, isCross);
      if (blank && !blank.isTyped) actions.change(this.#painted([blank], isCross));
      actions.choose(this.#geometry.cellAt(start), blank);
    };
  }

  /** The first blank changes as it would by a click, and so do the others that were like it. @param {Blank[]} blanks @param {boolean} isCross */
  #painted(blanks, isCross) {
    const entries = [...this.#actions.entries()];
    if (!blanks.length) return entries;
    const [before, brush] = [entries[blanks[0].number], this.#actions.following(blanks[0], isCross)];
    // A piece can be drawn on from where it is, so a drag that reaches an empty cell adds to it.
    const isGrown = blanks[0].group.kind === "bodies" && blanks[0].group.choices.length > 1 && !isCross && !brush.value;
    const empty = isGrown ? blanks.filter(({ number }) => !entries[number].value) : [];
    for (const { number } of empty) entries[number] = { value: before.value, notes: [] };
    for (const { number, group } of empty.length ? [] : blanks)
      if (group === blanks[0].group && isSame(entries[number], before)) entries[number] = brush;
    return entries;
  }

  /** Where there are blanks in cells too, a click takes a line only to cross it out. @param {Pair} point @param {boolean} isCross */
  #clicked(point, isCross) {
    const { size } = this.#geometry;
    const inCell = this.#board.blankIn(this.#geometry.cellAt(point));
    if (inCell) return (isCross && least(this.#lines, ({ at }) => distance(at, point), size * 0.2)) || inCell;
    /** The ends of a line are shared, and often have a clue. @param {Blank} line */
    const away = ({ points }) => {
      const [[along, aside], length] = [relativeTo(point, points), distance(points[0], points[1])];
      const end = Math.min(length * 0.25, size * 0.45);
      return along < end || along > length - end ? Infinity : Math.abs(aside);
    };
    const nearest = least(this.#lines, away, size * 0.35);
    const isInDoubt =
      nearest && this.#lines.some((line) => line !== nearest && away(line) < away(nearest) + size * 0.05);
    return isInDoubt ? undefined : nearest;
  }

  /** Gives a function from the pointer's latest place to the blanks of a drag over cells. @param {Pair} start @returns {(point: Pair) => Blank[]} */
  #overCells(start) {
    const geometry = this.#geometry;
    const cell = geometry.cellAt(start);
    /** @param {Pair[]} points */
    const blanksAt = (points) =>
      points.flatMap((point) => this.#board.blankIn(geometry.cellAt(point)) ?? []).filter(({ isTyped }) => !isTyped);
    const { kind, choices } = this.#board.blanks[0].group;
    if (kind === "bodies" && choices.length > 1) {
      const path = [start];
      return (point) => {
        const last = path[path.length - 1];
        const steps = Math.ceil(distance(last, point) / (geometry.size * 0.1));
        for (let step = 1; step <= steps; step++) path.push(plus(last, scaled(minus(point, last), step / steps)));
        // A cell whose corner is only clipped is not meant.
        const isInside = (/** @type {Pair} */ at) =>
          at === start || distance(at, geometry.center(geometry.cellAt(at))) < geometry.size * 0.45;
        return [...new Set(blanksAt(path.filter(isInside)))];
      };
    }
    const origin = geometry.center(cell);
    let ways = geometry.around(cell).flatMap((near) => (geometry.touch(cell, near) ? [geometry.center(near)] : []));
    return (point) => {
      const ahead = (/** @type {Pair} */ way) => relativeTo(point, [origin, way])[0] / geometry.size;
      const way = least(ways, (each) => -relativeTo(plus(origin, minus(point, start)), [origin, each])[0]) ?? origin;
      const count = Math.max(Math.round(ahead(way)), 0);
      if (count > 1) ways = [way, minus(origin, minus(way, origin))]; // from here on it keeps to its row
      return blanksAt(Array.from({ length: count + 1 }, (_, step) => plus(origin, scaled(minus(way, origin), step))));
    };
  }

  /** The same for a drag that draws lines. A bridge, which may be doubled, is drawn alone. @param {Pair} start @returns {(point: Pair) => Blank[]} */
  #alongLines(start) {
    /** @type {Set<Blank>} */
    const passed = new Set();
    let last = start;
    return (point) => {
      if (distance(last, point) >= this.#geometry.size * SHORTEST_STEP) {
        for (const line of this.#linesPassed(last, point)) passed.add(line);
        last = point;
      }
      const lines = [...new Set([...passed, ...this.#linesPassed(last, point)])];
      return lines[0]?.group.choices.length > 1 ? lines.slice(0, 1) : lines;
    };
  }

  /** In order. A line is passed at its gates, which are its middle, and half a cell from each end of a long one. @param {Pair} from @param {Pair} to */
  #linesPassed(from, to) {
    const { size, isSquare } = this.#geometry;
    const passes = this.#lines.flatMap((line) => {
      const length = distance(line.points[0], line.points[1]);
      const [[first, firstAside], [second, secondAside]] = [from, to].map((each) => relativeTo(each, line.points));
      const isLong = length > size * 1.1;
      if (isLong && Math.abs(second - first) <= Math.abs(secondAside - firstAside)) return []; // it is only crossed
      const width = isLong || isSquare ? size * 0.5 : size * 0.29;
      return (isLong ? [size / 2, length / 2, length - size / 2] : [length / 2]).flatMap((gate) => {
        const share = (gate - first) / (second - first);
        const isNear = Math.abs(firstAside + share * (secondAside - firstAside)) < width;
        return share > 0 && share <= 1 && isNear ? [{ line, share }] : [];
      });
    });
    return passes.sort((one, other) => one.share - other.share).map(({ line }) => line);
  }
}
