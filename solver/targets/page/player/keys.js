// What a key means, on any keyboard.

/** @import { Pair } from "./pack.d.ts" */

/** @type {Record<string, Pair>} */
export const CURSOR_KEYS = { arrowup: [0, -1], arrowright: [1, 0], arrowdown: [0, 1], arrowleft: [-1, 0] };

/** The letter that a QWERTY keyboard has in the key's place, or else the key's name. @param {KeyboardEvent} event */
export const placeOf = ({ code, key }) => (/^Key(.)$/.exec(code)?.[1] ?? key).toLowerCase();

/** For a key with Ctrl. Gives whether it was used. @param {KeyboardEvent} event @param {HTMLElement} undo @param {HTMLElement} redo */
export function undoOrRedo(event, undo, redo) {
  const letter = /^[a-z]$/i.test(event.key) ? event.key.toLowerCase() : placeOf(event);
  const chosen = { z: event.shiftKey ? redo : undo, y: redo }[letter];
  chosen?.click();
  return Boolean(chosen);
}

/** What this keyboard has in the place of a QWERTY letter, where the browser tells. @param {string} letter */
export async function printedAt(letter) {
  const { keyboard } = /** @type {{keyboard?: {getLayoutMap(): Promise<Map<string, string>>}}} */ (navigator);
  const layout = await keyboard?.getLayoutMap().catch(() => null);
  return (layout?.get(`Key${letter.toUpperCase()}`) ?? letter).toUpperCase();
}
