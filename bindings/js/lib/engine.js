// One instance of the WebAssembly. `src/lib.rs` has the other side.

/** @import { FailureKind } from "./merels.js" */

/** @typedef {{ file: string, size: number | null, chunks: number[] }} Lack */
/** @typedef {{ kind: FailureKind, damaged: string | null, refusal: { error: string } }} Refused */
/** @typedef {{ answer: unknown } | { lacks: Lack[] } | Refused} Attempt */

/**
 * @typedef {object} Exports
 * @property {WebAssembly.Memory} memory
 * @property {(length: number) => number} merels_resize
 * @property {(length: number) => number} merels_obey
 */

export class Engine {
  #exports;
  #lastId = 0;
  /** The bytes of tables that it has been given. */
  held = 0;

  /** @param {WebAssembly.Module} module */
  static async start(module) {
    return new Engine(/** @type {Exports} */ ((await WebAssembly.instantiate(module)).exports));
  }

  /** @param {Exports} exports */
  constructor(exports) {
    this.#exports = exports;
    /** @type {number} */
    this.chunkBytes = this.#obey({ chunkBytes: {} });
  }

  /**
   * @param {string} route
   * @param {Record<string, string>} params
   * @param {Uint8Array} body
   * @returns {number} The question's id.
   */
  begin(route, params, body) {
    const id = ++this.#lastId;
    const seed = Math.floor(Math.random() * Number.MAX_SAFE_INTEGER);
    this.#obey({ begin: { id, route, params: Object.entries(params), seed } }, body);
    return id;
  }

  /** @type {(id: number) => Attempt} */
  goOn = (id) => this.#obey({ goOn: { id } });

  /** @type {(id: number) => void} */
  end = (id) => this.#obey({ end: { id } });

  /**
   * @param {string} file
   * @param {number} first The number of the chunk that the bytes begin with.
   * @param {Uint8Array} bytes None for a file that is not there.
   */
  supply(file, first, bytes) {
    this.held += bytes.length;
    this.#obey({ supply: { file, first } }, bytes);
  }

  /** @type {(file: string) => void} */
  forget = (file) => this.#obey({ forget: { file } });

  /** @type {(file: string) => boolean} Whether it can. */
  doWithout = (file) => this.#obey({ doWithout: { file } });

  /**
   * @param {object} order
   * @param {Uint8Array} bytes
   */
  #obey(order, bytes = new Uint8Array()) {
    const json = new TextEncoder().encode(JSON.stringify(order));
    const buffer = this.#buffer(json.length + bytes.length);
    buffer.set(json);
    buffer.set(bytes, json.length);
    const reply = this.#buffer(this.#exports.merels_obey(json.length));
    return JSON.parse(new TextDecoder().decode(reply));
  }

  /** @param {number} length */
  #buffer(length) {
    // An address beyond 2 GB comes as a negative number. The memory may grow, so it is looked up last.
    const start = this.#exports.merels_resize(length) >>> 0;
    return new Uint8Array(this.#exports.memory.buffer, start, length);
  }
}
