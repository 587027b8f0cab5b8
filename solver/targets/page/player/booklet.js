// What is printed: every puzzle, and then every solution.

import { box, counted, make, pictured } from "./dom.js";
import { answerOf, textsOf, writtenOf } from "./screen.js";

/** @import { Group, Level, MovesLevel, Pack } from "./pack.d.ts" */

const WIDEST_IN_A_COLUMN = 620; // pixels; a wider picture would be too small to read
const COMPASS_MOVES = /:( [NS]?[NESW])+$/i;

/** @param {Level} level @param {number} at @param {(Element | null)[]} parts */
function entry(level, at, ...parts) {
  const made = make("article", {}, make("h3", {}, `${at + 1}. ${level.title}`), ...parts);
  made.classList.toggle(
    "wide",
    [...made.querySelectorAll("svg")].some((svg) => svg.width.baseVal.value > WIDEST_IN_A_COLUMN),
  );
  return made;
}

/** What the tally beside the board says. @param {MovesLevel} level */
function aimOf({ par, within, game, valued, isCosted }) {
  const soon = game?.within ? ` within ${counted(game.within, "move")}, counting both sides'` : "";
  const aim = game?.aim === "draw" ? "hold a draw" : `win${soon}`;
  const amount = (/** @type {number} */ cost) => (isCosted ? `a cost of ${cost}` : counted(cost, "move"));
  const parts = [
    game && `You are ${game.players[game.side]}, to ${aim}.`,
    par !== null && `Par: ${amount(par)}.`,
    valued?.aim === "route" && valued.value !== null && `Par: a score of ${valued.value}.`,
    game?.margin && `Par: a win by ${game.margin}.`,
    within !== null && `Limit: ${amount(within)}.`,
  ];
  return parts.filter(Boolean).join(" ");
}

/** Lines to write on, with the choices that the page has in a list. @param {Group} group */
function fieldsOf({ labels, choices }) {
  if (!labels?.length) return null;
  const names = choices.map(({ key, symbol }) => symbol || key);
  const isRun = names.length > 3 && names.every((name, at) => Number(name) === Number(names[0]) + at);
  const listed = isRun ? `${names[0]} to ${names.at(-1)}` : names.join(", ");
  const lines = labels.map((name) => make("span", {}, name.join(" ")));
  return box("fields", names.length > 1 && make("p", {}, `Choose from ${listed}.`), ...lines);
}

/** What a reader must know or write, where the page has controls. @param {Level} level */
function tasksOf(level) {
  if (level.kind === "moves") return [writtenOf(level), make("p", {}, aimOf(level))];
  if (level.kind === "shown") return [];
  return [writtenOf(level), level.aim ? make("p", {}, level.aim) : null, ...level.groups.map(fieldsOf)];
}

/** @param {Pack} pack */
export function booklet({ title, levels }) {
  const puzzles = levels.map((level, at) => {
    return entry(
      level,
      at,
      ...textsOf(level),
      pictured("picture", level.picture),
      pictured("key", level.legend),
      ...tasksOf(level),
    );
  });
  const solutions = levels.map((level, at) => entry(level, at, ...answerOf(level, "picture")));
  const hasCompass = levels.some(({ kind, answer }) => kind === "moves" && COMPASS_MOVES.test(answer[0].words));
  return box(
    "booklet",
    make("h1", {}, title),
    box("puzzles", ...puzzles),
    make("h2", {}, "Solutions"),
    hasCompass && make("p", {}, "In moves, N is up the page, E is right, S is down and W is left."),
    box("solutions", ...solutions),
  );
}
