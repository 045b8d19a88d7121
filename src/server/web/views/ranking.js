// The list of legal moves with their values.

import { button, fill, find, html } from "../dom.js";
import { capitalised, distanceText, winnersMoves } from "../words.js";

/** @import { Answer, Trap, Valued } from "../types.js" */

const VALUES = ["win", "draw", "loss"];

/**
 * @param {Answer | undefined} answer
 * @param {(move: string) => void} play
 */
export function renderRanking(answer, play) {
  const moves = answer?.moves ?? [];
  const traps = (answer?.traps ?? []).toSorted((one, other) => other.grade - one.grade);
  /** @param {Valued} valued */
  const trapIndex = (valued) => traps.findIndex(({ move }) => move === valued.move);
  /**
   * The place among moves of one value. Ties keep the server's order, by the next capture.
   * @param {Valued} valued
   */
  const rank = (valued) => {
    const plies = valued.dtm_exact ? (valued.dtm ?? 0) : Number.MAX_SAFE_INTEGER;
    return { win: plies, draw: trapIndex(valued), loss: -plies }[valued.value];
  };
  const list = find("#ranking");
  const isNew = fill(list, [answer], () =>
    moves
      .toSorted(
        (one, other) =>
          VALUES.indexOf(one.value) - VALUES.indexOf(other.value) || rank(one) - rank(other),
      )
      .map((valued) => row(valued, traps[trapIndex(valued)], play)),
  );
  if (isNew) list.scrollTop = 0;
}

/**
 * @param {Valued} valued
 * @param {Trap | undefined} trap
 * @param {(move: string) => void} play
 */
function row(valued, trap, play) {
  const { move, value, dtz, dtm, repetition } = valued;
  const details = [
    dtm && distanceText(valued),
    dtz && dtz !== dtm && `${dtm ? "capture" : "capture or end"} within ${winnersMoves(dtz)}`,
    trap && `grade ${trap.grade}: ${trap.losing_replies} of ${trap.replies} replies lose`,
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
