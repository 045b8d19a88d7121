// Opens the view that the address names, and draws the page from the state.

import { scenes } from "./api.js";
import { renderBoard } from "./board/board.js";
import { listenToBoard } from "./board/input.js";
import { renderSeats } from "./board/seats.js";
import { keepingFocus } from "./controls.js";
import { find, findAll, set, write } from "./dom.js";
import { gameOf } from "./games.js";
import { renderMessages } from "./messages.js";
import { catchUp, catchUpWith } from "./queue.js";
import { renderWith, showsBlue, state, tell, update } from "./state.js";
import { save } from "./storage.js";
import { followLink } from "./study/opening.js";
import { renderTables } from "./tables.js";
import { listenToToolbar, renderToolbar } from "./toolbar.js";
import { analysis } from "./views/analysis.js";
import { play } from "./views/play.js";
import { practice } from "./views/practice.js";
import { review } from "./views/review.js";
import { rules } from "./views/rules.js";
import { asSide, colourOf } from "./words.js";

/** @import { Stage } from "./types.js" */

const views = new Map(Object.entries({ play, analysis, review, practice, rules }));
const openView = () => views.get(state.view) ?? play;

/** @type {Stage} What is on the screen. It stays, dimmed, until the next scene has come. */
let shown = { scene: null, status: "" };

let knowsOfStorage = false;

function currentStage() {
  const view = openView();
  const line = view.line();
  const scene = line && scenes.known(line);
  return scene ? { ...view.stage(scene), line } : { scene: null, status: "", line };
}

/** @param {string} address */
function follow(address) {
  const [name = "", link] = new URL(address).hash.slice(1).split("?");
  update({ view: views.has(name) ? name : "play", notice: null, picked: null, heading: "rest" });
  if (name === "analysis" && link) followLink(new URLSearchParams(link));
  else catchUp();
}

function render() {
  const view = openView();
  const stage = currentStage();
  const isStale = !stage.scene && !!stage.line;
  shown = isStale ? { ...shown, values: [], arrow: null, mistake: undefined } : stage;
  set(document.body, { "data-colours": showsBlue() ? "blue" : "records", "data-open": state.view });
  set(find("main"), { "aria-busy": `${state.busy && !state.asking}`, "data-stale": isStale });
  for (const link of findAll("nav a")) {
    set(link, { "aria-current": link.getAttribute("href") === `#${state.view}` && "page" });
  }
  for (const part of findAll("[data-view]")) {
    part.hidden = !part.dataset.view?.split(" ").includes(state.view);
  }
  for (const name of findAll("[data-name]")) write(name, colourOf(asSide(name.dataset.name ?? "")));
  renderToolbar(view.rules());
  const game = gameOf(shown.scene?.rules ?? view.rules());
  document.title = `merels: ${game.title}`;
  renderSeats(shown, game);
  renderBoard(shown, game);
  renderMessages(shown);
  renderTables(view.rules());
  view.render();
  if (!save() && !knowsOfStorage) {
    knowsOfStorage = true;
    tell("This browser does not keep your work over a reload. Copy what you want to keep.");
  }
}

renderWith(() => keepingFocus(render));
catchUpWith(() => openView().catchUp());
listenToToolbar(openView);
listenToBoard({ shown: () => shown, current: currentStage });
addEventListener("hashchange", ({ newURL }) => follow(newURL));
addEventListener("focus", () => {
  if (!state.following) return;
  update({ following: false });
  catchUp();
});
follow(location.href);
