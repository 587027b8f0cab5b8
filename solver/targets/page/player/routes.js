// What is known of a puzzle's states: routes to the goal, and dead ends.

import { Entries, itemsOf, pairOf } from "./values.js";

/** @import { DeadEnds } from "./pack.d.ts" */
/** @import { Position } from "./positions.js" */
/** `place` is that of the next move, and `cost` what the rest costs. @typedef {{place: number, cost: number, isBest: boolean}} Onward */

const MILLISECONDS_TO_FIND_A_WAY_BACK = 400;
const MOST_POSITIONS_TRIED = 20_000;

/** Routes are kept by state, so one is found again however the player comes to it. */
export class KnownRoutes {
  /** @type {Map<string, Onward>} */
  #onward = new Map();

  /** @param {number | null} within the most that a solution may cost */
  constructor(within) {
    this.within = within ?? Infinity;
  }

  /** @param {Position} from @param {number[]} places of the moves to the goal @param {boolean} isBest */
  add(from, places, isBest) {
    const end = places.reduce((position, place) => position.next[place], from);
    this.#lead(end.line.slice(from.depth), 0, isBest);
  }

  /** @param {Position[]} line @param {number} rest the cost from its end @param {boolean} isBest */
  #lead(line, rest, isBest) {
    const total = line[line.length - 1].cost + rest;
    for (const [at, { place }] of line.slice(1).entries())
      this.#onward.set(line[at].key, { place, cost: total - line[at].cost, isBest });
  }

  /** How a route goes on from here, if one is known that keeps to the limit. @param {Position} position */
  from({ key, cost }) {
    const onward = this.#onward.get(key);
    return onward && cost + onward.cost <= this.within ? onward : undefined;
  }

  /** Whether even the best route from here would go over the limit. @param {Position} position */
  isTooLate(position) {
    return Boolean(this.#onward.get(position.key)?.isBest) && !this.from(position);
  }

  /** Looks nearby for moves that join a known route, and keeps them as a part of it. @param {Position} from */
  join(from) {
    const [found, deadline] = [new Map([[from.key, from]]), performance.now() + MILLISECONDS_TO_FIND_A_WAY_BACK];
    for (const position of found.values()) {
      const onward = this.from(position);
      if (onward) return this.#lead(position.line.slice(from.depth), onward.cost, false);
      if (performance.now() > deadline || found.size > MOST_POSITIONS_TRIED) return;
      for (const next of position.next) if (!found.has(next.key)) found.set(next.key, next);
    }
  }
}

/** `dead_ends.py` says what a fact is. @param {DeadEnds} deadEnds @param {Map<string, unknown>} values */
export function isDeadEnd({ facts, pairs }, values) {
  const holding = facts.map(([name, place, wanted]) => {
    const isWanted = (/** @type {unknown} */ value) => {
      const pair = pairOf(value);
      return pair ? Array.isArray(wanted) && `${pair}` === `${wanted}` : value === wanted;
    };
    const value = values.get(name);
    if (place === "in") return itemsOf(value)?.some(isWanted);
    if (place === null) return isWanted(value);
    return isWanted(value instanceof Entries ? value.entries[place]?.[1] : itemsOf(value)?.[place]);
  });
  return pairs.some(([one, other]) => holding[one] && holding[other]);
}
