// What version 0.1.0 left in browsers and in links. Its own page wrote `release.json`, together with
// what it showed at the time, so that file never changes.

import assert from "node:assert/strict";
import { readFile } from "node:fs/promises";

import { story } from "./harness.js";

const { saves, links } = JSON.parse(await readFile(new URL("release.json", import.meta.url)));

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
