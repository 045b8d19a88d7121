// Keeps the user's work in the browser. Each part has a key of its own and is written only when it
// changes, so a tab that merely stands open overwrites nothing. Tabs follow each other's changes.

import { IS_BARE } from "./facts.js";
import { enqueue } from "./queue.js";
import { update } from "./state.js";

/**
 * @typedef {object} Part
 * @property {() => string} key
 * @property {() => unknown} take Its value in the state.
 * @property {(stored: any) => void} put Takes over what was stored. It throws if that is spoilt.
 */

/** @type {Part[]} */
const parts = [];
/** @type {Map<string, string>} By key, each part as it was in the state when last read or written. */
const unchanged = new Map();
/** @type {Map<string, string | undefined>} By key, the text that was then in the store. */
const lastStored = new Map();
/** @type {Map<string, string>} What the browser has refused. It lasts as long as the page, and is offered again. */
const refused = new Map();

/**
 * Storage may be turned off, full or spoilt.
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

/**
 * A bare board neither shows nor changes what the user has kept.
 * @param {"localStorage" | "sessionStorage"} name
 */
export function storeOf(name) {
  if (IS_BARE) throw new Error("a bare board keeps nothing");
  return window[name];
}

/** @param {string} key */
const textAt = (key) =>
  refused.get(key) ?? ifPossible(() => storeOf("localStorage").getItem(key)) ?? undefined;

/** @param {string} key */
export const stored = (key) => ifPossible(() => JSON.parse(textAt(key) ?? ""));

/** @param {string} prefix */
export function storedKeys(prefix) {
  const keys = new Set([
    ...(ifPossible(() => Object.keys(storeOf("localStorage"))) ?? []),
    ...refused.keys(),
  ]);
  return [...keys].filter((key) => key.startsWith(prefix));
}

/**
 * @param {string} key
 * @param {string} text
 */
function writeText(key, text) {
  try {
    storeOf("localStorage").setItem(key, text);
    refused.delete(key);
  } catch {
    refused.set(key, text);
  }
}

/** @type {(key: string, value: unknown) => void} A part with that key takes it over at the next `refresh`. */
export const store = (key, value) => writeText(key, JSON.stringify(value));

/** @param {string} key */
export function discard(key) {
  refused.delete(key);
  ifPossible(() => storeOf("localStorage").removeItem(key));
}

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
  lastStored.set(key(), textAt(key()));
}

/** @returns {boolean} Whether the browser has all of the user's work. */
export function save() {
  for (const [key, text] of [...refused]) writeText(key, text);
  for (const { key, take } of parts) {
    const text = JSON.stringify(take());
    if (text === unchanged.get(key())) continue;
    unchanged.set(key(), text);
    lastStored.set(key(), text);
    writeText(key(), text);
  }
  return refused.size === 0;
}

const outdated = () => parts.filter(({ key }) => textAt(key()) !== lastStored.get(key()));

/** Takes over what others have stored since this tab last looked. */
export const refresh = () => outdated().forEach(restore);

function follow() {
  if (outdated().length === 0) return;
  enqueue(() => {
    if (outdated().length > 0) update({ following: true, picked: null, notice: null });
    refresh();
  });
}

addEventListener("storage", follow);
// A page that comes back from the browser's history has heard nothing meanwhile.
addEventListener("pageshow", follow);

/** Version 0.1.0 kept the game and the settings under one key. */
ifPossible(() => {
  const { line, you, serverRules, opponent, level, pasted, whiteAndBlack } = stored("merels");
  store("merels.game", { line, you, serverRules });
  store("merels.opponent", { opponent, level });
  store("merels.white-and-black", pasted === true || whiteAndBlack === true);
  if (refused.size === 0) discard("merels");
});
