// The report on a file of games: what a player keeps getting wrong, and how their openings go.

import { summarise } from "../api.js";
import { diagram } from "../board/diagram.js";
import { button, fill, find, html, onClick, set, write, writeQuoting } from "../dom.js";
import { gameOf } from "../facts.js";
import { sideOf } from "../lines.js";
import { noticeOfLack } from "../messages.js";
import { Refusal, act } from "../queue.js";
import { showsBlue, state, update } from "../state.js";
import { lineText, unbroken } from "../study/explanation.js";
import { openLine } from "../study/opening.js";
import { allSaid, colourOf, say } from "../words.js";
import { makeRepertoire } from "./drill.js";
import { retryMistakes } from "./practice.js";

/** @import { GameFile } from "../state.js" */
/** @import { Opening, PlayerSeason, Recurring, Season, Side } from "../types.js" */

/** The rest of a player's openings share a row. */
const MOST_OPENINGS = 8;

const card = find("#season");
const players = find("#season select", HTMLSelectElement);

/**
 * A report may take a while, so it is fetched beside the queue.
 * @type {{ bytes: ArrayBuffer, fetching: AbortController, season?: Season, refusal?: Refusal } | null}
 */
let report = null;

/** @param {GameFile} file */
async function fetchReport({ bytes, rules }) {
  const own = (report = { bytes, fetching: new AbortController() });
  try {
    Object.assign(own, { season: await summarise(bytes, rules, own.fetching.signal) });
  } catch (refusal) {
    if (own.fetching.signal.aborted) return;
    if (!(refusal instanceof Refusal)) throw refusal;
    Object.assign(own, { refusal });
  }
  update({});
}

players.addEventListener("change", () => update({}));
onClick("#print-season", () => print());
onClick("#close-season", () =>
  act(() => update({ file: state.file && { ...state.file, isReported: false } })),
);

/** @param {boolean} isWanted Whether the open view has room for it. */
export function renderSeason(isWanted) {
  const file = state.file?.isReported ? state.file : null;
  if (report && report.bytes !== file?.bytes) {
    report.fetching.abort();
    report = null;
  }
  set(card, { hidden: !file || !isWanted });
  if (!file || !isWanted) return;
  if (!report) fetchReport(file);
  const { season, refusal } = report ?? {};
  write(find("#season-title"), say("report-title", { count: file.games }));
  set(find("#season progress"), { hidden: !!(season ?? refusal) });
  set(find("#print-season"), { hidden: !season });
  const ranked = season?.players.toSorted((one, other) => other.games - one.games) ?? [];
  set(players, { hidden: ranked.length === 0 });
  const isNew = fill(players, [season], () => ranked.map(({ name }) => html("option", {}, name)));
  const player = ranked[players.selectedIndex];
  fill(find("#season > .stack"), [player, refusal, state.tables?.offer?.step, showsBlue()], () => {
    if (refusal) return failure(refusal, file);
    const leftOut = season?.left_out
      ? [html("p", { class: "small" }, say("report-left-out", { count: season.left_out }))]
      : [];
    return [...leftOut, ...(player ? account(player, file) : [])];
  });
  if (isNew && season && state.view === "review") card.scrollIntoView({ block: "start" });
}

/**
 * @param {Refusal} refusal
 * @param {GameFile} file
 */
function failure({ needs, message }, file) {
  const again = () => (fetchReport(file), update({}));
  return [
    writeQuoting(html("p", { class: "failure" }), needs ? noticeOfLack(needs).text : message),
    html("div", { class: "buttons" }, button({}, again, say("try-again"))),
  ];
}

/**
 * @param {PlayerSeason} player
 * @param {GameFile} file
 */
function account({ name, games, placing, moving, recurring, openings }, file) {
  const tally = {
    games,
    placing: placing.mistakes,
    placements: placing.moves,
    moving: moving.mistakes,
    moves: moving.moves,
  };
  const practise = () =>
    retryMistakes(
      recurring.map(({ position, played: [move = ""], before, rules }) => ({
        position,
        move,
        before,
        rules,
      })),
    );
  /** @param {Side} side */
  const repertoire = (side) => {
    const { start = "start", rules = file.rules } = openings.find((own) => own.side === side) ?? {};
    const make = () => makeRepertoire({ side, start, rules, games: file.bytes, player: name });
    return button({}, () => act(make), say("report-repertoire", { side }));
  };
  /** @type {Side[]} */
  const sides = ["white", "black"];
  return [
    html("p", {}, html("b", {}, name), " ", say("report-tally", tally)),
    html(
      "div",
      { class: "buttons" },
      ...(recurring.length > 0
        ? [button({ class: "primary" }, () => act(practise), say("report-practise"))]
        : []),
      ...sides.filter((side) => openings.some((own) => own.side === side)).map(repertoire),
    ),
    html("h3", {}, say("report-recurring")),
    ...(recurring.length > 0
      ? recurring.map(mistakeOf)
      : [html("p", {}, say("report-nothing-recurs"))]),
    html("h3", {}, say("report-openings")),
    tableOf(openings),
  ];
}

/** @param {Recurring} mistake */
function mistakeOf({
  position,
  men,
  times,
  played,
  best,
  before,
  after,
  reasons,
  start,
  moves,
  rules,
}) {
  const title = say("report-times", {
    count: times,
    side: sideOf(position, 1),
    played: played.join(", "),
  });
  const analyse = () => act(() => openLine("analysis", { start, moves, rules }));
  return html(
    "section",
    { class: "lesson" },
    html(
      "div",
      {},
      diagram(gameOf(rules), men, {
        moves: [
          [after, played[0] ?? ""],
          [before, best[0] ?? ""],
        ],
      }),
    ),
    html("h4", {}, title),
    html(
      "div",
      { class: "stack" },
      html("p", { class: "small" }, say("report-held", { before, moves: best.join(" ") })),
      html("p", { class: "small" }, ...unbroken(allSaid(reasons))),
      html("div", { class: "buttons" }, button({}, analyse, say("analyse"))),
    ),
  );
}

/** @param {Opening[]} openings */
function tableOf(openings) {
  const counts = /** @type {const} */ (["games", "won", "drawn", "lost"]);
  /** @type {(cells: (Node | string)[], alike: Opening[]) => HTMLElement} */
  const row = (cells, alike) => {
    const sums = counts.map((count) => `${alike.reduce((sum, own) => sum + own[count], 0)}`);
    return html("tr", {}, ...[...cells, ...sums].map((cell) => html("td", {}, cell)));
  };
  /** @param {Opening} own */
  const ownRow = (own) => {
    const { start, moves, rules, side } = own;
    const analyse = () => act(() => openLine("analysis", { start, moves, rules }));
    return row([button({}, analyse, lineText(start, 1, moves) || start), colourOf(side)], [own]);
  };
  const rest = openings.slice(MOST_OPENINGS);
  const headings = [
    "report-opening",
    "report-side",
    "report-games",
    "report-won",
    "report-drawn",
    "report-lost",
  ];
  return html(
    "table",
    {},
    html("tr", {}, ...headings.map((id) => html("th", {}, say(id)))),
    ...openings.slice(0, MOST_OPENINGS).map(ownRow),
    ...(rest.length > 0 ? [row([say("report-more", { count: rest.length }), ""], rest)] : []),
  );
}
