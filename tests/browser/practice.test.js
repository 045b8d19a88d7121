// Puzzles, on positions that need no table files.

import assert from "node:assert/strict";

import { THROWN_AWAY, WIN_IN_23 } from "./games.js";
import { EVERYONE, story } from "./harness.js";
import { positionOn, query } from "./oracle.js";

story("finding the only winning move", { users: EVERYONE }, async (user) => {
  await user.open("Practice");
  await user.choose("Difficulty", "Medium");
  const { moves, dtz } = await query(user, { position: await positionOn(user) });
  assert.equal(moves.filter(({ value }) => value === "win").length, 1);
  assert(dtz >= 6 && dtz <= 13);
  await user.play(moves.at(-1).move);
  await user.sees("#status", /^That (loses|only draws)/);
  await user.press("Take back");
  await user.press("Show move");
  await user.sees("#notice", `${moves[0].move} wins.`);
  await user.play(moves[0].move);
  await user.sees("#status", /^Solved!/);

  await user.choose("Men", "4");
  const men = [await user.points("blue man"), await user.points("white man")];
  assert.equal(Math.max(...men.map(({ length }) => length)), 4);
});

story("winning against perfect defence", async (user) => {
  await user.open("Practice");
  await user.choose("Task", "Win it");
  const { dtz } = await query(user, { position: await positionOn(user) });
  // The defence lasts exactly as long as the tables say it can.
  for (let left = dtz; left > 0; left -= 2) {
    const answer = await query(user, { position: await positionOn(user) });
    assert.equal(answer.dtz, left);
    await user.play(answer.moves[0].move);
  }
  await user.sees("#status", "Solved! Blue wins: White has only two men left");
});

story("a win in three takes three moves, and a slower one does not count", async (user) => {
  await user.open("Practice");
  await user.choose("Task", "Win in…");
  await user.sees("#task", "Win in 3 moves");
  await user.sees("#status", "Blue to fly and win in 3 moves");
  const answer = async () => query(user, { position: await positionOn(user) });
  for (const dtm of [5, 3, 1]) {
    const { moves } = await answer();
    const slower = moves.find((move) => move.value === "win" && move.dtm > dtm);

    await user.play((slower ?? moves.at(-1)).move);
    await user.sees("#status", slower ? /^That wins, but not in time/ : /^That (loses|only draws)/);
    await user.press("Take back");
    await user.play(moves.find((move) => move.dtm === dtm).move);
  }
  await user.sees("#status", /^Solved! \w+ wins/);
});

story("the score counts each puzzle once, and a reload keeps it with the puzzle", async (user) => {
  await user.open("Practice");
  await user.choose("Difficulty", "Medium");
  const best = async () => (await query(user, { position: await positionOn(user) })).moves;
  await user.play((await best())[0].move);
  await user.sees("#status[data-tone=good]", /^Solved!/);
  await user.press("Next");
  const [position, moves] = [await positionOn(user), await best()];
  await user.play(moves.at(-1).move);
  await user.reload();
  await user.sees("#status[data-tone=bad]", /^That/);
  await user.press("Take back");
  assert.equal(await positionOn(user), position);
  assert(await user.find("radio", "Medium").isChecked());
  await user.play(moves[0].move);
  await user.sees("#score", "Solved at the first try: 1 of 2");
});

story(
  "a puzzle stays if the next one needs tables, and no move is judged against the next",
  async (user) => {
    await user.open("Practice");
    const position = await positionOn(user);
    await user.choose("Men", "7");
    await user.sees("#notice", /needs tables/);
    assert.equal(await positionOn(user), position);
    assert(await user.find("radio", "3").isChecked());

    const { moves } = await query(user, { position });
    await user.whileWaiting(async (user) => {
      await user.press("Next");
      await user.play(moves[0].move);
    });
    await user.sees("#status", "Blue to fly and win");
    await user.sees("#score", /0 of 0/);
  },
);

story(
  "a win that repetition can spoil is not promised, and the defence sees the draw",
  async (user) => {
    const moves = "g4-a4 d2-d3 g1-b4 d3-d2 b4-g1 d2-d3 g1-c4 d3-e3".split(" ");
    const line = {
      start: WIN_IN_23,
      moves,
      rules: { flying: true, draw_after: 100, repetition: true },
    };
    const puzzle = { line, wish: { goal: "win" }, you: "white", progress: "solving" };
    await user.returnWith({ "merels.practice": JSON.stringify({ puzzle, mistakes: [] }) });
    await user.open("Practice");
    await user.sees("#status", "Blue to fly");
    await user.press("Show move");
    await user.sees("#notice", /is the best try/);
    const { value } = await query(user, {
      position: WIN_IN_23,
      moves: [...moves, "c4-g1"].join(" "),
    });
    assert.equal(value, "draw");
    await user.play("c4-g1");
    await user.sees("#status", /^That ends in a draw by repetition/);
  },
);

story("the mistakes of a review are tried again", async (user) => {
  await user.open("Review");
  await user.paste(THROWN_AWAY);
  assert(await user.find("button", "Retry Black's mistakes").isDisabled());
  await user.press("Retry White's mistakes");
  await user.sees("#task", "Do better than a4-b4");
  await user.play("a4-b4");
  await user.sees("#status", /^That loses/);
  await user.press("Show move");
  await user.play(/^(\S+) wins/.exec((await user.texts("#notice"))[0])[1]);
  await user.sees("#status", "Solved! That keeps the win");
});

story(
  "an answer that was shown or analysed earns no point, and none is shown while the next loads",
  async (user) => {
    await user.open("Practice");
    await user.whileWaiting(async (user) => {
      await user.press("Next");
      assert(await user.find("button", "Show move").isDisabled());
    });
    const { moves } = await query(user, { position: await positionOn(user) });
    await user.press("Analyse");
    await user.open("Practice");
    await user.play(moves[0].move);
    await user.sees("#score", /0 of 1$/);
  },
);

story("a draw to hold, and a theme, come with their reasons", async (user) => {
  await user.open("Practice");
  await user.select("Theme", "Two threats");
  await user.choose("Task", "Hold it");
  await user.sees("#rating", /^Difficulty [1-5] of 5$/);
  const { moves } = await query(user, { position: await positionOn(user) });
  assert.deepEqual([moves[0].value, moves[1].value], ["draw", "loss"]);
  await user.play(moves[0].move);
  await user.sees("#status", "Solved! That keeps the draw");
  await user.sees("#puzzle-reasons", /with no other move[^]*Why not[^]*Two threats at once/);
});

story("a win in so many moves has the men that were chosen", async (user) => {
  await user.open("Practice");
  await user.choose("Men", "4");
  await user.choose("Task", "Win in…");
  const men = [await user.points("blue man"), await user.points("white man")];
  assert.equal(Math.max(...men.map(({ length }) => length)), 4);
});

story(
  "the tables on offer are those of the rules that were chosen",
  { flags: ["--men", "5"] },
  async (user) => {
    await user.press("Build the tables");
    await user.sees("#notice", "The tables are built.");
    await user.open("Practice");
    await user.choose("Men", "5");
    await user.flip("Flying");
    await user.press("Get them");
    await user.press("Build the tables");
    await user.sees("#status", "Blue to move and win");
    assert(!(await user.find("switch", "Flying").isChecked()));
  },
);

story("mistakes that are left part way wait, and lead back to their review", async (user) => {
  await user.drop(THROWN_AWAY);
  await user.press("Retry White's mistakes");
  await user.press("Analyse");
  await user.open("Practice");
  await user.choose("Difficulty", "Medium");
  await user.reload();
  await user.press("Go on with the last mistake");
  await user.sees("#task", "Do better than a4-b4");
  await user.press("Back to the review");
  assert.equal(await user.studied(), "g4-a4 d2-g4 a4-b4?? g4-a4xb4");
});
