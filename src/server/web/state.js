// The one state of the page. Actions change it with `update`; only rendering touches the page.
// It holds what the user has made. What the server says about that is kept in `api.js`.

/** @import { Line, Rules, Setup, Side, Study, Tables, Value } from "./types.js" */

/**
 * @typedef {object} Notice
 * @property {string} text Backticks mark input and commands.
 * @property {"info" | "error"} kind
 * @property {() => void} [retry]
 * @property {boolean} [lacksTables] The card that offers them is the remedy.
 */

/**
 * @typedef {object} Play
 * @property {Line} line
 * @property {Rules} serverRules As they were when the game began.
 * @property {Side} you Against a friend, the side of Player 1.
 * @property {string} opponent "computer" or "friend".
 * @property {string} level
 * @property {string | null} hint
 */

/** @typedef {Setup & { brush: Side, study?: string }} Editor With the id of the study that it covers. */

/** @typedef {{ goal: string, men: string, difficulty: string, moves: string }} Wish */

/**
 * @typedef {object} Puzzle
 * @property {Line} line
 * @property {Wish} wish What it was drawn for.
 * @property {Side} you
 * @property {number | null} [dtm] The plies that it may take, if they are limited.
 * @property {{ move: string, value: Value }} [mistake] The game's move, and what it threw away.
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

/**
 * @typedef {object} State
 * @property {string} view
 * @property {Rules} serverRules
 * @property {boolean} whiteAndBlack
 * @property {boolean} pasting Whether the dialog for pasted text is open.
 * @property {boolean} asking Whether a question waits for its answer.
 * @property {boolean} busy
 * @property {number} overdue The requests that should have been answered by now.
 * @property {boolean} serverGone
 * @property {boolean} following Another tab made the last change, and answers for the computer.
 * @property {string | null} picked The point of the man that is picked up, or "hand".
 * @property {Notice | null} notice
 * @property {Tables | null} tables
 * @property {Play} play
 * @property {Study | null} study Analysis and Review share it.
 * @property {{ bytes: ArrayBuffer, game: number, games: number } | null} file That it came from.
 * @property {"rest" | "deciding move" | "end of line"} heading Where the study goes by itself.
 * @property {boolean} byTraps
 * @property {Editor | null} editor
 * @property {Practice} practice
 */

/** @type {Rules} */
const serverRules = JSON.parse(document.body.dataset.rules ?? "");

/** @type {State} */
export const state = {
  view: "play",
  serverRules,
  whiteAndBlack: false,
  pasting: false,
  asking: false,
  busy: false,
  overdue: 0,
  serverGone: false,
  following: false,
  picked: null,
  notice: null,
  tables: null,
  play: {
    line: { start: "start", moves: [], rules: serverRules },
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
  editor: null,
  practice: {
    wish: { goal: "only-move", men: "3", difficulty: "easy", moves: "3" },
    puzzle: null,
    mistakes: [],
    wanted: null,
    score: { solved: 0, tried: 0 },
    hint: null,
  },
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
 * @template {"play" | "practice"} Name
 * @param {Name} view
 * @param {Partial<State[Name]>} change
 */
export function patch(view, change) {
  update({ [view]: { ...state[view], ...change } });
}

/** @param {string} text */
export function tell(text) {
  update({ notice: { text, kind: "info" } });
}

/** Whether the men are blue and white. Text is pasted, and faulted, in the colours of records. */
export const showsBlue = () => !state.whiteAndBlack && !state.pasting;

/** A position that is being set up stays with its study while another is open. */
export const shownEditor = () => (state.editor?.study === state.study?.id ? state.editor : null);
