// The legal moves as buttons: a pad for those that a direction picks out, and their labels for the others.

import { box, button, make } from "./dom.js";
import { byWay, gesturesAt, gesturesNear, isTyped, steeringOf, unlessFailing } from "./gestures.js";
import { printedAt } from "./keys.js";
import { COMPASS } from "./wire.js";

/** @import { Gesture } from "./gestures.js" */
/** @import { Position } from "./positions.js" */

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
const [MOST_IN_THE_OPEN, MOST_UNSOUGHT, MOST_LABELS] = [10, 60, 400];

/** @param {string} key by its place */
export const wayOfKey = (key) => COMPASS[KEYS.findIndex((keys) => keys.includes(key))];

export class Controls {
  #labels = box("labels");
  #summary = make("summary");
  #input = make("input", { autocomplete: "off", autocapitalize: "none", spellcheck: false, enterKeyHint: "go" });
  #form = make(
    "form",
    { className: "typed", hidden: true },
    this.#input,
    button("Play", () => {}, { type: "submit" }),
  );
  #fold = make("details", { open: true }, this.#summary, this.#labels);
  /** @type {Gesture[]} */
  #gestures = [];
  #pad;
  #steering;

  /**
   * @param {Position} start whose moves decide how the controls are laid out, once and for all
   * @param {(gesture: Gesture) => void} play
   * @param {(words: string) => void} refuse is given what was typed, if that is no move
   */
  constructor(start, play, refuse) {
    this.#steering = steeringOf(start);
    this.isSteered = Boolean(this.#steering);
    this.isTyped = isTyped(start);
    this.play = play;
    this.#input.placeholder = this.#input.ariaLabel = this.isTyped ? "Type the next word" : "Find a move";
    this.#form.onsubmit = (event) => {
      event.preventDefault();
      const typed = this.#input.value.trim();
      const named = this.#gestures.filter(({ next }) => next.step.choice.toLowerCase() === typed.toLowerCase());
      const found = named.find(({ next }) => next.step.choice === typed) ?? named[0];
      if (found) play(found);
      else if (typed) refuse(typed);
      this.#input.select();
    };
    this.#pad = COMPASS.map((way, at) => {
      const made = button(ARROWS[at], () => {}, { className: way, ariaLabel: way.replace("_", " "), hidden: true });
      printedAt(KEYS[at][0]).then((letter) => made.append(make("kbd", {}, letter)));
      return made;
    });
    this.element = box("controls", this.isSteered && box("pad", ...this.#pad), box("moves", this.#form, this.#fold));
    if (this.isSteered) this.#makeRoomFor(this.steered(gesturesNear(start)));
    const first = unlessFailing(() => gesturesAt(start), []);
    const areOnBoard = !this.isSteered && first.length > 0 && first.every(({ to }) => to.length);
    this.element.classList.toggle("slim", areOnBoard);
    this.#fold.open = !this.isTyped && !(areOnBoard && first.length > MOST_IN_THE_OPEN);
    this.#form.hidden = !this.isTyped && (areOnBoard || first.length <= MOST_UNSOUGHT);
  }

  /** The gestures, with no direction for those that the pad does not steer. @param {Gesture[]} gestures */
  steered(gestures) {
    return gestures.map((each) => (this.#steering?.(each) === false ? { ...each, way: "" } : each));
  }

  /** Keys never go away, and come in sets, so that the pad holds still. @param {Gesture[]} gestures */
  #makeRoomFor(gestures) {
    for (const { way } of this.isSteered ? gestures : []) {
      const at = COMPASS.indexOf(way);
      if (at < 0) this.element.classList.add("mixed");
      else for (const turn of at % 2 ? [0, 2, 4, 6] : [0, 4]) this.#pad[(at + turn) % 8].hidden = false;
      if (at % 2 === 1) this.element.querySelector(".pad")?.classList.add("diagonal");
    }
  }

  /** Whether the pad has a key for it. @param {string} way */
  hasWay(way) {
    return !this.#pad[COMPASS.indexOf(way)].hidden;
  }

  /** Sends the keys that follow to where a word is typed. */
  startTyping() {
    this.#input.focus({ preventScroll: true });
  }

  /** The key that makes a move, as the file gives it. The only move that the pad lacks has the space bar. @param {Gesture} gesture */
  keyOf(gesture) {
    const others = this.#gestures.filter(({ way }) => !way);
    return gesture.next.step.key ?? (this.isSteered && others.length === 1 && others[0] === gesture ? "space" : "");
  }

  /** @param {Gesture[]} gestures @param {Gesture} [hinted] */
  offer(gestures, hinted) {
    this.#gestures = gestures;
    this.#makeRoomFor(gestures);
    const ways = byWay(this.isSteered ? gestures : []);
    for (const [at, key] of this.#pad.entries()) {
      const gesture = ways.get(COMPASS[at]);
      Object.assign(key, {
        title: gesture?.next.step.choice ?? "",
        ariaDisabled: String(!gesture),
        onclick: () => gesture && this.play(gesture),
      });
      key.classList.toggle("hinted", Boolean(gesture) && gesture === hinted);
    }
    const others = gestures.filter((gesture) => ways.get(gesture.way) !== gesture);
    this.#list(this.isTyped ? "Show the words that fit" : this.isSteered ? "Other moves" : "Moves", others, hinted);
  }

  /** @param {Gesture[]} gestures */
  askWhich(gestures) {
    this.#fold.open = true;
    this.#list("Which move?", gestures);
  }

  /** @param {string} heading @param {Gesture[]} gestures @param {Gesture} [hinted] */
  #list(heading, gestures, hinted) {
    const hadFocus = this.#labels.contains(document.activeElement);
    const isCosted = gestures.some(({ next }) => next.step.cost !== 1);
    const labelled = (/** @type {Gesture} */ gesture) => {
      const { step, outcomes } = gesture.next;
      const made = button(step.choice, () => this.play(gesture), { className: gesture === hinted ? "hinted" : "" });
      const isSure = (/** @type {"cost" | "score"} */ key) => outcomes.every((each) => each.step[key] === step[key]);
      const cost = isCosted && isSure("cost") && `costs ${step.cost}`;
      const score = step.score !== 0 && isSure("score") && `scores ${step.score}`;
      const key = this.keyOf(gesture);
      made.dataset.key = key && ` (${key === "space" ? "Space" : key.toUpperCase()})`;
      made.dataset.cost = [cost, score].filter(Boolean).join(", ");
      return made;
    };
    this.#input.oninput = () => {
      const wanted = gestures.filter(({ next }) =>
        next.step.choice.toLowerCase().includes(this.#input.value.toLowerCase()),
      );
      this.#labels.replaceChildren(...wanted.filter((each, at) => at < MOST_LABELS || each === hinted).map(labelled));
    };
    if (gestures.length > MOST_LABELS) this.#form.hidden = false;
    Object.assign(this.#input, { value: "" }).dispatchEvent(new Event("input"));
    this.#summary.textContent = heading;
    this.#fold.hidden = !gestures.length;
    this.#labels.scrollLeft = 0;
    this.#labels.querySelector(".hinted")?.scrollIntoView({ block: "nearest", inline: "nearest" });
    if (hadFocus) this.#labels.querySelector("button")?.focus({ preventScroll: true });
  }
}
