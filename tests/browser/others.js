// The main stories in Firefox and in WebKit, which take WebDriver. `tools/check-release browsers` runs them.

import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { createServer } from "node:net";
import { after, describe, test } from "node:test";

import { Builder, By, Key } from "selenium-webdriver";
import firefox from "selenium-webdriver/firefox.js";

import { REPERTOIRE, SEASON, THROWN_AWAY, WIN_IN_23, WON_BY_BLOCKING } from "./games.js";
import { startServer } from "./server.js";
import { eventually } from "./users.js";

const { FIREFOX, GECKODRIVER } = process.env;
assert(FIREFOX && GECKODRIVER, "run tools/check-release browsers");

function startFirefox() {
  const options = new firefox.Options().setBinary(FIREFOX).addArguments("-headless");
  const service = new firefox.ServiceBuilder(GECKODRIVER);
  return new Builder()
    .forBrowser("firefox")
    .setFirefoxOptions(options)
    .setFirefoxService(service)
    .build();
}

async function startWebKit() {
  const listener = createServer().listen(0, "127.0.0.1");
  await once(listener, "listening");
  const { port } = listener.address();
  await once(listener.close(), "close");
  const driver = spawn("WebKitWebDriver", [`--port=${port}`], { stdio: "ignore" });
  process.on("exit", () => driver.kill());
  driver.unref();
  const url = `http://127.0.0.1:${port}`;
  await eventually(() => fetch(`${url}/status`));
  return new Builder().usingServer(url).withCapabilities({ browserName: "MiniBrowser" }).build();
}

const server = await startServer([]);
after(server.remove);

class User {
  constructor(driver) {
    this.driver = driver;
  }

  async visit(address) {
    await this.driver.get(new URL(address, server.url).href);
    await this.settle();
  }

  settle() {
    return this.driver.executeAsyncScript((done) => {
      const isBusy = () => document.querySelector("main").getAttribute("aria-busy") === "true";
      const look = () => setTimeout(() => (isBusy() ? look() : done()), 30);
      look();
    });
  }

  /** The first that is shown. */
  async find(selector) {
    for (const node of await this.driver.findElements(By.css(selector))) {
      if (await this.driver.executeScript((node) => node.getClientRects().length > 0, node))
        return node;
    }
    assert.fail(`nothing shows as ${selector}`);
  }

  async click(selector) {
    await (await this.find(selector)).click();
    await this.settle();
  }

  async play(...moves) {
    for (const point of moves.flatMap((move) => move.split(/[-x]/)))
      await this.click(`[data-place=${point}]`);
  }

  async paste(text) {
    await this.click(".open-paste");
    await this.driver.executeScript(
      (text) => (document.querySelector("#paste textarea").value = text),
      text,
    );
    await this.click("#paste .primary");
  }

  sees(selector, expected) {
    const textOf = (selector) => document.querySelector(selector).innerText;
    return eventually(async () =>
      assert.match(await this.driver.executeScript(textOf, selector), expected),
    );
  }
}

const STORIES = {
  async "a game against the computer is kept over a reload"(user) {
    await user.play("d6");
    await user.sees("#last-move", /^White placed on/);
    await user.driver.navigate().refresh();
    await user.sees("#game-moves", /^d6\s+[a-g]\d/);
    await user.click("#undo");
    await user.sees("#game-moves", /^\s*$/);
  },
  async "two friends play to the end, with a drag"(user) {
    await user.click("[name=opponent][value=friend]");
    await user.play(...WON_BY_BLOCKING.slice(0, -1));
    const [from, to] = [await user.find("[data-place=g4]"), await user.find("[data-place=g1]")];
    await user.driver
      .actions()
      .move({ origin: from })
      .press()
      .move({ origin: to })
      .release()
      .perform();
    await user.sees("#status", /^White wins: Blue has no move/);
    await user.click("#new-game");
    await user.play("d6");
    await user.click("#new-game");
    await user.click("#question .primary");
    await user.sees("#game-moves", /^\s*$/);
  },
  async "a position is analysed, explained, stepped through and copied"(user) {
    await user.visit(`#analysis?${new URLSearchParams({ position: WIN_IN_23 })}`);
    await user.sees("#status", /White wins in 12 moves/);
    await user.click(".why");
    await user.sees("#why", /Two threats at once/);
    await user.play("g4-a4", "d2-g4");
    await user.driver.actions().sendKeys(Key.ARROW_LEFT).perform();
    await user.sees("#study-moves [aria-current]", /g4-a4/);
    await user.click("#copy-record");
    await user.sees("#notice", /^Copied the record/);
  },
  async "a game is reviewed, and Back leads to it from a report"(user) {
    await user.visit("#review");
    await user.paste(THROWN_AWAY);
    await user.sees("#summary", /decided at move 2/);
    await user.paste(SEASON);
    await user.sees("#season", /Results by opening/);
    await user.driver.navigate().back();
    await user.sees("#summary", /decided at move 2/);
  },
  async "a puzzle is solved, and a repertoire is drilled"(user) {
    await user.visit("#practice");
    await user.click("#solution");
    const [move] = (await (await user.find("#notice p")).getText()).split(" ");
    await user.play(move);
    await user.sees("#status", /^Solved!/);
    await user.visit("#drill");
    await user.paste(REPERTOIRE);
    await user.play("g4-e4");
    await user.sees("#status", /Your repertoire plays g4-a4/);
  },
  async "the page speaks German"(user) {
    await user.visit("#rules");
    await (await user.find("#language")).findElement(By.css("[value=de]")).click();
    await user.sees("article", /So spielt man Mühle/);
  },
};

for (const [name, start] of Object.entries({ Firefox: startFirefox, WebKit: startWebKit })) {
  describe(name, () => {
    let driver;
    after(() => driver?.quit());
    for (const [story, body] of Object.entries(STORIES)) {
      test(story, async () => {
        driver ??= await start();
        await driver.manage().window().setRect({ width: 1280, height: 1000 });
        const user = new User(driver);
        await driver.get(new URL("words/en.ftl", server.url).href);
        await driver.executeScript(() =>
          [localStorage, sessionStorage].forEach((one) => one.clear()),
        );
        await user.visit("");
        await body(user);
      });
    }
  });
}
