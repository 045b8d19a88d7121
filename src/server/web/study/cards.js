// A study as a repertoire to drill. Each position in which its side has a move is a card, which comes
// back the sooner, the more lately it was missed.

import { sideOf } from "../lines.js";
import { childrenOf, lineTo, nodeAt } from "./tree.js";

/** @import { Card, Drill, Side, Study, Tree } from "../types.js" */

/** @typedef {Study & { drill: Drill }} Repertoire */

const MINUTE = 60_000;
const DAY = 24 * 60 * MINUTE;
/** By a card's box. A miss puts it into the first, and each right answer that was due into the next. */
const WAITS = [0, 5 * MINUTE, DAY, 3 * DAY, 7 * DAY, 21 * DAY];
/** A card that is right at first sight goes here, and counts as known from here on. */
const KNOWN_BOX = 2;

/** @type {(tree: Tree, index: number) => Side} */
const moverAt = (tree, index) => sideOf(tree.start, nodeAt(tree, index).ply + 1);

/** @type {(tree: Tree, index: number) => number[]} The moves there that are not marked as mistakes. */
export const answersAt = (tree, index) =>
  childrenOf(tree, index).filter((child) => !/^\?\??( |$)/.test(nodeAt(tree, child).mark ?? ""));

/** @type {(tree: Tree, index: number) => string} */
const nameOf = (tree, index) => lineTo(tree, index).moves.join(" ");

/**
 * Makes a study a repertoire, for the side that has the fewer choices in it.
 * @type {(study: Study) => Study}
 */
export function withDrill(study) {
  const forks = study.nodes.map((_, i) => i).filter((i) => childrenOf(study, i).length > 1);
  const whites = forks.filter((i) => moverAt(study, i) === "white").length;
  /** @type {Side} */
  const side = whites > forks.length - whites ? "black" : "white";
  return { ...study, drill: study.drill ?? { side, cards: {} } };
}

/**
 * The positions that are asked about from a node on, each with its card if it has been.
 * @param {Repertoire} study
 * @param {number} from
 */
export function cardsFrom(study, from) {
  /** @type {(Card | undefined)[]} */
  const cards = [];
  const due = [from];
  for (const index of due) {
    const isOwn = moverAt(study, index) === study.drill.side;
    const next = isOwn ? answersAt(study, index).slice(0, 1) : childrenOf(study, index);
    if (isOwn && next.length > 0) cards.push(study.drill.cards[nameOf(study, index)]);
    due.push(...next);
  }
  return cards;
}

/**
 * The other side's move that leads to the most urgent card: one that was missed, one that is due, a new
 * one, and then the next to be due.
 * @param {Repertoire} study
 * @param {number} index
 * @param {number} now
 */
export function replyAt(study, index, now) {
  /** @param {number} reply */
  const urgency = (reply) =>
    cardsFrom(study, reply).reduce((least, card) => Math.min(least, card?.due ?? now), Infinity);
  const replies = childrenOf(study, index).map((reply) => ({ reply, due: urgency(reply) }));
  return replies.filter(({ due }) => due < Infinity).sort((one, other) => one.due - other.due)[0]
    ?.reply;
}

/**
 * @param {Repertoire} study
 * @param {number} index
 * @param {boolean} isRight
 * @param {number} now
 * @returns {Repertoire}
 */
export function graded(study, index, isRight, now) {
  const name = nameOf(study, index);
  const old = study.drill.cards[name];
  // The first moves come in every line, which makes them no better known.
  if (isRight && old && old.due > now) return study;
  const box = isRight ? Math.min(old ? old.box + 1 : KNOWN_BOX, WAITS.length - 1) : 0;
  const card = { box, due: box > 0 ? now + (WAITS[box] ?? 0) : 0 };
  return { ...study, drill: { ...study.drill, cards: { ...study.drill.cards, [name]: card } } };
}

/**
 * @param {Repertoire} study
 * @param {number} now
 */
export function progressOf(study, now) {
  const cards = cardsFrom(study, 0);
  const known = cards.filter((card) => card && card.box >= KNOWN_BOX).length;
  return {
    count: cards.length,
    known,
    due: cards.filter((card) => card && card.due <= now).length,
  };
}
