// Writes the static site. `tools/site` builds the WebAssembly, and then runs this.

import { createHash } from "node:crypto";
import * as fs from "node:fs/promises";
import { dirname, join, resolve } from "node:path";
import { fileURLToPath } from "node:url";
import { parseArgs } from "node:util";
import { gzipSync } from "node:zlib";

import { NO_CHUNKS } from "../lib/chunks.js";
import { Service } from "../lib/service.js";

const USAGE = "usage: tools/site OUT [--tables DIR | --tables URL]";
const PACKAGE = fileURLToPath(new URL("..", import.meta.url));
const PAGE = join(PACKAGE, "../../src/server/web");
const POLICY =
  "default-src 'none'; script-src 'self' 'wasm-unsafe-eval'; style-src 'self'; img-src 'self'; " +
  "connect-src 'self'; manifest-src 'self'; base-uri 'none'; form-action 'none'";

/** @type {(path: string) => Promise<string | null>} */
const realPath = (path) => fs.realpath(path).catch(() => null);

/** @returns {Promise<Map<string, Buffer>>} By their names in the version's folder. */
async function pageFiles() {
  const sources = new Map();
  for (const name of await fs.readdir(PAGE, { recursive: true })) {
    if (/\.(html|js|css|svg|ftl)$/.test(name))
      sources.set(name.replaceAll("\\", "/"), join(PAGE, name));
  }
  for (const name of ["chunks", "engine", "failure", "host", "service"]) {
    sources.set(`lib/${name}.js`, join(PACKAGE, `lib/${name}.js`));
  }
  for (const name of ["site/shelf.js", "site/worker.js", "site/icon.png"])
    sources.set(name, join(PACKAGE, name));
  sources.set("transport.js", join(PACKAGE, "site/transport.js"));
  const files = new Map();
  for (const name of [...sources.keys()].sort())
    files.set(name, await fs.readFile(sources.get(name)));
  return files;
}

/**
 * The page, with its facts, and with all its files in the version's folder.
 * @param {string} template
 * @param {string} folder
 * @param {object} facts
 */
function indexOf(template, folder, facts) {
  const head = [
    `<meta http-equiv="Content-Security-Policy" content="${POLICY}" />`,
    `<link rel="manifest" href="manifest.json" />`,
    `<link rel="apple-touch-icon" href="${folder}/site/icon.png" />`,
  ];
  const attribute = JSON.stringify(facts).replaceAll("&", "&amp;").replaceAll("'", "&#39;");
  return template
    .replaceAll(/ (href|src)="(?!#)/g, ` $1="${folder}/`)
    .replace("<title>", `${head.join("\n    ")}\n    <title>`)
    .replace("<body>", () => `<body data-facts='${attribute}'>`);
}

/** @param {string} folder */
const manifestOf = (folder) => ({
  name: "merels",
  description: "Nine Men's Morris and its relatives, with perfect play",
  start_url: "./",
  display: "standalone",
  background_color: "#f3efe7",
  theme_color: "#f3efe7",
  icons: [
    {
      src: `${folder}/site/icon.png`,
      sizes: "512x512",
      type: "image/png",
      purpose: "any maskable",
    },
  ],
});

/**
 * Nothing is replaced but what an earlier run wrote.
 * @param {string} out
 */
async function checkIsFree(out) {
  const names = await fs.readdir(out).catch(/** @returns {string[]} */ () => []);
  const worker = await fs.readFile(join(out, "offline.js"), "utf8").catch(() => "");
  const taken = ["index.html", "manifest.json", "offline.js", "page"].find((name) =>
    names.includes(name),
  );
  if (taken && !worker.includes("`merels ${scope} `"))
    throw new Error(
      `${join(out, taken)} is there already, and is no part of a merels site; name another folder`,
    );
}

/**
 * @param {string} out
 * @param {string} tables
 */
async function linkTables(out, tables) {
  const link = join(out, "tables");
  const folder = await realPath(tables);
  const names = await fs
    .readdir(tables, { recursive: true })
    .catch(/** @returns {string[]} */ () => []);
  if (!folder || !names.some((name) => /^[^/\\]+[/\\][^/\\]+\.table$/.test(name)))
    throw new Error(
      `${tables} is no table folder; make one with: merels generate --every-ply --tables ${tables}`,
    );
  if (folder === (await realPath(link))) return;
  const old = await fs.lstat(link).catch(() => null);
  if (old && !old.isSymbolicLink())
    throw new Error(`${link} is there already, and is not ${tables}`);
  await fs.mkdir(out, { recursive: true });
  await fs.rm(link, { force: true });
  await fs.symlink(folder, link, "junction");
}

/**
 * @param {string} out
 * @param {string} [tables]
 */
async function writeSite(out, tables) {
  await checkIsFree(out);
  let url = null;
  if (tables !== undefined && /^https?:/i.test(tables)) url = new URL(tables).href;
  else if (tables !== undefined) url = await linkTables(out, tables).then(() => "tables/");

  const wasm = await fs.readFile(join(PACKAGE, "lib/merels.wasm"));
  const files = await pageFiles();
  files.set("merels.wasm.gzip", gzipSync(wasm, { level: 9 }));
  const service = new Service(await WebAssembly.compile(wasm), NO_CHUNKS);
  const languages = [...files.keys()].flatMap((name) => /^words\/(.*)\.ftl$/.exec(name)?.[1] ?? []);
  const facts = { ...(await service.ask("/internal/page", {})), languages, site: { tables: url } };

  const hash = createHash("sha256").update(JSON.stringify([facts, POLICY, [...files.keys()]]));
  files.forEach((content) => hash.update(content));
  const folder = `page/${hash.digest("hex").slice(0, 12)}`;
  const index = indexOf(`${files.get("index.html")}`, folder, facts);
  files.set("index.html", Buffer.from(index));
  const version = JSON.stringify({
    folder,
    files: [...files.keys()].map((name) => `${folder}/${name}`),
  });
  const worker = await fs.readFile(join(PACKAGE, "site/offline.js"), "utf8");

  /** @type {(name: string, content: string | Buffer) => Promise<void>} */
  const put = async (name, content) => {
    await fs.mkdir(dirname(join(out, name)), { recursive: true });
    await fs.writeFile(join(out, name), content);
  };
  await put("offline.js", worker.replace('"%VERSION%"', JSON.stringify(version)));
  await fs.rm(join(out, "page"), { recursive: true, force: true });
  for (const [name, content] of files) await put(`${folder}/${name}`, content);
  await put("manifest.json", JSON.stringify(manifestOf(folder), null, 2));
  await put("index.html", index);
}

try {
  const { values, positionals } = parseArgs({
    options: { tables: { type: "string" }, help: { type: "boolean", short: "h" } },
    allowPositionals: true,
  });
  const [out] = positionals;
  if (values.help) console.log(USAGE);
  else if (!out || positionals.length > 1) throw new Error(USAGE);
  else {
    await writeSite(out, values.tables);
    console.log(`The site is in ${resolve(out)}. docs/site.md says how to put it on a host.`);
    if (!values.tables)
      console.log("It has no tables, and so knows only endgames of up to four men a side.");
  }
} catch (error) {
  console.error(`site: ${error instanceof Error ? error.message : error}`);
  process.exitCode = 1;
}
