import { explore } from "./explorer.js";
import { startGuide } from "./guide.js";
import { byId, counted, request, showError } from "./shared.js";

function choose(strategy) {
  const proof = strategy.optimal ? "proved optimal" : `not proved (lower bound ${strategy.lower_bound.toLocaleString("en")})`;
  byId("figures").textContent =
    `${counted(strategy.answers, "answer")}. Score ${strategy.score.toLocaleString("en")}, ` +
    `${strategy.mean.toFixed(4)} a game, ${strategy.lost} lost; ${proof}.`;
  startGuide(strategy);
  explore(strategy);
}

request("").then((strategies) => {
  const picker = byId("strategy");
  picker.append(...strategies.map((strategy) => new Option(strategy.title)));
  picker.onchange = () => choose(strategies[picker.selectedIndex]);
  picker.onchange();
}, showError);
