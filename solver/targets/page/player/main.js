// Unpacks the levels, and shows the one that the address names, or else their list.

import { booklet } from "./booklet.js";
import { box, make, pictured } from "./dom.js";
import { BlanksPlay } from "./fill.js";
import { menu } from "./menu.js";
import { MovesPlay } from "./play.js";
import { LevelScreen, answerOf } from "./screen.js";

/** @import { Level, Pack } from "./pack.d.ts" */

/** `html_file.py` packs it. @returns {Promise<Pack>} */
async function unpacked() {
  const packed = Uint8Array.from(atob(document.getElementById("pack")?.textContent ?? ""), (sign) =>
    sign.charCodeAt(0),
  );
  const stream = new Blob([packed]).stream().pipeThrough(new DecompressionStream("gzip"));
  const bytes = new Uint8Array(await new Response(stream).arrayBuffer());
  let at = bytes.indexOf(10) + 1;
  const pack = JSON.parse(new TextDecoder().decode(bytes.subarray(0, at)));
  return { ...pack, blobs: pack.sizes.map((/** @type {number} */ size) => bytes.slice(at, (at += size))) };
}

/** @param {Level} level @param {LevelScreen} screen */
function layShown(level, screen) {
  const answer = make(
    "details",
    { className: "answer" },
    make("summary", {}, "Show the answer"),
    ...answerOf(level, "paper"),
  );
  answer.ontoggle = () => screen.save({ isDone: true });
  screen.layOut(box("stage", pictured("paper", level.picture), level.answer.length > 0 && answer), [], "");
}

/** @param {LevelScreen} screen @param {KeyboardEvent} event */
function passKey(screen, event) {
  const [key, target] = [event.key.toLowerCase(), event.target instanceof Element ? event.target : document.body];
  const isTaken =
    target.matches("input, select") || ((key === " " || key === "enter") && target.matches("a, button, summary"));
  if (!isTaken && !event.altKey && screen.press(key, event)) event.preventDefault();
}

/** @param {Pack} pack @param {HTMLElement} root */
function run(pack, root) {
  /** @type {LevelScreen | undefined} */
  let screen;
  /** How far the list was scrolled, and the number of the level that was last open. */
  const place = { top: 0, number: 0 };
  async function show() {
    const number = pack.levels.length > 1 ? Number(location.hash.slice(1)) : 1;
    const level = pack.levels[number - 1];
    if (root.querySelector(".menu")) place.top = scrollY;
    screen?.close();
    screen = level && new LevelScreen(pack, number);
    root.replaceChildren(screen?.element ?? menu(pack));
    document.title = level && level.title !== pack.title ? `${level.title} · ${pack.title}` : pack.title;
    const card = root.querySelector(`.levels [href="#${place.number}"]`);
    scrollTo(0, screen ? 0 : place.top);
    card?.scrollIntoView({ block: "nearest" });
    const first = card instanceof HTMLElement ? card : root.querySelector("h1");
    if (window.parent === window) first?.focus({ preventScroll: true });
    if (!screen) return;
    place.number = number;
    if (level.kind === "moves") await MovesPlay.open(pack, level, screen);
    else if (level.kind === "blanks") new BlanksPlay(pack, level, screen);
    else layShown(level, screen);
  }
  window.onhashchange = () => show().catch(apologise);
  // A tab follows what is played in another. One that was asleep is not told, so it looks when it wakes.
  const catchUp = () => void (screen?.isStale && show().catch(apologise));
  window.onstorage = () => (screen ? catchUp() : void show());
  window.onpageshow = window.onfocus = document.onvisibilitychange = catchUp;
  // A button that was clicked does not keep the space bar for itself.
  window.onclick = ({ detail, target }) => void (detail && target instanceof HTMLButtonElement && target.blur());
  history.scrollRestoration = "manual";
  window.onkeydown = (event) => void (screen && passKey(screen, event));
  window.onbeforeprint = () => document.querySelector(".booklet") ?? document.body.append(booklet(pack));
  return show();
}

const app = /** @type {HTMLElement} */ (document.getElementById("app"));

/** @param {Error} error */
function apologise(error) {
  app.append(make("p", { className: "news bad" }, `This cannot be played here: ${error.message}.`));
}

unpacked()
  .then((pack) => run(pack, app))
  .catch(apologise);
