// The two players above the board, each with the men still to be placed.

import { fill, find, html, set, write } from "../dom.js";
import { state } from "../state.js";
import { colourOf, say } from "../words.js";
import { HAND, choicesOn } from "./choices.js";

/** @import { Game } from "../facts.js" */
/** @import { Side, Stage } from "../types.js" */

/** @type {Side[]} */
const SIDES = ["white", "black"];

/**
 * @param {Stage} stage
 * @param {Game} game
 */
export function renderSeats(stage, game) {
  const { scene, players } = stage;
  find("#seats").style.setProperty("--men", `${game.men}`);
  for (const side of SIDES) {
    const seat = `.seat[data-side=${side}]`;
    const inHand = scene?.hands[side] ?? 0;
    const onBoard = Object.values(scene?.men ?? {}).filter((man) => man === side).length;
    const hasTurn = scene?.turn === side && !scene.over;
    const canPick = hasTurn && choicesOn(stage).canPick(HAND);
    const count = say("on-board", { count: onBoard });
    set(find(seat), { "data-turn": hasTurn });
    write(find(`${seat} strong`), colourOf(side));
    write(find(`${seat} .player`), players?.[side] ?? "");
    const hand = set(find(`${seat} .hand`), {
      "aria-label": say("hand", { side, hand: inHand, count: onBoard }),
      "aria-pressed": `${canPick && state.picked === HAND}`,
      "data-men": inHand > 0 && inHand,
      "data-movable": canPick,
      disabled: !canPick,
    });
    fill(hand, [inHand, count, scene === null], () =>
      inHand > 0 || !scene
        ? Array.from({ length: inHand }, () => html("span", { class: "man" }))
        : [count],
    );
  }
}
