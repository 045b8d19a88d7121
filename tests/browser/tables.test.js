// The first run: no tables yet, building them, and serving other devices.

import assert from "node:assert/strict";
import { mkdir, writeFile } from "node:fs/promises";
import { join } from "node:path";

import { FIVE_EACH, WIN_IN_23 } from "./games.js";
import { OTHER_NAME, story } from "./harness.js";
import { KeyboardUser, TouchUser } from "./users.js";

story(
  "the tables are built on request, and used at once",
  { flags: ["--men", "5"] },
  async (user) => {
    await user.sees("#hard-note", "not yet perfect");
    await user.study(FIVE_EACH);
    await user.sees("#notice p", "This needs tables that are not built yet.");
    await user.press("Get them");
    assert.equal(await user.page.evaluate(() => document.activeElement.id), "build");
    await user.sees("#tables", /up to 5 men a side[^]*up to \d+ MB of disk[^]*under a minute/);
    await user.press("Build the tables");
    await user.sees("#status", /^Blue to move\. (Draw|\w+ wins)/);
    await user.sees("#notice", "The tables are built.");
    await user.press("Play from here");
    await user.sees("#hard-note", "perfect to 5 men");
    await user.press("Hint");
    await user.sees("#notice", /No move does better/);

    await user.open("Analysis");
    await user.sees("#status", /wins with a capture or the end within \d+ moves?$/);
    await user.sees("#tables", /up to \d+ MB of disk/);
    await user.press("Build the distances");
    await user.sees("#status", /wins in 22 moves$/);
    await user.page.locator("#tables").waitFor({ state: "hidden" });
    await user.open("Play");

    await user.flip("Flying");
    await user.sees("#hard-note", "not yet perfect");
    await user.sees("#tables", /Build the tables/);
  },
);

story(
  "play goes on during a build, which can be cancelled",
  { flags: ["--men", "7"], users: [KeyboardUser] },
  async (user) => {
    await user.press("Build the tables");
    await user.find("progressbar", "Tables built").waitFor();
    await user.play("d6");
    assert.equal((await user.moves()).length, 2);
    await user.sees("#tables h2", /^Building the tables: \d+%$/);
    await user.press("Cancel");
    await user.sees("#notice", /^The build has stopped/);
    assert.equal(await user.page.evaluate(() => document.activeElement.id), "build");
    await user.sees("#tables", /Build the tables/);
    await user.press("Hint");
    await user.sees("#notice", /this is a guess/);
  },
);

story(
  "a damaged table is reported, play goes on, and it is repaired",
  { flags: ["--men", "5"] },
  async (user, { folder }) => {
    await mkdir(join(folder, "flying-100"));
    await writeFile(join(folder, "flying-100", "5-5-0-0.table"), "not a table");
    await user.study(FIVE_EACH);
    await user.sees("#notice", /is damaged[^]*merels generate/);
    assert.doesNotMatch((await user.texts("#notice"))[0], /`/);
    await user.open("Play");
    await user.sees("#hard-note", "needs repair");
    await user.play("d6");
    assert.equal((await user.moves()).length, 2);
    await user.open("Analysis");
    await user.press("Repair the tables");
    await user.sees("#status", /^Blue to move\. (Draw|\w+ wins)/);
  },
);

story(
  "a server that builds only a part says so where more is needed",
  { flags: ["--men", "5"] },
  async (user) => {
    await user.sees("#tables", /up to 5 men/);
    await user.open("Analysis");
    await user.sees(
      "#notice",
      /tables for 9 men a side.*started with --men 5.*merels generate --tables/,
    );
  },
);

story(
  "a build does not seem to go on when the server has stopped",
  { flags: ["--men", "8"] },
  async (user, server) => {
    await user.find("button", "Build the tables").dblclick();
    await user.sees("#tables h2", /^Building the tables: \d+%$/);
    await server.stop();
    await user.sees("#tables h2", "Building the tables: no answer");
    await server.start(["--men", "8"]);
    await user.sees("#notice", /^The build has stopped/);
    await user.sees("#tables", /open the link that merels serve printed/);
    await user.visit(server.link);
    await user.sees("#build", "Build the tables");
  },
);

const SHARED = { flags: ["--host", "0.0.0.0"], host: OTHER_NAME, users: [TouchUser] };
story("another device gets the command, and can copy over plain HTTP", SHARED, async (user) => {
  assert.equal(await user.page.evaluate(() => navigator.clipboard), undefined);
  await user.sees("#command", /^merels generate$/);
  assert.equal(await user.find("button", "Build the tables").count(), 0);

  await user.study(WIN_IN_23);
  await user.press("Copy position");
  await user.sees("#notice", /^Copied the position/);
  await user.press("Paste");
  await user.page.keyboard.press("ControlOrMeta+v");
  assert.equal(await user.page.locator("#paste textarea").inputValue(), WIN_IN_23);
});
