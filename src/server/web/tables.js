// The card that offers to build the tables, and follows the build.

import { forgetValues, orderTables, tablesOf } from "./api.js";
import { copy } from "./dialogs.js";
import { find, onClick, set, write, writeQuoting } from "./dom.js";
import { gameOf } from "./games.js";
import { shareTables } from "./lines.js";
import { Refusal, act, catchUp } from "./queue.js";
import { state, tell, update } from "./state.js";
import { sentence } from "./words.js";

/** @import { Offer, Rules, Tables } from "./types.js" */

const WHILE_BUILDING_MS = 400;
/** `merels generate` may be at work in a terminal. */
const WHILE_MISSING_MS = 4000;

const STEPS = {
  tables: {
    title: "Tables for perfect play",
    use: "Perfect play, analysis and review need the tables for these rules.",
    order: "Build the tables",
    doing: "Building the tables",
    done: "The tables are built.",
  },
  distances: {
    title: "Distances to the end",
    use: "With these, values read “wins in 7 moves”, and Hard wins as fast as can be.",
    order: "Build the distances",
    doing: "Building the distances",
    done: "The distances are built.",
  },
  repair: {
    title: "A table is damaged",
    use: "Hard and the values need it to be built again.",
    order: "Repair the tables",
    doing: "Repairing the tables",
    done: "The tables are repaired.",
  },
};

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
  if (before?.build && !tables.build && !tables.failure) {
    const stopped = "The build has stopped. The next one goes on from its finished files.";
    tell(tables.finished ? STEPS[before.build.step].done : stopped);
  }
  if (tables.build) timer = setTimeout(refresh, WHILE_BUILDING_MS);
  else if (tables.offer || tables.perfect_up_to < gameOf(tables.rules).men)
    timer = setTimeout(refresh, WHILE_MISSING_MS);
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
onClick("#copy-command", () => copy("command", state.tables?.offer?.command ?? ""));

/**
 * What Hard is worth under these rules.
 * @param {Rules} rules
 */
export function hardNote(rules) {
  const { tables } = state;
  if (!tables || !shareTables(tables.rules, rules)) return "";
  if (tables.offer?.step === "repair") return "needs repair";
  if (tables.perfect_up_to === gameOf(rules).men) return "perfect";
  return tables.offer?.step === "tables"
    ? "not yet perfect"
    : `perfect to ${tables.perfect_up_to} men`;
}

/** @param {Rules} rules Those of the view that is open. */
export function renderTables(rules) {
  const trouble = state.serverGone || (state.notice?.retry ?? null);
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
  const progress = state.serverGone ? "no answer" : `${Math.floor((build?.done ?? 0) * 100)}%`;
  write(find("#tables h2"), build ? `${STEPS[step].doing}: ${progress}` : STEPS[step].title);
  write(find("#tables .small"), build ? buildText(build) : offer ? offerText(offer, tables) : "");
  writeQuoting(find("#tables .failure"), sentence(failure ?? ""));
  write(set(find("#command"), { hidden: may_build }), offer?.command ?? "");
  set(find("#tables progress"), { hidden: !build, value: build?.done });
  write(set(find("#build"), { hidden: !may_build }), build ? "Cancel" : STEPS[step].order);
  set(find("#copy-command"), { hidden: may_build });
}

/** @param {number} seconds */
const roughly = (seconds) =>
  seconds < 45
    ? "under a minute"
    : seconds < 90
      ? "about a minute"
      : `about ${Math.round(seconds / 60)} minutes`;

/** @param {NonNullable<Tables["build"]>} build */
function buildText({ rules, seconds_left }) {
  const whose = shareTables(rules, watched) ? "" : "These are for other rules. ";
  return `${whose}Time left: ${roughly(seconds_left)}. You can play meanwhile.`;
}

/**
 * @param {Offer} offer
 * @param {Tables} tables
 */
function offerText({ step, disk, memory, seconds }, { rules, most_men, may_build }) {
  const sentences = [
    STEPS[step].use,
    step !== "repair" &&
      most_men < gameOf(rules).men &&
      `This server builds them for up to ${most_men} men a side.`,
    step !== "repair" &&
      `That takes up to ${disk} of disk and ${memory} of memory, and ${roughly(seconds)} on two cores.`,
    !may_build &&
      "To build them, open the link that merels serve printed, or run this on its computer:",
  ];
  return sentences.filter(Boolean).join(" ");
}
