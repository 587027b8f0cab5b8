// The frame that every level is laid out in: its title and text, its news, and its end.

import { box, button, make, pictured } from "./dom.js";
import { keepProgress, progressOf } from "./progress.js";
import { Zoom, bringIntoView } from "./zoom.js";

/** @import { Level, Pack } from "./pack.d.ts" */
/** @import { Progress } from "./progress.js" */
/** @import { Ending } from "./referee.js" */

/** @param {Level} level */
export const textsOf = (level) => {
  const { kind, goal, rules, about } = level;
  /** @type {HTMLElement[]} */
  const others = (goal || kind === "moves" ? [rules, about] : [about, rules])
    .filter(Boolean)
    .map((words) => make("p", {}, words));
  if (level.kind === "blanks" && level.sentences.length)
    others.push(make("ul", { className: "sentences" }, ...level.sentences.map((words) => make("li", {}, words))));
  return goal ? [make("p", { className: "goal" }, goal), ...others] : others;
};

/** @param {Level} level @param {string} className */
export const answerOf = ({ answer }, className) =>
  answer.map(({ words, picture }) =>
    make("figure", {}, pictured(className, picture), words && make("figcaption", {}, words)),
  );

/** The data that play depends on, and that no picture or sentence shows. @param {Level} level */
export function writtenOf({ written }) {
  const terms = written.flatMap(([name, words]) => [make("dt", {}, name), make("dd", {}, words)]);
  const summary = make("summary", {}, "In this level");
  return terms.length ? make("details", { className: "written", open: true }, summary, make("dl", {}, ...terms)) : null;
}

export class LevelScreen {
  /** Gives whether the key was used. @type {(key: string, event: KeyboardEvent) => boolean} */
  onKey = () => false;
  onClose = () => {};
  isClosed = false;
  #news = make("p", { className: "news", role: "status" });
  #ending = make("div", { className: "ending", role: "alert" });
  #spoken = make("p", { className: "spoken", ariaLive: "polite", ariaAtomic: "true" });
  #words = make("div", { className: "words", tabIndex: 0, role: "region", ariaLabel: "The rules" });
  #rules = button("?", () => this.#showRules(this.#rules.ariaExpanded !== "true"), {
    className: "rules",
    ariaLabel: "Show all the rules",
    ariaExpanded: "false",
  });
  /** @type {Zoom | undefined} */
  #zoom;
  /** The progress as this tab last read or wrote it. */
  #known;
  #main = make("main", { className: "level" });
  #level;
  #next;
  #canGiveUp;

  /** @param {Pack} pack @param {number} number from 1 */
  constructor({ levels }, number) {
    const level = (this.#level = levels[number - 1]);
    /** @param {string} words @param {string} ariaLabel @param {number} to */
    const link = (words, ariaLabel, to) => make("a", { href: `#${to || ""}`, className: "button", ariaLabel }, words);
    const step = (/** @type {string} */ words, /** @type {string} */ name, /** @type {number} */ to) =>
      levels[to - 1] ? link(words, name, to) : make("span", { className: "button", ariaHidden: "true" }, words);
    const isPack = levels.length > 1;
    const heading = make(
      "h1",
      { tabIndex: -1 },
      isPack && make("small", {}, `${number} of ${levels.length}`),
      make("span", { title: level.title }, level.title),
    );
    const steps =
      isPack && make("nav", {}, step("‹", "Previous level", number - 1), step("›", "Next level", number + 1));
    const print = !isPack && window.parent === window && button("Print", () => window.print());
    this.element = box(
      level.kind === "shown" ? "screen" : "screen played",
      make("header", {}, isPack && link("☰", "All levels", 0), heading, this.#rules, steps, print),
      this.#main,
    );
    this.saved = progressOf(level);
    this.#known = JSON.stringify(this.saved);
    this.#next =
      isPack &&
      (number < levels.length
        ? link("Next level", "Go on to the next level", number + 1)
        : link("All levels", "See all levels", 0));
    // Every level has the button if any needs it, so that it gives nothing away.
    this.#canGiveUp = level.kind !== "shown" && levels.some((each) => each.kind !== "shown" && !each.isPossible);
  }

  /** @param {Element} stage @param {(Element | null | undefined)[]} parts @param {string} help */
  layOut(stage, parts, help) {
    const level = this.#level;
    const giveUp = this.#canGiveUp && button("It cannot be done", () => this.#claim(), { className: "quiet" });
    const more = box("more", pictured("legend", level.legend), help && make("p", { className: "help" }, help));
    const written = writtenOf(level);
    if (written) (level.kind === "blanks" ? stage : more).append(written);
    this.#words.replaceChildren(...textsOf(level), more);
    const [paper, board] = [stage.querySelector(".paper"), stage.querySelector(".board")];
    if (paper instanceof HTMLElement && board instanceof SVGSVGElement) this.#zoom = new Zoom(paper, board);
    const messages = box("messages", this.#ending, this.#news, this.#spoken);
    const panel = box("panel", box("status", messages, this.#zoom?.buttons), ...parts);
    if (giveUp) (panel.querySelector(".tools") ?? panel).append(giveUp);
    this.#main.replaceChildren(this.#words, stage, panel);
  }

  /** On a small screen, they cover the board. @param {boolean} isWanted */
  #showRules(isWanted) {
    this.#rules.ariaExpanded = String(isWanted);
    this.#rules.textContent = isWanted ? "×" : "?";
    this.#words.classList.toggle("open", isWanted);
  }

  /** Gives whether the key was used. @param {string} key @param {KeyboardEvent} event */
  press(key, event) {
    const way = event.ctrlKey || event.metaKey ? 0 : { "+": 1, "=": 1, "-": -1 }[key];
    if (this.onKey(key, event)) bringIntoView(this.#main.querySelector(".cursor"));
    else if (way && this.#zoom) this.#zoom.step(way);
    else if (key === "escape") this.#showRules(false);
    else return false;
    return true;
  }

  #claim() {
    if (this.#level.kind === "shown" || this.#level.isPossible)
      this.say("This one can be done, as far as the solver knows.", "bad");
    else this.end({ isWon: true, words: "Right: it cannot be done." });
  }

  /** @param {string} words */
  say(words, tone = "") {
    Object.assign(this.#news, { textContent: words, className: `news ${tone}` });
    this.#news.parentElement?.scrollTo(0, 0);
  }

  /** Tells a screen reader what others can see on the board. @param {string} words */
  announce(words) {
    this.#spoken.replaceChildren(make("span", {}, words)); // a new element, so that the same words are read again
  }

  /** @param {Ending | null} ending @param {number} [score] the less, the better */
  end(ending, score) {
    const next = ending?.isWon && this.#next;
    this.#ending.replaceChildren(...(ending ? [make("b", {}, ending.words), next || ""] : []));
    this.#main.dataset.ending = ending ? (ending.isWon ? "won" : "lost") : "";
    if (!ending?.isWon) return;
    const { best = score } = progressOf(this.#level);
    this.save({ isDone: true, best: score === undefined ? best : Math.min(score, best ?? score) });
    if (next) next.focus({ preventScroll: true });
  }

  /** What is not new to this tab is not written, since another may have gone further. @param {Progress} news */
  save(news) {
    if (JSON.stringify({ ...JSON.parse(this.#known), ...news }) === this.#known) return;
    keepProgress(this.#level, news);
    this.#known = JSON.stringify(progressOf(this.#level));
  }

  /** Whether another tab has played this level since. */
  get isStale() {
    return this.#known !== JSON.stringify(progressOf(this.#level));
  }

  close() {
    this.isClosed = true;
    this.onClose();
  }
}
