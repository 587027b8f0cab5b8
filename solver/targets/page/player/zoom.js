// Zooming a board, and panning it. The paper scrolls, so scroll bars and the wheel work as they do anywhere.

import { box, button, preventFlings } from "./dom.js";
import { distance, middle, minus } from "./geometry.js";

/** @import { Pair } from "./pack.d.ts" */

const [SMALLEST_EASY_CELL, LARGEST_CELL] = [28, 90]; // pixels
const STEP = 1.5;

export class Zoom {
  #scale = 1;
  /** Where each finger on the paper is. @type {Map<number, Pair>} */
  #fingers = new Map();
  /** From the touch of a second finger until all have lifted, the board is told nothing. */
  #isPinching = false;
  #paper;
  #board;
  #out = button("−", () => this.step(-1), { ariaLabel: "Zoom out", title: "−" });
  #in = button("+", () => this.step(1), { ariaLabel: "Zoom in", title: "+" });

  /** @param {HTMLElement} paper @param {SVGSVGElement} board the first on it */
  constructor(paper, board) {
    this.#paper = paper;
    this.#board = board;
    this.buttons = box("zoom", this.#out, this.#in);
    paper.style.setProperty("--boards", String(paper.children.length));
    paper.addEventListener("pointerdown", (event) => this.#touch(event), true);
    paper.addEventListener("pointermove", (event) => this.#slide(event), true);
    paper.addEventListener("pointerup", (event) => this.#lift(event), true);
    paper.addEventListener("pointercancel", (event) => this.#lift(event), true);
    preventFlings(paper);
    paper.onwheel = (event) => {
      if (!event.ctrlKey) return; // a touchpad's pinch comes as this too
      event.preventDefault();
      this.#zoom(STEP ** Math.max(-1, Math.min(1, -event.deltaY / 50)), [event.clientX, event.clientY]);
    };
    new ResizeObserver(() => this.#offer()).observe(board);
  }

  /** In pixels, when the whole board is in view. */
  get #cellSize() {
    const board = this.#board;
    return (
      (Number(board.dataset.cell) * board.getBoundingClientRect().width) / board.viewBox.baseVal.width / this.#scale
    );
  }

  #offer() {
    this.#out.disabled = this.#scale === 1;
    this.buttons.hidden = this.#scale === 1 && this.#cellSize >= SMALLEST_EASY_CELL;
  }

  /** @param {number} way 1 for in, and -1 for out */
  step(way) {
    const { x, y, width, height } = this.#paper.getBoundingClientRect();
    this.#zoom(STEP ** way, [x + width / 2, y + height / 2]);
  }

  /** The part of the board that was at `from` comes to be at `to`. @param {number} factor @param {Pair} from */
  #zoom(factor, from, to = from) {
    const before = this.#board.getBoundingClientRect();
    this.#scale = Math.max(1, Math.min(this.#scale * factor, LARGEST_CELL / this.#cellSize));
    if (this.#scale < 1.01) this.#scale = 1;
    this.#paper.style.setProperty("--zoom", String(this.#scale));
    this.#paper.classList.toggle("zoomed", this.#scale > 1);
    const after = this.#board.getBoundingClientRect();
    const [[x, y], grown] = [minus(from, [before.x, before.y]), after.width / before.width];
    this.#paper.scrollBy(after.x + x * grown - to[0], after.y + y * grown - to[1]);
  }

  /** @param {PointerEvent} event */
  #touch(event) {
    if (event.isPrimary) [this.#fingers, this.#isPinching] = [new Map(), false];
    if (event.pointerType !== "touch") return;
    this.#fingers.set(event.pointerId, [event.clientX, event.clientY]);
    if (this.#fingers.size < 2) return;
    event.stopPropagation();
    // What the first finger began on the board is called off.
    if (!this.#isPinching)
      for (const board of this.#paper.children) board.dispatchEvent(new PointerEvent("pointercancel"));
    this.#isPinching = true;
  }

  /** @param {PointerEvent} event */
  #slide(event) {
    if (!this.#fingers.has(event.pointerId)) return;
    const before = [...this.#fingers.values()];
    const after = [...this.#fingers.set(event.pointerId, [event.clientX, event.clientY]).values()];
    if (!this.#isPinching) return;
    event.stopPropagation();
    const spread = (/** @type {Pair[]} */ [one, other = one]) => Math.max(distance(one, other), 1);
    this.#zoom(spread(after) / spread(before), middle(before), middle(after));
  }

  /** @param {PointerEvent} event */
  #lift(event) {
    if (event.isTrusted) this.#fingers.delete(event.pointerId);
    if (this.#isPinching) event.stopPropagation();
  }
}

/** Pans a zoomed board, if that is needed to show this part of it. @param {Element | null | undefined} part */
export function bringIntoView(part) {
  const paper = part?.closest(".zoomed");
  if (!part || !paper) return;
  const [inner, outer] = [part.getBoundingClientRect(), paper.getBoundingClientRect()];
  const beyond = (/** @type {number} */ start, /** @type {number} */ end, room = 40) =>
    Math.min(start - room, 0) + Math.max(end + room, 0);
  paper.scrollBy(
    beyond(inner.left - outer.left, inner.right - outer.right),
    beyond(inner.top - outer.top, inner.bottom - outer.bottom),
  );
}
