// Small helpers over the DOM. Text only ever goes in as text, never as markup.

import { language } from "./language.js";

/**
 * @template {Element} [T=HTMLElement]
 * @param {string} selector
 * @param {new () => T} [type]
 * @returns {T}
 */
export function find(selector, type) {
  const found = document.querySelector(selector);
  if (!(found instanceof (type ?? HTMLElement))) throw new Error(`the page has no ${selector}`);
  return /** @type {T} */ (found);
}

/** @param {string} selector */
export function findAll(selector) {
  return [...document.querySelectorAll(selector)].filter((found) => found instanceof HTMLElement);
}

/** @typedef {Record<string, string | number | boolean | null | undefined>} Attributes */

/**
 * `true` sets an attribute without a value; `false`, null and undefined remove it.
 * @template {Element} T
 * @param {T} node
 * @param {Attributes} attributes
 */
export function set(node, attributes) {
  for (const [name, value] of Object.entries(attributes)) {
    if (value === false || value === null || value === undefined) node.removeAttribute(name);
    else node.setAttribute(name, value === true ? "" : `${value}`);
  }
  return node;
}

/**
 * @param {string} tag
 * @param {Attributes} [attributes]
 * @param {(Node | string)[]} children
 */
export function html(tag, attributes = {}, ...children) {
  const node = set(document.createElement(tag), attributes);
  node.append(...children);
  return node;
}

/**
 * @param {string} tag
 * @param {Attributes} attributes
 * @param {(Node | string)[]} children
 */
export function svg(tag, attributes, ...children) {
  const node = set(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes);
  node.append(...children);
  return node;
}

/**
 * @param {Attributes} attributes
 * @param {() => void} action
 * @param {(Node | string)[]} children
 */
export function button(attributes, action, ...children) {
  const node = html("button", attributes, ...children);
  node.addEventListener("click", action);
  return node;
}

/**
 * Leaves equal text alone, so that screen readers do not repeat it.
 * @param {Element} node
 * @param {string} text
 */
export function write(node, text) {
  if (node.textContent !== text) node.textContent = text;
}

/**
 * Writes a message, with what it has in backticks set as code.
 * @template {Element} T
 * @param {T} node
 * @param {string} text
 */
export function writeQuoting(node, text) {
  const parts = text.split(/`([^`]*)`/);
  fill(node, [text], () => parts.map((part, i) => (i % 2 ? html("code", {}, part) : part)));
  return node;
}

/**
 * Unlike `disabled`, this leaves a button its focus. `controls.js` holds back its clicks.
 * @param {Element} node
 * @param {boolean} isEnabled
 */
export function enable(node, isEnabled) {
  set(node, { "aria-disabled": !isEnabled && "true" });
}

/** @type {WeakMap<Element, unknown[]>} */
const builtFrom = new WeakMap();

/**
 * Rebuilds a node's children if the language or one of `inputs` has changed, and keeps the focus inside it.
 * @param {Element} node
 * @param {unknown[]} inputs
 * @param {() => (Node | string)[]} build
 * @returns {boolean} Whether it did.
 */
export function fill(node, inputs, build) {
  const all = [language, ...inputs];
  if (builtFrom.get(node)?.every((input, i) => input === all[i])) return false;
  builtFrom.set(node, all);
  const hadFocus = node.contains(document.activeElement);
  node.replaceChildren(...build());
  if (hadFocus) node.querySelector("button")?.focus({ preventScroll: true });
  return true;
}

/**
 * @param {string} selector
 * @param {() => void} action
 */
export function onClick(selector, action) {
  find(selector).addEventListener("click", action);
}

/**
 * @param {string} name Of a group of radio buttons.
 * @param {(value: string) => void} action
 */
export function onChoice(name, action) {
  for (const radio of findAll(`input[name=${name}]`)) {
    radio.addEventListener("change", () => action(radio.getAttribute("value") ?? ""));
  }
}

/** @param {Record<string, string>} choices The value for each group of radio buttons. */
export function showChoices(choices) {
  for (const [name, value] of Object.entries(choices)) {
    for (const radio of document.getElementsByName(name)) {
      if (radio instanceof HTMLInputElement) radio.checked = radio.value === value;
    }
  }
}
