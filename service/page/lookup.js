// The path that the tree takes to one word.

import { go, link } from "./address.js";
import { Refusal } from "./api.js";
import { turnView } from "./tiles.js";
import { byId, element, guesses, item, lostMark, numeral, warning } from "./views.js";

let shownWord = null;
let shownPath;

export async function showLookup(strategy, word, ask) {
  const isNewWord = word !== shownWord;
  if (isNewWord) byId("sought").value = word ?? "";
  shownWord = word;
  byId("clear").disabled = !word;

  const wanted = JSON.stringify([strategy, word]);
  if (wanted === shownPath) return;
  shownPath = null;
  byId("path").replaceChildren();
  if (word) byId("path").replaceChildren(...(await pathOrNearest(strategy, word, ask)));
  shownPath = wanted;
  if (word && isNewWord) byId("path").scrollIntoView({ block: "nearest" });
}

async function pathOrNearest(strategy, word, ask) {
  try {
    return pathView(strategy, await ask("path", { word }));
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    if (!error.suggestion) return [warning(error.message)];
    const nearest = await ask("path", { word: error.suggestion });
    return [warning(`${error.message} The nearest is ${nearest.word}.`), ...pathView(strategy, nearest)];
  }
}

// Each turn has the answers that are left after its feedback, and leads to the node where they are.
function pathView(strategy, { word, path, won }) {
  const turns = path.map(({ guess, feedback }) => ({ guess, feedback }));
  const step = (turn, i) => {
    const next = path[i + 1];
    const content = [turnView(strategy, turn), element("span", {}, next ? `${numeral(next.remaining)} left` : "found")];
    return item(next ? link({ trail: turns.slice(0, i + 1) }, ...content) : element("div", {}, ...content));
  };
  return [
    element("p", {}, `${word} takes ${guesses(path.length)}. `, !won && lostMark()),
    element("ol", { className: "links" }, ...turns.map(step)),
  ];
}

byId("lookup").onsubmit = (event) => {
  event.preventDefault();
  go({ word: byId("sought").value.trim() });
};
byId("clear").onclick = () => {
  byId("sought").focus();
  go({ word: null });
};
