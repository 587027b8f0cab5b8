// What the server sends. connection.py lists the tasks that make these.

export type Fault = {
  message: string;
  notes: string[];
  place?: string;
  line?: number;
  excerpt?: string[];
  mend?: string;
  clue?: Clue | null;
};
export type Entry = {
  name: string;
  status: string;
  role?: string;
  title?: string;
  is_level?: boolean;
  passed?: number;
  messages?: string[];
};

export type Cell = [x: number, y: number];
export type Rows = string[][];
/** A datum that can be edited. fields.py says what content each kind of `edit` has. */
export type Field = {
  name: string;
  about: string;
  edit: string;
  type: string;
  empty: string;
  lattice: string;
  style: string;
  is_square: boolean;
  is_optional: boolean;
};
/** By the names of their fields. */
export type Contents = Record<string, any>;
export type Swatch = { sign: string; name: string; symbol: string; color: string; ink: string };
export type Palette = { signs: Swatch[]; more: string[]; is_open: boolean; takes_words: boolean };
export type Sheet = {
  fields: Field[];
  contents: Contents;
  palettes: Record<string, Palette>;
  picture: Rows | null;
  is_pencil: boolean;
  has_address: boolean;
};

/** The solver's picture of a board. `first` is the centre of its first cell, and `cell` the distance to the next. */
export type Drawing = {
  svg: string;
  first: [number, number];
  cell: number;
  shape: [lattice: string, width: number, height: number];
  open: Cell[];
};
/** `at` is a cell of a grid, an index in a list, or a key of a map. */
export type Clue = { name: string; at: Cell | number | string };

export type Loaded = {
  kind: "loaded";
  stamp: string;
  role: string;
  title: string;
  about: string;
  plays: boolean;
  paints: boolean;
  explains: boolean;
};
export type Answers = {
  kind: "answers";
  picture: string;
  busy: string;
  expected: number;
  unmet: string[];
  stopped: string[];
  warnings: string[];
};
export type Analysis = { kind: "analysis"; figures: Record<string, string>; lines: string[]; busy: string };
export type Level = {
  kind: "level";
  level: number;
  candidates: number;
  picture: string;
  facts: string[];
  text: string;
};
export type Input = { kind: "input"; name: string; status: string; message: string };
export type Case = {
  kind: "case";
  number: number;
  status: string;
  output: string;
  expected: string | null;
  picture: string;
};
/** Each request gives only some of these fields. */
export type Done = Sheet & {
  kind: "done";
  words: string;
  stamp: string;
  name: string;
  page: string;
  address: string;
  refused?: Fault[];
  left_out: Fault[];
};

export type Message =
  | Loaded
  | Answers
  | Analysis
  | Level
  | Input
  | Case
  | Done
  | { kind: "hello"; root: string; rulebooks: string[] }
  | { kind: "listing"; entries: Entry[]; renamed?: Record<string, string> }
  | { kind: "entry"; entry: Entry }
  | { kind: "changed" }
  | { kind: "closed" }
  | { kind: "unsolved"; picture: string }
  | { kind: "progress"; words: string }
  | { kind: "palettes"; palettes: Record<string, Palette> }
  | { kind: "board" | "forced"; drawing: Drawing | null }
  | { kind: "conflict"; clues: Clue[] }
  | { kind: "tally"; candidates: number; picture?: string; reading?: string }
  | { kind: "failed"; faults: Fault[] };
export type Listener = (message: Message) => void;
