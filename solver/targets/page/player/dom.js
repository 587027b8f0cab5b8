// Making elements. Only `pictured` takes markup, and only the pack's own pictures are given to it.

/**
 * @template {keyof HTMLElementTagNameMap} K
 * @param {K} tag
 * @param {Record<string, unknown>} properties
 * @param {(Node | string | false | null | undefined)[]} children
 */
export function make(tag, properties = {}, ...children) {
  const element = Object.assign(document.createElement(tag), properties);
  element.append(...children.flatMap((child) => child || []));
  return element;
}

/** @param {string} className @param {(Node | string | false | null | undefined)[]} children */
export const box = (className, ...children) => make("div", { className }, ...children);

/** @param {string} words @param {() => void} onclick @param {Record<string, unknown>} more */
export const button = (words, onclick, more = {}) => make("button", { type: "button", onclick, ...more }, words);

/** @param {string} className @param {string} markup */
export const pictured = (className, markup) => (markup ? make("div", { className, innerHTML: markup }) : null);

/** @param {string} tag @param {Record<string, unknown>} attributes @param {(Node | string)[]} children */
export function shape(tag, attributes = {}, ...children) {
  const element = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, String(value));
  element.append(...children);
  return element;
}

/** @param {number} count @param {string} noun */
export const counted = (count, noun) => `${count.toLocaleString("en")} ${noun}${count === 1 ? "" : "s"}`;

/** @param {Element} element @param {Keyframe[]} frames */
export function animate(element, frames, duration = 130) {
  const isWanted = !matchMedia("(prefers-reduced-motion: reduce)").matches;
  return element.animate(frames, { duration: isWanted ? duration : 0, easing: "ease-out" });
}

/**
 * Chromium takes a quick stroke for a fling despite `touch-action`, and then drops the next tap as stopping it.
 * A touch keeps its first target, which a redraw may take out of the area, so that is what must listen.
 * @param {HTMLElement} area
 */
export function preventFlings(area) {
  const prevent = (/** @type {Event} */ event) => event.preventDefault();
  const listen = (/** @type {EventTarget | null} */ to) =>
    to?.addEventListener("touchmove", prevent, { passive: false });
  listen(area);
  area.addEventListener("touchstart", (event) => listen(event.target), { passive: false });
}
