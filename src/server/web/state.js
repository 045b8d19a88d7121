// The one state of the page. Actions change it with `update`; only rendering touches the page.
// It holds what the user has made. What the server says about that is kept in `api.js`.

import { FACTS } from "./facts.js";

/** @import { Line, MadePuzzle, Notice, ReviewedPly, Rules, Side, Study, Tables, Value } from "./types.js" */

/**
 * @typedef {object} Play
 * @property {Line} line
 * @property {number} given The moves that the line had when the game began.
 * @property {Rules} serverRules As they were when the game began.
 * @property {Side} you Against a friend, the side of Player 1.
 * @property {string} opponent "computer" or "friend".
 * @property {string} level
 * @property {string | null} hint
 */

/** @typedef {{ goal: string, men: string, difficulty: string, moves: string, theme: string }} Wish */

/**
 * @typedef {object} Puzzle
 * @property {Line} line
 * @property {Wish} wish What it was drawn for.
 * @property {Side} you
 * @property {number | null} [dtm] The plies that it may take, if they are limited.
 * @property {{ move: string, value: Value, study?: string }} [mistake] The game's move, what it threw away, and its review.
 * @property {MadePuzzle} [made] Its difficulty and its reasons.
 * @property {"solving" | "solved" | "slow" | "repeated" | "drawn" | "lost"} progress
 * @property {boolean} [counted] Whether it is in the score.
 */

/**
 * @typedef {object} Practice
 * @property {Wish} wish
 * @property {Puzzle | null} puzzle
 * @property {Puzzle[]} mistakes Those of a review that are still to come.
 * @property {Rules | null} wanted The rules of a new puzzle, while one is due.
 * @property {{ solved: number, tried: number }} score
 * @property {string | null} hint
 */

/** @typedef {{ side: Side, start: string, rules: Rules, games?: ArrayBuffer, player?: string }} Order For a repertoire. */

/**
 * One line of a drill.
 * @typedef {object} Run
 * @property {string | undefined} study
 * @property {string[]} moves
 * @property {number} judged How many of them are known to be the repertoire's.
 * @property {boolean} isMissed Whether the position after those has had a wrong answer.
 * @property {{ move: string, reviewed?: ReviewedPly } | null} slip That answer, while it is on the board.
 * @property {string | null} hint
 */

/**
 * @typedef {object} GameFile
 * @property {ArrayBuffer} bytes
 * @property {Rules} rules For the games that state none.
 * @property {number} games
 * @property {number} game The one that was opened last.
 * @property {string | undefined} study That game's.
 * @property {boolean} isReported
 */

/**
 * @typedef {object} State
 * @property {string} view
 * @property {Rules} serverRules
 * @property {boolean} whiteAndBlack
 * @property {boolean} pasting Whether the dialog for pasted text is open.
 * @property {boolean} asking Whether a question waits for its answer.
 * @property {boolean} busy
 * @property {number} overdue The requests that should have been answered by now.
 * @property {number} fetched The megabytes of tables that a slow request has fetched so far.
 * @property {boolean} serverGone
 * @property {boolean} following Another tab made the last change, and answers for the computer.
 * @property {string | null} picked The point of the man that is picked up, or "hand".
 * @property {Notice | null} notice
 * @property {Tables | null} tables
 * @property {Play} play
 * @property {Study | null} study Analysis and Review share it.
 * @property {GameFile | null} file The one that was read last.
 * @property {"rest" | "deciding move" | "end of line"} heading Where the study goes by itself.
 * @property {boolean} byTraps
 * @property {string | null} why The key of the line whose best move is explained.
 * @property {Practice} practice
 * @property {{ run: Run | null, wanted: Order | null }} drill
 */

const serverRules = FACTS.rules;

/** @type {State} */
export const state = {
  view: "play",
  serverRules,
  whiteAndBlack: false,
  pasting: false,
  asking: false,
  busy: false,
  overdue: 0,
  fetched: 0,
  serverGone: false,
  following: false,
  picked: null,
  notice: null,
  tables: null,
  play: {
    line: { start: "start", moves: [], rules: serverRules },
    given: 0,
    serverRules,
    you: "white",
    opponent: "computer",
    level: "easy",
    hint: null,
  },
  study: null,
  file: null,
  heading: "rest",
  byTraps: false,
  why: null,
  practice: {
    wish: { goal: "only-move", men: "3", difficulty: "easy", moves: "3", theme: "" },
    puzzle: null,
    mistakes: [],
    wanted: null,
    score: { solved: 0, tried: 0 },
    hint: null,
  },
  drill: { run: null, wanted: null },
};

let render = () => {};
let isRenderDue = false;

/** @param {() => void} listener Runs once after each batch of changes. */
export function renderWith(listener) {
  render = listener;
}

/** @param {Partial<State>} change */
export function update(change) {
  Object.assign(state, change);
  if (isRenderDue) return;
  isRenderDue = true;
  queueMicrotask(() => {
    isRenderDue = false;
    render();
  });
}

/**
 * Changes one view's part of the state.
 * @template {"play" | "practice" | "drill"} Name
 * @param {Name} view
 * @param {Partial<State[Name]>} change
 */
export function patch(view, change) {
  update({ [view]: { ...state[view], ...change } });
}

/**
 * @param {string} text
 * @param {Pick<Notice, "isPassing">} [more]
 */
export function tell(text, more) {
  update({ notice: { text, kind: "info", ...more } });
}

/** @param {string} text */
export function complain(text) {
  update({ notice: { text, kind: "error" } });
}

/** Whether the men are blue and white. Text is pasted, and faulted, in the colours of records. */
export const showsBlue = () => !state.whiteAndBlack && !state.pasting;
