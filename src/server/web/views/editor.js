// Setting up a position by hand. The server says whether it is well formed.

import { RINGS } from "../board/points.js";
import { find, onChoice, onClick, set, showChoices } from "../dom.js";
import { patch, state } from "../state.js";
import { stop } from "../task.js";
import { asSide } from "../words.js";

/** @import { Scene, Setup, Side, Stage } from "../types.js" */
/** @typedef {Setup & { brush: Side }} Editor */

const whiteHand = find("#white-hand", HTMLInputElement);
const blackHand = find("#black-hand", HTMLInputElement);
const quietPlies = find("#quiet-plies", HTMLInputElement);
const owesCapture = find("#owes-capture", HTMLInputElement);

/** @param {Partial<Editor>} change */
function edit(change) {
  const { editor } = state.analysis;
  if (editor) patch("analysis", { editor: { ...editor, ...change } });
}

/**
 * Writes the fields too. Rendering leaves them alone, so that it never disturbs typing.
 * @param {Setup} setup
 */
function begin({ men, turn, hands, counter, owes_capture }) {
  patch("analysis", { editor: { men, turn, hands, counter, owes_capture, brush: "white" } });
  whiteHand.valueAsNumber = hands.white;
  blackHand.valueAsNumber = hands.black;
  quietPlies.valueAsNumber = counter;
  owesCapture.checked = owes_capture;
}

/** @param {Setup} setup */
export function openEditor(setup) {
  stop();
  begin(setup);
}

/** @param {number} inHand */
function clear(inHand) {
  const hands = { white: inHand, black: inHand };
  begin({ men: {}, turn: "white", hands, counter: 0, owes_capture: false });
}

/** @param {Setup} setup */
function notationOf({ men, turn, hands, counter, owes_capture }) {
  const rings = RINGS.map((ring) => ring.map((point) => men[point]?.charAt(0) ?? ".").join(""));
  const fields = [rings.join("/"), turn, `${hands.white},${hands.black}`, counter];
  return fields.join(" ") + (owes_capture ? " x" : "");
}

/** @param {(position: string) => void} finish */
export function listenToEditor(finish) {
  /** @param {HTMLInputElement} field */
  const numberIn = (field) => (field.validity.valid ? field.valueAsNumber : 0);
  for (const field of [whiteHand, blackHand, quietPlies, owesCapture]) {
    field.addEventListener("input", () => {
      const hands = { white: numberIn(whiteHand), black: numberIn(blackHand) };
      edit({ hands, counter: numberIn(quietPlies), owes_capture: owesCapture.checked });
    });
  }
  onChoice("brush", (side) => edit({ brush: asSide(side) }));
  onChoice("turn", (side) => edit({ turn: asSide(side) }));
  onClick("#empty-board", () => clear(0));
  onClick("#start-position", () => clear(9));
  onClick("#leave-editor", () => {
    stop();
    patch("analysis", { editor: null });
  });
  find("#editor").addEventListener("submit", (event) => {
    event.preventDefault();
    if (state.analysis.editor) finish(notationOf(state.analysis.editor));
  });
}

/**
 * @param {Scene} scene
 * @param {Editor} editor
 * @returns {Stage}
 */
export function editorStage(scene, editor) {
  const { men, brush } = editor;
  return {
    scene: { ...scene, ...editor, moves: [], mills: [], over: null },
    status: "Tap a point to put a man down or lift it",
    edit: (point) => edit({ men: { ...men, [point]: men[point] === brush ? undefined : brush } }),
  };
}

/** @param {Editor | null} editor */
export function renderEditor(editor) {
  set(find("#editor"), { hidden: !editor });
  if (editor) showChoices({ brush: editor.brush, turn: editor.turn });
}
