// The Generate tab.

import { button, counted, draw, input, make, part, report, showFaults } from "./dom.js";
import { ask, cancel, order } from "./socket.js";
import { folderOf, linkTo } from "./puzzle_list.js";

/** @import { Message } from "./socket.js" */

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
    order("keep", { level, into: input("into").value }, (message) => {
      if (message.kind === "done") keep.replaceWith(make("a", { href: linkTo(message.name) }, `✓ ${message.name}`));
      if (message.kind === "failed") keep.disabled = false;
      report(message);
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

/** @param {Message} message */
function hear(message) {
  if (message.kind === "level") {
    dropNearest();
    part("levels").appendChild(card(message.picture, message.facts)).append(keepButton(message.level));
  } else if (message.kind === "tally" && message.picture !== undefined) {
    dropNearest();
    part("levels")
      .appendChild(card(message.picture, ["A near miss", message.reading ?? ""]))
      .classList.add("nearest");
  } else if (message.kind === "done" || message.kind === "failed") {
    showFaults(part("generate-faults"), message.kind === "failed" ? message.faults : []);
    setRunning(false);
  }
  if ("candidates" in message) {
    const levels = part("levels").querySelectorAll(".level:not(.nearest)").length;
    part("tally").textContent = `${counted(levels, "level")} from ${counted(message.candidates, "candidate")}`;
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
