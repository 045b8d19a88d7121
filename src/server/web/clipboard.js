// Copying.

import { html } from "./dom.js";
import { act } from "./queue.js";
import { tell } from "./state.js";
import { say } from "./words.js";

/**
 * Copies a text that may take a request to make. Call it in the click itself: Safari allows a copy only
 * there, but lets the text come later.
 * @param {string} what
 * @param {() => Promise<string | undefined> | string | undefined} make Gives nothing if it has told why.
 * @param {() => string} [remark]
 */
export function copy(what, make, remark = () => "") {
  /** @type {(text: string | undefined) => void} */
  let deliver = () => {};
  /** @type {Promise<Blob>} */
  const blob = new Promise((resolve, reject) => {
    deliver = (text) =>
      text === undefined ? reject() : resolve(new Blob([text], { type: "text/plain" }));
  });
  blob.catch(() => {});
  const written = succeeds(() =>
    navigator.clipboard.write([new ClipboardItem({ "text/plain": blob })]),
  );
  act(async () => {
    /** @type {string | undefined} */
    let made;
    try {
      made = await make();
    } finally {
      deliver(made);
    }
    const text = made;
    if (text === undefined) return;
    // Older browsers cannot wait for a text, and over plain HTTP all have only the oldest way.
    const isCopied =
      (await written) ||
      (await succeeds(() => navigator.clipboard.writeText(text))) ||
      copyBySelecting(text);
    tell(
      isCopied ? `${say("copied", { what })} ${remark()}`.trim() : say("copy-refused", { text }),
    );
  });
}

/** @param {() => Promise<void>} attempt */
async function succeeds(attempt) {
  try {
    await attempt();
    return true;
  } catch {
    return false;
  }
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
