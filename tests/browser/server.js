// A server for the tests.

import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtemp, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { createInterface } from "node:readline";

const { MERELS } = process.env;

/** Starts `merels serve` on an empty table folder. */
export async function startServer(flags) {
  const folder = await mkdtemp(join(tmpdir(), "merels-"));
  const server = {
    folder,
    /** Again after `stop`, it comes back at the same address. */
    async start(flags) {
      const args = ["serve", "--port", server.url?.port ?? "0", "--tables", folder, ...flags];
      const process = spawn(MERELS, args, { stdio: ["ignore", "pipe", "ignore"] });
      const exit = once(process, "exit");
      server.stop = () => (process.kill(), exit);
      const lines = createInterface(process.stdout)[Symbol.asyncIterator]();
      const url = new URL((await lines.next()).value);
      server.url ??= url;
      server.link = flags.includes("--host") ? url.href : (await lines.next()).value;
    },
    remove: () => server.stop().then(() => rm(folder, { recursive: true })),
  };
  await server.start(flags);
  return server;
}
