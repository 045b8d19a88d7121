// The list of moves played, and the buttons that step through it.

import { button, fill, find, html, set, svg } from "../dom.js";

/** @import { Side } from "../types.js" */

/**
 * @typedef {object} Score
 * @property {string[]} moves
 * @property {Side} first Who made the first of them.
 * @property {number} current The plies up to the one that is shown.
 * @property {(ply: number) => void} [go]
 * @property {(ply: number) => string} [flaw] "", "mistake" or "deciding".
 */

/**
 * @param {string} position In the native notation, whose second field is the side to move.
 * @returns {Side}
 */
export const turnIn = (position) => (position.split(" ")[1] === "b" ? "black" : "white");

/**
 * @param {HTMLElement} list
 * @param {unknown} source The list is rebuilt when this changes.
 * @param {Score} score
 */
export function renderScore(list, source, { moves, first, current, go, flaw }) {
  fill(list, [source], () => {
    const cells = moves.map((move, i) => {
      const kind = flaw?.(i + 1) || undefined;
      const attributes = {
        "data-ply": i + 1,
        "data-flaw": kind,
        "aria-label": kind && `${move}, ${kind}`,
      };
      return go ? button(attributes, () => go(i + 1), move) : html("span", attributes, move);
    });
    if (first === "black" && cells.length > 0) cells.unshift(html("span", {}, "…"));
    const rows = Math.ceil(cells.length / 2);
    return Array.from({ length: rows }, (_, row) =>
      html("li", {}, ...cells.slice(2 * row, 2 * row + 2)),
    );
  });
  const [marked, due] = ["[aria-current]", `[data-ply="${current}"]`].map((s) =>
    list.querySelector(s),
  );
  if (marked === due) return;
  marked?.removeAttribute("aria-current");
  if (!(due instanceof HTMLElement)) return;
  set(due, { "aria-current": "step" });
  list.scrollTop = due.offsetTop - list.clientHeight / 2;
}

/** @type {{ label: string, key: string, icon: string, to: (ply: number) => number }[]} */
const STEPS = [
  { label: "First move", key: "Home", icon: "M7 6v12M17 6l-6 6 6 6", to: () => 0 },
  { label: "Back", key: "ArrowLeft", icon: "M15 6l-6 6 6 6", to: (ply) => ply - 1 },
  { label: "Forward", key: "ArrowRight", icon: "M9 6l6 6-6 6", to: (ply) => ply + 1 },
  { label: "Last move", key: "End", icon: "M17 6v12M7 6l6 6-6 6", to: () => Infinity },
];

/**
 * Fills a row with buttons that step through a game, and binds their keys while it is in view.
 * @param {string} selector
 * @param {() => { ply: number, plies: number }} where
 * @param {(ply: number) => void} go
 * @returns {() => void} Greys out the buttons that lead nowhere.
 */
export function stepper(selector, where, go) {
  const row = find(selector);
  const steps = STEPS.map(({ label, key, icon, to }) => {
    const goal = () => Math.max(0, Math.min(where().plies, to(where().ply)));
    const isIdle = () => goal() === where().ply;
    const step = () => isIdle() || go(goal());
    const picture = svg("svg", { viewBox: "0 0 24 24" }, svg("path", { d: icon }));
    return {
      key,
      step,
      isIdle,
      node: button({ "aria-label": label, title: label }, step, picture),
    };
  });
  row.append(...steps.map(({ node }) => node));
  addEventListener("keydown", (event) => {
    const isTaken =
      event.target instanceof Element && event.target.closest("input, select, dialog");
    if (isTaken || event.defaultPrevented || event.altKey || event.metaKey || !row.offsetParent)
      return;
    const pressed = steps.find(({ key }) => key === event.key);
    if (!pressed) return;
    event.preventDefault();
    pressed.step();
  });
  return () => steps.forEach(({ node, isIdle }) => set(node, { "aria-disabled": `${isIdle()}` }));
}
