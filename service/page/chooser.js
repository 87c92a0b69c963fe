// The menu of strategies, and the figures of the chosen one.

import { go, place, respell } from "./address.js";
import { Refusal, request, showTrouble } from "./api.js";
import { setAside } from "./guide.js";
import { keep, kept } from "./storage.js";
import { byId, counted, element, guesses, isWeighted, lossCost } from "./views.js";

// In the menu's order. Each is short enough for a phone.
const SHIPPED = {
  nyt: "Today's Wordle (NYT)",
  "nyt-hard": "Today's Wordle, hard mode",
  wordle: "Original Wordle",
  "wordle-hard": "Original Wordle, hard mode",
  distle: "Distle, English",
};
const EVERYDAY = "nyt";
const LAST_CHOICE = "strategy";

let strategies = [];
let shown;

const named = (name) => strategies.find((each) => each.key === name || each.aliases.includes(name));
const isShipped = (name) => Object.hasOwn(SHIPPED, name);

export const hasStrategies = () => strategies.length > 0;

// Returns whether they have changed, as they do after a build.
export async function readStrategies(signal) {
  const latest = await request("", { signal });
  if (JSON.stringify(latest) === JSON.stringify(strategies)) return false;
  strategies = latest;
  fillMenu();
  return true;
}

function fillMenu() {
  const shipped = Object.entries(SHIPPED).map(([name, label]) => new Option(label, name));
  const own = strategies.flatMap(({ aliases, label, key }) => {
    if (!aliases.length) return [new Option(label, key)];
    return aliases.filter((name) => !isShipped(name)).map((name) => new Option(name));
  });
  byId("strategy").replaceChildren(element("optgroup", { label: "Built in" }, ...shipped));
  if (own.length) byId("strategy").append(element("optgroup", { label: "Your strategies" }, ...own));
}

// The address is made to name it, so that a shared link does not depend on its reader's last choice.
export async function chosenStrategy(signal) {
  if (!place().strategy) {
    const isFreshVisit = !place().turns.length && !place().trail.length;
    respell({ strategy: isFreshVisit && named(kept(LAST_CHOICE)) ? kept(LAST_CHOICE) : EVERYDAY });
  }
  return named(place().strategy) ?? lookUp(place().strategy, signal);
}

// The service knows the other ways to name one, such as the start of its key.
async function lookUp(typed, signal) {
  try {
    const found = await request(`/${encodeURIComponent(typed)}`, { signal });
    respell({ strategy: found.key });
    return found;
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    showTrouble(new Error(`${error.message} Today's Wordle is shown instead.`));
    return named(EVERYDAY);
  }
}

export function showChoice(strategy) {
  shown = strategy;
  const name = strategy.aliases.includes(place().strategy) ? place().strategy : strategy.alias;
  byId("strategy").value = name ?? strategy.key;
  byId("settings").textContent = isShipped(name) ? "" : strategy.title;
  byId("figures").textContent = figuresOf(strategy);
}

function figuresOf(strategy) {
  const size = `${counted(strategy.answers, "answer")}, and ${guesses(strategy.max_guesses)} to find one`;
  const weights = isWeighted(strategy) ? ", weighted by each answer's chance" : "";
  const losses = strategy.lost
    ? `It loses ${counted(strategy.lost, "game")}, and a loss counts as ${guesses(lossCost(strategy))}`
    : "It loses no game";
  const scope = strategy.fixed_opener ? " for its opener" : "";
  const proof = strategy.optimal
    ? `proved optimal${scope}`
    : `not proved optimal${scope}; the lower bound is ${(strategy.lower_bound / strategy.weight).toFixed(4)}`;
  return `${size}. The mean is ${strategy.mean.toFixed(4)}${weights}: ${proof}. ${losses}.`;
}

// The turns stay if they could be played in the new game too. If not, they can be brought back.
byId("strategy").onchange = ({ target }) => {
  const next = named(target.value);
  const isAlike = shown?.game === next.game && shown?.length === next.length;
  keep(LAST_CHOICE, target.value);
  go({ strategy: target.value, trail: [], ...(isAlike ? {} : { ...setAside(), word: null }) });
};
