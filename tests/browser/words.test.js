// The catalogues are whole, and the page speaks German.

import assert from "node:assert/strict";
import { readFile, readdir } from "node:fs/promises";
import { test } from "node:test";

import { FluentBundle, FluentResource } from "@fluent/bundle";

import { THROWN_AWAY } from "./games.js";
import { otherBrowser, story } from "./harness.js";

const SOURCE = new URL("../../src/", import.meta.url);
const WORDS = new URL("server/web/words/", SOURCE);

/** By id, each message's attributes, and the arguments that it uses. */
async function catalogue(file) {
  const text = await readFile(new URL(file, WORDS), "utf8");
  const bundle = new FluentBundle(file.replace(".ftl", ""));
  assert.deepEqual(bundle.addResource(new FluentResource(text)), []);
  const argumentsOf = (message) =>
    [...JSON.stringify(message).matchAll(/"type":"(var|mesg)","name":"([^"]+)"/g)].flatMap(
      ([, type, name]) => (type === "var" ? [name] : argumentsOf(bundle.getMessage(name))),
    );
  const entry = ([, id]) => {
    // The library passes over what it cannot parse.
    const message = bundle.getMessage(id) ?? assert.fail(`${file}: ${id} is not well formed`);
    return [
      id,
      {
        parts: [message.value !== null, ...Object.keys(message.attributes)],
        args: argumentsOf(message),
      },
    ];
  };
  return new Map([...text.matchAll(/^([a-z][\w-]*) =/gm)].map(entry));
}

const english = await catalogue("en.ftl");
const files = (await readdir(SOURCE, { recursive: true })).filter(
  (file) =>
    /^(server\/web\/.*\.(js|html)|(json|service|server)\/.*\.rs)$/.test(file) &&
    !file.includes("vendor"),
);
const code = (
  await Promise.all(files.map((file) => readFile(new URL(file, SOURCE), "utf8")))
).join();

test("the English catalogue has every message that the code names, and no other", () => {
  const named = code.matchAll(
    /(?:\bsay\(\s*|data-say=|"id": |\bid: |\blabel: )"([\w-]+)"(?!\s*[,:]\s*\[)/g,
  );
  assert.deepEqual(
    [...named].map(([, id]) => id).filter((id) => !english.has(id)),
    [],
  );
  const isUsed = (id) => code.includes(`"${id}"`) || id === "tables-time";
  assert.deepEqual(
    [...english.keys()].filter((id) => !isUsed(id)),
    [],
  );
});

for (const file of await readdir(WORDS)) {
  test(`${file} lacks no message, and asks for nothing that English does not`, async () => {
    const own = await catalogue(file);
    assert.deepEqual([...own.keys()].sort(), [...english.keys()].sort());
    for (const [id, { parts, args }] of own) {
      assert.deepEqual(parts, english.get(id).parts, id);
      // Where English repeats the server, others may quote the text at fault.
      const given = [...english.get(id).args, ...(id.startsWith("flaw-") ? ["text"] : [])];
      assert.deepEqual(
        args.filter((name) => !given.includes(name)),
        [],
        id,
      );
    }
  });
}

story(
  "a German browser gets labels, rules, errors and reasons in German, and can switch",
  async ({ url }) => {
    const user = await otherBrowser(url, { locale: "de-AT" });
    await user.sees("#status", "Blau setzt");
    await user.open("Regeln");
    await user.sees("article", /So spielt man Mühle[^]*Zwickmühle/);
    await user.open("Rückblick");
    for (const [text, fault] of [
      ["1. d6 d6", "Zeile 1, Zug 1: d6 ist nicht erlaubt: d6 ist besetzt"],
      ["1. d6 z9 2. f4", /z9 ist kein Zug/],
    ]) {
      await user.drop(text);
      await user.sees("#paste .failure", fault);
      await user.press("Abbrechen");
    }
    await user.drop(THROWN_AWAY);
    await user.sees("#summary", /^Die Partie wurde im 2\. Zug entschieden: Mit a4-b4 machte Weiß/);
    await user.sees("#reasons", /^Offene Mühle: Schwarz schließt sie sofort/);
    await user.select("Sprache", "English");
    await user.sees("#reasons", /^An open mill: Black closes it at once/);
    await user.reload();
    await user.sees("nav [aria-current]", "Review");
    await user.page.context().close();
  },
);
