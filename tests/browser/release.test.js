// What the two releases of 0.1.0 left in browsers and in links. Their own pages wrote `release.json`
// and `browser.json`, together with what they showed at the time, so those files never change.

import assert from "node:assert/strict";
import { readFile } from "node:fs/promises";

import { story } from "./harness.js";

const read = (path) => readFile(new URL(path, import.meta.url), "utf8");
const { saves, links } = JSON.parse(await read("release.json"));
const second = JSON.parse(await read("../data/0.1.0-8a4f8f5/browser.json"));

async function assertShows(user, { men, flying, draws }) {
  const labels = await user.page.$$eval(".point", (points) => points.map((p) => p.ariaLabel));
  const shown = labels.map((label) => label.split(", ", 2).join(" "));
  assert.equal(shown.filter((label) => label.endsWith(" man")).join(", "), men);
  assert.equal(await user.find("switch", "Flying").isChecked(), flying);
  assert.deepEqual(JSON.parse(await user.page.locator("#draws").inputValue()), draws);
}

for (const save of saves) {
  story(`a game that 0.1.0 stored opens whole: ${save.name}`, async (user) => {
    await user.returnWith({ merels: save.stored });
    assert.equal((await user.moves()).join(" "), save.moves);
    assert.deepEqual(await user.texts(".seat p"), save.seats);
    const chosen = (radios) => radios.map(({ value }) => value);
    const settings = await user.page.$$eval("[data-view=play] input:checked", chosen);
    assert.deepEqual(settings, save.settings);
    assert.equal(await user.page.locator("#level").inputValue(), save.settings[1]);
    await assertShows(user, save);
  });
}

for (const link of links) {
  story(`a link that 0.1.0 wrote opens whole: ${link.name}`, async (user) => {
    await user.visit(link.link);
    assert.equal((await user.texts("#study-moves button")).join(" "), link.moves);
    await assertShows(user, link);
  });
}

/** The second release had other games too. */
async function assertShowsGame(user, shown) {
  await assertShows(user, shown);
  const chosen = (list) => list.selectedOptions[0].text;
  assert.equal(await user.find("combobox", "Game").evaluate(chosen), shown.game);
  assert.equal(await user.find("switch", "Take from mills").isChecked(), shown.takeFromMills);
}

async function assertShowsStudy(user, shown) {
  assert.equal(await user.studied(), shown.studied);
  assert.deepEqual(await user.texts("#study-moves [aria-current]"), [shown.current]);
  assert.deepEqual(await user.texts(".seat .player"), shown.players);
  await assertShowsGame(user, shown);
}

story("the games that the second release stored open whole", async (user) => {
  for (const game of second.games) {
    await user.returnWith(game.stored);
    assert.equal((await user.moves()).join(" "), game.moves);
    assert.deepEqual(await user.texts(".seat p"), game.seats);
    assert.equal(await user.page.locator("#level").inputValue(), game.level);
    await assertShowsGame(user, game);
  }
});

story("the studies that the second release stored open whole", async (user) => {
  await user.returnWith(second.studies.stored);
  await user.open("Analysis");
  await assertShowsStudy(user, second.studies.open);
  await user.press("Earlier studies");
  await user.press(/^a7 d1/);
  await assertShowsStudy(user, second.studies.earlier);
});

story("the links and the record that the second release wrote open whole", async (user) => {
  await user.open("Analysis");
  await user.paste(await read("../data/0.1.0-8a4f8f5/games/study.pgn"));
  assert.equal(await user.studied(), second.studies.open.studied);
  for (const link of second.links) {
    await user.visit(link.link);
    await assertShowsStudy(user, link);
  }
});
