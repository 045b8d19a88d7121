// The list of moves: the game in two columns, with comments and side lines between its rows.

import { button, fill, html, set } from "../dom.js";
import { numberOf, sideOf } from "../lines.js";
import { childrenOf, isInGame, nextOf, nodeAt, parentOf } from "./tree.js";

/** @import { Report, Tree } from "../types.js" */

/**
 * @typedef {object} Score
 * @property {number} current The node that is shown.
 * @property {(index: number) => void} [go]
 * @property {Report} [report] Its marks stand in for the user's, on the moves that it marks.
 */

/**
 * @param {HTMLElement} list
 * @param {unknown} source The list is rebuilt when this changes.
 * @param {Tree} tree
 * @param {Score} score
 */
export function renderScore(list, source, tree, score) {
  fill(list, [source, score.report], () => rows(tree, score));
  const marked = list.querySelector("[aria-current]");
  const due = list.querySelector(`[data-node="${score.current}"]`);
  if (marked === due) return;
  marked?.removeAttribute("aria-current");
  if (!(due instanceof HTMLElement)) return;
  set(due, { "aria-current": "step" });
  // A move that can be seen stays where it is, since it may be under the pointer.
  const top = due.offsetTop - list.scrollTop;
  if (top < 0 || top + due.offsetHeight > list.clientHeight) {
    list.scrollTop = due.offsetTop - list.clientHeight / 2;
  }
}

/**
 * How a move is announced: `5.` before the first player's, `5…` before the second's.
 * @type {(start: string, ply: number) => string}
 */
export const numbered = (start, ply) =>
  `${numberOf(start, ply)}${sideOf(start, ply) === "white" ? "." : "…"}`;

/**
 * @param {Tree} tree
 * @param {Score} score
 */
function rows(tree, { go, report }) {
  /** @type {(i: number, number?: string | false) => HTMLElement} */
  const cell = (i, number) => {
    const { move, mark: own } = nodeAt(tree, i);
    const flaw = isInGame(tree, i) && report?.moves[i - 1]?.mark;
    const attributes = {
      "data-node": i,
      "data-number": number,
      "data-mark": flaw || own || null,
      "data-flaw": flaw ? (i === report?.decided_at ? "deciding" : "mistake") : null,
    };
    return go ? button(attributes, () => go(i), move) : html("span", attributes, move);
  };

  /** @type {(i: number) => HTMLElement[]} A move's comment, and the lines that replace it. */
  const asides = (i) => {
    const { comment } = nodeAt(tree, i);
    const [main, ...others] = childrenOf(tree, parentOf(tree, i));
    const lines = main === i ? others.map(sideLine) : [];
    return comment ? [html("span", { class: "comment" }, comment), ...lines] : lines;
  };

  /** @type {(head: number) => HTMLElement} */
  const sideLine = (head) => {
    const line = html("span", { class: "side-line" });
    for (let i = head, resumes = true; ; i++) {
      const { ply } = nodeAt(tree, i);
      const after = asides(i);
      const isNumbered = resumes || sideOf(tree.start, ply) === "white";
      line.append(cell(i, isNumbered && numbered(tree.start, ply)), ...after);
      resumes = after.length > 0;
      if (nextOf(tree, i) === i) return line;
    }
  };

  const list = [];
  /** @type {HTMLElement | null} The row that still has room for the second player's move. */
  let row = null;
  for (let i = 0; isInGame(tree, i); i++) {
    if (i > 0) {
      const side = sideOf(tree.start, i);
      if (side === "white" || !row) {
        list.push((row = html("li", { "data-number": numberOf(tree.start, i) })));
        if (side === "black") row.append(html("span", {}, "…"));
      }
      row.append(cell(i));
    }
    const after = asides(i);
    if (after.length > 0) {
      list.push(html("li", { class: "aside" }, ...after));
      row = null;
    }
  }
  return list;
}
