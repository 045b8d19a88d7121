// The toolbar: the rules of the view that is open, and the colours of the men.

import { fill, find, findAll, html, onClick, set } from "./dom.js";
import { FACTS, gameOf } from "./facts.js";
import { ruleParams } from "./lines.js";
import { act } from "./queue.js";
import { showsBlue, state, update } from "./state.js";
import { keep } from "./storage.js";
import { inMoves, say } from "./words.js";

/** @import { Rules, View } from "./types.js" */
/** @typedef {Pick<Rules, "draw_after" | "repetition">} DrawRules */

/** @type {DrawRules[]} */
const USUAL_DRAWS = [
  { draw_after: 100, repetition: true },
  { draw_after: 50, repetition: true },
  { draw_after: 100, repetition: false },
];

const USUAL_ENDGAME_LIMITS = [null, 10, 20];
const TOURNAMENT = "morabaraba-tournament";

const game = find("#game", HTMLSelectElement);
const switches = findAll(":is(#toolbar, #rare-rules) input").filter(
  (input) => input instanceof HTMLInputElement,
);
const draws = find("#draws", HTMLSelectElement);

const endgame = find("#endgame", HTMLSelectElement);

function gameChoices() {
  const tournament = html("option", { value: TOURNAMENT }, say("tournament"));
  return FACTS.games.flatMap(({ variant }) => [
    html("option", { value: variant }, say("game-title", { variant })),
    ...(variant === FACTS.tournament.variant
      ? [html("optgroup", { label: say("tournament-difference") }, tournament)]
      : []),
  ]);
}

keep({
  key: () => "merels.white-and-black",
  take: () => state.whiteAndBlack,
  put: (stored) => update({ whiteAndBlack: stored === true }),
});

/** @param {DrawRules} rules */
const keyOf = ({ draw_after, repetition }) => JSON.stringify({ draw_after, repetition });

/** @param {DrawRules} rules */
function labelOf({ draw_after, repetition }) {
  if (draw_after === null) return say("draws-unlimited", { repetition });
  return say("draws-limited", { repetition, moves: inMoves(draw_after) });
}

/** @param {number | null} plies */
const endgameLabelOf = (plies) =>
  say("endgame-choice", { plies: plies ?? 0, moves: inMoves(plies ?? 0) });

/** @param {Rules} rules */
const isTournament = ({ variant, return_ban }) =>
  variant === FACTS.tournament.variant && !!return_ban;

/**
 * What changes with the choice of a game. The tournament's two rules come and go with it.
 * @param {Rules} rules
 * @returns {Partial<Rules>}
 */
function changeOfGame(rules) {
  const { variant, return_ban, endgame_draw_after } = FACTS.tournament;
  if (game.value === TOURNAMENT) return { variant, return_ban, endgame_draw_after };
  const plain = isTournament(rules) && { return_ban: false, endgame_draw_after: null };
  return { variant: game.value, ...plain };
}

/** @param {() => View} openView */
export function listenToToolbar(openView) {
  /** @param {Partial<Rules>} change */
  const choose = (change) => {
    const view = openView();
    act(() => view.setRules({ ...view.rules(), ...change }));
  };
  game.addEventListener("change", () => choose(changeOfGame(openView().rules())));
  for (const input of switches) {
    input.addEventListener("change", () => choose({ [input.name]: input.checked }));
  }
  draws.addEventListener("change", () => choose(JSON.parse(draws.value)));
  endgame.addEventListener("change", () => {
    choose({ endgame_draw_after: JSON.parse(endgame.value) });
  });
  onClick("#more-rules", () => find("#rare-rules", HTMLDialogElement).showModal());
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
  const limit = rules.endgame_draw_after ?? null;
  const limits = [...new Set([...USUAL_ENDGAME_LIMITS, limit])];
  fill(endgame, [limits.join()], () =>
    limits.map((plies) => html("option", { value: `${plies}` }, endgameLabelOf(plies))),
  );
  endgame.value = `${limit}`;
  fill(game, [], gameChoices);
  game.value = isTournament(rules) ? TOURNAMENT : gameOf(rules).variant;
  set(find("#fly-later"), { hidden: !gameOf(rules).moves_while_placing });
  for (const input of switches) input.checked = ruleParams(rules)[input.name] === "true";
  set(find("#colours"), { "aria-pressed": `${!showsBlue()}` });
}
