// Values, moves and results in plain words. Players count in moves, so no sentence has plies.

import { partsOf } from "./lines.js";
import { showsBlue } from "./state.js";

/** @import { Scene, Side, Verdict } from "./types.js" */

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

/** @type {(you: Side, yours: string, theirs: string) => Record<Side, string>} */
export const seated = (you, yours, theirs) =>
  you === "white" ? { white: yours, black: theirs } : { white: theirs, black: yours };

/** @param {number} plies As a number of moves by each side, such as 12 or 12½. */
export const inMoves = (plies) => (plies === 1 ? "½" : `${plies >> 1}${plies % 2 ? "½" : ""}`);

/** @param {number} plies */
export const movesEach = (plies) => `${inMoves(plies)} ${plies > 2 ? "moves" : "move"}`;

/** @param {number} plies Of which the winner makes the last. Its own are counted. */
export const winnersMoves = (plies) => movesEach(plies + (plies % 2));

/**
 * How far off the end is, or else the next capture.
 * @param {Verdict} verdict
 */
export function distanceText({ dtz, dtm, dtm_exact }) {
  if (dtm) return `in ${winnersMoves(dtm)}${dtm_exact ? "" : " or more"}`;
  return dtz ? `with a capture or the end within ${winnersMoves(dtz)}` : "with best play";
}

/**
 * @param {Verdict} verdict
 * @param {Side} mover
 */
export function verdictText(verdict, mover) {
  if (verdict.value === "draw") return "Draw with best play";
  return `${colourOf(verdict.value === "win" ? mover : other(mover))} wins ${distanceText(verdict)}`;
}

/**
 * @param {NonNullable<Scene["over"]>["ending"]} ending
 * @param {Side} turn
 */
export function endingText(ending, turn) {
  return {
    "two-men": `${colourOf(turn)} has only two men left`,
    blocked: `${colourOf(turn)} has no move`,
    "full-board": "the board is full",
    counter: "the limit of moves without a capture is reached",
    repetition: "the position has occurred three times",
  }[ending];
}

/**
 * Whose turn it is and what they must do, or how the game ended.
 * @param {Scene} scene
 */
export function turnText({ over, turn, hands, owes_capture, flies, legal }) {
  if (over) {
    const result = over.winner ? `${colourOf(over.winner)} wins` : "Draw";
    return `${result}: ${endingText(over.ending, turn)}`;
  }
  if (owes_capture) return `Mill! ${colourOf(turn)} takes a man`;
  const mayMove = legal.some((move) => partsOf(move).from);
  const deeds = [hands[turn] > 0 && "place", mayMove && (flies ? "fly" : "move")];
  return `${colourOf(turn)} to ${deeds.filter(Boolean).join(" or ")}`;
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
