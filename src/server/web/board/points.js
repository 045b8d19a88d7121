// Where the points lie. The drawing has 100 units between neighbouring files and ranks.

/** In the order of the native notation: the outer, middle and inner ring. */
export const RINGS = [
  "a7 d7 g7 g4 g1 d1 a1 a4",
  "b6 d6 f6 f4 f2 d2 b2 b4",
  "c5 d5 e5 e4 e3 d3 c3 c4",
].map((ring) => ring.split(" "));

export const POINTS = RINGS.flat();
export const FILES = "abcdefg";

/** @param {string} point */
export function placeOf(point) {
  return { x: 100 * FILES.indexOf(point.charAt(0)), y: 100 * (7 - Number(point.charAt(1))) };
}

/**
 * The place that lies `distance` from one point, towards another.
 * @param {string} point
 * @param {string} towards
 * @param {number} distance
 */
export function placeBeside(point, towards, distance) {
  const [here, there] = [placeOf(point), placeOf(towards)];
  const share = distance / Math.hypot(there.x - here.x, there.y - here.y);
  return { x: here.x + share * (there.x - here.x), y: here.y + share * (there.y - here.y) };
}

/**
 * The next point in the same rank or file, if there is one.
 * @param {string} point
 * @param {[number, number]} direction To the right, and downwards.
 */
export function nextPoint(point, [right, down]) {
  const { x, y } = placeOf(point);
  return [1, 2, 3]
    .map((steps) => `${FILES.charAt(x / 100 + steps * right)}${7 - y / 100 - steps * down}`)
    .find((name) => POINTS.includes(name));
}
