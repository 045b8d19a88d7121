// Keeps the game and the settings over a reload.

import { newLine, patch, state, update, withMoves } from "./state.js";
import { asSide } from "./words.js";

/** @import { Line } from "./types.js" */

const KEY = "merels";
let lastSaved = "";

export function save() {
  const { scene, opponent, level, you, pasted } = state.play;
  if (!scene) return;
  const { whiteAndBlack, serverRules } = state;
  const line = withMoves(scene, scene.moves);
  const text = JSON.stringify({ line, opponent, level, you, pasted, whiteAndBlack, serverRules });
  // A tab that merely stands open must not overwrite the game of another.
  if (text === lastSaved) return;
  lastSaved = text;
  try {
    localStorage.setItem(KEY, text);
  } catch {
    // With storage turned off or full, the game lasts as long as the page.
  }
}

/**
 * Restores the settings, and returns the saved game, which the server has yet to check.
 * @returns {Line}
 */
export function restore() {
  try {
    const saved = JSON.parse(localStorage.getItem(KEY) ?? "");
    const { start, moves, rules } = saved.line;
    update({ whiteAndBlack: saved.whiteAndBlack === true });
    patch("play", {
      opponent: saved.opponent === "friend" ? "friend" : "computer",
      level: ["medium", "hard"].includes(saved.level) ? saved.level : "easy",
      you: asSide(saved.you),
      pasted: saved.pasted === true,
    });
    const hasNewFlags = JSON.stringify(saved.serverRules) !== JSON.stringify(state.serverRules);
    return {
      start,
      moves,
      rules: { ...(hasNewFlags && !moves.length ? state.serverRules : rules) },
    };
  } catch {
    return newLine(state.serverRules);
  }
}
