// What is known of one version of a puzzle, and the panel that shows it.

import { counted, make, part, prose } from "./dom.js";

/** @import { Analysis, Answers, Entry, Fault, Message } from "./messages.js" */

const MILLISECONDS_BEFORE_UNSOLVED = 400; // a quick answer replaces the old one with nothing between

/** The last good picture stays until there is a better. The figures go as soon as the puzzle is in error. */
export class Findings {
  /** @type {Answers | null} */
  answers = null;
  /** @type {Analysis | null} */
  analysis = null;
  /** @type {Fault[]} */
  faults = [];
  /** What is being done, if anything. */
  busy = "";
  #unsolved = ""; // shown while the answers are slow to come
  #timer = 0;
  #faultTimer = 0;
  #hasAnswered = false;
  #onChange;

  /** @param {() => void} onChange */
  constructor(onChange) {
    this.#onChange = onChange;
  }

  get picture() {
    return this.#unsolved || (this.answers?.picture ?? "");
  }

  /** Whether the figures may be those of an earlier version. */
  get isStale() {
    return this.busy.startsWith("Solving") || (this.busy !== "" && !this.analysis?.busy);
  }

  /** Whether the answers may be those of an earlier version. */
  get isUnanswered() {
    return this.busy.startsWith("Solving") || !this.#hasAnswered;
  }

  /** Gives the listener for a new request. */
  begin() {
    clearTimeout(this.#timer);
    clearTimeout(this.#faultTimer);
    [this.busy, this.#hasAnswered] = ["Solving…", false];
    // An error of the last version does not wait for a slow answer.
    if (this.faults.length)
      this.#faultTimer = window.setTimeout(() => {
        this.faults = [];
        this.#onChange();
      }, MILLISECONDS_BEFORE_UNSOLVED);
    return (/** @type {Message} */ message) => {
      this.#hear(message);
      this.#onChange();
    };
  }

  /** @param {Message} message */
  #hear(message) {
    switch (message.kind) {
      case "unsolved":
        this.#timer = window.setTimeout(() => {
          this.#unsolved = message.picture;
          this.#onChange();
        }, MILLISECONDS_BEFORE_UNSOLVED);
        break;
      case "progress":
        if (message.words && this.busy) this.busy = `${this.busy.split(" ")[0]} ${message.words}`;
        break;
      case "answers":
        clearTimeout(this.#timer);
        [this.answers, this.#unsolved, this.faults, this.busy] = [message, "", [], message.busy];
        this.#hasAnswered = true;
        break;
      case "board":
        this.faults = [];
        break;
      case "analysis":
        [this.analysis, this.busy] = [message, message.busy];
        break;
      case "failed":
        clearTimeout(this.#timer);
        clearTimeout(this.#faultTimer);
        if (this.answers) this.#unsolved = "";
        [this.faults, this.analysis, this.busy] = [message.faults, null, ""];
        break;
      case "done":
        [this.faults, this.busy] = [[], ""];
    }
  }
}

/** @param {string} className @param {string} words */
const said = (className, words) => make("p", { className }, ...prose(words));

/** It names an error, which may be out of sight under a large board. @param {Findings} findings */
function verdictOn({ answers, faults, isUnanswered }) {
  if (faults.length)
    return [said("faint", "Nothing is known while there is an error:"), said("bad", faults[0].message)];
  if (!answers) return [];
  if (isUnanswered) return [said("faint", "Checking…")];
  const { expected, unmet, stopped } = answers;
  const lines = [...unmet.map((each) => said("bad", `✕ ${each}`)), ...stopped.map((each) => said("doubt", each))];
  if (expected && !unmet.length) lines.unshift(said("good", `✓ ${counted(expected, "expectation")} met`));
  return lines.length ? lines : [said("faint", "Nothing is expected yet.")];
}

/** For a judge, whose tests are its cases. @param {Entry} entry */
function verdictOnCases({ status, passed = 0, messages = [] }) {
  if (status === "waiting") return [said("faint", "Testing…")];
  const first = passed ? said("good", `✓ ${counted(passed, "test")} passed`) : said("faint", "No test has passed.");
  return [first, ...messages.map((each) => said("bad", `✕ ${each}`))];
}

/** @param {Findings} findings @param {Entry} [judge] */
export function showFindings(findings, judge) {
  const { answers, analysis } = judge || findings.faults.length ? { answers: null, analysis: null } : findings;
  part("findings").classList.toggle("stale", findings.isStale);
  part("findings").classList.toggle("unanswered", findings.isUnanswered);
  part("figures").replaceChildren(
    ...Object.entries(analysis?.figures ?? {}).map(([name, figure]) => {
      const className = { unique: "good", none: "bad", "no route": "bad", several: "doubt" }[figure] ?? "";
      return make("div", {}, make("dt", {}, name), make("dd", { className }, figure));
    }),
  );
  part("verdict").replaceChildren(...(judge ? verdictOnCases(judge) : verdictOn(findings)));
  part("warnings").replaceChildren(...(answers?.warnings ?? []).map((each) => make("pre", {}, each)));
  part("analysis-heading").hidden = !analysis?.lines.length;
  part("analysis").replaceChildren(...(analysis?.lines ?? []).map((each) => make("li", {}, ...prose(each))));
}
