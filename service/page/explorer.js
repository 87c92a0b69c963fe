// The explorer: one node of the stored tree at a time. Every node and every word's path has a link.

import { go, linkTo } from "./address.js";
import { Refusal } from "./api.js";
import {
  byId,
  counted,
  editsView,
  element,
  guesses,
  lostMark,
  quiet,
  turnView,
  usesTiles,
  warning,
  wordView,
} from "./views.js";

const AT_ONCE = 12; // branches, so that a keyboard can get past them; a Distle opener has thousands
const HARDEST = 20;

let shownNode;

const link = (changes, ...content) => element("a", { href: linkTo(changes) }, ...content);
const item = (...content) => element("li", {}, ...content);

export async function showExplorer(strategy, { trail, word }, ask) {
  const here = `${strategy.key} ${JSON.stringify(trail)}`;
  const hasMoved = here !== shownNode && shownNode?.startsWith(strategy.key);
  if (here !== shownNode) clearNode();
  shownNode = here;
  const steps = trail.map((turn, i) =>
    item(link({ trail: trail.slice(0, i) }, turnView(strategy, turn), element("span", {}, "Back to here"))),
  );
  byId("trail").replaceChildren(...steps);
  await Promise.all([showPath(strategy, word, ask), showNode(strategy, trail, ask)]);
  if (hasMoved) byId("node").focus();
}

// Nothing of another node or strategy stays on show while this one is asked for.
function clearNode() {
  byId("node").textContent = "Loading…";
  byId("filter").value = "";
  for (const part of [byId("histogram").tBodies[0], byId("children"), byId("hardest"), byId("path")])
    part.replaceChildren();
  byId("more-children").hidden = true;
}

async function showNode(strategy, trail, ask) {
  let node, hardest;
  try {
    [node, hardest] = await Promise.all([
      ask("node", { turns: trail }),
      ask("hardest", { turns: trail, count: HARDEST }),
    ]);
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    return byId("node").replaceChildren(`${error.message} `, link({ trail: [] }, "Go to the opener."));
  }
  byId("node").replaceChildren(
    wordView(node.guess),
    ` is guess ${trail.length + 1}: ${counted(node.answers, "answer")}, ${node.expected.toFixed(3)} guesses expected. `,
    node.may_win ? "It may be the answer. " : "",
    node.lost
      ? lostMark(
          trail.length >= strategy.max_guesses ? "past the limit: lost" : `${node.lost.toLocaleString("en")} lost`,
        )
      : "",
  );
  showHistogram(node.histogram, strategy.max_guesses);
  showHardest(hardest, node.histogram);
  byId("narrow").hidden = node.children.length <= AT_ONCE;
  byId("filter").oninput = () => showBranches(strategy, trail, node, AT_ONCE);
  byId("filter").oninput();
}

function showBranches(strategy, trail, node, count) {
  const typed = byId("filter").value.toLowerCase().replace(/[\s,]/g, "");
  const isExact = (branch) => branch.feedback.toLowerCase() === typed;
  const fitting = node.children.filter((it) =>
    [it.feedback.toLowerCase(), it.guess].some((text) => text.startsWith(typed)),
  );
  fitting.sort((a, b) => isExact(b) - isExact(a));
  const branch = ({ feedback, guess, answers, lost }) => {
    const turn = { guess: node.guess, feedback };
    const shown = usesTiles(strategy) ? turnView(strategy, turn) : editsView(feedback);
    const outcome = [
      `${counted(answers, "answer")} → `,
      element("strong", {}, guess),
      " ",
      lost && lostMark(`${lost} lost`),
    ];
    return item(link({ trail: [...trail, turn] }, shown, element("span", {}, ...outcome)));
  };
  const none = typed && !fitting.length ? [item("No branch fits that.")] : [];
  byId("children").replaceChildren(...fitting.slice(0, count).map(branch), ...none);
  const more = byId("more-children");
  more.hidden = fitting.length <= count;
  more.textContent = `Show more of the ${fitting.length.toLocaleString("en")} branches`;
  more.onclick = () => {
    showBranches(strategy, trail, node, 4 * count);
    byId("children").children[count].firstChild.focus();
  };
}

function showHistogram(histogram, limit) {
  const most = Math.max(...Object.values(histogram));
  const rows = Object.entries(histogram).map(([length, games]) => {
    const bar = element("div", { className: length > limit ? "bar late" : "bar" });
    bar.style.width = `${(100 * games) / most}%`;
    const heading = element("th", { scope: "row" }, length, " ", length > limit && lostMark());
    return element(
      "tr",
      {},
      heading,
      element("td", {}, bar),
      element("td", { className: "count" }, games.toLocaleString("en")),
    );
  });
  byId("histogram").tBodies[0].replaceChildren(...rows);
}

function showHardest(hardest, histogram) {
  const least = hardest.at(-1).guesses;
  const asLong = Object.entries(histogram).reduce((sum, [length, games]) => sum + games * (length >= least), 0);
  const chip = ({ word, guesses: length, won }) => item(link({ word }, `${word} ${length} `, !won && lostMark()));
  byId("hardest").replaceChildren(
    quiet(`${hardest.length} of the ${counted(asLong, "answer")} here with ${guesses(least)} or more:`),
    element("ul", { className: "chips" }, ...hardest.map(chip)),
  );
}

async function showPath(strategy, word, ask) {
  const isNew = byId("path").dataset.word !== (word ?? "");
  byId("sought").value = byId("path").dataset.word = word ?? "";
  if (!word) return byId("path").replaceChildren();
  try {
    const found = await ask("path", { word });
    const turns = found.path.map(({ guess, feedback }) => ({ guess, feedback }));
    const step = ({ remaining }, i) =>
      item(
        link(
          { trail: turns.slice(0, i) },
          turnView(strategy, turns[i]),
          element("span", {}, counted(remaining, "answer")),
        ),
      );
    byId("path").replaceChildren(
      element("p", {}, `${found.word} takes ${guesses(found.guesses)}. `, !found.won && lostMark()),
      element("ol", { className: "links" }, ...found.path.map(step)),
    );
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    byId("path").replaceChildren(warning(error.message));
  }
  if (isNew) byId("path").scrollIntoView({ block: "nearest" });
}

byId("lookup").onsubmit = (event) => {
  event.preventDefault();
  go({ word: byId("sought").value.trim() });
};
byId("narrow").onsubmit = (event) => {
  event.preventDefault();
  byId("children").querySelector("a")?.click();
};
