// The WebSocket to the server. connection.py has the other end.

/**
 * @typedef {{message: string, notes: string[], place?: string, line?: number, excerpt?: string[], mend?: string}} Fault
 * @typedef {{sign: string, name: string, symbol: string, color: string, ink: string}} Swatch
 * @typedef {{name: string, cells: string[][], lattice: string, signs: Swatch[], blank: string}} Board
 * @typedef {{name: string, status: string, role?: string, title?: string, is_level?: boolean, passed?: number,
 *   messages?: string[]}} Entry
 * @typedef {{kind: "loaded", stamp: string, role: string, title: string, about: string, plays: boolean,
 *   boards: Board[]}} Loaded
 * @typedef {{kind: "answers", picture: string, expected: number, unmet: string[], stopped: string[],
 *   warnings: string[]}} Answers
 * @typedef {{kind: "analysis", figures: Record<string, string>, lines: string[]}} Analysis
 * @typedef {Loaded | Answers | Analysis
 *   | {kind: "hello", root: string, rulebooks: string[]}
 *   | {kind: "listing", entries: Entry[]}
 *   | {kind: "entry", entry: Entry}
 *   | {kind: "changed"}
 *   | {kind: "closed"}
 *   | {kind: "unsolved", picture: string}
 *   | {kind: "progress", words: string}
 *   | {kind: "tally", candidates: number, picture?: string, reading?: string}
 *   | {kind: "level", level: number, candidates: number, picture: string, facts: string[]}
 *   | {kind: "done", words: string, stamp: string, name: string, page: string}
 *   | {kind: "failed", faults: Fault[]}} Message
 * @typedef {(message: Message) => void} Listener
 */

const socket = new WebSocket(new URL("socket", location.href).href.replace(/^http/, "ws"));
/** @type {Map<number, Listener>} */
const listeners = new Map();
/** The request of each kind that a newer one replaces. @type {Map<string, number>} */
const latest = new Map();
let requests = 0;

/** @param {Listener} listener gets the messages that answer no request */
export function listen(listener) {
  socket.addEventListener("message", (event) => {
    const message = JSON.parse(event.data);
    (message.id ? listeners.get(message.id) : listener)?.(message);
    if (message.kind === "done" || message.kind === "failed") listeners.delete(message.id);
  });
  socket.addEventListener("close", () => listener({ kind: "closed" }));
}

/** A request that runs to its end. @param {string} kind @param {object} fields @param {Listener} listener */
export function order(kind, fields, listener) {
  listeners.set(++requests, listener);
  socket.send(JSON.stringify({ do: kind, id: requests, ...fields }));
}

/**
 * A request that replaces the last of its kind.
 * @param {string} kind @param {object} fields @param {Listener} listener
 */
export function ask(kind, fields, listener) {
  listeners.delete(latest.get(kind) ?? 0);
  order(kind, fields, listener);
  latest.set(kind, requests);
}

/** @param {string} kind */
export function cancel(kind) {
  if (listeners.delete(latest.get(kind) ?? 0)) socket.send(JSON.stringify({ do: "cancel", id: 0, what: kind }));
}
