// The drill of a repertoire: the page plays the other side, and corrects what the user plays.

import { findRepertoire, reports, scenes } from "../api.js";
import {
  button,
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
import { language } from "../language.js";
import { withMove } from "../lines.js";
import { Refusal, act, unhurried } from "../queue.js";
import { patch, showsBlue, state, tell } from "../state.js";
import { answersAt, cardsFrom, graded, progressOf, replyAt, withDrill } from "../study/cards.js";
import { titleOf } from "../study/earlier.js";
import { explanation } from "../study/explanation.js";
import { openLine, studyRules } from "../study/opening.js";
import * as panel from "../study/panel.js";
import { changeStudy, open, resume, savedStudies } from "../study/saved.js";
import { movedTo, nodeAfter, nodeAt, treeOf } from "../study/tree.js";
import { asSide, say, seated, turnText } from "../words.js";
import { switchTo } from "./switch.js";

/** @import { Order, Run } from "../state.js" */
/** @import { Repertoire } from "../study/cards.js" */
/** @import { Line, Scene, Side, View } from "../types.js" */

const fromStudy = find("#from-study", HTMLInputElement);

/** The open study, if it is drilled. */
const repertoire = () => (state.study?.drill ? /** @type {Repertoire} */ (state.study) : null);

/** @returns {Run} */
const newRun = () => ({
  study: state.study?.id,
  moves: [],
  judged: 0,
  isMissed: false,
  slip: null,
  hint: null,
});

/** A run belongs to one study. */
const run = () =>
  state.drill.run && state.drill.run.study === state.study?.id ? state.drill.run : newRun();

/** @param {Partial<Run>} change */
const changeRun = (change) => patch("drill", { run: { ...run(), ...change } });

/** @returns {Line} */
function line() {
  const study = repertoire();
  return { start: study?.start ?? "start", moves: study ? run().moves : [], rules: studyRules() };
}

/**
 * The node of the last position that was judged, and the repertoire's moves there.
 * @param {Repertoire} study
 */
function question(study) {
  const { moves, judged } = run();
  const { at } = nodeAfter(study, moves.slice(0, judged));
  return { at, answers: answersAt(study, at).map((child) => nodeAt(study, child).move) };
}

/** @param {boolean} isRight Only the first answer counts. */
function grade(isRight) {
  const study = repertoire();
  if (study && !run().isMissed)
    changeStudy(() => graded(study, question(study).at, isRight, Date.now()));
}

/** @param {Order} order */
export function makeRepertoire(order) {
  patch("drill", { wanted: order });
  switchTo("drill");
}

/** @param {Order} order */
async function make(order) {
  try {
    const { position, rules, moves, coverage } = await findRepertoire(order);
    const { nodes, ...tree } = treeOf({ start: position, moves: [], rules });
    nodes.push(...moves.map(({ ply, move, mark }) => ({ ply, move, ...(mark && { mark }) })));
    open({ ...tree, nodes }, { at: 0, edited: true });
    const shares = coverage.map(({ share }) => share);
    changeStudy((study) => ({
      ...study,
      drill: { cards: {}, ...study.drill, side: order.side, shares },
    }));
    patch("drill", { wanted: null, run: null });
  } catch (error) {
    if (error instanceof Refusal) patch("drill", { wanted: null });
    throw error;
  }
}

/** Judges the user's move, and answers it. */
async function goOn() {
  const scene = await scenes.load(line());
  const study = repertoire();
  if (!study || scene.owes_capture) return;
  const { at, answers } = question(study);
  const { moves, judged, slip } = run();
  const move = moves[judged];
  if (move && !answers.includes(move)) return slip || correct(move);
  if (move) {
    grade(true);
    changeRun({ judged: moves.length, isMissed: false, hint: null });
    return goOn();
  }
  const reply = scene.turn === study.drill.side ? undefined : replyAt(study, at, Date.now());
  if (reply === undefined) return;
  const next = withMove(line(), nodeAt(study, reply).move);
  await unhurried(scenes.load(next));
  changeRun({ moves: next.moves, judged: next.moves.length });
}

/** @param {string} move That the repertoire does not have. */
async function correct(move) {
  grade(false);
  changeRun({ isMissed: true });
  const report = await reports.load(line()).catch((error) => {
    // Without tables, the repertoire's own move is all that can be said.
    if (!(error instanceof Refusal && error.needs)) throw error;
  });
  changeRun({ slip: { move, reviewed: report?.moves.at(-1) } });
}

/** Goes back to the question, with its answer shown. */
function showAnswer() {
  const study = repertoire();
  const [move] = study ? question(study).answers : [];
  if (!move) return;
  grade(false);
  changeRun({ moves: run().moves.slice(0, run().judged), isMissed: true, slip: null, hint: move });
  tell(say("drill-answer", { move }), { isPassing: true });
}

/** @param {Side} side */
async function order(side) {
  const own = fromStudy.checked && panel.studyLine();
  const start = own ? (await scenes.load(own)).position : "start";
  makeRepertoire({ side, start, rules: studyRules() });
}

onClick("#make-white", () => act(() => order("white")));
onClick("#make-black", () => act(() => order("black")));
onClick("#drill-study", () => act(() => changeStudy(withDrill)));
onClick("#drill-again", () => act(showAnswer));
onClick("#drill-show", () => act(showAnswer));
onClick("#drill-next", () => act(() => patch("drill", { run: null })));
onClick("#drill-analyse", () =>
  act(() => {
    const study = repertoire();
    if (!study) return openLine("analysis", line());
    changeStudy((now) => movedTo(now, question(study).at));
    switchTo("analysis");
  }),
);
onChoice("drilled", (side) =>
  act(() => {
    changeStudy((study) => ({
      ...study,
      drill: { cards: study.drill?.cards ?? {}, side: asSide(side) },
    }));
    patch("drill", { run: null });
  }),
);
onChoice("drilling", (view) => act(() => switchTo(view)));

/**
 * @param {Repertoire} study
 * @param {Scene} scene
 */
function statusOf(study, scene) {
  const { at, answers } = question(study);
  const { side } = study.drill;
  const { slip } = run();
  if (slip) {
    const { reviewed, move } = slip;
    const value = reviewed ? (reviewed.mark ? reviewed.after : "sound") : "unknown";
    return { status: say("drill-wrong", { move, value, right: answers[0] }), tone: "bad" };
  }
  if (scene.owes_capture || run().moves.length > run().judged) return { status: turnText(scene) };
  if (cardsFrom(study, at).length === 0) {
    return at > 0
      ? { status: say("drill-done"), tone: "good" }
      : { status: say("drill-empty", { side }) };
  }
  if (scene.turn !== side) return { status: say("thinking", { side: scene.turn }) };
  const { move, mark } = nodeAt(study, at);
  return {
    status: mark?.startsWith("?")
      ? say("drill-punish", { move })
      : say("drill-turn", { turn: turnText(scene) }),
  };
}

/** @param {Repertoire} study */
function progressText(study) {
  const percent = new Intl.NumberFormat(language, { style: "percent" });
  const shares = study.drill.shares?.map((share) => percent.format(Math.floor(100 * share) / 100));
  const progress = say("drill-progress", progressOf(study, Date.now()));
  return shares ? `${progress}. ${say("drill-coverage", { shares })}` : progress;
}

/** @type {View} */
export const drill = {
  tab: "practice",
  showsStudy: true,
  line,
  rules: studyRules,
  setRules: panel.setStudyRules,

  async catchUp() {
    await scenes.load(line());
    if (state.drill.wanted) await make(state.drill.wanted);
    await goOn();
  },

  stage(scene) {
    const study = repertoire();
    if (state.drill.wanted) return { scene, status: say("drill-making") };
    if (!study) return { scene, status: say("drill-none") };
    const { moves, judged, slip, hint } = run();
    const { side } = study.drill;
    const arrow = slip?.reviewed?.refutation?.line[0] ?? hint;
    const stage = {
      scene,
      ...statusOf(study, scene),
      players: seated(side, say("you"), say("computer")),
      arrow,
    };
    const isAsked = scene.turn === side && question(study).answers.length > 0;
    if (!isAsked || (moves.length > judged && !scene.owes_capture)) return stage;
    return {
      ...stage,
      play: (move) => changeRun({ moves: withMove(line(), move).moves, hint: null }),
    };
  },

  render() {
    const study = repertoire();
    const { slip, judged } = run();
    showChoices({ drilling: "drill", drilled: study?.drill.side ?? "" });
    write(
      find("#drill h2"),
      study ? say("drill-title", { side: study.drill.side }) : say("repertoire"),
    );
    write(find("#drill-progress"), study ? progressText(study) : say("drill-help"));
    for (const part of findAll(".drilling")) part.hidden = !study;
    set(find("#drill-again"), { hidden: !slip });
    set(find("#drill-show"), { hidden: !!slip });
    const isAsked = study && scenes.known(line())?.turn === study.drill.side;
    enable(find("#drill-show"), !!isAsked && question(study).answers.length > 0);
    set(find("#drill-study"), { hidden: !!study || (state.study?.nodes.length ?? 0) < 2 });
    set(find("label:has(#from-study)"), { hidden: !state.study });

    const refutation = study && slip?.reviewed?.refutation;
    fill(set(find("#correction"), { hidden: !refutation }), [refutation, showsBlue()], () =>
      refutation ? [explanation("", refutation, study.start, judged + 2)] : [],
    );
    fill(find("#repertoires"), [state.study?.id, !study, showsBlue()], () =>
      savedStudies()
        .filter((own) => own.drill && own.id !== state.study?.id)
        .map((own) =>
          html(
            "li",
            { class: "buttons" },
            button({}, () => act(() => resume(own)), ...titleOf(own)),
          ),
        ),
    );
  },
};
