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
  if (!isTaken && !event.altKey && screen.onKey(key, event)) event.preventDefault();
}

/** @param {Pack} pack @param {HTMLElement} root */
function run(pack, root) {
  /** @type {LevelScreen | undefined} */
  let screen;
  async function show() {
    const number = pack.levels.length > 1 ? Number(location.hash.slice(1)) : 1;
    const level = pack.levels[number - 1];
    screen?.close();
    screen = level && new LevelScreen(pack, number);
    root.replaceChildren(screen?.element ?? menu(pack));
    document.title = level && level.title !== pack.title ? `${level.title} · ${pack.title}` : pack.title;
    scrollTo(0, 0);
    if (window.parent === window) root.querySelector("h1")?.focus({ preventScroll: true });
    if (!screen) return;
    if (level.kind === "moves") await MovesPlay.open(pack, level, screen);
    else if (level.kind === "blanks") new BlanksPlay(level, screen);
    else layShown(level, screen);
  }
  window.onhashchange = () => show().catch(apologise);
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
