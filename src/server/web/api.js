// The server's routes. It alone knows the rules of the game.

import { showsBlue } from "./state.js";
import { Refusal, taskSignal } from "./task.js";

/** @import { Answer, Line, Report, Rules, Scene, Tables } from "./types.js" */

/** @param {Rules} rules */
export function ruleParams({ flying, draw_after, repetition }) {
  return {
    flying: `${flying}`,
    draw_after: `${draw_after ?? "never"}`,
    repetition: `${repetition}`,
  };
}

/**
 * @param {Rules} one
 * @param {Rules} other
 */
export function shareTables(one, other) {
  return one.flying === other.flying && one.draw_after === other.draw_after;
}

/**
 * @param {string} route
 * @param {Rules} rules
 * @param {RequestInit & { params?: Record<string, string> }} options
 */
async function request(route, rules, { params, signal = taskSignal(), ...init } = {}) {
  const query = new URLSearchParams({ ...ruleParams(rules), blue: `${showsBlue()}`, ...params });
  let response, answer;
  try {
    response = await fetch(`${route}?${query}`, { signal, ...init });
    answer = await response.json();
  } catch {
    throw new Refusal(0, "The server does not answer. Is `merels serve` still running?");
  }
  signal?.throwIfAborted();
  if (!response.ok) throw new Refusal(response.status, answer.error);
  return answer;
}

/**
 * @param {string} route
 * @param {Line} line
 * @param {object} [more]
 */
function ask(route, { start, moves, rules }, more) {
  const body = JSON.stringify({ position: start, moves, ...more });
  return request(route, rules, { method: "POST", body });
}

/** @type {(line: Line) => Promise<Scene>} */
export const sceneOf = (line) => ask("internal/scene", line);

/** @type {(line: Line, traps?: boolean) => Promise<Answer>} */
export const valuesOf = (line, traps = false) => ask("internal/values", line, { traps });

/** @type {(line: Line, level: string) => Promise<{ move: string, exact: boolean }>} */
export const chooseMove = (line, level) => ask("api/move", line, { level });

/**
 * Reads a position or a game in any notation. Rules that it states win over those given.
 * @type {(text: Blob, rules: Rules, game?: number) => Promise<Line & { games: number, left_out: number }>}
 */
export const read = (body, rules, game = 1) =>
  request("internal/read", rules, { method: "POST", body, params: { game: `${game}` } });

/** @type {(record: Blob, rules: Rules, game: number) => Promise<Report>} */
export const review = (body, rules, game) =>
  request("internal/review", rules, { method: "POST", body, params: { game: `${game}` } });

/** @type {(rules: Rules, params: Record<string, string>) => Promise<Scene>} */
export const puzzle = (rules, params) => request("internal/puzzle", rules, { params });

// The tables are watched alongside the tasks, which must not abort these requests.

/** @type {(rules: Rules) => Promise<Tables>} */
export const tablesOf = (rules) => request("internal/tables", rules, { signal: null });

/** @type {(action: "build" | "cancel", rules: Rules) => Promise<Tables>} */
export const orderTables = (action, rules) =>
  request(`internal/tables/${action}`, rules, { method: "POST", signal: null });
