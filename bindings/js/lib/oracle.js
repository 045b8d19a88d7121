// The package's three questions, as requests of the HTTP API.

import { Failure } from "./failure.js";

/** @import * as merels from "./merels.js" */
/** @import { Service } from "./service.js" */

/** A request over HTTP would pass over a misspelt rule, and so answer under another. */
const OTHER_PARAMS = {
  query: ["numbering", "position", "moves", "line", "traps", "why"],
  move: ["numbering"],
  review: ["numbering", "game"],
};

export class Questions {
  #service;
  /** @type {Promise<string[]> | undefined} */
  #ruleNames;

  /** @param {Service} service */
  constructor(service) {
    this.#service = service;
  }

  /** @type {merels.Oracle["query"]} */
  async query(query) {
    return this.#ask("query", query);
  }

  /** @type {merels.Oracle["move"]} */
  async move({ position, moves, level, seed, ...params } = {}) {
    const list = typeof moves === "string" ? [moves] : moves;
    return this.#ask("move", params, JSON.stringify({ position, moves: list, level, seed }));
  }

  /** @type {merels.Oracle["review"]} */
  async review(record, params = {}) {
    if (!(
      typeof record === "string" ||
      record instanceof Uint8Array ||
      record instanceof ArrayBuffer
    ))
      throw new Failure("input", "a record must be a string, a Uint8Array or an ArrayBuffer");
    return this.#ask("review", params, record);
  }

  /**
   * @param {keyof typeof OTHER_PARAMS} route
   * @param {object} params
   * @param {string | ArrayBuffer | Uint8Array} [body]
   */
  async #ask(route, params, body) {
    if (typeof params !== "object" || params === null)
      throw new Failure("input", `${route} takes its parameters as an object`);
    this.#ruleNames ??= this.#service.ask("/internal/rules", {}).then(Object.keys);
    const known = [...(await this.#ruleNames), ...OTHER_PARAMS[route]];
    const given = Object.entries(params).filter(([, value]) => value !== undefined);
    const [unknown] = given.find(([name]) => !known.includes(name)) ?? [];
    if (unknown !== undefined)
      throw new Failure(
        "input",
        `${route} has no parameter \`${unknown}\`, only ${known.join(", ")}`,
      );
    // An answer's rules have null for no limit, and may be passed on as they are.
    const texts = given.map(([name, value]) => [name, [value ?? "never"].flat().join(" ")]);
    return this.#service.ask(`/api/${route}`, Object.fromEntries(texts), { body });
  }
}
