// Analysis, review and practice, on positions that need no table files.

import assert from "node:assert/strict";

import { DRAWN, THROWN_AWAY, WIN_IN_23, WIN_IN_23_FEN } from "./games.js";
import { query } from "./oracle.js";
import { EVERYONE, story } from "./harness.js";

const WON_IN_23 = "wins in 12 moves";

story("every move shows its value in the list and on the board", async (user) => {
  const position = ".B....../.W.BBW../.W...W.. w 0,0 0";
  await user.study(position);
  const { moves } = await query(user, { position });
  // The API sorts by the next capture. The page has the draws first, and then the slowest losses.
  const listed = moves.toSorted((one, other) => (other.dtm ?? 999) - (one.dtm ?? 999));
  assert.notDeepEqual(listed, moves);
  assert.deepEqual(
    await user.texts("#ranking b"),
    listed.map(({ move }) => move),
  );
  const words = (await user.texts("#ranking .value")).map((word) => word.toLowerCase());
  assert.deepEqual(
    words,
    moves.map(({ value }) => value),
  );
  const letters = await user.page.locator(".mark").allTextContents();
  assert.deepEqual(
    letters,
    moves.map(({ value }) => value[0].toUpperCase()),
  );
  const [from, to] = moves[0].move.split(/[-x]/);
  assert((await user.points(`${moves[0].value} from ${from}`)).includes(to));

  await user.study(WIN_IN_23);
  await user.sees("#status", `Blue to fly. Blue ${WON_IN_23}`);
  await user.sees("#ranking li:first-child", /g4-a4\s+Win\s+in 12 moves/);

  await user.tap("g4");
  assert.deepEqual(await user.points("destination, win"), ["a4"]);
  assert.equal((await user.points("destination, loss")).length, 17);
});

story("drawing moves sort by their grade", async (user) => {
  await user.study(DRAWN);
  const byName = await user.texts("#ranking li:has([data-value=draw]) b");
  await user.flip("Sort draws by traps");
  const { traps } = await query(user, { position: DRAWN, traps: true });
  traps.sort((one, other) => other.grade - one.grade);
  const byTraps = await user.texts("#ranking li:has([data-value=draw]) b");
  assert.deepEqual(
    byTraps,
    traps.map(({ move }) => move),
  );
  assert.notDeepEqual(byTraps, byName);
  const [detail] = await user.texts("#ranking li:has([data-value=draw]) small");
  const [{ grade, losing_replies, replies }] = traps;
  assert.equal(detail, `grade ${grade}: ${losing_replies} of ${replies} replies lose`);
});

story("stepping through a line, and branching from it", { users: EVERYONE }, async (user) => {
  await user.study(WIN_IN_23);
  await user.press(/^g4-a4/);
  await user.play("d2-g4", "g1-b4");
  await user.press("First move");
  assert.deepEqual(await user.points("blue man"), ["g1", "g4", "g7"]);
  await user.press("Last move");
  await user.press("Back");
  await user.reload();
  await user.sees("#study-moves [aria-current]", "d2-g4");
  await user.page.keyboard.press("ArrowLeft");
  await user.sees("#study-moves [aria-current]", "g4-a4");
  await user.press("Forward");
  await user.play("a4-b4");
  assert.equal(await user.studied(), "g4-a4 d2-g4 g1-b4 (a4-b4)");

  await user.flip("Flying");
  await user.sees("#question p", /no flying/);
  await user.press("Keep only the position");
  await user.sees("#status", /^White to move/);
});

story(
  "setting up a position, with its faults named in the colours shown",
  { users: EVERYONE },
  async (user) => {
    await user.open("Analysis");
    await user.press("Set up");
    await user.press("Clear");
    await user.tap("g7", "g4", "g1", "d5", "d5");
    await user.choose("Put down", "White");
    await user.tap("a7", "a1");
    await user.press("Done");
    await user.sees("#notice", /needs at least three men, but White has 2/);
    await user.tap("d2");
    await user.type(user.find("spinbutton", "Quiet moves"), "38.5");
    await user.press("Done");
    await user.sees("#status", `Blue to fly. Blue ${WON_IN_23}`);
    await user.sees("#counter", "Quiet moves 38½ / 50");
  },
);

story("pasted positions and records show in white and black", async (user) => {
  await user.open("Analysis");
  await user.paste("WWWWWWWW/WW....../BBB..... w");
  await user.sees("#paste .failure", /White has 10 men/);
  assert.match(await user.page.locator("#paste textarea").inputValue(), /^WWWWWWWW/);
  await user.press("Cancel");
  await user.paste("white a1 z9 black b2");
  await user.sees("#paste .failure", /^z9 is not a point/);
  await user.press("Cancel");
  for (const text of [WIN_IN_23_FEN, "white g7 g4 g1 black a7 a1 d2 turn white"]) {
    await user.paste(text);
    await user.sees("#status", `White to fly. White ${WON_IN_23}`);
    assert.deepEqual(await user.points("black man"), ["a1", "a7", "d2"]);
  }
  await user.paste("1. 5 14 2. 8 11 3. 2x11 15");
  assert.deepEqual(await user.texts("#study-moves button"), [
    "d6",
    "f4",
    "d5",
    "b4",
    "d7xb4",
    "g4",
  ]);
  await user.open("Play");
  await user.sees("#status", "White to place");
});

story("a copied position, record or link brings the same back", async (user) => {
  await user.study(WIN_IN_23, { moves: "g4-a4", draw_after: "50" });
  const copied = {};
  for (const what of ["position", "FEN", "record", "link"]) {
    await user.press(`Copy ${what}`);
    await user.sees("#notice", new RegExp(`^Copied the ${what}\\.`));
    copied[what] = await user.clipboard();
  }
  assert.equal(copied.position, "B.W.W.BW/.....B../........ b 0,0 1");
  for (const [what, text] of Object.entries(copied)) {
    await user.study(DRAWN);
    await user.paste(text);
    await user.sees("#counter", `Quiet moves ½ / ${["record", "link"].includes(what) ? 25 : 50}`);
    await user.sees("#status", /wins in 11 moves/);
  }
});

story("a game is reviewed with one click, in its own colours", async (user) => {
  await user.choose("Opponent", "Friend");
  await user.study(WIN_IN_23);
  await user.press("Play from here");
  await user.play("g4-a4", "d2-g4", "a4-b4", "g4-a4xb4");
  await user.press("Review game");
  await user.sees(
    "#status",
    "Move 2: Blue plays a4-b4, and turns a win into a loss. Blue loses in 1 move",
  );
  await user.sees("#summary", /Blue/);
  assert.doesNotMatch(await user.page.locator("body").innerText(), /Black/);
});

story(
  "the strip marks the deciding move, and a click shows what would have held",
  { users: EVERYONE },
  async (user) => {
    await user.open("Review");
    await user.paste(THROWN_AWAY);
    await user.sees("#study-moves [data-flaw=deciding]", "a4-b4");
    const plot = await user.page.locator("#strip .value-line").getAttribute("d");
    assert.deepEqual(plot.match(/(?<=V)[-.\d]+/g).map(Math.sign), [-1, -1, -1, 1, 1]);
    await user.press("Last move");
    await user.sees("#status", "Black wins: White has only two men left");

    await user.press("Deciding move");
    await user.sees("#status", "Before a4-b4: White could have kept the win");
    const { moves } = await query(user, { position: WIN_IN_23, moves: "g4-a4 d2-g4" });
    const wins = moves.filter(({ value }) => value === "win").map(({ move }) => move);
    assert.deepEqual(await user.texts("#held button"), wins);
    assert.deepEqual(await user.points("white man"), ["a4", "g1", "g7"]);
    await user.use(user.page.locator("#held button").first());
    await user.sees("#status", /^Black to fly\. White wins/);
  },
);

story("a dropped file is reviewed, and its text stays text", async (user) => {
  const name = "<img src=x onerror=alert(1)> Black";
  const text = `[White "${name}"]\n${THROWN_AWAY}\n${THROWN_AWAY.replace(/2\..*/, "*")}`;
  await user.drop(text);
  await user.sees(".seat[data-side=white] .player", name);
  assert.equal(await user.page.locator("main img").count(), 0);
  await user.page.locator("#strip").click({ position: { x: 2, y: 30 } });
  await user.sees("#status", "White to fly. White wins in 12 moves");

  await user.type(user.find("spinbutton", "Which of the 2 games"), "2");
  await user.page.keyboard.press("Enter");
  await user.sees("#study-moves", /^g4-a4\s+d2-g4$/);
  await user.press("Analyse");
  await user.sees("#study-moves [aria-current]", "d2-g4");
});
