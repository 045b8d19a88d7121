// The toolbar: the rules of the view that is open, and the colours of the men.

import { fill, find, findAll, html, onClick, set } from "./dom.js";
import { GAMES, gameOf } from "./games.js";
import { ruleParams } from "./lines.js";
import { act } from "./queue.js";
import { showsBlue, state, update } from "./state.js";
import { keep } from "./storage.js";
import { movesEach } from "./words.js";

/** @import { Rules, View } from "./types.js" */
/** @typedef {Pick<Rules, "draw_after" | "repetition">} DrawRules */

/** @type {DrawRules[]} */
const USUAL_DRAWS = [
  { draw_after: 100, repetition: true },
  { draw_after: 50, repetition: true },
  { draw_after: 100, repetition: false },
];

const game = find("#game", HTMLSelectElement);
const switches = findAll("#toolbar input").filter((input) => input instanceof HTMLInputElement);
const draws = find("#draws", HTMLSelectElement);

game.append(...GAMES.map(({ variant, title }) => html("option", { value: variant }, title)));

keep({
  key: () => "merels.white-and-black",
  take: () => state.whiteAndBlack,
  put: (stored) => update({ whiteAndBlack: stored === true }),
});

/** @param {DrawRules} rules */
const keyOf = ({ draw_after, repetition }) => JSON.stringify({ draw_after, repetition });

/** @param {DrawRules} rules */
function labelOf({ draw_after, repetition }) {
  if (draw_after === null) return repetition ? "Draw: repetition only" : "No draws";
  return `Draw: ${movesEach(draw_after)} ${repetition ? "or repetition" : "only"}`;
}

/** @param {() => View} openView */
export function listenToToolbar(openView) {
  /** @param {Partial<Rules>} change */
  const choose = (change) => {
    const view = openView();
    act(() => view.setRules({ ...view.rules(), ...change }));
  };
  game.addEventListener("change", () => choose({ variant: game.value }));
  for (const input of switches) {
    input.addEventListener("change", () => choose({ [input.name]: input.checked }));
  }
  draws.addEventListener("change", () => choose(JSON.parse(draws.value)));
  onClick("#colours", () => act(() => update({ whiteAndBlack: !state.whiteAndBlack })));
}

/** @param {Rules} rules */
export function renderToolbar(rules) {
  const choices = new Map(
    [...USUAL_DRAWS, state.serverRules, rules].map((choice) => [keyOf(choice), labelOf(choice)]),
  );
  fill(draws, [[...choices.keys()].join()], () =>
    [...choices].map(([value, label]) => html("option", { value }, label)),
  );
  draws.value = keyOf(rules);
  game.value = gameOf(rules).variant;
  for (const input of switches) input.checked = ruleParams(rules)[input.name] === "true";
  set(find("#colours"), { "aria-pressed": `${!showsBlue()}` });
}
