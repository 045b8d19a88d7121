// Practice: won positions from the tables, and the mistakes of a reviewed game.

import { chooseMove, findPuzzle, scenes, values } from "../api.js";
import {
  enable,
  fill,
  find,
  findAll,
  html,
  onChoice,
  onClick,
  set,
  showChoices,
  write,
} from "../dom.js";
import { FACTS } from "../facts.js";
import { sameRules, sideOf, takenBack, withMove } from "../lines.js";
import { Refusal, act, unhurried } from "../queue.js";
import { patch, showsBlue, state, tell } from "../state.js";
import { keep } from "../storage.js";
import { explanation } from "../study/explanation.js";
import { openLine } from "../study/opening.js";
import { resume, savedStudies } from "../study/saved.js";
import { say, seated, turnText, winnersMoves } from "../words.js";
import { computersStatus } from "./play.js";
import { expectPuzzle, linkedPuzzle } from "./puzzle-link.js";
import { switchTo } from "./switch.js";

/** @import { Puzzle } from "../state.js" */
/** @import { Answer, Line, Rules, Scene, Value, View } from "../types.js" */

const themes = find("#theme", HTMLSelectElement);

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

/** The mistakes that are still to be solved, the one on the board first. */
function mistakesLeft() {
  const { puzzle, mistakes } = state.practice;
  if (!puzzle?.mistake || puzzle.progress === "solved") return mistakes;
  /** @type {Puzzle} */
  const again = { ...puzzle, line: { ...puzzle.line, moves: [] }, progress: "solving" };
  return [again, ...mistakes];
}

/** The old puzzle stays until there is a new one, and with its own settings if there is none. */
async function draw() {
  const { wish, puzzle } = state.practice;
  try {
    const made = await findPuzzle(rules(), wish);
    const line = { start: made.position, moves: [], rules: rules() };
    await scenes.load(line);
    /** @type {Puzzle} */
    const next = {
      line,
      wish,
      made,
      dtm: made.dtm,
      you: sideOf(line.start, 1),
      progress: "solving",
    };
    patch("practice", { puzzle: next, mistakes: mistakesLeft(), wanted: null, hint: null });
  } catch (error) {
    if (!(error instanceof Refusal && puzzle)) throw error;
    // Other rules stay chosen, so that the tables on offer are theirs.
    if (sameRules(rules(), puzzle.line.rules))
      patch("practice", { wish: { ...wish, ...puzzle.wish }, wanted: null });
    else patch("practice", { puzzle: null, mistakes: mistakesLeft() });
    throw error;
  }
}

/** @param {Puzzle[]} queue */
function goOnWith([puzzle, ...mistakes]) {
  if (puzzle) patch("practice", { puzzle, mistakes, wanted: null, hint: null });
}

/**
 * Sets some mistakes before any that are left from earlier.
 * @param {{ position: string, move: string, before: Value, rules: Rules, study?: string }[]} wrong
 */
export function retryMistakes(wrong) {
  const puzzles = wrong.map(
    /** @returns {Puzzle} */
    ({ position, move, before, rules, study }) => ({
      line: { start: position, moves: [], rules },
      wish: state.practice.wish,
      you: sideOf(position, 1),
      mistake: { move, value: before, study },
      progress: "solving",
    }),
  );
  const earlier = mistakesLeft().filter(
    ({ line }) => !wrong.some(({ position }) => position === line.start),
  );
  goOnWith([...puzzles, ...earlier]);
  switchTo("practice");
}

/** @param {Puzzle} puzzle */
const takesOneMove = ({ mistake, wish }) => !!mistake || ["only-move", "hold"].includes(wish.goal);

/** @type {(puzzle: Puzzle) => Value} What the solver must keep. */
const valueOf = ({ mistake, wish }) => mistake?.value ?? (wish.goal === "hold" ? "draw" : "win");

/**
 * What a win takes at least. Without the distances to the end, only the key is known to be fastest.
 * @param {Puzzle} puzzle
 * @param {Answer} answer
 */
function pliesLeft({ line, made }, { dtz, dtm, dtm_exact }) {
  if (dtm) return dtm_exact ? dtm : Infinity;
  return line.moves[0] === made?.line[0] ? (dtz ?? 1) : Infinity;
}

/**
 * @param {Puzzle} puzzle
 * @param {Scene} scene
 * @param {Answer} answer
 * @returns {Puzzle["progress"]}
 */
function progressOf(puzzle, { turn, over }, answer) {
  const { value, moves } = answer;
  const isYours = turn === puzzle.you;
  if (value === (isYours ? "loss" : "win")) return "lost";
  const repeats = over?.ending === "repetition" || moves.some(({ repetition }) => repetition);
  if (value === "draw" && valueOf(puzzle) !== "draw") return repeats ? "repeated" : "drawn";
  if (isYours) return "solving";
  const plies = puzzle.line.moves.length + pliesLeft(puzzle, answer);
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
async function showMove(puzzle) {
  const { line: shown, you, progress } = puzzle;
  const { turn, owes_capture } = await scenes.load(shown);
  const isFresh = turn === you && !owes_capture && progress === "solving";
  const line = (isFresh ? null : takenBack(shown, you)) ?? shown;
  const [{ repeated }, { move }] = [await scenes.load(line), await chooseMove(line, "hard")];
  go(line);
  count(false);
  patch("practice", { hint: move });
  // Until a position has come twice, the win never has to pass one a third time.
  tell(say("puzzle-answer", { move, worth: repeated ? "try" : valueOf(puzzle) }), {
    isPassing: true,
  });
}

/**
 * @param {string} selector
 * @param {(puzzle: Puzzle) => unknown} action
 */
function onPuzzleClick(selector, action) {
  onClick(selector, () =>
    act(() => {
      // While the next is being found, the one on the board is done with.
      const { puzzle, wanted } = state.practice;
      return puzzle && !wanted && action(puzzle);
    }),
  );
}

onClick("#next-puzzle", () =>
  act(() => {
    const { puzzle, mistakes } = state.practice;
    if (puzzle?.mistake && mistakes.length > 0) return goOnWith(mistakes);
    // A mistake that is passed over does not come back.
    if (puzzle?.mistake) changePuzzle({ progress: "solved" });
    patch("practice", { wanted: rules() });
  }),
);
onClick("#go-on", () => act(() => goOnWith(state.practice.mistakes)));
onPuzzleClick("#back-to-review", ({ mistake }) => {
  const study = savedStudies().find(({ id }) => id === mistake?.study);
  if (study && study.id !== state.study?.id) resume(study);
  switchTo("review");
});
onChoice("puzzling", (view) => act(() => switchTo(view)));
onPuzzleClick("#take-back", ({ line, you }) => go(takenBack(line, you)));
onPuzzleClick("#solution", showMove);
onPuzzleClick("#analyse-puzzle", ({ line }) => {
  // Analysis shows the answer.
  count(false);
  return openLine("analysis", line);
});

/** @type {(setting: string, value: string) => void} */
const wishFor = (setting, value) =>
  act(() =>
    patch("practice", { wish: { ...state.practice.wish, [setting]: value }, wanted: rules() }),
  );
for (const setting of ["goal", "men", "difficulty", "moves"]) {
  onChoice(setting, (value) => wishFor(setting, value));
}
themes.addEventListener("change", () => wishFor("theme", themes.value));

/**
 * @param {Puzzle} puzzle
 * @param {Scene} scene
 */
function statusOf(puzzle, scene) {
  const { progress, you, dtm, line } = puzzle;
  const value = valueOf(puzzle);
  const turn = turnText(scene);
  if (progress === "solved") {
    const praise = say(puzzle.mistake || value === "draw" ? "puzzle-keeps" : "puzzle-only-win", {
      value,
    });
    return say("puzzle-solved", { how: scene.over ? turn : praise });
  }
  if (scene.over) return turn;
  if (progress !== "solving") return say("puzzle-failed", { progress });
  if (scene.turn !== you) return computersStatus(scene);
  if (scene.owes_capture || scene.repeated) return turn;
  if (!dtm) return say("puzzle-turn", { turn, value });
  return say("puzzle-turn-in", { turn, count: winnersMoves(dtm - line.moves.length), exact: true });
}

/** @param {Puzzle} puzzle */
function taskOf({ mistake, dtm, wish }) {
  if (mistake)
    return say("task-mistake", { move: mistake.move, count: state.practice.mistakes.length });
  if (dtm) return say("task-win-in", { count: winnersMoves(dtm), exact: true });
  return say({ win: "task-win", hold: "task-hold" }[wish.goal] ?? "task-only-move");
}

/** @param {Puzzle | null} puzzle */
function renderReasons(puzzle) {
  const made = puzzle?.progress === "solved" ? puzzle.made : undefined;
  fill(set(find("#puzzle-reasons"), { hidden: !made }), [made, showsBlue()], () => {
    if (!made) return [];
    const { position, line, mistake } = made;
    const best = explanation(say("why-best", { move: line[0] }), made, position, 1);
    return mistake
      ? [best, explanation(say("why-not", { move: mistake.move }), mistake, position, 1)]
      : [best];
  });
}

/** @type {View} */
export const practice = {
  line: () => state.practice.puzzle?.line ?? null,
  rules,
  setRules: (wanted) => patch("practice", { wanted }),

  async catchUp() {
    if (state.practice.wanted) expectPuzzle(undefined);
    const linked = await linkedPuzzle();
    if (linked) goOnWith([linked, ...mistakesLeft()]);
    const { puzzle, wanted } = state.practice;
    if (puzzle) await scenes.load(puzzle.line);
    await (wanted || !puzzle ? draw() : judge());
  },

  stage(scene) {
    const { puzzle, wanted, hint } = state.practice;
    if (!puzzle || wanted) return { scene, status: say("puzzle-looking") };
    const { line, you, progress } = puzzle;
    const tone = progress === "solving" ? undefined : progress === "solved" ? "good" : "bad";
    const stage = {
      scene,
      players: seated(you, say("you"), say("computer")),
      arrow: hint,
      status: statusOf(puzzle, scene),
      tone,
    };
    if (scene.turn !== you || progress !== "solving") return stage;
    return { ...stage, play: (move) => go(withMove(line, move)) };
  },

  render() {
    const { wish, puzzle, mistakes, score, wanted } = state.practice;
    const ready = wanted ? null : puzzle;
    showChoices({ ...wish, puzzling: "practice" });
    fill(themes, [], () =>
      ["", ...FACTS.themes].map((theme) =>
        html("option", { value: theme }, say("theme", { theme })),
      ),
    );
    themes.value = wish.theme;
    find("#difficulty").hidden = ["win-in", "hold"].includes(wish.goal);
    find("#win-in").hidden = wish.goal !== "win-in";
    write(find("#task"), puzzle ? taskOf(puzzle) : say("puzzles"));
    write(find("#score"), say("puzzle-score", score));
    write(
      find("#rating"),
      puzzle?.made ? say("puzzle-difficulty", { difficulty: puzzle.made.difficulty }) : "",
    );
    renderReasons(ready);
    const waiting = puzzle?.mistake ? 0 : mistakes.length;
    write(
      set(find("#go-on"), { hidden: waiting === 0 }),
      say("go-on-with-mistakes", { count: waiting }),
    );
    set(find("#back-to-review"), { hidden: !puzzle?.mistake?.study });
    enable(find("#take-back"), !!ready?.line.moves.length);
    enable(find("#solution"), !!ready && ready.progress !== "solved");
    for (const button of findAll("#analyse-puzzle, #copy-puzzle button")) enable(button, !!ready);
  },
};
