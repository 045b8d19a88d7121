// The studies that this browser keeps. Each tab has one open, and opening another loses nothing.

import { enqueue } from "../queue.js";
import { state, update } from "../state.js";
import { ifPossible, keep, save, stored } from "../storage.js";
import { paramsOf } from "./link.js";
import { childWith, endOfLine, lineTo, movedTo, nodeAt } from "./tree.js";

/** @import { Study, Tree } from "../types.js" */

const PREFIX = "merels.study.";
const OPEN_IN_TAB = "merels.study";
/** Beyond these, the oldest that the user has not worked on are dropped. */
const MOST_UNTOUCHED = 20;

/** @type {(study: any) => study is Study} */
const isStudy = (study) =>
  Array.isArray(study?.tags) &&
  typeof study.start === "string" &&
  !!study.rules &&
  !!study.nodes?.[study.at];

/** @returns {Study[]} The one used last comes first. */
export function savedStudies() {
  const keys = ifPossible(() => Object.keys(localStorage)) ?? [];
  const studies = keys.filter((key) => key.startsWith(PREFIX)).map(stored);
  return studies.filter(isStudy).sort((one, other) => other.used - one.used);
}

/** @param {Study} study */
export function forget({ id }) {
  ifPossible(() => localStorage.removeItem(PREFIX + id));
}

/** @param {Study} study */
export function resume(study) {
  save();
  update({ study: { ...study, used: Date.now() }, file: null });
  ifPossible(() => sessionStorage.setItem(OPEN_IN_TAB, study.id));
}

/**
 * Opens a tree, as a new study unless one is just like it.
 * @param {Tree} tree
 */
export function open(tree, at = endOfLine(tree, 0)) {
  const saved = savedStudies();
  const content = `${paramsOf(tree)}`;
  const same = saved.find((study) => `${paramsOf(study)}` === content);
  saved
    .filter((study) => !study.edited && study !== same)
    .slice(MOST_UNTOUCHED)
    .forEach(forget);
  const id = Math.random().toString(36).slice(2);
  resume(movedTo(same ?? { ...tree, id, used: 0, edited: false, at, half: null, held: false }, at));
}

/** @param {(study: Study) => Study} change */
export function changeStudy(change) {
  if (!state.study) return;
  const study = change(state.study);
  const isEdited = study.nodes !== state.study.nodes || study.tags !== state.study.tags;
  update({ study: isEdited ? { ...study, edited: true, used: Date.now() } : study });
}

/**
 * Takes over another tab's changes, and stays in this tab's place.
 * @param {Study} theirs
 * @param {Study} ours
 */
function merged(theirs, ours) {
  let study = movedTo(theirs, 0);
  for (const move of lineTo(ours, ours.at).moves) {
    const next = childWith(study, move);
    if (next < 0) return study;
    study = movedTo(study, next);
  }
  return { ...study, half: ours.half };
}

/**
 * Makes a change that a dialog has held up, on top of what other tabs have done meanwhile.
 * @param {Study} seen The study as it was, in the place that is meant.
 * @param {(study: Study) => Study} change
 */
export function changeAfterDialog(seen, change) {
  enqueue(() =>
    changeStudy((now) => {
      const there = merged(now, seen);
      return nodeAt(there, there.at).ply === nodeAt(seen, seen.at).ply ? change(there) : now;
    }),
  );
}

const own = stored(PREFIX + ifPossible(() => sessionStorage.getItem(OPEN_IN_TAB)));
const first = isStudy(own) ? own : savedStudies()[0];
if (first) ifPossible(() => sessionStorage.setItem(OPEN_IN_TAB, first.id));
keep({
  key: () => PREFIX + (state.study ?? first)?.id,
  take: () => state.study,
  put: (study) =>
    isStudy(study) && update({ study: state.study ? merged(study, state.study) : study }),
});
