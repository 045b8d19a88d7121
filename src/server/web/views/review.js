// Review: the value of every move of the study's game, and what went wrong where one changed it.

import { reports, values } from "../api.js";
import {
  button,
  enable,
  fill,
  find,
  findAll,
  html,
  onClick,
  set,
  write,
  writeQuoting,
} from "../dom.js";
import { numberOf } from "../lines.js";
import { act } from "../queue.js";
import { showsBlue, state, update } from "../state.js";
import { renderBestLine } from "../study/best-line.js";
import { studyRules } from "../study/opening.js";
import * as panel from "../study/panel.js";
import { changeStudy } from "../study/saved.js";
import { numbered } from "../study/score.js";
import { endOfLine, forkOf, isInGame, lineTo, movedTo, played, resultOf } from "../study/tree.js";
import { allSaid, distanceText, other, said, say, verdictText } from "../words.js";
import { retryMistakes } from "./practice.js";
import { listenToStrip, renderStrip } from "./strip.js";
import { switchTo } from "./switch.js";

/** @import { Line, Report, ReviewedPly, Study, Verdict, View } from "../types.js" */

/**
 * The game as a record gives it, with its result after the moves.
 * @param {Study} study
 * @returns {Line}
 */
function gameOf(study) {
  const line = lineTo(study, endOfLine(study, 0));
  const result = resultOf(study);
  return result ? { ...line, moves: [...line.moves, result] } : line;
}

const hasGame = () => (state.study?.nodes.length ?? 0) > 1;
const knownReport = () => (state.study ? reports.known(gameOf(state.study)) : undefined);

/**
 * The move of the game that is looked at: the last one, or with `held` the next.
 * @param {Study | null} study
 */
function reviewedAt(study) {
  if (!study || study.half || !isInGame(study, study.at)) return undefined;
  return knownReport()?.moves[study.held ? study.at : study.at - 1];
}

/**
 * A mistake shows the position before it.
 * @type {(study: Study, index: number) => Study}
 */
function examined(study, index) {
  const isMistake = isInGame(study, index) && knownReport()?.moves[index - 1]?.mark;
  return isMistake ? { ...movedTo(study, index - 1), held: true } : movedTo(study, index);
}

/** @param {(mistake: ReviewedPly) => boolean} isWanted */
function retry(isWanted) {
  const mistakes = knownReport()?.moves.filter((ply) => ply.mark && isWanted(ply)) ?? [];
  if (mistakes.length === 0) return;
  // The puzzles lead back to it, so it must not be dropped.
  changeStudy((study) => ({ ...study, edited: true }));
  retryMistakes(mistakes.map((ply) => ({ ...ply, rules: studyRules(), study: state.study?.id })));
}

onClick("#analyse-review", () => act(() => switchTo("analysis")));
onClick("#deciding-move", () =>
  act(() => changeStudy((study) => examined(study, knownReport()?.decided_at ?? 0))),
);
for (const side of ["white", "black"]) {
  onClick(`#retry-${side}`, () => act(() => retry((ply) => ply.side === side)));
}
listenToStrip((ply) =>
  act(() => changeStudy((study) => (isInGame(study, ply) ? movedTo(study, ply) : study))),
);

/** @param {ReviewedPly} mistake */
const lossText = ({ side, after, dtm, dtm_exact }) =>
  after === "loss" && dtm
    ? `. ${say("reviewed-loss", { side, distance: distanceText({ value: after, dtm, dtm_exact }) })}`
    : "";

/**
 * @param {Study} study
 * @param {ReviewedPly} reviewed
 * @param {Verdict} [reply] Of the position after it, which knows the distance.
 */
function describe({ start }, reviewed, reply) {
  const { ply, side, after, mark } = reviewed;
  const deed = say(mark ? "reviewed-mistake" : "reviewed-move", {
    ...reviewed,
    number: numberOf(start, ply),
  });
  if (mark) return deed + lossText(reviewed);
  return `${deed}. ${reply ? verdictText(reply, other(side)) : verdictText({ value: after }, side)}`;
}

/**
 * @param {Study} study
 * @param {Report} report
 */
function renderReport(study, report) {
  const reviewed = reviewedAt(study);
  renderStrip(report, reviewed?.ply ?? forkOf(study), reviewed ? describe(study, reviewed) : "");
  write(find("#summary"), allSaid(report.summary, study.start));
  fill(find("#review-notes"), [report, showsBlue()], () =>
    report.notes.map((note) => writeQuoting(html("li"), said(note, study.start))),
  );
  if (!reviewed?.mark) return;

  const { ply, best } = reviewed;
  write(find("#reasons"), allSaid(reviewed.refutation?.reasons ?? []));

  /** @param {string} better */
  const tryOut = (better) =>
    act(() =>
      changeStudy((now) =>
        knownReport() === report ? played(movedTo(now, ply - 1), better) : now,
      ),
    );
  const isNew = fill(find("#held"), [reviewed], () =>
    best.map((better) => button({}, () => tryOut(better), better)),
  );
  if (isNew) find("#report").scrollTop = 0;
}

/**
 * @param {Study} study
 * @param {ReviewedPly} mistake
 */
function renderRefutation(study, { ply, move, mark, refutation }) {
  const title = say("after-move", { move: `${numbered(study.start, ply)} ${move}${mark}` });
  renderBestLine({ from: movedTo(study, ply), moves: refutation?.line ?? [] }, title);
}

/** @type {View} */
export const review = {
  showsStudy: true,
  line: panel.studyLine,
  rules: studyRules,
  setRules: panel.setStudyRules,

  async catchUp() {
    await panel.catchUpStudy();
    if (!state.study || !hasGame()) return;
    if (!state.study.played && !state.study.drill)
      update({ study: { ...state.study, played: true } });
    const { decided_at } = await reports.load(gameOf(state.study));
    if (state.heading === "deciding move") {
      update({ heading: "rest", study: movedTo(state.study, decided_at ?? state.study.at) });
      await panel.catchUpStudy();
    }

    await panel.loadValues();
  },

  stage(scene) {
    const { study } = state;
    const reviewed = reviewedAt(study);
    const line = panel.studyLine();
    const answer = line ? values.known(line) : undefined;
    const stage = panel.studyStage(scene, answer);
    if (!study || !reviewed || scene.over) return stage;
    // The game's own moves are shown without the marks of all that might follow.
    if (!study.held) return { ...stage, values: [], status: describe(study, reviewed, answer) };
    const { side, move, before } = reviewed;
    const status = say("before-mistake", { move, side, before });
    return { ...stage, status, mistake: reviewed };
  },

  render() {
    const { study } = state;
    const report = knownReport();
    set(find("#study"), { hidden: false });
    set(find("#no-review"), { hidden: hasGame() });
    set(find("#lines-of-play"), { hidden: !hasGame() });
    for (const part of findAll("#strip, #report")) set(part, { "data-blank": !report });
    const reviewed = reviewedAt(study);
    set(find("#mistake"), { hidden: !reviewed?.mark });
    if (study && reviewed?.mark) renderRefutation(study, reviewed);
    else renderBestLine(panel.bestLine());
    for (const side of ["white", "black"]) {
      enable(find(`#retry-${side}`), !!report?.moves.some((ply) => ply.mark && ply.side === side));
    }
    panel.renderStudy(report, examined);
    if (study && report) renderReport(study, report);
  },
};
