// Opens the view that the address names, and draws the page from the state.

import { scenes } from "./api.js";
import "./backup.js";
import { renderBoard } from "./board/board.js";
import { listenToBoard } from "./board/input.js";
import { renderSeats } from "./board/seats.js";
import { keepingFocus } from "./controls.js";
import { closeDialogs } from "./dialogs.js";
import { find, findAll, set } from "./dom.js";
import { FACTS, IS_BARE, gameOf } from "./facts.js";
import { renderLabels } from "./labels.js";
import { renderMessages } from "./messages.js";
import { catchUp, catchUpWith } from "./queue.js";
import { renderWith, showsBlue, state, update } from "./state.js";
import { save } from "./storage.js";
import { followEntry, renderAddress } from "./study/address.js";
import { renderTables } from "./tables.js";
import { listenToToolbar, renderToolbar } from "./toolbar.js";
import { analysis } from "./views/analysis.js";
import { drill } from "./views/drill.js";
import { renderEditor } from "./views/editor.js";
import { play } from "./views/play.js";
import { practice } from "./views/practice.js";
import { expectPuzzle } from "./views/puzzle-link.js";
import { review } from "./views/review.js";
import { rules } from "./views/rules.js";
import { renderSeason } from "./views/season.js";

/** @import { Stage } from "./types.js" */

const views = new Map(Object.entries({ play, analysis, review, practice, drill, rules }));
const openView = () => views.get(state.view) ?? play;

/** @type {Stage} What is on the screen. It stays, dimmed, until the next scene has come. */
let shown = { scene: null, status: "" };

function currentStage() {
  const view = openView();
  const line = view.line();
  const scene = line && scenes.known(line);
  return scene ? { ...view.stage(scene), line } : { scene: null, status: "", line };
}

function followAddress() {
  const [name = "", link] = location.hash.slice(1).split("?");
  closeDialogs();
  update({ view: views.has(name) ? name : "play", notice: null, picked: null, heading: "rest" });
  expectPuzzle(name === "practice" ? link : undefined);
  followEntry(name === "analysis" ? link : undefined);
}

/** @type {unknown} The scene under which the notice first stood. */
let sceneOfNotice = null;
let lastNotice = state.notice;

/** @param {Stage} stage */
function dropPassingNotice({ scene }) {
  if (state.notice !== lastNotice) sceneOfNotice = scene;
  if (state.notice?.isPassing && scene !== sceneOfNotice) update({ notice: null });
  lastNotice = state.notice;
}

function render() {
  const view = openView();
  const stage = currentStage();
  const isStale = !stage.scene && !!stage.line;
  shown = isStale ? { ...shown, values: [], arrow: null, mistake: undefined } : stage;
  dropPassingNotice(stage);
  set(document.body, { "data-colours": showsBlue() ? "blue" : "records", "data-open": state.view });
  set(find("main"), { "aria-busy": `${state.busy && !state.asking}`, "data-stale": isStale });
  for (const link of findAll("nav a")) {
    const isCurrent = link.getAttribute("href") === `#${view.tab ?? state.view}`;
    set(link, { "aria-current": isCurrent && "page" });
  }
  for (const part of findAll("[data-view]")) {
    part.hidden = !part.dataset.view?.split(" ").includes(state.view);
  }
  renderLabels(view.rules());
  renderToolbar(view.rules());
  const game = gameOf(shown.scene?.rules ?? view.rules());
  renderSeats(shown, game);
  renderBoard(shown, game);
  renderMessages(shown);
  if (!IS_BARE) renderTables(view.rules());
  renderEditor(view === analysis);
  view.render();
  renderSeason(view === analysis || view === review);
  if (view.showsStudy) renderAddress();
  set(find("#unkept"), { hidden: save() });
}

set(document.body, { "data-bare": IS_BARE, "data-site": !!FACTS.site });
set(find("#whole-page"), { href: Object.assign(new URL(location.href), { search: "" }).href });
renderWith(() => keepingFocus(render));
catchUpWith(() => openView().catchUp());
listenToToolbar(openView);
listenToBoard({ shown: () => shown, current: currentStage });
// A link to another view fires this too.
addEventListener("popstate", followAddress);
// The view that is open would only get a second entry in the history.
find("nav").addEventListener("click", (event) => {
  const link = event.target instanceof Element && event.target.closest("a");
  if (link && link.hash === `#${state.view}`) event.preventDefault();
});
addEventListener("focus", () => {
  if (!state.following) return;
  update({ following: false });
  catchUp();
});
followAddress();
