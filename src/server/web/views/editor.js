// Setting up a position by hand. The server says whether it is well formed.

import { RINGS } from "../board/points.js";
import { find, onChoice, onClick, set, showChoices } from "../dom.js";
import { gameOf } from "../facts.js";
import { act } from "../queue.js";
import { state } from "../state.js";
import { studyRules } from "../study/opening.js";
import { changeStudy } from "../study/saved.js";
import { asSide, say } from "../words.js";

/** @import { Editor, Scene, Setup, Stage } from "../types.js" */

const whiteHand = find("#white-hand", HTMLInputElement);
const blackHand = find("#black-hand", HTMLInputElement);
const quietMoves = find("#quiet-moves", HTMLInputElement);
const owesCapture = find("#owes-capture", HTMLInputElement);

const mostMen = () => gameOf(studyRules()).men;

/** @param {Partial<Editor>} change */
function edit(change) {
  changeStudy((study) =>
    study.editor ? { ...study, editor: { ...study.editor, ...change } } : study,
  );
}

/** @param {Setup & Partial<Editor>} setup */
export function openEditor({ men, turn, hands, counter, owes_capture, brush = "white" }) {
  changeStudy((study) => ({
    ...study,
    editor: { men, turn, hands, counter, owes_capture, brush },
  }));
}

export const closeEditor = () => changeStudy((study) => ({ ...study, editor: undefined }));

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
  openEditor({ ...editor, men: { ...men, [point]: put }, hands, turn });
}

/** @param {number} inHand */
function clear(inHand) {
  const hands = { white: inHand, black: inHand };
  openEditor({ men: {}, turn: "white", hands, counter: 0, owes_capture: false });
}

/** @param {Setup} setup */
function notationOf({ men, turn, hands, counter, owes_capture }) {
  const rings = RINGS.map((ring) => ring.map((point) => men[point]?.charAt(0) ?? ".").join(""));
  const fields = [rings.join("/"), turn, `${hands.white},${hands.black}`, counter];
  return fields.join(" ") + (owes_capture ? " x" : "");
}

/** @param {HTMLInputElement} field */
const numberIn = (field) => (field.validity.valid ? field.valueAsNumber : 0);

/** @param {(position: string) => unknown} finish */
export function listenToEditor(finish) {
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
  onClick("#leave-editor", () => act(closeEditor));
  find("#editor").addEventListener("submit", (event) => {
    event.preventDefault();
    act(() => state.study?.editor && finish(notationOf(state.study.editor)));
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
      banned: null,
    },
    status: say("editor-status"),
    edit: (point) => toggle(editor, point),
  };
}

/** @param {boolean} isWanted Whether the open view has it. */
export function renderEditor(isWanted) {
  const editor = isWanted && state.study?.editor;
  set(find("#editor"), { hidden: !editor });
  if (!editor) return;
  for (const hand of [whiteHand, blackHand]) set(hand, { max: mostMen() });
  showChoices({ brush: editor.brush, turn: editor.turn });
  owesCapture.checked = editor.owes_capture;
  /** @type {[HTMLInputElement, number][]} */
  const numbers = [
    [whiteHand, editor.hands.white],
    [blackHand, editor.hands.black],
    [quietMoves, editor.counter / 2],
  ];
  // Typing is never disturbed, and what is wrong with it stays to be seen.
  for (const [field, number] of numbers) {
    if (field !== document.activeElement && (number !== numberIn(field) || !field.value))
      field.valueAsNumber = number;
  }
}
