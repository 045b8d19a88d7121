// Getting the chunks of files that the engine lacks, in as few reads as may be.

import { Failure } from "./failure.js";

/** @import { Lack } from "./engine.js" */

/**
 * The bytes of a file in a range, as far as it has them. One that is not there has none.
 * @typedef {(file: string, start: number, end: number, signal?: AbortSignal) => Promise<Uint8Array>} ReadRange
 */

/**
 * @typedef {object} Order
 * @property {number} chunkBytes
 * @property {(first: number, bytes: Uint8Array) => void} take Gets the bytes from one chunk on.
 * @property {AbortSignal} [signal]
 */

/**
 * @typedef {object} Chunks
 * @property {(lack: Lack, order: Order) => Promise<void>} get
 * @property {(file: string) => Promise<void>} [forget] Drops any copies.
 */

/** Another request costs more than so many chunks that nobody wants. */
const WIDEST_GAP = 2;
const LONGEST_RUN = 64;
const MOST_AT_ONCE = 32;

/**
 * @param {ReadRange} read
 * @returns {Chunks}
 */
export function chunksBy(read) {
  const inTurn = limited(MOST_AT_ONCE);
  return {
    async get({ file, size, chunks }, { chunkBytes, take, signal }) {
      let hasFailed = false;
      /** @param {{ first: number, last: number }} run */
      const getRun = async ({ first, last }) => {
        if (hasFailed) return;
        const start = first * chunkBytes;
        const end = Math.min((last + 1) * chunkBytes, size ?? Infinity);
        try {
          const bytes = await read(file, start, end, signal);
          if (size !== null && bytes.length < end - start)
            throw new Failure("damaged", `${file} is cut short`, {
              host: { fault: "short", file },
            });
          take(first, bytes);
        } catch (error) {
          hasFailed = true;
          throw error;
        }
      };
      await Promise.all(runsOf(chunks).map((run) => inTurn(() => getRun(run))));
    },
  };
}

/** @param {number[]} chunks In order. */
function runsOf(chunks) {
  /** @type {{ first: number, last: number }[]} */
  const runs = [];
  for (const chunk of chunks) {
    const run = runs.at(-1);
    if (run && chunk - run.last <= WIDEST_GAP + 1 && chunk - run.first < LONGEST_RUN)
      run.last = chunk;
    else runs.push({ first: chunk, last: chunk });
  }
  return runs;
}

/**
 * Runs at most so many tasks at a time.
 * @param {number} free
 * @returns {(task: () => Promise<void>) => Promise<void>}
 */
function limited(free) {
  /** @type {((value: void) => void)[]} */
  const waiting = [];
  return async (task) => {
    if (--free < 0) await new Promise((resolve) => waiting.push(resolve));
    try {
      await task();
    } finally {
      free++;
      waiting.shift()?.();
    }
  };
}

/** For a table folder that has no files. */
export const NO_CHUNKS = chunksBy(async () => new Uint8Array());
