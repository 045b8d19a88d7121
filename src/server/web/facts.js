// What the page knows before it asks anything.

/** @import { Rules } from "./types.js" */

/**
 * @typedef {object} Game
 * @property {string} variant
 * @property {number} men Of each side.
 * @property {string[][]} lines The points of each line of the board.
 * @property {boolean} has_diagonals
 * @property {boolean} full_board_draws
 * @property {boolean} moves_while_placing
 */

/**
 * @typedef {object} Facts
 * @property {Rules} rules Those that the page begins with.
 * @property {Rules} defaults Every switch, at its default.
 * @property {Rules} tournament Morabaraba as tournaments play it.
 * @property {[Game, ...Game[]]} games Nine Men's Morris comes first.
 * @property {string[]} themes Those of puzzles.
 * @property {string[]} languages Those that have a catalogue.
 * @property {{ tables: string | null }} [site] If the page is a static site, where its tables are.
 */

/** @type {Facts} */
export const FACTS = JSON.parse(document.body.dataset.facts ?? "");

/** Whether it shows the board alone, as a part of someone else's page. */
export const IS_BARE = new URLSearchParams(location.search).has("bare");

/** @param {Rules} rules */
export const gameOf = (rules) =>
  FACTS.games.find(({ variant }) => variant === rules.variant) ?? FACTS.games[0];
