// The lines under the board: whose turn it is, how near a draw is, and what has gone wrong.

import { find, onClick, set, write, writeQuoting } from "./dom.js";
import { state } from "./state.js";
import { inMoves, lastMoveText, movesEach, sentence } from "./words.js";

/** @import { Notice } from "./state.js" */
/** @import { Scene, Stage } from "./types.js" */

const WARNING_PLIES = 20;

/** @param {Scene} scene */
function warningOf({ over, counter, limit, banned, repeating, repeated }) {
  const left = (limit ?? Infinity) - counter;
  if (over) return "";
  if (banned) return `${banned} is banned`;
  if (repeating.length > 0) return `${repeating[0]} repeats: a draw`;
  if (counter > 0 && left <= WARNING_PLIES) return `Draw in ${movesEach(left)}`;
  return repeated ? "A third repetition draws" : "";
}

/** @returns {Notice | null} */
function currentNotice() {
  if (state.serverGone) {
    const text = "The server does not answer. The page goes on as soon as `merels serve` is back.";
    return { kind: "error", text };
  }
  return state.overdue > 0 ? { kind: "info", text: "Waiting for the server…" } : state.notice;
}

/** @param {Stage} stage */
export function renderMessages({ scene, status, tone }) {
  write(find("#last-move"), scene ? lastMoveText(scene) : "");
  write(set(find("#status"), { "data-tone": tone }), status);

  const limit = scene?.limit;
  const warning = scene ? warningOf(scene) : "";
  set(find("#counter"), { "data-warns": warning !== "", hidden: !scene });
  const count = `${inMoves(scene?.counter ?? 0)}${limit ? `\u00a0/\u00a0${inMoves(limit)}` : ""}`;
  write(find("#quiet-count"), `Quiet moves ${count}`);
  write(find("#warning"), warning);

  const notice = currentNotice();
  const text = sentence(notice?.text ?? "");
  set(find("#notice"), { "data-kind": state.pasting ? null : notice?.kind });
  writeQuoting(find("#notice p"), state.pasting ? "" : text);
  writeQuoting(find("#paste .failure"), state.pasting ? text : "");
  set(find("#retry"), { hidden: !notice?.retry });
  set(find("#to-tables"), { hidden: !notice?.lacksTables || state.pasting });
}

onClick("#retry", () => state.notice?.retry?.());
onClick("#to-tables", () => {
  find("#tables").scrollIntoView({ block: "end" });
  find("#tables button:not([hidden])").focus({ preventScroll: true });
});
