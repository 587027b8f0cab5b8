// How a position stands, and what the solver advises: in a puzzle, and in a game against it.

import { counted } from "./dom.js";
import { KnownRoutes, isDeadEnd } from "./routes.js";
import { spelled } from "./values.js";

/** @import { Adviser } from "./adviser.js" */
/** @import { MovesLevel } from "./pack.d.ts" */
/** @import { Position } from "./positions.js" */
/** @typedef {Record<string, string | number | null>} Figures */
/** @typedef {{isWon: boolean, words: string}} Ending */

/** @param {number} within @param {boolean} isCosted @returns {Ending} */
export function overLimit(within, isCosted) {
  return { isWon: false, words: `That is over the limit of ${isCosted ? within : counted(within, "move")}.` };
}

export class PuzzleReferee {
  /** The keys of states from which no route leads to the goal. @type {Set<string>} */
  #lost = new Set();
  #routes;

  /** @param {MovesLevel} level @param {Adviser} adviser @param {Position} start */
  constructor(level, adviser, start) {
    this.level = level;
    this.adviser = adviser;
    this.#routes = new KnownRoutes(level.within);
    this.#routes.add(start, level.route, level.par !== null);
  }

  /** @type {(position: Position) => boolean} */
  isPlayersTurn = () => true;

  /** For the tally. @returns {Figures} */
  figures() {
    return { Par: this.level.par, Limit: this.level.within };
  }

  /** @param {Position} position @returns {Ending | null} */
  ending({ seen, depth, cost }) {
    const { par, within, isCosted } = this.level;
    const loss = seen.values.get("%loss");
    if (typeof loss === "string") return { isWon: false, words: `Lost: ${loss}` };
    if (within !== null && cost > within) return overLimit(within, isCosted);
    const against = par === null ? "" : cost <= par ? " That is par: none can do better." : ` Par is ${par}.`;
    const words = `Solved in ${counted(depth, "move")}${isCosted ? `, at a cost of ${cost}` : ""}.${against}`;
    return seen.isGoal ? { isWon: true, words } : null;
  }

  /** Whether that is proved. A lost position leads only to lost ones. @param {Position} position */
  #isLost(position) {
    const { isPossible, deadEnds } = this.level;
    if (deadEnds && isDeadEnd(deadEnds, position.seen.values)) this.#lost.add(position.key);
    return !isPossible || this.#routes.isTooLate(position) || position.line.some(({ key }) => this.#lost.has(key));
  }

  /** @param {Position} position @param {number} seconds */
  async study(position, seconds) {
    if (this.#isLost(position) || this.#routes.from(position)) return;
    const advice = await this.adviser.ask(position.path, seconds, { kind: "route" });
    if (!advice || !("places" in advice)) return;
    if (advice.places) this.#routes.add(position, advice.places, true);
    else this.#lost.add(position.key);
  }

  /** If the solver has found nothing, it is a move towards a known route. @param {Position} position */
  best(position) {
    if (!this.#isLost(position) && !this.#routes.from(position)) this.#routes.join(position);
    return position.next[this.#routes.from(position)?.place ?? -1];
  }

  /** How many moves ago the player was on a known route, or 0 if never. @param {Position} position */
  strayed({ line, depth }) {
    return depth - (line.findLast((each) => this.#routes.from(each))?.depth ?? depth);
  }

  /** Says that the level is lost, if that is proved. @param {Position} position */
  warning(position) {
    return this.#isLost(position) ? "You can no longer win from here." : "";
  }
}

const sideToMove = (/** @type {Position} */ { seen, depth }) => seen.values.get("%side") ?? depth % 2;

export class GameReferee {
  /** @param {MovesLevel} level @param {Adviser} adviser */
  constructor(level, adviser) {
    this.game = /** @type {NonNullable<MovesLevel["game"]>} */ (level.game);
    this.adviser = adviser;
  }

  /** @param {Position} position */
  isPlayersTurn(position) {
    return sideToMove(position) === this.game.side;
  }

  /** @type {(position: Position) => Figures} */
  figures = ({ depth }) => {
    const { aim, within } = this.game;
    return { Moves: within ? `${depth} of ${within}` : depth, Aim: aim === "draw" ? "draw" : "win" };
  };

  /** @param {Position} position @param {number} worth for the side to move */
  #forPlayer(position, worth) {
    return Math.sign(worth) * (this.isPlayersTurn(position) ? 1 : -1);
  }

  /** @param {Position} position @returns {Ending | null} */
  ending(position) {
    const { within, aim } = this.game;
    const drawn = { isWon: aim === "draw", words: aim === "draw" ? "A draw, which is the best there is." : "A draw." };
    if (position.next.length) {
      if (within !== null && position.depth >= within) return { isWon: false, words: "You have run out of moves." };
      const repeated = { isWon: true, words: "This position has come three times. A draw is the best there is." };
      return aim === "draw" && isRepeated(position) ? repeated : null;
    }
    const result = this.#forPlayer(position, position.finalWorth);
    return result ? { isWon: result > 0, words: result > 0 ? "You win." : "You lose." } : drawn;
  }

  /** @param {Position} position @param {number} seconds */
  async study(position, seconds) {
    const { within } = this.game;
    const left = within === null ? 0 : within - position.depth;
    position.advice ??= await this.adviser.ask(position.path, seconds, { kind: "reply", within: left });
  }

  /** @param {Position} position */
  best({ advice, next }) {
    return next[advice && "place" in advice ? advice.place : -1];
  }

  /** @param {Position} position @returns {string} */
  warning(position) {
    const { advice } = position;
    if (!advice || !("worth" in advice) || !advice.isExact) return "";
    const result = this.#forPlayer(position, advice.worth);
    if (this.game.aim === "win") return result > 0 ? "" : "You can no longer force a win.";
    return result < 0 ? "You can no longer hold the draw." : "";
  }
}

/** Where best play goes on for ever, the third time that a position comes is a draw. @param {Position} position */
function isRepeated(position) {
  const keyOf = (/** @type {Position} */ each) => spelled([sideToMove(each), ...each.seen.values.values()]);
  const key = keyOf(position);
  return position.line.filter((each) => keyOf(each) === key).length >= 3;
}
