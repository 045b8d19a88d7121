// The package in Node.js, which also reads tables from a folder.

import { open, readFile } from "node:fs/promises";
import { resolve } from "node:path";
import { fileURLToPath } from "node:url";

import { NO_CHUNKS, chunksBy } from "./chunks.js";
import { Failure } from "./failure.js";
import { hostAt } from "./host.js";
import { Questions } from "./oracle.js";
import { Service } from "./service.js";

/** @import { ReadRange } from "./chunks.js" */

/** @type {WebAssembly.Module | undefined} */
let module;

/**
 * @param {string} folder
 * @returns {ReadRange}
 */
const folderAt = (folder) => async (name, start, end) => {
  const path = resolve(folder, name);
  let file;
  try {
    file = await open(path);
    const { buffer, bytesRead } = await file.read(new Uint8Array(end - start), { position: start });
    return buffer.subarray(0, bytesRead);
  } catch (error) {
    const cause = /** @type {NodeJS.ErrnoException} */ (error);
    if (cause.code === "ENOENT" || cause.code === "ENOTDIR") return new Uint8Array();
    throw new Failure("damaged", `cannot read ${path}: ${cause.message}`, { cause });
  } finally {
    await file?.close();
  }
};

/** @param {string} place */
function readerAt(place) {
  try {
    if (/^https?:/i.test(place)) return hostAt(new URL(place));
    return folderAt(resolve(/^file:/i.test(place) ? fileURLToPath(place) : place));
  } catch (cause) {
    throw new Failure("input", `${place} is no URL of a folder`, { cause });
  }
}

export class Oracle extends Questions {
  /** @param {string | URL} [tables] */
  static async open(tables) {
    const chunks = tables === undefined ? NO_CHUNKS : chunksBy(readerAt(`${tables}`));
    module ??= await WebAssembly.compile(await readFile(new URL("./merels.wasm", import.meta.url)));
    return new Oracle(new Service(module, chunks));
  }
}
