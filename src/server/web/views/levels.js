// The computer's twelve levels. Three have a name, and go by it.

import { find, html, onChoice, showChoices } from "../dom.js";
import { act } from "../queue.js";
import { patch } from "../state.js";

const LEVELS = ["1", "2", "easy", "4", "5", "6", "medium", "8", "9", "10", "11", "hard"];

/** @param {string} level */
const choose = (level) => act(() => patch("play", { level }));

const list = find("#level", HTMLSelectElement);
list.append(...LEVELS.map((value, index) => html("option", { value }, `${index + 1}`)));
list.addEventListener("change", () => choose(list.value));
onChoice("level", choose);

/** @param {string} stored */
export const asLevel = (stored) => (LEVELS.includes(stored) ? stored : "easy");

/** @param {string} level */
export function renderLevel(level) {
  showChoices({ level });
  list.value = level;
}
