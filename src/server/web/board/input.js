// Turns taps, drags and keys on the board into moves.

import { scenes } from "../api.js";
import { find, findAll } from "../dom.js";
import { gameOf } from "../facts.js";
import { keyOf } from "../lines.js";
import { act } from "../queue.js";
import { state, tell, update } from "../state.js";
import { colourOf, other, say } from "../words.js";
import { HAND, choicesOn } from "./choices.js";
import { skipTravelTo } from "./motion.js";
import { nextPoint } from "./points.js";

/** @import { Scene, Stage } from "../types.js" */

/** A finger wanders this many pixels in a mere tap. */
const DRAG_THRESHOLD = 8;

/** @type {Record<string, [number, number] | undefined>} */
const DIRECTIONS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

/** The click that ends a drag is no tap. */
let hasDragged = false;
/** @type {string | null} The place of the last tap, if that made a move. */
let movedBy = null;

/** @typedef {{ shown: () => Stage, current: () => Stage }} Stages On the screen, and in the state. */

/** @type {string[]} The latest positions, each of which a move on the board made of the one before. */
let run = [];

/**
 * Queues a tap or a drag. One that runs ahead of the screen counts only if all that came between
 * were moves on the board, and they have left its point as it was.
 * @param {Stages} stages
 * @param {Stage} seen
 * @param {string} place
 * @param {(stage: Stage) => boolean} work Tells whether it was accepted.
 */
function actOnBoard({ current }, seen, place, work) {
  // An action would make the computer begin its move again.
  if (!seen.play && !seen.edit && seen.scene === current().scene && !state.following) return;
  const key = ({ line } = current()) => (line ? keyOf(line) : "");
  const check = async () => {
    const { line } = current();
    if (line) await scenes.load(line);
    if (run.at(-1) !== key()) run = [key()];
    const stage = current();
    const isAsSeen = stage.edit || seen.scene?.men[place] === stage.scene?.men[place];
    if (!run.includes(key(seen)) || !isAsSeen) refused(say("tap-too-late"));
    else if (work(stage)) return run.at(-1) === key() || run.push(key());
    // What was tapped after this was meant for a position that has not come about.
    run = [];
  };
  act(check, { keepsPicked: true });
}

/** @param {Stages} stages */
export function listenToBoard(stages) {
  for (const button of findAll("[data-place]")) {
    const place = button.dataset.place ?? "";
    button.addEventListener("click", ({ detail }) => {
      // With the focus, the board would take the arrow keys from the study.
      if (detail > 0) button.blur();
      if (hasDragged && detail > 0) return;
      // The second half of a double click must not make the next move.
      const isStray = () => detail > 1 && movedBy === place;
      actOnBoard(stages, stages.shown(), place, (stage) => isStray() || tap(stage, place));
    });
    button.addEventListener("pointerdown", (event) => {
      hasDragged = false;
      if (event.button === 0 && "movable" in button.dataset) drag(stages, button, event);
    });
    button.addEventListener("keydown", (event) => press(place, event));
  }
  // The board is one stop for the Tab key: the point that last had the focus.
  find("#board").addEventListener("focusin", ({ target }) => {
    for (const point of findAll(".point")) point.tabIndex = point === target ? 0 : -1;
  });
}

/**
 * @param {Stage} stage
 * @param {string} place A point, or the hand.
 */
function tap(stage, place) {
  const { scene, play, edit } = stage;
  const choices = choicesOn(stage);
  const move = choices.removal(place) ?? choices.step(state.picked ?? HAND, place);
  movedBy = move ? place : null;
  if (edit) edit(place);
  else if (move) return played(stage, move);
  else if (choices.canPick(place)) update({ picked: state.picked === place ? null : place });
  else if (!scene || !play || scene.over) return false;
  else return refused(refusal(scene, place) ?? whyNot(scene, state.picked, place));
  return true;
}

/** @type {(stage: Stage, move: string) => true} */
function played({ play }, move) {
  update({ picked: null });
  play?.(move);
  return true;
}

/** @type {(reason: string) => false} */
function refused(reason) {
  tell(reason, { isPassing: true });
  return false;
}

/**
 * Why a man may not go to an empty point.
 * @param {Scene | null | undefined} scene
 * @param {string | null} from
 * @param {string} to
 */
function whyNot(scene, from, to) {
  if (!from) return say("tap-no-man-picked");
  return scene?.banned === `${from}-${to}` ? say("tap-banned", { from, to }) : say("tap-no-target");
}

/**
 * Why a tap on a point begins no move, given that it does not.
 * @param {Scene} scene
 * @param {string} point
 */
function refusal({ men, turn, hands, owes_capture, rules, banned }, point) {
  const man = men[point];
  const enemy = other(turn);
  if (owes_capture && man === enemy) return say("tap-in-mill", { point, side: enemy });
  if (owes_capture) return say("tap-must-take", { winner: turn, loser: enemy });
  if (hands[turn] > 0 && !gameOf(rules).moves_while_placing)
    return say("tap-must-place", { point, side: turn });
  if (banned?.startsWith(point)) return say("tap-banned", { from: point, to: banned.slice(-2) });
  if (man === turn) return say("tap-stuck", { point });
  return man && say("tap-not-yours", { point, other: colourOf(enemy), side: turn });
}

/**
 * @param {Stages} stages
 * @param {HTMLElement} button
 * @param {PointerEvent} start
 */
function drag(stages, button, start) {
  const [seen, { picked }] = [stages.shown(), state];
  const place = button.dataset.place ?? "";
  const man = button.lastElementChild;
  if (!(man instanceof HTMLElement)) return;
  const home = man.getBoundingClientRect();
  const listening = new AbortController();
  const options = { signal: listening.signal };

  /** @param {PointerEvent} event */
  const follow = ({ clientX: x, clientY: y }) => {
    if (!hasDragged && Math.hypot(x - start.clientX, y - start.clientY) < DRAG_THRESHOLD) return;
    if (!hasDragged) update({ picked: place, notice: null });
    hasDragged = true;
    man.classList.add("dragged");
    man.style.translate = `${x - home.x - home.width / 2}px ${y - home.y - home.height / 2}px`;
  };
  const release = () => {
    listening.abort();
    man.classList.remove("dragged");
    man.style.translate = "";
  };
  /** @param {PointerEvent} event */
  const drop = ({ clientX, clientY }) => {
    release();
    button.blur();
    const under = document.elementFromPoint(clientX, clientY)?.closest(".point");
    const point = under?.getAttribute("data-place");
    if (!hasDragged || !point || point === place) return;
    actOnBoard(stages, seen, point, (stage) => {
      const move = choicesOn(stage).step(place, point);
      if (move) skipTravelTo(point);
      return move ? played(stage, move) : refused(whyNot(stage.scene, place, point));
    });
  };
  // The finger turned out to be scrolling.
  const cancel = () => {
    release();
    update({ picked });
  };

  button.setPointerCapture(start.pointerId);
  button.addEventListener("pointermove", follow, options);
  button.addEventListener("pointerup", drop, options);
  button.addEventListener("pointercancel", cancel, options);
}

/**
 * @param {string} place
 * @param {KeyboardEvent} event
 */
function press(place, event) {
  if (event.key === "Escape") update({ picked: null });
  const direction = DIRECTIONS[event.key];
  if (!direction || place === HAND || event.altKey || event.metaKey) return;
  event.preventDefault();
  find(`[data-place=${nextPoint(place, direction) ?? place}]`).focus();
}
