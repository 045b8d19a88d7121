// The buttons and keys that step through the study.

import { button, find, set, svg } from "../dom.js";
import { act } from "../queue.js";
import { state } from "../state.js";
import { say } from "../words.js";
import { changeStudy } from "./saved.js";
import { endOfLine, forkOf, movedTo, nextOf, parentOf } from "./tree.js";

/** @import { Study } from "../types.js" */

/** @type {{ label: string, key: string, icon: string, to: (study: Study) => number }[]} */
const STEPS = [
  { label: "step-first", key: "Home", icon: "M7 6v12M17 6l-6 6 6 6", to: () => 0 },
  {
    label: "step-back",
    key: "ArrowLeft",
    icon: "M15 6l-6 6 6 6",
    to: (study) => (study.half ? study.at : parentOf(study, study.at)),
  },
  {
    label: "step-forward",
    key: "ArrowRight",
    icon: "M9 6l6 6-6 6",
    to: (study) => nextOf(study, study.at),
  },
  {
    label: "step-last",
    key: "End",
    icon: "M17 6v12M7 6l6 6-6 6",
    to: (study) => endOfLine(study, study.at),
  },
  { label: "step-to-game", key: "g", icon: "M9 5 5 9l4 4M5 9h9a5 5 0 0 1 0 10h-3", to: forkOf },
];

const row = find("#stepper");
const steps = STEPS.map(({ label, key, icon, to }) => {
  const step = () => act(() => changeStudy((study) => movedTo(study, to(study))));
  const picture = svg("svg", { viewBox: "0 0 24 24" }, svg("path", { d: icon }));
  return { label, key, to, step, node: button({}, step, picture) };
});
row.append(...steps.map(({ node }) => node));

addEventListener("keydown", (event) => {
  const { target, key, defaultPrevented, altKey, ctrlKey, metaKey } = event;
  const isTaken =
    target instanceof Element && target.closest("input:not([role=switch]), select, dialog[open]");
  if (isTaken || defaultPrevented || altKey || ctrlKey || metaKey || !row.offsetParent) return;
  const pressed = steps.find((step) => step.key === key);
  if (!pressed) return;
  event.preventDefault();
  pressed.step();
});

/** Greys out the buttons that lead nowhere. */
export function renderStepper() {
  const { study } = state;
  for (const { label, node, to } of steps) {
    set(node, { "aria-label": say(label), title: say(label) });
    set(node, { "aria-disabled": `${!study || (to(study) === study.at && !study.half)}` });
  }
}
