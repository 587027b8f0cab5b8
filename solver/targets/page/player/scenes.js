// What there is to see in a state, and how it differs from what there is in another.

import { marksOf } from "./marks.js";
import { Painter, Palette } from "./painter.js";
import { gridIn, piecesOf, valuesByCell } from "./pieces.js";
import { Die, Entries, inWords, itemsOf, spelled } from "./values.js";

/** @import { Pair, Scenery } from "./pack.d.ts" */
/** @import { Thing } from "./painter.js" */
/** @typedef {{things: Map<string, Thing>, dice: [string, Die][], notes: [string, string][]}} Scene */

const named = (/** @type {string} */ name) => name.replaceAll("_", " ");

export class Director {
  /** @param {Scenery} scenery */
  constructor(scenery) {
    this.scenery = scenery;
    this.palette = new Palette(scenery);
    this.painters = scenery.boards.map((backdrop, board) => new Painter(backdrop, board, this.palette));
  }

  /** @param {Map<string, unknown>} values @returns {Scene} */
  scene(values) {
    const { scenery, painters } = this;
    /** @type {Scene} */
    const { things, dice, notes } = { things: new Map(), dice: [], notes: [] };
    const marks = [];
    for (const { view, kind } of scenery.layers) {
      if (kind === "outside") notes.push(["", inWords(values.get(view) ?? null)]);
      else if (painters.length) marks.push(...marksOf(kind, values.get(view), painters[0]));
    }
    for (const { name, role } of scenery.names.filter((each) => values.has(each.name))) {
      const value = values.get(name);
      if (role === "note" && !values.has("%caption")) notes.push([named(name), inWords(value)]);
      for (const [at, die] of role === "dice" ? (itemsOf(value) ?? [value]).entries() : [])
        if (die instanceof Die) dice.push([die === value ? named(name) : `${named(name)} ${at + 1}`, die]);
    }
    if (values.has("%caption")) notes.push(["", spelled(values.get("%caption"))]);

    const replaced = new Map(marks.flatMap((mark) => mark.cells.map((cell) => [`${cell}`, mark])));
    const ground = painters.flatMap((painter) =>
      valuesByCell(values.get(painter.backdrop.name)).flatMap(([cell, value]) => {
        const mark = painter.board ? undefined : replaced.get(`${cell}`);
        const isDrawn = mark?.kind === "marks" || (mark?.kind === "bodies" && mark.text === spelled(value));
        return isDrawn ? [] : painter.value(cell, value);
      }),
    );
    const all = [...ground, ...marks.flatMap((mark) => painters[0].mark(mark)), ...this.#pieces(values, dice)];
    for (const thing of all) things.set(`${thing.board}|${thing.name}|${thing.look}|${thing.cells.join(" ")}`, thing);
    return { things, dice, notes };
  }

  /** @param {Map<string, unknown>} values @param {Scene["dice"]} dice */
  #pieces(values, dice) {
    const held = this.scenery.names.flatMap((look) =>
      look.role === "pieces" ? [{ look, pieces: piecesOf(values.get(look.name)) }] : [],
    );
    const tokens = held.flatMap(({ pieces }) => pieces).filter((piece) => piece.form === "token");
    const die = dice.length === 1 && tokens.length === 1 ? dice[0][1] : undefined;
    return held.flatMap(({ look, pieces }) => {
      const value = values.get(look.name);
      const painter = this.painters.find(({ backdrop }) => backdrop.grid === gridIn(value)) ?? this.painters[0];
      if (value instanceof Entries && !pieces.length)
        return valuesByCell(value).flatMap((each) => painter.value(...each));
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
