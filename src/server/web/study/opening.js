// The ways to a study: pasted text, a file, a link, or a game.
// The study on the board stays until its successor has been read and checked.

import { check, read, scenes } from "../api.js";
import { asBackup, load } from "../backup.js";
import { find, findAll, onClick, set, write } from "../dom.js";
import { Refusal, act, catchUp } from "../queue.js";
import { complain, state, tell, update } from "../state.js";
import { ifPossible } from "../storage.js";
import { switchTo } from "../views/switch.js";
import { allSaid, say } from "../words.js";
import { withDrill } from "./cards.js";
import { readLink } from "./link.js";
import { changeStudy, open, openFromFile } from "./saved.js";
import { shownLine, tagOf, treeOf } from "./tree.js";

/** @import { Line, Tree } from "../types.js" */
/** @typedef {"analysis" | "review" | "drill"} StudyView */

const LONGEST_RECORD = 8 << 20;
const LINK = /^\S*#analysis\?(\S*)$/;

const paste = find("#paste", HTMLDialogElement);
const pastedText = find("#paste textarea", HTMLTextAreaElement);
const chosenFile = find("#paste input", HTMLInputElement);
const gameNumber = find("#game-number input", HTMLInputElement);

export const studyRules = () => state.study?.rules ?? state.play.line.rules;

/** @param {StudyView} view */
function show(view) {
  switchTo(view);
  if (view === "review") update({ heading: "deciding move" });
  if (view === "drill") changeStudy(withDrill);
}

/**
 * Opens a line from another view. With tags it is a game of the user's own, and so is kept.
 * @param {StudyView} view
 * @param {Line} line
 * @param {Tree["tags"]} [tags]
 */
export async function openLine(view, line, tags) {
  open((await check(treeOf(line, tags))).tree, { edited: !!tags });
  show(view);
}

/**
 * @param {URLSearchParams} params
 * @param {AbortSignal} [signal]
 * @returns {Promise<boolean>} Whether it was good.
 */
export async function openLink(params, signal) {
  const link = ifPossible(() => readLink(params, state.serverRules));
  if (!link) return (complain(say("link-spoilt")), false);
  try {
    const { tree } = await check(link.tree, signal);
    const place = { at: link.at, half: link.half };
    if (link.half) await scenes.load(shownLine({ ...tree, ...place }));
    open(tree, { ...place, played: link.played });
  } catch (error) {
    if (!(error instanceof Refusal && error.isBadInput)) throw error;
    return (complain(`${say("link-spoilt")} ${error.message}`), false);
  }
  update({ whiteAndBlack: link.whiteAndBlack });
  if (link.mayBeCut) tell(say("link-cut"));
  return true;
}

/** Closing the dialog gives up what it was reading. */
let reading = new AbortController();

function openPaste() {
  if (!paste.open) {
    reading = new AbortController();
    paste.showModal();
  }
  update({ pasting: true });
}

function closePaste() {
  update({ pasting: false });
  paste.close();
  pastedText.value = "";
}

/**
 * @param {StudyView} view
 * @param {ArrayBuffer} bytes
 * @param {number} [wanted] Which game of the file that is open. Otherwise it is the first that can be read.
 */
async function openRecord(view, bytes, wanted) {
  const signal = wanted ? undefined : reading.signal;
  const rules = wanted && state.file ? state.file.rules : studyRules();
  const { tree, game, games, notes } = await read(bytes, rules, wanted, signal);
  if (view === "review" && tree.nodes.length === 1) return complain(say("paste-no-moves"));
  if (!wanted) closePaste();
  const played = games > 1 || !!(tagOf(tree, "White") || tagOf(tree, "Black"));
  (games > 1 ? openFromFile : open)(tree, { played });
  show(view);
  const file = wanted && state.file ? state.file : { bytes, rules, games, isReported: games > 1 };
  update({ whiteAndBlack: true, file: { ...file, game, study: state.study?.id } });
  if (notes.length > 0) tell(allSaid(notes, tree.start));
}

/** @returns {StudyView} */
const openView = () =>
  state.view === "review" || state.view === "drill" ? state.view : "analysis";

/**
 * Whatever is wrong with it is said in the dialog.
 * @param {Blob} text
 * @param {StudyView} view
 */
async function receive(text, view = openView()) {
  openPaste();
  const bytes = await text.arrayBuffer().catch(() => null);
  if (!bytes) return complain(say("paste-unreadable"));
  const whole = new TextDecoder().decode(bytes).trim();
  const backup = asBackup(whole);
  if (backup) return (closePaste(), load(backup));
  if (text.size > LONGEST_RECORD) return complain(say("paste-too-long"));
  const link = LINK.exec(whole)?.[1];
  if (link === undefined) return openRecord(view, bytes);
  if (!(await openLink(new URLSearchParams(link), reading.signal))) return;
  closePaste();
  switchTo(view);
  if (view === "drill") changeStudy(withDrill);
}

for (const button of findAll(".open-paste")) button.addEventListener("click", () => act(openPaste));
onClick("#leave-paste", () => {
  reading.abort();
  paste.close();
});
paste.addEventListener("close", () => {
  if (!state.pasting || paste.open) return;
  reading.abort();
  update({ pasting: false, notice: null });
  catchUp();
});
find("#paste form").addEventListener("submit", (event) => {
  event.preventDefault();
  const text = new Blob([pastedText.value.trim()]);
  act(() => paste.open && receive(text));
});
chosenFile.addEventListener("change", () => {
  const file = chosenFile.files?.[0];
  if (file) act(() => paste.open && receive(file));
  chosenFile.value = "";
});
addEventListener("dragover", (event) => event.preventDefault());
addEventListener("drop", (event) => {
  const file = event.dataTransfer?.files[0];
  // Text that is dropped into a dialog belongs there.
  if (!file && document.querySelector("dialog[open]")) return;
  event.preventDefault();
  // Any other dialog is about the study that is open.
  if (document.querySelector("dialog[open]:not(#paste)")) return;
  const text = file ?? new Blob([event.dataTransfer?.getData("text") ?? ""]);
  const stays = state.view === "drill" || (state.view === "analysis" && !state.study?.editor);
  act(() => receive(text, stays ? openView() : "review"));
});

gameNumber.addEventListener("change", () => {
  const { file } = state;
  const game = gameNumber.valueAsNumber;
  if (file && gameNumber.reportValidity()) act(() => openRecord(openView(), file.bytes, game));
});

/** @type {unknown} Its number is written once, so that rendering never disturbs typing. */
let numberedFile = null;

export function renderGameNumber() {
  const { file, study } = state;
  set(find("#game-number"), { hidden: !file || file.games < 2 });
  if (!file) return;
  write(find("#game-number span"), say("which-game", { count: file.games }));
  const shown = file.study === study?.id ? file : study?.id;
  if (shown === numberedFile) return;
  numberedFile = shown;
  set(gameNumber, { max: file.games }).value = shown === file ? `${file.game}` : "";
}
