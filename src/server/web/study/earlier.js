// The list of the studies that this browser keeps.

import { confirmed } from "../dialogs.js";
import { button, find, html, onClick } from "../dom.js";
import { language } from "../language.js";
import { numberOf } from "../lines.js";
import { act } from "../queue.js";
import { state, tell } from "../state.js";
import { say } from "../words.js";
import { forget, resume, savedStudies } from "./saved.js";
import { endOfLine, tagOf } from "./tree.js";

/** @import { Study } from "../types.js" */

const dialog = find("#earlier", HTMLDialogElement);

/** @param {Study} study */
export function titleOf(study) {
  const players = [tagOf(study, "White"), tagOf(study, "Black")].filter(Boolean).join(" – ");
  const end = endOfLine(study, 0);
  const opening = study.nodes.slice(1, Math.min(end, 4) + 1).map(({ move }) => move);
  const kind = study.drill && say("drill-title", { side: study.drill.side });
  const number = end > 0 ? numberOf(study.start, end) : 0;
  const time = new Date(study.used).toLocaleString(language, {
    dateStyle: "medium",
    timeStyle: "short",
  });
  return [
    html("b", {}, [kind, players || opening.join(" ") || study.start].filter(Boolean).join(": ")),
    html("small", {}, say("study-length", { number, time })),
  ];
}

/** @param {Study} study */
function rowOf(study) {
  const reopen = () => {
    dialog.close();
    // Another tab may have changed it since the list was made.
    act(() => resume(savedStudies().find(({ id }) => id === study.id) ?? study));
  };
  const remove = async () => {
    const words = {
      title: say("ask-delete-study"),
      detail: say("delete-study-detail"),
      yes: say("delete"),
    };
    if (!(await confirmed(words))) return;
    forget(study);
    row.remove();
  };
  const row = html(
    "li",
    { class: "buttons" },
    button({ type: "button" }, reopen, ...titleOf(study)),
    button({ type: "button" }, remove, say("delete")),
  );
  return row;
}

onClick("#open-earlier", () =>
  act(() => {
    const others = savedStudies().filter(({ id }) => id !== state.study?.id);
    if (others.length === 0) return tell(say("earlier-none"));
    find("#earlier ul").replaceChildren(...others.map(rowOf));
    dialog.showModal();
  }),
);
