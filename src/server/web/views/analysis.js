// Analysis: a line to step through and branch from, with the value of every move.

import { read, sceneOf, valuesOf } from "../api.js";
import { closePaste, confirmed, copy, openPaste } from "../dialogs.js";
import { find, onClick, set } from "../dom.js";
import { newLine, patch, state, tell, usualRules, withMoves } from "../state.js";
import { Refusal, run } from "../task.js";
import { plies, turnText, verdictText } from "../words.js";
import { editorStage, listenToEditor, openEditor, renderEditor } from "./editor.js";
import { linkTo, readLink } from "./link.js";
import { renderRanking } from "./ranking.js";
import { renderScore, stepper, turnIn } from "./score.js";
import { switchTo } from "./switch.js";

/** @import { Analysis } from "../state.js" */
/** @import { Line, Rules, Scene, View } from "../types.js" */

const byTraps = find("#by-traps", HTMLInputElement);
const rules = () => state.analysis.whole?.rules ?? usualRules();
const shownPly = () => state.analysis.scene?.moves.length ?? 0;

/**
 * @param {Line} line
 * @param {{ ply?: number, pasted?: boolean, editor?: Analysis["editor"] }} [options]
 */
async function load(line, { ply = Infinity, pasted = state.analysis.pasted, editor = null } = {}) {
  const whole = line === state.analysis.whole ? state.analysis.whole : await sceneOf(line);
  const isAtEnd = !(ply < whole.moves.length);
  const scene = isAtEnd ? whole : await sceneOf(withMoves(whole, whole.moves.slice(0, ply)));
  patch("analysis", { whole, scene, pasted, answer: null, editor });
  try {
    // A reload then comes back here.
    history.replaceState(null, "", linkTo(whole, scene.moves.length, pasted));
  } catch {
    // Safari refuses when steps come fast. The address catches up with a later one.
  }
  await evaluate();
}

async function evaluate() {
  const { scene } = state.analysis;
  if (scene) patch("analysis", { answer: await valuesOf(scene, state.analysis.byTraps) });
}

/**
 * Opens a line from another view.
 * @param {Line} line
 * @param {boolean} pasted
 * @param {number} [ply]
 */
export function analyse(line, pasted, ply) {
  switchTo("analysis");
  run(() => load(line, { ply, pasted }));
}

/** @param {number} ply */
function goTo(ply) {
  const { whole } = state.analysis;
  if (whole) run(() => load(whole, { ply }));
}

/**
 * The line's own next move keeps the rest of it; any other starts a new one.
 * @param {string} move
 */
function play(move) {
  const { whole, scene } = state.analysis;
  if (!whole || !scene) return;
  if (whole.moves[shownPly()] === move) goTo(shownPly() + 1);
  else run(() => load(withMoves(scene, [...scene.moves, move])));
}

/** @param {Rules} rules */
function setRules(rules) {
  const { whole, scene, editor } = state.analysis;
  if (!whole || !scene) return;
  run(async () => {
    try {
      await load({ ...whole, rules }, { ply: shownPly(), editor });
    } catch (error) {
      if (!(error instanceof Refusal && error.isBadInput)) throw error;
      offerToDropMoves({ start: scene.position, moves: [], rules }, error.message);
    }
  });
}

/**
 * @param {Line} line The position alone, under the new rules.
 * @param {string} reason
 */
async function offerToDropMoves(line, reason) {
  const detail = `The moves do not fit the new rules: ${reason}.`;
  const question = { title: "Change the rules?", detail, yes: "Keep only the position" };
  if (await confirmed(question)) run(() => load(line, { editor: state.analysis.editor }));
}

/**
 * @param {string} selector
 * @param {(scene: Scene, whole: Scene) => void} action
 */
function onLineClick(selector, action) {
  onClick(selector, () => {
    const { scene, whole } = state.analysis;
    if (scene && whole) action(scene, whole);
  });
}

/** @param {(scene: Scene) => void} action */
export const onPlayFromHere = (action) => onLineClick("#play-on", action);

onLineClick("#set-up", openEditor);
onLineClick("#copy-position", (scene) => copy("position", scene.position));
onLineClick("#copy-fen", (scene) => copy("FEN", scene.fen));
onLineClick("#copy-record", (_, whole) => copy("record", whole.record));
onLineClick("#copy-link", (_, whole) =>
  copy("link", linkTo(whole, shownPly(), state.analysis.pasted || state.whiteAndBlack)),
);
onClick("#paste-any", () =>
  openPaste("Paste a position, a record or a link", (text) =>
    run(async () => {
      const line = await read(text, rules());
      closePaste();
      if (line.games > 1)
        tell(`This is the first of ${line.games} games. Review opens any of them.`);
      if (line.left_out > 0)
        tell(`The record plays on for ${plies(line.left_out)} after this draw.`);
      await load(line, { pasted: true });
    }),
  ),
);
byTraps.addEventListener("change", () => {
  patch("analysis", { byTraps: byTraps.checked });
  run(evaluate);
});
listenToEditor((start) => run(() => load({ start, moves: [], rules: rules() })));
const renderStepper = stepper(
  "#analysis-stepper",
  () => ({ ply: shownPly(), plies: state.analysis.whole?.moves.length ?? 0 }),
  goTo,
);

/** @type {View} */
export const analysis = {
  rules,
  setRules,

  open(link) {
    if (!state.analysis.whole) {
      const { scene, pasted } = state.play;
      patch("analysis", { whole: scene, scene, pasted });
    }
    const { whole, pasted } = state.analysis;
    const kept = { line: whole ?? newLine(rules()), ply: shownPly(), pasted };
    const { line, ...options } = link.size > 0 ? readLink(link, state.serverRules) : kept;
    run(() => load(line, options));
  },

  stage() {
    const { scene, answer, editor } = state.analysis;
    if (!scene) return { scene, status: "" };
    if (editor) return editorStage(scene, editor);
    const verdict = answer && !scene.over ? `. ${verdictText(answer, scene.turn)}` : "";
    return { scene, play, values: answer?.moves, status: turnText(scene) + verdict };
  },

  render() {
    const { whole, scene, answer, editor } = state.analysis;
    set(find("#study"), { hidden: editor !== null });
    renderEditor(editor);
    renderStepper();
    // The old list stays until the new one is there, so that it neither flickers nor loses focus.
    if (answer || !state.busy) renderRanking(answer, (move) => state.analysis.answer && play(move));
    set(find("#play-on"), { disabled: !scene || scene.over !== null });
    if (!whole) return;
    const score = { moves: whole.moves, first: turnIn(whole.start), current: shownPly(), go: goTo };
    renderScore(find("#analysis-moves"), whole, score);
  },
};
