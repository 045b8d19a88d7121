// Random sequences of a user's actions, none of which says that it changes a game or deletes anything.

import assert from "node:assert/strict";

import { DRAWN, RESIGNED, WIN_IN_23 } from "./games.js";
import { story } from "./harness.js";

const SEEDS = process.env.MERELS_THOROUGH ? [1, 2, 3, 4, 5, 6, 7, 8] : [1, 2];
const STEPS = 60;
const GAME = ["g4-a4", "d2-g4", "a4-b4"];

/** Park and Miller's generator. */
function chooser(seed) {
  let state = seed * 7919;
  return (items) => items[(state = (state * 48271) % 2147483647) % items.length];
}

const storedStudies = (user) =>
  user.page.evaluate(() =>
    Object.entries(localStorage)
      .filter(([key]) => key.startsWith("merels.study."))
      .map(([, text]) => JSON.parse(text)),
  );

/** Every line, comment and tag of some studies. */
function contentsOf(studies) {
  return studies.flatMap(({ id, nodes, tags, edited }) => {
    const path = [];
    const lines = nodes.flatMap(({ ply, move, comment }) => {
      path.splice(ply, Infinity, move);
      return [`${id}: ${path.join(" ")}`, ...(comment ?? "").split(" ").filter(Boolean)];
    });
    return edited ? [...lines, ...tags.map((tag) => `${id}: ${tag}`)] : [];
  });
}

/** Each action gives the words that it has added, if any. */
function actionsOf(choose, step) {
  const click = (selector) => async (user) => {
    const controls = await user.page.locator(`${selector} >> visible=true`).all();
    const control = choose([...controls, null]);
    if (control && (await control.isEnabled())) await user.use(control);
  };
  const write = (button, field, text) => async (user) => {
    if (!(await user.page.locator(button).isVisible())) return;
    await user.use(user.page.locator(button));
    await user.page.locator(field).evaluate((field, text) => (field.value += text), text);
    await choose([() => user.drop(DRAWN), () => back(user), () => {}])();
    await user.press("Save");
    return text.split(" ").at(-1);
  };
  const back = async (user) => {
    // The first entry of the history is the empty tab.
    if (await user.page.evaluate(() => navigation.canGoBack)) await user.goBack();
  };
  const study = [
    click("#ranking .move"),
    click("#best-line li button"),
    click("#held button"),
    click("#stepper button"),
    click("#study-moves button"),
    click("#stepper button:nth-child(4)"),
    write("#edit-comment", "#comment textarea", ` comment${step}`),
    write("#edit-tags", "#tags textarea", `\nTag${step}: tag${step}`),
  ];
  return [
    ...study,
    ...study,
    (user) => user.open(choose(["Analysis", "Review"])),
    (user) => user.open(choose(["Analysis", "Review", "Play", "Practice"])),
    (user) => user.reload(),
    back,
    (user) => user.drop(RESIGNED),
    (user) => user.study(choose([WIN_IN_23, DRAWN])),
    click("#retry-white, #back-to-review, #analyse-puzzle, #analyse-game"),
    click("#colours"),
  ];
}

for (const seed of SEEDS) {
  story(`no game changes and nothing is lost in random sequence ${seed}`, async (first) => {
    const choose = chooser(seed);
    await first.drop(RESIGNED);
    const tabs = [first, first, await first.newTab("#analysis")];
    const made = new Set();
    const words = [];
    for (let step = 0; step < STEPS; step++) {
      const user = choose(tabs);
      await user.page.bringToFront();
      await user.nextFrame();
      const added = await choose(actionsOf(choose, step))(user);
      words.push(...(added ? [added] : []));

      const studies = await storedStudies(user);
      const contents = new Set(contentsOf(studies));
      assert.deepEqual(
        [...made].filter((part) => !contents.has(part)),
        [],
        `lost at step ${step}`,
      );
      contents.forEach((part) => made.add(part));
      const all = JSON.stringify(studies);
      assert.deepEqual(
        words.filter((word) => !all.includes(word)),
        [],
        `never kept, at step ${step}`,
      );
      const games = studies.filter(({ tags }) => tags.some(([, value]) => value === "Anna"));
      assert(games.length > 0);
      for (const { nodes, tags } of games) {
        const played = nodes.filter(({ ply }, i) => ply > 0 && ply === i).map(({ move }) => move);
        assert.deepEqual([played, new Map(tags).get("Result")], [GAME, "0-1"], `at step ${step}`);
      }
    }
    assert(made.size > 20 && words.length > 2);
  });
}
