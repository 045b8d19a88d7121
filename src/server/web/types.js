// The shapes that the server sends and that the modules share. Sides are always "white" (the first
// player) and "black" here; only `words.js` and the style sheets know the colours on screen.

/** @typedef {"white" | "black"} Side */
/** @typedef {"win" | "draw" | "loss"} Value */
/** @typedef {{ flying: boolean, draw_after: number | null, repetition: boolean }} Rules */

/**
 * A game, as far as it has gone. Its last move may still owe a capture.
 * @typedef {{ start: string, moves: string[], rules: Rules }} Line
 */

/**
 * What stands on and beside the board.
 * @typedef {object} Setup
 * @property {Record<string, Side | undefined>} men By point.
 * @property {Side} turn
 * @property {Record<Side, number>} hands
 * @property {number} counter
 * @property {boolean} owes_capture
 */

/**
 * All that the rules have to say about the end of a line.
 * @typedef {object} Facts
 * @property {string} position
 * @property {string} fen
 * @property {string} record
 * @property {string[]} legal Placements and steps without their captures, or else removals.
 * @property {boolean} flies Whether the side to move flies.
 * @property {string[][]} mills Those that the last move closed.
 * @property {{ winner: Side | null, ending: "two-men" | "blocked" | "counter" | "repetition" } | null} over
 */

/** @typedef {Line & Setup & Facts} Scene */

/** @typedef {{ move: string, value: Value, dtz: number | null, repetition?: boolean }} Valued */
/** @typedef {{ move: string, losing_replies: number, replies: number }} Trap */
/** @typedef {{ value: Value, dtz: number | null, moves: Valued[], traps?: Trap[] }} Answer */

/**
 * @typedef {object} ReviewedPly
 * @property {number} ply
 * @property {Side} side
 * @property {string} move
 * @property {string} position Before the move.
 * @property {Value} before
 * @property {Value} after
 * @property {string[]} best
 */

/**
 * @typedef {object} Report
 * @property {string} start
 * @property {ReviewedPly[]} moves
 * @property {number | null} decided_at
 * @property {string} summary
 * @property {string[]} reasons Why the deciding move loses.
 * @property {string[]} notes
 * @property {Record<string, string | undefined>} tags
 */

/**
 * How far the tables of one rule set are.
 * @typedef {object} Tables
 * @property {Rules} rules
 * @property {number} perfect_up_to The men a side for which all tables are there.
 * @property {{ disk: string, memory: string, command: string } | null} offer
 * @property {boolean} may_build
 * @property {{ rules: string, done: number } | null} build The one that runs, for any rules.
 * @property {string | null} failure
 */

/**
 * What a view puts on the board.
 * @typedef {object} Stage
 * @property {Scene | null} scene
 * @property {string} status
 * @property {Record<Side, string>} [players]
 * @property {(move: string) => void} [play] Absent while the board is only to look at.
 * @property {(point: string) => void} [edit] Takes every tap, in place of `play`.
 * @property {Valued[]} [values]
 * @property {string | null} [arrow] A move to point out.
 */

/**
 * @typedef {object} View
 * @property {(link: URLSearchParams) => void} open
 * @property {() => Stage} stage
 * @property {() => void} render Draws the view's own panel.
 * @property {() => Rules} rules
 * @property {(rules: Rules) => void} setRules
 */

export {};
