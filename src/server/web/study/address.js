// The browser's history. Each entry is a view and the study that was open in it, so Back and Forward go
// between those, and never through a study's moves.

import { IS_BARE } from "../facts.js";
import { enqueue } from "../queue.js";
import { state } from "../state.js";
import { ifPossible } from "../storage.js";
import { linkTo } from "./link.js";
import { openLink } from "./opening.js";
import { resume, savedStudies } from "./saved.js";

/** Some browsers and servers take no more. The study is found by its id all the same. */
const LONGEST_ADDRESS = 8000;

/** The entries whose studies are being opened. The address is left alone meanwhile. */
let entriesDue = 0;
/** Whether the entry was come to by the user, and so is not to be left behind. */
let isFresh = true;

/** @param {string | undefined} link What the address has after its view. */
export function followEntry(link) {
  const id = history.state?.study;
  entriesDue++;
  enqueue(async () => {
    try {
      // This tab wrote that address, and the study may have grown since.
      const own = savedStudies().find((study) => study.id === id);
      if (own && own.id !== state.study?.id) resume(own);
      if (!own && link) await openLink(new URLSearchParams(link));
    } finally {
      entriesDue--;
      isFresh = true;
    }
  });
}

/** Notes the open study in the history. In Analysis, the address is its link. */
export function renderAddress() {
  const { study, view, whiteAndBlack } = state;
  if (!study || entriesDue > 0 || IS_BARE) return;
  const link = view === "analysis" ? linkTo(study, whiteAndBlack) : "";
  const address =
    link && link.length <= LONGEST_ADDRESS ? link : new URL(`#${view}`, location.href).href;
  const noted = history.state?.study;
  const method = noted && noted !== study.id && !isFresh ? "pushState" : "replaceState";
  isFresh = false;
  // Safari refuses when steps come fast. The address catches up with a later one.
  if (noted !== study.id || address !== location.href)
    ifPossible(() => history[method]({ study: study.id }, "", address));
}
