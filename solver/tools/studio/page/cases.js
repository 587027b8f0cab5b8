// The Cases tab of a judge problem.

import { card, make, part, select, showFaults } from "./dom.js";
import { STATUSES } from "./puzzle_list.js";
import { ask, cancel } from "./socket.js";

/** @import { Case, Entry, Input } from "./messages.js" */

let judge = "";
/** The list has a new entry for the judge whenever it or its cases change. @type {Entry | undefined} */
let tested;
/** The input file that the author chose, if any. */
let chosen = "";
/** @type {Input[]} */
let inputs = [];

const isTrouble = (/** @type {Input} */ { status }) => status !== "passed" && status !== "skipped";

/** @param {Case} found */
function cardFor({ number, status, output, expected, picture }) {
  const heading = make(
    "h3",
    {},
    `${STATUSES[status]?.[0] ?? ""} Case ${number}`,
    status === "failed" ? ", the first that fails" : "",
  );
  const texts =
    expected === null
      ? [["Output", output]]
      : [
          ["Output", output],
          ["Expected", expected],
        ];
  const shown = card(
    picture,
    ...texts.flatMap(([name, text]) => [make("p", { className: "faint" }, name), make("pre", {}, text)]),
  );
  shown.prepend(heading);
  shown.dataset.status = status;
  return shown;
}

function showCases() {
  const file = inputs.find(({ name }) => name === select("input-file").value);
  part("case-list").replaceChildren();
  if (!file) return;
  const faults = isTrouble(file) ? [{ message: file.message, notes: [] }] : [];
  showFaults(part("case-faults"), faults);
  part("case-note").textContent = "Reading the cases…";
  ask("cases", { name: judge, file: file.name }, (message) => {
    if (message.kind === "case")
      part("case-list")[message.status === "failed" ? "prepend" : "append"](cardFor(message));
    if (message.kind === "failed") showFaults(part("case-faults"), message.faults);
    if (message.kind === "failed" || message.kind === "done") part("case-note").textContent = "";
  });
}

/** Shows the file that was chosen, or else the first that fails. */
function showInputs() {
  const first = inputs.find(({ name }) => name === chosen) ?? inputs.find(isTrouble) ?? inputs[0];
  const options = inputs.map(
    ({ name, status }) => new Option(`${STATUSES[status]?.[0] ?? ""} ${name}`, name, false, name === first.name),
  );
  select("input-file").replaceChildren(...options);
  part("input-box").hidden = !inputs.length;
  part("case-note").textContent =
    "This problem has no cases. Save an input beside it as NAME.in, and its answer as NAME.out.";
  showCases();
}

/** @param {Entry | undefined} entry the judge's, or nothing while the tab is not shown */
export function wantCases(entry) {
  if (entry === tested) return;
  tested = entry;
  cancel("inputs");
  cancel("cases");
  if (!entry) return;
  if (entry.name !== judge) {
    [judge, chosen] = [entry.name, ""];
    part("case-list").replaceChildren();
    part("input-box").hidden = true;
  }
  showFaults(part("case-faults"), []);
  part("case-note").textContent = "Testing…";
  if (entry.status === "waiting") return;
  /** @type {Input[]} */
  const found = [];
  ask("inputs", { name: judge }, (message) => {
    if (message.kind === "input") found.push(message);
    if (message.kind !== "done" && message.kind !== "failed") return;
    inputs = found;
    showInputs();
    if (message.kind === "failed") {
      showFaults(part("case-faults"), message.faults);
      part("case-note").textContent = "";
    }
  });
}

select("input-file").onchange = () => {
  chosen = select("input-file").value;
  showCases();
};
