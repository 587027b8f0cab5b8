// A level that is played by moves.

import { Adviser } from "./adviser.js";
import { Controls, wayOfKey } from "./controls.js";
import { box, button, make } from "./dom.js";
import { Engine } from "./engine.js";
import { least } from "./geometry.js";
import { byWay, gesturesAt, isSteered, wayOf } from "./gestures.js";
import { Pointer } from "./pointing.js";
import { Position } from "./positions.js";
import { GameReferee, PuzzleReferee } from "./referee.js";
import { SceneBuilder } from "./scenes.js";
import { SceneView } from "./scene_view.js";
import { MarginReferee, ValuedReferee } from "./score_referees.js";
import { CURSOR_KEYS, undoOrRedo } from "./keys.js";
import { COMPASS } from "./wire.js";

/** @import { Gesture } from "./gestures.js" */
/** @import { MovesLevel, Pack, Pair } from "./pack.d.ts" */
/** @import { LevelScreen } from "./screen.js" */

const [SECONDS_TO_LOOK, SECONDS_TO_REPLY, SECONDS_FOR_A_HINT] = [1.5, 3, 10];
const PAUSE_BEFORE_REPLY = 350; // milliseconds, so that the player's own move is seen

/** @param {MovesLevel} level @param {Adviser} adviser @param {Position} start */
function refereeOf(level, adviser, start) {
  if (level.game) return new (level.game.hasScores ? MarginReferee : GameReferee)(level, adviser);
  return level.valued ? new ValuedReferee(level, adviser) : new PuzzleReferee(level, adviser, start);
}

export class MovesPlay {
  /** The positions that undo and redo go through. @type {Position[]} */
  #line = [];
  #here;
  /** @type {Gesture[]} */
  #gestures = [];
  /** Goes up with each change, so that late advice is ignored. */
  #turn = 0;
  #level;
  #screen;
  #referee;
  #sceneView;
  #controls;
  #pointers;
  #tally = box("tally");
  #undo = button("Undo", () => this.#step(-1), { title: "U or Backspace" });
  #redo = button("Redo", () => this.#step(1), { title: "Y" });
  #restart = button("Restart", () => this.#go(this.#line[0]), { title: "R" });
  #hint = button("Hint", () => this.#advise(), { title: "H" });

  /** @param {Pack} pack @param {MovesLevel} level @param {LevelScreen} screen */
  static async open(pack, level, screen) {
    const engine = await Engine.of(level.program, pack.blobs);
    if (!screen.isClosed) new MovesPlay(pack, level, screen, engine);
  }

  /** @param {Pack} pack @param {MovesLevel} level @param {LevelScreen} screen @param {Engine} engine */
  constructor(pack, level, screen, engine) {
    const [builder, adviser] = [new SceneBuilder(level.drawing), new Adviser(pack, level.program)];
    const starts = Position.starts(engine, builder);
    this.#level = level;
    this.#screen = screen;
    this.#here = starts[level.start];
    this.#referee = refereeOf(level, adviser, this.#here);
    this.#sceneView = new SceneView(builder);
    this.#controls = new Controls(isSteered(this.#here), ({ next }) => this.#go(next.thrown()));
    const actions = {
      gestures: () => this.#gestures,
      choose: (/** @type {Gesture[]} */ fitting) =>
        fitting[1] ? this.#controls.askWhich(fitting) : this.#go(fitting[0].next.thrown()),
      swipe: (/** @type {Pair} */ shift) => this.#swipe(shift),
      isCareful: Boolean(level.game) || this.#controls.isSteered,
    };
    this.#pointers = builder.painters.map((_, board) => new Pointer(this.#sceneView, board, actions));
    const another =
      starts.length > 1 && button("Another start", () => this.#go(starts[(this.#line[0].place + 1) % starts.length]));
    const tools = box("tools", this.#undo, this.#redo, this.#restart, this.#hint, another);
    screen.layOut(this.#sceneView.element, [this.#tally, this.#controls.element, tools], this.#help());
    screen.onKey = (key, event) => this.#press(key, event);
    screen.onClose = () => {
      this.#turn++;
      adviser.close();
    };
    const [first, ...places] = screen.saved.path ?? [];
    this.#go(places.reduce((position, place) => position.next[place] ?? position, starts[first] ?? this.#here));
  }

  #help() {
    const moving = this.#controls.isSteered
      ? "Move with the arrow keys, the letters on the pad, a swipe, or a click."
      : this.#pointers.length
        ? "Click or drag on the board, or use the arrow keys and Space."
        : "Choose a move. Tab and Enter work too.";
    return `${moving} U undoes, Y redoes, R restarts and H gives a hint.`;
  }

  /** @param {string} key @param {KeyboardEvent} event */
  #press(key, event) {
    const command = { u: this.#undo, backspace: this.#undo, y: this.#redo, r: this.#restart, h: this.#hint }[key];
    const [pointer, way] = [this.#pointers[0], wayOfKey(key)];
    if (event.ctrlKey || event.metaKey) return undoOrRedo(event, this.#undo, this.#redo);
    if (command) command.click();
    else if (this.#controls.isSteered && way) this.#steer(way);
    else if (pointer && CURSOR_KEYS[key]) pointer.moveCursor(CURSOR_KEYS[key]);
    else if (pointer && (key === " " || key === "enter")) pointer.tapCursor();
    else return false;
    return true;
  }

  /** @param {string} way */
  #steer(way) {
    const fitting = this.#gestures.filter((gesture) => gesture.way === way);
    if (fitting.length > 1) this.#controls.askWhich(fitting);
    else if (fitting.length) this.#go(fitting[0].next.thrown());
  }

  /** On hexagons, a swipe may fall between two directions. @param {Pair} shift */
  #swipe(shift) {
    const aside = (/** @type {string} */ way) =>
      Math.abs(((COMPASS.indexOf(way) - COMPASS.indexOf(wayOf(shift)) + 12) % 8) - 4);
    const way = least([...byWay(this.#gestures).keys()], aside, 2);
    if (way && this.#controls.isSteered) this.#steer(way);
  }

  /** To the player's last turn, or next. @param {number} by */
  #step(by) {
    const target = this.#neighbour(by);
    if (target) this.#go(target);
  }

  /** @param {number} by */
  #neighbour(by) {
    const { depth } = this.#here;
    const ahead = by > 0 ? this.#line.slice(depth + 1) : this.#line.slice(0, depth).reverse();
    return ahead.find((position) => this.#referee.isPlayersTurn(position)) ?? (by > 0 ? ahead.at(-1) : undefined);
  }

  /** @param {Position} position */
  #go(position) {
    if (this.#line[position.depth] !== position) this.#line = position.line;
    [this.#here, this.#gestures] = [position, []];
    this.#turn++;
    this.#referee.adviser.cancel();
    this.#screen.save({ path: position.path });
    this.#screen.say("");
    this.#screen.end(null);
    try {
      this.#show(position);
    } catch (error) {
      this.#screen.say(`Play cannot go on from here: ${error instanceof Error ? error.message : error}.`, "bad");
    }
    this.#offer();
    this.#undo.disabled = this.#restart.disabled = !this.#neighbour(-1);
    this.#redo.disabled = !this.#neighbour(1);
    this.#hint.disabled = !this.#gestures.length;
  }

  /** @param {Position} position */
  #show(position) {
    const [referee, screen] = [this.#referee, this.#screen];
    this.#sceneView.show(position.seen.scene);
    this.#count(position);
    const ending = referee.ending(position);
    if (window.parent !== window) {
      const moves = position.line.slice(1).map(({ step }) => step.label);
      window.parent.postMessage({ kind: "played", moves, is_won: Boolean(ending?.isWon) }, "*");
    }
    if (position.step.label !== position.step.choice) screen.say(`Outcome: ${position.step.label}.`);
    if (ending) return screen.end(ending, referee instanceof PuzzleReferee ? position.cost : undefined);
    if (!referee.isPlayersTurn(position)) return void this.#reply(position);
    this.#gestures = gesturesAt(position);
    if (this.#level.game && position.parent && !referee.isPlayersTurn(position.parent))
      screen.say(`Your opponent played ${position.step.label}.`);
    if (!position.next.length) screen.say("There is no move from here.", "bad");
    else if (this.#level.isPossible) this.#warn(position); // else a warning would give the answer away
  }

  /** @param {Gesture} [hinted] */
  #offer(hinted) {
    this.#controls.offer(this.#gestures, hinted);
    for (const pointer of this.#pointers) pointer.reset(hinted);
  }

  /** @param {Position} position */
  #count(position) {
    const { isCosted, game } = this.#level;
    const figures = {
      "You are": game?.players[game.side],
      Moves: position.depth,
      Cost: isCosted ? position.cost : null,
      ...this.#referee.figures(position),
    };
    const shown = Object.entries(figures).filter(([, figure]) => figure !== null && figure !== undefined);
    this.#tally.replaceChildren(
      ...shown.map(([name, figure]) => make("span", {}, make("small", {}, name), " ", make("b", {}, `${figure}`))),
    );
  }

  /** Whether the position is still the one on the board, once the solver has had its time. @param {number} seconds */
  async #studied(seconds, pause = 0) {
    const turn = this.#turn;
    await Promise.all([
      this.#referee.study(this.#here, seconds),
      pause && new Promise((resolve) => setTimeout(resolve, pause)),
    ]);
    return turn === this.#turn;
  }

  /** @param {Position} position */
  async #warn(position) {
    const warning = (await this.#studied(SECONDS_TO_LOOK)) && this.#referee.warning(position);
    if (warning) this.#screen.say(warning, "bad");
  }

  /** @param {Position} position */
  async #reply(position) {
    this.#screen.say("Your opponent is thinking…");
    if (await this.#studied(SECONDS_TO_REPLY, PAUSE_BEFORE_REPLY))
      this.#go(this.#referee.best(position) ?? position.next[0]);
  }

  async #advise() {
    const [position, referee, screen] = [this.#here, this.#referee, this.#screen];
    this.#turn++;
    screen.say("Looking for a hint…");
    if (!(await this.#studied(SECONDS_FOR_A_HINT))) return;
    const [best, warning] = [referee.best(position), referee.warning(position)];
    if (!this.#level.isPossible) return screen.say("Hint: perhaps it cannot be done.");
    if (warning) return screen.say(`${warning} Undo, or restart.`, "bad");
    if (!best) return screen.say("The solver found no hint in time. It knows the way from the start.");
    this.#offer(this.#gestures.find(({ next }) => next === best));
    screen.say(`Hint: ${best.step.choice}`);
  }
}
