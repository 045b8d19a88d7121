// The ways to a study: pasted text, a file, a link, a game, or one that was open before.
// The study on the board stays until its successor has been read and checked.

import { check, read } from "../api.js";
import { confirmed } from "../dialogs.js";
import { button, find, html, onClick, set, write } from "../dom.js";
import { numberOf } from "../lines.js";
import { Refusal, act, catchUp, enqueue } from "../queue.js";
import { shownEditor, state, tell, update } from "../state.js";
import { ifPossible } from "../storage.js";
import { switchTo } from "../views/switch.js";
import { linkTo, readLink } from "./link.js";
import { forget, open, resume, savedStudies } from "./saved.js";
import { endOfLine, tagOf, treeOf } from "./tree.js";

/** @import { Line, Study, Tree } from "../types.js" */

const LONGEST_RECORD = 8 << 20;
const LINK = /^\S*#analysis\?(\S*)$/;

const paste = find("#paste", HTMLDialogElement);
const pastedText = find("#paste textarea", HTMLTextAreaElement);
const chosenFile = find("#paste input", HTMLInputElement);
const gameNumber = find("#game-number input", HTMLInputElement);
const earlier = find("#earlier", HTMLDialogElement);

export const studyRules = () => state.study?.rules ?? state.play.line.rules;

/** @param {string} text */
const complain = (text) => update({ notice: { kind: "error", text } });

/**
 * @param {"analysis" | "review"} view
 * @param {Tree} tree
 * @param {number} [at]
 */
function show(view, tree, at) {
  open(tree, at);
  switchTo(view);
  if (view === "review") update({ heading: "deciding move" });
}

/**
 * Opens a line from another view.
 * @param {"analysis" | "review"} view
 * @param {Line} line
 * @param {Tree["tags"]} [tags]
 */
export async function openLine(view, line, tags) {
  show(view, (await check(treeOf(line, tags))).tree);
}

/** The links that are being opened. The address keeps them meanwhile. */
let linksDue = 0;

/** @param {URLSearchParams} link From the address. */
export function followLink(link) {
  // This tab wrote that address, and the study may have grown since.
  const own = savedStudies().find(({ id }) => id === history.state?.study);
  linksDue++;
  enqueue(async () => {
    try {
      await (own ? own.id === state.study?.id || resume(own) : openLink(link));
    } finally {
      linksDue--;
    }
  });
}

/**
 * @param {URLSearchParams} params
 * @returns {Promise<boolean>} Whether it was good.
 */
async function openLink(params) {
  const spoilt = "This link is cut short or damaged, so copy it again";
  const link = ifPossible(() => readLink(params, state.serverRules));
  if (!link) return (complain(`${spoilt}.`), false);
  try {
    open((await check(link.tree)).tree, link.at);
  } catch (error) {
    if (!(error instanceof Refusal && error.isBadInput)) throw error;
    return (complain(`${spoilt}: ${error.message}`), false);
  }
  update({ whiteAndBlack: link.whiteAndBlack });
  if (link.mayBeCut) tell("This link does not give all its rules, so it may have been cut short.");
  return true;
}

let address = "";

/** @param {Study} study */
export function renderAddress(study) {
  const link = linkTo(study, study.at, state.whiteAndBlack);
  if (linksDue > 0 || (link === location.href && history.state?.study === study.id)) return;
  // The user has gone elsewhere, and the page is about to hear of it.
  if (address === link && location.hash !== "#analysis" && location.href !== link) return;
  address = link;
  // Safari refuses when steps come fast. The address catches up with a later one.
  ifPossible(() => history.replaceState({ study: study.id }, "", link));
}

function openPaste() {
  update({ pasting: true });
  if (!paste.open) paste.showModal();
}

function closePaste() {
  update({ pasting: false });
  paste.close();
}

/**
 * @param {"analysis" | "review"} view
 * @param {ArrayBuffer} bytes
 * @param {number} [wanted] Which game. Otherwise it is the first that can be read.
 */
async function openRecord(view, bytes, wanted) {
  const { tree, game, games, notes } = await read(bytes, studyRules(), wanted);
  if (view === "review" && tree.nodes.length === 1) {
    return complain("This holds no moves to review. A position can be pasted in Analysis.");
  }
  closePaste();
  pastedText.value = "";
  show(view, tree);
  update({ whiteAndBlack: true, file: { bytes, game, games } });
  if (notes.length > 0) tell(notes.join(" "));
}

/**
 * Whatever is wrong with it is said in the dialog.
 * @param {Blob} text
 * @param {"analysis" | "review"} view
 */
async function receive(text, view = state.view === "review" ? "review" : "analysis") {
  openPaste();
  if (text.size > LONGEST_RECORD) return complain("A record may be at most 8 MiB long.");
  const bytes = await text.arrayBuffer().catch(() => null);
  if (!bytes) return complain("This file cannot be read. Is it a folder?");
  const link = LINK.exec(new TextDecoder().decode(bytes).trim())?.[1];
  if (link === undefined) return openRecord(view, bytes);
  if (!(await openLink(new URLSearchParams(link)))) return;
  closePaste();
  pastedText.value = "";
  switchTo(view);
}

onClick("#open-paste", () => act(openPaste));
onClick("#leave-paste", () => paste.close());
paste.addEventListener("close", () => {
  if (!state.pasting || paste.open) return;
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
  if (file) act(() => receive(file));
  chosenFile.value = "";
});
addEventListener("dragover", (event) => event.preventDefault());
addEventListener("drop", (event) => {
  const file = event.dataTransfer?.files[0];
  // Text that is dropped into a dialog belongs there.
  if (!file && document.querySelector("dialog[open]")) return;
  event.preventDefault();
  const text = file ?? new Blob([event.dataTransfer?.getData("text") ?? ""]);
  act(() => receive(text, state.view === "analysis" && !shownEditor() ? "analysis" : "review"));
});

gameNumber.addEventListener("change", () => {
  const { file, view } = state;
  const game = gameNumber.valueAsNumber;
  if (!file || !gameNumber.reportValidity()) return;
  act(() => openRecord(view === "review" ? view : "analysis", file.bytes, game));
});

/** @type {unknown} Its number is written once, so that rendering never disturbs typing. */
let numberedFile = null;

export function renderGameNumber() {
  const { file } = state;
  set(find("#game-number"), { hidden: !file || file.games < 2 });
  if (!file || file === numberedFile) return;
  numberedFile = file;
  write(find("#game-number span"), `Which of the ${file.games} games`);
  set(gameNumber, { max: file.games }).valueAsNumber = file.game;
}

/** @param {Study} study */
function titleOf(study) {
  const players = [tagOf(study, "White"), tagOf(study, "Black")].filter(Boolean).join(" – ");
  const opening = study.nodes.slice(1, 5).map(({ move }) => move);
  const end = endOfLine(study, 0);
  const length = end > 0 ? `to move ${numberOf(study.start, end)}` : "a position";
  const time = new Date(study.used).toLocaleString([], { dateStyle: "medium", timeStyle: "short" });
  return [
    html("b", {}, players || opening.join(" ") || study.start),
    html("small", {}, `${length}, ${time}`),
  ];
}

/** @param {Study} study */
function earlierRow(study) {
  const reopen = () => {
    earlier.close();
    act(() => resume(study));
  };
  const detail = "Its moves and comments cannot be brought back.";
  const remove = async () => {
    if (!(await confirmed({ title: "Delete this study?", detail, yes: "Delete" }))) return;
    forget(study);
    row.remove();
  };
  const row = html(
    "li",
    { class: "buttons" },
    button({ type: "button" }, reopen, ...titleOf(study)),
    button({ type: "button" }, remove, "Delete"),
  );
  return row;
}

onClick("#open-earlier", () =>
  act(() => {
    const others = savedStudies().filter(({ id }) => id !== state.study?.id);
    if (others.length === 0) return tell("This browser keeps no other study yet.");
    find("#earlier ul").replaceChildren(...others.map(earlierRow));
    earlier.showModal();
  }),
);
