// The studies that this browser keeps. Each tab has one open, and opening another loses nothing.

import { state, update } from "../state.js";
import { discard, ifPossible, keep, save, store, storeOf, stored, storedKeys } from "../storage.js";
import { paramsOf } from "./link.js";
import { endOfLine, lineTo, movedTo, nodeAfter, played } from "./tree.js";

/** @import { Study, Tree } from "../types.js" */

const PREFIX = "merels.study.";
const OPEN_IN_TAB = "merels.study";
/** Beyond these, the oldest that the user has not worked on are dropped. */
const MOST_UNTOUCHED = 20;

/** @type {(node: any) => boolean} */
const isNode = (node) => Number.isInteger(node?.ply) && typeof node.move === "string";

/** @type {(study: any) => study is Study} */
export const isStudy = (study) =>
  typeof study?.id === "string" &&
  typeof study.start === "string" &&
  Array.isArray(study.tags) &&
  study.tags.every(Array.isArray) &&
  !!study.rules &&
  Array.isArray(study.nodes) &&
  study.nodes.every(isNode) &&
  !!study.nodes[study.at];

/** @returns {Study[]} The one used last comes first. */
export function savedStudies() {
  const studies = storedKeys(PREFIX).map(stored).filter(isStudy);
  return studies.sort((one, other) => other.used - one.used);
}

/** @param {Study} study */
export const forget = ({ id }) => discard(PREFIX + id);

/** @param {Study} study */
export function resume(study) {
  save();
  update({ study: { ...study, used: Date.now() } });
  ifPossible(() => storeOf("sessionStorage").setItem(OPEN_IN_TAB, study.id));
}

const newId = () => Math.random().toString(36).slice(2);

/** @type {(tree: Tree) => Study} */
export function studyOf({ start, rules, tags, nodes }) {
  const tree = { start, rules, tags, nodes };
  return { ...tree, id: newId(), used: Date.now(), edited: false, at: 0, half: null, held: false };
}

/**
 * Opens a tree, as a new study unless one is just like it.
 * @param {Tree} tree
 * @param {Partial<Study>} [more] Its place, and what else is known of it.
 */
export function open(tree, { at = endOfLine(tree, 0), edited, played, ...more } = {}) {
  save();
  const saved = savedStudies();
  const content = `${paramsOf(tree)}`;
  const same = saved.find((study) => `${paramsOf(study)}` === content);
  saved
    .filter((study) => !study.edited && study !== same)
    .slice(MOST_UNTOUCHED)
    .forEach(forget);
  const study = movedTo(same ?? studyOf(tree), at);
  resume({ ...study, ...more, edited: study.edited || !!edited, played: study.played || played });
}

/**
 * Opens one of a file's games, with what the user has added to it.
 * @type {typeof open}
 */
export function openFromFile(tree, more) {
  save();
  const origin = `${paramsOf(tree)}`;
  const own = savedStudies().find((study) => study.origin === origin);
  if (own) resume(own);
  else open(tree, { ...more, origin });
}

/**
 * Keeps a study from another browser, beside any other version of it.
 * @param {Study} study
 * @returns {boolean} Whether it was new.
 */
export function adopt(study) {
  /** @param {Study} own */
  const contentOf = (own) => JSON.stringify([`${paramsOf(own)}`, own.drill, own.editor]);
  const saved = savedStudies();
  if (saved.map(contentOf).includes(contentOf(study))) return false;
  const id = saved.some((own) => own.id === study.id) ? newId() : study.id;
  store(PREFIX + id, { ...study, id, edited: true });
  return true;
}

/** @param {(study: Study) => Study} change */
export function changeStudy(change) {
  const before = state.study;
  if (!before) return;
  const study = change(before);
  const parts = /** @type {const} */ (["nodes", "tags", "editor", "drill"]);
  const isEdited = parts.some((part) => study[part] !== before[part]);
  update({ study: isEdited ? { ...study, edited: true, used: Date.now() } : study });
}

/**
 * Takes over another tab's changes, and stays in this tab's place as far as that is left.
 * @param {Study} theirs
 * @param {Study} ours
 */
function merged(theirs, ours) {
  const { moves } = lineTo(ours, ours.at);
  const { at, plies } = nodeAfter(theirs, moves);
  return { ...movedTo(theirs, at), half: plies === moves.length ? ours.half : null };
}

/**
 * Makes a change that a dialog has held up, on top of what other tabs have done meanwhile.
 * @param {Study} seen The study as it was, in the place that is meant.
 * @param {(study: Study) => Study} change
 */
export function changeAfterDialog(seen, change) {
  changeStudy((now) => {
    if (now.nodes === seen.nodes) return change(movedTo(now, seen.at));
    const { moves } = lineTo(seen, seen.at);
    const { at, plies } = nodeAfter(now, moves);
    return change(moves.slice(plies).reduce(played, movedTo(now, at)));
  });
}

/** Commit 8a4f8f5 kept a position that was being set up beside its study. */
ifPossible(() => {
  const { study: id, ...editor } = stored("merels.editor");
  const study = stored(PREFIX + id);
  if (isStudy(study)) store(PREFIX + id, { ...study, editor, edited: true });
  discard("merels.editor");
});

const own = stored(PREFIX + ifPossible(() => storeOf("sessionStorage").getItem(OPEN_IN_TAB)));
const first = isStudy(own) ? own : savedStudies()[0];
if (first) ifPossible(() => storeOf("sessionStorage").setItem(OPEN_IN_TAB, first.id));
keep({
  key: () => PREFIX + (state.study ?? first)?.id,
  take: () => state.study,
  put: (study) =>
    isStudy(study) && update({ study: state.study ? merged(study, state.study) : study }),
});
