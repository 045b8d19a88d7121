// A game with its side lines, and a place in it. Nothing here changes what it is given.
//
// The nodes are listed depth first, each with its ply, and the start is node 0. So a move's main
// continuation follows it directly, and the game itself is the nodes whose ply is their index.
//
//   1. d6 f4 (1... b4 2. d5) 2. d2      index  0    1   2   3   4   5
//                                       move        d6  f4  d2  b4  d5
//                                       ply    0    1   2   3   2   3

/** @import { Line, Ply, Study, Tree } from "../types.js" */

/** @type {Ply} */
const START = { ply: 0, move: "" };

/**
 * @param {Line} line
 * @param {Tree["tags"]} [tags]
 * @returns {Tree}
 */
export function treeOf({ start, moves, rules }, tags = []) {
  return { start, rules, tags, nodes: [START, ...moves.map((move, i) => ({ ply: i + 1, move }))] };
}

/** @type {(tree: Tree, index: number) => Ply} */
export const nodeAt = ({ nodes }, index) => nodes[index] ?? START;

/** @type {(tree: Tree, index: number) => boolean} */
export const isInGame = ({ nodes }, index) => nodes[index]?.ply === index;

/** @type {WeakMap<Ply[], number[]>} */
const parentLists = new WeakMap();

/**
 * The index of each node's parent. The start is its own.
 * @param {Tree} tree
 */
export function parentsOf({ nodes }) {
  const lastAt = [0];
  const parents =
    parentLists.get(nodes) ?? nodes.map(({ ply }, i) => ((lastAt[ply] = i), lastAt[ply - 1] ?? 0));
  parentLists.set(nodes, parents);
  return parents;
}

/** @type {(tree: Tree, index: number) => number} */
export const parentOf = (tree, index) => parentsOf(tree)[index] ?? 0;

/** @type {(tree: Tree, index: number) => number} Its main continuation, or else itself. */
export const nextOf = (tree, index) => (parentsOf(tree)[index + 1] === index ? index + 1 : index);

/** @type {(tree: Tree, index: number) => number} */
export function endOfLine(tree, index) {
  while (nextOf(tree, index) > index) index++;
  return index;
}

/** @type {(tree: Tree, index: number) => number} The first index past all that follows from it. */
export function endOfBranch({ nodes }, index) {
  const end = nodes.findIndex(({ ply }, i) => i > index && ply <= (nodes[index]?.ply ?? 0));
  return end < 0 ? nodes.length : end;
}

/** @type {(tree: Tree, index: number) => number[]} The nodes that lead to it, and itself. */
function pathTo(tree, index) {
  const path = [];
  for (let i = index; i > 0; i = parentOf(tree, i)) path.push(i);
  return path.reverse();
}

/** @type {(tree: Tree, index: number) => Line} */
export function lineTo(tree, index) {
  const moves = pathTo(tree, index).map((i) => nodeAt(tree, i).move);
  return { start: tree.start, moves, rules: tree.rules };
}

/** @type {(study: Tree & { at: number, half: string | null }) => Line} What stands on the board. */
export function shownLine(study) {
  const line = lineTo(study, study.at);
  return study.half ? { ...line, moves: [...line.moves, study.half] } : line;
}

/** @type {(study: Study, at: number) => Study} */
export const movedTo = (study, at) => ({ ...study, at, half: null, held: false });

/** @type {(study: Study) => number} The last move of the game that leads to the place. */
export const forkOf = (study) => pathTo(study, study.at).findLast((i) => isInGame(study, i)) ?? 0;

/** @type {WeakMap<Ply[], number[][]>} */
const childLists = new WeakMap();

/** @type {(tree: Tree, index: number) => number[]} Its main continuation comes first. */
export function childrenOf(tree, index) {
  if (!childLists.has(tree.nodes)) {
    /** @type {number[][]} */
    const lists = tree.nodes.map(() => []);
    parentsOf(tree).forEach((parent, i) => i > 0 && lists[parent]?.push(i));
    childLists.set(tree.nodes, lists);
  }
  return childLists.get(tree.nodes)?.[index] ?? [];
}

/** @type {(tree: Tree, index: number, move: string) => number[]} A game's last move may be there twice. */
const childrenWith = (tree, index, move) =>
  childrenOf(tree, index).filter((child) => nodeAt(tree, child).move === move);

/**
 * Follows some moves as far as the tree has them.
 * @param {Tree} tree
 * @param {string[]} moves
 */
export function nodeAfter(tree, moves) {
  let places = [0];
  let plies = 0;
  for (const move of moves) {
    const next = places.flatMap((place) => childrenWith(tree, place, move));
    if (next.length === 0) break;
    places = next;
    plies++;
  }
  return { at: places[0] ?? 0, plies };
}

/** @type {(tree: Tree) => string | undefined} */
export const resultOf = (tree) => tagOf(tree, "Result").match(/^(1-0|0-1|1\/2-1\/2)$/)?.[0];

/** @type {(study: Study) => boolean} Whether its game is as it was played, which no further move may join. */
export const isClosed = (study) => !!(study.played || resultOf(study));

/** @type {(study: Study, move: string) => Study} With a move after the others of its place. */
function added(study, move) {
  const end = endOfBranch(study, study.at);
  const nodes = study.nodes.toSpliced(end, 0, { ply: nodeAt(study, study.at).ply + 1, move });
  return movedTo({ ...study, nodes }, end);
}

/**
 * Follows a whole move if the tree has it, and adds it after the others if not. Play that goes on from the
 * end of a closed game is a side line, which gives the last move again.
 * @type {(study: Study, move: string) => Study}
 */
export function played(study, move) {
  const { at, half } = study;
  const last = nodeAt(study, at).move;
  const isAtEnd = at > 0 && isClosed(study) && at === endOfLine(study, 0);
  // A record may stop between a mill and its capture.
  if (move.startsWith("x") && !half && at > 0)
    return isAtEnd
      ? played(movedTo(study, at - 1), last + move)
      : annotated(study, { move: last + move });
  const whole = (half ?? "") + move;
  if (isAtEnd) {
    const [, twin] = childrenWith(study, at - 1, last);
    return played(twin ? movedTo(study, twin) : added(movedTo(study, at - 1), last), whole);
  }
  const [known] = childrenWith(study, at, whole);
  return known ? movedTo(study, known) : added(study, whole);
}

/** @type {(study: Study, change: Partial<Ply>) => Study} */
export const annotated = (study, change) => ({
  ...study,
  nodes: study.nodes.with(study.at, { ...nodeAt(study, study.at), ...change }),
});

/** @type {(study: Study) => number | undefined} The first move of the side line that the place is in. */
const headOf = (study) => pathTo(study, study.at).findLast((i) => parentOf(study, i) !== i - 1);

/** @type {(study: Study) => Study} A result holds only for the game as it was played. */
const withoutResult = (study) => ({
  ...study,
  tags: study.tags.filter(([name]) => name !== "Result"),
});

/**
 * The side line of the place changes places with the line that it leaves.
 * @type {(study: Study) => Study}
 */
export function promoted(study) {
  const head = headOf(study);
  if (head === undefined) return study;
  const nodes = [...study.nodes];
  const first = parentOf(study, head) + 1;
  const line = nodes.splice(head, endOfBranch(study, head) - head);
  const old = nodeAt(study, first);
  const own = nodeAt(study, head);
  // A line that went on from the game's end now has its last move only once.
  const isTwin = old.move === own.move && nextOf(study, first) === first;
  const comment = [old.comment, own.comment].filter(Boolean).join("\n");
  if (isTwin) line[0] = { ...own, ...old, comment };
  nodes.splice(first, Number(isTwin), ...line);
  return movedTo(
    { ...(isInGame(study, first) ? withoutResult(study) : study), nodes },
    first + study.at - head,
  );
}

/** @type {(study: Study) => Study} Without the move at the place, and all that follows from it. */
export function pruned(study) {
  const nodes = study.nodes.toSpliced(study.at, endOfBranch(study, study.at) - study.at);
  const rest = isInGame(study, study.at) ? withoutResult(study) : study;
  return movedTo({ ...rest, nodes }, parentOf(study, study.at));
}

/** @type {(tree: Tree, name: string) => string} */
export const tagOf = ({ tags }, name) => tags.find(([tag]) => tag === name)?.[1] ?? "";
