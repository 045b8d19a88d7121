// The page of rules, which explains the game in Play.

import { findAll, write } from "../dom.js";
import { gameOf } from "../games.js";
import { play } from "./play.js";

/** @import { View } from "../types.js" */

/** @type {View} */
export const rules = {
  ...play,
  catchUp() {},

  render() {
    /** @type {Record<string, unknown>} */
    const facts = { ...play.rules(), ...gameOf(play.rules()) };
    for (const part of findAll("[data-if]")) part.hidden = !facts[part.dataset.if ?? ""];
    for (const part of findAll("[data-unless]")) part.hidden = !!facts[part.dataset.unless ?? ""];
    for (const part of findAll("[data-trait]")) write(part, `${facts[part.dataset.trait ?? ""]}`);
  },
};
