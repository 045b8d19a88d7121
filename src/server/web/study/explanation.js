// A move with its line and its reasons, as "Why?", the puzzles and the drill show it.

import { html } from "../dom.js";
import { sideOf } from "../lines.js";
import { allSaid } from "../words.js";
import { numbered } from "./score.js";

/** @import { Explained } from "../types.js" */

/**
 * Some moves with their numbers.
 * @param {string} start
 * @param {number} firstPly
 * @param {string[]} moves
 */
export function lineText(start, firstPly, moves) {
  const isNumbered = (/** @type {number} */ i) =>
    i === 0 || sideOf(start, firstPly + i) === "white";
  return moves
    .map((move, i) => (isNumbered(i) ? `${numbered(start, firstPly + i)}\u00a0${move}` : move))
    .join(" ");
}

/**
 * A text in which no line ends within a move.
 * @param {string} text
 */
export const unbroken = (text) =>
  text
    .split(/([a-g]\d-[a-g]\d)/)
    .map((part, i) => (i % 2 ? html("span", { class: "unbroken" }, part) : part));

/**
 * @param {string} title
 * @param {Pick<Explained, "line" | "key_plies" | "reasons">} explained
 * @param {string} start
 * @param {number} ply Of the line's first move.
 */
export function explanation(title, { line, key_plies, reasons }, start, ply) {
  const shown = line.slice(0, key_plies);
  return html(
    "div",
    {},
    html("p", {}, html("b", {}, title), " ", ...unbroken(allSaid(reasons))),
    html("p", { class: "small" }, ...unbroken(shown.length > 1 ? lineText(start, ply, shown) : "")),
  );
}
