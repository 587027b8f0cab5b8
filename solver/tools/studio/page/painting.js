// One file's data as it is being painted, with its history. It knows nothing of the page.

import { areSame, asYaml, cleared, GRIDS, NO_INK, resized, rowsOf, RUNS, runsOf, sizeOf } from "./edits.js";

/** @import { Cell, Contents, Field, Rows, Sheet } from "./messages.js" */
/**
 * One version of the data, which is never changed. Where the clues are runs, `picture` is what they are counted from.
 * @typedef {{contents: Contents, picture: Rows | null}} State
 */

/** By the names of their files. They are kept while other puzzles are open. @type {Map<string, Painting>} */
export const paintings = new Map();

export class Painting {
  /** @type {State[]} */
  past = [];
  /** @type {State[]} */
  future = [];
  #isStepNew = true;

  /** @param {Sheet} sheet */
  constructor(sheet) {
    /** The file as it is on disk. */
    this.sheet = sheet;
    this.palettes = sheet.palettes;
    /** What each field held on disk when its painting began. */
    this.before = sheet.contents;
    /** @type {State} */
    this.state = { contents: sheet.contents, picture: null };
    this.state.picture = this.#pictureFor(sheet.contents);
  }

  get contents() {
    return this.state.contents;
  }

  /** The contents that are not saved. */
  get changes() {
    const changed = this.sheet.fields.filter(({ name }) => !areSame(this.contents[name], this.before[name]));
    return Object.fromEntries(changed.map(({ name }) => [name, this.contents[name]]));
  }

  get isUnsaved() {
    return Object.keys(this.changes).length > 0;
  }

  /** Whether a field was changed both here and on disk. */
  get hasConflict() {
    return Object.keys(this.changes).some((name) => !areSame(this.before[name], this.sheet.contents[name]));
  }

  get text() {
    return (
      ["given:", ...this.sheet.fields.map((field) => asYaml(field, this.contents[field.name]))].join("\n  ") + "\n"
    );
  }

  /** @param {string[]} edits */
  fieldsThatAre(edits) {
    return this.sheet.fields.filter(({ edit }) => edits.includes(edit));
  }

  /** Takes in what has changed on disk, except in the fields that have unsaved work. @param {Sheet} sheet */
  reload(sheet) {
    const mine = Object.entries(this.changes).filter(([name, content]) => !areSame(content, sheet.contents[name]));
    const gone = this.sheet.fields.filter(
      ({ name }) => mine.some(([each]) => each === name) && !(name in sheet.contents),
    );
    this.before = { ...sheet.contents, ...Object.fromEntries(mine.map(([name]) => [name, this.before[name]])) };
    this.sheet = { ...sheet, fields: [...sheet.fields, ...gone] };
    if (!mine.length) this.palettes = sheet.palettes;
    this.#take({ ...sheet.contents, ...Object.fromEntries(mine) });
  }

  /** @param {Contents} sent what was saved @param {Contents} written the same, as it is read back from the file */
  markSaved(sent, written) {
    const saved = Object.fromEntries(Object.keys(sent).map((name) => [name, written[name] ?? sent[name]]));
    const untouched = Object.entries(saved).filter(([name]) => areSame(this.contents[name], sent[name]));
    this.state = { ...this.state, contents: { ...this.contents, ...Object.fromEntries(untouched) } };
    this.before = { ...this.before, ...saved };
    this.sheet = { ...this.sheet, contents: { ...this.sheet.contents, ...saved } };
  }

  /** Accepts that a save will replace what is on disk now. */
  rebase() {
    this.before = this.sheet.contents;
  }

  discard() {
    this.rebase();
    this.sheet = { ...this.sheet, fields: this.sheet.fields.filter(({ name }) => name in this.before) };
    this.#take(this.before);
  }

  /** @param {Contents} contents */
  #take(contents) {
    if (Object.keys(contents).every((name) => areSame(contents[name], this.contents[name]))) return;
    this.beginStep();
    this.become({ contents, picture: this.#pictureFor(contents) });
    this.beginStep();
  }

  /** Several pictures may have the same runs, so the author's own comes first. @param {Contents} contents */
  #pictureFor(contents) {
    if (!this.fieldsThatAre(RUNS).length) return null;
    const [height, width] = RUNS.map((edit) => contents[this.fieldsThatAre([edit])[0]?.name]?.length ?? 1);
    const fitting = [this.state.picture, this.sheet.picture].find((each) => each && this.hasRunsOf(each, contents));
    return fitting ?? rowsOf([width, height], () => NO_INK);
  }

  /** @param {Rows} picture */
  hasRunsOf(picture, contents = this.contents) {
    return this.fieldsThatAre(RUNS).every(({ name, edit }) => areSame(runsOf(picture, edit), contents[name]));
  }

  /** All changes until the next step begins are undone as one. */
  beginStep() {
    this.#isStepNew = true;
  }

  /** @param {State} state */
  become(state) {
    if (areSame(state, this.state)) return;
    if (this.#isStepNew) this.past.push(this.state);
    [this.state, this.future, this.#isStepNew] = [state, [], false];
  }

  /** @param {string} name @param {unknown} content */
  set(name, content) {
    this.become({ ...this.state, contents: { ...this.contents, [name]: content } });
  }

  /** @param {Rows} picture */
  setPicture(picture) {
    const runs = this.fieldsThatAre(RUNS).map(({ name, edit }) => [name, runsOf(picture, edit)]);
    this.become({ picture, contents: { ...this.contents, ...Object.fromEntries(runs) } });
  }

  /** A grid that had another size than the board is left alone. @param {Cell} old @param {Cell} size */
  resize(old, size) {
    const { picture } = this.state;
    if (areSame(old, size)) return;
    this.beginStep();
    for (const field of this.sheet.fields) {
      const content = this.contents[field.name];
      const isApart = GRIDS.includes(field.edit) && content && !areSame(sizeOf(content), old);
      if (!isApart) this.set(field.name, resized(field, content, size));
    }
    if (picture) this.setPicture(rowsOf(size, (x, y) => picture[y]?.[x] ?? NO_INK));
  }

  /** @param {Field[]} fields */
  clear(fields) {
    const { picture } = this.state;
    this.beginStep();
    for (const field of fields) this.set(field.name, cleared(field, this.contents[field.name]));
    if (picture && fields.some(({ edit }) => RUNS.includes(edit)))
      this.setPicture(rowsOf(sizeOf(picture), () => NO_INK));
  }

  undo() {
    this.#step(this.past, this.future);
  }

  redo() {
    this.#step(this.future, this.past);
  }

  /** @param {State[]} from @param {State[]} to */
  #step(from, to) {
    const state = from.pop();
    if (!state) return;
    to.push(this.state);
    this.state = { ...state, contents: { ...this.contents, ...state.contents } }; // the file may have gained a field
    this.beginStep();
  }
}
