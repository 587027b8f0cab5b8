// The positions that a player has come to or can come to next, as a tree. Each asks the engine only once.

/** @import { Engine, Step } from "./engine.js" */
/** @import { Advice } from "./pack.d.ts" */
/** @import { SceneBuilder, Scene } from "./scenes.js" */

const MILLISECONDS_TO_ANSWER = 3000;

export class Position {
  depth = 0;
  cost = 0;
  /** What the solver has said of it. @type {Advice} */
  advice = null;
  /** @type {{values: Map<string, unknown>, isGoal: boolean, scene: Scene} | undefined} */
  #seen;
  /** @type {Position[] | undefined} */
  #next;

  /** @param {Engine} engine @param {SceneBuilder} builder @param {Step} step @param {number} place @param {Position} [parent] */
  constructor(engine, builder, step, place, parent) {
    this.engine = engine;
    this.builder = builder;
    this.step = step;
    this.place = place;
    this.parent = parent;
    this.depth = parent ? parent.depth + 1 : 0;
    this.cost = step.cost + (parent?.cost ?? 0);
  }

  /** @param {Engine} engine @param {SceneBuilder} builder */
  static starts(engine, builder) {
    engine.deadline = performance.now() + MILLISECONDS_TO_ANSWER;
    return engine
      .starts()
      .map((state, place) => new Position(engine, builder, { state, label: "", cost: 0, bound: [] }, place));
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

  get next() {
    this.#next ??= this.#asked()
      .moves(this.step.state)
      .map((step, place) => new Position(this.engine, this.builder, step, place, this));
    return this.#next;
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

  /** As the worker and the saved progress know it. */
  get path() {
    return this.line.map((each) => each.place);
  }
}
