// What there is to see in a state, and how it differs from what there is in another.

import { PEN } from "./drawing.js";
import { marksOf } from "./marks.js";
import { Painter, Palette } from "./painter.js";
import { gridIn, piecesOf, valuesByCell } from "./pieces.js";
import { Die, Entries, inWords, itemsOf, spelled } from "./values.js";

/** @import { Pair, DrawingData } from "./pack.d.ts" */
/** @import { Thing } from "./painter.js" */
/** @typedef {{things: Map<string, Thing>, dice: [string, Die][], notes: [string, string][]}} Scene */

const named = (/** @type {string} */ name) => name.replaceAll("_", " ");

export class SceneBuilder {
  /** @param {DrawingData} drawing */
  constructor(drawing) {
    this.drawing = drawing;
    this.palette = new Palette(drawing);
    this.painters = drawing.boards.map((backdrop, board) => new Painter(backdrop, board, this.palette));
  }

  /** @param {Map<string, unknown>} values @returns {Scene} */
  scene(values) {
    const { drawing, painters } = this;
    /** @type {Scene} */
    const { things, dice, notes } = { things: new Map(), dice: [], notes: [] };
    for (const { name, role } of drawing.names.filter((each) => values.has(each.name))) {
      const value = values.get(name);
      if (role === "note" && !values.has("%caption")) notes.push([named(name), inWords(value)]);
      for (const [at, die] of role === "dice" ? (itemsOf(value) ?? [value]).entries() : [])
        if (die instanceof Die) dice.push([die === value ? named(name) : `${named(name)} ${at + 1}`, die]);
    }
    if (values.has("%caption")) notes.push(["", spelled(values.get("%caption"))]);

    const all = [...painters.flatMap((painter) => this.#onBoard(painter, values)), ...this.#pieces(values, dice)];
    for (const thing of all) things.set(`${thing.board}|${thing.name}|${thing.look}|${thing.cells.join(" ")}`, thing);
    // Several dice that stand on the board show their faces there.
    const standing = all.filter(({ rolls }) => rolls).length;
    return { things, dice: standing > 1 ? [] : dice, notes };
  }

  /** A board's changing values and, on the first board, the marks. @param {Painter} painter @param {Map<string, unknown>} values */
  #onBoard(painter, values) {
    const { name, layers } = painter.backdrop;
    const views = painter.board === 0 ? this.drawing.layers : [];
    const marks = views.flatMap(({ view, layer }) => marksOf(layer, values.get(view), painter));
    const namesRegions = views.some(
      ({ view, layer }) => layers[layer].divides_board && spelled(values.get(view)) === spelled(values.get(name)),
    );
    const own = namesRegions ? [] : valuesByCell(values.get(name));
    const shown = new Map(own.map(([cell, value]) => [`${cell}`, { cell, value, ink: "" }]));
    const backgrounds = new Map();
    const drawn = marks.filter((mark) => !layers[mark.layer].replaces_values);
    for (const { cells, text, color } of marks.filter((mark) => layers[mark.layer].replaces_values)) {
      const [cell] = cells;
      const isGiven = text === spelled(shown.get(`${cell}`)?.value ?? painter.signs.get(spelled(cell)));
      shown.set(`${cell}`, { cell, value: text, ink: color || (isGiven ? "" : PEN) });
    }
    for (const mark of drawn) {
      const kind = layers[mark.layer];
      for (const key of mark.cells.map(String)) {
        if (kind.is_background) backgrounds.set(key, painter.marks.colorOf(mark));
        if (kind.hides_values) shown.set(key, { cell: mark.cells[0], value: "", ink: "" });
        if (kind.is_piece && spelled(shown.get(key)?.value) === mark.text) shown.delete(key);
      }
    }
    return [
      ...[...shown].flatMap(([key, { cell, value, ink }]) => painter.value(cell, value, ink, backgrounds.get(key))),
      ...drawn.map((mark) => painter.mark(mark)),
    ];
  }

  /** @param {Map<string, unknown>} values @param {Scene["dice"]} dice */
  #pieces(values, dice) {
    const held = this.drawing.names.flatMap((look) =>
      look.role === "pieces" ? [{ look, pieces: piecesOf(values.get(look.name)) }] : [],
    );
    const tokens = held.flatMap(({ pieces }) => pieces).filter((piece) => piece.form === "token");
    const die = dice.length === 1 && tokens.length === 1 ? dice[0][1] : undefined;
    return held.flatMap(({ look, pieces }) => {
      const value = values.get(look.name);
      const painter = this.painters.find(({ backdrop }) => backdrop.grid === gridIn(value)) ?? this.painters[0];
      if (value instanceof Entries && !pieces.length)
        return valuesByCell(value).flatMap((each) => painter.value(...each));
      const own = /** @type {Die[] | null} */ (itemsOf(values.get(look.dice)));
      const cells = pieces.flatMap((piece) => piece.cells);
      if (own?.length === cells.length)
        return own.flatMap((its, at) =>
          painter.piece(look, { form: "token", cells: [cells[at]], label: `${at + 1}` }, its),
        );
      return pieces.flatMap((piece) => painter.piece(look, piece, die));
    });
  }
}

/** `moved` pairs what a thing was with what it is. @param {Scene} before @param {Scene} after */
export function changesBetween(before, after) {
  const only = (/** @type {Scene} */ one, /** @type {Scene} */ other) =>
    [...one.things].filter(([key, thing]) => !other.things.has(key) && !thing.isFixed).map(([, thing]) => thing);
  const [gone, come] = [only(before, after), only(after, before)];
  const [goneByName, comeByName] = [gone, come].map((things) =>
    Map.groupBy(things, (thing) => `${thing.board} ${thing.name}`),
  );
  const moved = [...goneByName].flatMap(([name, [from, other]]) => {
    const [to, another] = comeByName.get(name) ?? [];
    return to && !other && !another && `${from.cells}` !== `${to.cells}` ? [{ from, to }] : [];
  });
  return { gone, come, moved };
}
