// Values, moves, results and the server's messages in plain words. Players count in moves, so no
// sentence has plies.

import { formatted, language } from "./language.js";
import { numberOf, partsOf } from "./lines.js";
import { showsBlue } from "./state.js";

/** @import { Fault, Message, Scene, Side, Verdict } from "./types.js" */

/** @type {(side: Side) => Side} */
export const other = (side) => (side === "white" ? "black" : "white");

/** @type {(text: unknown) => Side} */
export const asSide = (text) => (text === "black" ? "black" : "white");

/** @type {(side: Side) => string} */
const shownColour = (side) => (showsBlue() ? { white: "blue", black: "white" }[side] : side);

/** @type {(side: Side) => string} */
export const colourOf = (side) => say("colour", { colour: shownColour(side) });

/** @type {(side: Side) => string} */
export const manOf = (side) => say("man", { colour: shownColour(side) });

/** The arguments that are sides, and so go by their colours. */
const SIDES = ["side", "winner", "loser"];

/**
 * Arguments as Fluent takes them.
 * @param {Record<string, unknown>} args
 */
export function inWords(args) {
  /** @type {(name: string, given: unknown) => string | number} */
  const one = (name, given) => {
    if (SIDES.includes(name)) return colourOf(asSide(given));
    if (Array.isArray(given)) return new Intl.ListFormat(language).format(given);
    return typeof given === "number" ? given : `${given}`;
  };
  return Object.fromEntries(Object.entries(args).map(([name, given]) => [name, one(name, given)]));
}

/** @type {(id: string, args?: Record<string, unknown>) => string} */
export const say = (id, args = {}) => formatted(id, inWords(args)).text ?? "";

/**
 * A message of the server's.
 * @param {Message} message
 * @param {string} [start] Of the game whose plies it counts.
 * @returns {string}
 */
export function said({ id, ...args }, start = "") {
  const { ply, ending, rule, variant } = args;
  return say(id, {
    ...args,
    ...(typeof ply === "number" && { number: numberOf(start, ply) }),
    ...(!!ending && { ending: say("ending", args) }),
    ...(!!rule && { rule: said(/** @type {Message} */ (rule)) }),
    ...(!!variant && { variant: say("game-title", args) }),
  });
}

/** @type {(messages: Message[], start?: string) => string} */
export const allSaid = (messages, start) =>
  messages.map((message) => said(message, start)).join(" ");

/**
 * Why the server has refused something.
 * @param {{ error: string, message?: Message | Fault | null }} refusal
 */
export function refusalText({ error, message }) {
  if (!message) return sentence(say("error-other", { english: error }));
  if ("id" in message) return said(message);
  const { line, ply, first, remedy } = message;
  // Without the first side the move's number is not known, and the line must do.
  const number = first && ply && (ply + (first === "white" ? 1 : 2)) >> 1;
  const place = [line && "line", number && "move"].filter(Boolean).join("-");
  const cause = said(message.cause);
  const fault = sentence(place ? say("fault-at", { place, line, number, cause }) : cause);
  return remedy ? `${fault}. ${said(remedy)}` : fault;
}

/**
 * A message with a capital letter, unless it begins with a point, a move or a path.
 * @param {string} text
 */
const sentence = (text) =>
  /^[a-z]+ /.test(text) ? text.charAt(0).toUpperCase() + text.slice(1) : text;

/** @type {(you: Side, yours: string, theirs: string) => Record<Side, string>} */
export const seated = (you, yours, theirs) =>
  you === "white" ? { white: yours, black: theirs } : { white: theirs, black: yours };

/** @param {number} plies As a number of moves by each side, such as 12 or 12½. */
export const inMoves = (plies) => (plies === 1 ? "½" : `${plies >> 1}${plies % 2 ? "½" : ""}`);

/** @param {number} plies Of which the winner makes the last. Its own are counted. */
export const winnersMoves = (plies) => (plies + 1) >> 1;

/**
 * How far off the end is, or else the next capture.
 * @param {Verdict} verdict
 */
export function distanceText({ dtz, dtm, dtm_exact }) {
  if (dtm) return say("distance-to-end", { count: winnersMoves(dtm), exact: !!dtm_exact });
  return dtz ? say("distance-to-capture", { count: winnersMoves(dtz) }) : say("distance-unknown");
}

/**
 * @param {Verdict} verdict
 * @param {Side} mover
 */
export function verdictText(verdict, mover) {
  if (verdict.value === "draw") return say("verdict-draw");
  const winner = verdict.value === "win" ? mover : other(mover);
  return say("verdict-win", { winner, distance: distanceText(verdict) });
}

/**
 * Whose turn it is and what they must do, or how the game ended.
 * @param {Scene} scene
 */
export function turnText({ over, turn, hands, owes_capture, flies, legal }) {
  if (over) return said({ id: over.winner ? "over-won" : "over-drawn", ...over, side: turn });
  const mayMove = legal.some((move) => partsOf(move).from);
  const deeds = [hands[turn] > 0 && "place", mayMove && (flies ? "fly" : "move")];
  return say("turn", { side: turn, deed: owes_capture ? "take" : deeds.filter(Boolean).join("-") });
}

/** @param {Scene} scene */
export function lastMover({ turn, owes_capture }) {
  return owes_capture ? turn : other(turn);
}

/**
 * The last move, for those who cannot see it.
 * @param {Scene} scene
 */
export function lastMoveText(scene) {
  const { from, to, capture } = partsOf(scene.moves.at(-1) ?? "");
  const deed = [to && (from ? "move" : "place"), capture && "take"].filter(Boolean).join("-");
  return deed && say("last-move", { side: lastMover(scene), deed, from, to, taken: capture });
}
