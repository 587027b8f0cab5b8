// The Generate tab.

import { button, counted, draw, input, make, part, report, showFaults } from "./dom.js";
import { ask, cancel, order } from "./socket.js";
import { folderOf, linkTo } from "./puzzle_list.js";

/** @import { News } from "./socket.js" */

let generator = "";

/** @param {string} svg @param {string[]} facts */
function card(svg, facts) {
  const picture = make("div", { className: "picture" });
  draw(picture, svg);
  return make("article", { className: "level" }, picture, make("div", {}, ...facts.map((each) => make("p", {}, each))));
}

/** @param {number} level */
function keepButton(level) {
  const keep = make("button", {}, "Keep");
  keep.onclick = () => {
    keep.disabled = true;
    order("keep", { level, into: input("into").value }, (news) => {
      if (news.kind === "done") keep.replaceWith(make("a", { href: linkTo(news.name) }, `✓ ${news.name}`));
      if (news.kind === "failed") keep.disabled = false;
      report(news);
    });
  };
  return keep;
}

const dropNearest = () => part("levels").querySelector(".nearest")?.remove();

/** @param {boolean} isRunning */
function setRunning(isRunning) {
  button("run").disabled = isRunning;
  button("stop").disabled = !isRunning;
  if (!isRunning) cancel("generate");
  dropNearest();
}

/** @param {News} news */
function hear(news) {
  if (news.kind === "level") {
    dropNearest();
    part("levels").appendChild(card(news.picture, news.facts)).append(keepButton(news.level));
  } else if (news.kind === "tally" && news.picture !== undefined) {
    dropNearest();
    part("levels")
      .appendChild(card(news.picture, ["A near miss", news.reading ?? ""]))
      .classList.add("nearest");
  } else if (news.kind === "done" || news.kind === "failed") {
    showFaults(part("generate-faults"), news.kind === "failed" ? news.faults : []);
    setRunning(false);
  }
  if ("candidates" in news) {
    const levels = part("levels").querySelectorAll(".level:not(.nearest)").length;
    part("tally").textContent = `${counted(levels, "level")} from ${counted(news.candidates, "candidate")}`;
  }
}

function clear() {
  for (const id of ["levels", "tally", "generate-faults"]) part(id).replaceChildren();
}

/** A run goes on while other puzzles are looked at, and ends when another generator is. @param {string} name */
export function openGenerator(name) {
  if (name === generator) return;
  generator = name;
  setRunning(false);
  clear();
  input("into").value = `${folderOf(name)}pack`;
}

part("generate-form").onsubmit = (event) => {
  event.preventDefault();
  clear();
  setRunning(true);
  part("tally").textContent = "Starting…";
  const [count, seed] = [input("count").valueAsNumber, input("seed").valueAsNumber];
  ask("generate", { name: generator, count, seed, into: input("into").value }, hear);
};
button("stop").onclick = () => setRunning(false);
