// Asking before something is lost, taking pasted text, and copying.

import { find, html, onClick, write } from "./dom.js";
import { state, tell, update } from "./state.js";
import { sentence } from "./words.js";

const question = find("#question", HTMLDialogElement);
const paste = find("#paste", HTMLDialogElement);
const pastedText = find("#paste textarea", HTMLTextAreaElement);
const chosenFile = find("#paste input", HTMLInputElement);

/**
 * @param {{ title: string, detail: string, yes: string }} words
 * @returns {Promise<boolean>}
 */
export function confirmed({ title, detail, yes }) {
  write(find("#question h2"), title);
  write(find("#question p"), detail);
  write(find("#question .primary"), yes);
  question.returnValue = "no";
  question.showModal();
  return new Promise((resolve) => {
    question.addEventListener("close", () => resolve(question.returnValue === "yes"), {
      once: true,
    });
  });
}

/** @type {(text: Blob) => void} */
let receive = () => {};

/**
 * The dialog stays open, with its text, until `closePaste` says that the text was good.
 * @param {string} title
 * @param {(text: Blob) => void} receiver
 */
export function openPaste(title, receiver) {
  receive = receiver;
  write(find("#paste h2"), title);
  update({ notice: null });
  paste.showModal();
}

export function closePaste() {
  paste.close();
  pastedText.value = "";
}

export function renderPaste() {
  const failure = paste.open && state.notice ? sentence(state.notice.text) : "";
  write(find("#paste .failure"), failure);
}

find("#paste form").addEventListener("submit", (event) => {
  event.preventDefault();
  const text = pastedText.value.trim();
  const link = /^https?:\S*(#analysis\?\S*)$/.exec(text)?.[1];
  if (!link) return receive(new Blob([text]));
  closePaste();
  location.hash = link;
});
chosenFile.addEventListener("change", () => {
  const file = chosenFile.files?.[0];
  if (file) receive(file);
  chosenFile.value = "";
});
onClick("#leave-paste", () => {
  paste.close();
  update({ notice: null });
});

/**
 * @param {string} what
 * @param {string} text
 */
export async function copy(what, text) {
  try {
    await navigator.clipboard.writeText(text);
  } catch {
    // Over plain HTTP, browsers have only the old way.
    if (!copyBySelecting(text))
      return tell(`Copying is not allowed here. The ${what}: \`${text}\``);
  }
  tell(`Copied the ${what}.`);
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
