// How a request gets to the service on the static site. This takes the place of the page's own file.

/** @import { Reply, Send } from "../../../src/server/web/types.js" */
/** @import { Report, Task } from "./worker.js" */

/** These read no table, and the board waits for them. */
const QUICK = ["internal/scene", "internal/read", "internal/study", "internal/rules"];
/** These may think for many seconds on end. */
const LONG = ["internal/puzzle", "internal/summary", "internal/repertoire"];

const { tables } = JSON.parse(document.body.dataset.facts ?? "").site;

/** It is packed, since not every host compresses WebAssembly. */
async function compile() {
  const { body } = await fetch(new URL("merels.wasm.gzip", import.meta.url));
  const unpacked = new Response(body?.pipeThrough(new DecompressionStream("gzip")));
  return WebAssembly.compile(await unpacked.arrayBuffer());
}

/** @type {Promise<WebAssembly.Module> | null} */
let compiled = compile();
let lastId = 0;

/** A worker, which holds up only the requests of its own kind. */
class Lane {
  /** @type {Worker | null} */
  #worker = null;
  /** @type {Map<number, (report: Report) => void>} */
  #waiting = new Map();

  /**
   * @param {Omit<Task, "id">} task
   * @param {(bytes: number) => void} onFetched
   * @param {AbortSignal | null} [signal]
   * @returns {Promise<Reply>}
   */
  ask(task, onFetched, signal) {
    const id = ++lastId;
    const worker = (this.#worker ??= this.#start());
    const abort = () => {
      this.#waiting.get(id)?.({ id });
      worker.postMessage({ id });
      if (this === lanes.long && this.#waiting.size === 0) this.#stop();
    };
    signal?.addEventListener("abort", abort);
    return new Promise((resolve, reject) => {
      this.#waiting.set(id, ({ fetched, reply }) => {
        if (fetched !== undefined) return onFetched(fetched);
        this.#waiting.delete(id);
        signal?.removeEventListener("abort", abort);
        if (reply) resolve(reply);
        else reject(new Error("the request has no answer"));
      });
      worker.postMessage({ id, ...task });
    });
  }

  #start() {
    const worker = new Worker(new URL("site/worker.js", import.meta.url), { type: "module" });
    worker.addEventListener("message", ({ data }) => this.#waiting.get(data.id)?.(data));
    worker.addEventListener("error", () => this.#stop());
    return worker;
  }

  #stop() {
    this.#worker?.terminate();
    this.#worker = null;
    this.#waiting.forEach((hear, id) => hear({ id }));
  }
}

const lanes = { quick: new Lane(), usual: new Lane(), long: new Lane() };

/** @type {Send} */
export async function send(route, params, { body, signal, onFetched }) {
  const module = await (compiled ??= compile()).catch((error) => {
    compiled = null;
    throw error;
  });
  signal?.throwIfAborted();
  const lane = QUICK.includes(route) ? "quick" : LONG.includes(route) ? "long" : "usual";
  const folder = tables && new URL(tables, location.href).href;
  return lanes[lane].ask({ module, folder, route, params, body }, onFetched, signal);
}

// Without it, as over plain HTTP, the page works all the same while it is online.
if (window === top)
  navigator.serviceWorker
    ?.register("offline.js")
    .then((registration) => registration.update())
    .catch(() => {});
