// The Paint tab.

import { followStrokes, showCells } from "./canvas.js";
import { button, draw, input, make, part, report, select, showFaults } from "./dom.js";
import { Findings } from "./findings.js";
import { ask, cancel, order } from "./socket.js";
import { Painting } from "./painting.js";

/** @import { Loaded } from "./socket.js" */

const MILLISECONDS_BETWEEN_LOOKS = 60; // during a stroke

export class PaintTab {
  /** By file and by board. They are kept while another puzzle is open. @type {Map<string, Map<string, Painting>>} */
  #paintings = new Map();
  #name = "";
  #timer = 0;
  #swatches = "";
  #onChange;

  /** @param {() => void} onChange */
  constructor(onChange) {
    this.#onChange = onChange;
    /** Of the board as it is painted, while that is not what the file has. @type {Findings | null} */
    this.findings = null;
    followStrokes(
      () => this.painting?.beginStroke(),
      (cells, erases) => this.#change((each) => each.paint(cells, erases ? each.board.blank : each.brush)),
    );
    button("undo").onclick = () => this.#change((each) => each.undo());
    button("redo").onclick = () => this.#change((each) => each.redo());
    button("rebase").onclick = () => this.#change((each) => each.rebase());
    button("discard").onclick = () => this.#change((each) => each.discard());
    button("save-painting").onclick = () => this.#save();
    select("board").onchange = () => this.#look();
    input("other-sign").oninput = () => this.#change((each) => (each.brush = input("other-sign").value || each.brush));
    input("width").onchange = input("height").onchange = () => {
      const [width, height] = [input("width"), input("height")];
      const isValid = [width, height].every((each) => each.value && each.reportValidity());
      if (isValid) this.#change((each) => each.resize(width.valueAsNumber, height.valueAsNumber));
    };
    document.addEventListener("keydown", (event) => this.#press(event));
    window.addEventListener("beforeunload", (event) => {
      const all = [...this.#paintings.values()].flatMap((boards) => [...boards.values()]);
      if (all.some((each) => each.isUnsaved)) event.preventDefault();
    });
  }

  get painting() {
    return this.#paintings.get(this.#name)?.get(select("board").value);
  }

  /** @param {string} name */
  open(name) {
    this.#name = name;
    select("board").replaceChildren();
    this.#look();
  }

  /** @param {Loaded} loaded */
  reload({ boards, stamp }) {
    const paintings = this.#paintings.get(this.#name) ?? new Map();
    this.#paintings.set(this.#name, paintings);
    for (const board of boards) {
      if (paintings.has(board.name)) paintings.get(board.name).reload(board, stamp);
      else paintings.set(board.name, new Painting(board, stamp));
    }
    const chosen = select("board").value;
    select("board").replaceChildren(...boards.map(({ name }) => new Option(name, name, false, name === chosen)));
    this.#look();
  }

  /** @param {(painting: Painting) => unknown} change */
  #change(change) {
    const painting = this.painting;
    if (!painting) return;
    const before = painting.cells;
    change(painting);
    if (painting.cells !== before) {
      this.#timer ||= window.setTimeout(() => this.#look(), MILLISECONDS_BETWEEN_LOOKS);
    }
    this.#onChange();
  }

  #look() {
    const painting = this.painting;
    clearTimeout(this.#timer);
    this.#timer = 0;
    if (painting?.isUnsaved) {
      this.findings ??= new Findings(this.#onChange);
      ask("paint", { name: this.#name, board: painting.board.name, cells: painting.cells }, this.findings.begin());
    } else {
      cancel("paint");
      this.findings = null;
    }
    this.#onChange();
  }

  #save() {
    const painting = this.painting;
    if (!painting?.isUnsaved) return;
    const { cells, stamp, board } = painting;
    order("save painting", { name: this.#name, stamp, board: board.name, cells }, (message) => {
      if (message.kind === "done") painting.markSaved(cells, message.stamp);
      report(message);
      this.#onChange();
    });
  }

  /** @param {KeyboardEvent} event */
  #press(event) {
    const isTyping = event.target instanceof HTMLInputElement || event.target instanceof HTMLSelectElement;
    if (part("paint").hidden || document.querySelector("dialog[open]") || event.altKey) return;
    const key = event.key.toLowerCase();
    if (event.ctrlKey || event.metaKey) {
      const id = { s: "save-painting", y: "redo", z: event.shiftKey ? "redo" : "undo" }[key];
      if (!id || (isTyping && key !== "s")) return;
      event.preventDefault();
      button(id).click();
    } else if (!isTyping && key !== " " && this.painting?.board.signs.some(({ sign }) => sign === event.key)) {
      this.#change((each) => (each.brush = event.key));
    }
  }

  /** @param {Findings} saved those of the file as it is */
  show(saved) {
    const painting = this.painting;
    if (!painting) return;
    showCells(painting.latest.board.lattice, painting.cells, (sign) => painting.swatchOf(sign));
    this.#showSigns(painting);
    for (const [id, size] of Object.entries({ width: painting.cells[0]?.length, height: painting.cells.length })) {
      if (input(id).dataset.shown !== String(size)) input(id).value = input(id).dataset.shown = String(size);
    }
    button("undo").disabled = !painting.past.length;
    button("redo").disabled = !painting.future.length;
    button("save-painting").disabled = !painting.isUnsaved;
    part("unsaved").textContent = painting.isUnsaved ? "Not saved" : "";
    part("conflict").hidden = !painting.hasConflict;
    part("board-choice").hidden = select("board").length < 2;
    showFaults(part("paint-faults"), (this.findings ?? saved).faults);
    draw(part("preview"), this.findings?.picture || saved.picture);
  }

  /** @param {Painting} painting */
  #showSigns(painting) {
    const { signs } = painting.latest.board;
    if (this.#swatches !== JSON.stringify(signs)) {
      this.#swatches = JSON.stringify(signs);
      const buttons = signs.map(({ sign, name, symbol, color, ink }) => {
        const tile = make("b", {}, symbol || sign);
        Object.assign(tile.style, { background: color, color: ink });
        const onclick = () => this.#change((each) => (each.brush = sign));
        const label = name && make("span", {}, name);
        return make("button", { role: "radio", value: sign, title: sign, onclick }, tile, label);
      });
      part("signs").replaceChildren(...buttons);
    }
    for (const each of part("signs").querySelectorAll("button")) {
      each.ariaChecked = String(each.value === painting.brush);
    }
  }
}
