// Opens the view that the address names, and draws the page from the state.

import { renderBoard } from "./board/board.js";
import { listenToBoard } from "./board/input.js";
import { renderSeats } from "./board/seats.js";
import { renderPaste } from "./dialogs.js";
import { find, findAll, onClick, set, write } from "./dom.js";
import { renderWith, showsBlue, state, update, usualRules } from "./state.js";
import { save } from "./storage.js";
import { renderTables } from "./tables.js";
import { stop } from "./task.js";
import { listenToToolbar, renderToolbar } from "./toolbar.js";
import { analysis } from "./views/analysis.js";
import { play, restoreGame } from "./views/play.js";
import { practice } from "./views/practice.js";
import { review } from "./views/review.js";
import { asSide, sentence, colourOf, lastMoveText, plies } from "./words.js";

/** @import { Rules, Stage, View } from "./types.js" */

const WARNING_PLIES = 20;

/** @type {View} */
const rulesPage = { ...play, open: stop, render() {}, rules: usualRules };
const views = new Map(Object.entries({ play, analysis, review, practice, rules: rulesPage }));
const openView = () => views.get(state.view) ?? play;

function followAddress() {
  const [name = "", link] = location.hash.slice(1).split("?");
  update({ view: views.has(name) ? name : "play" });
  openView().open(new URLSearchParams(link));
}

function render() {
  const view = openView();
  const stage = view.stage();
  set(document.body, { "data-colours": showsBlue() ? "blue" : "records", "data-open": state.view });
  set(find("main"), { "aria-busy": `${state.busy}` });
  for (const link of findAll("nav a")) {
    set(link, { "aria-current": link.getAttribute("href") === `#${state.view}` && "page" });
  }
  for (const panel of findAll("[data-view]")) panel.hidden = panel.dataset.view !== state.view;
  for (const name of findAll("[data-name]")) write(name, colourOf(asSide(name.dataset.name ?? "")));
  renderToolbar(view.rules());
  renderSeats(stage);
  renderBoard(stage);
  renderStatus(stage, view.rules());
  renderNotice();
  renderPaste();
  renderTables(view.rules());
  view.render();
  save();
}

/**
 * @param {Stage} stage
 * @param {Rules} rules
 */
function renderStatus({ scene, status }, { draw_after: limit }) {
  write(find("#last-move"), scene ? lastMoveText(scene) : "");
  write(find("#status"), status);
  const quiet = scene?.counter ?? 0;
  const left = (limit ?? Infinity) - quiet;
  const warns = quiet > 0 && left > 0 && left <= WARNING_PLIES && !scene?.over;
  const count = `Quiet plies ${quiet}${limit === null ? "" : `\u00a0/\u00a0${limit}`}`;
  const counter = set(find("#counter"), { "data-warns": warns });
  write(counter, warns ? `${count}\nDraw in ${plies(left)}` : count);
}

function renderNotice() {
  const { notice } = state;
  set(find("#notice"), { "data-kind": notice?.kind });
  write(find("#notice p"), sentence(notice?.text ?? ""));
  set(find("#retry"), { hidden: !notice?.retry });
}

renderWith(render);
listenToToolbar(openView);
listenToBoard(() => openView().stage());
onClick("#retry", () => state.notice?.retry?.());
restoreGame(() => {
  addEventListener("hashchange", followAddress);
  followAddress();
});
