// Asking the engine: a question goes as far as it can, what it lacks is fetched, and it goes on.

import { Engine } from "./engine.js";
import { Failure } from "./failure.js";

/** @import { Chunks } from "./chunks.js" */
/** @import { Lack } from "./engine.js" */

/**
 * @typedef {object} Asking
 * @property {string | ArrayBuffer | Uint8Array} [body]
 * @property {AbortSignal} [signal]
 * @property {(bytes: number) => void} [onFetched] Hears how much it has taken so far.
 */

/** An engine that holds more of the tables makes way for a fresh one. */
const MOST_HELD_BYTES = 96 << 20;
/** A file that seems damaged may have been replaced, or spoilt on its way. */
const MOST_REPAIRS = 2;

export class Service {
  #module;
  #chunks;
  /** @type {Promise<Engine> | null} */
  #engine = null;

  /**
   * @param {WebAssembly.Module} module
   * @param {Chunks} chunks
   */
  constructor(module, chunks) {
    this.#module = module;
    this.#chunks = chunks;
  }

  /**
   * @param {string} route
   * @param {Record<string, string>} params
   * @param {Asking} [asking]
   * @returns {Promise<any>}
   */
  async ask(route, params, { body = "", ...asking } = {}) {
    const engine = await (this.#engine ??= Engine.start(this.#module));
    const bytes = typeof body === "string" ? new TextEncoder().encode(body) : new Uint8Array(body);
    let isSound = true;
    let id;
    try {
      id = engine.begin(route, params, bytes);
      return await this.#answer(engine, id, asking);
    } catch (error) {
      // It has run out of memory, say.
      isSound = !(error instanceof WebAssembly.RuntimeError);
      throw error;
    } finally {
      if (isSound && id) engine.end(id);
      if (!isSound || engine.held > MOST_HELD_BYTES) this.#engine = null;
    }
  }

  /**
   * @param {Engine} engine
   * @param {number} id
   * @param {Asking} asking
   */
  async #answer(engine, id, { signal, onFetched }) {
    let fetched = 0;
    /** @type {Map<string, number>} */
    const repairs = new Map();

    /** @param {Failure} failure Is thrown, unless there is a way round it. */
    const getRound = async (failure) => {
      const file = failure.host?.file;
      if (!file) throw failure;
      if (failure.kind === "damaged") {
        await this.#chunks.forget?.(file);
        engine.forget(file);
        repairs.set(file, (repairs.get(file) ?? 0) + 1);
        if ((repairs.get(file) ?? 0) <= MOST_REPAIRS) return;
      }
      if (!engine.doWithout(file)) throw failure;
    };

    /** @param {Lack} lack */
    const get = (lack) =>
      this.#chunks.get(lack, {
        chunkBytes: engine.chunkBytes,
        signal,
        take(first, bytes) {
          engine.supply(lack.file, first, bytes);
          onFetched?.((fetched += bytes.length));
        },
      });

    for (;;) {
      signal?.throwIfAborted();
      const attempt = engine.goOn(id);
      if ("answer" in attempt) return attempt.answer;
      if ("refusal" in attempt) {
        const { kind, damaged: file, refusal } = attempt;
        const host = file ? /** @type {const} */ ({ fault: "damaged", file }) : undefined;
        await getRound(new Failure(kind, refusal.error, { host, refusal }));
        continue;
      }
      for (const outcome of await Promise.allSettled(attempt.lacks.map(get))) {
        if (outcome.status === "fulfilled") continue;
        if (!(outcome.reason instanceof Failure)) throw outcome.reason;
        await getRound(outcome.reason);
      }
    }
  }
}
