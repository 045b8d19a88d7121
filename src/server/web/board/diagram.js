// A small picture of a board, for the rules and the report.

import { svg } from "../dom.js";
import { pointer } from "./marks.js";
import { POINTS, placeOf } from "./points.js";

/** @import { Game } from "../facts.js" */
/** @import { Setup, Value } from "../types.js" */

/** @param {string[]} line */
export function lineThrough(line) {
  const points = line.map(placeOf).map(({ x, y }) => `${x},${y}`);
  return svg("polyline", { points: points.join(" ") });
}

/**
 * The words beside it say what it shows.
 * @param {Game} game
 * @param {Setup["men"]} men
 * @param {{ moves?: [Value, string][], mills?: string[][] }} marks
 */
export function diagram(game, men, { moves = [], mills = [] }) {
  /** @param {string} point */
  const circle = (point) => {
    const { x, y } = placeOf(point);
    return svg("circle", { cx: x, cy: y, r: men[point] ? 38 : 11, "data-side": men[point] });
  };
  return svg(
    "svg",
    { class: "diagram", viewBox: "-60 -60 720 720", "aria-hidden": "true" },
    svg("g", { class: "lines" }, ...game.lines.map(lineThrough)),
    svg("g", { class: "mills" }, ...mills.map(lineThrough)),
    ...POINTS.map(circle),
    ...moves.map(([value, move]) => svg("g", { "data-value": value }, ...pointer(move))),
  );
}
