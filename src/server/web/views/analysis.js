// Analysis: the study, with the value of every move and the best line.

import { scenes, values } from "../api.js";
import { enable, find, set } from "../dom.js";
import { IS_BARE } from "../facts.js";
import { keyOf } from "../lines.js";
import { act } from "../queue.js";
import { state, update } from "../state.js";
import { renderBestLine } from "../study/best-line.js";
import { openLine, studyRules } from "../study/opening.js";
import * as panel from "../study/panel.js";
import { open } from "../study/saved.js";
import { movedTo, treeOf } from "../study/tree.js";
import { closeEditor, editorStage, listenToEditor, openEditor } from "./editor.js";
import { playFrom } from "./play.js";
import { renderRanking } from "./ranking.js";
import { askWhy, loadWhy, renderWhy } from "./why.js";

/** @import { View } from "../types.js" */

const byTraps = find("#by-traps", HTMLInputElement);

panel.onStudyClick("#set-up", async (_, scene) => openEditor(await scene()));
panel.onStudyClick("#play-on", async (_, scene) => playFrom(await scene()));
byTraps.addEventListener("change", () => {
  const { checked } = byTraps;
  act(() => {
    update({ byTraps: checked });
    values.forget();
  });
});
listenToEditor(async (start) => {
  const { position } = await scenes.load({ start, moves: [], rules: studyRules() });
  const line = panel.studyLine();
  const isChanged = !line || (await scenes.load(line)).position !== position;
  closeEditor();
  if (isChanged)
    open(treeOf({ start: position, moves: [], rules: studyRules() }), { edited: true });
});

/** @type {View} */
export const analysis = {
  showsStudy: true,
  line: panel.studyLine,
  rules: studyRules,

  async setRules(rules) {
    const editor = state.study?.editor;
    await panel.setStudyRules(rules);
    if (editor) openEditor(editor);
  },

  async catchUp() {
    if (!state.study) await openLine("analysis", state.play.line);
    await panel.catchUpStudy();
    if (state.study?.editor || IS_BARE) return;
    await loadWhy();
    await panel.loadValues();
  },

  stage(scene) {
    const line = panel.studyLine();
    const editor = state.study?.editor;
    if (editor) return editorStage(scene, editor);
    return panel.studyStage(scene, line ? values.known(line) : undefined);
  },

  render() {
    const { study, busy } = state;
    const line = panel.studyLine();
    set(find("#study"), { hidden: !!study?.editor });
    set(find("#no-review"), { hidden: true });
    set(find("#lines-of-play"), { hidden: false });
    panel.renderStudy(undefined, movedTo);
    if (!study || !line) return;
    renderWhy(scenes.known(line));
    enable(find("#play-on"), !scenes.known(line)?.over);
    const answer = values.known(line);
    /** @param {string} move It counts only in the position that it was listed for. */
    const play = (move) =>
      act(() => {
        const now = panel.studyLine();
        if (now && keyOf(now) === keyOf(line)) panel.playInStudy(move);
      });
    // The old list stays until the new one is there, so that it neither flickers nor loses focus.
    set(find("#ranking"), { "data-stale": !answer });
    if (answer || !busy) renderRanking(answer, play, () => askWhy(line));
    renderBestLine(panel.bestLine());
  },
};
