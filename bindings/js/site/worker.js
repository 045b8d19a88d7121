// Answers the page's requests as `merels serve` would.

import { NO_CHUNKS, chunksBy } from "../lib/chunks.js";
import { Failure } from "../lib/failure.js";
import { hostAt } from "../lib/host.js";
import { Service } from "../lib/service.js";
import { shelved } from "./shelf.js";

/** @import { Reply } from "../../../src/server/web/types.js" */

/**
 * A message with nothing but its id gives that task up.
 * @typedef {object} Task
 * @property {number} id
 * @property {WebAssembly.Module} module
 * @property {string | null} folder The URL of the tables.
 * @property {string} route
 * @property {Record<string, string>} params
 * @property {string | ArrayBuffer} [body]
 */

/** @typedef {{ id: number, fetched?: number, reply?: Reply }} Report */

const STATUSES = { input: 400, missing: 503, damaged: 500, network: 502 };

/** @type {Service | undefined} */
let service;
/** @type {Map<number, AbortController>} */
const running = new Map();

/** @type {(report: Report) => void} */
const report = (report) => postMessage(report);

/**
 * @param {Task} task
 * @param {AbortSignal} signal
 */
async function answer({ id, module, folder, route, params, body }, signal) {
  service ??= new Service(
    module,
    folder ? shelved(chunksBy(hostAt(new URL(folder))), folder) : NO_CHUNKS,
  );
  /** @param {number} fetched */
  const onFetched = (fetched) => report({ id, fetched });
  if (route !== "internal/tables")
    return service.ask(`/${route}`, params, { body, signal, onFetched });
  // A site builds nothing.
  return { ...(await service.ask("/internal/reach", params)), offer: null, build: null };
}

/**
 * @param {unknown} error
 * @returns {Reply}
 */
function refusalOf(error) {
  if (!(error instanceof Failure)) return { status: 500, answer: { error: `${error}` } };
  const { kind, message, host, refusal } = error;
  if (host) return { status: STATUSES.network, answer: { error: message, host } };
  return { status: STATUSES[kind], answer: refusal };
}

addEventListener("message", async (/** @type {MessageEvent<Task>} */ { data: task }) => {
  const { id } = task;
  if (!task.route) return running.get(id)?.abort();
  const request = new AbortController();
  running.set(id, request);
  const reply = await answer(task, request.signal).then(
    (answer) => ({ status: 200, answer }),
    refusalOf,
  );
  running.delete(id);
  report({ id, reply });
});
