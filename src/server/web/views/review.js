// Review: the value of every move of a game, and what would have held where one went wrong.

import * as api from "../api.js";
import { closePaste, openPaste } from "../dialogs.js";
import { button, fill, find, html, onClick, set, write } from "../dom.js";
import { patch, state, usualRules } from "../state.js";
import { run, stop } from "../task.js";
import { colourOf, turnText, verdictText } from "../words.js";
import { analyse } from "./analysis.js";
import { renderScore, stepper, turnIn } from "./score.js";
import { listenToStrip, renderStrip } from "./strip.js";
import { switchTo } from "./switch.js";

/** @import { Source } from "../state.js" */
/** @import { Report, ReviewedPly, Scene, Side, Stage, View } from "../types.js" */

const gameNumber = find("#game-number input", HTMLInputElement);
const rules = () => state.review.source?.rules ?? state.review.rules ?? usualRules();

/** @param {ReviewedPly | undefined} ply */
const isMistake = (ply) => ply !== undefined && ply.before !== ply.after;

/** @param {Source} source */
async function load(source) {
  patch("review", { source, report: null, scene: null, ply: 0, held: false });
  gameNumber.valueAsNumber = source.game;
  const report = await api.review(source.record, source.rules, source.game);
  patch("review", { report });
  await show(report.decided_at ?? report.moves.length, false);
}

/**
 * @param {number} ply
 * @param {boolean} held
 */
async function show(ply, held) {
  const { report } = state.review;
  if (!report) return;
  patch("review", { ply, held });
  // Each ply stands alone, since a record may play on where the rules have ended the game.
  const played = report.moves[ply - 1];
  const moves = played && !held ? [played.move] : [];
  const scene = await api.sceneOf({
    start: played?.position ?? report.start,
    moves,
    rules: rules(),
  });
  patch("review", { scene });
}

/** @param {number} ply */
const stepTo = (ply) => run(() => show(ply, false));

/** @param {number} ply */
const examine = (ply) => run(() => show(ply, isMistake(state.review.report?.moves[ply - 1])));

/**
 * @param {Blob} record
 * @param {number} [game]
 */
function openRecord(record, game = 1) {
  run(async () => {
    const { rules: stated, games } = await api.read(
      record,
      state.review.rules ?? usualRules(),
      game,
    );
    closePaste();
    await load({ record, game, games, rules: stated, players: null, pasted: true });
  });
}

/**
 * @param {Scene} scene
 * @param {Record<Side, string>} players
 * @param {boolean} pasted
 */
export function reviewGame({ record, rules }, players, pasted) {
  switchTo("review");
  run(() => load({ record: new Blob([record]), game: 1, games: 1, rules, players, pasted }));
}

/** @param {string[]} moves Played from the position before the ply that is shown. */
function analyseFromHere(moves) {
  const { source, report, ply } = state.review;
  const start = report?.moves[ply - 1]?.position;
  if (source && start) analyse({ start, moves, rules: source.rules }, source.pasted);
}

async function analyseGame() {
  const { source, ply, held } = state.review;
  if (!source) return;
  const line = await api.read(source.record, source.rules, source.game);
  analyse({ ...line, rules: source.rules }, source.pasted, held ? ply - 1 : ply);
}

onClick("#paste-record", () => openPaste("Paste a record", openRecord));
onClick("#analyse-review", () => run(analyseGame));
onClick("#deciding-move", () => examine(state.review.report?.decided_at ?? 0));
gameNumber.addEventListener("change", () => {
  const { source } = state.review;
  if (source && gameNumber.reportValidity()) openRecord(source.record, gameNumber.valueAsNumber);
});
addEventListener("dragover", (event) => event.preventDefault());
addEventListener("drop", (event) => {
  const file = event.dataTransfer?.files[0];
  // Text that is dropped into the open dialog belongs there.
  if (!file && find("#paste", HTMLDialogElement).open) return;
  event.preventDefault();
  switchTo("review");
  openRecord(file ?? new Blob([event.dataTransfer?.getData("text") ?? ""]));
});
listenToStrip(stepTo);
const renderStepper = stepper(
  "#review-stepper",
  () => ({ ply: state.review.ply, plies: state.review.report?.moves.length ?? 0 }),
  stepTo,
);

/** @param {ReviewedPly} played */
function describe(played) {
  const { ply, side, move, before, after } = played;
  const deed = `Ply ${ply}: ${colourOf(side)} plays ${move}`;
  if (isMistake(played)) return `${deed}, and turns a ${before} into a ${after}`;
  return `${deed}. ${verdictText({ value: after }, side)}`;
}

/**
 * The position before a mistake, with the moves that would have held and the one that was played.
 * @param {ReviewedPly} played
 * @returns {Pick<Stage, "values" | "status">}
 */
function heldStage({ side, move, before, after, best }) {
  const values = best.map((move) => ({ move, value: before, dtz: null }));
  return {
    values: [...values, { move, value: after, dtz: null }],
    status: `Before ${move}: ${colourOf(side)} could have kept the ${before}`,
  };
}

/** @param {Report} report */
function renderReport(report) {
  const { ply, held, source } = state.review;
  const played = report.moves[ply - 1];
  renderStepper();
  renderStrip(report, ply, played ? describe(played) : "The start");
  write(find("#summary"), report.summary);
  fill(find("#review-notes"), [report], () => report.notes.map((note) => html("li", {}, note)));
  set(find("#held"), { hidden: !held });
  const reasons = ply === report.decided_at ? report.reasons.join(" ") : "";
  write(find("#reasons"), reasons && `After ${played?.move}: ${reasons}`);
  fill(find("#held .buttons"), [played, source], () =>
    (played?.best ?? []).map((move) => button({}, () => analyseFromHere([move]), move)),
  );
  renderScore(find("#review-moves"), report, {
    moves: report.moves.map(({ move }) => move),
    first: turnIn(report.start),
    current: ply,
    go: examine,
    flaw: (ply) =>
      ply === report.decided_at ? "deciding" : isMistake(report.moves[ply - 1]) ? "mistake" : "",
  });
}

/** @type {View} */
export const review = {
  rules,

  open() {
    const { source, report, ply, held } = state.review;
    if (!source) return stop();
    // The report is asked for again, since the sides may have other names by now.
    run(async () => {
      if (!report) return load(source);
      patch("review", { report: await api.review(source.record, source.rules, source.game) });
      await show(ply, held);
    });
  },

  setRules(rules) {
    const { source } = state.review;
    patch("review", { rules });
    if (source) run(() => load({ ...source, rules }));
  },

  stage() {
    const { source, report, scene, ply, held } = state.review;
    const { White: white = "", Black: black = "" } = report?.tags ?? {};
    const stage = { scene, players: source?.players ?? { white, black } };
    const played = report?.moves[ply - 1];
    if (!played) return { ...stage, status: scene ? turnText(scene) : "" };
    if (held) return { ...stage, ...heldStage(played) };
    return { ...stage, status: scene?.over ? turnText(scene) : describe(played) };
  },

  render() {
    const { source, report } = state.review;
    set(find("#no-review"), { hidden: report !== null });
    set(find("#report"), { hidden: !report });
    set(find("#analyse-review"), { hidden: !source });
    set(find("#game-number"), { hidden: !source || source.games < 2 });
    write(find("#game-number span"), `Which of the ${source?.games} games`);
    set(gameNumber, { max: source?.games });
    if (report) renderReport(report);
  },
};
