// Input is neither lost nor doubled, however slow the server or quick the hand.

import assert from "node:assert/strict";

import { OPENING, PLAIN_GAME, THROWN_AWAY, WIN_IN_23, WON_BY_BLOCKING } from "./games.js";
import { POINTERS, WAITING, story } from "./harness.js";
import { KeyboardUser, TouchUser } from "./users.js";

const MILL = ["a7", "b6", "d7", "d6", "g7"];

story(
  "two friends' quick taps are all played, each for its own side",
  { users: POINTERS },
  async (user) => {
    await user.choose("Opponent", "Friend");
    await user.whileWaiting(async (user) => {
      await user.tap(...MILL.slice(0, 4));
      await user.sees("#notice", WAITING);
    });
    assert.deepEqual(await user.moves(), MILL.slice(0, 4));
    assert.deepEqual(await user.texts("#notice"), [""]);
  },
);

story("a tap is not played in a position that its maker has not seen", async (user) => {
  await user.whileWaiting((user) => user.tap("d6", "f4"));
  assert.equal((await user.points("blue man")).join(), "d6");

  await user.study("start", { moves: MILL.join(" ") });
  await user.whileWaiting((user) => user.tap("b6", "b6"));
  assert.equal(await user.studied(), "a7 b6 d7 d6 g7xb6");
});

story("every step counts while the server is slow", async (user) => {
  await user.study("start", { moves: PLAIN_GAME, ply: 0 });
  await user.whileWaiting(async ({ page }) => {
    for (let presses = 0; presses < 10; presses++) await page.keyboard.press("ArrowRight");
    await user.find("button", "Forward").dblclick();
  });
  await user.sees("#study-moves [aria-current]", "a1");
  assert.equal((await user.points(" man")).length, 12);
});

story("a setting chosen before the saved game appears is taken", async (user) => {
  await user.play("d6");
  await user.whileWaiting(async (user) => {
    await user.reload();
    await user.choose("Level", "Medium");
  });
  assert(await user.find("radio", "Medium").isChecked());
  assert.equal((await user.points(" man")).length, 2);
});

story("a double click or a held key acts once", async (user) => {
  await user.choose("Opponent", "Friend");
  await user.play(...MILL);
  await user.page.locator("[data-place=b6]").dblclick({ delay: 60 });
  await user.settle();
  assert.equal((await user.moves()).at(-1), "g7xb6");
  await user.press("Undo");
  assert.deepEqual(await user.moves(), MILL.slice(0, 4));

  await user.tap("g7");
  await user.page.locator("[data-place=b6]").focus();
  for (let repeats = 0; repeats < 3; repeats++) {
    await user.page.keyboard.down("Enter");
    await user.settle();
  }
  await user.page.keyboard.up("Enter");
  assert.equal((await user.moves()).at(-1), "g7xb6");

  // The second click of a double click on a dialog lands on what was beneath it.
  await user.press("New game");
  await user.press("Cancel");
  const { x, y } = await user.centreOf("d2");
  await user.page.mouse.move(x, y);
  await user.page.mouse.down({ clickCount: 2 });
  await user.page.mouse.up({ clickCount: 2 });
  await user.settle();
  assert.equal((await user.moves()).length, 5);
});

story("no control moves as a game ends and the next begins", { users: POINTERS }, async (user) => {
  const places = () =>
    user.page.$$eval("[data-view=play] :is(button, input)", (controls) =>
      controls.map((control) => {
        const { x, y } = control.getBoundingClientRect();
        return [Math.round(x), Math.round(y + scrollY)];
      }),
    );
  const atFirst = await places();
  await user.choose("Opponent", "Friend");
  await user.play(...WON_BY_BLOCKING.slice(0, -1));
  await user.tap("a7");
  assert.deepEqual(await places(), atFirst);
  await user.play(WON_BY_BLOCKING.at(-1));
  assert.deepEqual(await places(), atFirst);
  await user.press("Rematch");
  assert.deepEqual(await places(), atFirst);
});

story("the focus stays on a control when its own goes", { users: [KeyboardUser] }, async (user) => {
  const focused = () => user.page.evaluate(() => document.activeElement.closest(".card")?.id);
  await user.play("d6");
  await user.press("Undo");
  assert.equal(await user.page.evaluate(() => document.activeElement.id), "undo");
  await user.study(WIN_IN_23);
  await user.press("Set up");
  assert.equal(await focused(), "editor");
  await user.press("Cancel");
  assert.equal(await focused(), "study");
});

story("a finger that scrolls from a man does not move it", { users: [TouchUser] }, async (user) => {
  await user.study("start", { moves: OPENING.join(" ") });
  await user.drag("f4", "f6");
  assert.equal(await user.studied(), OPENING.join(" "));
  assert.deepEqual(await user.points("picked up"), []);
  assert((await user.page.evaluate(() => scrollY)) > 0);
});

story("quick clicks that are meant all count", async (user) => {
  await user.choose("Opponent", "Friend");
  await user.play(...OPENING.slice(0, 7));
  await user.find("button", "Undo").click({ clickCount: 5 });
  await user.settle();
  assert.deepEqual(await user.moves(), OPENING.slice(0, 2));

  await user.study("start", { variant: "lasker", moves: "d6 f4" });
  await user.page.locator("[data-place=d6]").dblclick();
  await user.settle();
  assert.deepEqual(await user.points("picked up"), []);
});

story("taps during the computer's turn do not make it begin again", async (user) => {
  let requests = 0;
  user.page.on("request", (request) => (requests += request.url().includes("api/move")));
  await user.whileWaiting(async (user) => {
    await user.tap("d6");
    await user.sees("#status", /thinking/);
    await user.tap("a1", "g7", "a7");
  }, /api\/move/);
  assert.deepEqual([requests, (await user.moves()).length], [1, 2]);
});

story("after a move by mouse, the Left key steps back", async (user) => {
  await user.study(WIN_IN_23);
  await user.play("g4-a4", "d2-g4");
  await user.page.keyboard.press("ArrowLeft");
  await user.sees("#study-moves [aria-current]", "g4-a4");
});

story(
  "a finger that scrolls from the strip leaves the move",
  { users: [TouchUser] },
  async (user) => {
    await user.drop(THROWN_AWAY);
    await user.page.locator("#strip").scrollIntoViewIfNeeded();
    const { x, y } = await user.page.locator("#strip").boundingBox();
    await user.dragAlong({ x: x + 20, y: y + 30 }, { x: x + 22, y: y - 60 });
    await user.settle();
    await user.sees("#study-moves [aria-current]", "a4-b4");
    await user.page.locator("#strip").tap({ position: { x: 100, y: 30 } });
    await user.sees("#study-moves [aria-current]", "g4-a4");
  },
);

story("a copy begins in the click, as Safari demands", async (user) => {
  await user.study(WIN_IN_23, { moves: "g4-a4" });
  await user.page.evaluate(() => {
    const { write } = navigator.clipboard;
    navigator.clipboard.write = (items) => {
      window.writtenIn = window.event?.type;
      return write.call(navigator.clipboard, items);
    };
  });
  await user.whileWaiting((user) => user.press("Copy record"));
  await user.sees("#notice", /^Copied the record/);
  assert.equal(await user.page.evaluate(() => window.writtenIn), "click");
  assert.match(await user.clipboard(), /1\. g4-a4/);
});
