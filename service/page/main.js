// The frame of the page: which strategy, and which view.

import { follow, linkTo, place, refreshLinks } from "./address.js";
import { request, showTrouble } from "./api.js";
import { chosenStrategy, hasStrategies, readStrategies, showChoice } from "./chooser.js";
import { showExplorer } from "./explorer.js";
import { showGuide } from "./guide.js";
import { resetSharing } from "./sharing.js";
import { byId } from "./views.js";

let asking = new AbortController();

const isExploring = () => place().view === "explore";

function showTabs() {
  for (const view of ["play", "explore"]) {
    const isShown = isExploring() === (view === "explore");
    byId(view).hidden = !isShown;
    byId(`to-${view}`).href = linkTo({ view: view === "play" ? null : view });
    byId(`to-${view}`).ariaCurrent = isShown ? "page" : null;
  }
}

async function show() {
  asking.abort();
  asking = new AbortController();
  const { signal } = asking;
  showTrouble(null);
  showTabs(); // before anything is asked, so that the word's box is there to type in
  resetSharing();
  refreshLinks();
  try {
    if (hasStrategies()) followBuilds();
    else await readStrategies(signal);
    const strategy = await chosenStrategy(signal);
    showTabs(); // the address now names the strategy
    showChoice(strategy);
    const ask = (route, query) => request(`/${strategy.key}/${route}`, { ...query, signal });
    await (isExploring() ? showExplorer : showGuide)(strategy, place(), ask);
  } catch (error) {
    showTrouble(error);
  }
}

function followBuilds() {
  readStrategies(asking.signal).then((haveChanged) => haveChanged && show(), showTrouble);
}

byId("retry").onclick = show;
addEventListener("focus", followBuilds); // back from the terminal, perhaps
follow(show);
