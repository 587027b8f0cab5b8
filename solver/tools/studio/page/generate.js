// The Generate tab. Each generator's levels stay until they are kept or discarded.

import { offerCopy } from "./dialogs.js";
import { button, card, counted, input, make, part, report, showFaults } from "./dom.js";
import { folderOf, linkTo } from "./puzzle_list.js";
import { ask, cancel, orderOnClick } from "./socket.js";

/** @import { Fault, Level, Message } from "./messages.js" */

/** By the names of their generators. @type {Map<string, Harvest>} */
export const harvests = new Map();
/** @type {Harvest | null} */
let shown = null;
/** One generator runs at a time. @type {Harvest | null} */
let running = null;
let onChange = () => {};

/** What one generator has found. */
class Harvest {
  cards = make("div", { className: "cards" });
  /** The cards of the levels that are not kept, by their data. @type {Map<string, HTMLElement>} */
  #unkept = new Map();
  /** @type {Fault[]} */
  faults = [];
  /** Of the last run. */
  tally = { levels: 0, candidates: 0 };

  /** @param {string} name */
  constructor(name) {
    this.into = `${folderOf(name)}pack`;
  }

  get name() {
    return [...harvests].find(([, each]) => each === this)?.[0] ?? "";
  }

  get isUnsaved() {
    return this.#unkept.size > 0 || running === this;
  }

  /** @param {Level} level */
  #add({ level, picture, facts, text }) {
    const [keep, copy, discard] = ["Keep", "Copy", "Discard"].map((words) => make("button", {}, words));
    const actions = make("div", { className: "tools" }, keep, copy, discard);
    const made = card(picture, ...facts.map((each) => make("p", {}, each)), actions);
    this.#unkept.get(text)?.remove(); // the same level, found by an earlier run
    this.#unkept.set(text, this.cards.appendChild(made));
    orderOnClick(
      keep,
      "keep",
      () => ({ level, name: this.name, into: this.into }),
      (message) => {
        if (message.kind === "done") {
          actions.replaceWith(make("a", { href: linkTo(message.name) }, `✓ ${message.name}`));
          this.#unkept.delete(text);
        }
        report(message);
        onChange();
      },
    );
    copy.onclick = () => offerCopy(text);
    discard.onclick = (event) => {
      if (event.detail > 1) return; // the next level has moved under the pointer
      made.remove();
      this.#unkept.delete(text);
      onChange();
    };
  }

  /** @param {Message} message */
  hear(message) {
    if (message.kind === "level") {
      this.dropNearest();
      this.#add(message);
      this.tally.levels++;
    } else if (message.kind === "tally" && message.picture !== undefined) {
      this.dropNearest();
      const words = ["A near miss", message.reading ?? ""].map((each) => make("p", {}, each));
      this.cards.appendChild(card(message.picture, ...words)).classList.add("nearest");
    } else if (message.kind === "done" || message.kind === "failed") {
      this.faults = message.kind === "failed" ? message.faults : [];
      stop();
    }
    if ("candidates" in message) this.tally.candidates = message.candidates;
    onChange();
  }

  dropNearest() {
    this.cards.querySelector(".nearest")?.remove();
  }
}

function stop() {
  cancel("generate");
  running?.dropNearest();
  running = null;
  onChange();
}

/** @param {string} name */
export function showGenerator(name) {
  const harvest = harvests.get(name) ?? new Harvest(name);
  harvests.set(name, harvest);
  if (harvest !== shown) {
    part("levels").replaceChildren(harvest.cards);
    input("into").value = harvest.into;
  }
  shown = harvest;
  const { levels, candidates } = harvest.tally;
  let words = candidates ? `${counted(levels, "level")} from ${counted(candidates, "candidate")}` : "";
  if (running) words = running === harvest ? words || "Starting…" : `${running.name} is still generating.`;
  part("tally").textContent = words;
  showFaults(part("generate-faults"), harvest.faults);
  button("run").disabled = running !== null;
  button("stop").disabled = running !== harvest;
}

/** @param {() => void} show brings the page up to date */
export function setUpGenerating(show) {
  onChange = show;
  input("into").oninput = () => shown && (shown.into = input("into").value);
  button("stop").onclick = stop;
  part("generate-form").onsubmit = (event) => {
    event.preventDefault();
    const harvest = shown;
    if (!harvest || running) return;
    [running, harvest.faults, harvest.tally] = [harvest, [], { levels: 0, candidates: 0 }];
    const [count, seed] = [input("count").valueAsNumber, input("seed").valueAsNumber];
    ask("generate", { name: harvest.name, count, seed, into: harvest.into }, (message) => harvest.hear(message));
    show();
  };
}
