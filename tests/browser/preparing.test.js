// "Why?", the report on a file of games, and the drill of a repertoire.

import assert from "node:assert/strict";

import { ONE_DRAW, REPERTOIRE, SEASON, WIN_IN_23 } from "./games.js";
import { POINTERS, story } from "./harness.js";
import { query } from "./oracle.js";

story(
  "Why? stands beside the best move, and gives the API's reasons",
  { users: POINTERS },
  async (user) => {
    await user.study(WIN_IN_23, { colours: "white" });
    const { why } = await query(user, { position: WIN_IN_23, why: true });
    await user.use(user.page.locator("#ranking li:first-child").getByText("Why?"));
    await user.sees("#why", /^Why g4-a4\? White wins in 12 moves\./);
    const [text] = await user.texts("#why");
    for (const { reasons } of [why, ...why.alternatives])
      assert(text.includes(reasons.join(" ")), text);
    await user.play("g4-a4");
    assert(await user.page.locator("#why").isHidden());
  },
);

story("a file of games gives the report, whose positions open or become puzzles", async (user) => {
  await user.drop(`${SEASON}\n1. d6 d6 *`);
  await user.sees("#season", /Report on 4 games[^]*One game cannot be read/);
  await user.select("Player", "<b>Eve</b>");
  await user.sees("#season .lesson", /^2 times as White: g4-g1[^]*held by: d2-d5[^]*Two threats/);
  assert.equal(await user.page.locator("#season b b").count(), 0);
  await user.use(user.page.locator("#season .lesson").getByText("Analyse"));
  await user.sees("#status", "White to fly. Draw with best play");
  await user.press("Practise these");
  await user.sees("#task", "Do better than g4-g1");
  await user.open("Review");
  await user.press("Repertoire as White");
  await user.sees("#drill h2", "Repertoire for White");
});

story(
  "a pasted repertoire is drilled, and what was missed comes first",
  { users: POINTERS },
  async (user) => {
    await user.open("Practice");
    await user.choose("Practise", "Repertoire");
    await user.paste(REPERTOIRE);
    await user.sees("#drill-progress", "0 of 3 positions known, 0 to repeat");
    await user.play("g4-a4");
    await user.sees("#last-move", /from d2 to d3/);
    await user.play("g1-b4");
    await user.sees("#status", "That is the end of this line");

    await user.press("Next line");
    await user.play("g4-a4");
    await user.sees("#last-move", /from d2 to g4/);
    await user.play("a4-b4");
    await user.sees("#status", "a4-b4 loses. Your repertoire plays g1-b4");
    await user.sees("#correction", /An open mill/);
    await user.press("Try again");
    await user.play("g1-b4");
    await user.reload();
    await user.sees("#drill-progress", "2 of 3 positions known, 1 to repeat");
    await user.play("g4-a4");
    await user.sees("#last-move", /from d2 to g4/);
  },
);

story("a repertoire is made from a position, and says what it covers", async (user) => {
  await user.study(ONE_DRAW);
  await user.visit("#drill");
  await user.flip("From the position in Analysis");
  await user.press("Make one for Blue");
  await user.sees(
    "#drill-progress",
    /^0 of \d+ positions known[^]*covers \d+%, \d+%,? and \d+% of the replies/,
  );
  await user.press("Show move");
  await user.sees("#notice", "Your repertoire plays d2-d5.");
});
