// Draws the board: a button for each point, whose attributes the style sheet turns into its look.

import { fill, find, html, set, svg } from "../dom.js";
import { partsOf } from "../lines.js";
import { state } from "../state.js";
import { lastMover, manOf, other, say } from "../words.js";
import { choicesOn } from "./choices.js";
import { lineThrough } from "./diagram.js";
import { marksOf, renderMarks } from "./marks.js";
import { animate } from "./motion.js";
import { FILES, POINTS, placeOf } from "./points.js";

/** @import { Game } from "../facts.js" */
/** @import { Stage } from "../types.js" */

const buttons = new Map(POINTS.map((point) => [point, pointButton(point)]));
find("#marks", SVGElement).before(...buttons.values());
find("#engraving", SVGElement).append(
  ...POINTS.map(placeOf).map(({ x, y }) => svg("circle", { cx: x, cy: y, r: 11 })),
  ...[...FILES].flatMap((file, i) => [
    svg("text", { x: 100 * i, y: 657 }, file),
    svg("text", { x: -57, y: 100 * i }, `${7 - i}`),
  ]),
);

/** @param {string} point */
function pointButton(point) {
  const attributes = { class: "point", "data-place": point, tabindex: point === "a7" ? 0 : -1 };
  const button = html("button", attributes, html("span", { class: "man" }));
  const { x, y } = placeOf(point);
  button.style.setProperty("--x", `${x}`);
  button.style.setProperty("--y", `${y}`);
  return button;
}

/**
 * @param {Stage} stage
 * @param {Game} game
 */
export function renderBoard(stage, game) {
  const { scene } = stage;
  const choices = choicesOn(stage);
  const marks = marksOf(stage, state.picked);
  const last = partsOf(scene?.moves.at(-1) ?? "");
  for (const [point, button] of buttons) {
    const side = scene?.men[point];
    const lost = scene && point === last.capture ? other(lastMover(scene)) : undefined;
    const isTarget = choices.step(state.picked, point) !== undefined;
    const isTakeable = choices.removal(point) !== undefined;
    const label = [
      point,
      side ? manOf(side) : say("point-empty"),
      state.picked === point && say("point-picked"),
      isTarget && say("point-target"),
      isTakeable && say("point-takeable"),
      point === last.to && say("point-last"),
      lost && say("point-taken"),
      ...marks.filter((mark) => mark.point === point).map((mark) => mark.label),
    ];
    set(button, {
      "aria-label": label.filter(Boolean).join(", "),
      "data-side": side ?? lost,
      "data-taken": lost !== undefined,
      "data-movable": choices.canPick(point),
      "data-picked": state.picked === point,
      "data-target": isTarget,
      "data-takeable": isTakeable,
      "data-last": point === last.to || point === last.from,
    });
  }
  set(find("#board"), { "data-live": Boolean(stage.edit ?? stage.play) && !scene?.over });
  fill(find("#lines", SVGElement), [game], () => game.lines.map(lineThrough));
  fill(find("#mills", SVGElement), [scene], () => scene?.mills.map(lineThrough) ?? []);
  renderMarks(marks, stage);
  animate(scene);
}
