// A constraint puzzle's blanks on the page: those on its board, and those in a form.

import { box, make, shape } from "./dom.js";
import { PEN, canvas, inkOn, label, sprite } from "./drawing.js";
import { distance, least, middle, minus, through } from "./geometry.js";
import { Palette } from "./painter.js";
import { MarkPainter } from "./primitives.js";
import { CROSS } from "./entries.js";

/** @import { BlanksLevel, Group, Pair } from "./pack.d.ts" */
/** @import { Entry } from "./entries.js" */
/**
 * `points` has a cell's centre, or a line's ends. One that `isTyped` has too many choices to click through.
 * @typedef {{number: number, group: Group, cells: Pair[], points: Pair[], at: Pair, isTyped: boolean, element: SVGElement}} Blank
 */

const PENCIL = "#66707d";

/** @type {(point: Pair, ends: Pair[]) => number} */
function fromLine(point, [a, b = a]) {
  const [[x, y], [dx, dy]] = [minus(point, a), minus(b, a)];
  const share = Math.min(Math.max((x * dx + y * dy) / (dx * dx + dy * dy) || 0, 0.2), 0.8); // the ends are shared
  return distance([x, y], [dx * share, dy * share]);
}

export class BlankBoard {
  /** @type {Map<Blank, Entry>} */
  #drawn = new Map();

  /** @param {NonNullable<BlanksLevel["board"]>} ground @param {Group[]} groups */
  constructor(ground, groups) {
    this.canvas = canvas(ground);
    this.marks = new MarkPainter(ground, new Palette());
    this.geometry = this.marks.geometry;
    const places = groups.flatMap((group) =>
      group.places.map((place) => ({ group, cells: /** @type {Pair[]} */ (place) })),
    );
    /** @type {Blank[]} */
    this.blanks = places.flatMap(({ group, cells }, number) => {
      if (group.kind === "field") return [];
      const points = this.marks.pointsOf({ layer: group.kind, cells });
      const level = group.kind === "text" ? ground.levels.values : ground.layers[group.kind].drawing[0].level;
      const element = this.canvas.levels[level].appendChild(shape("g", { "data-blank": number }));
      const isTyped =
        group.kind === "text" && group.choices.length > 1 && group.choices.every((each) => !each.sprite && !each.color);
      return [{ number, group, cells, points, at: middle(points), isTyped, element }];
    });
  }

  /** A drag takes only the lines whose middles it passes. @param {MouseEvent} event */
  blankAt(event, isDragged = false) {
    const [point, { size }] = [this.canvas.pointOf(event), this.geometry];
    const isLine = (/** @type {Blank} */ blank) => blank.points.length > 1;
    const reach = (/** @type {Blank} */ blank) => (isLine(blank) ? (isDragged ? 2.4 : 1.5) : 1);
    return least(
      this.blanks,
      (each) => reach(each) * (isDragged ? distance(point, each.at) : fromLine(point, each.points)),
      size * 0.7,
    );
  }

  /** @param {Entry[]} entries */
  show(entries) {
    for (const blank of this.blanks) {
      const entry = entries[blank.number];
      if (this.#drawn.get(blank) !== entry)
        blank.element.replaceChildren(
          ...(entry.value ? this.#value(blank, entry.value) : this.#notes(blank, entry.notes)),
        );
      this.#drawn.set(blank, entry);
    }
  }

  /** @param {Blank} blank @param {string} value */
  #value({ group, cells, at }, value) {
    const { size } = this.geometry;
    const choice = group.choices.find(({ key }) => key === value) ?? { key: value };
    if (group.kind !== "text") {
      const mark = { layer: group.kind, cells, text: "", color: choice.color ?? "", times: choice.times ?? 1 };
      return this.marks.draw(mark).map(([, element]) => element);
    }
    if (choice.sprite) return [sprite(at, choice.sprite, size)];
    const words = label(
      at,
      choice.symbol ?? value,
      size * 0.56,
      size * 0.86,
      choice.color ? inkOn(choice.color) : PEN,
      { "font-weight": 500 },
    );
    if (!choice.color) return [words];
    return [shape("path", { d: this.geometry.outline(cells[0], 0.97), fill: choice.color }), words];
  }

  /** @param {Blank} blank @param {string[]} notes */
  #notes({ group, at: [x, y] }, notes) {
    const { size } = this.geometry;
    if (notes.includes(CROSS)) return [label([x, y], CROSS, size * 0.45, size, PENCIL, { "font-weight": 400 })];
    return notes.slice(0, 9).map((note, order) => {
      const place = group.choices.length <= 9 ? group.choices.findIndex(({ key }) => key === note) : order;
      const [dx, dy] = [(place % 3) - 1, Math.floor(place / 3) - 1].map((each) => each * size * 0.27);
      return label([x + dx, y + dy], note, size * 0.25, size * 0.3, PENCIL, { "font-weight": 400 });
    });
  }

  /** @param {Blank | undefined} cursor @param {number[]} mistakes */
  highlight(cursor, mistakes) {
    /** @param {string} kind @param {Blank} blank */
    const ring = (kind, { cells, points }) =>
      points.length > 1
        ? shape("path", { class: `${kind} line`, d: through(points), "stroke-width": this.geometry.size * 0.3 })
        : shape("path", { class: kind, d: this.geometry.outline(cells[0], 0.92) });
    const wrong = this.blanks.filter(({ number }) => mistakes.includes(number));
    this.canvas.highlights.replaceChildren(
      ...wrong.map((blank) => ring("wrong", blank)),
      ...(cursor ? [ring("cursor", cursor)] : []),
    );
  }
}

/** The variables that have no place on a board. @param {Group[]} groups @param {(number: number, value: string) => void} enter */
export function formOf(groups, enter) {
  const places = groups.flatMap((group) =>
    group.places.map((place) => ({ group, name: `${place[0]}`, index: `${place[1]}` })),
  );
  const fields = places.flatMap(({ group, name, index }, number) => {
    if (group.kind !== "field") return [];
    const options = ["", ...group.choices.map(({ key }) => key)].map((value) => make("option", { value }, value));
    const control = group.choices.length ? make("select", {}, ...options) : make("input", { autocomplete: "off" });
    control.dataset.blank = `${number}`;
    control.onchange = () => enter(number, control.value.trim());
    return [{ number, name: index && name, control, row: make("label", {}, make("span", {}, index || name), control) }];
  });
  const families = [...Map.groupBy(fields, ({ name }) => name)].map(([name, some]) =>
    make("fieldset", {}, name && make("legend", {}, name), ...some.map(({ row }) => row)),
  );
  /** @param {Entry[]} entries @param {number[]} mistakes */
  function show(entries, mistakes) {
    for (const { number, control } of fields)
      Object.assign(control, { value: entries[number].value, ariaInvalid: `${mistakes.includes(number)}` });
  }
  return { element: fields.length ? box("form", ...families) : null, show };
}
