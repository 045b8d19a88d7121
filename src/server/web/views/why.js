// "Why?": the reason behind the best move, and what is wrong with those that look as good.

import { reasons } from "../api.js";
import { fill, find, set } from "../dom.js";
import { keyOf } from "../lines.js";
import { act } from "../queue.js";
import { showsBlue, state, update } from "../state.js";
import { explanation } from "../study/explanation.js";
import { studyLine } from "../study/panel.js";
import { say, verdictText } from "../words.js";

/** @import { Explained, Line, Scene } from "../types.js" */

/** The line on the board, if it is the one that was asked about. */
function asked() {
  const line = studyLine();
  return line && keyOf(line) === state.why ? line : null;
}

/** @param {Line} line */
export const askWhy = (line) => act(() => update({ why: asked() ? null : keyOf(line) }));

export async function loadWhy() {
  const line = asked();
  if (line) await reasons.load(line);
}

/** @param {Scene | undefined} scene */
export function renderWhy(scene) {
  const line = asked();
  const why = scene && line && reasons.known(line);
  const panel = set(find("#why"), { hidden: !why });
  const isNew = fill(panel, [why, showsBlue()], () => {
    if (!why) return [];
    const ply = Math.max(scene.moves.length + (scene.owes_capture ? 0 : 1), 1);
    /** @type {(id: string, explained: Explained) => HTMLElement} */
    const part = (id, explained) => {
      const title = `${say(id, { move: explained.move })} ${verdictText(explained, scene.turn)}.`;
      return explanation(title, explained, scene.start, ply);
    };
    return [part("why-best", why), ...why.alternatives.map((other) => part("why-not", other))];
  });
  if (isNew && why) panel.scrollIntoView({ block: "nearest" });
}
