// The list of the folder's puzzles.

import { input, make, part } from "./dom.js";

/** @import { Entry } from "./messages.js" */

/** The sign and the words for each status. @type {Record<string, [string, string]>} */
export const STATUSES = {
  passed: ["✓", "passed"],
  failed: ["✕", "failed"],
  "bad input": ["!", "in error"],
  crashed: ["!", "crashed"],
  stopped: ["■", "stopped"],
  skipped: ["–", "untested"],
  waiting: ["·", "waiting"],
  gone: ["?", "gone"], // the file is, but its unsaved work is here
};

/** @type {Map<string, Entry>} */
export const entries = new Map();

export const folderOf = (/** @type {string} */ name) => name.slice(0, name.lastIndexOf("/") + 1);
export const linkTo = (/** @type {string} */ name) => `#${encodeURIComponent(name).replaceAll("%2F", "/")}`;

/** Rows are kept, so that one is not replaced under a click or the focus. @type {Map<string, HTMLElement>} */
const rows = new Map();

/** @param {Entry} entry @param {boolean} isOpen @param {boolean} isUnsaved */
function rowFor({ name, status, role, title }, isOpen, isUnsaved) {
  const row = rows.get(name) ?? make("a", { href: linkTo(name) }, make("i"), make("span"), make("small"));
  const [sign, words] = STATUSES[status] ?? ["?", status];
  const texts = [sign, name.slice(folderOf(name).length).replace(/\.yaml$/, ""), role === "puzzle" ? "" : (role ?? "")];
  [...row.children].forEach((child, index) => {
    if (child.textContent !== texts[index]) child.textContent = texts[index] ?? "";
  });
  row.dataset.status = status;
  row.classList.toggle("unsaved", isUnsaved);
  row.title = `${title || name}: ${words}${isUnsaved ? ", with unsaved work" : ""}`;
  row.ariaCurrent = isOpen ? "page" : null;
  rows.set(name, row);
  return row;
}

/** @param {string} folder */
function headingFor(folder) {
  if (!rows.has(folder)) rows.set(folder, make("h2", {}, folder));
  return rows.get(folder) ?? [];
}

/** What the list was last made from. @type {unknown[]} */
let listed = [];
/** The row that was last scrolled to. @type {HTMLElement | undefined} */
let revealed;

/** Scrolls only the list, once for each puzzle that is opened. @param {HTMLElement | undefined} row */
function reveal(row) {
  if (!row?.isConnected || row === revealed) return;
  revealed = row;
  const [box, view] = [row, part("entries")].map((each) => each.getBoundingClientRect());
  part("entries").scrollTop += Math.max(box.bottom - view.bottom, 0) || Math.min(box.top - view.top, 0);
}

/**
 * Files with unsaved work are always listed, even if they have gone or the filter would hide them.
 * @param {string} open the name of the puzzle that is open @param {Set<string>} unsaved
 */
export function showPuzzleList(open, unsaved) {
  const wanted = input("filter").value.toLowerCase();
  const source = [JSON.stringify([open, wanted, ...unsaved]), ...entries.values()];
  if (source.length === listed.length && source.every((each, index) => each === listed[index])) return;
  listed = source;
  /** @type {Entry[]} */
  const gone = [...unsaved].filter((name) => !entries.has(name)).map((name) => ({ name, status: "gone" }));
  const all = [...entries.values()];
  for (const entry of gone) {
    const last = all.findLastIndex(({ name }) => folderOf(name) === folderOf(entry.name));
    all.splice(last < 0 && folderOf(entry.name) ? all.length : last + 1, 0, entry);
  }
  const shown = all.filter(
    ({ name, title }) => unsaved.has(name) || `${name} ${title ?? ""}`.toLowerCase().includes(wanted),
  );
  const headed = new Set([""]);
  const children = shown.flatMap((entry) => {
    const folder = folderOf(entry.name);
    const isFirst = !headed.has(folder);
    headed.add(folder);
    return [isFirst ? headingFor(folder) : [], rowFor(entry, entry.name === open, unsaved.has(entry.name))].flat();
  });
  const list = part("entries");
  if (children.length !== list.children.length || children.some((child, index) => child !== list.children[index])) {
    list.replaceChildren(...children);
  }
  const totals = Object.entries(STATUSES).flatMap(([status, [, words]]) => {
    const count = all.filter((entry) => entry.status === status).length;
    return count ? `${count} ${words}` : [];
  });
  if (unsaved.size) totals.push(`${unsaved.size} not saved`);
  part("totals").textContent = totals.join(", ") || "No puzzles";
  reveal(open ? rows.get(open) : undefined);
}
