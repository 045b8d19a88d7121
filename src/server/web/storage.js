// Keeps the user's work in the browser. Each part has a key of its own and is written only when it
// changes, so a tab that merely stands open overwrites nothing. Tabs follow each other's changes.

import { enqueue } from "./queue.js";
import { update } from "./state.js";

/**
 * @typedef {object} Part
 * @property {() => string} key
 * @property {() => unknown} take Its value in the state.
 * @property {(stored: any) => void} put Takes over what was stored. It throws if that is spoilt.
 * @property {boolean} [ownToTab] It does not follow other tabs while this one is open.
 */

/** @type {Part[]} */
const parts = [];
/** @type {Map<string, string>} By key, each part as it was last read or written. */
const unchanged = new Map();

/**
 * With storage turned off or full, work lasts as long as the page.
 * @template T
 * @param {() => T} use
 */
export function ifPossible(use) {
  try {
    return use();
  } catch {
    return undefined;
  }
}

/** @param {string} key */
export const stored = (key) => ifPossible(() => JSON.parse(localStorage.getItem(key) ?? ""));

/** @param {Part} part Is restored now, and kept from now on. */
export function keep(part) {
  parts.push(part);
  restore(part);
}

/** @param {Part} part */
function restore({ key, take, put }) {
  const value = stored(key());
  if (value !== undefined) ifPossible(() => put(value));
  unchanged.set(key(), JSON.stringify(take()));
}

/** @returns {boolean} Whether all that has changed could be written. */
export function save() {
  const written = parts.map(({ key, take }) => {
    const text = JSON.stringify(take());
    if (text === unchanged.get(key())) return true;
    unchanged.set(key(), text);
    return ifPossible(() => (localStorage.setItem(key(), text), true));
  });
  return written.every(Boolean);
}

/** @param {Part[]} changed */
function follow(changed) {
  if (changed.length === 0) return;
  enqueue(() => {
    update({ following: true, picked: null, notice: null });
    changed.filter((part) => !part.ownToTab).forEach(restore);
  });
}

addEventListener("storage", ({ key }) => follow(parts.filter((part) => part.key() === key)));
// A page that comes back from the browser's history has heard nothing meanwhile.
addEventListener("pageshow", ({ persisted }) => persisted && follow(parts));

/** Version 0.1.0 kept the game and the settings under one key. */
ifPossible(() => {
  const { line, you, serverRules, opponent, level, pasted, whiteAndBlack } = stored("merels");
  Object.assign(localStorage, {
    "merels.game": JSON.stringify({ line, you, serverRules }),
    "merels.opponent": JSON.stringify({ opponent, level }),
    "merels.white-and-black": pasted === true || whiteAndBlack === true,
  });
  localStorage.removeItem("merels");
});
