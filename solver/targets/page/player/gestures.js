// How each legal move is made on the board. It is read off what the move binds, and off what it changes in the picture.

import { holds, middle, minus } from "./geometry.js";
import { changesBetween } from "./scenes.js";
import { COMPASS, wayNamed } from "./wire.js";

/** @import { Pair } from "./pack.d.ts" */
/** @import { Position } from "./positions.js" */
/** @import { Scene } from "./scenes.js" */
/**
 * A drag from the cells `from` to the cells `to` takes the `piece` by `shift`. With no `from`, the move is a tap on
 * `to`, or else it draws a `line` between two points. It `isTold` if the file gives its cells.
 * @typedef {{next: Position, way: string, board: number, from: Pair[], to: Pair[], piece: Pair[], shift: Pair,
 *   line?: Pair[], isTold?: boolean}} Gesture
 */

const MOST_THINGS_COMPARED = 30_000;
const POSITIONS_SAMPLED = 16;
const STRAIGHT_ENOUGH = Math.cos((33 * Math.PI) / 180);

/** Whether a swipe plainly goes that way. @param {Pair} way @param {Pair} swipe */
export const isAlong = (way, swipe) =>
  way[0] * swipe[0] + way[1] * swipe[1] > STRAIGHT_ENOUGH * Math.hypot(...way) * Math.hypot(...swipe);

/** @param {string} way @returns {Pair} */
export function shiftOf(way) {
  const angle = (COMPASS.indexOf(way) * Math.PI) / 4;
  return [Math.sin(angle), -Math.cos(angle)];
}

/** @param {string} text @returns {Pair[]} */
const cellsIn = (text) => [...text.matchAll(/\((-?\d+), (-?\d+)\)/g)].map(([, x, y]) => [Number(x), Number(y)]);

/** @param {Pair} shift */
export const wayOf = ([dx, dy]) => COMPASS[(Math.round(Math.atan2(dx, -dy) / (Math.PI / 4)) + 8) % 8];

/** An error in a position is told only when the player gets there. @template T @param {() => T} find @param {T} otherwise */
export function unlessFailing(find, otherwise) {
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

/** @param {Scene} before @param {Scene} after @param {Pair[]} cells those that the move binds @returns {{board: number, from: Pair[], to: Pair[], line?: Pair[]}} */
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
  const lines = come.filter(({ ends }) => ends);
  if (lines.length === 1 && !mover) return { board: lines[0].board, from: [], to: lines[0].cells, line: lines[0].ends };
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
    const { bound, tap, drag } = next.step;
    const cells = bound.flatMap(cellsIn);
    const after = isCompared && next.outcomes.length === 1 ? unlessFailing(() => next.seen.scene, scene) : scene;
    const found = cellsOfMove(scene, after, cells);
    const [from, to] = drag?.map(cellsIn) ?? (tap ? [[], cellsIn(tap)] : [found.from, found.to]);
    const [board, isTold] = [found.board, Boolean(drag || tap)];
    const geometry = position.builder.painters[board]?.geometry;
    // If other moves have directions and this one has none, it is like waiting: the player does not drag what it moves.
    if (!geometry || (ways.some(Boolean) && !ways[at] && !cells.length && !isTold))
      return { next, way: ways[at], board, from: [], to: [], piece: [], shift: [0, 0] };
    /** @type {Pair} */
    const shift = from.length ? minus(middle(to.map(geometry.center)), middle(from.map(geometry.center))) : [0, 0];
    const isStep = from.length === 1 && Math.hypot(...shift) > 0 && Math.hypot(...shift) < geometry.size * 1.5;
    const piece = from.length && found.from.length ? found.from : from;
    const way = ways[at] || (isStep ? wayOf(shift) : "");
    return { next, way, board, from, to, piece, shift, isTold, line: isTold ? undefined : found.line };
  });
}

/** The moves that a direction alone picks out. @param {Gesture[]} gestures */
export function byWay(gestures) {
  const alike = [...Map.groupBy(gestures, (gesture) => gesture.way)];
  return new Map(alike.filter(([way, some]) => way && some.length === 1).map(([way, [gesture]]) => [way, gesture]));
}

/** Those of each of the first positions. @param {Position} start */
const firstGestures = (start) =>
  [start, ...unlessFailing(() => start.next.slice(0, 8), [])].map((each) => unlessFailing(() => gesturesAt(each), []));

/** Whether the player chooses among pieces, such as tiles, and does not steer just one. @param {Position} start */
export const hasSeveralPieces = (start) =>
  firstGestures(start).some((some) => new Set(some.flatMap(({ from }) => (from.length ? `${from}` : []))).size > 1);

/**
 * The test for the moves that directions steer, if the first positions show that to be the way to play. Where `E` and
 * `jump E` share a direction, it steers the one that is named by nothing else.
 * @param {Position} start @returns {((gesture: Gesture) => boolean) | undefined}
 */
export function steeringOf(start) {
  const sample = firstGestures(start);
  const steers = (/** @type {(gesture: Gesture) => boolean} */ test, /** @type {number} */ share) => {
    const [steered, all] = [sample.flatMap((some) => [...byWay(some.filter(test)).values()]), sample.flat()];
    return steered.length === all.filter(test).length && steered.length > share * all.length;
  };
  const hasWay = (/** @type {Gesture} */ { way }) => Boolean(way);
  const isBareWay = (/** @type {Gesture} */ { next }) => Boolean(wayNamed(next.step.choice));
  if (steers(hasWay, 1 / 2)) return hasWay;
  return steers(isBareWay, 1 / 3) ? isBareWay : undefined;
}

/** Whether each move is named by the word that it makes, as in a ladder, so that a player would type it. @param {Position} start */
export function isTyped(start) {
  const isMade = (/** @type {Position} */ { step, seen }) =>
    /^\p{L}{2,}$/u.test(step.choice) && seen.scene.notes.some(([, words]) => words === step.choice);
  const choices = start.builder.painters.length ? [] : unlessFailing(() => start.choices.slice(0, 20), []);
  return choices.length > 0 && unlessFailing(() => choices.every(isMade), false);
}

/** Those of the positions nearest to the start. @param {Position} start */
export function gesturesNear(start) {
  const found = new Map([[start.key, start]]);
  for (const position of found.values())
    for (const next of found.size < POSITIONS_SAMPLED ? unlessFailing(() => position.choices.slice(0, 8), []) : [])
      if (!found.has(next.key)) found.set(next.key, next);
  return [...found.values()].flatMap((each) => unlessFailing(() => gesturesAt(each), []));
}
