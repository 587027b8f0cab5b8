// A level that is played by filling in its blanks.

import { BlankBoard, formOf } from "./blanks.js";
import { box, button, counted, make } from "./dom.js";
import { cellName, nextAlong } from "./geometry.js";
import { CROSS, EMPTY, PlayerEntries } from "./entries.js";
import { CURSOR_KEYS, undoOrRedo } from "./keys.js";
import { isBegun } from "./progress.js";

/** @import { Blank } from "./blanks.js" */
/** @import { BlanksLevel, Pair } from "./pack.d.ts" */
/** @import { Entry } from "./entries.js" */
/** @import { LevelScreen } from "./screen.js" */

const MOST_KEYS = 40;

export class BlanksPlay {
  /** @type {Blank | undefined} */
  #cursor;
  /** What has been typed since the cursor came here, for values of several signs. */
  #typed = "";
  /** The way that letters are written. @type {Pair} */
  #way = [1, 0];
  /** @type {number[]} */
  #mistakes = [];
  #level;
  #screen;
  #filled;
  #board;
  #form;
  #undo = button(
    "Undo",
    () => {
      this.#filled.undo();
      this.#changed();
    },
    { title: "Ctrl+Z" },
  );
  #redo = button(
    "Redo",
    () => {
      this.#filled.redo();
      this.#changed();
    },
    { title: "Ctrl+Y" },
  );
  #pencil = button("Pencil", () => (this.#pencil.ariaPressed = `${!this.#isPencil}`), {
    title: "/",
    ariaPressed: "false",
  });

  /** @param {BlanksLevel} level @param {LevelScreen} screen */
  constructor(level, screen) {
    this.#level = level;
    this.#screen = screen;
    this.#filled = new PlayerEntries(level, screen.saved.cleared ?? screen.saved.entries);
    if (screen.saved.cleared) this.#filled.change(new PlayerEntries(level, screen.saved.entries).entries);
    this.#board = level.board && new BlankBoard(level.board, level.groups);
    this.#form = formOf(level.groups, (number, value) => this.#put(number, { value, notes: [] }));
    const blanks = this.#board?.blanks ?? [];
    const clear = () => {
      if (isBegun(this.#filled)) screen.save({ cleared: this.#filled.entries });
      this.#filled.change(this.#filled.entries.map(() => EMPTY));
      this.#changed();
    };
    const actions = [
      button("Restart", clear),
      button("Check", () => this.#check()),
      button("Reveal one", () => this.#reveal()),
    ];
    const tools = box("tools", this.#undo, this.#redo, blanks.length > 0 && this.#pencil, ...actions);
    const stage = box("stage", this.#board && box("paper", this.#board.canvas.svg), this.#form.element);
    const typed = blanks.find((blank) => blank.isTyped);
    const entering = typed
      ? "Choose a cell, and type. Backspace clears it."
      : "Click, drag or press Space to draw. X or a right click leaves a cross.";
    const help = blanks.length ? `${entering} The arrow keys, Page Up and Page Down move, and / takes the pencil.` : "";
    screen.layOut(
      stage,
      [level.aim ? make("p", { className: "aim" }, level.aim) : null, typed && this.#keypad(typed), tools],
      help,
    );
    screen.onKey = (key, event) => this.#press(key, event);
    if (this.#board && blanks.length) this.#listen(this.#board);
    this.#changed();
  }

  get #isPencil() {
    return this.#pencil.ariaPressed === "true";
  }

  /** @param {Blank} blank */
  #keypad({ group }) {
    const keys = group.choices.map(({ key }) => key);
    const signs = keys.length <= MOST_KEYS ? keys : [...new Set(keys.join(""))].sort();
    const enter = (/** @type {string} */ sign) => {
      if (signs === keys) this.#typed = ""; // each key is a whole value
      this.#type(sign);
    };
    const erase = button("⌫", () => this.#cursor && this.#put(this.#cursor.number, EMPTY), { ariaLabel: "Clear" });
    return box("keypad", ...signs.map((sign) => button(sign, () => enter(sign))), erase);
  }

  /** @param {BlankBoard} board */
  #listen(board) {
    const { svg } = board.canvas;
    svg.oncontextmenu = (event) => event.preventDefault();
    svg.onpointerdown = (down) => {
      // A drag from a cell's centre begins with the first line that it passes.
      const first = board.blankAt(down, true);
      /** @type {Entry | undefined} */
      let brush;
      const paint = (/** @type {Blank | undefined} */ blank) => {
        if (!blank || (brush && blank.group !== this.#cursor?.group)) return;
        this.#point(blank);
        if (blank.isTyped || this.#filled.entries[blank.number] === brush) return;
        const continues = Boolean(brush);
        brush ??= this.#following(blank, down.button === 2 || this.#isPencil);
        this.#put(blank.number, brush, continues);
      };
      paint(first);
      svg.setPointerCapture(down.pointerId);
      svg.onpointermove = (event) =>
        event
          .getCoalescedEvents?.()
          .concat(event)
          .forEach((each) => paint(board.blankAt(each, true)));
      svg.onpointerup = svg.onpointercancel = (up) => {
        svg.onpointermove = svg.onpointerup = svg.onpointercancel = null;
        if (!brush && up.type === "pointerup") paint(board.blankAt(up));
        else if (brush && up.type === "pointercancel") this.#undo.click(); // it was the start of a pinch
      };
    };
  }

  /** What a click makes of a blank. @param {Blank} blank @param {boolean} isCross @returns {Entry} */
  #following({ number, group: { choices } }, isCross) {
    const { value, notes } = this.#filled.entries[number];
    if (isCross) return { value: "", notes: notes.length ? [] : [CROSS] };
    return { value: choices[choices.findIndex(({ key }) => key === value) + 1]?.key ?? "", notes: [] };
  }

  /** @param {Blank | undefined} blank */
  #point(blank) {
    [this.#cursor, this.#typed] = [blank ?? this.#cursor, ""];
    this.#board?.highlight(this.#cursor, this.#mistakes);
    if (blank)
      this.#screen.announce(`${cellName(blank.cells[0])}: ${this.#filled.entries[blank.number].value || "empty"}`);
  }

  /** @param {string} key @param {KeyboardEvent} event */
  #press(key, event) {
    const [blanks, cursor] = [this.#board?.blanks ?? [], this.#cursor];
    if (event.ctrlKey || event.metaKey) return undoOrRedo(event, this.#undo, this.#redo);
    if (!blanks.length) return false;
    else if (CURSOR_KEYS[key]) {
      this.#way = [Math.abs(CURSOR_KEYS[key][0]), Math.abs(CURSOR_KEYS[key][1])];
      this.#point(cursor ? nextAlong(blanks, ({ at }) => at, cursor.at, CURSOR_KEYS[key]) : blanks[0]);
      this.#board?.canvas.svg.focus({ preventScroll: true });
    } else if (key === "pagedown" || key === "pageup")
      this.#point(blanks[cursor ? blanks.indexOf(cursor) + (key === "pageup" ? -1 : 1) : 0]);
    else if (key === "/") this.#pencil.click();
    else if (!cursor) return false;
    else if (key === "backspace" || key === "delete") {
      this.#point(cursor);
      this.#put(cursor.number, EMPTY);
    } else if (key === " " || key === "enter")
      this.#put(cursor.number, this.#following(cursor, this.#isPencil && !cursor.isTyped));
    else if (key === "x" && !cursor.isTyped) this.#put(cursor.number, this.#following(cursor, true));
    else return [...event.key].length === 1 && this.#type(event.key);
    return true;
  }

  /** @param {string} sign */
  #type(sign) {
    const cursor = this.#cursor;
    if (!cursor) {
      this.#screen.say("Choose a cell first.");
      return false;
    }
    const keys = cursor.group.choices.map(({ key }) => key);
    const begins = (/** @type {string} */ text) => keys.some((key) => key.toLowerCase().startsWith(text.toLowerCase()));
    const typed = [this.#typed + sign, sign].find(begins);
    if (!typed) return false;
    const value =
      keys.find((key) => key === typed) ?? keys.find((key) => key.toLowerCase() === typed.toLowerCase()) ?? typed;
    const { notes } = this.#filled.entries[cursor.number];
    if (this.#isPencil) {
      const kept = notes.filter((note) => note !== this.#typed || typed === sign);
      this.#put(cursor.number, { value: "", notes: keys.filter((key) => kept.includes(key) !== (key === value)) });
    } else this.#put(cursor.number, { value, notes: [] }, typed !== sign);
    this.#typed = typed;
    if (!this.#isPencil && keys.every((key) => /^\p{L}$/u.test(key))) {
      const [[x, y], [dx, dy]] = [cursor.cells[0], this.#way];
      this.#point(this.#board?.blanks.find(({ cells }) => `${cells}` === `${x + dx},${y + dy}`));
    }
    return true;
  }

  /** @param {number} number @param {Entry} entry */
  #put(number, entry, continues = false) {
    this.#filled.change(this.#filled.entries.with(number, entry), continues);
    this.#changed();
  }

  /** @param {number[]} mistakes */
  #changed(mistakes = []) {
    const [filled, screen] = [this.#filled, this.#screen];
    this.#mistakes = mistakes;
    this.#board?.show(filled.entries);
    this.#board?.highlight(this.#cursor, mistakes);
    this.#form.show(filled.entries, mistakes);
    [this.#undo.disabled, this.#redo.disabled] = [!filled.canUndo, !filled.canRedo];
    screen.save({ entries: filled.entries });
    screen.end(filled.isSolved ? { isWon: true, words: "Solved." } : null);
    const full = this.#level.isComplete ? "It is full, but something is wrong." : `It is full. ${this.#doubt()}`;
    screen.say(filled.isFull && !filled.isSolved ? full : "", "bad");
  }

  #doubt() {
    return `It fits none of the ${counted(this.#level.solutions.length, "solution")} that this page knows, but there are more.`;
  }

  #check() {
    const mistakes = this.#filled.nearest()?.mistakes;
    if (!mistakes) return this.#screen.say("No solution goes on from here.", "bad");
    this.#changed(mistakes);
    if (!mistakes.length) return this.#screen.say(this.#filled.isSolved ? "" : "So far, so good.");
    this.#screen.say(this.#level.isComplete ? `${counted(mistakes.length, "mistake")}.` : this.#doubt(), "bad");
  }

  /** The blank at the cursor, or else a mistake, or else the first that is missing. */
  #reveal() {
    const { solution, mistakes } = this.#filled.nearest() ?? {};
    if (!solution || !mistakes) return this.#screen.say("There is nothing to reveal: perhaps it cannot be done.");
    const differs = (/** @type {number} */ at) => solution[at] !== this.#filled.entries[at].value;
    const number = [this.#cursor?.number, ...mistakes, ...solution.keys()].find(
      (at) => at !== undefined && differs(at),
    );
    if (number === undefined) return;
    this.#point(this.#board?.blanks.find((blank) => blank.number === number));
    this.#put(number, { value: solution[number], notes: solution[number] ? [] : [CROSS] });
  }
}
