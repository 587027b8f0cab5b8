// The data in a page. `packs.py` and its neighbours write it.

import type { Finding, Question } from "./judge.js";

export type Pair = [number, number];
/** The kind, the parts, and a record's names. */
export type WireType = [string, WireType[], string[] | null];

export interface Pack {
  title: string;
  levels: Level[];
  /** Only a page of release 0.1 lacks it. `progress_keys.py` reads it. */
  hasLastingKeys: true;
  /** The source of the worker. */
  worker: string;
  sizes: number[];
  blobs: Uint8Array<ArrayBuffer>[];
}

/** Each `picture`, `legend` and `sprite` is SVG whose text is escaped already. All else is plain text. */
interface Common {
  /** What progress is kept under. `formerKey` is where a page of release 0.1 kept it. */
  key: string;
  formerKey?: string;
  title: string;
  about: string;
  /** What the player must do, if the file says it. */
  goal?: string;
  rules: string;
  /** The goal, or the data and the constraints, as the file has them. */
  written: [string, string][];
  picture: string;
  legend: string;
  answer: { words: string; picture: string }[];
}

export type Level = ShownLevel | MovesLevel | BlanksLevel;

export interface ShownLevel extends Common {
  kind: "shown";
}

export interface MovesLevel extends Common {
  kind: "moves";
  program: Program;
  drawing: DrawingData;
  isPossible: boolean;
  isCosted: boolean;
  par: number | null;
  /** The most that a solution may cost. */
  within: number | null;
  /** A solution: the number of its start, and the place of each move among those that apply. */
  start: number;
  route: number[];
  deadEnds: DeadEnds | null;
  /** Those that the file gives its moves. */
  keys: string[];
  game: Game | null;
  /** `value` is that of the start, with the best choices. `language/aims.py` explains the aims. */
  valued: { aim: "chance" | "cost" | "score" | "route"; hasGoal: boolean; value: number | null } | null;
}

/** A state in which both facts of a pair hold cannot reach the goal. `dead_ends.py` explains a fact. */
export interface DeadEnds {
  facts: [string, number | "in" | null, unknown][];
  pairs: Pair[];
}

export interface Game {
  players: string[];
  side: number;
  aim: "win" | "draw" | "unknown";
  within: number | null;
  hasScores: boolean;
  /** The most that the player can win by. */
  margin: number | null;
}

/** `code` and `inputs` are numbers of blobs. */
export interface Program {
  code: number;
  inputs: (number | null)[];
  state: WireType;
  views: [string, WireType][];
}

// `language/primitives.py` and `language/layers.py` explain these.
export type Size = { cells: number; least: number; most: number };
export type Anchor = { point: "first" | "middle" | "last"; on_squares: Pair; on_hexagons: Pair };
export type Primitive = { level: number } & (
  | { type: "Fill" }
  | { type: "Outline"; width: Size; inset: number; dashes: string; rim: Size | null }
  | { type: "Stroke"; width: number; ink_width: number; doubled_width: number; pale: string }
  | { type: "Disc"; radius: number; edge: number; at: Anchor }
  | { type: "Polygon"; corners: Pair[]; at: Anchor; color: string }
  | { type: "Miniature" }
  | { type: "Sprite"; scale: number; at: Anchor }
  | ({ type: "Text"; size: Size; at: Anchor; align: string; is_symbol: boolean } & TextMeasures & TextChoice)
  | { type: "ClueRow"; size: number; small_cell_size: number }
);
type TextChoice = { word: number | null; among: number | null; yields_to_sprite: boolean };
type TextMeasures = { room: number; weight: number; halo: number; smallest_cell: number; spreads: boolean };

export interface LayerKind {
  reads: "cells" | "groups" | "links" | "paths" | "edges" | "points" | "outside" | "shapes";
  value: "color" | "count" | "text" | "unused";
  drawing: Primitive[];
  color: string;
  replaces_values: boolean;
  hides_values: boolean;
  skips_dots: boolean;
  is_background: boolean;
  is_piece: boolean;
  divides_board: boolean;
}

/** `centers` are those of the cells (0, 0), (1, 0), (0, 1) and (1, 1). `strides` go two cells east, and two south. */
export interface Ground {
  picture: string;
  /** The rows of the table of layers that the page draws on it. */
  layers: Record<string, LayerKind>;
  levels: { cells: number; values: number; pieces: number };
  isLettered: boolean;
  hasLines: boolean;
  hasDoubledLines: boolean;
  hasWrittenValues: boolean;
  /** In cells. */
  boardWidth: number;
  /** Where the board and the clues under it end. */
  bottom: number;
  size: number;
  corners: Pair[];
  centers: Pair[];
  strides: Pair[];
}

/** It has a `name` if its values are part of the state. */
export interface Backdrop extends Ground {
  name: string;
  grid: string;
  symbolSize: number;
  pieceScale: number;
  signs: [string, string][];
  /** The cells on either side of each border, and those around each corner. */
  borders: [string, Pair[]][];
  cluePlaces: Record<string, (Pair[] | null)[]>;
}

export interface Look {
  color: string;
  face: string;
  symbol: string;
  sprite: string;
  /** What the legend calls it. */
  words: string;
}

export interface PieceLook {
  name: string;
  words: string;
  /** Whether a list of cells is one piece, and the name of a list that has a die for each cell. */
  isChain: boolean;
  dice: string;
  /** Whether the legend gives it a shape or a symbol. */
  isStyled: boolean;
  role: "pieces";
  sprite: string;
  color: string;
  symbol: string;
}

export interface DrawingData {
  boards: Backdrop[];
  names: (PieceLook | { name: string; role: "dice" | "note" })[];
  layers: { view: string; layer: string }[];
  looks: [string, Look][];
  tints: [string, string][];
  colors: [string, string][];
}

/** `shape` is one way for a piece to lie. */
export interface Choice {
  key: string;
  symbol?: string;
  words?: string;
  sprite?: string;
  color?: string | null;
  times?: number;
  shape?: Pair[];
}

/** `kind` is `text`, or a layer, and each place is its cells; or it is `field`, and each is a name and an index. */
export interface Group {
  kind: string;
  places: (Pair[] | [string, string])[];
  choices: Choice[];
  /** How many of the blanks a solution fills, where the rules fix that. */
  count: number | null;
  /** The heading and the name of each field. */
  labels?: [string, string][];
}

/** A rule in words, and the cells that it is about. The aim is the rule that the objective is as good as can be. */
export type RuleWords = { words: string; cells: Pair[]; isAim?: boolean };
/** One or two variables, and the number of a table. */
export type Source = [number[], number];

/** Variables are numbered from 1. `blank_sources.py` explains the sources, and a table has the rows of each entry. */
export interface JudgeData {
  sizes: number[];
  domains: (RuleWords | null)[];
  rules: RuleWords[];
  sources: Source[][];
  /** The sources of places that are no blanks, and must stay empty. */
  bare: Source[][];
  /** A variable that is 1 if any of the sources gives an entry, and otherwise 0. `cell_tests.py` explains these. */
  ties: [number, Source[]][];
  tables: [string, number[]][][];
}

/** A step of reasoning. It settles `blanks`, is about `cells`, and rests on `fromCells`. */
export type Hint = { words: string; blanks: number[]; cells: Pair[]; fromCells: Pair[] };

/** Blanks are numbered through the places of all the groups. An entry is a choice's key, or nothing. */
export interface BlanksLevel extends Common {
  kind: "blanks";
  isPossible: boolean;
  aim: string;
  /** The author's own rules. */
  sentences: string[];
  board: Ground | null;
  givenLetters: [Pair, string][];
  groups: Group[];
  formerGroups?: Pick<Group, "kind" | "places">[];
  solution: string[] | null;
  isUnique: boolean;
  hints: Hint[];
  /** A level whose rules cannot be compiled has neither, and has only one solution. */
  judge: JudgeData | null;
  program?: Program;
}

/**
 * From the worker. `place` is that of a best move, and `places` a best route. `choice` is the label of a best choice,
 * and `value` what is still to come. It is `null` if time ran out.
 */
export type Advice =
  | { places: number[] | null }
  | { worth: number; place: number; isExact: boolean }
  | { choice: string | null; value: number | null }
  | Finding
  | null;

/** What is asked of the worker. `within` is a number of moves of a game, or 0 for no bound. */
export type Search = { kind: "route" | "choice" | "margin" } | { kind: "reply"; within: number } | Question;
