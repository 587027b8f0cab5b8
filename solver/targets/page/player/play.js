// A level that is played by moves.

import { Adviser } from "./adviser.js";
import { Controls, wayOfKey } from "./controls.js";
import { box, button, counted, make } from "./dom.js";
import { Engine } from "./engine.js";
import { cellName } from "./geometry.js";
import { gesturesAt, hasSeveralPieces, isAlong, shiftOf, unlessFailing, wayOf } from "./gestures.js";
import { Pointer } from "./pointing.js";
import { Position } from "./positions.js";
import { formerWins } from "./progress.js";
import { GameReferee, PuzzleReferee } from "./referee.js";
import { SceneBuilder, changesBetween } from "./scenes.js";
import { SceneView } from "./scene_view.js";
import { MarginReferee, ValuedReferee } from "./score_referees.js";
import { CURSOR_KEYS, placeOf, undoOrRedo } from "./keys.js";
import { wayNamed } from "./wire.js";

/** @import { Gesture } from "./gestures.js" */
/** @import { MovesLevel, Pack, Pair } from "./pack.d.ts" */
/** @import { SavedRoute } from "./progress.js" */
/** @import { LevelScreen } from "./screen.js" */

const [SECONDS_TO_LOOK, SECONDS_TO_REPLY, SECONDS_FOR_A_HINT] = [1.5, 3, 10];
const SECONDS_BEFORE_LEADING_BACK = 2;
const FEWEST_MOVES_TO_RECOGNISE = 6;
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
  /** Where the player was before the last restart, which Undo goes back to. @type {Position | undefined} */
  #restarted;
  #level;
  #screen;
  #referee;
  #sceneView;
  #controls;
  #pointers;
  #tally = box("tally");
  #undo = button("Undo", () => this.#step(-1), { title: "U or Backspace" });
  #redo = button("Redo", () => this.#step(1), { title: "Y" });
  #restart = button("Restart", () => this.#startAt(this.#line[0]), { title: "R" });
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
    this.#controls = new Controls(
      this.#here,
      (gesture) => this.#choose([gesture]),
      (typed) => screen.say(`${typed.toUpperCase()} cannot be played from here.`, "bad"),
    );
    const steersOnePiece = this.#controls.isSteered && !hasSeveralPieces(this.#here);
    const actions = {
      gestures: () => this.#gestures,
      choose: (/** @type {Gesture[]} */ fitting) => this.#choose(fitting),
      announce: (/** @type {string} */ words) => screen.announce(words),
      isSteered: this.#controls.isSteered,
      swipe: (/** @type {Pair} */ shift) => this.#swipe(shift),
      steersOnePiece,
      isCareful: Boolean(level.game) || steersOnePiece,
    };
    this.#pointers = builder.painters.map((_, board) => new Pointer(this.#sceneView, board, actions));
    const another =
      starts.length > 1 &&
      button("Another start", () => this.#startAt(starts[(this.#line[0].place + 1) % starts.length]));
    const tools = box("tools", this.#undo, this.#redo, this.#restart, this.#hint, another);
    screen.layOut(this.#sceneView.element, [this.#tally, this.#controls.element, tools], this.#help());
    screen.onKey = (key, event) => this.#press(key, event);
    screen.onClose = () => {
      this.#turn++;
      adviser.close();
    };
    const resumed = (/** @type {SavedRoute} */ route) => (starts[route.path[0]] ?? this.#here).after(route);
    const { path, labels, restarted } = screen.saved;
    this.#restarted = restarted && resumed(restarted);
    // A long route that wins this level, to the move, was played on it.
    const winsHere = (/** @type {SavedRoute} */ route) => {
      const end = resumed(route);
      return end.depth === route.path.length - 1 && end.depth >= FEWEST_MOVES_TO_RECOGNISE && end.seen.isGoal;
    };
    const route = path ? { path, labels } : formerWins().find((each) => unlessFailing(() => winsHere(each), false));
    this.#go(route ? resumed(route) : this.#here);
  }

  #help() {
    if (this.#controls.isTyped) return "Type a word, and press Enter.";
    const moving = this.#controls.isSteered
      ? "Move with the arrow keys, the letters on the pad, a swipe, or a click."
      : this.#pointers.length
        ? "Click or drag on the board, or use the arrow keys and Space."
        : "Choose a move. Tab and Enter work too.";
    return `${moving} U undoes, Y redoes, R restarts and H gives a hint.`;
  }

  /** @param {string} key @param {KeyboardEvent} event */
  #press(key, event) {
    const [pointer, controls] = [this.#pointers[0], this.#controls];
    if (event.ctrlKey || event.metaKey) return undoOrRedo(event, this.#undo, this.#redo);
    if (controls.isTyped && /^\p{L}$/u.test(key)) {
      controls.startTyping();
      return false; // so that the letter is typed there
    }
    /** @type {Record<string, HTMLElement | undefined>} */
    const commands = { u: this.#undo, backspace: this.#undo, y: this.#redo, r: this.#restart, h: this.#hint };
    const keyed = this.#gestures.filter((each) => controls.keyOf(each) === (key === " " ? "space" : key));
    const [way, command] = [controls.isSteered && wayOfKey(placeOf(event)), commands[key] ?? commands[placeOf(event)]];
    // A key of the file's must not fall back on another meaning while its move is not allowed.
    if (keyed.length || this.#level.keys.includes(key)) this.#choose(keyed);
    else if (way && (controls.hasWay(way) || !command)) this.#choose(this.#gestures.filter((each) => each.way === way));
    else if (command) command.click();
    else if (pointer && CURSOR_KEYS[key]) pointer.moveCursor(CURSOR_KEYS[key]);
    else if (pointer && (key === " " || key === "enter")) pointer.tapCursor();
    else return false;
    return true;
  }

  /** Makes the move, or asks which if several fit. @param {Gesture[]} fitting */
  #choose(fitting) {
    if (fitting.length > 1) this.#controls.askWhich(fitting);
    else if (fitting.length) this.#go(fitting[0].next.thrown());
    else this.#screen.announce("That move is not allowed.");
  }

  /** @param {Pair} shift */
  #swipe(shift) {
    const fitting = this.#gestures.filter(({ way }) => way && isAlong(shiftOf(way), shift));
    const straight = fitting.filter(({ way }) => way === wayOf(shift));
    if (this.#controls.isSteered) this.#choose(straight.length ? straight : fitting);
  }

  /** @param {Position} start */
  #startAt(start) {
    if (this.#neighbour(-1)) this.#restarted = this.#here;
    this.#screen.save({ restarted: this.#restarted?.saved });
    this.#go(start);
  }

  /** To the player's last turn, or next. @param {number} by */
  #step(by) {
    const target = this.#neighbour(by) ?? (by < 0 ? this.#restarted : undefined);
    if (!target) return;
    if (target === this.#restarted) {
      this.#restarted = undefined;
      this.#screen.save({ restarted: undefined });
    }
    this.#go(target);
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
    this.#screen.save(position.saved);
    this.#screen.say("");
    this.#screen.end(null);
    try {
      this.#show(position);
    } catch (error) {
      this.#screen.say(`Play cannot go on from here: ${error instanceof Error ? error.message : error}.`, "bad");
    }
    this.#offer();
    this.#restart.disabled = !this.#neighbour(-1);
    this.#undo.disabled = this.#restart.disabled && !this.#restarted;
    this.#undo.classList.remove("hinted");
    this.#redo.disabled = !this.#neighbour(1);
    this.#hint.disabled = !this.#gestures.length;
  }

  /** @param {Position} position */
  #show(position) {
    const [referee, screen] = [this.#referee, this.#screen];
    this.#sceneView.show(position.seen.scene);
    if (this.#controls.isTyped) this.#sceneView.showRungs(position.line.map(({ seen }) => seen.scene));
    this.#count(position);
    screen.announce(this.#spoken(position));
    const ending = referee.ending(position);
    if (window.parent !== window) {
      const moves = position.line.slice(1).map(({ step }) => step.label);
      window.parent.postMessage({ kind: "played", moves, is_won: Boolean(ending?.isWon) }, "*");
    }
    if (position.step.label !== position.step.choice) screen.say(`Outcome: ${position.step.label}.`);
    if (ending) return screen.end(ending, referee instanceof PuzzleReferee ? position.cost : undefined);
    if (!referee.isPlayersTurn(position)) return void this.#reply(position);
    this.#gestures = this.#controls.steered(gesturesAt(position));
    if (this.#level.game && position.parent && !referee.isPlayersTurn(position.parent))
      screen.say(`Your opponent played ${this.#named(position.step.label)}.`);
    if (!position.next.length) screen.say("There is no move from here.", "bad");
    else if (this.#level.isPossible) this.#warn(position); // else a warning would give the answer away
  }

  /** The last move and what it led to, for a screen reader. @param {Position} position */
  #spoken({ parent, depth, step, seen: { scene } }) {
    const moved = parent ? changesBetween(parent.seen.scene, scene).moved.map(({ to }) => to) : [];
    const pieces = moved.filter(({ words }) => words).map(({ words, cells }) => `${words} to ${cellName(cells[0])}`);
    const notes = scene.notes.map((note) => note.join(" ").trim());
    return [parent ? `Move ${depth}: ${this.#named(step.label)}` : "The start", ...pieces, ...notes].join(". ");
  }

  /** A label that only stands for a direction is spelled out. @param {string} label */
  #named(label) {
    return (this.#controls.isSteered && wayNamed(label)?.replace("_", " ")) || label;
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
    const strayed = referee instanceof PuzzleReferee ? referee.strayed(position) : 0;
    if (!(await this.#studied(strayed ? SECONDS_BEFORE_LEADING_BACK : SECONDS_FOR_A_HINT))) return;
    const [best, warning] = [referee.best(position), referee.warning(position)];
    if (!this.#level.isPossible) return screen.say("Hint: perhaps it cannot be done.");
    if (best && !warning) {
      this.#offer(this.#gestures.find(({ next }) => next === best));
      return screen.say(`Hint: ${this.#named(best.step.choice)}`);
    }
    const back = `${counted(strayed, "move")}, to where the solver knows the way`;
    this.#undo.classList.toggle("hinted", Boolean(warning || strayed));
    if (warning) screen.say(`${warning} ${strayed ? `Undo ${counted(strayed, "move")}.` : "Undo, or restart."}`, "bad");
    else screen.say(strayed ? `Hint: undo ${back}.` : "The solver found no hint in time.");
  }
}
