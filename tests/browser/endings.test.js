// Whole games between two friends, to each kind of end.

import assert from "node:assert/strict";

import {
  FIFTY_QUIET_PLIES,
  OPENING,
  ROUND_TRIP,
  WON_BY_BLOCKING,
  WON_BY_CAPTURE,
} from "./games.js";
import { story } from "./harness.js";

story("a win by capture, and a rematch with the colours changed", async (user) => {
  await user.choose("Opponent", "Friend");
  await user.play(...WON_BY_CAPTURE.slice(0, -2));
  await user.sees("#status", "White to fly");
  await user.play(...WON_BY_CAPTURE.slice(-2));
  await user.sees("#status", "Blue wins: White has only two men left");
  await user.sees("#result p", "Player 1 wins");
  assert.deepEqual(await user.moves(), WON_BY_CAPTURE);

  await user.press("Rematch");
  await user.sees("#status", "Blue to place");
  assert.deepEqual(await user.texts(".seat p"), ["Blue Player 2", "White Player 1"]);
});

story("a win by blocking, named in either pair of colours", async (user) => {
  await user.choose("Opponent", "Friend");
  await user.play(...WON_BY_BLOCKING);
  await user.sees("#status", "White wins: Blue has no move");
  await user.press("White and black men");
  await user.sees("#status", "Black wins: White has no move");
  assert.equal((await user.points("black man")).length, 9);
  await user.reload();
  await user.sees("#status", "Black wins: White has no move");
});

story("a draw by repetition, which the third choice of rules does not have", async (user) => {
  await user.choose("Opponent", "Friend");
  await user.play(...OPENING, ...ROUND_TRIP);
  await user.sees("#warning[role=status]", "A third repetition draws");
  await user.play(...ROUND_TRIP.slice(0, 3));
  await user.sees("#warning", "f6-d6 repeats: a draw");
  await user.play(ROUND_TRIP[3]);
  await user.sees("#status", "Draw: the position has occurred three times");
  await user.sees("#result p", "A draw");

  await user.study("start", { moves: [...OPENING, ...ROUND_TRIP, ...ROUND_TRIP].join(" ") });
  await user.select("Draw rules", "Draw: 50 moves only");
  await user.press("Play from here");
  await user.press("Start a new game");
  await user.play(...ROUND_TRIP);
  await user.sees("#status", "Blue to move");
  await user.sees("#counter", "Quiet moves 6 / 50");
});

story("a draw after fifty quiet plies, with a warning from twenty before", async (user) => {
  await user.choose("Opponent", "Friend");
  await user.select("Draw rules", "Draw: 25 moves or repetition");
  await user.sees("#counter", "Quiet moves 0 / 25");
  await user.play(...OPENING, ...FIFTY_QUIET_PLIES.slice(0, 29));
  await user.sees("#counter", "Quiet moves 14½ / 25");
  await user.play(FIFTY_QUIET_PLIES[29]);
  await user.sees("#counter[data-warns]", "Quiet moves 15 / 25\nDraw in 10 moves");
  await user.play(...FIFTY_QUIET_PLIES.slice(30));
  await user.sees("#status", "Draw: the limit of moves without a capture is reached");
});
