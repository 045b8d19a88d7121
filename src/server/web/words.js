// Values, moves and results in plain words.

import { showsBlue } from "./state.js";

/** @import { Scene, Side, Value } from "./types.js" */

/** @type {(side: Side) => Side} */
export const other = (side) => (side === "white" ? "black" : "white");

/** @type {(text: string) => Side} */
export const asSide = (text) => (text === "black" ? "black" : "white");

/** @param {string} text */
export const capitalised = (text) => text.charAt(0).toUpperCase() + text.slice(1);

/**
 * A message with a capital letter, unless it begins with a point, a move or a path.
 * @param {string} text
 */
export const sentence = (text) => (/^[a-z]+ /.test(text) ? capitalised(text) : text);

/** @param {Side} side */
export const colourOf = (side) =>
  showsBlue() ? { white: "Blue", black: "White" }[side] : capitalised(side);

/** @param {number} count */
export const plies = (count) => (count === 1 ? "1 ply" : `${count} plies`);

/** @param {string} move Such as `d6`, `a1-a4xg7` or `xb4`. */
export function partsOf(move) {
  const [step = "", capture] = move.split("x");
  const [to, from] = step.split("-").reverse();
  return { step, from, to: to || undefined, capture };
}

/**
 * @param {{ value: Value, dtz?: number | null }} verdict
 * @param {Side} mover
 */
export function verdictText({ value, dtz }, mover) {
  if (value === "draw") return "Draw with best play";
  const winner = colourOf(value === "win" ? mover : other(mover));
  return dtz
    ? `${winner} wins: next capture or end within ${plies(dtz)}`
    : `${winner} wins with best play`;
}

/**
 * Whose turn it is and what they must do, or how the game ended.
 * @param {Scene} scene
 */
export function turnText({ over, turn, hands, owes_capture, flies }) {
  const side = colourOf(turn);
  if (over) {
    const reason = {
      "two-men": `${side} has only two men left`,
      blocked: `${side} has no move`,
      counter: "the limit of plies without a capture is reached",
      repetition: "the position has occurred three times",
    }[over.ending];
    return `${over.winner ? `${colourOf(over.winner)} wins` : "Draw"}: ${reason}`;
  }
  if (owes_capture) return `Mill! ${side} takes a man`;
  return `${side} to ${hands[turn] > 0 ? "place" : flies ? "fly" : "move"}`;
}

/** @param {Scene} scene */
export function lastMover({ turn, owes_capture }) {
  return owes_capture ? turn : other(turn);
}

/**
 * The last move, for those who cannot see it.
 * @param {Scene} scene
 */
export function lastMoveText(scene) {
  const { from, to, capture } = partsOf(scene.moves.at(-1) ?? "");
  const deeds = [
    to && (from ? `moved from ${from} to ${to}` : `placed on ${to}`),
    capture && `took ${capture}`,
  ].filter(Boolean);
  return deeds.length > 0 ? `${colourOf(lastMover(scene))} ${deeds.join(" and ")}.` : "";
}
