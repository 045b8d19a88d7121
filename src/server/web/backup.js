// All that the browser keeps, to and from one file. Loading a file only ever adds.

import { find, findAll, html, onClick } from "./dom.js";
import { keyOf } from "./lines.js";
import { act } from "./queue.js";
import { complain, state, tell } from "./state.js";
import { ifPossible, refresh, save, store, stored, storedKeys } from "./storage.js";
import { adopt, isStudy, studyOf } from "./study/saved.js";
import { treeOf } from "./study/tree.js";
import { say } from "./words.js";

/** @import { Puzzle } from "./state.js" */
/** @typedef {{ merels: number, items: Record<string, any> }} Backup */

const VERSION = 1;

function download() {
  save();
  const items = Object.fromEntries(storedKeys("merels.").map((key) => [key, stored(key)]));
  const file = new Blob([JSON.stringify({ merels: VERSION, items })], { type: "application/json" });
  const name = `merels-${new Date().toISOString().slice(0, 10)}.json`;
  html("a", { href: URL.createObjectURL(file), download: name }).click();
}

/**
 * @param {string} text
 * @returns {Backup | undefined} If that is what the text is.
 */
export function asBackup(text) {
  const backup = ifPossible(() => JSON.parse(text));
  return Number.isInteger(backup?.merels) && backup.items instanceof Object ? backup : undefined;
}

/** @param {Backup} backup */
export function load({ merels, items }) {
  if (merels > VERSION) return complain(say("backup-newer"));
  save();
  const studies = Object.values(items).filter(isStudy);
  const { line } = items["merels.game"] ?? {};
  if (state.play.line.moves.length === 0) {
    for (const key of ["merels.game", "merels.opponent"]) if (items[key]) store(key, items[key]);
  } else if (line?.moves?.length > 0 && keyOf(line) !== keyOf(state.play.line)) {
    // The game on the board stays, so the file's becomes a study.
    studies.push(...[studyOf(treeOf(line))].filter(isStudy));
  }
  ifPossible(() => addPractice(items["merels.practice"]));
  const count = studies.filter(adopt).length;
  refresh();
  tell(say("backup-loaded", { count }));
}

/** @param {Pick<typeof state.practice, "score" | "puzzle" | "mistakes">} theirs */
function addPractice(theirs) {
  const { wish, puzzle, mistakes, score } = state.practice;
  /** @param {Puzzle | null} one */
  const isNew = (one) =>
    one?.mistake && ![puzzle, ...mistakes].some((own) => own?.line.start === one.line.start);
  store("merels.practice", {
    wish,
    puzzle,
    mistakes: [...mistakes, ...[theirs.puzzle, ...theirs.mistakes].filter(isNew)],
    score: theirs.score.tried > score.tried ? theirs.score : score,
  });
}

const chosen = find("#backup", HTMLInputElement);
for (const button of findAll(".save-all")) button.addEventListener("click", download);
onClick("#load-all", () => chosen.click());
chosen.addEventListener("change", () => {
  const file = chosen.files?.[0];
  chosen.value = "";
  if (!file) return;
  act(async () => {
    const backup = asBackup(await file.text().catch(() => ""));
    if (backup) load(backup);
    else complain(say("backup-spoilt"));
  });
});
