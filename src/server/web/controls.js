// What holds for every control: it acts once for one gesture, and the focus is never dropped.

import { find, findAll } from "./dom.js";

/** @param {Event} event */
function swallow(event) {
  event.preventDefault();
  event.stopPropagation();
}

/** @type {(event: Event, selector: string) => boolean} */
const isIn = ({ target }, selector) => target instanceof Element && !!target.closest(selector);

/** Here a held key is meant. */
const REPEATABLE = ".stepper, textarea, input[type=number]";

/** @type {{ control: Element | null, dialog: Element | null }} Of the last click. */
let last = { control: null, dialog: null };

/**
 * Quick clicks are meant, unless the first has put something else under the pointer, or is to count once.
 * @param {MouseEvent} event
 */
function isStray(event) {
  const { control, dialog } = last;
  const hasChanged =
    (control && !isShown(control)) || dialog !== document.querySelector("dialog[open]");
  return event.detail > 1 && (hasChanged || isIn(event, "[data-once], .switch, .line"));
}

addEventListener(
  "click",
  (event) => {
    // Steps are counted even before the last one has arrived.
    if (isStray(event) || isIn(event, "[aria-disabled=true]:not(.stepper *)"))
      return swallow(event);
    const control = event.target instanceof Element ? event.target.closest("button") : null;
    last = { control, dialog: document.querySelector("dialog[open]") };
  },
  { capture: true },
);
// The second press of a double click must not take the focus either.
addEventListener("mousedown", (event) => {
  if (event.detail > 1 && isIn(event, "button, label")) event.preventDefault();
});
addEventListener(
  "keydown",
  (event) => event.repeat && event.key === "Enter" && !isIn(event, REPEATABLE) && swallow(event),
  { capture: true },
);

/** @param {Element} node */
const isShown = (node) => node.getClientRects().length > 0 && !node.matches(":disabled");

/**
 * Renders. If that hides the control with the focus, the nearest one that is left gets it.
 * @param {() => void} render
 */
export function keepingFocus(render) {
  /** @type {Element[]} */
  const around = [];
  for (let node = document.activeElement; node?.closest("main"); node = node.parentElement) {
    around.push(node);
  }
  render();
  const [focused] = around;
  if (!focused || isShown(focused)) return;
  /** @type {HTMLElement[]} */
  const controls = findAll("main :is(button, input):not([tabindex='-1'])").filter(isShown);
  const home = around.find((node) => controls.some((control) => node.contains(control)));
  const heir = controls.find((control) => home?.contains(control));
  (heir ?? find("nav [aria-current]", HTMLElement)).focus();
}
