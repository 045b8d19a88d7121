// What is drawn over the men: the value of each move, and the arrows of a hint or a mistake.

import { fill, find, svg } from "../dom.js";
import { partsOf } from "../lines.js";
import { say } from "../words.js";
import { HAND } from "./choices.js";
import { placeBeside, placeOf } from "./points.js";

/** @import { ReviewedPly, Stage, Value } from "../types.js" */

/**
 * @typedef {object} Mark
 * @property {string} point
 * @property {string} [from] Set for a slide, whose mark lies on the line that it comes along.
 * @property {Value} value
 * @property {string} label
 */

/** @type {(mark: string, from?: string) => string} */
const labelFrom = (mark, from) => (from ? say("mark-from", { mark, from }) : mark);

/**
 * A mark for each placement, slide and removal; a step that closes a mill has the value of its best
 * capture. Flights are too many for that: each man and each empty point shows the best of its own,
 * until a man is picked up.
 * @param {Stage} stage
 * @param {string | null} picked
 */
export function marksOf({ scene, values = [], mistake }, picked) {
  if (mistake && !picked) return marksOfMistake(mistake, scene?.flies ?? false);
  /** @type {Map<string, Mark>} */
  const marks = new Map();
  /** @type {(value: Value, point: string, from?: string) => void} */
  const add = (value, point, from) => {
    const label = labelFrom(say("mark", { value }), from);
    // Values come best first.
    if (!marks.has(point + from)) marks.set(point + from, { point, from, value, label });
  };
  // Where a man may be placed too, a mark on an empty point is that placement's.
  const mayPlace = !!scene && scene.hands[scene.turn] > 0;
  for (const { move, value } of values) {
    const { from = HAND, to, capture = "" } = partsOf(move);
    if (!to || from === (picked ?? HAND)) add(value, to ?? capture);
    else if (picked) continue;
    else if (!scene?.flies) add(value, to, from);
    else (mayPlace ? [from] : [from, to]).forEach((point) => add(value, point));
  }
  return [...marks.values()];
}

/** More flights than these would hide each other, so only their ends are marked. */
const MOST_FLIGHTS_DRAWN = 6;

/** @param {ReviewedPly} mistake */
const stepsThatHeld = ({ best }) => [...new Set(best.map((move) => partsOf(move).step))];

/**
 * The move that was played, and those that held. Where only its capture was wrong, that is marked.
 * @param {ReviewedPly} mistake
 * @param {boolean} flies
 * @returns {Mark[]}
 */
function marksOfMistake(mistake, flies) {
  const { move, before, after, best } = mistake;
  const played = partsOf(move);
  const steps = stepsThatHeld(mistake);
  const isWrongCapture = steps.includes(played.step);
  /** @type {Map<string, Mark>} */
  const marks = new Map();
  /** @type {(value: Value, label: string, point?: string, from?: string) => void} */
  const add = (value, label, point, from) => {
    if (!point || marks.has(point + from)) return;
    marks.set(point + from, { point, from, value, label: labelFrom(label, from) });
  };
  const wrong = say("mark-played", { mark: say("mark", { value: after }) });
  const right = say("mark", { value: before });
  if (isWrongCapture) add(after, say("mark-if-taken", { mark: wrong }), played.capture);
  else add(after, wrong, played.to, played.from);
  for (const { step, from, to, capture } of best.map(partsOf)) {
    if (!flies || steps.length <= MOST_FLIGHTS_DRAWN || step === played.step)
      add(before, right, to, from);
    else if (to !== played.to) add(before, right, to);
    if (!isWrongCapture || step === played.step)
      add(before, say("mark-if-taken", { mark: right }), capture);
  }
  return [...marks.values()];
}

/**
 * @param {Mark[]} marks
 * @param {Stage} stage
 */
export function renderMarks(marks, { arrow, mistake, scene }) {
  const flights = mistake && scene?.flies ? stepsThatHeld(mistake) : [];
  fill(find("#marks", SVGElement), [JSON.stringify(marks), arrow, mistake], () => [
    ...(flights.length > MOST_FLIGHTS_DRAWN ? [] : flights).map((step) =>
      svg("g", { "data-value": mistake?.before }, ...pointer(step)),
    ),
    ...(mistake ? [svg("g", { "data-value": mistake.after }, ...pointer(mistake.move))] : []),
    ...(arrow ? [svg("g", { "data-value": "win" }, ...pointer(arrow))] : []),
    ...marks.map(badge),
  ]);
}

/** @param {Mark} mark */
function badge({ point, from, value }) {
  const { x, y } = from ? placeBeside(point, from, 36) : placeOf(point);
  const shape = from
    ? svg("path", {
        d: "M11-15 28 0 11 15A18.5 18.5 0 1 1 11-15Z",
        transform: rotation(from, point),
      })
    : svg("circle", { r: 22 });
  const letter = svg("text", {}, say("value-letter", { value }));
  return svg(
    "g",
    { class: "mark", "data-value": value, transform: `translate(${x} ${y})` },
    shape,
    letter,
  );
}

/**
 * Rotates what points to the right so that it points from one point to another.
 * @param {string} from
 * @param {string} to
 */
function rotation(from, to) {
  const [start, end] = [placeOf(from), placeOf(to)];
  return `rotate(${(Math.atan2(end.y - start.y, end.x - start.x) * 180) / Math.PI})`;
}

/** @param {string} move */
export function pointer(move) {
  const { from, to, capture } = partsOf(move);
  /** @type {(point: string, kind: string) => SVGElement} */
  const ring = (point, kind) =>
    svg("circle", { class: kind, cx: placeOf(point).x, cy: placeOf(point).y, r: 42 });
  const shapes = capture ? [ring(capture, "hint capture")] : [];
  if (!to) return shapes;
  if (!from) return [...shapes, ring(to, "hint")];
  const [start, end] = [placeOf(from), placeOf(to)];
  const neck = Math.hypot(end.x - start.x, end.y - start.y) - 38;
  const d = `M22-9H${neck}V-24l38 24-38 24V9H22Z`;
  const transform = `translate(${start.x} ${start.y}) ${rotation(from, to)}`;
  return [...shapes, svg("path", { class: "arrow", d, transform })];
}
