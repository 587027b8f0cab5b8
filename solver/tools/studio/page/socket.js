// The WebSocket to the server. connection.py has the other end.

/** @import { Listener, Message } from "./messages.js" */

/** @type {Message} */
const STOPPED = { kind: "failed", faults: [{ message: "the studio has stopped", notes: [] }] };

const socket = new WebSocket(new URL("socket", location.href).href.replace(/^http/, "ws"));
/** @type {Map<number, Listener>} */
const listeners = new Map();
/** The request of each kind that a newer one replaces. @type {Map<string, number>} */
const latest = new Map();
let requests = 0;

export const isLast = (/** @type {Message} */ { kind }) => kind === "done" || kind === "failed";

/** @param {number} id @param {Message} message */
function reply(id, message) {
  const listener = listeners.get(id);
  if (isLast(message)) listeners.delete(id);
  listener?.(message);
}

/** Sends a request as soon as the socket is open. Returns false if it has closed. @param {object} request */
function send(request) {
  if (socket.readyState === WebSocket.CONNECTING) socket.addEventListener("open", () => send(request));
  else if (socket.readyState === WebSocket.OPEN) socket.send(JSON.stringify(request));
  else return false;
  return true;
}

/** @param {Listener} listener gets the messages that answer no request */
export function listen(listener) {
  socket.addEventListener("message", (event) => {
    const message = JSON.parse(event.data);
    if (message.id) reply(message.id, message);
    else listener(message);
  });
  socket.addEventListener("close", () => {
    for (const id of [...listeners.keys()]) reply(id, STOPPED);
    listener({ kind: "closed" });
  });
}

/**
 * A request that runs to its end. Its listener always hears `done` or `failed`, even if the server has gone.
 * @param {string} kind @param {object} fields @param {Listener} listener
 */
export function order(kind, fields, listener) {
  const id = ++requests;
  listeners.set(id, listener);
  if (!send({ do: kind, id, ...fields })) setTimeout(() => reply(id, STOPPED));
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
  if (listeners.delete(latest.get(kind) ?? 0)) send({ do: "cancel", id: 0, what: kind });
}

/**
 * Makes a button order a request that writes. A double click, or a click while it runs, orders no second one.
 * @param {HTMLButtonElement} button @param {string} kind @param {() => object} fields @param {Listener} listener
 */
export function orderOnClick(button, kind, fields, listener) {
  button.onclick = (event) => {
    event.preventDefault();
    if (event.detail > 1 || button.ariaBusy || button.form?.reportValidity() === false) return;
    button.ariaBusy = "true";
    order(kind, fields(), (message) => {
      if (isLast(message)) button.ariaBusy = null;
      listener(message);
    });
  };
}
