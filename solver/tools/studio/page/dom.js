// Making and finding elements. Text from a file is only ever set as text.

/** @import { Fault } from "./messages.js" */

/**
 * @template {Element} T
 * @param {string} id
 * @param {new () => T} type
 */
export function find(id, type) {
  const found = document.getElementById(id);
  if (!(found instanceof type)) throw new Error(`the page has no ${type.name} #${id}`);
  return found;
}

export const part = (/** @type {string} */ id) => find(id, HTMLElement);
export const button = (/** @type {string} */ id) => find(id, HTMLButtonElement);
export const input = (/** @type {string} */ id) => find(id, HTMLInputElement);
export const select = (/** @type {string} */ id) => find(id, HTMLSelectElement);

/**
 * @template {keyof HTMLElementTagNameMap} K
 * @param {K} tag
 * @param {Record<string, unknown>} properties
 * @param {(Node | string)[]} children
 */
export function make(tag, properties = {}, ...children) {
  const element = document.createElement(tag);
  Object.assign(element, properties).append(...children);
  return element;
}

/** Messages put names between backticks. @param {string} words */
export function prose(words) {
  return words.split(/`([^`\n]+)`/).map((piece, index) => (index % 2 ? make("code", {}, piece) : piece));
}

/** @param {number} count @param {string} noun */
export function counted(count, noun) {
  return `${count.toLocaleString("en")} ${noun}${count === 1 ? "" : "s"}`;
}

/** @type {WeakMap<Element, string>} */
const drawn = new WeakMap();

/** @param {Element} holder @param {string} svg from the solver, which has escaped all text in it */
export function draw(holder, svg) {
  if (drawn.get(holder) !== svg) holder.innerHTML = svg;
  drawn.set(holder, svg);
}

/** A picture with something under it. @param {string} svg @param {Node[]} children */
export function card(svg, ...children) {
  const picture = make("div", { className: "picture" });
  draw(picture, svg);
  return make("article", { className: "card" }, picture, ...children);
}

/** @param {HTMLElement} holder @param {Fault[]} faults */
export function showFaults(holder, faults) {
  if (drawn.get(holder) === JSON.stringify(faults)) return; // its text may be selected
  drawn.set(holder, JSON.stringify(faults));
  holder.replaceChildren(
    ...faults.map(({ message, place, excerpt, line, notes, mend }) => {
      const box = make("div", { className: "fault" });
      if (place) box.append(make("code", { className: "place" }, place));
      box.append(make("p", { className: "message" }, ...prose(message)));
      if (excerpt?.length) {
        box.append(make("pre", {}, `${line} │ ${excerpt[0]}\n${" ".repeat(String(line).length)} │ ${excerpt[1]}`));
      }
      box.append(...notes.map((note) => make("p", { className: "faint" }, ...prose(note))));
      if (mend) box.append(make("p", { className: "mend" }, ...prose(mend)));
      return box;
    }),
  );
}

let toastTimer = 0;

/** Tells what came of a request that writes. @param {import("./messages.js").Message} message */
export function report(message) {
  if (message.kind !== "done" && message.kind !== "failed") return;
  const toast = part("toast");
  const faults = message.kind === "failed" ? message.faults : [];
  const lines = faults.flatMap(({ message, mend }) => (mend ? [message, mend] : [message]));
  const words = message.kind === "done" ? message.words : lines.join("\n");
  toast.replaceChildren(...prose(words));
  toast.classList.toggle("failure", faults.length > 0);
  toast.hidden = false;
  clearTimeout(toastTimer);
  toastTimer = window.setTimeout(() => (toast.hidden = true), 3000 + 40 * words.length);
}
