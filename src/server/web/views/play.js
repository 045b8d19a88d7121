// A game against the computer, or between two players on one screen.

import { chooseMove, sceneOf } from "../api.js";
import { confirmed } from "../dialogs.js";
import { find, findAll, onChoice, onClick, set, showChoices, write } from "../dom.js";
import { newLine, patch, state, tell, update, usualRules, withMoves } from "../state.js";
import { restore } from "../storage.js";
import { hardNote } from "../tables.js";
import { Refusal, run, unhurried } from "../task.js";
import { asSide, colourOf, other, turnText } from "../words.js";
import { analyse, onPlayFromHere } from "./analysis.js";
import { reviewGame } from "./review.js";
import { renderScore, turnIn } from "./score.js";
import { switchTo } from "./switch.js";

/** @import { Line, Scene, Side, View } from "../types.js" */
/** @import { Play } from "../state.js" */

/** @param {Scene} scene */
function isComputersTurn({ over, turn }) {
  return state.play.opponent === "computer" && turn !== state.play.you && !over;
}

/** @returns {Record<Side, string>} */
function players() {
  const { opponent, you } = state.play;
  const [one, two] = opponent === "friend" ? ["Player 1", "Player 2"] : ["You", "Computer"];
  return you === "white" ? { white: one, black: two } : { white: two, black: one };
}

/**
 * @param {Line} line
 * @param {Partial<Play>} [change] Takes effect together with the line.
 */
function go(line, change) {
  run(async () => {
    patch("play", { ...change, scene: await sceneOf(line), hint: null });
    await reply();
  });
}

async function reply() {
  const { scene, level } = state.play;
  if (!scene || !isComputersTurn(scene)) return;
  const { move } = await unhurried(chooseMove(scene, level));
  patch("play", { scene: await sceneOf(withMoves(scene, [...scene.moves, move])), hint: null });
}

/** @param {() => void} then Runs once there is a game. */
export function restoreGame(then) {
  const saved = restore();
  run(async () => {
    const scene = await sceneOf(saved).catch((error) => {
      if (error instanceof Refusal && error.isBadInput) return sceneOf(newLine(state.serverRules));
      throw error;
    });
    patch("play", { scene });
    then();
  });
}

/**
 * Asks before a game in progress is given up.
 * @param {string} title
 */
async function mayEndGame(title) {
  const { scene } = state.play;
  if (!scene || scene.over || undoablePlies(scene) === 0) return true;
  const detail = "This ends the game in progress and starts a new one.";
  const isConfirmed = await confirmed({ title, detail, yes: "Start a new game" });
  // The control that was refused springs back.
  update({});
  return isConfirmed;
}

/**
 * @param {string} question
 * @param {Partial<Play>} [change]
 */
async function startAnew(question, change, rules = usualRules()) {
  if (await mayEndGame(question)) go(newLine(rules), { pasted: false, ...change });
}

/**
 * Carries on from another view, with the user on the side to move.
 * @param {Scene} scene
 * @param {boolean} pasted
 */
async function playFrom(scene, pasted) {
  if (!(await mayEndGame("Play from this position?"))) return;
  switchTo("play");
  go(scene, { you: scene.turn, pasted });
}

/**
 * How far back the user last had a choice.
 * @param {Scene} scene
 */
function undoablePlies({ moves, turn, owes_capture }) {
  const { opponent, you } = state.play;
  const wanted = opponent === "computer" && turn === you && !owes_capture ? 2 : 1;
  return wanted <= moves.length ? wanted : 0;
}

/**
 * @param {string} selector
 * @param {(scene: Scene) => void} action
 */
function onGameClick(selector, action) {
  onClick(selector, () => state.play.scene && action(state.play.scene));
}

onGameClick("#undo", (scene) => go(withMoves(scene, scene.moves.slice(0, -undoablePlies(scene)))));
onGameClick("#hint", (scene) =>
  run(async () => {
    const { move, exact } = await chooseMove(scene, "hard");
    patch("play", { hint: move });
    tell(
      `Hint: ${move}. ${exact ? "No move does better." : "Without the tables, this is a guess."}`,
    );
  }),
);
onGameClick("#analyse-game", (scene) => analyse(scene, state.play.pasted));
onGameClick("#review-game", (scene) => reviewGame(scene, players(), state.play.pasted));
onPlayFromHere((scene) => playFrom(scene, state.analysis.pasted));
onClick("#new-game", () => startAnew("Start again?"));
onClick("#rematch", () => startAnew("Start a rematch?", { you: other(state.play.you) }));
onChoice("you", (side) => startAnew("Change sides?", { you: asSide(side) }));
for (const setting of ["opponent", "level"]) {
  onChoice(setting, (value) => {
    patch("play", { [setting]: value });
    run(reply);
  });
}

/** @param {Scene} scene */
function resultText({ over }) {
  if (!over?.winner) return "A draw";
  const winner = players()[over.winner];
  if (state.play.opponent === "friend") return `${winner} wins`;
  return over.winner === state.play.you ? "You win" : "The computer wins";
}

/** @type {View} */
export const play = {
  open: () => run(reply),
  rules: usualRules,
  setRules: (rules) => startAnew("Change the rules?", {}, rules),

  stage() {
    const { scene, hint } = state.play;
    if (!scene) return { scene, status: "" };
    const stage = { scene, players: players(), arrow: hint };
    if (isComputersTurn(scene)) return { ...stage, status: `${colourOf(scene.turn)} is thinking…` };
    /** @param {string} move */
    const play = (move) => go(withMoves(scene, [...scene.moves, move]));
    return { ...stage, status: turnText(scene), play };
  },

  render() {
    const { scene, opponent, level, you } = state.play;
    showChoices({ opponent, level, you });
    for (const field of findAll(".against-computer")) field.hidden = opponent !== "computer";
    if (!scene) return;
    write(find("#hard-note"), hardNote(scene.rules));
    set(find("#result"), { hidden: !scene.over });
    write(find("#result h2"), resultText(scene));
    set(find("#undo"), { disabled: undoablePlies(scene) === 0 });
    set(find("#hint"), { disabled: scene.over !== null || isComputersTurn(scene) });
    const { moves, start } = scene;
    renderScore(find("#game-moves"), scene, { moves, first: turnIn(start), current: moves.length });
  },
};
