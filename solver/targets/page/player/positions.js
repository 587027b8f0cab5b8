// The positions that a player has come to or can come to next, as a tree. Each asks the engine only once.

import { spelled } from "./values.js";

/** @import { Engine, Step } from "./engine.js" */
/** @import { Advice } from "./pack.d.ts" */
/** @import { SavedRoute } from "./progress.js" */
/** @import { SceneBuilder, Scene } from "./scenes.js" */

const MILLISECONDS_TO_ANSWER = 3000;

export class Position {
  depth = 0;
  cost = 0;
  score = 0;
  /** What the solver has said of it. @type {Advice} */
  advice = null;
  /** @type {{values: Map<string, unknown>, isGoal: boolean, scene: Scene} | undefined} */
  #seen;
  /** @type {Position[] | undefined} */
  #next;
  /** @type {string | undefined} */
  #key;

  /** @param {Engine} engine @param {SceneBuilder} builder @param {Step} step @param {number} place @param {Position} [parent] */
  constructor(engine, builder, step, place, parent) {
    this.engine = engine;
    this.builder = builder;
    this.step = step;
    this.place = place;
    this.parent = parent;
    this.depth = parent ? parent.depth + 1 : 0;
    this.cost = step.cost + (parent?.cost ?? 0);
    this.score = step.score + (parent?.score ?? 0);
  }

  /** @param {Engine} engine @param {SceneBuilder} builder */
  static starts(engine, builder) {
    engine.deadline = performance.now() + MILLISECONDS_TO_ANSWER;
    const step = { label: "", choice: "", bound: [], cost: 0, score: 0, weight: 1, beginsChoice: true };
    return engine.starts().map((state, place) => new Position(engine, builder, { ...step, state }, place));
  }

  #asked() {
    this.engine.deadline = performance.now() + MILLISECONDS_TO_ANSWER;
    return this.engine;
  }

  get seen() {
    if (!this.#seen) {
      const found = this.#asked().look(this.step.state);
      this.#seen = { ...found, scene: this.builder.scene(found.values) };
    }
    return this.#seen;
  }

  /** The same for positions with the same state. */
  get key() {
    return (this.#key ??= spelled(this.#asked().read(this.step.state)[0]));
  }

  get next() {
    this.#next ??= this.#asked()
      .moves(this.step.state)
      .map((step, place) => new Position(this.engine, this.builder, step, place, this));
    return this.#next;
  }

  /** The next positions, with each throw of the dice as its first outcome. */
  get choices() {
    return this.next.filter(({ step }) => step.beginsChoice);
  }

  /** All that the choice which this begins may lead to. */
  get outcomes() {
    const all = this.parent?.next ?? [];
    let end = this.place + 1;
    while (end < all.length && !all[end].step.beginsChoice) end++;
    return all.slice(this.place, end);
  }

  /** One of the `outcomes`, at random. */
  thrown() {
    const { outcomes } = this;
    let rest = Math.random() * outcomes.reduce((total, { step }) => total + step.weight, 0);
    return outcomes.find(({ step }) => (rest -= step.weight) < 0) ?? this;
  }

  /** What the file's `score` adds, if play ends here. */
  get finalScore() {
    return Number(this.seen.values.get("%score") ?? 0);
  }

  /** In a game that has ended, for the player who would move. */
  get finalWorth() {
    return this.#asked().reply(this.step.state, 0).worth;
  }

  /** From the start to here. */
  get line() {
    /** @type {Position[]} */
    const found = [this];
    for (let before = this.parent; before; before = before.parent) found.push(before);
    return found.reverse();
  }

  /** As the worker knows it. */
  get path() {
    return this.line.map((each) => each.place);
  }

  /** As progress keeps it. @returns {SavedRoute} */
  get saved() {
    return { path: this.path, labels: this.line.slice(1).map(({ step }) => step.label) };
  }

  /**
   * Where saved moves lead from this start, as far as they can be made. A new version of a pack may list its moves in another
   * order, or label them anew, so a move is known by its label, or else by its place.
   * @param {SavedRoute} route
   */
  after({ path: [, ...places], labels = [] }) {
    let position = this.line[0];
    for (const [at, place] of places.entries()) {
      const placed = position.next[place];
      const next = [placed, ...position.next].find((each) => each?.step.label === labels[at]) ?? placed;
      if (!next) break;
      position = next;
    }
    return position;
  }
}
