// Going from one view to another with something in hand.

import { find } from "../dom.js";
import { state, update } from "../state.js";

/** @param {string} view */
export function switchTo(view) {
  if (state.view === view) return;
  history.pushState(null, "", `#${view}`);
  update({ view });
  // The button that led here is about to be hidden, and the focus with it.
  find(`nav a[href="#${view === "drill" ? "practice" : view}"]`).focus();
}
