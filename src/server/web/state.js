// The one state of the page. Handlers change it with `update`; only rendering touches the page.

/** @import { Answer, Line, Report, Rules, Scene, Setup, Side, Tables } from "./types.js" */

/**
 * @typedef {object} Notice
 * @property {string} text
 * @property {"info" | "error"} kind
 * @property {() => void} [retry]
 */

/**
 * @typedef {object} Play
 * @property {Scene | null} scene
 * @property {string} opponent "computer" or "friend".
 * @property {string} level
 * @property {Side} you Against a friend, the side of Player 1.
 * @property {boolean} pasted
 * @property {string | null} hint
 */

/**
 * @typedef {object} Analysis
 * @property {Scene | null} whole The end of the line.
 * @property {Scene | null} scene The step of it that is shown.
 * @property {Answer | null} answer
 * @property {boolean} pasted
 * @property {boolean} byTraps
 * @property {(Setup & { brush: Side }) | null} editor
 */

/**
 * @typedef {object} Source A record to review.
 * @property {Blob} record
 * @property {number} game Which of its games, from 1.
 * @property {number} games
 * @property {Rules} rules
 * @property {Record<Side, string> | null} players Known if the game was played here.
 * @property {boolean} pasted
 */

/**
 * @typedef {object} Review
 * @property {Rules | null} rules For records that state none.
 * @property {Source | null} source
 * @property {Report | null} report
 * @property {Scene | null} scene
 * @property {number} ply
 * @property {boolean} held Shows the position before that ply, with the better moves.
 */

/**
 * @typedef {object} Practice
 * @property {string} goal "only-move" or "win".
 * @property {string} men
 * @property {string} difficulty
 * @property {Rules | null} rules
 * @property {Scene | null} scene
 * @property {Side} you
 * @property {"solving" | "solved" | "drawn" | "lost"} progress
 * @property {string | null} hint
 */

/**
 * @typedef {object} State
 * @property {string} view
 * @property {Rules} serverRules
 * @property {boolean} whiteAndBlack
 * @property {string | null} picked The point of the man that is picked up, or "hand".
 * @property {boolean} busy
 * @property {Notice | null} notice
 * @property {Tables | null} tables
 * @property {Play} play
 * @property {Analysis} analysis
 * @property {Review} review
 * @property {Practice} practice
 */

/** @type {State} */
export const state = {
  view: "play",
  serverRules: JSON.parse(document.body.dataset.rules ?? ""),
  whiteAndBlack: false,
  picked: null,
  busy: false,
  notice: null,
  tables: null,
  play: {
    scene: null,
    opponent: "computer",
    level: "easy",
    you: "white",
    pasted: false,
    hint: null,
  },
  analysis: { whole: null, scene: null, answer: null, pasted: false, byTraps: false, editor: null },
  review: { rules: null, source: null, report: null, scene: null, ply: 0, held: false },
  practice: {
    goal: "only-move",
    men: "3",
    difficulty: "easy",
    rules: null,
    scene: null,
    you: "white",
    progress: "solving",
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
 * @template {"play" | "analysis" | "review" | "practice"} Name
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

/** Whether the men are blue and white. Pasted text shows in the colours of records. */
export function showsBlue() {
  const { view, play, analysis, review } = state;
  const shown = { play, rules: play, analysis, review: review.source }[view];
  return !state.whiteAndBlack && !shown?.pasted;
}

/** The rules that a view begins with, until it has its own. */
export function usualRules() {
  return state.play.scene?.rules ?? state.serverRules;
}

/**
 * @param {Rules} rules
 * @returns {Line}
 */
export function newLine(rules) {
  return { start: "start", moves: [], rules };
}

/**
 * @param {Line} line
 * @param {string[]} moves
 * @returns {Line}
 */
export function withMoves({ start, rules }, moves) {
  return { start, moves, rules };
}
