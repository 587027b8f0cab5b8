// How each legal move is made on the board. It is read off what the move binds, and off what it changes in the picture.

import { middle, minus } from "./geometry.js";
import { changesBetween } from "./scenes.js";
import { COMPASS } from "./wire.js";

/** @import { Pair } from "./pack.d.ts" */
/** @import { Position } from "./positions.js" */
/**
 * A piece on the cells `from` goes by `shift` to the cells `to`. With no `from`, the move is a tap on `to`.
 * @typedef {{next: Position, way: string, board: number, from: Pair[], to: Pair[], shift: Pair}} Gesture
 */

const MOST_CELLS_COMPARED = 30_000;
const INITIALS = ["N", "NE", "E", "SE", "S", "SW", "W", "NW"];
const NAMES = new Map([
  ...COMPASS.flatMap((way, at) => [way, INITIALS[at].toLowerCase()].map((name) => /** @type {const} */ ([name, way]))),
  ...Object.entries({ up: "north", down: "south", left: "west", right: "east" }),
]);

/** @param {Pair} shift */
export const wayOf = ([dx, dy]) => COMPASS[(Math.round(Math.atan2(dx, -dy) / (Math.PI / 4)) + 8) % 8];

/** @param {Position} position @param {Position} next @param {boolean} isCompared @returns {Gesture} */
function gestureFor(position, next, isCompared) {
  const { label, bound } = next.step;
  const cells = bound
    .filter((each) => each[0] === "(")
    .map((each) => /** @type {Pair} */ (each.slice(1, -1).split(",").map(Number)));
  const { gone, come, moved } = changesBetween(position.seen.scene, (isCompared ? next : position).seen.scene);
  const has = (/** @type {Pair[]} */ some) => cells.some((cell) => some.some((each) => `${each}` === `${cell}`));
  const pieces = moved.filter(({ to }) => !to.isUnder);
  const movers = pieces.length ? pieces : moved;
  const mover = cells.length ? movers.find(({ from, to }) => has(from.cells) || has(to.cells)) : movers[0];
  let [board, from, to] = [mover?.to.board ?? 0, mover?.from.cells ?? [], mover?.to.cells ?? []];
  if (cells.length === 2 || (cells.length > 2 && !mover)) [from, to] = [cells.slice(0, 1), cells.slice(-1)];
  else if (!mover && cells.length) to = cells;
  else if (!mover) {
    const changed = come.length ? come : gone;
    [board, to] = [changed[0]?.board ?? 0, changed.flatMap((thing) => thing.cells)];
  }
  const geometry = position.director.painters[board]?.geometry;
  if (!geometry) [from, to] = [[], []];
  /** @type {Pair} */
  const shift = from.length ? minus(middle(to.map(geometry.center)), middle(from.map(geometry.center))) : [0, 0];
  // A lone small letter may stand for anything.
  const named =
    label.length > 2 || label === label.toUpperCase() ? NAMES.get(label.toLowerCase().split(" ").at(-1) ?? "") : "";
  const isStep =
    from.length === 1 &&
    geometry
      .around(from[0])
      .some((near) => `${near}` === `${to[0]}` && (geometry.isSquare || geometry.touch(from[0], near)));
  const way =
    (geometry && named) ||
    bound.find((each) => COMPASS.includes(each)) ||
    (isStep && wayOf(shift)) ||
    (!geometry && position.seen.scene.dice.length && named) ||
    "";
  return { next, way, board, from, to, shift };
}

/** @param {Position} position */
export function gesturesAt(position) {
  const isCompared =
    position.next.length * position.seen.scene.things.size <= MOST_CELLS_COMPARED || position.next.length <= 8;
  return position.next.map((next) => gestureFor(position, next, isCompared && position.next.length <= 500));
}

/** The moves that a direction alone picks out. @param {Gesture[]} gestures */
export function byWay(gestures) {
  const alike = [...Map.groupBy(gestures, (gesture) => gesture.way)];
  return new Map(alike.filter(([way, some]) => way && some.length === 1).map(([way, [gesture]]) => [way, gesture]));
}

/** Whether directions are the way to play, as the first positions show. @param {Position} start */
export function isSteered(start) {
  const sample = [start, ...start.next.slice(0, 8)].map(gesturesAt);
  const [steered, all] = [sample.flatMap((gestures) => [...byWay(gestures).values()]), sample.flat()];
  return steered.length === all.filter((gesture) => gesture.way).length && 2 * steered.length > all.length;
}
