// The list of levels.

import { box, button, make, pictured } from "./dom.js";
import { isBegun, progressOf } from "./progress.js";

/** @import { Level, Pack } from "./pack.d.ts" */

/** @param {Level} level @param {number} at */
function card(level, at) {
  const progress = progressOf(level);
  const { isDone, best } = progress;
  const par = level.kind === "moves" ? level.par : null;
  const isPar = par !== null && best === par;
  const done =
    level.kind === "shown"
      ? "✓ Seen"
      : isPar
        ? "★ Solved in par"
        : best === undefined
          ? "✓ Solved"
          : `✓ Solved in ${best}`;
  const untried = level.kind === "shown" ? "To think about" : par === null ? "" : `Par ${par}`;
  const [className, standing] = isDone ? ["done", done] : isBegun(progress) ? ["begun", "◐ Begun"] : ["", untried];
  const thumbnail = pictured("thumbnail", level.picture) ?? box("thumbnail", "?");
  thumbnail.ariaHidden = "true";
  const parts = [
    thumbnail,
    make("b", {}, make("span", {}, `${at + 1}`), " ", level.title),
    make("small", {}, standing),
  ];
  return make("li", {}, make("a", { href: `#${at + 1}`, className }, ...parts));
}

/** @param {Pack} pack */
export function menu({ title, levels }) {
  const count = levels.filter((level) => progressOf(level).isDone).length;
  const heading = make("h1", { tabIndex: -1 }, title, make("small", {}, `${count} of ${levels.length} done`));
  const bar = make("progress", { max: levels.length, value: count, ariaLabel: "Levels done" });
  const list = make("ol", { className: "levels" }, ...levels.map(card));
  return box(
    "screen menu",
    make(
      "header",
      {},
      heading,
      button("Print", () => window.print()),
    ),
    make("main", {}, bar, list),
  );
}
