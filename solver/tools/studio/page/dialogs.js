// Starting a puzzle, downloading a pack, and copying work out of the page.

import { button, find, input, make, part, report, select, showFaults } from "./dom.js";
import { paintings } from "./painting.js";
import { ask, cancel, orderOnClick } from "./socket.js";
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
  [input("new-name").value, input("new-address").value, select("new-rules").disabled] = [name, "", false];
  showFaults(part("new-faults"), []);
  newDialog.showModal();
}

const address = () => input("new-address").value.trim();
const newPuzzle = () => ({ name: input("new-name").value, rules: address() || select("new-rules").value });

input("new-address").oninput = () => (select("new-rules").disabled = address() !== "");
orderOnClick(button("create"), "new", newPuzzle, (message) => {
  if (message.kind === "failed") showFaults(part("new-faults"), message.faults);
  if (message.kind !== "done") return;
  newDialog.close();
  location.hash = linkTo(message.name);
  report(message);
});

/** It needs no server. @param {string} text */
export function offerCopy(text, note = "Paste this into a puzzle file.") {
  const box = find("copy-text", HTMLTextAreaElement);
  [box.rows, box.wrap] = text.includes("\n") ? [14, "off"] : [4, "soft"];
  box.value = text;
  part("copy-note").textContent = note;
  find("copy-dialog", HTMLDialogElement).showModal();
  box.select();
}

button("copy-all").onclick = () => {
  const box = find("copy-text", HTMLTextAreaElement);
  navigator.clipboard.writeText(box.value).then(
    () => find("copy-dialog", HTMLDialogElement).close(),
    () => box.select(), // the browser refused, and Ctrl-C will do it
  );
};
button("copy-cancel").onclick = () => find("copy-dialog", HTMLDialogElement).close();

const levels = () => [...entries.values()].filter((entry) => entry.is_level ?? entry.status === "waiting");

function listLevels() {
  const chosen = levels().filter(({ name }) => folderOf(name) === select("pack-folder").value);
  const boxes = chosen.map(({ name, title }) => {
    const file = make("code", { className: "faint" }, name.slice(folderOf(name).length));
    return make("label", {}, make("input", { type: "checkbox", checked: true, value: name }), ` ${title ?? ""} `, file);
  });
  part("pack-levels").replaceChildren(...(boxes.length ? boxes : ["There is no puzzle to play in this folder."]));
  warnOfPaintings();
}

const ticked = () =>
  [...part("pack-levels").querySelectorAll("input")].flatMap((box) => (box.checked ? box.value : []));

function warnOfPaintings() {
  const names = ticked().filter((name) => paintings.get(name)?.isUnsaved);
  part("pack-unsaved").hidden = !names.length;
  part("pack-unsaved").textContent = `Painting is not saved in ${names.join(", ")}. The pack has only what is saved.`;
}

/** @param {boolean} isBuilding */
function setBuilding(isBuilding) {
  button("download").disabled = isBuilding;
  button("download").textContent = isBuilding ? "Building…" : "Download";
  if (!isBuilding) cancel("pack");
}

/** @param {string} open the name of the puzzle that is open @param {string} [into] where its levels are kept */
export function offerPack(open, into) {
  const folders = [...new Set(levels().map(({ name }) => folderOf(name)))];
  const likely = into ? `${into}/` : folderOf(open);
  const options = folders.map((each) => new Option(each || "./", each, false, each === likely));
  select("pack-folder").replaceChildren(...options);
  listLevels();
  showFaults(part("pack-faults"), []);
  packDialog.showModal();
}

part("pack-form").onsubmit = (event) => {
  event.preventDefault();
  setBuilding(true);
  ask("pack", { names: ticked() }, (message) => {
    if (message.kind === "failed") {
      showFaults(part("pack-faults"), message.faults);
      setBuilding(false);
    } else if (message.kind === "done") {
      const folder = select("pack-folder").value.split("/").at(-2) ?? "pack";
      if (message.page) make("a", { href: message.page, download: `${folder}.html` }).click();
      showFaults(part("pack-faults"), message.left_out);
      setBuilding(false);
      if (!message.left_out.length) packDialog.close();
    }
  });
};

select("pack-folder").onchange = listLevels;
part("pack-levels").onchange = warnOfPaintings;
packDialog.onclose = () => setBuilding(false);
button("new-cancel").onclick = () => newDialog.close();
button("pack-cancel").onclick = () => packDialog.close();
