// Three users who do the same things by different means, with real input events.

import assert from "node:assert/strict";
import { setTimeout as pause } from "node:timers/promises";

/** No test waits this long unless it is about to fail. */
export const PATIENCE_MS = Number(process.env.PATIENCE_MS ?? 60_000);

const PHONE = { width: 360, height: 740 };
const DESKTOP = { width: 1280, height: 800 };

/** Repeats a check until it holds. */
export async function eventually(check) {
  for (const deadline = Date.now() + PATIENCE_MS; ; await pause(20)) {
    try {
      return await check();
    } catch (error) {
      if (Date.now() > deadline) throw error;
    }
  }
}

class User {
  constructor(page, url) {
    this.page = page;
    this.url = url;
  }

  /** Waits until the page has nothing left to ask of the server. */
  settle() {
    return this.page.evaluate(async () => {
      do await new Promise((resolve) => setTimeout(resolve, 2));
      while (document.querySelector("main")?.ariaBusy === "true");
    });
  }

  async visit(address) {
    await this.page.goto(new URL(address, this.url).href);
    await this.nextFrame();
  }

  /** Closing a dialog and following a link take effect only then. */
  async nextFrame() {
    await this.page.evaluate(() => new Promise(requestAnimationFrame));
    await this.settle();
  }

  async reload() {
    await this.page.reload();
    await this.settle();
  }

  async goBack() {
    await this.page.goBack();
    await this.nextFrame();
  }

  /** Opens the page in a browser that has stored just this. */
  async returnWith(stored) {
    await this.page.evaluate((stored) => {
      localStorage.clear();
      Object.assign(localStorage, stored);
    }, stored);
    await this.reload();
  }

  /** The same user in a second tab. */
  async newTab(address = "") {
    const twin = new this.constructor(await this.page.context().newPage(), this.url);
    await twin.page.emulateMedia({ reducedMotion: "reduce" });
    await twin.visit(address);
    return twin;
  }

  /** Holds back the server's answers while the user does something, as a slow network would. */
  async whileWaiting(doing, routes = /\/(api|internal)\//) {
    let release;
    const released = new Promise((resolve) => (release = resolve));
    await this.page.route(routes, (route) => released.then(() => route.continue()).catch(() => {}));
    await this.hastily(doing);
    release();
    await this.nextFrame();
  }

  /** Does something without waiting for the page between the steps. */
  hastily(doing) {
    return doing(Object.assign(Object.create(this), { settle() {} }));
  }

  clipboard() {
    return this.page.evaluate(() => navigator.clipboard.readText());
  }

  /** The study's moves as one text, with side lines in brackets and comments in braces. */
  studied() {
    return this.page.locator("#study-moves").evaluate(function read(node) {
      if (node.dataset.node) return node.textContent + (node.dataset.mark ?? "");
      if (node.matches(".comment")) return `{${node.textContent}}`;
      const text = [...node.children].map(read).filter(Boolean).join(" ");
      return node.matches(".side-line") ? `(${text})` : text;
    });
  }

  /** Clicks a move in the study's list. */
  goTo(move) {
    return this.use(this.page.locator("#study-moves").getByText(move, { exact: true }).first());
  }

  async drop(text) {
    const dataTransfer = await this.page.evaluateHandle((text) => {
      const transfer = new DataTransfer();
      transfer.items.add(new File([text], "games.pgn"));
      return transfer;
    }, text);
    await this.page.dispatchEvent("#board", "drop", { dataTransfer });
    await this.nextFrame();
  }

  /** Opens the analysis of a position, in blue and white. */
  study(position, more = {}) {
    return this.visit(`#analysis?${new URLSearchParams({ position, colours: "blue", ...more })}`);
  }

  find(role, name) {
    const reachable = this.page.locator("body, dialog[open]").last();
    return reachable.getByRole(role, { name, exact: typeof name === "string" });
  }

  async use(control) {
    await this.activate(control);
    await this.nextFrame();
  }

  press(name) {
    return this.use(this.find("button", name));
  }

  async open(view) {
    await this.use(this.find("link", view));
    await this.sees("nav [aria-current]", view);
    await this.settle();
  }

  flip(name) {
    return this.use(this.find("switch", name));
  }

  choose(group, name) {
    return this.use(this.find("radiogroup", group).getByRole("radio", { name }));
  }

  async select(list, label) {
    await this.find("combobox", list).selectOption({ label });
    await this.settle();
  }

  async type(field, text) {
    await this.activate(field);
    await this.page.keyboard.press("ControlOrMeta+a");
    await this.page.keyboard.insertText(text);
  }

  async paste(text) {
    await this.press("Paste");
    await this.type(this.page.locator("#paste textarea"), text);
    await this.press("Open");
  }

  async tap(...points) {
    for (const point of points) {
      await this.touchPoint(point);
      await this.settle();
    }
  }

  play(...moves) {
    return this.tap(...moves.flatMap((move) => move.split(/[-x]/).filter(Boolean)));
  }

  async sees(selector, expected) {
    await eventually(async () => {
      const text = await this.page
        .locator(`${selector} >> visible=true`)
        .innerText({ timeout: 2000 });
      if (typeof expected === "string") assert.equal(text.replaceAll("\u00a0", " "), expected);
      else assert.match(text, expected);
    });
  }

  texts(selector) {
    return this.page.locator(selector).allInnerTexts();
  }

  /** The points whose label for screen readers has these words, in order. */
  async points(words) {
    const labels = await this.page.$$eval(".point", (points) =>
      points.map((point) => point.ariaLabel),
    );
    return labels
      .filter((label) => label.includes(words))
      .map((label) => label.slice(0, 2))
      .sort();
  }

  moves() {
    return this.texts("#game-moves [data-node]");
  }

  style(selector, property, pseudo) {
    const read = (node, [property, pseudo]) => getComputedStyle(node, pseudo)[property];
    return this.page.locator(selector).first().evaluate(read, [property, pseudo]);
  }
}

class PointerUser extends User {
  async touchPoint(point) {
    await this.pressAt(await this.centreOf(point));
  }

  async drag(from, to) {
    await this.dragAlong(await this.centreOf(from), await this.centreOf(to));
    await this.settle();
  }

  /** Where to aim for a point, or for the hand of the side to move. */
  centreOf(place) {
    return this.page.evaluate((place) => {
      const node = document.querySelector(`[data-place=${place}]:enabled`);
      node.scrollIntoView({ block: "nearest" });
      const { x, y, width, height } = node.getBoundingClientRect();
      return { x: x + width / 2, y: y + height / 2 };
    }, place);
  }
}

export class MouseUser extends PointerUser {
  static means = "mouse";
  static device = { viewport: DESKTOP };

  activate(control) {
    return control.click();
  }

  pressAt({ x, y }) {
    return this.page.mouse.click(x, y);
  }

  async dragAlong(start, end) {
    await this.page.mouse.move(start.x, start.y);
    await this.page.mouse.down();
    await this.page.mouse.move(end.x, end.y, { steps: 3 });
    await this.page.mouse.up();
  }
}

export class TouchUser extends PointerUser {
  static means = "touch";
  static device = { viewport: PHONE, hasTouch: true, isMobile: true };

  /** A second tap on one spot is meant as such only after a moment. */
  async aimAt(spot) {
    if (this.lastSpot === spot) await pause(450);
    this.lastSpot = spot;
  }

  async activate(control) {
    await this.aimAt(`${control}`);
    await control.tap();
  }

  async pressAt({ x, y }) {
    await this.aimAt(`${x} ${y}`);
    await this.page.touchscreen.tap(x, y);
  }

  async dragAlong(start, end) {
    const screen = await this.page.context().newCDPSession(this.page);
    const touch = (type, ...touchPoints) =>
      screen.send("Input.dispatchTouchEvent", { type, touchPoints });
    await touch("touchStart", start);
    await touch("touchMove", { x: (start.x + end.x) / 2, y: (start.y + end.y) / 2 });
    await touch("touchMove", end);
    // A finger that lifts while it moves starts a fling, and Chromium spends the next tap on that.
    await pause(200);
    await touch("touchEnd");
  }
}

/** Never sets the focus by script: whatever it uses, the Tab and arrow keys can reach. */
export class KeyboardUser extends User {
  static means = "keyboard";
  static device = { viewport: DESKTOP };

  async tabTo(control) {
    const node = await control.elementHandle();
    for (let presses = 0; presses < 100; presses++) {
      const key = await node.evaluate((node) => {
        if (node.contains(document.activeElement)) return null;
        const place = document.activeElement.compareDocumentPosition(node);
        return place & Node.DOCUMENT_POSITION_PRECEDING ? "Shift+Tab" : "Tab";
      });
      if (!key) return;
      await this.page.keyboard.press(key);
    }
    assert.fail(`the Tab key does not reach ${control}`);
  }

  async activate(control) {
    await this.tabTo(control);
    const kind = await control.evaluate((node) => node.type);
    if (!["textarea", "number"].includes(kind)) {
      await this.page.keyboard.press(kind === "checkbox" ? "Space" : "Enter");
    }
  }

  /** Moves along a row of choices with the arrow keys. */
  async arrowTo(control, indices, [back, forth]) {
    await this.tabTo(control);
    const [now, wanted] = await indices();
    for (let presses = Math.abs(wanted - now); presses > 0; presses--) {
      await this.page.keyboard.press(wanted < now ? back : forth);
      await this.settle();
    }
  }

  async choose(name, choice) {
    const group = this.find("radiogroup", name);
    const indices = () =>
      group.getByRole("radio", { name: choice }).evaluate((radio) => {
        const radios = [...document.getElementsByName(radio.name)];
        return [radios.indexOf(document.activeElement), radios.indexOf(radio)];
      });
    await this.tabTo(group);
    // A row may end in a list, and what is chosen there may leave every button unchecked.
    if (await group.locator("select:focus").count()) await this.page.keyboard.press("Shift+Tab");
    await this.arrowTo(group, indices, ["ArrowLeft", "ArrowRight"]);
    if (await group.locator("input:focus:not(:checked)").count()) {
      await this.page.keyboard.press("Space");
      await this.settle();
    }
  }

  async select(list, label) {
    const select = this.find("combobox", list);
    const indicesIn = ({ selectedIndex, options }, label) => [
      selectedIndex,
      [...options].findIndex(({ text }) => text === label),
    ];
    await this.arrowTo(select, () => select.evaluate(indicesIn, label), ["ArrowUp", "ArrowDown"]);
  }

  async touchPoint(point) {
    if (point === "hand") return this.activate(this.page.locator(".hand:enabled"));
    const focused = () =>
      this.page.evaluate(() => document.activeElement.closest(".point")?.dataset.place);
    const start =
      (await focused()) ?? (await this.tabTo(this.page.locator("#board")).then(focused));
    for (const key of [...keysBetween(start, point), "Enter"]) await this.page.keyboard.press(key);
  }
}

const RANKS = "a7 d7 g7,b6 d6 f6,c5 d5 e5,a4 b4 c4 e4 f4 g4,c3 d3 e3,b2 d2 f2,a1 d1 g1"
  .split(",")
  .map((rank) => rank.split(" "));
const FILES = [..."abcdefg"].map((file) => RANKS.flat().filter(([letter]) => letter === file));

/** The fewest arrow keys from one point to another. */
function keysBetween(from, to) {
  const paths = new Map([[from, []]]);
  for (const [point, keys] of paths) {
    const [rank, file] = [RANKS, FILES].map((rows) => rows.find((row) => row.includes(point)));
    const beside = (row, step) => row[row.indexOf(point) + step];
    const ways = {
      Left: beside(rank, -1),
      Right: beside(rank, 1),
      Up: beside(file, -1),
      Down: beside(file, 1),
    };
    for (const [way, next] of Object.entries(ways)) {
      if (next && !paths.has(next)) paths.set(next, [...keys, `Arrow${way}`]);
    }
  }
  return paths.get(to);
}
