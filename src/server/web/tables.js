// The card that offers to build the tables, and follows the build.

import { forgetValues, orderTables, tablesOf } from "./api.js";
import { copy } from "./clipboard.js";
import { find, onClick, set, write, writeQuoting } from "./dom.js";
import { gameOf } from "./facts.js";
import { shareTables } from "./lines.js";
import { Refusal, act, catchUp } from "./queue.js";
import { complain, state, tell, update } from "./state.js";
import { refusalText, say } from "./words.js";

/** @import { Offer, Rules, Tables } from "./types.js" */

const WHILE_BUILDING_MS = 400;
/** `merels generate` may be at work in a terminal. */
const WHILE_MISSING_MS = 4000;

let watched = state.serverRules;
/** The last sign that the tables may have changed. */
let lastTrouble = /** @type {unknown} */ (null);
let timer = 0;
let lastAsked = 0;

/** @type {(tables: Tables) => string} Changes whenever the tables have more to say. */
const reachOf = ({ perfect_up_to, offer }) => `${perfect_up_to} ${offer?.step}`;

/** @param {Promise<Tables>} request */
async function follow(request) {
  const asked = ++lastAsked;
  clearTimeout(timer);
  const tables = await request.catch(() => state.tables);
  if (asked !== lastAsked || !tables) return;
  const before = state.tables;
  update({ tables });
  const isNews =
    before && shareTables(before.rules, tables.rules) && reachOf(before) !== reachOf(tables);
  if (isNews && tables.offer?.step !== "repair") {
    forgetValues();
    if (!state.pasting) update({ notice: null });
    catchUp();
  }
  if (before?.build && !tables.build) tellEnd(before.build, tables);
  if (tables.build) timer = setTimeout(refresh, WHILE_BUILDING_MS);
  else if (tables.offer || tables.perfect_up_to < gameOf(tables.rules).men)
    timer = setTimeout(refresh, WHILE_MISSING_MS);
}

/**
 * @param {NonNullable<Tables["build"]>} build
 * @param {Tables} tables
 */
function tellEnd({ step, rules }, { failure, finished }) {
  if (failure) complain(refusalText(failure));
  else if (!finished) tell(say("tables-stopped"));
  else tell(say(shareTables(rules, watched) ? "tables-done" : "tables-done-for-others", { step }));
}

const refresh = () => follow(tablesOf(watched));

/** @param {"build" | "cancel"} action */
async function order(action) {
  try {
    const tables = await orderTables(action, watched);
    await follow(Promise.resolve(tables));
  } catch (error) {
    // Another tab may have begun a build, which this one should then show.
    if (error instanceof Refusal) refresh();
    throw error;
  }
}

// One button does both, so each press is held to what it said at the time.
onClick("#build", () => {
  const action = state.tables?.build ? "cancel" : "build";
  act(() => (action === "cancel") === !!state.tables?.build && order(action));
});
onClick("#copy-command", () => copy("command", () => state.tables?.offer?.command ?? ""));

/**
 * What Hard is worth under these rules.
 * @param {Rules} rules
 */
export function hardNote(rules) {
  const { tables } = state;
  if (!tables || !shareTables(tables.rules, rules)) return "";
  if (tables.offer?.step === "repair") return say("hard-needs-repair");
  if (tables.perfect_up_to === gameOf(rules).men) return say("hard-perfect");
  return tables.offer?.step === "tables"
    ? say("hard-not-yet")
    : say("hard-perfect-to", { count: tables.perfect_up_to });
}

/** @param {Rules} rules Those of the view that is open. */
export function renderTables(rules) {
  const trouble = state.serverGone || (state.notice?.kind === "error" && state.notice);
  if (lastAsked === 0 || !shareTables(watched, rules) || (trouble && trouble !== lastTrouble)) {
    watched = rules;
    refresh();
  }
  lastTrouble = trouble;
  const tables = state.tables && shareTables(state.tables.rules, rules) ? state.tables : null;
  const step = tables?.build?.step ?? tables?.offer?.step;
  set(find("#tables"), { hidden: !step });
  if (!tables || !step) return;
  const { offer, build, may_build, failure } = tables;
  const progress = state.serverGone
    ? say("tables-no-answer")
    : `${Math.floor((build?.done ?? 0) * 100)}%`;
  write(find("#tables h2"), say(build ? "tables-doing" : "tables-title", { step, progress }));
  write(find("#tables .small"), build ? buildText(build) : offer ? offerText(offer, tables) : "");
  writeQuoting(find("#tables .failure"), failure ? refusalText(failure) : "");
  write(set(find("#command"), { hidden: may_build }), offer?.command ?? "");
  set(find("#tables progress"), { hidden: !build, value: build?.done });
  write(
    set(find("#build"), { hidden: !may_build }),
    say(build ? "cancel" : "tables-order", { step }),
  );
  set(find("#copy-command"), { hidden: may_build });
}

/** @param {number} seconds */
const inMinutes = (seconds) => (seconds < 45 ? 0 : Math.round(seconds / 60));

/** @param {NonNullable<Tables["build"]>} build */
function buildText({ rules, seconds_left }) {
  const left = say("tables-time-left", { minutes: inMinutes(seconds_left) });
  return shareTables(rules, watched) ? left : `${say("tables-of-others")} ${left}`;
}

/**
 * @param {Offer} offer
 * @param {Tables} tables
 */
function offerText({ step, disk, memory, seconds }, { rules, most_men, may_build }) {
  const isNew = step !== "repair";
  const sentences = [
    say("tables-use", { step }),
    isNew && most_men < gameOf(rules).men && say("tables-most-men", { count: most_men }),
    isNew && say("tables-cost", { disk, memory, minutes: inMinutes(seconds) }),
    !may_build && say("tables-elsewhere"),
  ];
  return sentences.filter(Boolean).join(" ");
}
