// The npm package, packed and installed in an empty folder.

import assert from "node:assert/strict";
import { createReadStream } from "node:fs";
import { readFile, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { after, test } from "node:test";
import { pathToFileURL } from "node:url";

import { build } from "vite";

import { TABLES, api } from "./five-men.js";
import { FIVE_EACH, THROWN_AWAY, WIN_IN_23 } from "./games.js";
import { browser } from "./harness.js";
import { ROOT, run, scratchFolder, startHost } from "./hosts.js";

const project = await scratchFolder(after);
const quietly = ["--ignore-scripts", "--no-audit", "--no-fund", "--offline"];
const packed = await run("npm", ["pack", join(ROOT, "bindings/js"), ...quietly], { cwd: project });
await writeFile(join(project, "package.json"), '{ "type": "module" }');
await run("npm", ["install", packed.stdout.trim(), ...quietly], { cwd: project });
await writeFile(join(project, "use.js"), 'export * from "merels";');
const { Oracle } = await import(pathToFileURL(join(project, "use.js")));

const host = await startHost(TABLES);
after(host.stop);

/** The reference positions with up to five men a side. */
async function referencePositions() {
  const text = await readFile(join(ROOT, "tests/data/positions-flying-100.tsv"), "utf8");
  const rows = text
    .trim()
    .split("\n")
    .slice(1)
    .map((row) => row.split("\t"));
  const menOf = (position, side) =>
    position.split("WB"[side]).length - 1 + Number(position.split(" ")[2].split(",")[side]);
  return rows.filter(([position]) => menOf(position, 0) <= 5 && menOf(position, 1) <= 5);
}

const reference = await referencePositions();

/** Runs some work while the host spoils its replies, and gives the error. */
async function failureWith(spoil) {
  host.spoil = spoil;
  try {
    const oracle = await Oracle.open(host.url);
    return await oracle.query({ position: FIVE_EACH }).then(
      () => assert.fail("it answers"),
      (error) => error,
    );
  } finally {
    host.spoil = (reply) => reply;
  }
}

test("the package answers as the HTTP API does, from a folder and from a URL", async () => {
  assert(reference.length > 100);
  const oracles = [await Oracle.open(TABLES), await Oracle.open(host.url)];
  for (const [position, value, dtz] of reference) {
    const expected = await api("query", { position });
    assert.deepEqual([expected.value, `${expected.dtz ?? "-"}`], [value, dtz]);
    for (const oracle of oracles) assert.deepEqual(await oracle.query({ position }), expected);
  }
});

test("lines, traps, reasons, reviews and seeded moves are the HTTP API's too", async () => {
  for (const [position] of reference.filter((_, i) => i % 25 === 0)) {
    const params = { position, line: true, traps: true, why: true };
    const { line, ...rest } = await (await Oracle.open(host.url)).query(params);
    assert.deepEqual({ line, ...rest }, await api("query", params));
    const moves = [];
    for (const level of [1, 5, 9, 3, 12, 2].slice(0, line.length > 12 ? 6 : 0)) {
      const turn = { position, moves, level, seed: level };
      const chosen = await (
        await Oracle.open(host.url)
      )
        .move(turn)
        .catch(({ message }) => ({ error: message }));
      const { move, exact, rules, error } = await api("move", {}, JSON.stringify(turn));
      assert.deepEqual(chosen, error ? { error } : { move, exact, rules });
      if (move) moves.push(move);
    }
    const record = `[FEN "${position}"]\n${moves.join(" ")}`;
    assert.deepEqual(
      await (await Oracle.open(host.url)).review(record),
      await api("review", {}, record),
    );
  }
});

test("with no tables it knows four men, and each failure has its kind", async () => {
  const oracle = await Oracle.open();
  const { rules, dtz } = await oracle.query({ position: WIN_IN_23, draw_after: null });
  assert.deepEqual(
    [dtz, (await oracle.query({ position: WIN_IN_23, ...rules })).rules],
    [23, rules],
  );
  assert.equal((await oracle.review(new TextEncoder().encode(THROWN_AWAY))).decided_at, 3);
  assert.equal((await oracle.move({ moves: ["d6"], level: 7, flying: false })).rules.flying, false);
  await assert.rejects(oracle.query({ position: FIVE_EACH }), {
    kind: "missing",
    message: /merels generate --men 5/,
  });
  await assert.rejects(oracle.query({ moves: "d6 d6" }), { kind: "input", message: /d6/ });
  await assert.rejects(oracle.query({ moves: [], drawAfter: 50 }), {
    kind: "input",
    message: /drawAfter/,
  });
  await assert.rejects(oracle.review(7), { kind: "input" });
});

test("a host that ignores ranges is refused before it has sent a table", async () => {
  let sent = 0;
  const { kind, message } = await failureWith((reply, response) => {
    if (reply.status === 404) return reply;
    response.writeHead(200);
    // As over a slow line, the rest comes only if the client waits for it.
    createReadStream(reply.name, { end: 9999 }).on(
      "data",
      (bytes) => (response.write(bytes), (sent += bytes.length)),
    );
  });
  assert.deepEqual([kind, /must serve ranges/.test(message), sent > 0], ["network", true, true]);
});

const flipped = (reply) => ({
  ...reply,
  body: reply.body.map((byte, i) => (i % 97 === 96 ? byte ^ 4 : byte)),
});
const FAULTS = {
  "sends a web page": [
    (reply) => ({ ...reply, headers: { "content-type": "text/html" } }),
    "network",
    /web page/,
  ],
  "cuts its replies short": [
    (reply) => ({ ...reply, body: reply.body.subarray(0, 1000) }),
    "damaged",
    /1000 bytes long/,
  ],
  "cuts its later replies short": [
    (reply) => (reply.start ? { ...reply, body: reply.body.subarray(1) } : reply),
    "damaged",
    /cut short/,
  ],
  "flips bits": [flipped, "damaged", /checksum|spoilt/],
  "sends other bytes": [
    (reply) => ({ ...reply, body: reply.body.toReversed() }),
    "damaged",
    /does not begin like/,
  ],
  "drops the line": [(_, response) => void response.destroy(), "network", /out of reach/],
  fails: [(reply) => ({ ...reply, status: 503 }), "network", /status 503/],
};
for (const [name, [spoil, kind, words]] of Object.entries(FAULTS)) {
  test(`a host that always ${name} is named, and one that does so once is asked again`, async () => {
    const failure = await failureWith(spoil);
    assert.equal(failure.kind, kind);
    assert.match(failure.message, words);
    if (name === "sends a web page") return;
    let isDue = true;
    host.spoil = (reply, response) => {
      const isTarget = isDue && reply.start > 0;
      isDue &&= !isTarget;
      return isTarget ? spoil(reply, response) : reply;
    };
    const answer = await (await Oracle.open(host.url)).query({ position: FIVE_EACH });
    assert.deepEqual([answer, isDue], [await api("query", { position: FIVE_EACH }), false]);
  });
}

test("the manual's example checks against the types, and a wrong use does not", async () => {
  const [, example] = /```js\n([^`]*)```/.exec(
    await readFile(join(ROOT, "docs/javascript.md"), "utf8"),
  );
  const wrong = '// @ts-expect-error\nawait oracle.query({ variant: "ten" });';
  await writeFile(join(project, "use.ts"), `${example}\n${wrong}`);
  const flags = ["--noEmit", "--strict", "--module", "nodenext", "--target", "es2022"];
  await run(join(ROOT, "tests/browser/node_modules/.bin/tsc"), [...flags, "use.ts"], {
    cwd: project,
  });
});

test("a bundled page answers as the HTTP API does", async (t) => {
  const script = 'import { Oracle } from "merels"; window.Oracle = Oracle;';
  await writeFile(join(project, "index.html"), `<script type="module">${script}</script>`);
  await build({ root: project, logLevel: "error" });
  const pages = await startHost(join(project, "dist"));
  const page = await browser.newPage();
  t.after(() => page.close().then(pages.stop));
  await page.goto(pages.url.href);
  const positions = reference.map(([position]) => position);
  const answers = await page.evaluate(
    async ([url, positions]) => {
      const oracle = await window.Oracle.open(url);
      return Promise.all(positions.map((position) => oracle.query({ position })));
    },
    [host.url.href, positions],
  );
  assert.deepEqual(
    answers,
    await Promise.all(positions.map((position) => api("query", { position }))),
  );
});
