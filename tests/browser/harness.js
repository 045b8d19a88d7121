// Starts servers and a browser, and runs each test as one kind of user or as several.

import assert from "node:assert/strict";
import { join } from "node:path";
import { after, test } from "node:test";

import { chromium } from "playwright-core";

import { run, scratchFolder, startNginx, writeSite } from "./hosts.js";
import { startServer } from "./server.js";
import { KeyboardUser, MouseUser, PATIENCE_MS, TouchUser } from "./users.js";

const { CHROMIUM, MERELS } = process.env;
assert(CHROMIUM && MERELS, "run tools/check-web, or set CHROMIUM and MERELS to the two programs");

/** A name that leads to this computer, but that the browser trusts no more than any other. */
export const OTHER_NAME = "board.test";

export const browser = await chromium.launch({
  executablePath: CHROMIUM,
  args: ["--disable-gpu", "--disable-quic", `--host-resolver-rules=MAP ${OTHER_NAME} 127.0.0.1`],
});
after(() => browser.close());

/** Another browser, with nothing stored. */
export async function otherBrowser(url, options) {
  const context = await browser.newContext({
    ...MouseUser.device,
    reducedMotion: "reduce",
    ...options,
  });
  const user = new MouseUser(await context.newPage(), url);
  await user.visit("");
  return user;
}

/** It solves the small endgames once, for all the stories that leave it as it is. */
const sharedServer = await startServer([]);
after(sharedServer.remove);

/** With `MERELS_SITE`, the stories run on the static site instead: under a path, with its tables on another origin. */
const site = process.env.MERELS_SITE ? await startSite() : null;

/** What the page says while an answer is overdue. */
export const WAITING = site ? "Working it out…" : "Waiting for the server…";

async function startSite() {
  const [pages, files] = [await scratchFolder(after), await scratchFolder(after)];
  await run(MERELS, ["generate", "--men", "4", "--to-end", "--tables", join(files, "tables")]);
  const [host, tablesHost] = [await startNginx(pages), await startNginx(files)];
  after(() => Promise.all([host.stop(), tablesHost.stop()]));
  await writeSite(join(pages, "club/mill"), "--tables", `${tablesHost.url}tables`);
  return { url: new URL("club/mill/", host.url), link: "", tablesUrl: tablesHost.url };
}

/** Has each task for a worker wait for a request like the server's, which a story can then see and hold back. */
function showTasksAsRequests() {
  const { postMessage } = Worker.prototype;
  Worker.prototype.postMessage = async function (task) {
    if (task.route) await fetch(task.route, { method: "POST", body: task.body }).catch(() => {});
    postMessage.call(this, task);
  };
}

/** A window costs more to open than most tests take, so each kind of user keeps one. */
const contexts = new Map();

async function pageFor(User) {
  if (!contexts.has(User)) {
    const permissions = ["clipboard-read", "clipboard-write"];
    const options = { ...User.device, permissions, locale: "en-GB", serviceWorkers: "block" };
    contexts.set(User, await browser.newContext(options));
    if (site) await contexts.get(User).addInitScript(showTasksAsRequests);
  }
  const context = contexts.get(User);
  context.setDefaultTimeout(PATIENCE_MS);
  return context.pages()[0] ?? context.newPage();
}

/** Collects script errors, breaches of the content security policy and requests to other servers. */
export function watchForFaults(page, urls) {
  const faults = [];
  page.on("pageerror", (error) => faults.push(error.message));
  page.on(
    "console",
    (line) => /Security Policy|Trusted/.test(line.text()) && faults.push(line.text()),
  );
  page.on(
    "request",
    (request) =>
      urls.some((url) => request.url().replace("blob:", "").startsWith(`${url.origin}/`)) ||
      faults.push(request.url()),
  );
  return faults;
}

/** Leaves nothing behind for a later server that gets the same port. */
async function leave(page) {
  page.removeAllListeners("pageerror").removeAllListeners("console").removeAllListeners("request");
  await page.unrouteAll({ behavior: "ignoreErrors" });
  for (const tab of page.context().pages().slice(1)) await tab.close();
  await page.evaluate(() => [localStorage, sessionStorage].forEach((storage) => storage.clear()));
  await page.goto("about:blank");
}

/** Whoever the user is, the page that a story leaves must fit the narrowest screen too. */
async function assertFitsPhone(page) {
  const own = page.viewportSize();
  for (const size of [TouchUser.device.viewport, own]) {
    await page.setViewportSize(size);
    const width = await page.evaluate(() => document.documentElement.scrollWidth);
    assert(width <= size.width, "the page is wider than the screen");
  }
}

export const POINTERS = [MouseUser, TouchUser];

export const EVERYONE = [...POINTERS, KeyboardUser];

/** Tests the page. A story that names `flags`, even none, has a server of its own. */
export function story(name, options, body = options) {
  const { users = [MouseUser], flags, host, moving = false } = options;
  for (const User of site && flags ? [] : users) {
    test(`${name} (${User.means})`, { timeout: 5 * PATIENCE_MS }, async (t) => {
      const server = flags ? await startServer(flags) : (site ?? sharedServer);
      if (flags) t.after(server.remove);
      if (host) server.url.hostname = host;
      const page = await pageFor(User);
      t.after(() => leave(page));
      await page.setViewportSize(User.device.viewport);
      await page.emulateMedia({ reducedMotion: moving ? "no-preference" : "reduce" });
      const faults = watchForFaults(page, [server.url, server.tablesUrl ?? server.url]);
      const user = new User(page, server.url.href);
      if (site) user.api = sharedServer.url.href;
      await user.visit(host ? "" : server.link);
      await body(user, server);
      assert.deepEqual(faults, []);
      await assertFitsPhone(page);
    });
  }
}
