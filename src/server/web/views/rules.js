// The page of rules, which explains the game in Play with a picture for each step.

import { diagram } from "../board/diagram.js";
import { fill, find, onClick } from "../dom.js";
import { gameOf } from "../facts.js";
import { act } from "../queue.js";
import { firstGame, play } from "./play.js";

/** @import { View } from "../types.js" */

/** @type {Record<string, { first: string, second: string, move?: string, mill?: string }>} */
const PICTURES = {
  place: { first: "d6 b4", second: "f4 d2", move: "g7" },
  take: { first: "a7 d7 g7 b4", second: "f4 d2 c3", move: "g7xd2", mill: "a7 d7 g7" },
  slide: { first: "a7 d7 g4 b4 d3", second: "f4 c3 d6 g1 a1", move: "g4-g7" },
  fly: { first: "a7 d7 c3", second: "f4 d2 b4 g1 e5", move: "c3-g7" },
  end: { first: "a1 b4 g4 d6 b6 f6", second: "a4 a7 d7 g7" },
};

onClick("#first-game", () => act(firstGame));

/** @type {View} */
export const rules = {
  ...play,
  catchUp() {},

  render() {
    const game = gameOf(play.rules());
    for (const [name, { first, second, move, mill }] of Object.entries(PICTURES)) {
      const men = Object.fromEntries([
        ...first.split(" ").map((point) => [point, "white"]),
        ...second.split(" ").map((point) => [point, "black"]),
      ]);
      fill(find(`[data-picture=${name}]`), [game], () => [
        diagram(game, men, {
          moves: move ? [["win", move]] : [],
          mills: mill ? [mill.split(" ")] : [],
        }),
      ]);
    }
  },
};
