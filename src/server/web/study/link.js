// Links to a study. They hold all of it with its rules, so any server can open them.
//
// `moves` lists the tree's nodes in order. A side line begins with its ply, as in `d6 f4 2:b4 d5`.

import { FACTS } from "../facts.js";
import { ruleParams, rulesIn } from "../lines.js";
import { parentOf } from "./tree.js";

/** @import { Ply, Rules, Study, Tree } from "../types.js" */

/**
 * Equal for equal trees.
 * @param {Tree} tree
 */
export function paramsOf(tree) {
  const { start, rules, tags, nodes } = tree;
  const words = nodes.map(({ ply, move }, i) =>
    parentOf(tree, i) < i - 1 ? `${ply}:${move}` : move,
  );
  const notes = nodes.flatMap(({ mark = "", comment = "" }, i) =>
    mark || comment ? [[i, mark, comment]] : [],
  );
  // This rule comes last, so a link that has it has not been cut short.
  const { repetition = "", ...others } = ruleParams(rules);
  return new URLSearchParams({
    position: start,
    moves: words.slice(1).join(" "),
    ...(notes.length > 0 && { notes: JSON.stringify(notes) }),
    ...(tags.length > 0 && { tags: JSON.stringify(tags) }),
    ...others,
    repetition,
  });
}

/**
 * @param {Study} study
 * @param {boolean} whiteAndBlack
 */
export function linkTo(study, whiteAndBlack) {
  const params = paramsOf(study);
  if (study.at < study.nodes.length - 1) params.set("ply", `${study.at}`);
  if (study.half) params.set("half", study.half);
  if (study.played) params.set("played", "true");
  if (!whiteAndBlack) params.set("colours", "blue");
  return new URL(`#analysis?${params}`, location.href).href;
}

/**
 * The markup that shows a link's board in another page.
 * @param {string} link
 */
export function frameOf(link) {
  const address = Object.assign(new URL(link), { search: "bare" }).href.replaceAll("&", "&amp;");
  const style = "border: 0; max-width: 100%";
  return `<iframe src="${address}" title="merels" width="420" height="620" style="${style}"></iframe>`;
}

/**
 * The server has yet to check the tree. This throws if the notes or the tags are spoilt.
 * @param {URLSearchParams} link
 * @param {Rules} usual For what the link leaves out.
 */
export function readLink(link, usual) {
  // The page's own links name each switch that existed when they were made.
  const { draw_after, repetition } = usual;
  const assumed = link.has("flying") ? { ...FACTS.defaults, draw_after, repetition } : usual;
  const rules = rulesIn(link, assumed);
  /** @type {Ply[]} */
  const nodes = [{ ply: 0, move: "" }];
  let ply = 0;
  for (const word of (link.get("moves") ?? "").replaceAll(" x", "x").match(/\S+/g) ?? []) {
    const [move = "", head] = word.split(":").reverse();
    nodes.push({ ply: (ply = Number(head ?? ply + 1)), move });
  }
  for (const [i, mark, comment] of JSON.parse(link.get("notes") ?? "[]")) {
    Object.assign(nodes[i] ?? {}, { mark, comment });
  }
  const tags = JSON.parse(link.get("tags") ?? "[]");
  const at = Number.parseInt(link.get("ply") ?? "");
  return {
    tree: { start: link.get("position") ?? "start", rules, tags, nodes },
    at: nodes[at] ? at : nodes.length - 1,
    half: link.get("half"),
    played: link.has("played"),
    whiteAndBlack: link.get("colours") !== "blue",
    mayBeCut: link.has("moves") && !/^(true|false)$/.test(link.get("repetition") ?? ""),
  };
}
