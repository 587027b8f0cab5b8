// The Steps, Explain and Play tabs, which show pages that are made from the puzzle.

import { button, counted, make, part, report, showFaults } from "./dom.js";
import { ask, cancel, orderOnClick } from "./socket.js";

/** A page is made only while its tab is shown, so it never holds up a redraw. The old one stays until then. */
export class Frame {
  #kind;
  #holder;
  #waitingWords;
  #wanted = "";
  name = "";
  /** Of the version of the file that the page was made from. */
  stamp = "";
  isBusy = false;

  /** @param {string} kind @param {string} waitingWords @param {() => void} onChange */
  constructor(kind, waitingWords, onChange) {
    this.#kind = kind;
    this.#holder = part(`${kind}-frame`);
    this.#waitingWords = waitingWords;
    this.onChange = onChange;
  }

  get window() {
    return this.#holder.querySelector("iframe")?.contentWindow;
  }

  /** Gives the page the keyboard. */
  focus() {
    this.#holder.querySelector("iframe")?.focus();
  }

  clear() {
    this.hold();
    this.#holder.replaceChildren();
    this.onChange();
  }

  /** Stops waiting for a page, because none can be made now. The last one stays. */
  hold() {
    cancel(this.#kind);
    [this.#wanted, this.isBusy] = ["", false];
    this.#holder.querySelector(".note")?.remove();
  }

  /** @param {{name: string}} fields @param {number} version changes whenever the page must be made again */
  want(fields, version) {
    const wanted = JSON.stringify([fields, version]);
    if (this.#wanted === wanted) return;
    [this.#wanted, this.name, this.isBusy] = [wanted, fields.name, true];
    if (!this.window) this.#holder.replaceChildren(make("p", { className: "note" }, this.#waitingWords));
    ask(this.#kind, fields, (message) => {
      if (message.kind === "done") return this.#load(message.page, message.stamp);
      if (message.kind !== "failed") return;
      this.#holder.replaceChildren(make("div"));
      showFaults(/** @type {HTMLElement} */ (this.#holder.firstChild), message.faults);
      this.isBusy = false;
      this.onChange();
    });
  }

  /** @param {string} src @param {string} stamp */
  #load(src, stamp) {
    const frame = make("iframe", { src, title: this.#kind });
    frame.sandbox.add("allow-scripts");
    frame.onload = () => {
      for (const old of [...this.#holder.children]) if (old !== frame) old.remove();
      [this.stamp, this.isBusy] = [stamp, false];
      if (!(document.activeElement instanceof HTMLInputElement)) frame.focus();
      this.onChange();
    };
    this.#holder.querySelector("iframe + iframe")?.remove();
    this.#holder.append(frame);
  }
}

/** The player, and saving what is played in it. @param {() => void} onChange */
export function playFrame(onChange) {
  /** @type {string[]} */
  let moves = [];

  /** @param {string[]} played @param {boolean} isWon */
  function hear(played, isWon) {
    moves = played;
    button("save-route").disabled = !moves.length;
    part("played").textContent = moves.length ? counted(moves.length, "move") + (isWon ? ", solved" : "") : "";
  }

  const frame = new Frame("play", "Building the player…", () => {
    hear([], false);
    onChange();
  });
  window.addEventListener("message", ({ source, data }) => {
    if (source === frame.window && data?.kind === "played") hear(data.moves, data.is_won);
  });
  const route = () => ({ name: frame.name, stamp: frame.stamp, moves });
  orderOnClick(button("save-route"), "save route", route, (message) => {
    report(message);
    frame.focus();
  });
  return frame;
}
