// The fixed words of the page, and the switch of their language.

import { find, findAll, html, set, write } from "./dom.js";
import { FACTS, gameOf } from "./facts.js";
import { formatted, language, speak } from "./language.js";
import { act } from "./queue.js";
import { update } from "./state.js";
import { keep } from "./storage.js";
import { colourOf, inWords, say } from "./words.js";

/** @import { Rules } from "./types.js" */

/** @type {string | null} Until the user chooses, it is the browser's. */
let chosen = null;

/** @param {string | null} code */
function choose(code) {
  chosen = code;
  speak(code);
  update({});
}

keep({ key: () => "merels.language", take: () => chosen, put: choose });

const list = find("#language", HTMLSelectElement);
for (const code of FACTS.languages) {
  const name = new Intl.DisplayNames(code, { type: "language" }).of(code) ?? code;
  list.append(html("option", { value: code, lang: code }, name));
}
list.addEventListener("change", () => {
  const code = list.value;
  act(() => choose(code));
});

/**
 * All that the labels and the page of rules may speak of.
 * @param {Rules} rules
 */
function factsOf(rules) {
  const game = gameOf(rules);
  const whenPlacing = rules.fly_after_placing ? "late" : "early";
  const flight = game.moves_while_placing ? whenPlacing : "usual";
  const whenFull = game.full_board_draws ? "draws" : "loses";
  return {
    white: colourOf("white"),
    black: colourOf("black"),
    title: say("game-title", { variant: game.variant }),
    men: game.men,
    has_diagonals: game.has_diagonals,
    moves_while_placing: game.moves_while_placing,
    take_from_mills: !!rules.take_from_mills,
    return_ban: !!rules.return_ban,
    short_endgames: !!rules.endgame_draw_after,
    flight: rules.flying ? flight : "none",
    full_board: game.has_diagonals ? whenFull : "never",
  };
}

let written = "";

/** @param {Rules} rules Those of the view that is open. */
export function renderLabels(rules) {
  const facts = factsOf(rules);
  const due = JSON.stringify([language, facts]);
  if (due === written) return;
  written = due;
  document.documentElement.lang = language;
  document.title = `merels: ${facts.title}`;
  list.value = language;
  for (const node of findAll("[data-say]")) {
    const { text, attributes } = formatted(node.dataset.say ?? "", inWords(facts));
    set(node, attributes);
    if (text !== null) write(node, text);
  }
}
