// No work is lost: to reloads, other views, bad pastes, other tabs or a server that stops.

import assert from "node:assert/strict";

import { FIVE_EACH, PLAIN_GAME, THROWN_AWAY, WIN_IN_23, WON_BY_BLOCKING } from "./games.js";
import { story } from "./harness.js";
import { eventually } from "./users.js";

const REVIEWED = "g4-a4 d2-g4 a4-b4?? g4-a4xb4";

story(
  "a review survives a reload and bad pastes, and one that is replaced can be had back",
  async (user) => {
    await user.open("Review");
    await user.paste(THROWN_AWAY);
    for (const text of [
      WIN_IN_23,
      '[Event "x"]',
      "1. d6 d6",
      "localhost/#analysis?position=B.WW",
    ]) {
      await user.paste(text);
      await user.sees("#paste .failure", /no moves to review|is illegal|link is cut short/);
      await user.press("Cancel");
    }
    await user.reload();
    assert.equal(await user.studied(), REVIEWED);
    await user.sees("#status", /^Move 2: White plays a4-b4/);

    await user.paste(PLAIN_GAME);
    await user.sees("#notice", /needs tables/);
    await user.press("Earlier studies");
    await user.press(/^g4-a4 d2-g4/);
    assert.equal(await user.studied(), REVIEWED);
  },
);

story("a pasted record's fault names the side and the move as the record does", async (user) => {
  await user.open("Analysis");
  await user.paste("1. a7 d6 2. g1 d5 3. b2 d7 4. g4");
  await user.sees("#paste .failure", /^Line 1, move 3: d7 is illegal: Black has closed a mill/);
  assert.deepEqual(await user.texts(".seat strong"), ["White", "Black"]);
  await user.press("Cancel");
  assert.deepEqual(await user.texts(".seat strong"), ["Blue", "White"]);
});

story(
  "the editor keeps its position, counts the hands, and changes nothing unasked",
  async (user) => {
    await user.study(WIN_IN_23, { moves: "g4-a4 d2-g4" });
    await user.press("Set up");
    await user.press("Done");
    assert.equal(await user.studied(), "g4-a4 d2-g4");

    await user.press("Set up");
    await user.press("Start");
    await user.tap("d6");
    await user.open("Rules");
    await user.open("Analysis");
    await user.drop("nonsense");
    await user.press("Cancel");
    await user.study(FIVE_EACH);
    await user.press("Earlier studies");
    await user.press(/^g4-a4 d2-g4/);
    await user.reload();
    assert.deepEqual(await user.points("blue man"), ["d6"]);
    assert.equal(await user.find("spinbutton", "Blue in hand").inputValue(), "8");
    await user.press("Done");
    await user.sees("#status", "White to place");
  },
);

story("a change of rules asks before it clears a finished game", async (user) => {
  await user.choose("Opponent", "Friend");
  await user.play(...WON_BY_BLOCKING);
  await user.flip("Flying");
  await user.press("Cancel");
  assert.deepEqual(await user.moves(), WON_BY_BLOCKING);
});

story("a tab that stands open follows the other's game, and overwrites nothing", async (user) => {
  await user.play("d6");
  const other = await user.newTab();
  await other.play((await other.points("empty"))[0]);
  const moves = await other.moves();
  assert.equal(moves.length, 4);
  await eventually(async () => assert.deepEqual(await user.moves(), moves));
  await user.choose("Level", "Medium");
  await user.reload();
  assert.deepEqual(await user.moves(), moves);
});

story("two tabs add to one study, or each keep their own", async (user) => {
  await user.study(WIN_IN_23, { moves: "g4-a4" });
  const other = await user.newTab("#analysis");
  await other.play("d2-g4");
  await eventually(async () => assert.equal(await user.studied(), "g4-a4 d2-g4"));
  await user.play("d2-d3");
  await eventually(async () => assert.equal(await other.studied(), "g4-a4 d2-g4 (d2-d3)"));
  await user.press("Comment");
  await other.play("g1-b4");
  await user.type(user.page.locator("#comment textarea"), "mine");
  await user.press("Save");
  await eventually(async () =>
    assert.equal(await other.studied(), "g4-a4 d2-g4 (d2-d3 {mine}) g1-b4"),
  );
  await other.study(FIVE_EACH);
  await user.open("Review");
  await user.reload();
  assert.match(await user.studied(), /^g4-a4 d2-g4\?* \(d2-d3 {mine}\) g1-b4\?*$/);
});

story(
  "the computer moves once a stopped server is back, whose flags the next game takes",
  { flags: [] },
  async (user, server) => {
    await server.stop();
    await user.hastily((user) => user.play("d6"));
    await user.sees("#notice", /The server does not answer/);
    assert.doesNotMatch((await user.texts("#status"))[0], /thinking/);
    await server.start(["--no-flying"]);
    await user.settle();
    assert.equal((await user.moves()).length, 2);
    assert.deepEqual(await user.texts("#notice"), [""]);
    assert(await user.find("switch", "Flying").isChecked());
    await user.press("New game");
    await user.press("Start a new game");
    assert(!(await user.find("switch", "Flying").isChecked()));
  },
);
