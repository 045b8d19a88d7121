// Moving men, the computer, undo, and the toolbar.

import assert from "node:assert/strict";

import { OPENING, WIN_IN_23 } from "./games.js";
import { EVERYONE, POINTERS, story } from "./harness.js";

const YELLOW = "rgb(255, 217, 26)";
const MOVING = { moving: true };

/** White has a mill and a loose man on f4. Blue closes a mill on d7. */
const BEFORE_MILL = ["d5", "a1", "d6", "a4", "g1", "a7xg1", "b2", "f4"];

story(
  "placing from the hand, and picking a man up to slide it",
  { users: EVERYONE },
  async (user) => {
    await user.choose("Opponent", "Friend");
    const [hand, board] = await Promise.all(
      ["#seats", "#board"].map((s) => user.page.locator(s).boundingBox()),
    );
    assert(hand.y + hand.height <= board.y, "the men in hand stand above the board");
    await user.tap("hand");
    assert.equal((await user.points("destination")).length, 24);
    await user.play(OPENING[0]);
    assert.equal(await user.page.locator(".seat[data-side=white] .man").count(), 8);
    await user.tap(OPENING[0]);
    await user.sees("#notice", "g1 is not empty, and White still has men to place.");

    await user.play(...OPENING.slice(1));
    await user.tap("f4");
    assert.deepEqual(await user.points("destination"), ["f6", "g4"]);
    assert.equal(await user.style("[data-place=f6]", "backgroundColor", "::after"), YELLOW);
    await user.tap("b2");
    await user.sees("#notice", "That man can go only to a yellow dot.");
    await user.tap("d3");
    await user.sees("#notice", "The man on d3 cannot move: no point next to it is empty.");
    await user.tap("d7");
    await user.sees("#notice", "The man on d7 is White's, but Blue is to move.");
    await user.tap("g4");
    await user.sees("#last-move", "Blue moved from f4 to g4.");
  },
);

story("dragging from the hand and along a line", { users: POINTERS }, async (user) => {
  await user.choose("Opponent", "Friend");
  await user.drag("hand", OPENING[0]);
  await user.play(...OPENING.slice(1));
  // A finger that sets off upwards or downwards scrolls, unless the man is picked up.
  await user.tap("c5");
  await user.drag("c5", "b2");
  await user.sees("#notice", "That man can go only to a yellow dot.");
  await user.drag("c5", "c4");
  await user.play("d6-f6");
  assert.deepEqual(await user.moves(), [...OPENING, "c5-c4", "d6-f6"]);
});

story(
  "a mill is marked, its victims wobble, and undo cancels it",
  { ...MOVING, users: EVERYONE },
  async (user) => {
    await user.choose("Opponent", "Friend");
    await user.play(...BEFORE_MILL, "d7");
    await user.sees("#status", "Mill! Blue takes a man");
    assert.equal(await user.style("#mills polyline", "stroke"), YELLOW);
    assert.deepEqual(await user.points("may be taken"), ["f4"]);
    assert.equal(await user.style("[data-place=f4] .man", "animationName"), "wobble");
    assert.equal(await user.style("[data-place=a4] .man", "animationName"), "none");
    await user.page.emulateMedia({ reducedMotion: "reduce" });
    assert.equal(await user.style("[data-place=f4] .man", "animationName"), "none");
    await user.tap("a4");
    await user.sees(
      "#notice",
      "a4 stands in a mill, and is safe while White has men outside mills.",
    );

    await user.reload();
    await user.sees("#status", "Mill! Blue takes a man");
    await user.press("Undo");
    assert.deepEqual(await user.moves(), BEFORE_MILL);
    await user.press("Undo");
    assert.deepEqual(await user.moves(), BEFORE_MILL.slice(0, -1));
  },
);

story(
  "each level replies, undo takes back both moves, and a reload keeps them",
  { users: EVERYONE },
  async (user) => {
    assert.deepEqual(await user.texts(".seat p"), ["Blue You", "White Computer"]);
    for (const level of ["Easy", "Medium", "Hard"]) {
      await user.choose("Level", level);
      const asked = user.page.waitForRequest(/api\/move/);
      await user.play("d6");
      assert.equal((await asked).postDataJSON().level, level.toLowerCase());
      const [, reply] = await user.moves();
      assert.deepEqual(await user.points("white man, last move"), [reply]);
      await user.reload();
      assert.deepEqual(await user.moves(), ["d6", reply]);
      await user.press("Undo");
      assert.deepEqual(await user.moves(), []);
    }
    await user.choose("You go", "2nd");
    assert.deepEqual(await user.texts(".seat p"), ["Blue Computer", "White You"]);
    assert.equal((await user.points("blue man")).length, 1);
    assert(await user.find("button", "Undo").isDisabled());
  },
);

story("any of the twelve levels can be picked, and is kept", { users: EVERYONE }, async (user) => {
  const list = user.find("combobox", "Level from 1 to 12");
  await user.select("Level from 1 to 12", "5");
  const asked = user.page.waitForRequest(/api\/move/);
  await user.play("d6");
  assert.equal((await asked).postDataJSON().level, "5");
  assert.equal((await user.moves()).length, 2);
  await user.reload();
  assert.equal(await list.inputValue(), "5");
  await user.choose("Level", "Medium");
  assert.deepEqual(await user.texts("#level :checked"), ["7"]);
});

story("the computer's move and capture are animated and stay marked", MOVING, async (user) => {
  await user.study(WIN_IN_23);
  await user.press("Play from here");
  await user.choose("Level", "Medium");
  await user.page.evaluate(() => {
    const { animate } = Element.prototype;
    window.animated = [];
    Element.prototype.animate = function (...args) {
      window.animated.push(this.parentElement.dataset.place);
      return animate.apply(this, args);
    };
  });
  await user.play("g4-e4");
  const [, victim] = /^d2-a4x(..)$/.exec((await user.moves())[1]);
  assert.deepEqual(await user.page.evaluate(() => window.animated), ["e4", "a4", victim]);
  assert.deepEqual(await user.points("last move"), ["a4"]);
  assert.deepEqual(await user.points("just taken"), [victim]);
  await user.sees("#result p", "The computer wins");

  await user.page.emulateMedia({ reducedMotion: "reduce" });
  await user.press("Rematch");
  assert.deepEqual(await user.texts(".seat p"), ["Blue Computer", "White You"]);
  assert.equal((await user.points("blue man")).length, 1);
  assert.equal(await user.page.evaluate(() => window.animated.length), 3);
});

story("hints alone beat the computer", async (user) => {
  await user.study(WIN_IN_23);
  await user.press("Play from here");
  assert.equal(await user.page.locator("#marks > *").count(), 0, "no values show during play");
  while (await user.find("button", "Rematch").isDisabled()) {
    await user.press("Hint");
    const [notice] = await user.texts("#notice");
    assert.equal(await user.page.locator("#marks .arrow").count(), 1);
    await user.play(/^Hint: (\S+)\. No move does better\.$/.exec(notice)[1]);
  }
  await user.sees("#result p", "You win");
});

story("changing the rules in mid-game asks first", { users: EVERYONE }, async (user) => {
  await user.play("d6");
  await user.flip("Flying");
  await user.sees("#question h2", "Change the rules?");
  await user.press("Cancel");
  assert(await user.find("switch", "Flying").isChecked());
  assert.equal((await user.moves()).length, 2);

  await user.select("Draw rules", "Draw: 25 moves or repetition");
  await user.press("Start a new game");
  await user.sees("#counter", "Quiet moves 0 / 25");
  assert.deepEqual(await user.moves(), []);
});

story("with flying off, three men only slide", async (user) => {
  await user.study(WIN_IN_23);
  await user.tap("g4");
  assert.equal((await user.points("destination")).length, 18);
  await user.flip("Flying");
  await user.press("Play from here");
  await user.tap("g4");
  assert.deepEqual(await user.points("destination"), ["f4"]);
});

const FLAGS = ["--no-flying", "--draw-after", "30", "--no-repetition"];
story("the server's flags are a choice of their own", { flags: FLAGS }, async (user) => {
  assert.equal(await user.find("switch", "Flying").isChecked(), false);
  await user.sees("#counter", "Quiet moves 0 / 15");
  await user.select("Draw rules", "Draw: 50 moves or repetition");
  assert.deepEqual(await user.texts("#draws option"), [
    "Draw: 50 moves or repetition",
    "Draw: 25 moves or repetition",
    "Draw: 50 moves only",
    "Draw: 15 moves only",
  ]);
});

story("the page of rules names the colour that begins", async (user) => {
  await user.open("Rules");
  await user.sees("article", /Blue begins[^]*Tips/);
  await user.press("White and black men");
  await user.sees("article", /White begins/);
});

story(
  "a spoilt save starts afresh, and a lost server loses no game",
  { flags: [] },
  async (user, server) => {
    for (const save of ["{", '{"line":{"start":"start","moves":["a1","a1"],"rules":{}}}']) {
      await user.returnWith({ merels: save, "merels.practice": save, "merels.study.a": save });
      await user.sees("#status", "Blue to place");
    }
    await user.play("d6");
    await server.stop();
    await user.hastily((user) => user.press("Hint"));
    await user.sees("#notice", /The server does not answer/);
    assert.equal((await user.moves()).length, 2);
  },
);

story(
  "a newcomer is led through pictures of the rules to the gentlest opponent",
  { users: POINTERS },
  async (user) => {
    await user.sees("#notice p", "New here?");
    await user.press("Learn the rules");
    assert.equal(await user.page.locator("article .diagram").count(), 5);
    await user.press("Play a first game");
    const asked = user.page.waitForRequest(/api\/move/);
    await user.play("d6");
    assert.equal((await asked).postDataJSON().level, "1");
    await user.press("Undo");
    assert.deepEqual(await user.texts("#notice"), [""]);
  },
);
