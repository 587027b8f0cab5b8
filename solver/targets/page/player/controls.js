// The legal moves as buttons: a pad for those that a direction picks out, and their labels for the others.

import { box, button, make } from "./dom.js";
import { byWay } from "./gestures.js";
import { COMPASS } from "./wire.js";

/** @import { Gesture } from "./gestures.js" */

const ARROWS = "↑↗→↘↓↙←↖";
const KEYS = [
  ["w", "arrowup"],
  ["e", "pageup"],
  ["d", "arrowright"],
  ["c", "pagedown"],
  ["s", "x", "arrowdown"],
  ["z", "end"],
  ["a", "arrowleft"],
  ["q", "home"],
];
const [MOST_IN_THE_OPEN, MOST_LABELS] = [10, 400];

/** @param {string} key */
export const wayOfKey = (key) => COMPASS[KEYS.findIndex((keys) => keys.includes(key))];

export class Controls {
  #labels = box("labels");
  #summary = make("summary");
  #filter = make("input", { type: "search", ariaLabel: "Find a move", placeholder: "Find a move", hidden: true });
  #fold = make("details", { open: true }, this.#summary, this.#filter, this.#labels);
  #pad;
  #isNew = true;

  /** @param {boolean} isSteered @param {(gesture: Gesture) => void} play */
  constructor(isSteered, play) {
    this.isSteered = isSteered;
    this.play = play;
    this.#pad = COMPASS.map((way, at) => {
      const made = button(ARROWS[at], () => {}, { className: way, ariaLabel: way.replace("_", " "), hidden: true });
      made.append(make("kbd", {}, KEYS[at][0].toUpperCase()));
      return made;
    });
    this.element = box("controls", isSteered && box("pad", ...this.#pad), box("moves", this.#fold));
  }

  /** @param {Gesture[]} gestures @param {Gesture} [hinted] */
  offer(gestures, hinted) {
    const ways = byWay(this.isSteered ? gestures : []);
    for (const [at, key] of this.#pad.entries()) {
      const gesture = ways.get(COMPASS[at]);
      // Keys never go away, and come in sets, so that the pad holds still.
      for (const turn of gesture ? (at % 2 ? [0, 2, 4, 6] : [0, 4]) : []) this.#pad[(at + turn) % 8].hidden = false;
      if (gesture && at % 2) key.parentElement?.classList.add("diagonal");
      Object.assign(key, {
        title: gesture?.next.step.choice ?? "",
        ariaDisabled: String(!gesture),
        onclick: () => gesture && this.play(gesture),
      });
      key.classList.toggle("hinted", Boolean(gesture) && gesture === hinted);
    }
    const others = gestures.filter((gesture) => ways.get(gesture.way) !== gesture);
    if (this.#isNew && gestures.length) {
      this.#fold.open = others.length <= MOST_IN_THE_OPEN || others.some(({ to }) => !to.length);
      this.element.classList.toggle("slim", !this.isSteered && others.every(({ to }) => to.length));
      this.#isNew = false;
    }
    this.#list(this.isSteered ? "Other moves" : "Moves", others, hinted);
  }

  /** @param {Gesture[]} gestures */
  askWhich(gestures) {
    this.#fold.open = true;
    this.#list("Which move?", gestures);
  }

  /** @param {string} heading @param {Gesture[]} gestures @param {Gesture} [hinted] */
  #list(heading, gestures, hinted) {
    const hadFocus = this.#labels.contains(document.activeElement);
    const labelled = (/** @type {Gesture} */ gesture) => {
      const { step, outcomes } = gesture.next;
      const made = button(step.choice, () => this.play(gesture), { className: gesture === hinted ? "hinted" : "" });
      const isSure = (/** @type {"cost" | "score"} */ key) => outcomes.every((each) => each.step[key] === step[key]);
      const cost = step.cost !== 1 && isSure("cost") && `costs ${step.cost}`;
      const score = step.score !== 0 && isSure("score") && `scores ${step.score}`;
      made.dataset.cost = [cost, score].filter(Boolean).join(", ");
      return made;
    };
    this.#filter.oninput = () => {
      const wanted = gestures.filter(({ next }) =>
        next.step.choice.toLowerCase().includes(this.#filter.value.toLowerCase()),
      );
      this.#labels.replaceChildren(...wanted.filter((each, at) => at < MOST_LABELS || each === hinted).map(labelled));
    };
    Object.assign(this.#filter, { hidden: gestures.length <= 60, value: "" }).dispatchEvent(new Event("input"));
    this.#summary.textContent = heading;
    this.#fold.hidden = !gestures.length;
    if (hadFocus) this.#labels.querySelector("button")?.focus({ preventScroll: true });
  }
}
