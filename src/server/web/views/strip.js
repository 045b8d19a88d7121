// The strip that plots a game's value: up while the first player wins, down while the second does.

import { fill, find, set, svg } from "../dom.js";

/** @import { Report, Side, Value } from "../types.js" */

/** The plot's scale runs from -1 to 1; a won game is drawn this far from the middle. */
const HEIGHT = 0.6;
/** In pixels. Before a finger has gone so far, the browser has found out whether it scrolls. */
const LEAST_DRAG = 20;

const plot = find("#strip svg", SVGElement);
const slider = find("#strip input", HTMLInputElement);
const marker = find("#deciding-move");

/**
 * @param {Value} value
 * @param {Side} side
 */
function heightOf(value, side) {
  if (value === "draw") return 0;
  return (value === "win") === (side === "white") ? -HEIGHT : HEIGHT;
}

/** @param {(ply: number) => void} go */
export function listenToStrip(go) {
  slider.addEventListener("input", () => go(slider.valueAsNumber));
  // The slider itself would jump at the first touch, even of a finger that scrolls.
  /** @param {MouseEvent} event */
  const follow = ({ clientX }) => {
    const { left, width } = plot.getBoundingClientRect();
    const last = Number(slider.max);
    go(Math.max(0, Math.min(last, Math.floor(((clientX - left) / width) * (last + 1)))));
  };
  let pressedAt = 0;
  plot.addEventListener("pointerdown", ({ clientX }) => (pressedAt = clientX));
  plot.addEventListener("pointermove", (event) => {
    if (event.buttons !== 1 || Math.abs(event.clientX - pressedAt) < LEAST_DRAG) return;
    pressedAt = -Infinity;
    follow(event);
  });
  plot.addEventListener("click", follow);
}

/**
 * @param {Report} report
 * @param {number} ply
 * @param {string} description Of the value there.
 */
export function renderStrip(report, ply, description) {
  const { moves, decided_at } = report;
  // The start and each ply have a column one unit wide.
  const columns = moves.length + 1;
  fill(plot, [report], () => {
    const [first] = moves;
    const start = first ? heightOf(first.before, first.side) : 0;
    const heights = [start, ...moves.map(({ after, side }) => heightOf(after, side))];
    /** @param {(height: number) => number} clip */
    const outline = (clip) => heights.map((height, i) => `V${clip(height)}H${i + 1}`).join("");
    return [
      svg("path", { "data-side": "white", d: `M0 0${outline((y) => Math.min(y, 0))}V0Z` }),
      svg("path", { "data-side": "black", d: `M0 0${outline((y) => Math.max(y, 0))}V0Z` }),
      svg("path", { class: "value-line", d: `M0 ${start}${outline((y) => y)}` }),
      svg("path", { class: "cursor" }),
    ];
  });
  set(plot, { viewBox: `0 -1 ${columns} 2` });
  set(find("#strip .cursor", SVGElement), { d: `M${ply + 0.5} -1v2` });
  set(slider, { max: moves.length, "aria-valuetext": description });
  slider.valueAsNumber = ply;
  marker.hidden = decided_at === null;
  marker.textContent = moves[(decided_at ?? 0) - 1]?.mark ?? "";
  marker.style.left = `clamp(14px, ${(100 * (decided_at ?? 0)) / columns}%, 100% - 14px)`;
}
