// Keeps the chunks that were fetched in the browser, so that what has been studied works offline.
//
// A chunk is kept under its file's header, which differs between any two uploads that differ. That is asked
// of the host once in each visit, and taken from the shelf only if the host does not answer.

/** @import { Chunks, Order } from "../lib/chunks.js" */
/** @import { Lack } from "../lib/engine.js" */

/** @typedef {[url: string, header: string, chunk: number]} Key The first chunk's has no header. */

/** 64 MiB. Those that were used longest ago go. */
const MOST_CHUNKS = 32_768;
const HEADER_BYTES = 64;
/** A host that takes longer may be out of reach, so a header on the shelf will do. */
const HEADER_PATIENCE_MS = 3000;

/**
 * @template T
 * @param {IDBRequest<T>} request
 * @returns {Promise<T>}
 */
const outcome = (request) =>
  new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });

async function openDatabase() {
  const request = indexedDB.open("merels-tables", 1);
  request.onupgradeneeded = () =>
    request.result.createObjectStore("chunks").createIndex("used", "used");
  return outcome(request);
}

/** @type {Promise<IDBDatabase> | undefined} */
let database;

/**
 * The browser may refuse, or have no room. All works without the shelf.
 * @template T
 * @param {IDBTransactionMode} mode
 * @param {(store: IDBObjectStore) => T | Promise<T>} use
 */
async function withStore(mode, use) {
  try {
    const transaction = (await (database ??= openDatabase())).transaction("chunks", mode, {
      durability: "relaxed",
    });
    return await use(transaction.objectStore("chunks"));
  } catch {
    return undefined;
  }
}

/**
 * @param {Key[]} keys
 * @returns {Promise<(Uint8Array | undefined)[]>}
 */
async function read(keys) {
  const rows = await withStore("readonly", (store) =>
    Promise.all(keys.map((key) => outcome(store.get(key)))),
  );
  return keys.map((_, i) => rows?.[i]?.bytes);
}

/** @type {[Key, Uint8Array][]} They are written together, since a write holds up the reads behind it. */
const unwritten = [];
const WRITE_AFTER_MS = 250;

/** @type {(key: Key, bytes: Uint8Array) => void} */
function write(key, bytes) {
  if (unwritten.push([key, bytes]) === 1) setTimeout(flush, WRITE_AFTER_MS);
}

function flush() {
  const rows = unwritten.splice(0);
  return withStore("readwrite", async (store) => {
    for (const [key, bytes] of rows) store.put({ bytes, used: Date.now() }, key);
    const excess = (await outcome(store.count())) - MOST_CHUNKS;
    if (excess <= 0) return;
    for (const key of await outcome(store.index("used").getAllKeys(null, excess)))
      store.delete(key);
  });
}

/**
 * @param {Chunks} chunks
 * @param {string} folder
 * @returns {Chunks}
 */
export function shelved(chunks, folder) {
  /** @type {Map<string, string>} By file, for this visit. */
  const headers = new Map();
  /** @type {(file: string, chunk: number) => Key} */
  const keyOf = (file, chunk) => [
    `${folder} ${file}`,
    (chunk > 0 && headers.get(file)) || "",
    chunk,
  ];

  /** @type {(lack: Lack, order: Order) => Promise<void>} */
  async function getFirst(lack, order) {
    /** @type {Promise<Uint8Array>} */
    const fresh = new Promise((resolve, reject) => {
      chunks.get(lack, { ...order, take: (_, bytes) => resolve(bytes.slice()) }).catch(reject);
    });
    fresh.catch(() => {});
    const [kept] = await read([keyOf(lack.file, 0)]);
    /** @type {Promise<Uint8Array>} */
    const patience = new Promise(
      (resolve) => kept && setTimeout(resolve, HEADER_PATIENCE_MS, kept),
    );
    const bytes = await Promise.race([fresh, patience]).catch((error) => {
      if (kept && !order.signal?.aborted) return kept;
      throw error;
    });
    headers.set(lack.file, btoa(String.fromCharCode(...bytes.subarray(0, HEADER_BYTES))));
    write(keyOf(lack.file, 0), bytes);
    order.take(0, bytes);
  }

  /** @type {(lack: Lack, order: Order) => Promise<void>} */
  async function getLater(lack, order) {
    const [url, header] = keyOf(lack.file, 1);
    const { chunkBytes } = order;
    /** @type {Order["take"]} */
    const take = (first, bytes) => {
      for (let start = 0; start < bytes.length; start += chunkBytes) {
        write([url, header, first + start / chunkBytes], bytes.slice(start, start + chunkBytes));
      }
      order.take(first, bytes);
    };
    const kept = await read(lack.chunks.map((chunk) => [url, header, chunk]));
    lack.chunks.forEach((chunk, i) => kept[i] && take(chunk, kept[i]));
    await chunks.get(
      { ...lack, chunks: lack.chunks.filter((_, i) => !kept[i]) },
      { ...order, take },
    );
  }

  return {
    get: (lack, order) => (lack.size === null ? getFirst : getLater)(lack, order),
    async forget(file) {
      const [url] = keyOf(file, 0);
      await flush();
      await withStore("readwrite", (store) =>
        outcome(store.delete(IDBKeyRange.bound([url], [url, []]))),
      );
    },
  };
}
