// Runs the stories of every file in one process, so that they share a browser and a server.

import { readdir } from "node:fs/promises";

const files = (await readdir(new URL(".", import.meta.url))).filter((name) =>
  name.endsWith(".test.js"),
);
await Promise.all(files.map((name) => import(`./${name}`)));
