// The other games of the family.

import assert from "node:assert/strict";

import { EVERYONE, story } from "./harness.js";
import { TouchUser } from "./users.js";

/** Twenty-four placements without a mill, diagonals included. */
const FULL_BOARD = "a7 d7 g7 g4 g1 d1 a1 a4 d6 b6 f4 f6 d2 f2 b4 b2 c5 d5 e5 e4 e3 d3 c3 c4".split(
  " ",
);

story("twelve men fit a phone, and a diagonal is a line", { users: [TouchUser] }, async (user) => {
  await user.select("Game", "Twelve Men's Morris");
  assert.equal(await user.page.locator("#lines > *").count(), 20);
  const [seat, last] = await Promise.all(
    [".seat", ".seat .man:nth-child(12)"].map((s) => user.page.locator(s).first().boundingBox()),
  );
  assert(last.x + last.width <= seat.x + seat.width);
  await user.play("g7");
  assert.equal((await user.moves()).length, 2);
  await user.press("Undo");
  await user.choose("Opponent", "Friend");
  await user.play("g7", "a1", "f6", "d1", "e5");
  await user.reload();
  await user.sees("#status", "Mill! Blue takes a man");
  await user.open("Rules");
  await user.sees(
    "article",
    /Twelve Men's Morris[^]*12 men[^]*diagonals[^]*has no move, and loses/,
  );
});

story("a full board loses or draws, and links and records carry the game", async (user) => {
  await user.study("start", { variant: "twelve", moves: FULL_BOARD.join(" ") });
  await user.sees("#status", "White wins: Blue has no move");
  await user.study("start", {
    variant: "morabaraba",
    take_from_mills: true,
    moves: FULL_BOARD.join(" "),
  });
  for (const what of ["link", "record"]) {
    await user.press(`Copy ${what}`);
    await user.select("Game", "Nine Men's Morris");
    await user.flip("Take from mills");
    await user.sees("#status", "Blue to place");
    await user.paste(await user.clipboard());
    await user.sees("#status", "Draw: the board is full");
    assert(await user.find("switch", "Take from mills").isChecked());
  }
});

story("in Lasker Morris a turn places or moves", { users: EVERYONE }, async (user) => {
  await user.choose("Opponent", "Friend");
  await user.select("Game", "Lasker Morris");
  await user.play("d6", "f4");
  await user.sees("#status", "Blue to place or move");
  await user.tap("d6", "a1");
  await user.sees("#notice", /^That man can go only to a yellow dot/);
  await user.tap("d5", "f4", "f4", "g4");
  assert.deepEqual(await user.moves(), ["d6", "f4", "d6-d5", "g4"]);
});

story("each game has tables of its own", { flags: ["--men", "5"] }, async (user) => {
  await user.study("W......./......BW/BWW.WBBB w", { variant: "twelve" });
  await user.press("Build the tables");
  await user.sees("#status", /^Blue to move\. (Draw|\w+ wins)/);
  await user.select("Game", "Nine Men's Morris");
  await user.sees("#notice", /needs tables/);
  assert.equal((await user.points(" man")).length, 10);
});

story("tournament Morabaraba bans a return, says why, and keeps its rules", async (user) => {
  const before = "W..B...W/W..B.BWW/....B... w";
  await user.study(before, { variant: "morabaraba" });
  await user.select("Game", "Tournament Morabaraba");
  await user.play("b2-a1xe3");
  await user.sees("#quiet-count", /0\s\/\s5$/);
  await user.play("g4-g1");
  await user.press("Copy link");
  await user.visit(await user.clipboard());
  await user.sees("#warning", "a1-b2 is banned\nDraw in 4½ moves");
  await user.tap("a1", "b2");
  await user.sees("#notice", /has just left the mill on b2/);

  await user.press("More rules");
  await user.flip("Return ban");
  await user.press("Close");
  await user.sees("#warning", "Draw in 4½ moves");
  assert.equal(await user.page.locator("#game").inputValue(), "morabaraba");
});
