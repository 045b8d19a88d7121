// The page does one thing at a time. A new task aborts the last, so no late answer ever lands.

import { update } from "./state.js";

/** A request that failed. Status 0 means that the server did not answer. */
export class Refusal extends Error {
  /**
   * @param {number} status
   * @param {string} message
   */
  constructor(status, message) {
    super(message);
    this.status = status;
  }

  get lacksTables() {
    return this.status === 503;
  }

  get isBadInput() {
    return this.status >= 400 && this.status < 500;
  }
}

let current = new AbortController();
/** @type {(() => Promise<unknown>) | null} */
let waitingForTables = null;

/** The signal of the task that is running. */
export const taskSignal = () => current.signal;

/** @param {() => Promise<unknown>} work */
export async function run(work) {
  current.abort();
  const { signal } = (current = new AbortController());
  waitingForTables = null;
  update({ busy: true, notice: null, picked: null });
  try {
    await work();
  } catch (error) {
    if (signal.aborted) return;
    if (!(error instanceof Refusal)) throw error;
    if (error.lacksTables) waitingForTables = work;
    update({ notice: noticeOf(error, () => run(work)) });
  } finally {
    if (!signal.aborted) update({ busy: false });
  }
}

/** Runs the last task again, if it failed for want of tables. */
export function resumeWithTables() {
  if (waitingForTables) run(waitingForTables);
}

/** Gives up whatever is running. */
export const stop = () => run(async () => {});

/**
 * @param {Refusal} refusal
 * @param {() => void} retry
 * @returns {import("./state.js").Notice}
 */
function noticeOf(refusal, retry) {
  if (refusal.lacksTables)
    return { kind: "info", text: "This needs tables that are not built yet." };
  return { kind: "error", text: refusal.message, retry: refusal.isBadInput ? undefined : retry };
}

export const prefersStillness = () => matchMedia("(prefers-reduced-motion: reduce)").matches;

/**
 * Waits for a reply, and at least until the move before it has been seen to land.
 * @template T
 * @param {Promise<T>} reply
 */
export async function unhurried(reply) {
  const signal = taskSignal();
  const pause = new Promise((resolve) => setTimeout(resolve, prefersStillness() ? 0 : 550));
  const [answer] = await Promise.all([reply, pause]);
  signal.throwIfAborted();
  return answer;
}
