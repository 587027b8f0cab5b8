"use strict";
// Position 0 of a figure is its overview. Steps share their parts, which are markup that is escaped already.
const { parts, figures } = JSON.parse(document.getElementById("steps").textContent);
const players = [...document.querySelectorAll("section[data-steps]")].map((section, index) => {
  const steps = figures[index];
  const [view, slider, caption] = [".view", "input", "output"].map((name) => section.querySelector(name));
  const overview = { markup: view.innerHTML, caption: caption.textContent };
  let at = 0;
  const targets = { first: () => 0, back: () => at - 1, next: () => at + 1, last: () => steps.length };
  const within = (position) => Math.max(0, Math.min(steps.length, position));
  const buttons = [...section.querySelectorAll("button")];

  function show(position) {
    at = within(position);
    const step = steps[at - 1];
    view.innerHTML = step ? step.parts.map((part) => parts[part]).join("") : overview.markup;
    caption.textContent = (step || overview).caption;
    slider.value = at;
    for (const button of buttons) button.setAttribute("aria-disabled", within(targets[button.name]()) === at);
  }

  for (const button of buttons) button.addEventListener("click", () => show(targets[button.name]()));
  slider.addEventListener("input", () => show(Number(slider.value)));
  section.querySelector("nav").hidden = false;
  show(0);
  return { section, go: (name) => show(targets[name]()) };
});

let active;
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
