// The server's routes, and what they have answered. It alone knows the rules of the game.

import { keyOf, ruleParams } from "./lines.js";
import { Refusal, pause, taskSignal } from "./queue.js";
import { state, update } from "./state.js";
import { send } from "./transport.js";

/** @import { Answer, Line, MadePuzzle, MadeRepertoire, Message, Reply, Report, Rules, Scene, Season, Sending, Tables, Tree, Why } from "./types.js" */
/** @import { Order } from "./state.js" */

const OVERDUE_MS = 900;
const RETRY_MS = 700;
const MOST_REMEMBERED = 100;

/**
 * @typedef {Omit<Sending, "onFetched"> & { isSlow?: boolean }} Options A slow request is never overdue:
 *   its view says that it runs.
 */

/**
 * @param {string} route
 * @param {Record<string, string>} params
 * @param {Options} options
 * @returns {Promise<Reply | null>} Null if the server does not answer.
 */
async function exchange(route, params, { isSlow, ...sending }) {
  let isLate = false;
  const timer = setTimeout(() => {
    isLate = true;
    if (!isSlow) update({ overdue: state.overdue + 1 });
  }, OVERDUE_MS);
  /** @param {number} bytes */
  const onFetched = (bytes) => {
    const fetched = Math.ceil(bytes / 1e5) / 10;
    if (isLate && fetched !== state.fetched) update({ fetched });
  };
  try {
    return await send(route, params, { ...sending, onFetched });
  } catch {
    return null;
  } finally {
    clearTimeout(timer);
    if (isLate) update({ overdue: state.overdue - Number(!isSlow), fetched: 0 });
  }
}

/**
 * Asks until the server answers.
 * @param {string} route
 * @param {Rules | null} rules
 * @param {Options & { params?: Record<string, string> }} options
 */
async function request(route, rules, { params, signal = taskSignal(), ...options } = {}) {
  const all = { ...(rules && ruleParams(rules)), ...params };
  for (; ; await pause(RETRY_MS, signal)) {
    const reply = await exchange(route, all, { signal, ...options });
    signal?.throwIfAborted();
    update({ serverGone: !reply });
    if (reply?.status === 200) return reply.answer;
    if (reply) throw new Refusal(reply.status, reply.answer);
  }
}

/** @type {(route: string, line: Line, more?: object) => Promise<any>} */
function ask(route, { start, moves, rules }, more) {
  const body = JSON.stringify({ position: start, moves, ...more });
  return request(route, rules, { method: "POST", body });
}

/**
 * One question about lines, with its latest answers.
 * @template T
 */
class Answers {
  /** @type {Map<string, T>} */
  #known = new Map();
  #ask;

  /** @param {(line: Line) => Promise<T>} ask */
  constructor(ask) {
    this.#ask = ask;
  }

  /** @param {Line} line */
  known(line) {
    return this.#known.get(keyOf(line));
  }

  /** @param {Line} line */
  async load(line) {
    const key = keyOf(line);
    const answer = this.#known.get(key) ?? (await this.#ask(line));
    // A map keeps its order, so the answer used longest ago comes first.
    this.#known.delete(key);
    this.#known.set(key, answer);
    if (this.#known.size > MOST_REMEMBERED) this.#known.delete([...this.#known.keys()][0] ?? "");
    update({});
    return answer;
  }

  forget() {
    this.#known.clear();
  }
}

/** @type {Answers<Scene>} */
export const scenes = new Answers((line) => ask("internal/scene", line));

/** @type {Answers<Answer>} */
export const values = new Answers((line) => ask("internal/values", line, { traps: state.byTraps }));

/** @type {Answers<string[]>} */
export const bestLines = new Answers(
  async (line) => (await ask("internal/values", line, { line: true })).line,
);

/** @type {Answers<Why | null>} */
export const reasons = new Answers(
  async (line) => (await ask("internal/values", line, { why: true })).why,
);

/**
 * A game's last move may be followed by its result.
 * @type {Answers<Report>}
 */
export const reports = new Answers(({ start, moves, rules }) =>
  request("internal/review", rules, {
    method: "POST",
    body: `[FEN "${start}"]\n${moves.join(" ")}`,
  }),
);

/** Other tables may know more. */
export const forgetValues = () =>
  [values, bestLines, reasons, reports].forEach((kind) => kind.forget());

/** @type {(line: Line, level: string) => Promise<{ move: string, exact: boolean }>} */
export const chooseMove = (line, level) => ask("api/move", line, { level });

/**
 * Reads a position or a game in any notation. Rules that it states win over those given.
 * @type {(text: ArrayBuffer, rules: Rules, game?: number, signal?: AbortSignal) =>
 *   Promise<{ tree: Tree, game: number, games: number, notes: Message[] }>}
 */
export const read = (body, rules, game, signal) =>
  request("internal/read", rules, {
    signal,
    method: "POST",
    body,
    params: game ? { game: `${game}` } : {},
  });

/**
 * Checks every move of a tree, spells it in the usual way, and writes it as PGN.
 * @type {(tree: Tree, signal?: AbortSignal) => Promise<{ tree: Tree, pgn: string }>}
 */
export const check = ({ start, rules, tags, nodes }, signal) =>
  request("internal/study", rules, {
    signal,
    method: "POST",
    body: JSON.stringify({ start, tags, nodes }),
  });

/** @type {(rules: Rules, wish: Record<string, string>) => Promise<MadePuzzle>} */
export const findPuzzle = (rules, params) =>
  request("internal/puzzle", rules, { params, isSlow: true });

/** @type {(order: Order) => Promise<MadeRepertoire>} */
export const findRepertoire = ({ side, start, rules, games, player }) =>
  request("internal/repertoire", rules, {
    method: "POST",
    body: games,
    params: { for: side, position: start, ...(player && { player }) },
    isSlow: true,
  });

/** @type {(games: ArrayBuffer, rules: Rules, signal: AbortSignal) => Promise<Season>} */
export const summarise = (body, rules, signal) =>
  request("internal/summary", rules, { method: "POST", body, signal, isSlow: true });

/** @type {() => Promise<Rules>} Those of its flags. */
export const serverRules = () => request("internal/rules", null);

// The tables are watched alongside the queue, which must not abort these requests.

/** @type {(rules: Rules) => Promise<Tables>} */
export const tablesOf = (rules) => request("internal/tables", rules, { signal: null });

/** @type {(action: "build" | "cancel", rules: Rules) => Promise<Tables>} */
export const orderTables = (action, rules) =>
  request(`internal/tables/${action}`, rules, { method: "POST", signal: null });
