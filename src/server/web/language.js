// The page's language, and its catalogue of messages in `words/`. English stands in for what another lacks.

import { FACTS } from "./facts.js";

/** @import { FluentBundle, FluentVariable } from "@fluent/bundle" */

/** @type {typeof import("@fluent/bundle")} `vendor/fluent.js` is a plain script, which sets a global. */
const Fluent = Reflect.get(globalThis, "FluentBundle");

/** @param {string} code */
async function catalogue(code) {
  const bundle = new Fluent.FluentBundle(code, { useIsolating: false });
  const response = await fetch(new URL(`words/${code}.ftl`, import.meta.url));
  bundle.addResource(new Fluent.FluentResource(await response.text()));
  return bundle;
}

/** @type {Map<string, FluentBundle>} All are fetched at once, so that a switch needs no server. */
const catalogues = new Map(
  await Promise.all(
    FACTS.languages.map(async (code) => /** @type {const} */ ([code, await catalogue(code)])),
  ),
);

/** The first of the browser's languages that the page speaks. */
const browsers = navigator.languages
  .map((tag) => tag.split("-")[0] ?? "")
  .find((code) => FACTS.languages.includes(code));

export let language = browsers ?? "en";

/** @param {string | null} code Null for the browser's. */
export function speak(code) {
  language = code && FACTS.languages.includes(code) ? code : (browsers ?? "en");
}

/**
 * A message's text, if it has one, and its attributes.
 * @param {string} id
 * @param {Record<string, FluentVariable>} args
 */
export function formatted(id, args) {
  const bundle = [language, "en"]
    .map((code) => catalogues.get(code))
    .find((own) => own?.hasMessage(id));
  const message = bundle?.getMessage(id);
  if (!bundle || !message) throw new Error(`there is no message ${id}`);
  const attributes = Object.entries(message.attributes);
  return {
    text: message.value === null ? null : bundle.formatPattern(message.value, args),
    attributes: Object.fromEntries(
      attributes.map(([name, own]) => [name, bundle.formatPattern(own, args)]),
    ),
  };
}
