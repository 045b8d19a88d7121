// What the user does happens in order, one action at a time. Whenever none is left, the open view
// catches up: it asks the server for what it lacks, and lets the computer move. The next action
// interrupts that, so no late answer ever lands on another position.

import { state, update } from "./state.js";
import { refusalText, say } from "./words.js";

/** @import { Fault, Message, Needs } from "./types.js" */

/** A request that the server turned down. */
export class Refusal extends Error {
  /**
   * @param {number} status
   * @param {{ error: string, message?: Message | Fault | null, needs?: Needs, host?: object }} answer
   */
  constructor(status, { error, message, needs, host }) {
    const id = { 403: "error-forbidden", 409: "error-building", 502: "error-host" }[status];
    super(refusalText({ error, message: id ? { id, ...host } : message }));
    this.isBadInput = status < 500;
    /** The tables that are missing, if that is the cause. */
    this.needs = needs;
  }
}

/** @typedef {() => unknown} Work */

/** @type {Work[]} */
const actions = [];
let task = new AbortController();
/** @type {Work} */
let catchUpView = () => null;

/** The signal of whatever is running. Only catching up is ever aborted. */
export const taskSignal = () => task.signal;

/** @param {Work} work */
export function catchUpWith(work) {
  catchUpView = work;
}

/**
 * Queues something that the user did.
 * @param {Work} work
 * @param {{ keepsPicked?: boolean }} [options]
 */
export function act(work, { keepsPicked = false } = {}) {
  // One action may wait for a lost server. More would come as a surprise when it is back.
  if (state.serverGone && actions.length > 0) return update({});
  enqueue(() => {
    const picked = keepsPicked ? state.picked : null;
    update({ notice: null, picked, following: false, heading: "rest" });
    return work();
  });
}

/** @param {Work} work */
export async function enqueue(work) {
  if (actions.push(work) > 1) return;
  const signal = begin();
  for (; actions[0]; actions.shift()) await attempt(actions[0], signal);
  catchUp();
}

export async function catchUp() {
  if (actions.length > 0) return;
  const signal = begin();
  await attempt(catchUpView, signal);
  if (!signal.aborted) update({ busy: false });
}

function begin() {
  task.abort();
  task = new AbortController();
  update({ busy: true });
  return task.signal;
}

/**
 * @param {Work} work
 * @param {AbortSignal} signal
 */
async function attempt(work, signal) {
  try {
    await work();
    if (work === catchUpView && !signal.aborted && state.notice?.isOfView) update({ notice: null });
  } catch (error) {
    if (signal.aborted || (error instanceof DOMException && error.name === "AbortError")) return;
    if (!(error instanceof Refusal)) return reportError(error);
    // What an action had to say outranks a lack that the view will notice again.
    if (work === catchUpView && (state.pasting || (state.notice && error.needs))) return;
    const { message: text, needs, isBadInput } = error;
    const isOfView = work === catchUpView;
    const remedies = isBadInput
      ? []
      : [{ label: say("try-again"), run: () => act(isOfView ? () => {} : work) }];
    update({ notice: { kind: "error", text, needs, remedies, isOfView } });
  }
}

/**
 * @param {number} milliseconds
 * @param {AbortSignal | null} signal
 */
export async function pause(milliseconds, signal = taskSignal()) {
  await new Promise((resolve) => setTimeout(resolve, milliseconds));
  signal?.throwIfAborted();
}

export const prefersStillness = () => matchMedia("(prefers-reduced-motion: reduce)").matches;

/**
 * Waits for a reply, and at least until the move before it has been seen to land.
 * @template T
 * @param {Promise<T>} reply
 */
export async function unhurried(reply) {
  const [answer] = await Promise.all([reply, pause(prefersStillness() ? 0 : 550)]);
  return answer;
}
