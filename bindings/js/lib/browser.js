// The package in a browser.

import { NO_CHUNKS, chunksBy } from "./chunks.js";
import { Failure } from "./failure.js";
import { hostAt } from "./host.js";
import { Questions } from "./oracle.js";
import { Service } from "./service.js";

/** @type {WebAssembly.Module | undefined} */
let module;

async function compile() {
  const url = new URL("./merels.wasm", import.meta.url);
  try {
    return await WebAssembly.compile(await (await fetch(url)).arrayBuffer());
  } catch (cause) {
    throw new Failure("network", `${url} cannot be loaded`, { cause });
  }
}

export class Oracle extends Questions {
  /** @param {string | URL} [tables] */
  static async open(tables) {
    let chunks = NO_CHUNKS;
    try {
      if (tables !== undefined) chunks = chunksBy(hostAt(new URL(tables, location.href)));
    } catch (cause) {
      throw new Failure("input", `${tables} is no URL`, { cause });
    }
    return new Oracle(new Service((module ??= await compile()), chunks));
  }
}
