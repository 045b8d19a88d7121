// A game as it was played is changed only by an action that says so, and nothing that was made is lost.

import assert from "node:assert/strict";
import { readFile } from "node:fs/promises";

import {
  OPENING,
  PLAIN_GAME,
  RESIGNED,
  ROUND_TRIP,
  THROWN_AWAY,
  WIN_IN_23,
  WON_BY_BLOCKING,
} from "./games.js";
import { otherBrowser, story } from "./harness.js";
import { query } from "./oracle.js";

async function record(user) {
  await user.press("Copy record");
  await user.sees("#notice", /^Copied/);
  return user.clipboard();
}

async function comment(user, text) {
  await user.press("Comment");
  await user.type(user.page.locator("#comment textarea"), text);
  await user.press("Save");
}

story("moves after a resigned game are a side line, until Promote asks", async (user) => {
  await user.drop(RESIGNED);
  await user.press("Play it out");
  await user.sees("#status", /^Black wins/);
  assert.match(await user.studied(), /^g4-a4 d2-g4 a4-b4\?\? \(a4-b4 g4-a4x..\)$/);
  assert.match(await record(user), /\[Result "0-1"\][^]*\) 0-1\s*$/);
  await user.press("Promote");
  await user.sees("#question p", /its result is taken off/);
  await user.press("Promote");
  assert.match(await user.studied(), /^g4-a4 d2-g4 a4-b4\?\? g4-a4x..$/);
});

story("tags outlast a click on the best line", async (user) => {
  await user.study(WIN_IN_23);
  await user.press("Tags");
  await user.type(user.page.locator("#tags textarea"), "White: Anna");
  await user.press("Save");
  await user.use(user.page.locator("#best-line li button").first());
  await user.sees(".seat[data-side=white] .player", "Anna");
});

story("a game keeps its players", async (user) => {
  await user.choose("Opponent", "Friend");
  await user.play(...WON_BY_BLOCKING);
  await user.choose("Opponent", "Computer");
  await user.press("Cancel");
  await user.sees("#result p", "Player 2 wins");
  await user.press("Undo");
  await user.choose("Opponent", "Computer");
  await user.press("Start a new game");
  assert.deepEqual(await user.moves(), []);
});

story("Back closes a question, which then changes nothing", async (user) => {
  await user.open("Rules");
  await user.open("Play");
  await user.play("d6");
  await user.press("New game");
  await user.goBack();
  assert.equal(await user.page.locator("dialog[open]").count(), 0);
  await user.open("Play");
  assert.equal((await user.moves()).length, 2);
});

story("Back and Forward go between studies, whatever was played in them", async (user) => {
  await user.study(WIN_IN_23, { moves: "g4-a4" });
  await user.play("d2-g4");
  await user.paste(PLAIN_GAME);
  await user.press("Back");
  await user.open("Analysis");
  await user.goBack();
  assert.equal(await user.studied(), "g4-a4 d2-g4");
  await user.page.goForward();
  await user.nextFrame();
  assert.equal(await user.studied(), PLAIN_GAME);
});

story("a comment stays with its game of a file, and a drop does not disturb it", async (user) => {
  await user.open("Analysis");
  await user.drop(`${THROWN_AWAY}\n${RESIGNED}`);
  await user.press("Comment");
  await user.type(user.page.locator("#comment textarea"), "mine");
  await user.drop(PLAIN_GAME);
  await user.press("Save");
  for (const game of ["2", "1"]) {
    await user.type(user.find("spinbutton", "Which of the 2 games"), game);
    await user.page.keyboard.press("Enter");
    await user.nextFrame();
  }
  assert.match(await user.studied(), /g4-a4xb4 {mine}$/);
});

story("a paste that is cancelled while it is read stays shut", async (user) => {
  await user.study(WIN_IN_23, { moves: "g4-a4" });
  await user.press("Paste");
  await user.type(user.page.locator("#paste textarea"), PLAIN_GAME);
  await user.whileWaiting(async (user) => {
    await user.press("Open");
    await user.press("Cancel");
  });
  assert.equal(await user.studied(), "g4-a4");
});

story("positions that are set up outlast two tabs and many other studies", async (user) => {
  await user.study(WIN_IN_23);
  await user.press("Set up");
  await user.tap("c3");
  const other = await user.newTab();
  await other.study("start");
  await other.press("Set up");
  await other.tap("d6");
  await other.press("Done");
  await other.page.close();
  for (let plies = 1; plies <= 22; plies++) {
    await user.study("start", { moves: [...OPENING, ...ROUND_TRIP].slice(0, plies).join(" ") });
  }
  await user.press("Earlier studies");
  await user.find("button", /^\.{8}\/\.W\.{6}/).waitFor();
  await user.press(/^B\.WWW/);
  assert.deepEqual(await user.points("blue man"), ["c3", "g1", "g4", "g7"]);
});

story("a link has the move that still owes its capture", async (user) => {
  await user.study("start", { moves: "a7 b6 d7 d6" });
  await user.tap("g7");
  await user.press("Copy link");
  const link = await user.clipboard();
  await user.visit("#play");
  await user.returnWith({});
  await user.visit(link);
  await user.sees("#status", "Mill! Blue takes a man");
});

story(
  "a write that fails is shown, and the work goes by a file to another browser",
  async (user) => {
    await user.play("d6");
    await user.study(WIN_IN_23, { moves: "g4-a4" });
    await user.page.evaluate(() => {
      Storage.prototype.setItem = () => {
        throw new DOMException("full", "QuotaExceededError");
      };
    });
    await comment(user, "mine");
    await user.sees("#unkept", /cannot keep your work/);
    await user.paste(PLAIN_GAME);
    const saving = user.page.waitForEvent("download");
    await user.press("Save all to a file");
    const buffer = await readFile(await (await saving).path());

    const other = await otherBrowser(user.url);
    const load = async (buffer) => {
      await other.page.setInputFiles("#backup", {
        name: "all.json",
        mimeType: "application/json",
        buffer,
      });
      await other.nextFrame();
    };
    await load(buffer.subarray(0, 200));
    await other.sees("#notice", /damaged/);
    await load(buffer);
    await other.sees("#notice", /2 new studies/);
    await load(buffer);
    await other.sees("#notice", /had all its studies already/);
    assert.equal((await other.moves()).length, 2);
    await other.open("Analysis");
    await other.press("Earlier studies");
    await other.press(/^g4-a4/);
    assert.equal(await other.studied(), "g4-a4 {mine}");
    await other.page.context().close();
  },
);

story("neither the first move nor the best line walks into a repetition", async (user) => {
  const moves = "g4-a4 d2-d3 g1-b4 d3-d2 b4-g1 d2-d3 g1-b4 d3-d2";
  await user.study(WIN_IN_23, { moves });
  const answer = await query(user, { position: WIN_IN_23, moves, line: true });
  assert(answer.moves.some(({ repetition }) => repetition) && answer.value === "win");
  const [first] = await user.texts("#ranking b");
  assert.deepEqual([first, ...(await user.texts("#best-line li"))], [answer.best, ...answer.line]);
});

story("the draw limit is told beside a repetition, and a hint names its capture", async (user) => {
  const moves = [...OPENING, ...ROUND_TRIP].join(" ");
  await user.study("start", { moves, draw_after: "20" });
  await user.sees("#warning", "A third repetition draws\nDraw in 8 moves");
  await user.study("B.WW..B./.....B../W....... w");
  await user.press("Play from here");
  await user.play("c5-g1");
  await user.press("Hint");
  await user.sees("#notice", /^Hint: take the man on ..\. No move does better/);
});
