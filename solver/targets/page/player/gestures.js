// How each legal move is made on the board. It is read off what the move binds, and off what it changes in the picture.

import { holds, middle, minus } from "./geometry.js";
import { changesBetween } from "./scenes.js";
import { COMPASS, wayNamed } from "./wire.js";

/** @import { Pair } from "./pack.d.ts" */
/** @import { Position } from "./positions.js" */
/** @import { Scene } from "./scenes.js" */
/**
 * A piece on the cells `from` goes by `shift` to the cells `to`. With no `from`, the move is a tap on `to`.
 * @typedef {{next: Position, way: string, board: number, from: Pair[], to: Pair[], shift: Pair}} Gesture
 */

const MOST_THINGS_COMPARED = 30_000;

/** @param {Pair} shift */
export const wayOf = ([dx, dy]) => COMPASS[(Math.round(Math.atan2(dx, -dy) / (Math.PI / 4)) + 8) % 8];

/** An error in a position is told only when the player gets there. @template T @param {() => T} find @param {T} otherwise */
function unlessFailing(find, otherwise) {
  try {
    return find();
  } catch {
    return otherwise;
  }
}

/** The direction that its label names, or else the one that it binds. @param {Position} next */
function toldWay({ step: { choice: label, bound }, builder, parent }) {
  const hasSpace = builder.painters.length > 0 || Boolean(parent?.seen.scene.dice.length);
  const isWord = label.length > 2 || label === label.toUpperCase(); // a lone small letter may stand for anything
  const named = hasSpace && isWord && wayNamed(label.split(" ").at(-1) ?? "");
  return named || (bound.find((each) => COMPASS.includes(each)) ?? "");
}

/** @param {Scene} before @param {Scene} after @param {Pair[]} cells those that the move binds */
function cellsOfMove(before, after, cells) {
  const { gone, come, moved } = changesBetween(before, after);
  const isBound = (/** @type {Pair[]} */ some) => cells.some((cell) => holds(some, cell));
  // Where a tile and a piece change places, the piece only marks the gap.
  const isTile = (/** @type {Pair[]} */ to) => moved.some(({ from }) => from.isPiece && `${from.cells}` === `${to}`);
  const movers = [
    ...moved.filter(({ to }) => !to.isPiece && to.name.startsWith("value") && isTile(to.cells)),
    ...moved.filter(({ to }) => to.isPiece),
    ...moved,
  ];
  const mover = movers.find(({ from, to }) => !cells.length || isBound(from.cells) || isBound(to.cells));
  const board = mover?.to.board ?? 0;
  if (cells.length === 2 || (cells.length > 2 && !mover))
    return { board, from: cells.slice(0, 1), to: cells.slice(-1) };
  if (mover) return { board, from: mover.from.cells, to: mover.to.cells };
  const changed = come.length ? come : gone;
  if (cells.length) return { board, from: [], to: cells };
  return { board: changed[0]?.board ?? 0, from: [], to: changed.flatMap((thing) => thing.cells) };
}

/** @param {Position} position @returns {Gesture[]} */
export function gesturesAt(position) {
  const { seen, choices } = position;
  const [{ scene }, count, ways] = [seen, choices.length, choices.map(toldWay)];
  const isCompared = count <= 8 || count * Math.max(scene.things.size, 60) <= MOST_THINGS_COMPARED;
  return choices.map((next, at) => {
    const cells = next.step.bound
      .filter((each) => each[0] === "(")
      .map((each) => /** @type {Pair} */ (each.slice(1, -1).split(",").map(Number)));
    const { board, from, to } = cellsOfMove(
      scene,
      isCompared && next.outcomes.length === 1 ? unlessFailing(() => next.seen.scene, scene) : scene,
      cells,
    );
    const geometry = position.builder.painters[board]?.geometry;
    // If other moves have directions and this one has none, it is like waiting: the player does not drag what it moves.
    if (!geometry || (ways.some(Boolean) && !ways[at] && !cells.length))
      return { next, way: ways[at], board, from: [], to: [], shift: [0, 0] };
    /** @type {Pair} */
    const shift = from.length ? minus(middle(to.map(geometry.center)), middle(from.map(geometry.center))) : [0, 0];
    const isStep = from.length === 1 && Math.hypot(...shift) > 0 && Math.hypot(...shift) < geometry.size * 1.5;
    return { next, way: ways[at] || (isStep ? wayOf(shift) : ""), board, from, to, shift };
  });
}

/** The moves that a direction alone picks out. @param {Gesture[]} gestures */
export function byWay(gestures) {
  const alike = [...Map.groupBy(gestures, (gesture) => gesture.way)];
  return new Map(alike.filter(([way, some]) => way && some.length === 1).map(([way, [gesture]]) => [way, gesture]));
}

/** Whether directions are the way to play, as the first positions show. @param {Position} start */
export function isSteered(start) {
  const sample = [start, ...unlessFailing(() => start.next.slice(0, 8), [])].map((each) =>
    unlessFailing(() => gesturesAt(each), []),
  );
  const [steered, all] = [sample.flatMap((gestures) => [...byWay(gestures).values()]), sample.flat()];
  return steered.length === all.filter((gesture) => gesture.way).length && 2 * steered.length > all.length;
}
