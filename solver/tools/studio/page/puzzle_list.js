// The list of the folder's puzzles.

import { input, make, part } from "./dom.js";

/** @import { Entry } from "./socket.js" */

/** The sign and the words for each status. @type {Record<string, [string, string]>} */
const STATUSES = {
  passed: ["✓", "passed"],
  failed: ["✕", "failed"],
  "bad input": ["!", "in error"],
  crashed: ["!", "crashed"],
  stopped: ["■", "stopped"],
  skipped: ["–", "untested"],
  waiting: ["·", "waiting"],
};

/** @type {Map<string, Entry>} */
export const entries = new Map();

export const folderOf = (/** @type {string} */ name) => name.slice(0, name.lastIndexOf("/") + 1);
export const linkTo = (/** @type {string} */ name) => `#${encodeURIComponent(name).replaceAll("%2F", "/")}`;

/** Rows are kept, so that one is not replaced under a click or the focus. @type {Map<string, HTMLElement>} */
const rows = new Map();

/** @param {Entry} entry @param {boolean} isOpen */
function rowFor({ name, status, role, title }, isOpen) {
  const row = rows.get(name) ?? make("a", { href: linkTo(name) }, make("i"), make("span"), make("small"));
  const [sign, words] = STATUSES[status] ?? ["?", status];
  const texts = [sign, name.slice(folderOf(name).length).replace(/\.yaml$/, ""), role === "puzzle" ? "" : (role ?? "")];
  [...row.children].forEach((child, index) => {
    if (child.textContent !== texts[index]) child.textContent = texts[index] ?? "";
  });
  row.dataset.status = status;
  row.title = `${title || name}: ${words}`;
  row.ariaCurrent = isOpen ? "page" : null;
  rows.set(name, row);
  return row;
}

/** @param {string} folder */
function headingFor(folder) {
  if (!rows.has(folder)) rows.set(folder, make("h2", {}, folder));
  return rows.get(folder) ?? [];
}

/** @param {string} open the name of the puzzle that is open */
export function showPuzzleList(open) {
  const wanted = input("filter").value.toLowerCase();
  const all = [...entries.values()];
  const shown = all.filter(({ name, title }) => `${name} ${title ?? ""}`.toLowerCase().includes(wanted));
  const children = shown.flatMap((entry, index) => {
    const folder = folderOf(entry.name);
    const isFirst = folder !== folderOf(shown[index - 1]?.name ?? "");
    return [isFirst ? headingFor(folder) : [], rowFor(entry, entry.name === open)].flat();
  });
  const list = part("entries");
  if (children.length !== list.children.length || children.some((child, index) => child !== list.children[index])) {
    list.replaceChildren(...children);
  }
  const totals = Object.entries(STATUSES).flatMap(([status, [, words]]) => {
    const count = all.filter((entry) => entry.status === status).length;
    return count ? `${count} ${words}` : [];
  });
  part("totals").textContent = totals.join(", ") || "No puzzles";
}
