// Ranges of files from a web host. Whatever it sends, no more is taken than was asked for.

import { Failure } from "./failure.js";

/** @import { HostFault } from "./failure.js" */
/** @import { ReadRange } from "./chunks.js" */

const PATIENCE_MS = 30_000;
const PAUSES_MS = [200, 800];
/** Some stores of objects do not tell a file that is missing from one that is forbidden. */
const ABSENT = [403, 404, 410];
const BEYOND_END = 416;

/**
 * @param {URL} folder
 * @returns {ReadRange}
 */
export function hostAt(folder) {
  const base = new URL(folder);
  base.pathname = base.pathname.replace(/\/?$/, "/");
  return async (file, start, end, signal) => {
    const read = () => readOnce(file, new URL(file, base), start, end, signal);
    for (const milliseconds of PAUSES_MS) {
      try {
        return await read();
      } catch (error) {
        if (!mayPass(error)) throw error;
      }
      await new Promise((resolve) => setTimeout(resolve, milliseconds));
    }
    return read();
  };
}

/** @param {unknown} error */
function mayPass(error) {
  const { fault, status = 0 } = (error instanceof Failure && error.host) || {};
  const isOffline = globalThis.navigator?.onLine === false;
  return fault === "unreachable" ? !isOffline : status === 429 || status >= 500;
}

/**
 * @param {string} file
 * @param {URL} url
 * @param {number} start
 * @param {number} end
 * @param {AbortSignal} [signal]
 */
async function readOnce(file, url, start, end, signal) {
  signal?.throwIfAborted();
  /** @type {(fault: HostFault["fault"], words: string, more?: { status?: number, cause?: unknown }) => Failure} */
  const failure = (fault, words, { status, cause } = {}) =>
    new Failure("network", `${url} ${words}`, { host: { fault, file, status }, cause });
  const request = new AbortController();
  const stop = () => request.abort();
  const timer = setTimeout(stop, PATIENCE_MS);
  signal?.addEventListener("abort", stop);
  let bytes = null;
  try {
    const headers = { range: `bytes=${start}-${end - 1}` };
    // A browser's own cache would fetch the ranges of one file one after another.
    const response = await fetch(url, { headers, cache: "no-store", signal: request.signal });
    const { status } = response;
    if (ABSENT.includes(status) || status === BEYOND_END) return new Uint8Array();
    if (!response.ok) throw failure("status", `is answered with status ${status}`, { status });
    if (response.headers.get("content-type")?.startsWith("text/html"))
      throw failure(
        "web-page",
        "is answered with a web page; a file that is not there must get status 404",
      );
    // A file that is shorter than the range may be sent whole.
    bytes = status === 206 || start === 0 ? await atMost(end - start, response) : null;
    if (!bytes)
      throw failure("no-ranges", "is sent whole, but its host must serve ranges of files");
    return bytes;
  } catch (cause) {
    signal?.throwIfAborted();
    if (cause instanceof Failure) throw cause;
    throw failure(
      "unreachable",
      "cannot be fetched: its host is out of reach, or allows no other site to read it",
      { cause },
    );
  } finally {
    clearTimeout(timer);
    signal?.removeEventListener("abort", stop);
    // This ends a reply that has not been read to its end.
    if (!bytes) stop();
  }
}

/**
 * @param {number} most
 * @param {Response} response
 * @returns {Promise<Uint8Array | null>} Its body, unless that is longer.
 */
async function atMost(most, { body }) {
  const bytes = new Uint8Array(most);
  const reader = body?.getReader();
  let length = 0;
  for (let part; (part = (await reader?.read())?.value); length += part.length) {
    if (length + part.length > most) return null;
    bytes.set(part, length);
  }
  return bytes.subarray(0, length);
}
