// Unpacks the levels, and shows the one that the address names, or else their list.

import { booklet } from "./booklet.js";
import { box, make, pictured } from "./dom.js";
import { Filling } from "./fill.js";
import { menu } from "./menu.js";
import { Play } from "./play.js";
import { Table, answerOf } from "./table.js";

/** @import { Level, Pack } from "./pack.d.ts" */

/** `page.py` packs it. @returns {Promise<Pack>} */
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

/** @param {Level} level @param {Table} table */
function layShown(level, table) {
  const answer = make(
    "details",
    { className: "answer" },
    make("summary", {}, "Show the answer"),
    ...answerOf(level, "paper"),
  );
  answer.ontoggle = () => table.save({ isDone: true });
  table.lay(box("stage", pictured("paper", level.picture), level.answer.length > 0 && answer), [], "");
}

/** @param {Table} table @param {KeyboardEvent} event */
function passKey(table, event) {
  const [key, target] = [event.key.toLowerCase(), event.target instanceof Element ? event.target : document.body];
  const isTaken =
    target.matches("input, select") || ((key === " " || key === "enter") && target.matches("a, button, summary"));
  if (!isTaken && !event.altKey && table.onKey(key, event)) event.preventDefault();
}

/** @param {Pack} pack @param {HTMLElement} root */
function run(pack, root) {
  /** @type {Table | undefined} */
  let table;
  async function show() {
    const number = pack.levels.length > 1 ? Number(location.hash.slice(1)) : 1;
    const level = pack.levels[number - 1];
    table?.close();
    table = level && new Table(pack, number);
    root.replaceChildren(table?.element ?? menu(pack));
    document.title = level && level.title !== pack.title ? `${level.title} · ${pack.title}` : pack.title;
    scrollTo(0, 0);
    if (window.parent === window) root.querySelector("h1")?.focus({ preventScroll: true });
    if (!table) return;
    if (level.kind === "moves") await Play.open(pack, level, table);
    else if (level.kind === "blanks") new Filling(level, table);
    else layShown(level, table);
  }
  window.onhashchange = () => show().catch(apologise);
  window.onkeydown = (event) => void (table && passKey(table, event));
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
