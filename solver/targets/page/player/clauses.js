// Turns what is in the blanks into clauses on the variables, and back. `blank_sources.py` explains a source.

/** @import { Engine } from "./engine.js" */
/** @import { JudgeData, Source } from "./pack.d.ts" */
/** For each blank, the entries that it may have, or null for any. `""` is an empty blank. @typedef {(string[] | null)[]} Known */
/** Each literal is a variable and its allowed values, as `judge.hpp` reads them. @typedef {number[][]} Clause */

export class Clauses {
  /** The address of each mask. @type {Map<string, number>} */
  #masks = new Map();
  /** @type {Map<string, Clause[]>} */
  #made = new Map();
  #data;
  #engine;
  /** The clauses that hold whatever the player does. */
  #fixed;

  /** @param {JudgeData} data @param {Engine} engine */
  constructor(data, engine) {
    this.#data = data;
    this.#engine = engine;
    this.#fixed = [
      ...data.bare.flatMap((sources) => this.#ofBlank(sources, [""])),
      ...data.ties.flatMap(([variable, sources]) => this.#ofTie(variable, sources)),
    ];
  }

  /** The clauses of these blanks, as integers. @param {Known} known @param {number[]} blanks */
  encoded(known, blanks) {
    const own = blanks.flatMap((blank) => {
      const key = JSON.stringify([blank, known[blank]]);
      if (!this.#made.has(key)) this.#made.set(key, this.#ofBlank(this.#data.sources[blank], known[blank] ?? []));
      return this.#made.get(key) ?? [];
    });
    const clauses = [...this.#fixed, ...own];
    return [clauses.length].concat(clauses.flatMap((clause) => [clause.length, ...clause.flat()]));
  }

  /** All that a blank can hold. @param {number} blank */
  entriesOf(blank) {
    const given = this.#data.sources[blank].flatMap(([, table]) => this.#data.tables[table].map(([entry]) => entry));
    return [...new Set(["", ...given])];
  }

  /** The variables to blame if none can put the entry in the blank: the piece of that name, or else the blank's own. @param {number} blank @param {string} entry */
  answerableFor(blank, entry) {
    const { sources, tables } = this.#data;
    const own = sources[blank].flatMap(([variables]) => variables);
    const pieces = [...Map.groupBy(sources.flat(), ([[variable]]) => variable)].flatMap(([variable, its]) =>
      its.every(([, table]) => tables[table].every(([given]) => given === entry)) ? [variable] : [],
    );
    return [...pieces.filter((each) => own.includes(each)), ...pieces, ...own];
  }

  /** What is in each blank. @param {number[]} places of each variable's value in its domain */
  picture(places) {
    const { sources, sizes, tables } = this.#data;
    /** @param {Source} source */
    const given = ([variables, table]) => {
      const row = variables.reduce((sum, each) => sum * sizes[each] + places[each], 0);
      return tables[table].find(([, rows]) => rows.includes(row))?.[0];
    };
    return sources.map((its) => its.map(given).find(Boolean) ?? "");
  }

  /** No source may give another entry, and unless the blank may be empty, some source must give one. @param {Source[]} sources @param {string[]} entries */
  #ofBlank(sources, entries) {
    if (sources.length === 1) return this.#ofSource(sources[0], this.#rows(sources[0], entries));
    const each = sources.flatMap((source) => this.#ofSource(source, this.#rows(source, [...entries, ""])));
    if (entries.includes("")) return each;
    const masks = sources.map((source) => ({ variable: source[0][0], mask: this.#rows(source, entries) }));
    const some = masks.filter(({ mask }) => mask.includes(1));
    return [some.map(({ variable, mask }) => this.#literal(variable, mask)), ...each];
  }

  /** @param {number} variable @param {Source[]} sources of one variable each @returns {Clause[]} */
  #ofTie(variable, sources) {
    const empties = sources.map((source) => ({ piece: source[0][0], mask: this.#rows(source, [""]) }));
    const covers = empties.map(({ piece, mask }) =>
      this.#literal(
        piece,
        mask.map((isEmpty) => 1 - isEmpty),
      ),
    );
    return [
      [[variable, ~0], ...covers],
      ...empties.map(({ piece, mask }) => [[variable, ~1], this.#literal(piece, mask)]),
    ];
  }

  /** A mask of the rows of its table that give one of the entries. @param {Source} source @param {string[]} entries */
  #rows([variables, table], entries) {
    const size = variables.reduce((product, each) => product * this.#data.sizes[each], 1);
    const mask = new Uint8Array(size).fill(Number(entries.includes("")));
    for (const [entry, rows] of this.#data.tables[table]) {
      const isAllowed = Number(entries.includes(entry));
      for (const row of rows) mask[row] = isAllowed;
    }
    return mask;
  }

  /** @param {Source} source @param {Uint8Array} mask @returns {Clause[]} */
  #ofSource([[first, second]], mask) {
    if (!mask.includes(0)) return [];
    if (second === undefined) return [[this.#literal(first, mask)]];
    // For each value of the first variable: it has another, or the second has one that goes with it.
    const [height, width] = [this.#data.sizes[first], this.#data.sizes[second]];
    return Array.from({ length: height }, (_, row) => [
      this.#literal(first, new Uint8Array(height).fill(1).with(row, 0)),
      this.#literal(second, mask.subarray(row * width, (row + 1) * width)),
    ]);
  }

  /** @param {number} variable @param {Uint8Array} mask */
  #literal(variable, mask) {
    const only = mask.indexOf(1);
    if (only >= 0 && only === mask.lastIndexOf(1)) return [variable, ~only];
    const key = mask.join("");
    if (!this.#masks.has(key)) this.#masks.set(key, this.#engine.keep(mask));
    return [variable, this.#masks.get(key) ?? 0];
  }
}
