// One file's data as it is being painted, with its history. It knows nothing of the page.

import { areSame, asYaml, cleared, GRIDS, laidOver, NO_INK, resized, rowsOf, RUNS, runsOf, sizeOf } from "./edits.js";

/** @import { Cell, Contents, Field, Rows, Sheet } from "./messages.js" */
/**
 * One version of the data, which is never changed. Where the clues are runs, `picture` is what they are counted from.
 * `uncut` has each field as it was before resizing cut it down, so that it can grow back.
 * @typedef {{contents: Contents, picture: Rows | null, uncut: Contents}} State
 */
/** A place in the history. It keeps its own `before`, so going back to it hides no conflict. @typedef {{state: State, before: Contents}} Version */

/** The picture is resized like a field. No datum can have this name. */
const PICTURE = { name: "the picture", edit: "cells", empty: NO_INK };

/** @param {Contents} contents @param {string[]} names */
const without = (contents, names) =>
  Object.fromEntries(Object.entries(contents).filter(([name]) => !names.includes(name)));

/** By the names of their files. They are kept while other puzzles are open. @type {Map<string, Painting>} */
export const paintings = new Map();

export class Painting {
  /** @type {Version[]} */
  past = [];
  /** @type {Version[]} */
  future = [];
  /** The file, if it has become a puzzle with no place for this painting. @type {Sheet | null} */
  replacement = null;
  #isStepNew = true;

  /** @param {Sheet} sheet */
  constructor(sheet) {
    /** The file as it is on disk. */
    this.sheet = sheet;
    this.palettes = sheet.palettes;
    /** What each field held on disk when its painting began. */
    this.before = sheet.contents;
    /** @type {State} */
    this.state = { contents: sheet.contents, picture: null, uncut: {} };
    this.state.picture = this.#pictureFor(sheet.contents, null);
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
    return Object.keys(this.changes).length > 0 || this.replacement !== null;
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
    const { changes } = this;
    const hasPlace = (/** @type {Field} */ { name, edit }) =>
      sheet.fields.some((each) => each.name === name && each.edit === edit);
    this.replacement = this.sheet.fields.every((field) => !(field.name in changes) || hasPlace(field)) ? null : sheet;
    if (!this.replacement) this.#follow(sheet);
  }

  /** What an editor has changed goes into the history too, so that Undo cannot take it back. @param {Sheet} sheet */
  #follow(sheet) {
    const names = Object.keys({ ...this.sheet.contents, ...sheet.contents });
    const agreed = Object.entries(sheet.contents).filter(([name, content]) => areSame(content, this.contents[name]));
    const differs = (/** @type {Contents} */ known, /** @type {string} */ name) =>
      !areSame(known[name], sheet.contents[name]);
    const edited = names.filter(
      (name) => differs(this.contents, name) && (differs(this.sheet.contents, name) || !(name in this.changes)),
    );
    this.sheet = sheet;
    this.#setBefore(Object.fromEntries(agreed));
    if (edited.length) {
      const [past, future] = [this.past, this.future].map((steps) =>
        this.#withEdits([this.#version, ...steps.toReversed()], edited),
      );
      [this.past, this.future] = [past, future].map((versions) => versions.slice(1).reverse());
      this.#goTo(past[0]);
    }
    if (!this.isUnsaved) this.palettes = sheet.palettes;
  }

  /**
   * Each edited field is as on disk from the first version that has no unsaved work in it. Steps left empty go.
   * @param {Version[]} versions leading away from the present @param {string[]} edited
   */
  #withEdits(versions, edited) {
    const taken = new Set();
    const changed = versions.map(({ state, before }) => {
      for (const name of edited) if (areSame(state.contents[name], before[name])) taken.add(name);
      if (!taken.size) return { state, before };
      const merged = (/** @type {Contents} */ own) =>
        Object.fromEntries(
          Object.entries(this.sheet.contents).map(([name, content]) => [
            name,
            taken.has(name) ? content : name in own ? own[name] : content,
          ]),
        );
      const contents = merged(state.contents);
      const picture = this.#pictureFor(contents, state.picture);
      const uncut = without(state.uncut, picture === state.picture ? [...taken] : [...taken, PICTURE.name]);
      return { state: { contents, picture, uncut }, before: merged(before) };
    });
    const shown = changed.map(({ state }) => JSON.stringify([state.contents, state.picture]));
    return changed.filter((_, at) => shown[at] !== shown[at - 1]);
  }

  /** The versions that began from the same content as the present one move with it. @param {Contents} contents */
  #setBefore(contents) {
    for (const version of [...this.past, ...this.future]) {
      const shared = Object.entries(contents).filter(([name]) => areSame(version.before[name], this.before[name]));
      version.before = { ...version.before, ...Object.fromEntries(shared) };
    }
    this.before = { ...this.before, ...contents };
  }

  /** @param {Contents} sent what was saved @param {Contents} written the same, as it is read back from the file */
  markSaved(sent, written) {
    const saved = Object.fromEntries(Object.keys(sent).map((name) => [name, written[name] ?? sent[name]]));
    const untouched = Object.entries(saved).filter(([name]) => areSame(this.contents[name], sent[name]));
    this.state = { ...this.state, contents: { ...this.contents, ...Object.fromEntries(untouched) }, uncut: {} };
    this.#setBefore(saved);
    this.sheet = { ...this.sheet, contents: { ...this.sheet.contents, ...saved } };
  }

  /** Accepts that a save will replace what is on disk now. */
  rebase() {
    this.#setBefore(this.sheet.contents);
  }

  discard() {
    const { replacement } = this;
    this.sheet = replacement ?? this.sheet;
    const { contents, palettes } = this.sheet;
    this.beginStep();
    this.become({ contents, picture: this.#pictureFor(contents, this.state.picture), uncut: {} });
    this.beginStep();
    [this.before, this.palettes, this.replacement] = [contents, palettes, null];
    if (replacement) [this.past, this.future] = [[], []];
  }

  /** Several pictures may have the same runs, so the author's own comes first. @param {Contents} contents @param {Rows | null} own */
  #pictureFor(contents, own) {
    if (!this.fieldsThatAre(RUNS).length) return null;
    const [height, width] = RUNS.map((edit) => contents[this.fieldsThatAre([edit])[0]?.name]?.length ?? 1);
    const fitting = [own, this.sheet.picture].find((each) => each && this.hasRunsOf(each, contents));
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
    if (this.#isStepNew) this.past.push(this.#version);
    [this.state, this.future, this.#isStepNew] = [state, [], false];
  }

  /** @param {string} name @param {unknown} content */
  set(name, content) {
    this.become({ ...this.state, contents: { ...this.contents, [name]: content } });
  }

  /** @param {Rows} picture */
  setPicture(picture) {
    const runs = this.fieldsThatAre(RUNS).map(({ name, edit }) => [name, runsOf(picture, edit)]);
    this.become({ ...this.state, picture, contents: { ...this.contents, ...Object.fromEntries(runs) } });
  }

  /** A grid that had another size than the board is left alone. @param {Cell} old @param {Cell} size */
  resize(old, size) {
    const { picture } = this.state;
    if (areSame(old, size)) return;
    const uncut = { ...this.state.uncut };
    /** @param {typeof PICTURE} field @param {unknown} content */
    const fitted = (field, content) => {
      uncut[field.name] = laidOver(field, content, old, uncut[field.name]);
      return resized(field, uncut[field.name], size);
    };
    this.beginStep();
    for (const field of this.sheet.fields) {
      const content = this.contents[field.name];
      const isApart = GRIDS.includes(field.edit) && content && !areSame(sizeOf(content), old);
      if (!isApart) this.set(field.name, fitted(field, content));
    }
    if (picture) this.setPicture(fitted(PICTURE, picture));
    this.become({ ...this.state, uncut });
  }

  /** @param {Field[]} fields */
  clear(fields) {
    const { picture } = this.state;
    this.beginStep();
    for (const field of fields) this.set(field.name, cleared(field, this.contents[field.name]));
    const names = fields.map(({ name }) => name);
    if (picture && fields.some(({ edit }) => RUNS.includes(edit))) {
      this.setPicture(rowsOf(sizeOf(picture), () => NO_INK));
      names.push(PICTURE.name);
    }
    this.become({ ...this.state, uncut: without(this.state.uncut, names) });
  }

  undo() {
    this.#step(this.past, this.future);
  }

  redo() {
    this.#step(this.future, this.past);
  }

  /** @param {Version[]} from @param {Version[]} to */
  #step(from, to) {
    const version = from.pop();
    if (!version) return;
    to.push(this.#version);
    this.#goTo(version);
  }

  /** @returns {Version} */
  get #version() {
    return { state: this.state, before: this.before };
  }

  /** @param {Version} version */
  #goTo({ state, before }) {
    [this.state, this.before] = [state, before];
    this.beginStep();
  }
}
