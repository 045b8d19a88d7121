// Practice: won positions from the tables, to find the one winning move or to win to the end.

import { puzzle, sceneOf, valuesOf } from "../api.js";
import { find, onChoice, onClick, set, showChoices, write } from "../dom.js";
import { patch, state, tell, usualRules, withMoves } from "../state.js";
import { run, unhurried } from "../task.js";
import { colourOf, turnText } from "../words.js";
import { analyse } from "./analysis.js";

/** @import { Scene, View } from "../types.js" */

const rules = () => state.practice.rules ?? usualRules();

function next() {
  const { goal, men, difficulty } = state.practice;
  patch("practice", { rules: rules() });
  run(async () => {
    try {
      const scene = await puzzle(rules(), { goal, men, difficulty });
      patch("practice", { scene, you: scene.turn, progress: "solving", hint: null });
    } catch (error) {
      // The old puzzle does not fit the new choices.
      patch("practice", { scene: null, hint: null });
      throw error;
    }
  });
}

/**
 * @param {Scene} from
 * @param {string[]} moves
 */
function go(from, moves) {
  run(async () => {
    const scene = await sceneOf(withMoves(from, moves));
    patch("practice", { scene, progress: "solving", hint: null });
    await judge();
  });
}

/** Values the user's move, and answers it with the most stubborn defence. */
async function judge() {
  const { scene, you, goal, progress } = state.practice;
  if (!scene || scene.turn === you || progress !== "solving") return;
  const { value, moves } = await valuesOf(scene);
  const [defence] = moves;
  if (value !== "loss") patch("practice", { progress: value === "draw" ? "drawn" : "lost" });
  else if (goal === "only-move" || !defence) patch("practice", { progress: "solved" });
  else {
    const next = await unhurried(sceneOf(withMoves(scene, [...scene.moves, defence.move])));
    patch("practice", { scene: next, progress: next.over ? "drawn" : "solving" });
  }
}

/**
 * The moves before the user's last one.
 * @param {Scene} scene
 */
function takenBack({ moves, turn, owes_capture }) {
  return moves.slice(0, turn === state.practice.you && !owes_capture ? -2 : -1);
}

/** @param {Scene} shown */
async function showMove(shown) {
  const isFresh = shown.turn === state.practice.you && !shown.owes_capture && !shown.over;
  const scene = isFresh ? shown : await sceneOf(withMoves(shown, takenBack(shown)));
  const [best] = (await valuesOf(scene)).moves;
  patch("practice", { scene, progress: "solving", hint: best?.move ?? null });
  if (best) tell(`${best.move} wins.`);
}

/**
 * @param {string} selector
 * @param {(scene: Scene) => void} action
 */
function onPuzzleClick(selector, action) {
  onClick(selector, () => state.practice.scene && action(state.practice.scene));
}

onClick("#next-puzzle", next);
onPuzzleClick("#take-back", (scene) => go(scene, takenBack(scene)));
onPuzzleClick("#solution", (scene) => run(() => showMove(scene)));
onPuzzleClick("#analyse-puzzle", (scene) => analyse(scene, false));
for (const setting of ["goal", "men", "difficulty"]) {
  onChoice(setting, (value) => {
    patch("practice", { [setting]: value });
    next();
  });
}

/** @param {Scene} scene */
function statusOf(scene) {
  const { progress, you } = state.practice;
  if (progress === "solved")
    return scene.over ? `Solved! ${turnText(scene)}` : "Solved! That is the only winning move";
  if (scene.over) return turnText(scene);
  if (progress === "drawn") return "That only draws. Take it back and try again";
  if (progress === "lost") return "That loses. Take it back and try again";
  if (scene.turn !== you) return `${colourOf(scene.turn)} is thinking…`;
  return scene.owes_capture ? turnText(scene) : `${turnText(scene)} and win`;
}

/** @type {View} */
export const practice = {
  rules,
  open: () => (state.practice.scene ? run(judge) : next()),

  setRules(rules) {
    patch("practice", { rules });
    next();
  },

  stage() {
    const { scene, you, progress, hint } = state.practice;
    if (!scene) return { scene, status: "" };
    const defence = "Computer";
    const players =
      you === "white" ? { white: "You", black: defence } : { white: defence, black: "You" };
    const stage = { scene, players, arrow: hint, status: statusOf(scene) };
    if (scene.turn !== you || progress !== "solving") return stage;
    return { ...stage, play: (move) => go(scene, [...scene.moves, move]) };
  },

  render() {
    const { scene, goal, men, difficulty, progress } = state.practice;
    showChoices({ goal, men, difficulty });
    const task = goal === "win" ? "Win this against perfect defence" : "Find the only winning move";
    write(find("#task"), task);
    set(find("#take-back"), { disabled: !scene?.moves.length });
    set(find("#solution"), { disabled: !scene || progress === "solved" });
    set(find("#analyse-puzzle"), { disabled: !scene });
  },
};
