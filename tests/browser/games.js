// Whole games from the empty board, and a few positions and records.

const moves = (text) => text.trim().split(/\s+/);

/** The first player takes seven men. The second flies at the end. */
export const WON_BY_CAPTURE = moves(`
  d5 a1 d6 b4 d7xa1 f4 g7 c5 a7xc5 g4 e5 b6 c5xb4 d2 a1 e3 a4xe3 e3 c5-c4 b6-b4 c4-c5xd2 b4-c4
  e5-e4 e3-d3 e4-e5xc4 d3-f2 d6-b6 f4-g1 b6-d6xg1`);

/** The second player leaves the first no move. */
export const WON_BY_BLOCKING = moves(
  "f6 f4 c5 c4 d3 a1 c3 d6 f2 d2 d5 g4 b2 e3 b6 b4 g1 e5 g1-d1 g4-g1",
);

/** Eighteen placements without a mill. */
export const OPENING = moves("g1 b4 g7 a4 f2 e3 d5 b6 a1 a7 d2 c3 d3 e4 c5 d6 f4 d7");

/** From the opening and back to it. */
export const ROUND_TRIP = moves("c5-c4 d6-f6 c4-c5 f6-d6");

/** From the opening, and never twice through a position. */
export const FIFTY_QUIET_PLIES = moves(`
  c5-c4 d6-f6 d5-c5 b6-d6 d2-b2 d6-b6 c5-d5 e4-e5 b2-d2 e3-e4 d2-b2 f6-d6 g7-g4 d7-g7 c4-c5 e4-e3
  f2-d2 g7-d7 c5-c4 e3-e4 g4-g7 e4-e3 d2-f2 e5-e4 g7-g4 e4-e5 b2-d2 e3-e4 g4-g7 b4-b2 d3-e3 d6-f6
  c4-c5 b6-b4 g1-g4 c3-d3 a1-d1 b4-b6 d1-a1 d3-c3 c5-c4 b2-b4 a1-d1 a4-a1 d5-d6 b4-b2 c4-c5 c3-d3
  c5-d5 a1-a4`);

/** Three men each, so it needs no tables. Only g4-a4 and its like stop the mill on a4. */
export const WIN_IN_23 = "B.WWW.B./.....B../........ w 0,0 0";

export const WIN_IN_23_FEN =
  "********/****@***/*OOO*@*@ w m s 3 0 3 0 0 0 -1 -1 -1 -1 0 0 1 ids:nodes";

/** The third ply throws the win away. */
export const THROWN_AWAY = `[FEN "${WIN_IN_23_FEN}"]
[SetUp "1"]

1. g4-a4 d2-g4 2. a4-b4 g4-a4xb4 0-1
`;

/** The same, given up before the capture. */
export const RESIGNED = `[White "Anna"] [Black "Ben"] [Result "0-1"]\n${THROWN_AWAY.replace(" g4-a4xb4", "")}`;

/** Some slides draw and some lose, and none takes a man. */
export const DRAWN = "..BW..../.......W/.W...WBB w 0,0 0";

/** A win in 43 plies, which needs the tables for five men. */
export const FIVE_EACH = "W......./......BW/BWW.WBBB w 0,0 0";

/** It needs the whole game's tables for its values, but none to be read. */
export const PLAIN_GAME = `b4 f4 d6 d2 a4 c4 d7 d5 f6 b6 a7 a1 g7xd5 d5 e4 g4 d3 e5 e4-e3 e5-e4xe3 \
d3-c3 e4-e5 c3-d3 c4-c5xd3 b4-c4 e5-e4xc4 a4-b4 a1-a4 b4-c4 e4-e5xc4`;

/** Only d2-d5 holds it. */
export const ONE_DRAW = "BBBW..../.....W../W....... w 0,0 0";

const loss = `[White "<b>Eve</b>"] [Black "Ben"] [FEN "${ONE_DRAW}"]\n1. g4-g1 a7-d5 0-1\n\n`;
/** She makes one mistake twice. */
export const SEASON = `${loss}${loss}[White "Ben"] [Black "Al"] [FEN "${ONE_DRAW}"]\n1. d2-d5 1/2-1/2\n`;

export const REPERTOIRE = `[FEN "${WIN_IN_23}"]\n1. g4-a4 d2-d3 (1... d2-g4 2. g1-b4) 2. g1-b4 *`;
