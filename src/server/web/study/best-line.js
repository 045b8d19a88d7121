// A line of best play, to step into or to have played out. Either puts it into the study.

import { button, enable, fill, find, html, write } from "../dom.js";
import { sideOf } from "../lines.js";
import { act } from "../queue.js";
import { state, update } from "../state.js";
import { say } from "../words.js";
import { changeStudy } from "./saved.js";
import { numbered } from "./score.js";
import { movedTo, nodeAt, played } from "./tree.js";

/** @import { Study } from "../types.js" */

/**
 * @typedef {object} BestLine
 * @property {Study} from The study, in the place where the line begins.
 * @property {string[]} moves
 */

/** The node at which playing out stops. */
export let lastOfLine = 0;

/**
 * @param {BestLine} line
 * @param {number} shown How many of its moves are played on the board.
 */
function enter({ from, moves }, shown) {
  // The line was offered for a tree that has changed since.
  if (state.study?.nodes !== from.nodes) return false;
  /** @type {Study} */
  let study = { ...state.study, at: from.at, half: from.half };
  let place = from.at;
  for (const [i, move] of moves.entries()) {
    study = played(study, move);
    if (i < shown) place = study.at;
  }
  lastOfLine = study.at;
  changeStudy(() => movedTo(study, place));
  return true;
}

/** @param {BestLine | null} line */
export function renderBestLine(line, title = say("best-line")) {
  const [list, playOut] = [find("#best-line ol"), find("#play-out")];
  write(find("#best-line h2"), title);
  enable(playOut, !!line?.moves.length);
  playOut.onclick = () => act(() => line && enter(line, 1) && update({ heading: "end of line" }));
  fill(list, [line?.moves, line?.from.nodes, line?.from.at], () => {
    if (!line) return [];
    const { from, moves } = line;
    const completes = moves[0]?.startsWith("x") && !from.half && from.at > 0;
    const first = nodeAt(from, from.at).ply + (completes ? 0 : 1);
    return moves.map((move, i) => {
      const isNumbered = i === 0 || sideOf(from.start, first + i) === "white";
      const attributes = { "data-number": isNumbered && numbered(from.start, first + i) };
      return html(
        "li",
        {},
        button(attributes, () => act(() => enter(line, i + 1)), move),
      );
    });
  });
}
