// Shows a move happening: the man travels, then its victim fades.

import { find } from "../dom.js";
import { partsOf } from "../lines.js";
import { prefersStillness } from "../queue.js";
import { lastMover } from "../words.js";

/** @import { Scene } from "../types.js" */

const TRAVEL_MS = 280;
const CAPTURE_MS = 520;

/** @type {Scene | null} */
let shown = null;
/** @type {string | null} */
let droppedOn = null;

/**
 * A man that was dragged to its point has no way left to go.
 * @param {string} point
 */
export function skipTravelTo(point) {
  droppedOn = point;
}

/** @param {string} point */
const buttonOf = (point) => find(`[data-place=${point}]`);
/** @param {string} point */
const manOn = (point) => find(`[data-place=${point}] .man`);

/** @param {Scene | null} scene */
export function animate(scene) {
  const before = shown;
  if (scene === before) return;
  shown = scene;
  const dropped = droppedOn;
  droppedOn = null;
  if (!scene || !before || prefersStillness()) return;
  const { from, to, capture } = partsOf(scene.moves.at(-1) ?? "");
  const travels = to && to !== dropped && !before.men[to];
  if (travels) {
    const source = from ? buttonOf(from) : find(`.seat[data-side=${lastMover(scene)}] .hand`);
    travel(source, to);
  }
  if (capture && before.men[capture]) {
    const whole = { opacity: 1, scale: 1 };
    const frames = [whole, { ...whole, scale: 1.2, offset: 0.35 }, {}];
    const delay = travels ? TRAVEL_MS + 150 : 0;
    manOn(capture).animate(frames, { duration: CAPTURE_MS, delay, fill: "backwards" });
  }
}

/**
 * @param {Element} source
 * @param {string} to
 */
function travel(source, to) {
  const [start, end] = [source.getBoundingClientRect(), buttonOf(to).getBoundingClientRect()];
  const x = start.x + start.width / 2 - (end.x + end.width / 2);
  const y = start.y + start.height / 2 - (end.y + end.height / 2);
  const frames = { translate: [`${x}px ${y}px`, "0 0"], zIndex: [3, 3] };
  manOn(to).animate(frames, { duration: TRAVEL_MS, easing: "cubic-bezier(0.3, 0, 0.2, 1)" });
}
