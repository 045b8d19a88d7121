// Asking the user, and copying.

import { find, html, write, writeQuoting } from "./dom.js";
import { tell, update } from "./state.js";

/**
 * Shows a dialog until it is closed.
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
  return dialog.returnValue === "yes";
}

/** @param {{ title: string, detail: string, yes: string }} words */
export function confirmed({ title, detail, yes }) {
  write(find("#question h2"), title);
  writeQuoting(find("#question p"), detail);
  write(find("#question .primary"), yes);
  return answered("#question");
}

/**
 * @param {string} what
 * @param {string} text
 */
export async function copy(what, text, remark = "") {
  try {
    await navigator.clipboard.writeText(text);
  } catch {
    // Over plain HTTP, browsers have only the old way.
    if (!copyBySelecting(text))
      return tell(`Copying is not allowed here. The ${what}: \`${text}\``);
  }
  tell(`Copied the ${what}.${remark}`);
}

/** @param {string} text */
function copyBySelecting(text) {
  const focused = document.activeElement;
  const field = /** @type {HTMLTextAreaElement} */ (
    html("textarea", { class: "unseen", readonly: true }, text)
  );
  document.body.append(field);
  field.select();
  const isCopied = document.execCommand("copy");
  field.remove();
  if (focused instanceof HTMLElement) focused.focus();
  return isCopied;
}
