// The shapes that the server sends and that the modules share. Sides are always "white" (the first
// player) and "black" here; only `words.js` and the style sheets know the colours on screen.

/** @typedef {"white" | "black"} Side */
/** @typedef {"win" | "draw" | "loss"} Value */

/**
 * @typedef {object} Rules A property for each switch. Older stored rules may lack some.
 * @property {string} [variant]
 * @property {boolean} flying
 * @property {number | null} draw_after
 * @property {boolean} repetition
 * @property {boolean} [take_from_mills]
 * @property {boolean} [return_ban]
 * @property {boolean} [fly_after_placing]
 * @property {number | null} [endgame_draw_after]
 */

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
 * @property {string[]} legal Placements and steps without their captures, or else removals.
 * @property {string[]} closing Those of them that close a mill.
 * @property {string[]} repeating Those of them that draw by repetition.
 * @property {boolean} repeated Whether a position that can come again has occurred twice.
 * @property {boolean} flies Whether the side to move flies.
 * @property {number | null} limit The counter that draws here.
 * @property {string | null} banned The slide that the return ban forbids.
 * @property {string[][]} mills Those that the last move closed.
 * @property {{ winner: Side | null, ending: Ending } | null} over
 * @property {Ending | null} passed_draw If the line plays on from a draw. The scene's own line is
 *   then the game that began there.
 */

/** @typedef {"two-men" | "blocked" | "full-board" | "counter" | "repetition"} Ending */
/** @typedef {Line & Setup & Facts} Scene */

/** @typedef {{ ply: number, move: string, mark?: string, comment?: string }} Ply */

/**
 * A game with its side lines. `study/tree.js` explains the order of the nodes.
 * @typedef {{ start: string, rules: Rules, tags: [string, string][], nodes: Ply[] }} Tree
 */

/**
 * @typedef {object} Place
 * @property {number} at The node that is shown.
 * @property {string | null} half A move from there that has closed a mill, and is not yet a node.
 * @property {boolean} held Whether Review shows what would have held, in place of the next move.
 */

/** @typedef {Setup & { brush: Side }} Editor A position that is being set up. */
/** @typedef {{ box: number, due: number }} Card `study/cards.js` explains it. */
/** @typedef {{ side: Side, cards: Record<string, Card>, shares?: number[] }} Drill */

/**
 * @typedef {object} Kept
 * @property {string} id
 * @property {number} used
 * @property {boolean} edited Whether it has any of the user's work, and so is never dropped.
 * @property {boolean} [played] Whether its main line is a game as it was played.
 * @property {string} [origin] The tree as its file of several games has it.
 * @property {Editor} [editor]
 * @property {Drill} [drill]
 */

/** @typedef {Tree & Place & Kept} Study */

/** @typedef {{ id: string } & Record<string, unknown>} Message For a catalogue in `words/`. */
/** @typedef {{ line: number | null, ply: number | null, first: Side | null, cause: Message, remedy: Message | null }} Fault */

/** @typedef {{ value: Value, dtz?: number | null, dtm?: number | null, dtm_exact?: boolean | null }} Verdict */
/** @typedef {Verdict & { move: string, repetition?: boolean }} Valued */
/** @typedef {{ move: string, losing_replies: number, replies: number, grade: number }} Trap */
/** @typedef {Verdict & { moves: Valued[], best: string | null, traps?: Trap[] }} Answer */
/** @typedef {Valued & { line: string[], key_plies: number, reasons: Message[] }} Explained */
/** @typedef {Explained & { alternatives: Explained[] }} Why */

/**
 * @typedef {object} ReviewedPly
 * @property {number} ply
 * @property {Side} side
 * @property {string} move
 * @property {string} position Before the move.
 * @property {Value} before
 * @property {Value} after
 * @property {number | null} dtm
 * @property {boolean | null} dtm_exact
 * @property {string} mark `??` if it loses, `?` if it only gives up a win, and otherwise empty.
 * @property {string[]} best
 * @property {{ line: string[], key_plies: number, reasons: Message[] }} [refutation] Of a mistake.
 */

/**
 * @typedef {object} Report
 * @property {ReviewedPly[]} moves
 * @property {number | null} decided_at
 * @property {Message[]} summary
 * @property {Message[]} notes
 */

/** @typedef {Line & { position: string, men: Setup["men"], times: number, played: string[], best: string[], before: Value, after: Value, reasons: Message[] }} Recurring */
/** @typedef {Line & { side: Side, games: number, won: number, drawn: number, lost: number }} Opening */
/** @typedef {{ moves: number, mistakes: number }} Tally */
/** @typedef {{ name: string, games: number, placing: Tally, moving: Tally, recurring: Recurring[], openings: Opening[] }} PlayerSeason */
/** @typedef {{ players: PlayerSeason[], left_out: number }} Season */

/** @typedef {{ position: string, dtm: number | null, difficulty: number, line: string[], key_plies: number, reasons: Message[], mistake: Explained | null }} MadePuzzle */
/** @typedef {{ position: string, rules: Rules, moves: Ply[], coverage: { share: number }[] }} MadeRepertoire */

/**
 * @typedef {object} Sending
 * @property {string} [method]
 * @property {string | ArrayBuffer} [body]
 * @property {AbortSignal | null} [signal]
 * @property {(bytes: number) => void} onFetched Hears how much of the tables has been fetched for it.
 */

/** @typedef {{ status: number, answer: any }} Reply With the status that HTTP has for it. */
/** @typedef {(route: string, params: Record<string, string>, sending: Sending) => Promise<Reply>} Send */

/** @typedef {"tables" | "distances" | "repair"} Step */
/** @typedef {{ step: Step, disk: string, memory: string, seconds: number, command: string }} Offer */

/**
 * How far the tables of one rule set are.
 * @typedef {object} Tables
 * @property {Rules} rules
 * @property {number} perfect_up_to The men a side for which all tables are there.
 * @property {number} most_men The men a side up to which this server builds.
 * @property {Offer | null} offer
 * @property {boolean} may_build
 * @property {{ step: Step, rules: Rules, done: number, seconds_left: number } | null} build The one
 *   that runs, for any rules.
 * @property {boolean} finished Whether the last build ran to its end.
 * @property {{ error: string, message: Message | null } | null} failure
 */

/** @typedef {{ men: number, to_end: boolean, command: string }} Needs The tables that a request lacked. */

/**
 * @typedef {object} Notice
 * @property {string} text Backticks mark input and commands.
 * @property {"info" | "error"} kind
 * @property {{ label: string, run: () => void }[]} [remedies]
 * @property {Needs} [needs] It is then worded by what the server offers.
 * @property {boolean} [isPassing] It goes when the board changes.
 * @property {boolean} [isOfView] It goes when the view has caught up after all.
 */

/**
 * What a view puts on the board.
 * @typedef {object} Stage
 * @property {Scene | null} scene
 * @property {Line | null} [line] Whose scene it is.
 * @property {string} status
 * @property {string} [tone] Of the status: "good" or "bad".
 * @property {Notice} [notice] It shows while there is no other.
 * @property {Record<Side, string>} [players]
 * @property {(move: string) => void} [play] Absent while the board is only to look at.
 * @property {(point: string) => void} [edit] Takes every tap, in place of `play`.
 * @property {Valued[]} [values]
 * @property {ReviewedPly} [mistake] That was made here.
 * @property {string | null} [arrow] A move to point out.
 */

/**
 * @typedef {object} View
 * @property {string} [tab] The one that it is under, if that is not its own.
 * @property {boolean} [showsStudy]
 * @property {() => Line | null} line What belongs on the board.
 * @property {() => unknown} catchUp Fetches what the view lacks. It may be cut short at any time.
 * @property {(scene: Scene) => Stage} stage
 * @property {() => void} render Draws the view's own panel.
 * @property {() => Rules} rules
 * @property {(rules: Rules) => unknown} setRules
 */

export {};
