// Where a board's cells fall in its picture, as in `views/svg/geometry.py`.

/** @import { Ground, Pair } from "./pack.d.ts" */

const mean = (/** @type {number[]} */ numbers) => numbers.reduce((sum, each) => sum + each, 0) / numbers.length;
/** @type {(a: Pair, b: Pair) => Pair} */
export const minus = (a, b) => [a[0] - b[0], a[1] - b[1]];
/** @type {(a: Pair, b: Pair) => Pair} */
export const plus = (a, b) => [a[0] + b[0], a[1] + b[1]];
/** @type {(a: Pair, b: Pair) => number} */
export const distance = (a, b) => Math.hypot(...minus(a, b));
/** @type {(points: Pair[]) => Pair} */
export const middle = (points) => [mean(points.map(([x]) => x)), mean(points.map(([, y]) => y))];
/** @type {(points: Pair[]) => string} */
export const through = (points) => `M${points.map(([x, y]) => `${x.toFixed(2)} ${y.toFixed(2)}`).join("L")}`;

/** @type {(cells: Pair[], cell: Pair) => boolean} */
export const holds = (cells, [x, y]) => cells.some((each) => each[0] === x && each[1] === y);

/** As a screen reader is told it. @param {Pair} cell */
export const cellName = ([x, y]) => `row ${y + 1}, column ${x + 1}`;

/** The item with the least measure, if that is under `bar`. @template T @param {T[]} items @param {(item: T) => number} measure @returns {T | undefined} */
export function least(items, measure, bar = Infinity) {
  let best;
  for (const item of items) {
    const size = measure(item);
    if (size < bar) [best, bar] = [item, size];
  }
  return best;
}

/** The next item that a cursor comes to, going that way. @template T @param {T[]} items @param {(item: T) => Pair} at @param {Pair} from @param {Pair} way */
export function nextAlong(items, at, from, [across, down]) {
  return least(items, (item) => {
    const [x, y] = minus(at(item), from);
    const [ahead, aside] = [x * across + y * down, Math.abs(x * down - y * across)];
    return ahead > 1 ? ahead + 2.5 * aside : Infinity;
  });
}

export class Geometry {
  /** @param {Ground} ground */
  constructor(ground) {
    this.ground = ground;
    this.size = ground.size;
    this.isSquare = ground.corners.length === 4;
  }

  /** @type {(cell: Pair) => Pair} */
  center = ([x, y]) => {
    const [[a, b], [east, south]] = [this.ground.centers[(x & 1) + 2 * (y & 1)], this.ground.strides];
    return [a + (x >> 1) * east[0] + (y >> 1) * south[0], b + (x >> 1) * east[1] + (y >> 1) * south[1]];
  };

  /** The cell that a point is in, whether or not the board has it. @param {Pair} point @returns {Pair} */
  cellAt(point) {
    const [[x, y], [east, south]] = [minus(point, this.ground.centers[0]), this.ground.strides];
    const area = (east[0] * south[1] - east[1] * south[0]) / 2;
    /** @type {Pair} */
    const guess = [Math.round((x * south[1] - y * south[0]) / area), Math.round((y * east[0] - x * east[1]) / area)];
    return least(this.around(guess), (cell) => distance(this.center(cell), point)) ?? guess;
  }

  /** @param {Pair} cell @returns {Pair[]} */
  corners(cell, scale = 1) {
    const [x, y] = this.center(cell);
    return this.ground.corners.map(([dx, dy]) => [x + dx * scale, y + dy * scale]);
  }

  /** @param {Pair} cell */
  outline(cell, scale = 1) {
    return `${through(this.corners(cell, scale))}z`;
  }

  /** The nine cells of the block around it, which include its neighbours on any lattice. @param {Pair} cell */
  around([x, y]) {
    return [-1, 0, 1].flatMap((dx) => [-1, 0, 1].map((dy) => /** @type {Pair} */ ([x + dx, y + dy])));
  }

  /** @param {Pair} a @param {Pair} b */
  touch(a, b) {
    return Math.abs(distance(this.center(a), this.center(b)) - this.size) < 0.1;
  }

  /** Clockwise. @param {Pair} cell */
  sides(cell) {
    return this.corners(cell).map((corner, at, all) => [corner, all[(at + 1) % all.length]]);
  }

  /** The ends of the side between two neighbours, clockwise around the first. @param {Pair} cell @param {Pair} near */
  edge(cell, near) {
    return least(this.sides(cell), (side) => distance(middle(side), this.center(near))) ?? [];
  }

  /** Closed outlines that keep this far inside the cells. @param {Pair[]} cells @param {number} by */
  inset(cells, by) {
    const spot = (/** @type {Pair} */ point) => point.map((each) => Math.round(each * 10 + 0.137)).join();
    const sides = cells.flatMap((cell) => this.sides(cell));
    const known = new Set(sides.map((side) => side.map(spot).join()));
    const outer = sides.filter(([a, b]) => !known.has([spot(b), spot(a)].join()));
    const leaving = Map.groupBy(outer, ([start]) => spot(start));
    // Where two cells meet only at a corner, two sides leave it. Turning right keeps to the same cell.
    const following = new Map(
      outer.map((side) => [side, least(leaving.get(spot(side[1])) ?? [], (after) => -turn(side, after))]),
    );
    let path = "";
    for (let side of outer) {
      const corners = [];
      for (let after; (after = following.get(side)); side = after) {
        following.delete(side);
        corners.push(mitre(side, after, by));
      }
      if (corners.length) path += `${through(corners)}z`;
    }
    return path;
  }
}

/** Positive for a turn to the right. @param {Pair[]} before @param {Pair[]} after */
function turn(before, after) {
  const [[x, y], [u, v]] = [before, after].map(([start, end]) => minus(end, start));
  return x * v - y * u;
}

/** Where two sides of a clockwise outline meet, once both have moved inwards. @type {(a: Pair[], b: Pair[], by: number) => Pair} */
function mitre(before, after, by) {
  const [[x, y], [u, v]] = [before, after].map(([p, q]) => [
    (p[1] - q[1]) / distance(p, q),
    (q[0] - p[0]) / distance(p, q),
  ]);
  const reach = by / (1 + x * u + y * v);
  return [after[0][0] + (x + u) * reach, after[0][1] + (y + v) * reach];
}
