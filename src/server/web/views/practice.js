// Practice: won positions from the tables, and the mistakes of a reviewed game.

import { chooseMove, findPuzzle, scenes, values } from "../api.js";
import { enable, find, onChoice, onClick, showChoices, write } from "../dom.js";
import { sideOf, takenBack, withMove } from "../lines.js";
import { Refusal, act, unhurried } from "../queue.js";
import { patch, state, tell } from "../state.js";
import { keep } from "../storage.js";
import { openLine } from "../study/opening.js";
import { seated, turnText, winnersMoves } from "../words.js";
import { computersStatus } from "./play.js";
import { switchTo } from "./switch.js";

/** @import { Puzzle } from "../state.js" */
/** @import { Answer, Line, ReviewedPly, Rules, Scene, View } from "../types.js" */

keep({
  key: () => "merels.practice",
  take() {
    const { wish, puzzle, mistakes, score } = state.practice;
    return { wish, puzzle, mistakes, score };
  },
  put: ({ wish, puzzle, mistakes, score }) =>
    patch("practice", {
      wish: { ...state.practice.wish, ...wish },
      puzzle: Array.isArray(puzzle?.line.moves) ? puzzle : null,
      mistakes: [...mistakes],
      score: { ...state.practice.score, ...score },
      hint: null,
    }),
});

const rules = () =>
  state.practice.wanted ?? state.practice.puzzle?.line.rules ?? state.play.line.rules;

/** @param {Partial<Puzzle>} change */
function changePuzzle(change) {
  const { puzzle } = state.practice;
  if (puzzle) patch("practice", { puzzle: { ...puzzle, ...change }, hint: null });
}

/** @param {Line | null} line */
const go = (line) => line && changePuzzle({ line, progress: "solving" });

/** @param {boolean} isSolved Only a puzzle's first outcome counts. */
function count(isSolved) {
  const { puzzle, score } = state.practice;
  if (puzzle?.counted) return;
  changePuzzle({ counted: true });
  patch("practice", { score: { solved: score.solved + Number(isSolved), tried: score.tried + 1 } });
}

/** The old puzzle stays until there is a new one, and with its own settings if there is none. */
async function draw() {
  const { wish, puzzle } = state.practice;
  try {
    const { start, dtm } = await findPuzzle(rules(), wish);
    const line = { start, moves: [], rules: rules() };
    await scenes.load(line);
    /** @type {Puzzle} */
    const next = { line, wish, dtm, you: sideOf(start, 1), progress: "solving" };
    patch("practice", { puzzle: next, mistakes: [], wanted: null, hint: null });
  } catch (error) {
    if (error instanceof Refusal && puzzle) patch("practice", { wish: puzzle.wish, wanted: null });
    throw error;
  }
}

/**
 * @param {ReviewedPly[]} plies
 * @param {Rules} rules
 */
export function retryMistakes(plies, rules) {
  const [puzzle, ...mistakes] = plies.map(
    /** @returns {Puzzle} */
    ({ position, side, move, before }) => ({
      line: { start: position, moves: [], rules },
      wish: state.practice.wish,
      you: side,
      mistake: { move, value: before },
      progress: "solving",
    }),
  );
  patch("practice", { puzzle, mistakes, wanted: null, hint: null });
  switchTo("practice");
}

/** @param {Puzzle} puzzle */
const takesOneMove = ({ mistake, wish }) => !!mistake || wish.goal === "only-move";

/**
 * @param {Puzzle} puzzle
 * @param {Scene} scene
 * @param {Answer} answer
 * @returns {Puzzle["progress"]}
 */
function progressOf(puzzle, { turn, over }, { value, dtm, dtm_exact, moves }) {
  const isYours = turn === puzzle.you;
  if (value === (isYours ? "loss" : "win")) return "lost";
  const repeats = over?.ending === "repetition" || moves.some(({ repetition }) => repetition);
  if (value === "draw" && puzzle.mistake?.value !== "draw") return repeats ? "repeated" : "drawn";
  if (isYours) return "solving";
  const plies = puzzle.line.moves.length + (dtm_exact ? (dtm ?? 0) : Infinity);
  if (puzzle.dtm && !over && plies > puzzle.dtm) return "slow";
  return over || takesOneMove(puzzle) ? "solved" : "solving";
}

/** Values the user's move, and answers it as Hard does. */
async function judge() {
  const { puzzle } = state.practice;
  if (!puzzle) return;
  const { line, you } = puzzle;
  const scene = await scenes.load(line);
  if (
    state.following ||
    puzzle.progress !== "solving" ||
    line.moves.length === 0 ||
    scene.owes_capture
  )
    return;
  const progress = progressOf(puzzle, scene, await values.load(line));
  if (progress !== "solving") {
    changePuzzle({ progress });
    count(progress === "solved");
  } else if (scene.turn !== you) {
    const next = withMove(line, (await unhurried(chooseMove(line, "hard"))).move);
    await scenes.load(next);
    go(next);
    await judge();
  }
}

/** @param {Puzzle} puzzle */
async function showMove({ line: shown, you, progress, mistake }) {
  const { turn, owes_capture } = await scenes.load(shown);
  const isFresh = turn === you && !owes_capture && progress === "solving";
  const line = (isFresh ? null : takenBack(shown, you)) ?? shown;
  const [{ repeated }, { move }] = [await scenes.load(line), await chooseMove(line, "hard")];
  go(line);
  count(false);
  patch("practice", { hint: move });
  // Until a position has come twice, the win never has to pass one a third time.
  tell(`${move} ${repeated ? "is the best try" : mistake?.value === "draw" ? "draws" : "wins"}.`);
}

/**
 * @param {string} selector
 * @param {(puzzle: Puzzle) => unknown} action
 */
function onPuzzleClick(selector, action) {
  onClick(selector, () => act(() => state.practice.puzzle && action(state.practice.puzzle)));
}

onClick("#next-puzzle", () =>
  act(() => {
    const [puzzle, ...mistakes] = state.practice.mistakes;
    patch("practice", puzzle ? { puzzle, mistakes, hint: null } : { wanted: rules() });
  }),
);
onPuzzleClick("#take-back", ({ line, you }) => go(takenBack(line, you)));
onPuzzleClick("#solution", showMove);
onPuzzleClick("#analyse-puzzle", ({ line }) => openLine("analysis", line));
for (const setting of ["goal", "men", "difficulty", "moves"]) {
  onChoice(setting, (value) =>
    act(() =>
      patch("practice", { wish: { ...state.practice.wish, [setting]: value }, wanted: rules() }),
    ),
  );
}

/**
 * @param {Puzzle} puzzle
 * @param {Scene} scene
 */
function statusOf({ progress, you, mistake }, scene) {
  const again = "Take it back and try again";
  if (progress === "solved") {
    const praise = mistake ? `That keeps the ${mistake.value}` : "That is the only winning move";
    return `Solved! ${scene.over ? turnText(scene) : praise}`;
  }
  if (scene.over) return turnText(scene);
  if (progress === "slow") return `That wins, but not in time. ${again}`;
  if (progress === "repeated") return `That ends in a draw by repetition. ${again}`;
  if (progress !== "solving")
    return `That ${progress === "lost" ? "loses" : "only draws"}. ${again}`;
  if (scene.turn !== you) return computersStatus(scene);
  return scene.owes_capture || scene.repeated
    ? turnText(scene)
    : `${turnText(scene)} and ${mistake?.value ?? "win"}`;
}

/** @param {Puzzle} puzzle */
function taskOf({ mistake, dtm, wish }) {
  const { length } = state.practice.mistakes;
  if (mistake)
    return `Do better than ${mistake.move}${length > 0 ? ` (${length} more to come)` : ""}`;
  if (dtm) return `Win in ${winnersMoves(dtm)}`;
  return wish.goal === "win" ? "Win this against perfect defence" : "Find the only winning move";
}

/** @type {View} */
export const practice = {
  line: () => state.practice.puzzle?.line ?? null,
  rules,
  setRules: (wanted) => patch("practice", { wanted }),

  async catchUp() {
    const { puzzle, wanted } = state.practice;
    if (puzzle) await scenes.load(puzzle.line);
    await (wanted || !puzzle ? draw() : judge());
  },

  stage(scene) {
    const { puzzle, wanted, hint } = state.practice;
    if (!puzzle || wanted) return { scene, status: "Looking for the next puzzle…" };
    const { line, you, progress } = puzzle;
    const tone = progress === "solving" ? undefined : progress === "solved" ? "good" : "bad";
    const stage = {
      scene,
      players: seated(you, "You", "Computer"),
      arrow: hint,
      status: statusOf(puzzle, scene),
      tone,
    };
    if (scene.turn !== you || progress !== "solving") return stage;
    return { ...stage, play: (move) => go(withMove(line, move)) };
  },

  render() {
    const { wish, puzzle, score } = state.practice;
    showChoices(wish);
    find("#difficulty").hidden = wish.goal === "win-in";
    find("#win-in").hidden = wish.goal !== "win-in";
    write(find("#task"), puzzle ? taskOf(puzzle) : "Practice");
    write(find("#score"), `Solved at the first try: ${score.solved} of ${score.tried}`);
    enable(find("#take-back"), !!puzzle?.line.moves.length);
    enable(find("#solution"), !!puzzle && puzzle.progress !== "solved");
    enable(find("#analyse-puzzle"), !!puzzle);
  },
};
