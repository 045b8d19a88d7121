// Every view, in each language and on each screen: what matters is in sight, nothing is clipped, and an
// accessibility checker finds nothing serious. SCREENSHOTS names a folder for pictures.

import assert from "node:assert/strict";

import axe from "axe-core";

import { REPERTOIRE, SEASON, THROWN_AWAY, WIN_IN_23 } from "./games.js";
import { otherBrowser, story } from "./harness.js";

const { SCREENSHOTS, MERELS_SITE, MERELS_THOROUGH } = process.env;

const PHONE = { width: 360, height: 640 };
const DESKTOP = { width: 1280, height: 800 };
const SCREENS = [
  { locale: "de", viewport: PHONE },
  { locale: "en", viewport: DESKTOP, isChecked: true },
  { locale: "de", viewport: PHONE, text: 24 },
  { locale: "en", viewport: { width: 640, height: 360 } },
  { locale: "de", viewport: { width: 1366, height: 625 }, colorScheme: "dark" },
];
const MORE_SCREENS = [
  { locale: "en", viewport: PHONE, isChecked: true },
  { locale: "de", viewport: DESKTOP, colorScheme: "dark", isChecked: true },
  { locale: "en", viewport: PHONE, text: 24 },
  { locale: "en", viewport: DESKTOP, text: 24 },
  { locale: "de", viewport: DESKTOP, text: 24 },
];

/** Whether all of it is on the screen, with nothing over its middle. */
function isInView(node) {
  const { top, left, bottom, right } = node.getBoundingClientRect();
  const onTop = document.elementFromPoint((left + right) / 2, (top + bottom) / 2);
  const fits = top >= -1 && left >= 0 && bottom <= innerHeight + 1 && right <= innerWidth;
  const part = "#messages, #board, #side";
  return fits && onTop.closest(part) === node.closest(part);
}

/** The texts that are wider than their boxes, or than the screen. */
function clippedTexts() {
  const pen = document.createElement("canvas").getContext("2d");
  const isClipped = (node) => {
    if (node.getBoundingClientRect().right > innerWidth) return true;
    if (node.localName !== "select")
      return node.clientWidth > 1 && node.scrollWidth > node.clientWidth + 1;
    pen.font = getComputedStyle(node).font;
    return pen.measureText(node.selectedOptions[0]?.text ?? "").width > node.clientWidth - 26;
  };
  const texts = document.querySelectorAll(
    ":is(button, label, select, p, a, td, th, h2):not(.point, .hand)",
  );
  return [...texts]
    .filter((node) => node.offsetParent && isClipped(node))
    .map((node) => node.textContent);
}

async function seriousFindings({ page }) {
  await page.evaluate(axe.source);
  const { violations } = await page.evaluate(() =>
    globalThis.axe.run({ resultTypes: ["violations"] }),
  );
  return violations
    .filter(({ impact }) => ["serious", "critical"].includes(impact))
    .map(({ id, nodes }) => `${id}: ${nodes.map(({ target }) => target).join(" | ")}`);
}

/** Goes through the views by their ids, since the words differ. */
async function tour(user, look) {
  const click = (selector) => user.use(user.page.locator(`${selector} >> visible=true`).first());
  const open = async (view) => {
    await user.visit(`#${view}`);
    await user.page.evaluate(() => scrollTo(0, 0));
  };
  await look("welcome", "#notice");
  await user.page.locator("#game").selectOption("twelve");
  await user.settle();
  await user.play("d6", "d6");
  // A static site cannot build tables.
  const offersTables = !MERELS_SITE && user.page.viewportSize().height >= 800;
  await look("play", "#notice", ...(offersTables ? ["#tables"] : []));
  await click("#more-rules");
  await look("dialog");
  await click("#rare-rules button");
  await open("rules");
  await look("rules");
  await user.returnWith({});
  await open("practice");
  await click("[name=goal][value=win-in]");
  await click("#solution");
  await look("practice", "#notice");
  await open("drill");
  await user.drop(REPERTOIRE);
  await user.play("g4-e4");
  await look("drill");
  await open("review");
  await user.drop(THROWN_AWAY);
  await user.goTo("a4-b4");
  await look("review", "#study-moves [aria-current]");
  await user.drop(SEASON);
  await user.page.locator("#season select").selectOption("<b>Eve</b>");
  await look("report", "#season-title");
  await click("#close-season");
  await user.study(WIN_IN_23);
  await click(".why");
  await look("analysis");
  await click("#set-up");
  await look("editor");
}

for (const { text, isChecked, ...options } of [
  ...SCREENS,
  ...(MERELS_THOROUGH ? MORE_SCREENS : []),
]) {
  const { locale, viewport } = options;
  const screen = `${locale}-${viewport.width}x${viewport.height}${text ? "-large" : ""}`;
  story(`every view is in order at ${screen}`, async ({ url }) => {
    const user = await otherBrowser(url, options);
    const { page } = user;
    if (text) {
      const settings = await page.context().newCDPSession(page);
      await settings.send("Page.setFontSizes", { fontSizes: { standard: text, fixed: text } });
    }
    const faults = [];
    await tour(user, async (view, ...wanted) => {
      if (SCREENSHOTS) await page.screenshot({ path: `${SCREENSHOTS}/${screen}-${view}.png` });
      const hasBoard = !["rules", "dialog"].includes(view);
      // With large text, a phone has no room to keep the board in view.
      const inView = hasBoard && !text ? ["#board", "#status", ...wanted] : [];
      const found = [
        ...(await page.evaluate(clippedTexts)),
        ...(isChecked ? await seriousFindings(user) : []),
      ];
      for (const selector of inView) {
        if (!(await page.locator(selector).evaluate(isInView)))
          found.push(`${selector} is out of view`);
      }
      faults.push(...found.map((fault) => `${view}: ${fault}`));
    });
    await page.context().close();
    assert.deepEqual(faults, []);
  });
}

story("a browser that lacks what the page is made with is told so", async ({ url }) => {
  // The shared browser would keep the altered style sheet in its cache.
  const user = await otherBrowser(url, { serviceWorkers: "block" });
  assert(await user.page.locator("#too-old").isHidden());
  await user.page.route("**/page.css", async (route) => {
    const response = await route.fetch();
    const body = (await response.text()).replace("selector(:has(*))", "selector(:unheard-of)");
    await route.fulfill({ response, body });
  });
  await user.reload();
  await user.sees("#too-old", /too old[^]*Safari 16\.4/);
  assert(await user.page.locator("#board").isHidden());
  await user.page.context().close();
});
