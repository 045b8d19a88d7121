// The toolbar: the rules of the view that is open, and the colours of the men.

import { fill, find, html, onClick, set } from "./dom.js";
import { patch, showsBlue, state, update } from "./state.js";
import { plies } from "./words.js";

/** @import { Rules, View } from "./types.js" */
/** @typedef {Omit<Rules, "flying">} DrawRules */

/** @type {DrawRules[]} */
const USUAL_DRAWS = [
  { draw_after: 100, repetition: true },
  { draw_after: 50, repetition: true },
  { draw_after: 100, repetition: false },
];

const flying = find("#flying", HTMLInputElement);
const draws = find("#draws", HTMLSelectElement);

/** @param {DrawRules} rules */
const keyOf = ({ draw_after, repetition }) => JSON.stringify({ draw_after, repetition });

/** @param {DrawRules} rules */
function labelOf({ draw_after, repetition }) {
  if (draw_after === null) return repetition ? "Draw: repetition only" : "No draws";
  return repetition ? `Draw: ${draw_after} or repetition` : `Draw: ${plies(draw_after)} only`;
}

/** @param {() => View} openView */
export function listenToToolbar(openView) {
  /** @param {Partial<Rules>} change */
  const choose = (change) => openView().setRules({ ...openView().rules(), ...change });
  flying.addEventListener("change", () => choose({ flying: flying.checked }));
  draws.addEventListener("change", () => choose(JSON.parse(draws.value)));
  onClick("#colours", () => {
    update({ whiteAndBlack: showsBlue() });
    // The user's choice outranks the colours that pasted text came with.
    patch("play", { pasted: false });
    patch("analysis", { pasted: false });
    const { source } = state.review;
    patch("review", { source: source && { ...source, pasted: false } });
    update({ notice: null });
    if (state.view === "review") openView().open(new URLSearchParams());
  });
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
  flying.checked = rules.flying;
  set(find("#colours"), { "aria-pressed": `${!showsBlue()}` });
}
