// Setting up a position by hand. The server says whether it is well formed.

import { RINGS } from "../board/points.js";
import { find, onChoice, onClick, set, showChoices } from "../dom.js";
import { gameOf } from "../games.js";
import { act } from "../queue.js";
import { shownEditor, state, update } from "../state.js";
import { keep } from "../storage.js";
import { studyRules } from "../study/opening.js";
import { asSide } from "../words.js";

/** @import { Editor } from "../state.js" */
/** @import { Scene, Setup, Stage } from "../types.js" */

const whiteHand = find("#white-hand", HTMLInputElement);
const blackHand = find("#black-hand", HTMLInputElement);
const quietMoves = find("#quiet-moves", HTMLInputElement);
const owesCapture = find("#owes-capture", HTMLInputElement);

keep({
  key: () => "merels.editor",
  take: () => state.editor,
  put: (editor) => editor?.men && editor.hands && begin(editor),
  ownToTab: true,
});

const mostMen = () => gameOf(studyRules()).men;

/** @param {Partial<Editor>} change */
function edit(change) {
  if (state.editor) update({ editor: { ...state.editor, ...change } });
}

/**
 * Writes the fields too. Rendering leaves them alone, so that it never disturbs typing.
 * @param {Setup & Partial<Editor>} setup
 */
function begin({
  men,
  turn,
  hands,
  counter,
  owes_capture,
  brush = "white",
  study = state.study?.id,
}) {
  update({ editor: { men, turn, hands, counter, owes_capture, brush, study } });
  whiteHand.valueAsNumber = hands.white;
  blackHand.valueAsNumber = hands.black;
  quietMoves.valueAsNumber = counter / 2;
  owesCapture.checked = owes_capture;
}

export { begin as openEditor };

/**
 * Puts a man down or lifts it. While men are in hand, that is where it comes from or goes to.
 * @param {Editor} editor
 * @param {string} point
 */
function toggle(editor, point) {
  const { men, brush } = editor;
  const [lifted, put] = [men[point], men[point] === brush ? undefined : brush];
  const hands = { ...editor.hands };
  let { turn } = editor;
  if (hands.white + hands.black > 0) {
    if (lifted) hands[lifted] = Math.min(hands[lifted] + 1, mostMen());
    if (put) hands[put] = Math.max(hands[put] - 1, 0);
    turn = hands.white < hands.black ? "black" : "white";
  }
  begin({ ...editor, men: { ...men, [point]: put }, hands, turn });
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

/** @param {(position: string) => unknown} finish */
export function listenToEditor(finish) {
  /** @param {HTMLInputElement} field */
  const numberIn = (field) => (field.validity.valid ? field.valueAsNumber : 0);
  for (const field of [whiteHand, blackHand, quietMoves, owesCapture]) {
    field.addEventListener("input", () => {
      const hands = { white: numberIn(whiteHand), black: numberIn(blackHand) };
      edit({ hands, counter: 2 * numberIn(quietMoves), owes_capture: owesCapture.checked });
    });
  }
  onChoice("brush", (side) => act(() => edit({ brush: asSide(side) })));
  onChoice("turn", (side) => act(() => edit({ turn: asSide(side) })));
  onClick("#empty-board", () => act(() => clear(0)));
  onClick("#start-position", () => act(() => clear(mostMen())));
  onClick("#leave-editor", () => act(() => update({ editor: null })));
  find("#editor").addEventListener("submit", (event) => {
    event.preventDefault();
    act(() => state.editor && finish(notationOf(state.editor)));
  });
}

/**
 * @param {Scene} scene
 * @param {Editor} editor
 * @returns {Stage}
 */
export function editorStage(scene, editor) {
  return {
    scene: {
      ...scene,
      ...editor,
      moves: [],
      mills: [],
      over: null,
      repeating: [],
      repeated: false,
    },
    status: "Tap a point to put a man down or lift it",
    edit: (point) => toggle(editor, point),
  };
}

export function renderEditor() {
  const editor = shownEditor();
  set(find("#editor"), { hidden: !editor });
  for (const hand of [whiteHand, blackHand]) set(hand, { max: mostMen() });
  if (editor) showChoices({ brush: editor.brush, turn: editor.turn });
}
