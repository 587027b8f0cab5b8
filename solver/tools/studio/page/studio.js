// The open puzzle and its tabs. Whatever changes calls `show`, which brings the page up to date.

import { offerNew, offerPack } from "./dialogs.js";
import { button, draw, input, part, prose, report, showFaults } from "./dom.js";
import { Findings, showFindings } from "./findings.js";
import { Frame, playFrame } from "./frames.js";
import { openGenerator } from "./generate.js";
import { ask, listen, order } from "./socket.js";
import { PaintTab } from "./paint.js";
import { entries, linkTo, showPuzzleList } from "./puzzle_list.js";

/** @import { Loaded } from "./socket.js" */

/** Why there is no picture. @type {Record<string, string>} */
const NOTES = {
  puzzle: "There is nothing to draw: no board, die, net or answer.",
  rulebook: "This rulebook waits for its data. New puzzle starts a puzzle that gives it.",
  judge: "This is a judge problem, whose data comes from its cases. They are tested at each save.",
};

let name = "";
/** The last version that loaded. @type {Loaded | null} */
let loaded = null;
let findings = new Findings(show);
/** Counts the versions that have been answered. The pages in frames are made from the last of them. */
let version = 0;
let chosenTab = "answers";
/** @type {string[]} */
let rulebooks = [];

const paint = new PaintTab(show);
/** @type {Record<string, Frame>} */
const frames = { steps: new Frame("steps", "Drawing the steps…", show), play: playFrame(show) };

function offeredTabs() {
  if (loaded?.role === "generator") return ["generate"];
  if (loaded?.role !== "puzzle") return ["answers"];
  return ["answers", "steps", ...(loaded.plays ? ["play"] : []), ...(loaded.boards.length ? ["paint"] : [])];
}

function show() {
  part("welcome").hidden = name !== "";
  part("work").hidden = name === "";
  const offered = offeredTabs();
  const tab = offered.includes(chosenTab) ? chosenTab : offered[0];
  for (const each of part("tabs").querySelectorAll("button")) {
    each.hidden = !offered.includes(each.name);
    each.ariaSelected = String(each.name === tab);
    part(each.name).hidden = each.name !== tab;
  }
  const [shown, frame] = [(tab === "paint" && paint.findings) || findings, frames[tab ?? ""]];
  const isPuzzle = loaded?.role === "puzzle";
  const isSound = !findings.faults.length && !findings.busy.startsWith("Solving");
  if (isSound) frame?.want(name, version);
  part("title").textContent = loaded?.title || name.slice(name.lastIndexOf("/") + 1);
  document.title = `${part("title").textContent || "Puzzlewright"} – studio`;
  part("name").textContent = name;
  part("name").hidden = part("title").textContent === name;
  part("about").textContent = loaded?.about ?? "";
  part("busy").textContent = frame?.isBusy ? "Building…" : shown.busy;
  showFaults(part("faults"), tab === "paint" ? [] : findings.faults);
  const picture = isPuzzle || !loaded ? findings.picture : "";
  draw(part("picture"), picture);
  part("note").replaceChildren(...(isSound && loaded && !picture ? prose(NOTES[loaded.role] ?? "") : []));
  if (tab === "paint") paint.show(findings);
  part("findings").hidden = !isPuzzle && loaded?.role !== "judge";
  showFindings(shown, isPuzzle ? undefined : entries.get(name));
  button("save-answers").hidden = !isPuzzle;
  button("save-answers").disabled = !isSound || shown !== findings;
}

function look() {
  const hear = findings.begin();
  ask("look", { name }, (message) => {
    if (message.kind === "loaded") {
      loaded = message;
      paint.reload(message);
      if (message.role === "generator") openGenerator(name);
    }
    if (message.kind === "answers") version++;
    hear(message);
  });
  show();
}

/** The address names the open puzzle, so that links, Back and reloading work. */
function follow() {
  const named = new URLSearchParams(`name=${location.hash.slice(1).replace(/[+&]/g, encodeURIComponent)}`).get("name");
  const wanted = named || ([...entries.keys()][0] ?? "");
  if (wanted !== name) {
    [name, loaded, findings] = [wanted, null, new Findings(show)];
    history.replaceState(null, "", linkTo(name));
    for (const frame of Object.values(frames)) frame.clear();
    paint.open(name);
    if (name) look();
  }
  showPuzzleList(name);
  show();
}

listen((message) => {
  switch (message.kind) {
    case "hello":
      part("root").textContent = message.root;
      rulebooks = message.rulebooks;
      break;
    case "listing":
      entries.clear();
      for (const entry of message.entries) entries.set(entry.name, entry);
      follow();
      break;
    case "entry":
      entries.set(message.entry.name, message.entry);
      showPuzzleList(name);
      if (message.entry.name === name) show();
      break;
    case "changed":
      look();
      break;
    case "closed":
      part("offline").hidden = false;
      break;
    default:
      report(message);
  }
});

window.addEventListener("hashchange", follow);
input("filter").oninput = () => showPuzzleList(name);
button("new").onclick = () => offerNew(name, rulebooks);
button("pack").onclick = () => offerPack(name);
button("save-answers").onclick = () => order("save answers", { name, stamp: loaded?.stamp }, report);
for (const tab of part("tabs").querySelectorAll("button")) {
  tab.onclick = () => {
    chosenTab = tab.name;
    show();
  };
}
