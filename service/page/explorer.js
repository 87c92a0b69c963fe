// The explorer: one node of the stored tree at a time. Every node and every word's path has a link.

import { link } from "./address.js";
import { Refusal } from "./api.js";
import { clearBranches, showBranches } from "./branches.js";
import { lengthsView } from "./lengths.js";
import { showLookup } from "./lookup.js";
import { pagedList } from "./paging.js";
import { turnView } from "./tiles.js";
import { byId, counted, element, guesses, item, lostMark, numeral, quiet, wordView } from "./views.js";

const FIRST_LONGEST = 20;

let latestAsk;
let shownNode; // it is not drawn again, so that its lists stay as they were opened, and the focus stays in them
let lastVisit;

// What stays on show outlives the `ask` that it was drawn with.
const ask = (route, query) => latestAsk(route, query);

export async function showExplorer(strategy, { trail, word }, newAsk) {
  latestAsk = newAsk;
  const here = JSON.stringify([strategy, trail]);
  const hasMoved = lastVisit?.key === strategy.key && lastVisit.trail !== JSON.stringify(trail);
  lastVisit = { key: strategy.key, trail: JSON.stringify(trail) };
  const drawNode = async () => {
    if (here === shownNode) return;
    shownNode = null;
    await showNode(strategy, trail, hasMoved);
    shownNode = here;
  };
  await Promise.all([drawNode(), showLookup(strategy, word, ask)]);
}

async function showNode(strategy, trail, takesFocus) {
  const step = (turn, i) =>
    item(link({ trail: trail.slice(0, i) }, turnView(strategy, turn), element("span", {}, "Back to here")));
  byId("trail").replaceChildren(...trail.map(step));
  byId("node").textContent = "Loading…";
  byId("lengths").replaceChildren();
  byId("longest").replaceChildren();
  clearBranches();
  const longest = (offset, count) => ask("hardest", { turns: trail, offset, count });
  try {
    const [node, first] = await Promise.all([ask("node", { turns: trail }), longest(0, FIRST_LONGEST)]);
    byId("node").replaceChildren(...describe(strategy, trail, node));
    byId("lengths").replaceChildren(...lengthsView(strategy, node, trail.length));
    showBranches(strategy, trail, node, ask);
    showLongest(node, first, longest);
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    byId("node").replaceChildren(`${error.message} `, link({ trail: [] }, "Go to the opener."));
  }
  if (takesFocus) byId("node").focus();
}

function describe(strategy, trail, node) {
  const losses = trail.length >= strategy.max_guesses ? "past the limit: lost" : `${numeral(node.lost)} lost`;
  return [
    wordView(node.guess),
    ` is guess ${trail.length + 1}, with ${counted(node.answers, "answer")} left. `,
    node.may_win ? "It may be the answer. " : "",
    node.lost ? lostMark(losses) : "",
  ];
}

function showLongest(node, first, more) {
  const most = first[0].guesses;
  const worst = `The longest take ${guesses(most)} (${counted(node.histogram[most], "answer")}).`;
  const losses = node.lost ? ` Lost games: ${numeral(node.lost)}.` : "";
  const draw = ({ word, guesses: length, won }) => link({ word }, `${word} ${length} `, !won && lostMark());
  byId("longest").replaceChildren(
    quiet(`${worst}${losses} Each answer here, with its guesses:`),
    pagedList({ className: "chips" }, { first, total: node.answers, more, draw }),
  );
}
