// The list of legal moves with their values.

import { button, fill, find, html } from "../dom.js";
import { distanceText, say, winnersMoves } from "../words.js";

/** @import { Answer, Trap, Valued } from "../types.js" */

const VALUES = ["win", "draw", "loss"];

/**
 * @param {Answer | undefined} answer
 * @param {(move: string) => void} play
 * @param {() => void} askWhy
 */
export function renderRanking(answer, play, askWhy) {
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
    if (valued.move === answer?.best && traps.length === 0) return -Infinity;
    return { win: plies, draw: trapIndex(valued), loss: -plies }[valued.value];
  };
  const list = find("#ranking");
  const isNew = fill(list, [answer], () =>
    moves
      .toSorted(
        (one, other) =>
          VALUES.indexOf(one.value) - VALUES.indexOf(other.value) || rank(one) - rank(other),
      )
      .map((valued) => {
        const why =
          valued.move === answer?.best ? [button({ class: "why" }, askWhy, say("why"))] : [];
        return html("li", {}, moveButton(valued, traps[trapIndex(valued)], play), ...why);
      }),
  );
  if (isNew) list.scrollTop = 0;
}

/**
 * @param {Valued} valued
 * @param {Trap | undefined} trap
 * @param {(move: string) => void} play
 */
function moveButton(valued, trap, play) {
  const { move, value, dtz, dtm, repetition } = valued;
  const details = [
    dtm && distanceText(valued),
    dtz && dtz !== dtm && say("ranking-capture", { ends: !dtm, count: winnersMoves(dtz) }),
    trap &&
      say("ranking-trap", { grade: trap.grade, losing: trap.losing_replies, count: trap.replies }),
    repetition && say("ranking-repetition"),
  ];
  const cells = [
    html("b", {}, move),
    html("span", { class: "value", "data-value": value }, say("value", { value })),
    html("small", {}, details.filter(Boolean).join("; ")),
  ];
  return button({ class: "move" }, () => play(move), ...cells);
}
