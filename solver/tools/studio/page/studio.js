// The open puzzle and its tabs. Whatever changes calls `show`, which brings the page up to date.

import { wantCases } from "./cases.js";
import { offerNew, offerPack } from "./dialogs.js";
import { button, draw, input, part, prose, report, showFaults } from "./dom.js";
import { guardDoubleClicks } from "./double_clicks.js";
import { Findings, showFindings } from "./findings.js";
import { Frame, playFrame } from "./frames.js";
import { harvests, setUpGenerating, showGenerator } from "./generate.js";
import { PaintTab } from "./paint.js";
import { paintings } from "./painting.js";
import { entries, linkTo, showPuzzleList } from "./puzzle_list.js";
import { ask, listen, orderOnClick } from "./socket.js";

/** @import { Loaded } from "./messages.js" */

/** Why there is no picture. @type {Record<string, string>} */
const NOTES = {
  puzzle: "There is nothing to draw: no board, die, net or answer.",
  rulebook: "This rulebook waits for its data. New puzzle starts a puzzle that gives it.",
};
/** The work that is held only in this page, by the names of files. @type {Map<string, {isUnsaved: boolean}>[]} */
const WORK = [paintings, harvests];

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
const frames = {
  steps: new Frame("steps", "Drawing the steps…", show),
  explain: new Frame("explain", "Working out the steps…", show),
  play: playFrame(show),
};

const unsavedNames = () => new Set(WORK.flatMap((each) => [...each.keys()].filter((key) => each.get(key)?.isUnsaved)));

/** A tab with unsaved work is offered whatever has become of the file. */
function offeredTabs() {
  const isPuzzle = loaded?.role === "puzzle";
  const offered = {
    answers: loaded?.role !== "generator" && loaded?.role !== "judge",
    cases: loaded?.role === "judge",
    steps: isPuzzle,
    play: isPuzzle && loaded?.plays,
    paint: loaded?.paints || paintings.get(name)?.isUnsaved,
    explain: isPuzzle && loaded?.explains,
    generate: loaded?.role === "generator" || harvests.get(name)?.isUnsaved,
  };
  return Object.entries(offered).flatMap(([tab, isOffered]) => (isOffered ? tab : []));
}

/** @returns {string} the tab that is shown */
function showTabs() {
  const offered = offeredTabs();
  const tab = offered.includes(chosenTab) ? chosenTab : offered[0];
  const unsaved = { paint: paintings.get(name)?.isUnsaved, generate: harvests.get(name)?.isUnsaved };
  for (const each of part("tabs").querySelectorAll("button")) {
    each.hidden = !offered.includes(each.name);
    each.ariaSelected = String(each.name === tab);
    part(each.name).hidden = each.name !== tab;
  }
  for (const [each, isUnsaved] of Object.entries(unsaved)) {
    part("tabs").querySelector(`[name=${each}]`)?.classList.toggle("unsaved", Boolean(isUnsaved));
  }
  part("unsaved").textContent = unsaved.paint ? "Painting not saved" : "";
  part("as-saved").hidden = !unsaved.paint || tab === "paint" || tab === "explain";
  return tab;
}

/** @param {Frame} frame @param {Findings} of those of the puzzle that the page is made from @param {object} fields */
function showFrame(frame, of, fields) {
  if (of.faults.length) frame.hold();
  else if (!of.busy.startsWith("Solving")) frame.want({ name, ...fields }, version);
}

function show() {
  part("welcome").hidden = name !== "";
  part("work").hidden = name === "";
  const tab = showTabs();
  const unsaved = unsavedNames();
  showPuzzleList(name, unsaved);
  paint.update(tab === "paint" || (tab === "explain" && Boolean(paint.painting?.isUnsaved)));
  const [shown, frame] = [paint.findings ?? findings, frames[tab]];
  const isPuzzle = loaded?.role === "puzzle";
  const isSound = !findings.faults.length && !findings.busy.startsWith("Solving");
  if (frame) showFrame(frame, shown, tab === "explain" ? { changes: paint.painting?.changes ?? {} } : {});
  part("title").textContent = loaded?.title || name.slice(name.lastIndexOf("/") + 1);
  document.title = `${unsaved.size ? "● " : ""}${part("title").textContent || "Puzzlewright"} – studio`;
  part("name").textContent = name;
  part("name").hidden = part("title").textContent === name;
  part("about").textContent = loaded?.about ?? "";
  part("busy").textContent = frame?.isBusy ? "Building…" : shown.busy;
  showFaults(part("faults"), tab === "paint" ? [] : shown.faults);
  const picture = isPuzzle || !loaded ? findings.picture : "";
  draw(part("picture"), picture);
  part("note").replaceChildren(...(isSound && loaded && !picture ? prose(NOTES[loaded.role] ?? "") : []));
  if (tab === "paint") paint.show(findings);
  if (tab === "generate") showGenerator(name);
  wantCases(tab === "cases" && isSound ? entries.get(name) : undefined);
  part("findings").hidden = !isPuzzle && loaded?.role !== "judge";
  showFindings(shown, isPuzzle ? undefined : entries.get(name));
  button("save-answers").hidden = !isPuzzle;
  button("save-answers").disabled = !isSound || (shown !== findings && Boolean(paint.painting?.isUnsaved));
}

function look() {
  const hear = findings.begin();
  ask("look", { name }, (message) => {
    if (message.kind === "loaded") loaded = message;
    if (message.kind === "answers" || message.kind === "failed") version++;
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
  show();
}

/** Work goes with its file, unless that would replace other work. @param {string} from @param {string} to */
function rename(from, to) {
  for (const each of WORK) {
    const work = each.get(from);
    if (work && !each.get(to)?.isUnsaved) each.set(to, work).delete(from);
  }
  if (from === name) history.replaceState(null, "", linkTo(to));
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
      for (const [from, to] of Object.entries(message.renamed ?? {})) rename(from, to);
      follow();
      break;
    case "entry":
      entries.set(message.entry.name, message.entry);
      show();
      break;
    case "changed":
      paint.fileChanged();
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
window.addEventListener("beforeunload", (event) => unsavedNames().size && event.preventDefault());
guardDoubleClicks();
setUpGenerating(show);
input("filter").oninput = show;
button("new").onclick = () => offerNew(name, rulebooks);
button("pack").onclick = () => offerPack(name, harvests.get(name)?.into);
orderOnClick(button("save-answers"), "save answers", () => ({ name, stamp: loaded?.stamp }), report);
for (const tab of part("tabs").querySelectorAll("button")) {
  tab.onclick = () => {
    chosenTab = tab.name;
    show();
    frames[tab.name]?.focus();
  };
}
