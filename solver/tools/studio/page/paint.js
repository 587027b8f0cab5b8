// The Paint tab: loading a file's painting, looking at it after each stroke, and saving it.

import { fitsBoard, followStrokes, showBoard } from "./canvas.js";
import { offerCopy } from "./dialogs.js";
import { button, draw, input, part, report, showFaults } from "./dom.js";
import { sizeOf } from "./edits.js";
import { Findings } from "./findings.js";
import { Painting, paintings } from "./painting.js";
import { ask, cancel, isLast, order } from "./socket.js";
import { Toolbox } from "./toolbox.js";
import { toolsOf } from "./tools.js";

/** @import { Backdrop } from "./canvas.js" */
/** @import { Clue, Fault, Message } from "./messages.js" */
/** @import { State } from "./painting.js" */
/** @import { Tools } from "./tools.js" */

const MILLISECONDS_BETWEEN_LOOKS = 60; // during a stroke
const MILLISECONDS_BEFORE_BARE = 300; // if what is forced comes sooner, the bare board never flashes between

export class PaintTab {
  /** Of the puzzle as it is painted. Null while those of the file will do. @type {Findings | null} */
  findings = null;
  #name = "";
  /** Whether the file has changed since it was last asked for. */
  #isSheetOld = true;
  /** Why the file cannot be painted as it is on disk. @type {Fault[]} */
  #sheetFaults = [];
  /** The state that was last sent to be looked at. @type {State | null} */
  #examined = null;
  #timer = 0;
  /** The board without and with what is forced. @type {{bare?: Backdrop, forced?: Backdrop}} */
  #backdrops = {};
  /** @type {{state: State, clues: Clue[]} | null} */
  #conflict = null;
  /** A save that would have left the file in error. @type {{state: State, faults: Fault[]} | null} */
  #refused = null;
  #isSaving = false;
  #wantsAnotherSave = false;
  #toolbox = new Toolbox((change) => this.#apply(change));
  #onChange;

  /** @param {() => void} onChange */
  constructor(onChange) {
    this.#onChange = onChange;
    followStrokes(
      (cell, isRight) => this.#apply((tools) => tools.beginStroke(cell, isRight)),
      (cells, middles) => this.#apply((tools) => tools.extendStroke(tools.needsMiddles ? middles : cells)),
    );
    for (const id of /** @type {const} */ (["undo", "redo", "rebase", "discard"])) {
      button(id).onclick = () => this.#apply(({ painting }) => painting[id]());
    }
    button("revert").onclick = button("discard").onclick;
    button("clear").onclick = () => this.#apply(({ painting }) => painting.clear(painting.sheet.fields));
    button("save-painting").onclick = () => this.#save(false);
    button("save-anyway").onclick = () => this.#save(true);
    button("copy").onclick = () => offerCopy(this.painting?.text ?? "");
    button("copy-address").onclick = () => this.#copyAddress();
    input("show-forced").onchange = onChange;
    for (const box of [input("width"), input("height")]) {
      box.oninput = onChange;
      box.onchange = () => this.#resize();
    }
    document.addEventListener("keydown", (event) => this.#press(event));
  }

  get painting() {
    return paintings.get(this.#name);
  }

  /** @param {string} name */
  open(name) {
    [this.#name, this.#refused] = [name, null];
    for (const box of [input("width"), input("height")]) delete box.dataset.shown;
    this.#stopLooking();
    this.fileChanged();
  }

  fileChanged() {
    cancel("sheet");
    [this.#isSheetOld, this.#sheetFaults, this.#examined] = [true, [], null];
  }

  /** Asks for whatever is out of date. @param {boolean} isWanted whether a tab that shows the painting is open */
  update(isWanted) {
    const { painting } = this;
    // Until a save is answered, what it wrote would be taken for an editor's change.
    if (isWanted && this.#isSheetOld && !this.#isSaving) this.#askForSheet();
    const hasOwnFindings = painting && !painting.replacement && (painting.isUnsaved || painting.sheet.is_pencil);
    if (!isWanted || !hasOwnFindings) return this.#stopLooking();
    if (painting.state === this.#examined) return;
    this.findings ??= new Findings(this.#onChange);
    this.findings.busy = "Solving…";
    this.#timer ||= window.setTimeout(() => this.#look(), MILLISECONDS_BETWEEN_LOOKS);
  }

  #askForSheet() {
    const name = this.#name;
    this.#isSheetOld = false;
    ask("sheet", { name }, (message) => {
      if (!isLast(message)) return;
      this.#sheetFaults = message.kind === "failed" ? message.faults : [];
      if (message.kind === "done") {
        if (this.painting) this.painting.reload(message);
        else paintings.set(name, new Painting(message));
      }
      this.#onChange();
    });
  }

  #stopLooking() {
    cancel("paint");
    clearTimeout(this.#timer);
    [this.#timer, this.findings, this.#examined, this.#backdrops, this.#conflict] = [0, null, null, {}, null];
  }

  #look() {
    const { painting, findings } = this;
    this.#timer = 0;
    if (!painting || !findings) return;
    const [state, hear] = [painting.state, findings.begin()];
    this.#examined = state;
    ask("paint", { name: this.#name, changes: painting.changes }, (message) => {
      if (message.kind === "palettes") painting.palettes = { ...painting.palettes, ...message.palettes };
      this.#keepDrawing(message, state);
      hear(message);
    });
  }

  /** @param {Message} message @param {State} state the one that the message is about */
  #keepDrawing(message, state) {
    const dropOldForced = () => {
      if (this.#backdrops.forced?.state !== state && this.#examined === state) delete this.#backdrops.forced;
    };
    if (message.kind === "board") {
      [this.#backdrops.bare, this.#conflict] = [
        message.drawing ? { drawing: message.drawing, state } : undefined,
        null,
      ];
      setTimeout(() => (dropOldForced(), this.#onChange()), MILLISECONDS_BEFORE_BARE);
    } else if (message.kind === "forced" && message.drawing) {
      this.#backdrops.forced = { drawing: message.drawing, state };
    } else if (message.kind === "conflict") {
      this.#conflict = { state, clues: message.clues };
      dropOldForced();
    } else if (message.kind === "done") {
      dropOldForced();
    } else if (message.kind === "failed") {
      [this.#backdrops, this.#conflict] = [{}, null];
    }
  }

  /** @param {(tools: Tools) => unknown} change */
  #apply(change) {
    if (this.painting) change(toolsOf(this.painting));
    this.#onChange();
  }

  /** The box in which a size has been typed, but is not yet the board's. */
  get #typedSize() {
    return [input("width"), input("height")].find(({ value, dataset }) => dataset.shown && value !== dataset.shown);
  }

  /** Gives the board the size that is typed. Says whether it has that size now. */
  #resize() {
    const box = this.#typedSize;
    if (!box) return true;
    if (!input("width").reportValidity() || !input("height").reportValidity()) return false;
    this.#apply((tools) => {
      const { painting, board, rows } = tools;
      const [width, height] = [input("width"), input("height")].map(
        (each) => (board.is_square ? box : each).valueAsNumber + frameOf(tools),
      );
      painting.resize(sizeOf(rows), [width, height]);
      tools.cursor = null;
      delete box.dataset.shown;
    });
    return true;
  }

  /** One save runs at a time, since each must know what the last has written. @param {boolean} anyway */
  #save(anyway) {
    const { painting } = this;
    if (!this.#resize() || !painting?.isUnsaved) return;
    this.#wantsAnotherSave = this.#isSaving;
    if (this.#isSaving) return;
    const { before, changes, state } = painting;
    this.#isSaving = true;
    order("save painting", { name: this.#name, before, changes, anyway }, (message) => {
      if (!isLast(message)) return;
      this.#isSaving = false;
      this.#refused = message.kind === "done" && message.refused ? { state, faults: message.refused } : null;
      if (!this.#refused) report(message);
      if (message.kind === "done" && !message.refused) {
        painting.markSaved(changes, message.contents);
        this.fileChanged();
        if (this.#wantsAnotherSave && painting === this.painting) this.#save(false);
      }
      this.#onChange();
      if (this.#refused) part("refused").scrollIntoView({ block: "nearest" });
    });
  }

  #copyAddress() {
    ask("address", { name: this.#name, changes: this.painting?.changes }, (message) => {
      if (message.kind === "done") offerCopy(message.address, "This address opens the puzzle at puzz.link.");
      else report(message);
    });
  }

  /** @param {KeyboardEvent} event */
  #press(event) {
    const { target, key } = event;
    const isTyping =
      (target instanceof HTMLInputElement && target.type !== "checkbox") || target instanceof HTMLSelectElement;
    if (part("paint").hidden || document.querySelector("dialog[open]")) return;
    if ((event.ctrlKey || event.metaKey) && !event.altKey) {
      const id = { s: "save-painting", y: "redo", z: event.shiftKey ? "redo" : "undo" }[key.toLowerCase()];
      if (!id || (isTyping && id !== "save-painting")) return;
      event.preventDefault();
      button(id).click();
    } else if (isTyping && key === "Enter" && target instanceof HTMLInputElement && part("paint").contains(target)) {
      target.blur(); // the keys go to the board again
    } else if (!isTyping && event.altKey === event.ctrlKey) {
      // Both are down for AltGr, with which some keyboards type # and \.
      this.#apply((tools) => tools.press(key) && event.preventDefault());
    }
  }

  /** @param {Findings} saved those of the file as it is */
  show(saved) {
    const { painting } = this;
    const { faults } = this.findings ?? saved;
    const refused = this.#refused?.state === painting?.state ? this.#refused?.faults : null;
    part("workbench").hidden = part("canvas-box").hidden = !painting;
    part("refused").hidden = !refused;
    showFaults(part("refused-faults"), refused ?? []);
    showFaults(part("paint-faults"), refused ? [] : faults.length ? faults : this.#sheetFaults);
    if (!painting) return draw(part("preview"), "");
    const tools = toolsOf(painting);
    const { bare, forced } = this.#backdrops;
    const backdrop = (input("show-forced").checked && forced) || bare || null;
    const { state, sheet, isUnsaved } = painting;
    const faulty = this.findings?.busy ? [] : faults.flatMap(({ clue }) => clue ?? []);
    showBoard(tools, backdrop, this.#conflict?.state === state ? this.#conflict.clues : faulty);
    this.#toolbox.show(tools);
    sizeOf(tools.rows).forEach((side, axis) => {
      const [box, size] = [input(axis ? "height" : "width"), String(side - frameOf(tools))];
      if (box.dataset.shown !== size) box.value = box.dataset.shown = size;
    });
    button("undo").disabled = !painting.past.length;
    button("redo").disabled = !painting.future.length;
    button("save-painting").disabled = (!isUnsaved && !this.#typedSize) || painting.replacement !== null;
    button("revert").disabled = !isUnsaved;
    part("conflict").hidden = !painting.hasConflict && !painting.replacement;
    part("replaced").hidden = !painting.replacement;
    part("changed-too").hidden = button("rebase").hidden = painting.replacement !== null;
    button("copy-address").hidden = !sheet.has_address;
    part("forced-box").hidden = !sheet.is_pencil;
    part("no-picture").hidden = !state.picture || painting.hasRunsOf(state.picture);
    const apart = backdrop?.state === state && !fitsBoard(tools, backdrop.drawing) ? backdrop.drawing.svg : "";
    draw(part("preview"), sheet.is_pencil ? apart : this.findings?.picture || saved.picture);
  }
}

/** How many more rows the data has than the board inside it. @param {Tools} tools */
const frameOf = ({ board }) => (board.edit === "framed" ? 2 : 0);
