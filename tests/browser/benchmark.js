// Times the static site with an empty cache and 50 ms of latency. `tools/bench-site` runs this.

import { readFile } from "node:fs/promises";
import { createSecureServer } from "node:http2";
import { join } from "node:path";

import { chromium } from "playwright-core";

import { ROOT, run, scratchFolder, startHost, writeSite } from "./hosts.js";
import { MouseUser } from "./users.js";

const [tables, gameCount = "7"] = process.argv.slice(2);
const LATENCY_MS = 50;
const PLIES = 30;
const POSITIONS_OF_A_GAME = 4;

const cleanUps = [];
const folder = await scratchFolder((cleanUp) => cleanUps.push(cleanUp));
await writeSite(folder, "--tables", tables);
const [key, cert] = [join(folder, "key"), join(folder, "cert")];
await run("openssl", [
  ..."req -x509 -newkey rsa:2048 -nodes -subj /CN=localhost".split(" "),
  "-keyout",
  key,
  "-out",
  cert,
]);
const secrets = { key: await readFile(key), cert: await readFile(cert) };
const browser = await chromium.launch({
  executablePath: process.env.CHROMIUM,
  args: ["--ignore-certificate-errors"],
});

/** The first plies of games between levels 5 and 7, who stand for club players. */
async function playGames() {
  const { Oracle } = await import(join(ROOT, "bindings/js/lib/node.js"));
  const oracle = await Oracle.open();
  const games = [];
  for (let seed = 0; games.length < Number(gameCount); seed++) {
    const moves = [];
    for (let chosen; moves.length < PLIES; moves.push(chosen.move)) {
      chosen = await oracle
        .move({ moves, seed, level: (seed + moves.length) % 2 ? 5 : 7 })
        .catch(() => null);
      if (!chosen) break;
    }
    if (moves.length === PLIES) games.push(moves);
  }
  return games;
}

/** What it takes from doing something, in a page that has just loaded, until a part of it is there. */
async function measure(host, doing, selector) {
  const page = await browser.newPage({ serviceWorkers: "block", reducedMotion: "reduce" });
  const user = new MouseUser(page, host.url.href);
  await user.visit("#rules");
  await page.waitForTimeout(300);
  const [started, sent] = [performance.now(), host.sent];
  await user.hastily(doing);
  await page.waitForFunction((selector) => document.querySelector(selector), selector, {
    timeout: 0,
  });
  const seconds = (performance.now() - started) / 1000;
  const figures = {
    seconds,
    kB: (host.sent.bytes - sent.bytes) / 1000,
    requests: host.sent.requests - sent.requests,
  };
  await page.close();
  return figures;
}

function report(name, runs) {
  const summary = (figure) => {
    const sorted = runs.map((run) => run[figure]).sort((one, other) => one - other);
    const [median, most] = [sorted[sorted.length >> 1], sorted.at(-1)].map(
      (own) => +own.toPrecision(3),
    );
    return `${median} ${figure} (at most ${most})`;
  };
  console.log(
    `  ${name}, median of ${runs.length}: ${Object.keys(runs[0]).map(summary).join(", ")}`,
  );
}

const games = await playGames();
const HOSTS = {
  "HTTP/2": { create: (handle) => createSecureServer(secrets, handle), scheme: "https" },
  "HTTP/1.1": {},
};
for (const [name, options] of Object.entries(HOSTS)) {
  const host = await startHost(folder, { latency: LATENCY_MS, ...options });
  const queries = [];
  const reviews = [];
  for (const [number, moves] of games.entries()) {
    for (let i = 0; i < POSITIONS_OF_A_GAME; i++) {
      const played = moves.slice(
        0,
        1 + Math.floor(((i + number / games.length) * PLIES) / POSITIONS_OF_A_GAME),
      );
      queries.push(
        await measure(
          host,
          (user) => user.study("start", { moves: played.join(" ") }),
          "#ranking .move",
        ),
      );
    }
    reviews.push(await measure(host, (user) => user.drop(moves.join(" ")), "#summary:not(:empty)"));
  }
  console.log(name);
  report("all moves of a position", queries);
  report(`a review of ${PLIES} plies`, reviews);
  host.stop();
}
await browser.close();
await Promise.all(cleanUps.map((cleanUp) => cleanUp()));
