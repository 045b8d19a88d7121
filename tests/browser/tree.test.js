// A game as a tree: side lines, comments and tags, in and out of the page.

import assert from "node:assert/strict";

import { DRAWN, OPENING, PLAIN_GAME, ROUND_TRIP, THROWN_AWAY, WIN_IN_23 } from "./games.js";
import { story } from "./harness.js";
import { query } from "./oracle.js";

const ANNOTATED = `[White "Åsa \\"Mill\\" Öberg"] [Date "2024.05.01"]
{Round 1} 1. d6! {The centre; "best" (I think)} f4 (1... b4?! 2. d2 (2. f4 {or} d2) 2... g4) (1... d2) 2. d5 0-1`;
const ANNOTATED_SHOWN =
  '{Round 1} d6! {The centre; "best" (I think)} f4 (b4?! d2 (f4 {or} d2) g4) (d2) d5';

async function paste(user, text, view = "Analysis") {
  await user.open(view);
  await user.paste(text);
}

story("a side line leaves the game whole, and can be left, promoted and deleted", async (user) => {
  await paste(user, PLAIN_GAME);
  await user.goTo("d2");
  await user.play("g1", "d1");
  const branched = PLAIN_GAME.replace("a4", "a4 (g1 d1)");
  await user.reload();
  assert.equal(await user.studied(), branched);
  await user.sees("#study-moves [aria-current]", "d1");
  await user.press("Back to the game");
  await user.sees("#study-moves [aria-current]", "d2");

  await user.goTo("d1");
  await user.press("Promote");
  assert.equal(await user.studied(), `b4 f4 d6 d2 g1 (${PLAIN_GAME.slice(12)}) d1`);
  await user.goTo("c4");
  await user.press("Promote");
  await user.goTo("g1");
  await user.press("Delete from here");
  await user.press("Cancel");
  assert.equal(await user.studied(), branched);
  await user.press("Delete from here");
  await user.press("Delete");
  assert.equal(await user.studied(), PLAIN_GAME);
});

story("half a move is no side line, and another capture is", async (user) => {
  await paste(user, PLAIN_GAME);
  await user.goTo("a1");
  await user.tap("g7");
  await user.reload();
  await user.sees("#status", /^Mill! White takes/);
  await user.tap("d5");
  assert.equal(await user.studied(), PLAIN_GAME);
  await user.press("Back");
  await user.play("g7xa1");
  assert.equal(await user.studied(), PLAIN_GAME.replace("g7xd5", "g7xd5 (g7xa1)"));
});

story(
  "side lines, comments, marks and tags survive a record, a link and a reload",
  async (user) => {
    await paste(user, ANNOTATED);
    assert.equal(await user.studied(), ANNOTATED_SHOWN);
    await user.goTo("g4");
    await user.press("Comment");
    await user.type(user.page.locator("#comment textarea"), "<b>&x=1 ü");
    await user.choose("Mark", "!?");
    await user.press("Save");
    await user.press("Tags");
    await user.page.locator("#tags textarea").evaluate((field) => (field.value += "\nSite: Bern"));
    await user.press("Save");
    await user.reload();
    const shown = ANNOTATED_SHOWN.replace("g4", "g4!? {<b>&x=1 ü}");
    assert.equal(await user.studied(), shown);

    await user.press("Copy record");
    const record = await user.clipboard();
    for (const tag of ['Date "2024.05.01"', 'Site "Bern"', 'Result "0-1"'])
      assert(record.includes(tag), tag);
    await user.press("Copy link");
    for (const text of [record, (await user.clipboard()).replace("http://", "")]) {
      await user.visit("#play");
      await user.returnWith({});
      await paste(user, text);
      assert.equal(await user.studied(), shown);
      await user.sees(".seat[data-side=white] .player", 'Åsa "Mill" Öberg');
      await user.press("Copy record");
      assert.equal(await user.clipboard(), record);
    }
  },
);

story("a record that plays on past a draw is shown whole, and says so", async (user) => {
  const moves = [...OPENING, ...ROUND_TRIP, ...ROUND_TRIP, "c5-c4", "d6-f6"].join(" ");
  await paste(user, moves);
  assert.equal(await user.studied(), moves);
  await user.sees("#status", /plays on past a draw: the position has occurred three times/);
});

story("a bad game blocks no other, and a bad side line becomes a comment", async (user) => {
  await paste(user, "1. d6 d6 *\n\n1. d6 f4 (1... d6 2. a1) *");
  assert.equal(await user.studied(), "d6 f4 {1... d6 2. a1}");
  await user.sees("#notice", /Game 1 cannot be read.*side line/);
  assert.equal(await user.find("spinbutton", "Which of the 2 games").inputValue(), "2");
});

story("a won position shows its best line, to step into or to play out", async (user) => {
  await user.study(DRAWN);
  assert.deepEqual(await user.texts("#best-line li"), []);
  await user.study(WIN_IN_23);
  const { line } = await query(user, { position: WIN_IN_23, line: true });
  assert.deepEqual(await user.texts("#best-line li"), line);
  await user.use(user.page.locator("#best-line li button").nth(line.length - 4));
  assert.equal(await user.studied(), line.join(" "));
  assert.deepEqual(await user.texts("#best-line li"), line.slice(-3));
  await user.press("Play it out");
  await user.sees("#status", "Blue wins: White has only two men left");
});

story("a mistake has its refutation, and the board marks its flight", async (user) => {
  await paste(user, THROWN_AWAY, "Review");
  assert.equal(await user.studied(), "g4-a4 d2-g4 a4-b4?? g4-a4xb4");
  await user.sees("#summary", /^The game was decided at move 2: White's a4-b4/);
  assert.doesNotMatch(await user.page.locator("body").innerText(), /\bpl(y|ies)\b/i);
  await user.goTo("a4-b4");
  await user.sees("#reasons", /g4-a4xb4.*would have won in/);
  assert.deepEqual(await user.points("played: loss from a4"), ["b4"]);
  assert.equal(await user.page.locator("#marks [data-value=loss] .arrow").count(), 1);
  const { line } = await query(user, {
    position: WIN_IN_23,
    moves: "g4-a4 d2-g4 a4-b4",
    line: true,
  });
  assert.deepEqual(await user.texts("#best-line li"), line);
  await user.use(user.page.locator("#best-line li button").first());
  await user.sees("#status", /^Black wins/);
  await user.press("White and black men");
  await user.sees("#summary", /Blue's a4-b4/);
});

story("where only the capture was wrong, the board marks the captures", async (user) => {
  const position = "W.W.B.../....B.../BW.....B w 0,0 0";
  const { moves } = await query(user, { position });
  const [best] = moves;
  const wrong = moves.findLast(({ move }) => move.startsWith(best.move.slice(0, -2)));
  assert.notEqual(wrong.value, best.value);
  await paste(user, `${position}\n${wrong.move}`, "Review");
  await user.goTo(wrong.move);
  assert.deepEqual(await user.points(`played: ${wrong.value} if taken`), [wrong.move.slice(-2)]);
  assert((await user.points(`, ${best.value} if taken`)).includes(best.move.slice(-2)));
});
