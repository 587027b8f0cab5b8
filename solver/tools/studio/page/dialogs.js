// Starting a puzzle, and downloading a pack.

import { button, find, input, make, part, report, select, showFaults } from "./dom.js";
import { ask, cancel, order } from "./socket.js";
import { entries, folderOf, linkTo } from "./puzzle_list.js";

const [newDialog, packDialog] = [find("new-dialog", HTMLDialogElement), find("pack-dialog", HTMLDialogElement)];

/** @param {string} label @param {string[]} names */
function group(label, names) {
  const options = names.map((name) => new Option(name.replace(/^judge\/(?!.*\.)/, ""), name));
  return names.length ? [make("optgroup", { label }, ...options)] : [];
}

/** @param {string} open the name of the puzzle that is open @param {string[]} builtIn */
export function offerNew(open, builtIn) {
  const own = [...entries.values()].filter(({ role }) => role === "rulebook" || role === "puzzle");
  const isJudge = (/** @type {string} */ name) => name.startsWith("judge/");
  select("new-rules").replaceChildren(
    new Option("Rules of my own", ""),
    ...group(
      "Rulebooks in this folder",
      own.filter(({ role }) => role === "rulebook").map(({ name }) => name),
    ),
    ...group(
      "Built in",
      builtIn.filter((name) => !isJudge(name)),
    ),
    ...group(
      "Puzzles in this folder",
      own.filter(({ role }) => role === "puzzle").map(({ name }) => name),
    ),
    ...group("Judge problems", builtIn.filter(isJudge)),
  );
  if (entries.get(open)?.role === "rulebook") select("new-rules").value = open;
  let name = `${folderOf(open)}my-puzzle.yaml`;
  for (let number = 2; entries.has(name); number++) name = `${folderOf(open)}my-puzzle-${number}.yaml`;
  input("new-name").value = name;
  showFaults(part("new-faults"), []);
  newDialog.showModal();
}

part("new-form").onsubmit = (event) => {
  event.preventDefault();
  order("new", { name: input("new-name").value, rules: select("new-rules").value }, (message) => {
    if (message.kind === "failed") showFaults(part("new-faults"), message.faults);
    if (message.kind !== "done") return;
    newDialog.close();
    location.hash = linkTo(message.name);
    report(message);
  });
};

const levels = () => [...entries.values()].filter((entry) => entry.is_level ?? entry.status === "waiting");

function listLevels() {
  const chosen = levels().filter(({ name }) => folderOf(name) === select("pack-folder").value);
  const boxes = chosen.map(({ name, title }) =>
    make("label", {}, make("input", { type: "checkbox", checked: true, value: name }), ` ${title || name}`),
  );
  part("pack-levels").replaceChildren(...(boxes.length ? boxes : ["There is no puzzle to play in this folder."]));
}

/** @param {boolean} isBuilding */
function setBuilding(isBuilding) {
  button("download").disabled = isBuilding;
  button("download").textContent = isBuilding ? "Building…" : "Download";
  if (!isBuilding) cancel("pack");
}

/** @param {string} open the name of the puzzle that is open */
export function offerPack(open) {
  const folders = [...new Set(levels().map(({ name }) => folderOf(name)))];
  const likely = entries.get(open)?.role === "generator" ? `${input("into").value}/` : folderOf(open);
  const options = folders.map((each) => new Option(each || "./", each, false, each === likely));
  select("pack-folder").replaceChildren(...options);
  listLevels();
  showFaults(part("pack-faults"), []);
  packDialog.showModal();
}

part("pack-form").onsubmit = (event) => {
  event.preventDefault();
  const names = [...part("pack-levels").querySelectorAll("input")].flatMap((box) => (box.checked ? box.value : []));
  setBuilding(true);
  ask("pack", { names }, (message) => {
    if (message.kind === "failed") {
      showFaults(part("pack-faults"), message.faults);
      setBuilding(false);
    } else if (message.kind === "done") {
      const folder = select("pack-folder").value.split("/").at(-2) ?? "pack";
      make("a", { href: message.page, download: `${folder}.html` }).click();
      packDialog.close();
    }
  });
};

select("pack-folder").onchange = listLevels;
packDialog.onclose = () => setBuilding(false);
button("new-cancel").onclick = () => newDialog.close();
button("pack-cancel").onclick = () => packDialog.close();
