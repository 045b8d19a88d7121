// Static hosts for the site and its tables: one that can be made to misbehave, and nginx.

import { execFile, spawn } from "node:child_process";
import { once } from "node:events";
import { chmod, mkdtemp, open, readFile, rm, writeFile } from "node:fs/promises";
import { createServer } from "node:http";
import { tmpdir } from "node:os";
import { extname, join } from "node:path";
import { setTimeout as pause } from "node:timers/promises";
import { fileURLToPath } from "node:url";
import { promisify } from "node:util";

import { eventually } from "./users.js";

export const ROOT = fileURLToPath(new URL("../..", import.meta.url));
export const run = promisify(execFile);

const TYPES = {
  ".html": "text/html",
  ".js": "text/javascript",
  ".css": "text/css",
  ".svg": "image/svg+xml",
  ".png": "image/png",
  ".json": "application/json",
};

/** A folder that a web server may read, and that goes when the tests end. */
export async function scratchFolder(after) {
  const folder = await mkdtemp(join(tmpdir(), "merels-"));
  await chmod(folder, 0o755);
  after(() => rm(folder, { recursive: true }));
  return folder;
}

/** The WebAssembly must have been built. */
export const writeSite = (out, ...flags) =>
  run("node", [join(ROOT, "bindings/js/site/write.js"), out, ...flags]);

async function replyFor(folder, path, range) {
  const name = join(folder, path.endsWith("/") ? `${path}index.html` : path);
  const file = await open(name).catch(() => null);
  if (!file) return { status: 404, headers: {}, body: Buffer.alloc(0) };
  try {
    const { size } = await file.stat();
    const [start = 0, last = size] = range?.match(/\d+/g).map(Number) ?? [];
    const body = Buffer.alloc(Math.max(0, Math.min(last + 1, size) - start));
    await file.read(body, 0, body.length, start);
    const headers = { "content-type": TYPES[extname(name)] ?? "application/octet-stream" };
    if (range) headers["content-range"] = `bytes ${start}-${start + body.length - 1}/${size}`;
    return { status: !range ? 200 : start < size ? 206 : 416, headers, body, name, start };
  } finally {
    await file.close();
  }
}

/**
 * Serves a folder to any origin. `spoil` may change the reply for a table, or take it over by returning
 * nothing, and `sent` counts the tables' requests and bytes.
 */
export async function startHost(
  folder,
  { latency = 0, create = createServer, scheme = "http" } = {},
) {
  const host = { spoil: (reply) => reply, sent: { requests: 0, bytes: 0 } };
  const sockets = new Set();
  const server = create(async (request, response) => {
    const path = decodeURIComponent(new URL(request.url, host.url).pathname);
    const [found] = await Promise.all([
      replyFor(folder, path, request.headers.range),
      pause(latency),
    ]);
    const isTable = path.endsWith(".table");
    const reply = isTable ? await host.spoil(found, response) : found;
    if (!reply) return;
    if (isTable)
      host.sent = { requests: host.sent.requests + 1, bytes: host.sent.bytes + reply.body.length };
    const headers = { "access-control-allow-origin": "*", "content-length": reply.body.length };
    response.writeHead(reply.status, { ...headers, ...reply.headers }).end(reply.body);
  });
  server.on("connection", (socket) =>
    sockets.add(socket.on("close", () => sockets.delete(socket))),
  );
  /** Again after `stop`, it comes back at the same address. */
  host.start = async () => {
    await once(server.listen(Number(host.url?.port ?? 0), "127.0.0.1"), "listening");
    host.url ??= new URL(`${scheme}://127.0.0.1:${server.address().port}/`);
  };
  host.stop = () => {
    server.close();
    sockets.forEach((socket) => socket.destroy());
  };
  await host.start();
  return host;
}

async function freePort() {
  const host = await startHost("");
  host.stop();
  return host.url.port;
}

/** Serves a folder by nginx's defaults, and the block for tables that the manual gives. */
export async function startNginx(folder) {
  const port = await freePort();
  const manual = await readFile(join(ROOT, "docs/site.md"), "utf8");
  const [, forTables] = /```nginx\n([^`]*)```/.exec(manual);
  const own = await mkdtemp(join(tmpdir(), "merels-nginx-"));
  const places = ["client_body", "proxy", "fastcgi", "uwsgi", "scgi"].map(
    (kind) => `${kind}_temp_path ${own};`,
  );
  const settings = `daemon off; pid ${own}/pid; events {}
    http { include /etc/nginx/mime.types; default_type application/octet-stream; access_log off;
      ${places.join(" ")}
      server { listen 127.0.0.1:${port}; root ${folder}; ${forTables} } }`;
  await writeFile(join(own, "nginx.conf"), settings);
  const nginx = spawn("nginx", ["-e", join(own, "log"), "-c", join(own, "nginx.conf")], {
    stdio: "inherit",
  });
  const exit = once(nginx, "exit");
  const url = new URL(`http://127.0.0.1:${port}/`);
  await eventually(() => fetch(url));
  return { url, stop: () => (nginx.kill(), exit.then(() => rm(own, { recursive: true }))) };
}
