// A game against the computer, or between two players on one screen.

import { chooseMove, scenes, serverRules } from "../api.js";
import { confirmed } from "../dialogs.js";
import { enable, find, findAll, onChoice, onClick, set, showChoices, write } from "../dom.js";
import { keyOf, partsOf, sameRules, takenBack, withMove } from "../lines.js";
import { Refusal, act, unhurried } from "../queue.js";
import { patch, state, tell, update } from "../state.js";
import { keep, storedKeys } from "../storage.js";
import { openLine } from "../study/opening.js";
import { renderScore } from "../study/score.js";
import { treeOf } from "../study/tree.js";
import { hardNote } from "../tables.js";
import { asSide, other, say, seated, turnText } from "../words.js";
import { asLevel, renderLevel } from "./levels.js";
import { switchTo } from "./switch.js";

/** @import { Line, Notice, Rules, Scene, Side, View } from "../types.js" */

/** Until a first game or a first choice of an opponent. */
const isNewcomer = () =>
  ["merels.game", "merels.opponent"].every((key) => storedKeys(key).length === 0);

keep({
  key: () => "merels.game",
  take() {
    const { line, given, you, serverRules } = state.play;
    return { line, given, you, serverRules };
  },
  put({ line: { start, moves, rules }, given = 0, you, serverRules = state.serverRules }) {
    const isOutdated = moves.length === 0 && !sameRules(serverRules, state.serverRules);
    const line = { start: `${start}`, moves: moves.map(String), rules: { ...rules } };
    patch("play", { line, given, you: asSide(you), serverRules, hint: null });
    if (isOutdated) begin({ ...line, rules: state.serverRules });
  },
});
keep({
  key: () => "merels.opponent",
  take: () => ({ opponent: state.play.opponent, level: state.play.level }),
  put: ({ opponent, level }) =>
    patch("play", {
      opponent: opponent === "friend" ? "friend" : "computer",
      level: asLevel(level),
    }),
});

/** @param {Scene} scene */
function isComputersTurn({ over, turn }) {
  return state.play.opponent === "computer" && turn !== state.play.you && !over;
}

function players() {
  const { opponent, you } = state.play;
  return opponent === "friend"
    ? seated(you, say("player", { number: 1 }), say("player", { number: 2 }))
    : seated(you, say("you"), say("computer"));
}

/** The game before the user's last move. */
function undone() {
  const { line, opponent, you } = state.play;
  return takenBack(line, opponent === "computer" ? you : null);
}

/** @param {Line | null} line */
function go(line) {
  if (line) patch("play", { line, hint: null });
}

/** @param {Line} line */
function begin(line, you = state.play.you) {
  patch("play", {
    line,
    given: line.moves.length,
    you,
    serverRules: state.serverRules,
    hint: null,
  });
}

/**
 * Asks before a game is given up.
 * @param {string} title
 */
async function mayEndGame(title) {
  return !undone() || confirmed({ title, detail: say("ends-game"), yes: say("start-new-game") });
}

/**
 * @param {string} question
 * @param {{ you?: Side, rules?: Rules, isMeant?: boolean }} options If a new game is all that is
 *   meant, a finished one goes without the question.
 * @returns {Promise<boolean>} Whether it did.
 */
async function startAnew(question, { you, rules, isMeant = false }) {
  const { line, serverRules: earlier } = state.play;
  if (!(isMeant && (await scenes.load(line)).over) && !(await mayEndGame(question))) return false;
  // The server may have been started again, with other flags.
  update({ serverRules: await serverRules() });
  rules ??= sameRules(earlier, state.serverRules) ? line.rules : state.serverRules;
  begin({ start: "start", moves: [], rules }, you);
  return true;
}

/**
 * A game keeps its players once it has a move.
 * @param {string} opponent
 */
async function changeOpponent(opponent) {
  const { line, given } = state.play;
  if (opponent === state.play.opponent) return;
  if (line.moves.length === given || (await startAnew(say("ask-opponent"), {})))
    patch("play", { opponent });
}

/** Against the gentlest level. */
export async function firstGame() {
  if (!(await startAnew(say("ask-new-game"), { you: "white", isMeant: true }))) return;
  patch("play", { opponent: "computer", level: "1" });
  switchTo("play");
  scrollTo(0, 0);
  tell(say("first-game-begun"));
}

/** @returns {Notice} */
function welcome() {
  const remedies = [
    { label: say("learn-rules"), run: () => act(() => switchTo("rules")) },
    { label: say("easiest-opponent"), run: () => act(firstGame) },
  ];
  return { kind: "info", text: say("welcome"), remedies };
}

/**
 * Carries on from another view, with the user on the side to move.
 * @param {Scene} scene
 */
export async function playFrom({ start, moves, rules, turn }) {
  if (!(await mayEndGame(say("ask-play-from")))) return;
  switchTo("play");
  begin({ start, moves, rules }, turn);
}

/** @param {"analysis" | "review"} view */
function study(view) {
  const { white, black } = players();
  return openLine(view, state.play.line, [
    ["White", white],
    ["Black", black],
  ]);
}

async function hint() {
  const { line } = state.play;
  const scene = await scenes.load(line);
  if (scene.over || isComputersTurn(scene)) return;
  const { move, exact } = await chooseMove(line, "hard");
  patch("play", { hint: move });
  const advice = say(scene.owes_capture ? "hint-capture" : "hint-move", {
    move,
    point: partsOf(move).capture,
  });
  tell(`${advice} ${say("hint-worth", { exact })}`, { isPassing: true });
}

onClick("#undo", () => act(() => go(undone())));
onClick("#hint", () => act(hint));
onClick("#analyse-game", () => act(() => study("analysis")));
onClick("#review-game", () => act(() => study("review")));
onClick("#new-game", () => act(() => startAnew(say("ask-new-game"), { isMeant: true })));
onClick("#rematch", () => {
  const you = other(state.play.you);
  act(() => startAnew(say("ask-rematch"), { you, isMeant: true }));
});
onChoice("you", (side) => act(() => startAnew(say("ask-sides"), { you: asSide(side) })));
onChoice("opponent", (opponent) => act(() => changeOpponent(opponent)));

/** @param {Scene["over"] | undefined} over */
function resultText(over) {
  if (!over?.winner) return over ? say("result-draw") : "";
  if (state.play.opponent === "friend")
    return say("result-player", { name: players()[over.winner] });
  return say(over.winner === state.play.you ? "result-you" : "result-computer");
}

/**
 * The status on the computer's turn, which is not thinking if its request has failed.
 * @param {Scene} scene
 */
export const computersStatus = (scene) =>
  state.busy && !state.serverGone ? say("thinking", { side: scene.turn }) : turnText(scene);

/** @type {View} */
export const play = {
  line: () => state.play.line,
  rules: () => state.play.line.rules,
  setRules: (rules) => startAnew(say("ask-rules"), { rules }),

  async catchUp() {
    const { line, level } = state.play;
    const scene = await scenes.load(line).catch((error) => {
      if (!(error instanceof Refusal && error.isBadInput)) throw error;
      tell(say("game-unreadable"));
      begin({ start: "start", moves: [], rules: state.serverRules });
      return scenes.load(state.play.line);
    });
    if (!isComputersTurn(scene) || state.following) return;
    const { move } = await unhurried(chooseMove(scene, level));
    // The move counts once it can be seen, so that an early Undo or tap does not miss it.
    const next = withMove(state.play.line, move);
    await scenes.load(next);
    go(next);
  },

  stage(scene) {
    const { line, hint } = state.play;
    const notice = line.moves.length === 0 && isNewcomer() ? welcome() : undefined;
    const stage = { scene, players: players(), arrow: hint, notice };
    if (isComputersTurn(scene)) return { ...stage, status: computersStatus(scene) };
    return { ...stage, status: turnText(scene), play: (move) => go(withMove(line, move)) };
  },

  render() {
    const { line, opponent, level, you } = state.play;
    const scene = scenes.known(line);
    showChoices({ opponent, you });
    renderLevel(level);
    for (const field of findAll(".against-computer :is(input, select)"))
      set(field, { disabled: opponent !== "computer" });
    write(find("#hard-note"), hardNote(line.rules));
    write(find("#result p"), resultText(scene?.over));
    enable(find("#rematch"), !!scene?.over);
    enable(find("#review-game"), !!scene?.over);
    enable(find("#undo"), undone() !== null);
    enable(find("#hint"), !scene || !(scene.over || isComputersTurn(scene)));
    renderScore(find("#game-moves"), keyOf(line), treeOf(line), { current: line.moves.length });
  },
};
