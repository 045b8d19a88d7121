// The server's list of legal moves, sorted into what can be picked up, reached and taken.

import { partsOf } from "../lines.js";

/** @import { Stage } from "../types.js" */

/** Where a placed man comes from. */
export const HAND = "hand";

/** @param {Stage} stage */
export function choicesOn({ scene, play }) {
  const moves = (scene && play ? scene.legal : []).map((move) => ({ move, ...partsOf(move) }));
  const steps = moves.filter(({ to }) => to);
  return {
    /** @param {string} place A point, or the hand. */
    canPick: (place) => steps.some(({ from = HAND }) => from === place),
    /** @type {(place: string | null, point: string) => string | undefined} */
    step: (place, point) =>
      steps.find(({ from = HAND, to }) => from === place && to === point)?.move,
    /** @param {string} point */
    removal: (point) => moves.find(({ capture }) => capture === point)?.move,
  };
}
