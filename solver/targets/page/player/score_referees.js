// The referees of levels with dice or scores: for one player, and for a game that is played for a margin.

import { counted } from "./dom.js";
import { GameReferee, overLimit } from "./referee.js";

/** @import { Adviser } from "./adviser.js" */
/** @import { MovesLevel } from "./pack.d.ts" */
/** @import { Position } from "./positions.js" */
/** @import { Ending, Figures } from "./referee.js" */

const rounded = (/** @type {number} */ number) => Number(number.toPrecision(4));
const percent = (/** @type {number} */ chance) => `${rounded(100 * chance)}%`;

export class ValuedReferee {
  /** @param {MovesLevel} level @param {Adviser} adviser */
  constructor(level, adviser) {
    this.level = level;
    this.valued = /** @type {NonNullable<MovesLevel["valued"]>} */ (level.valued);
    this.adviser = adviser;
  }

  /** @type {(position: Position) => boolean} */
  isPlayersTurn = () => true;

  /** With the file's score, if play may end here. @param {Position} position */
  #score(position) {
    const { aim, hasGoal } = this.valued;
    const mayEnd = hasGoal ? position.seen.isGoal : aim === "route" || !position.next.length;
    return position.score + (mayEnd ? position.finalScore : 0);
  }

  /** @param {Position} position @returns {Figures} */
  figures(position) {
    const { aim, value } = this.valued;
    const known = this.level.isPossible ? value : null;
    const best = {
      chance: { "Best chance": known && percent(known) },
      cost: { "Best average": known && rounded(known) },
      score: { Score: this.#score(position), "Best average": known && rounded(known) },
      route: { Score: this.#score(position), Par: known },
    };
    return { Limit: this.level.within, ...best[aim] };
  }

  /** @param {Position} position @returns {Ending | null} */
  ending(position) {
    const [{ within, isCosted }, { aim, hasGoal, value }] = [this.level, this.valued];
    if (within !== null && position.cost > within) return overLimit(within, isCosted);
    const [score, moves] = [this.#score(position), counted(position.depth, "move")];
    const isPar = aim === "route" && score === value;
    const loss = position.seen.values.get("%loss");
    if (hasGoal && !position.seen.isGoal)
      return position.next.length ? null : { isWon: false, words: `Lost: ${loss ?? "no move is left"}` };
    if (!hasGoal && position.next.length && !isPar) return null;
    const costing = isCosted ? `, at a cost of ${position.cost}` : "";
    const total = aim === "score" || aim === "route" ? `, with a score of ${score}` : costing;
    const against = isPar ? " That is par: none can do better." : ` Par is ${value}.`;
    const words = `${hasGoal ? "Solved in" : "Play is over after"} ${moves}${total}.`;
    const hasPar = aim === "route" && value !== null;
    return { isWon: isPar || !hasPar, words: hasPar ? words + against : words };
  }

  /** @param {Position} position @param {number} seconds */
  async study(position, seconds) {
    position.advice ??= await this.adviser.ask(position.path, seconds, { kind: "choice" });
  }

  /** @param {Position} position */
  best({ advice, choices }) {
    return choices.find(({ step }) => advice && "choice" in advice && step.choice === advice.choice);
  }

  /** @param {Position} position */
  warning({ advice, score }) {
    if (!advice || !("choice" in advice)) return "";
    const { aim, value: par } = this.valued;
    if (aim === "chance") return advice.value ? "" : "You can no longer win from here.";
    if (aim !== "route") return advice.value === null ? "No way to play from here is sure to end." : "";
    if (advice.value === null) return "You can no longer win from here.";
    return par !== null && score + advice.value < par ? "You can no longer make par." : "";
  }
}

export class MarginReferee extends GameReferee {
  /** The score of the player's moves, less that of the opponent's. @param {Position} position */
  #lead({ line }) {
    const gains = line.slice(1).map(({ step }, at) => (this.isPlayersTurn(line[at]) ? step.score : -step.score));
    return gains.reduce((total, gain) => total + gain, 0);
  }

  /** @type {(position: Position) => Figures} */
  figures = (position) => ({ Lead: this.#lead(position), Par: this.game.margin });

  /** @param {Position} position @returns {Ending | null} */
  ending(position) {
    if (position.next.length) return null;
    const { margin: par, side } = this.game;
    const margin = this.#lead(position) + (side ? -position.finalScore : position.finalScore);
    if (margin < 0) return { isWon: false, words: `You lose by ${-margin}.` };
    if (!margin) return { isWon: par === 0, words: par === 0 ? "A draw, which is the best there is." : "A draw." };
    return { isWon: true, words: `You win by ${margin}.${par !== null && margin < par ? ` Par is ${par}.` : ""}` };
  }

  /** @param {Position} position @param {number} seconds */
  async study(position, seconds) {
    position.advice ??= await this.adviser.ask(position.path, seconds, { kind: "margin" });
  }

  /** @param {Position} position */
  warning(position) {
    const [{ advice }, { margin: par }] = [position, this.game];
    if (par === null || !advice || !("worth" in advice) || !advice.isExact) return "";
    const margin = this.#lead(position) + (this.isPlayersTurn(position) ? advice.worth : -advice.worth);
    if (margin >= par) return "";
    return par ? `You can no longer force a win by ${par}.` : "You can no longer hold the draw.";
  }
}
