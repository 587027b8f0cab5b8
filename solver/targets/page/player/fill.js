// A level that is played by filling in its blanks.

import { BlankBoard } from "./blanks.js";
import { Coach } from "./coach.js";
import { box, button, make } from "./dom.js";
import { CROSS, EMPTY, PlayerEntries } from "./entries.js";
import { formOf } from "./form.js";
import { PieceChooser, keypadOf } from "./keypad.js";
import { CURSOR_KEYS, undoOrRedo } from "./keys.js";
import { isBegun } from "./progress.js";
import { Strokes } from "./strokes.js";
import { Cursor } from "./typing.js";
import { bringIntoView } from "./zoom.js";

/** @import { Blank } from "./blanks.js" */
/** @import { Remark } from "./coach.js" */
/** @import { Entry } from "./entries.js" */
/** @import { BlanksLevel, Pack } from "./pack.d.ts" */
/** @import { LevelScreen } from "./screen.js" */

/** How to begin, for a player who has not. @param {Blank[]} blanks */
function howToFill(blanks) {
  const [inCell, line] = [blanks.find(({ isLine }) => !isLine), blanks.find(({ isLine }) => isLine)];
  const parts = [line && `Drag to draw a line${line.group.choices.length > 1 ? ", and again for another" : ""}.`];
  if (inCell?.isTyped) parts.push("Choose a cell, and type.");
  else if (inCell?.group.choices.length === 1)
    parts.push(`Tap a cell to fill it${line ? "" : ", or drag along a row"}.`);
  else if (inCell?.group.kind === "bodies") parts.push("Choose a piece, and drag over the cells that it covers.");
  else if (inCell) parts.push("Tap a cell to fill it, and again for the next choice.");
  return parts.filter(Boolean).join(" ");
}

/** @param {Blank[]} blanks */
function helpWithKeys(blanks) {
  const entering = blanks.some(({ isTyped }) => isTyped)
    ? "Backspace clears a cell, and / takes the pencil. Enter joins two pencilled digits, and turns the way of a word."
    : "Space fills a blank. X or a right click leaves a cross.";
  return blanks.length ? `The arrow keys, Page Up and Page Down move. ${entering} r2c3 is row 2, column 3.` : "";
}

export class BlanksPlay {
  /** What is being said and pointed out. @type {Remark} */
  #remark = { words: "" };
  /** What was last said of the entries by themselves. @type {Remark} */
  #verdict = { words: "" };
  /** The entries as they were last judged, and the judging that is under way. @type {Entry[] | undefined} */
  #judged;
  /** @type {Promise<void> | undefined} */
  #judging;
  /** Counts the changes and requests, so that a late answer is not shown. */
  #turn = 0;
  #isCursorShown = false;
  #screen;
  #filled;
  #board;
  #cursor;
  #pieces;
  #form;
  #coach;
  #stage;
  #opening;
  #undo = button("Undo", () => this.#travel("undo"), { title: "Ctrl+Z" });
  #redo = button("Redo", () => this.#travel("redo"), { title: "Ctrl+Y" });
  #pencil = button("Pencil", () => this.#togglePencil(), { title: "/", ariaPressed: "false" });

  /** @param {Pack} pack @param {BlanksLevel} level @param {LevelScreen} screen */
  constructor(pack, level, screen) {
    const filled = (this.#filled = new PlayerEntries(level));
    const board = (this.#board = level.board && new BlankBoard(level.board, level.groups));
    const blanks = board?.blanks ?? [];
    this.#screen = screen;
    this.#opening = { words: howToFill(blanks) };
    this.#coach = new Coach(pack, level, filled, blanks);
    // A restart can still be undone, unless there is work since then that an Undo would throw away.
    const { cleared, entries } = screen.saved;
    filled.entries = filled.restored(isBegun({ entries }) ? entries : (cleared ?? entries));
    filled.change(filled.restored(entries));
    this.#form = formOf(level.groups, (number, value) => this.#put(number, { value, notes: [] }));
    const bodies = level.groups.find(({ kind, choices }) => kind === "bodies" && choices.length > 1);
    this.#pieces = board && bodies && new PieceChooser(bodies, board.geometry);
    this.#cursor = board && blanks.length ? this.#listen(board, level) : undefined;
    this.#stage = box("stage blanks", board && box("paper", board.canvas.svg), this.#form.element);
    const typed = blanks.find((blank) => blank.isTyped);
    if (!typed) this.#pencil.textContent = "Cross";
    const keypad = typed ? keypadOf(typed.group, (act) => this.#atCursor(act)) : this.#pieces?.element;
    const aim = level.aim ? make("p", { className: "aim" }, level.aim) : null;
    screen.layOut(this.#stage, [aim, keypad, this.#tools()], helpWithKeys(blanks));
    screen.onKey = (key, event) => this.#press(key, event);
    screen.onClose = () => this.#coach.close();
    this.#show(filled.entries);
    if (!isBegun(filled)) this.#tell(this.#opening);
    this.#judge();
  }

  #tools() {
    const restart = () => {
      if (isBegun(this.#filled)) this.#screen.save({ cleared: this.#filled.saved });
      this.#change(this.#filled.entries.map(() => EMPTY));
    };
    return box(
      "tools",
      this.#undo,
      this.#redo,
      this.#cursor && this.#pencil,
      button("Restart", restart),
      button("Check", () => this.#advise(() => this.#coach.check())),
      button("Hint", () => this.#advise(() => this.#coach.hint())),
      button("Reveal", () => this.#reveal()),
    );
  }

  /** @param {BlankBoard} board @param {BlanksLevel} level */
  #listen(board, { givenLetters }) {
    const entries = () => this.#filled.entries;
    const isPencil = () => this.#isPencil;
    const cursor = new Cursor(board, givenLetters, { entries, isPencil, put: (...change) => this.#put(...change) });
    new Strokes(board, {
      entries,
      isCross: isPencil,
      following: (blank, isCross) => this.#following(blank, isCross),
      preview: (shown) => board.show(shown),
      change: (changed) => this.#change(changed),
      choose: (cell, blank) => {
        cursor.click(cell, blank);
        this.#showCursor(Boolean(!blank || blank.isTyped));
      },
    });
    return cursor;
  }

  get #isPencil() {
    return this.#pencil.ariaPressed === "true";
  }

  #togglePencil() {
    this.#pencil.ariaPressed = `${!this.#isPencil}`;
    this.#cursor?.endValue();
  }

  /** What a click makes of a blank. @param {Blank} blank @param {boolean} isCross @returns {Entry} */
  #following({ number, group: { kind, choices } }, isCross) {
    const { value, notes } = this.#filled.entries[number];
    if (isCross) return { value: "", notes: notes.length ? [] : [CROSS] };
    if (this.#pieces && kind === "bodies")
      return { value: value === this.#pieces.chosen ? "" : this.#pieces.chosen, notes: [] };
    return { value: choices[choices.findIndex(({ key }) => key === value) + 1]?.key ?? "", notes: [] };
  }

  /** @param {(cursor: Cursor) => void} act */
  #atCursor(act) {
    if (!this.#cursor?.stop) return this.#screen.say("Choose a cell first.");
    act(this.#cursor);
    this.#showCursor(true);
  }

  /** A pointer that only shades or draws has no use for it. @param {boolean} isShown */
  #showCursor(isShown) {
    this.#isCursorShown = isShown;
    this.#highlight();
    if (this.#cursor?.stop) this.#screen.announce(this.#cursor.words);
  }

  /** @param {string} key @param {KeyboardEvent} event */
  #press(key, event) {
    const cursor = this.#cursor;
    if (event.ctrlKey || event.metaKey) return undoOrRedo(event, this.#undo, this.#redo);
    if (!cursor) return false;
    const blank = cursor.stop?.blank;
    const isClicked = blank && !blank.isTyped;
    if (CURSOR_KEYS[key]) {
      cursor.step(CURSOR_KEYS[key]);
      this.#board?.canvas.svg.focus({ preventScroll: true });
    } else if (key === "pagedown" || key === "pageup") cursor.page(key === "pageup" ? -1 : 1);
    else if (key === "/") this.#togglePencil();
    else if (this.#pieces?.choose(event.key)) return true;
    else if (!cursor.stop) return false;
    else if (key === "backspace" || key === "delete") cursor.erase(key === "backspace");
    else if (isClicked && [" ", "enter", "x"].includes(key))
      this.#put(blank.number, this.#following(blank, key === "x" || this.#isPencil));
    else if (key === " " || key === "enter") {
      cursor.join();
      cursor.turn();
    } else if ([...event.key].length > 1 || !cursor.type(event.key)) return false;
    this.#showCursor(true);
    return true;
  }

  /** @param {number} number @param {Entry} entry */
  #put(number, entry, continues = false) {
    this.#change(this.#filled.entries.with(number, entry), continues);
  }

  /** @param {Entry[]} entries */
  #change(entries, continues = false) {
    this.#filled.change(entries, continues);
    this.#changed();
  }

  /** @param {"undo" | "redo"} way */
  #travel(way) {
    this.#filled[way]();
    this.#cursor?.endValue();
    this.#changed();
  }

  #changed() {
    this.#turn++;
    this.#coach.cancel();
    this.#screen.save({ entries: this.#filled.saved });
    this.#show(this.#filled.entries);
    if (this.#remark !== this.#verdict) this.#tell((this.#verdict = { words: "" }));
    this.#judge();
  }

  /** @param {Entry[]} entries */
  #show(entries) {
    this.#board?.show(entries);
    this.#form.show(entries);
    [this.#undo.disabled, this.#redo.disabled] = [!this.#filled.canUndo, !this.#filled.canRedo];
  }

  /** One verdict is sought at a time. If the entries change meanwhile, it is dropped and another is sought. */
  #judge() {
    const catchUp = async () => {
      const before = this.#judged ?? this.#filled.entries;
      let verdict;
      do {
        this.#judged = this.#filled.entries;
        verdict = await this.#coach.verdict(this.#judged.flatMap((entry, at) => (entry === before[at] ? [] : [at])));
      } while (this.#judged !== this.#filled.entries);
      this.#judging = undefined;
      this.#stage.dataset.busy = "";
      if (this.#screen.isClosed) return;
      if (verdict.isSolved) this.#screen.end({ isWon: true, words: this.#solvedWords });
      else if (this.#turn) this.#screen.end(null);
      this.#tell((this.#verdict = isBegun(this.#filled) || verdict.isSolved ? verdict : this.#opening));
    };
    this.#stage.dataset.busy = "yes";
    this.#judging ??= catchUp();
  }

  get #solvedWords() {
    const count = this.#filled.entries.filter(({ isRevealed }) => isRevealed).length;
    return count ? `Solved, with ${count} revealed.` : "Solved.";
  }

  /** @param {Remark} remark */
  #tell(remark) {
    this.#remark = remark;
    this.#screen.say(remark.words, remark.tone);
    this.#form.highlight(remark.highlights ?? {});
    this.#highlight();
    bringIntoView(this.#stage.querySelector(".highlights .hinted"));
  }

  #highlight() {
    const stop = this.#isCursorShown ? this.#cursor?.stop : undefined;
    const cursor = stop?.blank ? { blanks: [stop.blank.number] } : { cells: stop?.cells };
    this.#board?.highlight({ word: { cells: this.#cursor?.word }, ...this.#remark.highlights, cursor });
  }

  /** Gives the remark, unless play has gone on meanwhile. @param {() => Promise<Remark>} ask */
  async #advise(ask) {
    const turn = ++this.#turn;
    await this.#judging;
    if (turn !== this.#turn || this.#verdict.isSolved) return undefined;
    this.#stage.dataset.busy = "yes";
    this.#tell({ words: "Thinking…" });
    const remark = await ask();
    if (turn !== this.#turn) return undefined;
    this.#stage.dataset.busy = "";
    const isBroken = remark.tone && this.#verdict.tone && this.#verdict.words;
    this.#tell(isBroken ? { ...remark, words: `${remark.words} ${this.#verdict.words}` } : remark);
    return remark;
  }

  /** Fills in what the hint is about, or else one blank. */
  async #reveal() {
    const chosen = this.#isCursorShown ? this.#cursor?.stop?.blank?.number : undefined;
    const { answers } = this.#remark.answers?.size
      ? this.#remark
      : ((await this.#advise(() => this.#coach.reveal(chosen))) ?? {});
    if (!answers?.size) return;
    const revealed = (/** @type {string} */ value) => ({ value, notes: value ? [] : [CROSS], isRevealed: true });
    this.#change(this.#filled.entries.map((entry, at) => (answers.has(at) ? revealed(answers.get(at) ?? "") : entry)));
  }
}
