// The list of legal moves with their values.

import { button, fill, find, html, set } from "../dom.js";
import { capitalised, plies } from "../words.js";

/** @import { Answer, Trap, Valued } from "../types.js" */

/**
 * @param {Answer | null} answer
 * @param {(move: string) => void} play
 */
export function renderRanking(answer, play) {
  const { moves = [], traps = [] } = answer ?? {};
  set(find("#distance-note"), { hidden: !moves.some(({ dtz }) => dtz !== null) });
  fill(find("#ranking"), [answer], () => {
    // The server sends the traps in order, and the draws stand together in the list.
    const firstDraw = moves.findIndex(({ value }) => value === "draw");
    /** @type {(valued: Valued, rank: number) => { valued: Valued, rank: number, trap?: Trap }} */
    const ranked = (valued, rank) => {
      const i = traps.findIndex(({ move }) => move === valued.move);
      return { valued, rank: i < 0 ? rank : firstDraw + i, trap: traps[i] };
    };
    const rows = moves.map(ranked).sort((one, other) => one.rank - other.rank);
    return rows.map(({ valued, trap }) => row(valued, trap, play));
  });
}

/**
 * @param {Valued} valued
 * @param {Trap | undefined} trap
 * @param {(move: string) => void} play
 */
function row({ move, value, dtz, repetition }, trap, play) {
  const details = [
    dtz !== null && `capture or end in ${plies(dtz)}`,
    trap && `${trap.losing_replies} of ${trap.replies} replies lose`,
    repetition && "draws here by repetition",
  ];
  const cells = [
    html("b", {}, move),
    html("span", { class: "value", "data-value": value }, capitalised(value)),
    html("small", {}, details.filter(Boolean).join("; ")),
  ];
  return html(
    "li",
    {},
    button({}, () => play(move), ...cells),
  );
}
