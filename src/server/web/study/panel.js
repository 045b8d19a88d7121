// What Analysis and Review have in common: the study on the board, its moves, and its tools.

import { bestLines, check, scenes, values } from "../api.js";
import { copy } from "../clipboard.js";
import { answered, confirmed } from "../dialogs.js";
import { enable, find, onClick, showChoices, write } from "../dom.js";
import { gameOf } from "../facts.js";
import { Refusal, act, pause } from "../queue.js";
import { showsBlue, state, tell, update } from "../state.js";
import { said, say, turnText, verdictText } from "../words.js";
import { lastOfLine } from "./best-line.js";
import "./earlier.js";
import { frameOf, linkTo } from "./link.js";
import { renderGameNumber } from "./opening.js";
import { changeAfterDialog, changeStudy, open } from "./saved.js";
import { numbered, renderScore } from "./score.js";
import { renderStepper } from "./stepper.js";
import * as tree from "./tree.js";

/** @import { Answer, Report, Rules, Scene, Stage, Study } from "../types.js" */

const PLAYED_OUT_MS = 700;
/** Safari takes no longer address. */
const LONGEST_LINK = 64_000;

const comment = find("#comment textarea", HTMLTextAreaElement);
const tags = find("#tags textarea", HTMLTextAreaElement);

export const studyLine = () => state.study && tree.shownLine(state.study);

/** @param {string} move A whole one, a step that may close a mill, or a removal. */
export function playInStudy(move) {
  const line = studyLine();
  const owes = line && scenes.known(line)?.closing.includes(move);
  changeStudy((study) => (owes ? { ...study, half: move, held: false } : tree.played(study, move)));
}

/**
 * @param {Scene} scene
 * @param {Answer} [answer]
 * @returns {Stage}
 */
export function studyStage(scene, answer) {
  const [white = "", black = ""] = ["White", "Black"].map((tag) =>
    state.study ? tree.tagOf(state.study, tag) : "",
  );
  const sentences = [
    turnText(scene),
    answer && !scene.over && verdictText(answer, scene.turn),
    scene.passed_draw && said({ id: "past-draw", ending: scene.passed_draw, side: scene.turn }),
  ];
  const status = sentences.filter(Boolean).join(". ");
  return { scene, status, players: { white, black }, play: playInStudy, values: answer?.moves };
}

/** Loads the scene, and each of the next while a line is played out. */
export async function catchUpStudy() {
  for (let line; (line = studyLine());) {
    const scene = await scenes.load(line);
    if (state.heading !== "end of line" || state.study?.at === lastOfLine) return scene;
    await pause(PLAYED_OUT_MS);
    const study = state.study;
    if (!study) return;
    let next = lastOfLine;
    while (next > 0 && tree.parentOf(study, next) !== study.at) next = tree.parentOf(study, next);
    if (next === 0) return scene;
    update({ study: tree.movedTo(study, next) });
  }
}

/** Loads the values of the position on the board, and its best line unless it is drawn. */
export async function loadValues() {
  const line = studyLine();
  if (line && (await values.load(line)).value !== "draw") await bestLines.load(line);
}

export function bestLine() {
  const [from, line] = [state.study, studyLine()];
  const moves = line && values.known(line)?.value !== "draw" && bestLines.known(line);
  return from && moves ? { from, moves } : null;
}

/**
 * Opens the position on the board in another game if all men are down and it fits, or else the start.
 * @param {Rules} rules
 */
async function openOtherGame(rules) {
  const line = studyLine();
  const scene = line && (await scenes.load(line));
  /** @param {string} start */
  const checked = (start) => check(tree.treeOf({ start, moves: [], rules }));
  const isPlaced = scene && scene.hands.white + scene.hands.black === 0;
  const opened = await checked(isPlaced ? scene.position : "start").catch(() => checked("start"));
  open(opened.tree);
  if (line?.moves.length) tell(say("new-study"));
}

/** @param {Rules} rules */
export async function setStudyRules(rules) {
  const { study } = state;
  if (!study || gameOf(study.rules) !== gameOf(rules)) return openOtherGame(rules);
  try {
    await check({ ...study, rules });
    // A game as it was played keeps its rules.
    if (tree.isClosed(study))
      open({ ...study, rules }, { at: study.at, half: study.half, played: true });
    else changeStudy((now) => ({ ...now, rules }));
  } catch (error) {
    if (!(error instanceof Refusal && error.isBadInput)) throw error;
    const detail = say("rules-misfit", { fault: error.message });
    const { position } = await scenes.load(tree.shownLine(study));
    if (await confirmed({ title: say("ask-rules"), detail, yes: say("keep-position") })) {
      const start = rules.return_ban ? position : position.replace(/ ban:.*/, "");
      open((await check(tree.treeOf({ start, moves: [], rules }))).tree);
    }
  }
}

/**
 * @param {string} selector
 * @param {(study: Study, scene: () => Promise<Scene>) => unknown} action
 */
export function onStudyClick(selector, action) {
  onClick(selector, () =>
    act(() => {
      const { study } = state;
      return study && action(study, () => scenes.load(tree.shownLine(study)));
    }),
  );
}

/** @param {Study} study */
function nameOfMove(study) {
  const { ply, move } = tree.nodeAt(study, study.at);
  return `${numbered(study.start, ply)} ${move}`;
}

/** @type {(study: Study) => Study} At the move that the list shows as the current one. */
const atMarked = (study) =>
  study.held && state.view === "review" ? tree.movedTo(study, study.at + 1) : study;

onStudyClick("#promote", async (study) => {
  const words = { title: say("ask-promote"), detail: say("promote-detail"), yes: say("promote") };
  const endsResult = tree.resultOf(study) && !tree.resultOf(tree.promoted(study));
  if (!endsResult || (await confirmed(words))) changeAfterDialog(study, tree.promoted);
});
onStudyClick("#delete-line", async (shown) => {
  const study = atMarked(shown);
  const title = say("ask-delete-line", { move: nameOfMove(study) });
  const endsResult = tree.resultOf(study) && tree.isInGame(study, study.at);
  const detail = [say("delete-line-detail"), endsResult && say("delete-result-detail")]
    .filter(Boolean)
    .join(" ");
  if (study.at > 0 && (await confirmed({ title, detail, yes: say("delete") })))
    changeAfterDialog(study, tree.pruned);
});
onStudyClick("#edit-comment", async (shown) => {
  const study = atMarked(shown);
  const { mark = "", comment: text = "" } = tree.nodeAt(study, study.at);
  write(
    find("#comment h2"),
    say(study.at > 0 ? "comment-on-move" : "comment-on-start", { move: nameOfMove(study) }),
  );
  find("#comment .choice").hidden = study.at === 0;
  comment.value = text;
  showChoices({ mark });
  if (!(await answered("#comment"))) return;
  const chosen = document.querySelector("#comment :checked")?.getAttribute("value") ?? mark;
  const note = { mark: chosen, comment: comment.value.trim() };
  changeAfterDialog(study, (now) => tree.annotated(now, note));
});

const TAG = /^\s*(\w+)\s*:\s*(.*?)\s*$/;
const tagLines = () => tags.value.split("\n").filter((line) => line.trim());
tags.addEventListener("input", () => {
  const bad = tagLines().find((line) => !TAG.test(line));
  tags.setCustomValidity(bad ? say("tags-fault", { text: bad }) : "");
});
onStudyClick("#edit-tags", async (study) => {
  const lacking = ["Event", "Date", "White", "Black"].filter((name) => !tree.tagOf(study, name));
  const all = [...study.tags, ...lacking.map((name) => [name, ""])];
  tags.value = all.map(([name, value]) => `${name}: ${value}`).join("\n");
  tags.setCustomValidity("");
  if (!(await answered("#tags"))) return;
  const pairs = tagLines().map(
    (line) => /** @type {[string, string]} */ (TAG.exec(line)?.slice(1)),
  );
  changeAfterDialog(study, (now) => ({ ...now, tags: pairs.filter(([, value]) => value) }));
});

/** Notations know no blue. */
const namesInText = () => (showsBlue() ? say("copied-names") : "");

/** @param {Study} study */
function linkIfShort(study) {
  const link = linkTo(study, state.whiteAndBlack);
  if (link.length <= LONGEST_LINK) return link;
  tell(say("link-too-long"));
}

/** @type {Record<string, (study: Study) => Promise<string> | string | undefined>} */
const COPIES = {
  position: async (study) => (await scenes.load(tree.shownLine(study))).position,
  fen: async (study) => (await scenes.load(tree.shownLine(study))).fen,
  record: async (study) =>
    (await check(study.half ? tree.played({ ...study, half: null }, study.half) : study)).pgn,
  link: linkIfShort,
  frame(study) {
    const link = linkIfShort(study);
    return link && frameOf(link);
  },
};
for (const [what, make] of Object.entries(COPIES)) {
  const text = () => (state.study ? make(state.study) : undefined);
  onClick(`#copy-${what}`, () =>
    copy(what, text, ["link", "frame"].includes(what) ? undefined : namesInText),
  );
}

/**
 * @param {Report | undefined} report
 * @param {(study: Study, index: number) => Study} visit Where a click on a move leads.
 */
export function renderStudy(report, visit) {
  const study = state.study && atMarked(state.study);
  renderStepper();
  renderGameNumber();
  enable(find("#promote"), !!study && !tree.isInGame(study, study.at));
  enable(find("#delete-line"), !!study?.at);
  if (!study) return;
  const { nodes } = study;
  /** @type {(index: number) => void} */
  const go = (index) =>
    act(() => changeStudy((now) => (now.nodes === nodes ? visit(now, index) : now)));
  renderScore(find("#study-moves"), nodes, study, { current: study.at, go, report });
}
