// The data in a page. `packs.py` and its neighbours write it.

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

export interface Choice {
  key: string;
  symbol?: string;
  sprite?: string;
  color?: string | null;
  times?: number;
}

/** `kind` is `text`, or a layer, and each place is its cells; or it is `field`, and each is a name and an index. */
export type Group = { kind: string; places: (Pair[] | [string, string])[]; choices: Choice[]; isRequired: boolean };

/** A solution has an entry for each place of each group: a choice's key, or nothing. */
export interface BlanksLevel extends Common {
  kind: "blanks";
  isPossible: boolean;
  aim: string;
  board: Ground | null;
  groups: Group[];
  solutions: string[][];
  isComplete: boolean;
}

/**
 * From the worker. `place` is that of a best move, and `places` a best route. `choice` is the label of a best choice,
 * and `value` what is still to come. It is `null` if time ran out.
 */
export type Advice =
  | { places: number[] | null }
  | { worth: number; place: number; isExact: boolean }
  | { choice: string | null; value: number | null }
  | null;

/** What is asked of the worker. `within` is a number of moves of a game, or 0 for no bound. */
export type Search = { kind: "route" | "choice" | "margin" } | { kind: "reply"; within: number };
