"use strict";
// Position 0 of a figure is its overview. Steps share their parts, which are markup that is escaped already.
/** @type {{parts: string[], figures: {caption: string, parts: number[]}[][]}} */
const { parts, figures } = JSON.parse(document.getElementById("steps")?.textContent ?? "");
const players = [...document.querySelectorAll("section[data-steps]")].map((section, index) => {
  const steps = figures[index];
  const found = [".view", "input", "output", "nav"].map((name) => section.querySelector(name));
  const [view, slider, caption, nav] = /** @type {[Element, HTMLInputElement, Element, HTMLElement]} */ (found);
  const overview = { markup: view.innerHTML, caption: caption.textContent };
  let at = 0;
  /** @type {Record<string, () => number>} */
  const targets = { first: () => 0, back: () => at - 1, next: () => at + 1, last: () => steps.length };
  const within = (/** @type {number} */ position) => Math.max(0, Math.min(steps.length, position));
  const buttons = [...section.querySelectorAll("button")];

  /** @param {number} position */
  function show(position) {
    at = within(position);
    const step = steps[at - 1];
    view.innerHTML = step ? step.parts.map((part) => parts[part]).join("") : overview.markup;
    caption.textContent = (step || overview).caption;
    slider.value = String(at);
    for (const button of buttons) button.ariaDisabled = String(within(targets[button.name]()) === at);
  }

  for (const button of buttons) button.addEventListener("click", () => show(targets[button.name]()));
  slider.addEventListener("input", () => show(Number(slider.value)));
  nav.hidden = false;
  show(0);
  return { section, go: (/** @type {string} */ name) => show(targets[name]()) };
});

let active = players[0];
/** @param {typeof active} player */
function activate(player) {
  active = player;
  for (const each of players) each.section.classList.toggle("active", each === player);
}
activate(players[0]);
for (const player of players) {
  for (const event of ["click", "focusin"]) player.section.addEventListener(event, () => activate(player));
}
document.addEventListener("keydown", (event) => {
  const name = { ArrowLeft: "back", ArrowRight: "next", Home: "first", End: "last" }[event.key];
  if (name && active && !(event.altKey || event.ctrlKey || event.metaKey)) {
    event.preventDefault();
    active.go(name);
  }
});
