// Links to a puzzle. They hold its position, its task and its rules.

import { scenes, values } from "../api.js";
import { copy } from "../clipboard.js";
import { onClick } from "../dom.js";
import { IS_BARE } from "../facts.js";
import { ruleParams, rulesIn } from "../lines.js";
import { Refusal } from "../queue.js";
import { state, update } from "../state.js";
import { frameOf } from "../study/link.js";

/** @import { Puzzle } from "../state.js" */
/** @import { Answer } from "../types.js" */

function linkToPuzzle() {
  const { puzzle } = state.practice;
  if (!puzzle) return undefined;
  const params = new URLSearchParams({
    position: puzzle.line.start,
    goal: puzzle.mistake ? "only-move" : puzzle.wish.goal,
    ...ruleParams(puzzle.line.rules),
    ...(!state.whiteAndBlack && { colours: "blue" }),
  });
  return new URL(`#practice?${params}`, location.href).href;
}

onClick("#copy-puzzle-link", () => copy("link", linkToPuzzle));
onClick("#copy-puzzle-frame", () =>
  copy("frame", () => {
    const link = linkToPuzzle();
    return link && frameOf(link);
  }),
);

/**
 * The task that is asked for if the position bears that out, and else to win it.
 * @param {string | null} asked
 * @param {Answer} answer
 */
function goalOf(asked, { value, moves, dtm_exact }) {
  const isOnly = moves.filter((move) => move.value === value).length === 1 && moves.length > 1;
  if (value === "draw" && isOnly) return "hold";
  if (value !== "win" || moves.length === 0) return null;
  return (asked === "only-move" && isOnly) || (asked === "win-in" && dtm_exact) ? asked : "win";
}

/** @type {URLSearchParams | null} Until it has been opened, or the user has asked for another. */
let due = null;

/** @param {string | undefined} link What the address has after its view. */
export function expectPuzzle(link) {
  due = link ? new URLSearchParams(link) : null;
}

/** @returns {Promise<Puzzle | null>} That of the link in the address, if it has yet to be opened. */
export async function linkedPuzzle() {
  const link = due;
  if (!link) return null;
  const rules = rulesIn(link, state.serverRules);
  const { position, turn } = await scenes.load({
    start: link.get("position") ?? "",
    moves: [],
    rules,
  });
  const line = { start: position, moves: [], rules };
  const answer = await values.load(line);
  const goal = goalOf(link.get("goal"), answer);
  if (!goal) throw new Refusal(400, { error: "", message: { id: "link-no-puzzle" } });
  due = null;
  const dtm = goal === "win-in" ? answer.dtm : null;
  update({ whiteAndBlack: link.get("colours") !== "blue" });
  // A reload should find the puzzle as it was left.
  if (!IS_BARE) history.replaceState(null, "", "#practice");
  return { line, wish: { ...state.practice.wish, goal }, you: turn, dtm, progress: "solving" };
}
