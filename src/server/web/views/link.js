// Links to an analysis. They hold the whole line with its rules, so any server can open them.

import { ruleParams } from "../api.js";

/** @import { Line, Rules } from "../types.js" */

/**
 * @param {Line} line
 * @param {number} ply The step that is shown.
 * @param {boolean} whiteAndBlack
 */
export function linkTo({ start, moves, rules }, ply, whiteAndBlack) {
  const params = new URLSearchParams({
    position: start,
    moves: moves.join(" "),
    ...ruleParams(rules),
  });
  if (ply < moves.length) params.set("ply", `${ply}`);
  if (!whiteAndBlack) params.set("colours", "blue");
  return new URL(`#analysis?${params}`, location.href).href;
}

/**
 * @param {URLSearchParams} link
 * @param {Rules} usual For what the link leaves out.
 */
export function readLink(link, usual) {
  const { flying, draw_after, repetition } = { ...ruleParams(usual), ...Object.fromEntries(link) };
  const rules = {
    flying: flying !== "false",
    draw_after: draw_after === "never" ? null : Number(draw_after),
    repetition: repetition !== "false",
  };
  const moves = link.get("moves")?.split(" ").filter(Boolean) ?? [];
  return {
    line: { start: link.get("position") ?? "start", moves, rules },
    ply: Math.max(0, Number(link.get("ply") ?? Infinity)),
    pasted: link.get("colours") !== "blue",
  };
}
