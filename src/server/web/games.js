// The games of the family and their rules, as the server describes them.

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

/** @type {[Game, ...Game[]]} Nine Men's Morris comes first. */
export const GAMES = JSON.parse(document.body.dataset.games ?? "");

/** @type {Rules} Every switch, at its default. */
export const DEFAULT_RULES = JSON.parse(document.body.dataset.defaults ?? "");

/** @type {Rules} Morabaraba as tournaments play it. */
export const TOURNAMENT_RULES = JSON.parse(document.body.dataset.tournament ?? "");

/** @type {string[]} Those of puzzles. */
export const THEMES = JSON.parse(document.body.dataset.themes ?? "");

/** @param {Rules} rules */
export const gameOf = (rules) => GAMES.find(({ variant }) => variant === rules.variant) ?? GAMES[0];
