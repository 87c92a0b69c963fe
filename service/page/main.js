// The frame of the page: which strategy, and which view.

import { follow, go, linkTo, place } from "./address.js";
import { request, showTrouble } from "./api.js";
import { showExplorer } from "./explorer.js";
import { setAside, showGuide } from "./guide.js";
import { byId, counted, element } from "./views.js";

// In the menu's order, which starts with the everyday game.
const SHIPPED = {
  nyt: "Today's Wordle (New York Times)",
  "nyt-hard": "Today's Wordle (New York Times), hard mode",
  wordle: "Original Wordle",
  "wordle-hard": "Original Wordle, hard mode",
  distle: "Distle, English",
};

let strategies;
let asking = new AbortController();

const nameOf = (strategy) => strategy.alias ?? strategy.key;
const named = (name) => strategies.find((each) => [nameOf(each), each.key].includes(name));
const chosen = () => named(place().strategy) ?? named(byId("strategy").options[0].value);

function fillMenu() {
  const group = (label, options) => options.length && element("optgroup", { label }, ...options);
  const shipped = Object.entries(SHIPPED).filter(([name]) => named(name));
  const own = strategies.filter((each) => !Object.hasOwn(SHIPPED, each.alias));
  const groups = [
    group(
      "Built in",
      shipped.map(([name, label]) => new Option(label, name)),
    ),
    group(
      "Your strategies",
      own.map((each) => new Option(each.label, nameOf(each))),
    ),
  ];
  byId("strategy").replaceChildren(...groups.filter(Boolean));
}

function showFrame(strategy, isExploring) {
  const scope = strategy.fixed_opener ? " for its opener" : "";
  const proof = strategy.optimal
    ? `proved optimal${scope}`
    : `not proved${scope}; lower bound ${(strategy.lower_bound / strategy.weight).toFixed(4)}`;
  byId("strategy").value = nameOf(strategy);
  byId("figures").textContent =
    `${counted(strategy.answers, "answer")}, limit ${strategy.max_guesses}. ` +
    `It scores ${strategy.mean.toFixed(4)} a game and loses ${strategy.lost.toLocaleString("en")}: ${proof}.`;
  for (const [view, isShown] of [
    ["play", !isExploring],
    ["explore", isExploring],
  ]) {
    byId(view).hidden = !isShown;
    byId(`to-${view}`).href = linkTo({ view: view === "play" ? null : view });
    byId(`to-${view}`).ariaCurrent = isShown ? "page" : null;
  }
}

async function show() {
  asking.abort();
  const { signal } = (asking = new AbortController());
  showTrouble(null);
  try {
    if (!strategies) {
      strategies = await request("", { signal });
      fillMenu();
    }
    const [strategy, here] = [chosen(), place()];
    if (here.strategy && !named(here.strategy)) {
      showTrouble(new Error("This service does not have the strategy that the link names, so another is shown."));
    }
    showFrame(strategy, here.view === "explore");
    const ask = (route, query) => request(`/${strategy.key}/${route}`, { ...query, signal });
    await (here.view === "explore" ? showExplorer : showGuide)(strategy, here, ask);
  } catch (error) {
    showTrouble(error);
  }
}

// The turns stay if they could be played in the new game too. If not, they can be brought back.
byId("strategy").onchange = ({ target }) => {
  const [from, to] = [chosen(), named(target.value)];
  const game = from.game === to.game && from.length === to.length ? {} : setAside();
  go({ strategy: target.value, trail: [], word: null, ...game });
};
byId("retry").onclick = show;
follow(show);
