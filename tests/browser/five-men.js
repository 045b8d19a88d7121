// The tables of up to five men a side, and a server that reads them, for the site's and the package's tests.

import { after } from "node:test";

import { run } from "./hosts.js";
import { startServer } from "./server.js";

const { MERELS } = process.env;

export const server = await startServer([]);
after(server.remove);
export const TABLES = server.folder;
await run(MERELS, ["generate", "--men", "5", "--tables", TABLES]);
await run(MERELS, ["generate", "--men", "4", "--to-end", "--tables", TABLES]);

/** What the HTTP API answers. */
export async function api(route, params, body) {
  const url = `${server.url}api/${route}?${new URLSearchParams(params)}`;
  return (await fetch(url, body && { method: "POST", body })).json();
}
