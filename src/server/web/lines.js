// Moves, lines of them and rules, as plain values.

import { FACTS } from "./facts.js";

/** @import { Line, Rules, Side } from "./types.js" */

/** @param {string} move Such as `d6`, `a1-a4xg7` or `xb4`. */
export function partsOf(move) {
  const [step = "", capture] = move.split("x");
  const [to, from] = step.split("-").reverse();
  return { step, from, to: to || undefined, capture };
}

/**
 * The line one move on. A removal completes the move before it.
 * @param {Line} line
 * @param {string} move
 * @returns {Line}
 */
export function withMove({ start, moves, rules }, move) {
  const kept = move.startsWith("x") ? moves.slice(0, -1) : moves;
  return { start, moves: [...kept, (moves[kept.length] ?? "") + move], rules };
}

/**
 * The line as it was when a side last had a choice, if it has had one.
 * @param {Line} line
 * @param {Side | null} side Null for whichever side moved last.
 * @returns {Line | null}
 */
export function takenBack({ start, moves, rules }, side) {
  const plies = moves.length - (side && sideOf(start, moves.length) !== side ? 2 : 1);
  return plies < 0 ? null : { start, moves: moves.slice(0, plies), rules };
}

/**
 * Counts plies from 0 as if the first player had begun. A native position's second field is its turn.
 * @type {(start: string, ply: number) => number}
 */
const fromFirstPlayer = (start, ply) => ply + (start.split(" ")[1] === "b" ? 0 : -1);

/** @type {(start: string, ply: number) => Side} Who makes a ply, counted from 1. */
export const sideOf = (start, ply) => (fromFirstPlayer(start, ply) % 2 === 0 ? "white" : "black");

/** @type {(start: string, ply: number) => number} The number of the move that a ply is part of. */
export const numberOf = (start, ply) => Math.floor(fromFirstPlayer(start, ply) / 2) + 1;

/**
 * Every switch as a parameter. Those that older stored rules lack are at their default.
 * @param {Rules} rules
 * @returns {Record<string, string>}
 */
export function ruleParams(rules) {
  const settings = Object.entries({ ...FACTS.defaults, ...rules });
  return Object.fromEntries(settings.map(([name, setting]) => [name, `${setting ?? "never"}`]));
}

/**
 * The rules that some parameters state, and the `assumed` ones where they are silent.
 * @param {URLSearchParams} params
 * @param {Rules} assumed
 * @returns {Rules}
 */
export function rulesIn(params, assumed) {
  const stated = Object.entries(FACTS.defaults).filter(([name]) => params.has(name));
  const settings = stated.map(([name, usual]) => {
    const text = params.get(name);
    if (typeof usual === "string") return [name, text];
    if (typeof usual === "boolean") return [name, text === `${!usual}` ? !usual : usual];
    return [name, text === "never" ? null : Number(text)];
  });
  return { ...assumed, ...Object.fromEntries(settings) };
}

/** @type {(one: Rules, other: Rules) => boolean} */
export const sameRules = (one, other) =>
  JSON.stringify(ruleParams(one)) === JSON.stringify(ruleParams(other));

/** @type {(one: Rules, other: Rules) => boolean} */
export const shareTables = (one, other) => sameRules(one, { ...other, repetition: one.repetition });

/** @type {(line: Line) => string} Equal for equal lines. */
export const keyOf = ({ start, moves, rules }) =>
  [start, moves.join(" "), ...Object.values(ruleParams(rules))].join(";");
