// What only the static site has: a host that may fail, an app that works offline, and bare boards.

import assert from "node:assert/strict";
import { lstat, readFile, readdir, rm, symlink, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { after, test } from "node:test";
import { gzipSync } from "node:zlib";

import { TABLES, api } from "./five-men.js";
import { FIVE_EACH, WIN_IN_23 } from "./games.js";
import { browser, watchForFaults } from "./harness.js";
import { ROOT, scratchFolder, startHost, writeSite } from "./hosts.js";
import { MouseUser, PATIENCE_MS, TouchUser, eventually } from "./users.js";

const OTHER_FIVE = "WW.W.W.W/B.B.B.B./B....... b";

/** Runs a story in a fresh browser, on a site of its own with the tables of five men. */
function onSite(name, body, User = MouseUser) {
  test(`on the site, ${name}`, { timeout: 5 * PATIENCE_MS }, async (t) => {
    const root = await scratchFolder(after);
    const folder = join(root, "club/mill");
    await writeSite(folder, "--tables", TABLES);
    const host = await startHost(root);
    const permissions = ["clipboard-read", "clipboard-write"];
    const context = await browser.newContext({
      ...User.device,
      permissions,
      reducedMotion: "reduce",
    });
    t.after(() => context.close().then(host.stop));
    context.setDefaultTimeout(PATIENCE_MS);
    const user = new User(await context.newPage(), `${host.url}club/mill/`);
    const faults = watchForFaults(user.page, [host.url]);
    await user.visit("");
    await body(user, { host, root, folder });
    assert.deepEqual(faults, []);
  });
}

async function showsValues(user, position) {
  await user.study(position);
  const { moves } = await api("query", { position });
  const shown = await user.page.$$eval("#ranking .move", (buttons) =>
    buttons.map(
      (button) =>
        `${button.firstChild.textContent} ${button.querySelector(".value").dataset.value}`,
    ),
  );
  assert.deepEqual(shown.sort(), moves.map(({ move, value }) => `${move} ${value}`).sort());
}

const whenKept = (user) => user.page.waitForFunction(() => navigator.serviceWorker.controller);

/** How many chunks the browser keeps. `filler` adds so many old ones. */
const shelved = (user, filler = 0) =>
  user.page.evaluate(async (filler) => {
    const done = (request) =>
      new Promise((resolve) => (request.onsuccess = () => resolve(request.result)));
    const store = (await done(indexedDB.open("merels-tables")))
      .transaction("chunks", "readwrite")
      .objectStore("chunks");
    for (let i = 0; i < filler; i++) store.put({ used: 0 }, ["filler", "", i]);
    return done(store.count());
  }, filler);

onSite(
  "Play, Analysis, Review and Practice use the tables, and say what those lack",
  async (user) => {
    await user.sees("#hard-note", "perfect to 5 men");
    await showsValues(user, FIVE_EACH);
    await user.press("Play from here");
    await user.press("Hint");
    await user.sees("#notice", /No move does better/);
    await user.drop(
      `[FEN "${FIVE_EACH}"]\n${(await api("query", { position: FIVE_EACH })).moves.at(-1).move}`,
    );
    await user.sees("#study-moves", /\d/);
    assert.match(await user.studied(), /\?$/);
    await user.open("Practice");
    await user.choose("Men", "5");
    await user.sees("#status", /to move and win$/);
    await user.study("start");
    await user.sees("#notice p", "This needs tables that this site does not have.");
  },
);

onSite("a win in so many moves is judged without the distances to the end", async (user) => {
  await user.open("Practice");
  await user.choose("Task", "Win in…");
  await user.choose("Moves", "4");
  await user.choose("Men", "5");
  const { made } = await user.page.evaluate(
    () => JSON.parse(localStorage["merels.practice"]).puzzle,
  );
  assert.equal((await api("query", { position: made.position })).dtm, null);
  await user.play(made.line[0]);
  await user.sees("#status", /and win in 3 moves$/);
});

onSite(
  "the app installs, and offline it has games, small endgames and what was fetched",
  async (user, { host }) => {
    const session = await user.page.context().newCDPSession(user.page);
    const { installabilityErrors } = await session.send("Page.getInstallabilityErrors");
    // A test's browser is always a private one.
    assert.deepEqual(
      installabilityErrors.filter(({ errorId }) => errorId !== "in-incognito"),
      [],
    );
    await showsValues(user, FIVE_EACH);
    await whenKept(user);
    const sent = host.sent.bytes;
    await eventually(async () => assert((await shelved(user)) >= sent / 2048));
    host.stop();

    await user.reload();
    await showsValues(user, FIVE_EACH);
    await showsValues(user, "B.WW..B./W....B../..W..B.. b 0,0");
    await user.study(OTHER_FIVE);
    await user.sees("#notice p", /not on this device yet, and their host cannot be reached/);
    await user.open("Play");
    await user.select("Level from 1 to 12", "11");
    await user.play("d6");
    assert.equal((await user.moves()).length, 2);

    await host.start();
    await showsValues(user, OTHER_FIVE);
  },
  TouchUser,
);

onSite("the browser keeps only so many chunks, and drops the oldest", async (user) => {
  await showsValues(user, WIN_IN_23);
  await shelved(user, 32_768);
  await showsValues(user, FIVE_EACH);
  await eventually(async () => assert.equal(await shelved(user), 32_768));
});

onSite("a bad host is named, and nothing of it stays", async (user, { host }) => {
  host.spoil = (reply) => ({
    ...reply,
    body: reply.body.map((byte, i) => (i % 97 === 96 ? ~byte : byte)),
  });
  await user.study(FIVE_EACH);
  await user.sees("#notice p", /5-5-0-0.table is damaged on the tables’ host/);
  host.spoil = (reply) => ({ ...reply, status: 200, headers: { "content-type": "text/html" } });
  await user.press("Try again");
  await user.sees("#notice p", /sends a web page in place of/);
  host.spoil = (reply) => reply;
  await user.press("Try again");
  await showsValues(user, FIVE_EACH);
});

onSite("a slow host shows progress, and the board goes on meanwhile", async (user, { host }) => {
  let release;
  const released = new Promise((resolve) => (release = resolve));
  host.spoil = (reply) =>
    (reply.start ? released : new Promise((go) => setTimeout(go, 1000))).then(() => reply);
  await user.hastily(async (user) => {
    await user.study(FIVE_EACH);
    await user.sees("#notice p", "Fetching from the tables: 0.1 MB so far…");
    await user.play((await api("query", { position: FIVE_EACH })).best);
    await user.sees("#status", /^White to move/);
  });
  release();
  await user.sees("#status", /^White to move\. Blue wins/);
});

onSite(
  "a new upload of the page replaces the old whole, offline too",
  async (user, { folder, host }) => {
    await whenKept(user);
    const version = () => user.page.locator("script[type=module]").getAttribute("src");
    const old = await version();
    await writeSite(folder);
    await user.reload();
    const uploaded = await version();
    assert.notEqual(uploaded, old);
    await user.sees("#hard-note", "perfect to 4 men");
    const isSettled = async () => {
      const { installing, waiting, active } = await navigator.serviceWorker.ready;
      return (
        (await caches.keys()).length === 2 &&
        !installing &&
        !waiting &&
        active.state === "activated"
      );
    };
    await eventually(async () => assert(await user.page.evaluate(isSettled)));
    host.stop();
    await eventually(async () => {
      await user.reload();
      assert.equal(await version(), uploaded);
    });
    await user.play("d6");
    assert.equal((await user.moves()).length, 2);
  },
);

onSite("a table that is uploaded in other bytes is fetched anew", async (user, { root, host }) => {
  const released = join(ROOT, "tests/data/format-1");
  const uploaded = join(root, "club/mill/tables");
  const swap = (tables) => rm(uploaded).then(() => symlink(tables, uploaded));
  const file = "flying-100/3-3-0-0.table";
  assert.notDeepEqual(await readFile(join(released, file)), await readFile(join(TABLES, file)));
  await showsValues(user, WIN_IN_23);
  // First within a visit, and then between two.
  await swap(released);
  await showsValues(user, "B..W..B./W....B../..W..... b");
  await swap(TABLES);
  const before = host.sent.bytes;
  await user.reload();
  await showsValues(user, "B..W..B./W....B../..W..... b");
  assert(host.sent.bytes > before);
  assert.deepEqual(await user.texts("#notice p"), [""]);
});

onSite("a game and a puzzle show as bare boards in another page", async (user, { root, host }) => {
  await user.study(WIN_IN_23, { moves: "g4-a4 d2-g4", ply: "0", repetition: "true" });
  await user.press("Copy code to embed");
  const game = await user.clipboard();
  await user.visit(`#practice?${new URLSearchParams({ position: WIN_IN_23, colours: "blue" })}`);
  await user.press("Copy code to embed");
  await writeFile(join(root, "blog.html"), `<!doctype html>${game}${await user.clipboard()}`);
  const kept = await user.page.evaluate(() => ({ ...localStorage }));

  await user.page.goto(`${host.url}blog.html`);
  const [study, puzzle] = [0, 1].map((i) => user.page.frameLocator("iframe").nth(i));
  await study.getByText("Blue to fly").waitFor();
  await study.getByRole("button", { name: "Forward" }).click();
  await study.getByText("White to fly").waitFor();
  await puzzle.getByText("Blue to fly and win").waitFor();
  for (const point of ["g7", "c4"]) await puzzle.locator(`[data-place=${point}]`).click();
  await puzzle.locator("#status[data-tone=bad]").waitFor();
  for (const frame of [study, puzzle]) {
    assert(!(await frame.locator("nav").isVisible()));
    assert(
      await frame.locator("html").evaluate((page) => page.scrollHeight <= innerHeight),
      "it fits its frame",
    );
  }
  assert.deepEqual(await user.page.evaluate(() => ({ ...localStorage })), kept);
});

test("the site is small enough for a phone, and is written over nothing else", async () => {
  const folder = await scratchFolder(after);
  await writeSite(folder, "--tables", TABLES);
  await writeSite(folder, "--tables", TABLES);
  let bytes = 0;
  for (const name of await readdir(join(folder, "page"), { recursive: true })) {
    const path = join(folder, "page", name);
    if ((await lstat(path)).isFile()) bytes += gzipSync(await readFile(path)).length;
  }
  assert(bytes > 500_000 && bytes <= 1_500_000, `${bytes} bytes`);

  const other = await scratchFolder(after);
  await assert.rejects(writeSite(other, "--tables", other), /is no table folder/);
  await writeFile(join(other, "index.html"), "the club's own");
  await assert.rejects(writeSite(other), /index.html is there already/);
  assert.deepEqual(await readdir(other), ["index.html"]);
});
