// The lines under the board: whose turn it is, how near a draw is, and what has gone wrong.

import { button, fill, find, onClick, set, write, writeQuoting } from "./dom.js";
import { FACTS } from "./facts.js";
import { state, update } from "./state.js";
import { inMoves, lastMoveText, say } from "./words.js";

/** @import { Needs, Notice, Scene, Stage } from "./types.js" */

const WARNING_PLIES = 20;

/** @param {Scene} scene */
function warningsOf({ over, counter, limit, banned, repeating, repeated }) {
  if (over) return [];
  const plies = (limit ?? Infinity) - counter;
  const [move] = repeating;
  const warnings = [
    banned && say("warning-banned", { move: banned }),
    move ? say("warning-repeats", { move }) : repeated && say("warning-repeated"),
    counter > 0 && plies <= WARNING_PLIES && say("warning-limit", { moves: inMoves(plies), plies }),
  ];
  return warnings.filter(Boolean);
}

function showTables() {
  find("#tables").scrollIntoView({ block: "end" });
  find("#tables button:not([hidden])").focus({ preventScroll: true });
}

/**
 * What to do about missing tables depends on what the server offers, which may be heard of later.
 * @param {Needs} needs
 * @returns {Notice}
 */
export function noticeOfLack({ men, to_end, command }) {
  const { most_men: most = men, offer, rules } = state.tables ?? {};
  if (FACTS.site && !(to_end && rules?.return_ban))
    return { kind: "info", text: say("needs-what-site-lacks", { distances: to_end }) };
  if (men > most)
    return { kind: "info", text: say("needs-more-men", { count: men, most, command }) };
  if (to_end && rules?.return_ban) return { kind: "info", text: say("needs-what-ban-lacks") };
  const text = say("needs-tables", { distances: offer?.step === "distances" });
  const remedies = offer && !state.pasting ? [{ label: say("get-tables"), run: showTables }] : [];
  return { kind: "info", text, remedies };
}

/**
 * @param {Stage} stage
 * @returns {Notice | null}
 */
function currentNotice({ notice }) {
  const site = !!FACTS.site;
  if (state.serverGone) return { kind: "error", text: say("server-gone", { site }) };
  if (state.fetched > 0)
    return { kind: "info", text: say("fetching", { megabytes: state.fetched }) };
  if (state.overdue > 0) return { kind: "info", text: say("server-slow", { site }) };
  return state.notice?.needs ? noticeOfLack(state.notice.needs) : (state.notice ?? notice ?? null);
}

/** @param {Stage} stage */
export function renderMessages(stage) {
  const { scene, status, tone } = stage;
  write(find("#last-move"), scene ? lastMoveText(scene) : "");
  write(set(find("#status"), { "data-tone": tone }), status);

  const limit = scene?.limit;
  const warnings = scene ? warningsOf(scene) : [];
  set(find("#counter"), { "data-warns": warnings.length > 0, hidden: !scene });
  const moves = `${inMoves(scene?.counter ?? 0)}${limit ? `\u00a0/\u00a0${inMoves(limit)}` : ""}`;
  write(find("#quiet-count"), say("quiet-moves", { moves }));
  write(find("#warning"), warnings.join("\n"));

  const notice = currentNotice(stage);
  const beside = state.pasting ? null : notice;
  set(find("#notice"), { "data-kind": beside?.kind });
  writeQuoting(find("#notice p"), beside?.text ?? "");
  writeQuoting(
    find("#paste .failure"),
    (state.pasting && notice !== stage.notice && notice?.text) || "",
  );
  const remedies = beside?.remedies ?? [];
  fill(find("#notice .remedies"), [state.notice, remedies.map(({ label }) => label).join()], () =>
    remedies.map(({ label, run }) => button({}, run, label)),
  );
  set(find("#dismiss"), { hidden: !beside || remedies.length > 0 || beside !== state.notice });
}

onClick("#dismiss", () => update({ notice: null }));
