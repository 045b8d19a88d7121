// The card that offers to build the tables, and follows the build.

import { orderTables, shareTables, tablesOf } from "./api.js";
import { copy } from "./dialogs.js";
import { find, onClick, set, write } from "./dom.js";
import { state, update } from "./state.js";
import { Refusal, resumeWithTables } from "./task.js";
import { sentence } from "./words.js";

/** @import { Rules, Tables } from "./types.js" */

const WHILE_BUILDING_MS = 400;
/** `merels generate` may be at work in a terminal. */
const WHILE_MISSING_MS = 4000;

let watched = state.serverRules;
let timer = 0;
let lastAsked = 0;

/** @param {Promise<Tables>} request */
async function follow(request) {
  const asked = ++lastAsked;
  clearTimeout(timer);
  const tables = await request.catch(() => state.tables);
  if (asked !== lastAsked) return;
  const hasGrown = (tables?.perfect_up_to ?? 0) > (state.tables?.perfect_up_to ?? 0);
  update({ tables });
  if (hasGrown) resumeWithTables();
  if (tables?.build) timer = setTimeout(refresh, WHILE_BUILDING_MS);
  else if (tables?.perfect_up_to !== 9) timer = setTimeout(refresh, WHILE_MISSING_MS);
}

const refresh = () => follow(tablesOf(watched));

/** @param {"build" | "cancel"} action */
function order(action) {
  const request = orderTables(action, watched);
  request.catch((error) => {
    if (error instanceof Refusal) update({ notice: { kind: "error", text: error.message } });
  });
  follow(request);
}

onClick("#build", () => order("build"));
onClick("#cancel-build", () => order("cancel"));
onClick("#copy-command", () => copy("command", state.tables?.offer?.command ?? ""));

/**
 * What Hard is worth under these rules.
 * @param {Rules} rules
 */
export function hardNote(rules) {
  const { tables } = state;
  if (!tables || !shareTables(tables.rules, rules)) return "";
  if (tables.perfect_up_to === 9) return "perfect";
  return tables.offer ? "not yet perfect" : `perfect to ${tables.perfect_up_to} men`;
}

/** @param {Rules} rules Those of the view that is open. */
export function renderTables(rules) {
  if (lastAsked === 0 || !shareTables(watched, rules)) {
    watched = rules;
    refresh();
  }
  const tables = state.tables && shareTables(state.tables.rules, rules) ? state.tables : null;
  set(find("#tables"), { hidden: !tables?.offer && !tables?.build });
  if (!tables) return;
  const { offer, build, may_build, failure } = tables;
  const heading = build
    ? `Building the tables: ${Math.floor(build.done * 100)}%`
    : "Tables for perfect play";
  write(find("#tables h2"), heading);
  write(find("#tables .small"), explanation(tables));
  write(find("#tables .failure"), sentence(failure ?? ""));
  write(set(find("#tables code"), { hidden: may_build }), offer?.command ?? "");
  set(find("#tables progress"), { hidden: !build, value: build?.done });
  set(find("#build"), { hidden: !may_build || build !== null });
  set(find("#cancel-build"), { hidden: !build });
  set(find("#copy-command"), { hidden: may_build });
}

/** @param {Tables} tables */
function explanation({ offer, build, may_build }) {
  if (build) return `For ${build.rules}. You can play meanwhile; a cancelled build resumes later.`;
  return (
    "Perfect play, analysis and review need the tables for these rules. Building them takes up " +
    `to ${offer?.disk} of disk and ${offer?.memory} of memory, once.` +
    (may_build ? "" : " Run this on the computer that serves the page:")
  );
}
