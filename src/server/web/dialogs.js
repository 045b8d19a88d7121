// Asking the user.

import { find, findAll, write, writeQuoting } from "./dom.js";
import { update } from "./state.js";
import { refresh } from "./storage.js";

/**
 * Shows a dialog until it is closed. What other tabs have done meanwhile is then taken over.
 * @param {string} selector
 * @returns {Promise<boolean>} Whether its answer was yes.
 */
export async function answered(selector) {
  const dialog = find(selector, HTMLDialogElement);
  dialog.returnValue = "no";
  dialog.showModal();
  update({ asking: true });
  await new Promise((resolve) => dialog.addEventListener("close", resolve, { once: true }));
  update({ asking: false });
  refresh();
  return dialog.returnValue === "yes";
}

/** @param {{ title: string, detail: string, yes: string }} words */
export function confirmed({ title, detail, yes }) {
  write(find("#question h2"), title);
  writeQuoting(find("#question p"), detail);
  write(find("#question .primary"), yes);
  return answered("#question");
}

/** A question is about the view that it was asked in. A dialog stays only if closing would lose its text. */
export function closeDialogs() {
  for (const dialog of findAll("dialog[open]:not([data-keeps-text])")) {
    if (dialog instanceof HTMLDialogElement) dialog.close("no");
  }
}
