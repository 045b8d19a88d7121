// The board and the message are in view on small screens. SCREENSHOTS names a folder for pictures.

import assert from "node:assert/strict";

import { THROWN_AWAY } from "./games.js";
import { story } from "./harness.js";

const SIZES = [
  [360, 640],
  [640, 360],
  [1366, 625],
];

/** Whether all of each is on the screen, with nothing over its middle. */
async function assertInView(user, selectors, where) {
  for (const selector of selectors) {
    const isInView = await user.page.locator(selector).evaluate((node) => {
      const { top, left, bottom, right } = node.getBoundingClientRect();
      const onTop = document.elementFromPoint((left + right) / 2, (top + bottom) / 2);
      const fits = top >= 0 && left >= 0 && bottom <= innerHeight && right <= innerWidth;
      return (
        fits &&
        onTop.closest("#messages, #board, #side") === node.closest("#messages, #board, #side")
      );
    });
    assert(isInView, `${selector} is out of view in ${where}`);
  }
}

for (const [width, height] of SIZES) {
  story(`the board and the message are in view at ${width}×${height}`, async (user) => {
    const look = async (name, ...more) => {
      const { SCREENSHOTS } = process.env;
      if (SCREENSHOTS) await user.page.screenshot({ path: `${SCREENSHOTS}/${width}-${name}.png` });
      await assertInView(user, ["#board", "#status", ...more], name);
    };
    await user.page.setViewportSize({ width, height });
    await user.play("d6", "d6");
    await look("play", "#notice");
    await user.open("Practice");
    await user.press("Show move");
    await look("practice", "#notice");
    await user.open("Review");
    await user.paste(THROWN_AWAY);
    await user.goTo("a4-b4");
    await look("review", "#study-moves [aria-current]");
    await user.press("Analyse");
    await user.press("Back");
    await look("analysis", "#stepper");
    await user.use(user.page.locator("#ranking button").last());
    await look("side-line");
    await user.press("Set up");
    await look("editor");
  });
}

story("large text keeps the navigation on a narrow screen", async (user) => {
  await user.page.setViewportSize({ width: 360, height: 640 });
  await user.page.evaluate(() => (document.documentElement.style.fontSize = "200%"));
  await assertInView(user, ["nav a:first-child", "nav a:last-child"], "the header");
  assert.equal(await user.page.evaluate(() => document.documentElement.scrollWidth), 360);
});
