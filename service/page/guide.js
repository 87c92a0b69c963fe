// The guide: the advice for the turns so far, and the end of the game.

import { go, place } from "./address.js";
import { offerWord, showEntry } from "./entry.js";
import { hidePanels, showLeft, showOthers, showReview } from "./panels.js";
import { markTurns, showTurns } from "./turns.js";
import { byId, counted, element, guesses, percent, wordView } from "./views.js";

const SET_ASIDE = "last game";

export async function showGuide(strategy, { turns, secret }, ask) {
  showTurns(strategy, turns);
  showButtons(turns);
  hidePanels();
  byId("reveal").hidden = true;
  showEntry(strategy, turns, turns.length < strategy.max_guesses);
  try {
    say("Thinking…");
    await advise(strategy, turns, secret, ask);
  } catch (error) {
    if (error.name !== "AbortError" && byId("advice").textContent === "Thinking…")
      say("No advice yet. Your turns are kept.");
    throw error;
  }
}

async function advise(strategy, typed, secret, ask) {
  const checks = typed.length ? await ask("turns", { turns: typed }) : [];
  const turns = checks.map(({ guess, feedback }) => ({ guess, feedback }));
  const isRespelled = JSON.stringify(turns) !== JSON.stringify(typed);
  if (isRespelled) return go({ turns }, { replace: true });
  markTurns(checks);
  const [fatal, played] = [checks.findIndex((check) => check.is_fatal), turns.map((turn) => turn.guess)];
  if (fatal >= 0) return say(`No advice until turn ${fatal + 1} fits. Correct it or an earlier turn, or undo.`);
  if (checks.at(-1)?.won) {
    showEntry(strategy, turns, false);
    const late = turns.length > strategy.max_guesses ? ", which is past the limit: the game is lost" : "";
    say(element("strong", {}, `Solved in ${guesses(turns.length)}`), late);
    return showReview(ask, played);
  }
  if (turns.length >= strategy.max_guesses) {
    say(element("strong", {}, "The game is lost"), `: ${guesses(strategy.max_guesses)} did not find the word.`);
    byId("reveal").hidden = false;
    byId("secret").value = secret ?? "";
    return Promise.all([
      showLeft(ask, turns, (word) => go({ secret: word })),
      secret && showReview(ask, [...played, secret]),
    ]);
  }
  const choose = (word) => offerWord(word, { isChosen: true });
  const withAdvice = async (advice) => {
    say(...describe(advice, strategy.max_guesses - turns.length));
    offerWord(advice.guess);
    if (advice.remaining > 1) await showOthers(ask, turns, choose);
  };
  await Promise.all([ask("next", { turns }).then(withAdvice), showLeft(ask, turns, choose)]);
}

const say = (...parts) => byId("advice").replaceChildren(...parts);

function describe(advice, turnsLeft) {
  const source = advice.source === "stored" ? "Stored tree" : "Live search";
  const scope = advice.fixed ? " for its opener" : "";
  const proof = advice.optimal
    ? `proved optimal${scope}`
    : `not proved${scope} (lower bound ${advice.lower_bound.toFixed(2)})`;
  return [
    "Play ",
    wordView(advice.guess),
    element("br"),
    `${counted(advice.remaining, "word")} left, ${advice.expected.toFixed(2)} guesses expected. `,
    turnsLeft === 1 ? "This is your last guess. " : "",
    advice.risk ? `The chance of losing is ${percent(advice.risk)}. ` : "",
    element("span", { className: "quiet" }, `${source}, ${proof}. ${advice.note}`),
  ];
}

function showButtons(turns) {
  byId("undo").disabled = byId("restart").disabled = !turns.length;
  byId("restore").hidden = turns.length > 0 || !sessionStorage.getItem(SET_ASIDE);
  byId("shared").textContent = "";
}

// Keep the game where it can be brought back from, and return the changes that clear it.
export function setAside() {
  const { strategy, turns, secret } = place();
  if (turns.length) sessionStorage.setItem(SET_ASIDE, JSON.stringify({ strategy, turns, secret }));
  return { turns: [], secret: null };
}

byId("undo").onclick = () => go({ turns: place().turns.slice(0, -1), secret: null });
byId("restart").onclick = () => go(setAside());
byId("restore").onclick = () => go({ ...JSON.parse(sessionStorage.getItem(SET_ASIDE)), trail: [], word: null });
byId("reveal").onsubmit = (event) => {
  event.preventDefault();
  go({ secret: byId("secret").value.trim() }, { replace: true });
};
byId("share").onclick = async () => {
  try {
    await navigator.clipboard.writeText(location.href);
    byId("shared").textContent = "The link to this game is copied.";
  } catch {
    byId("shared").textContent = `The link to this game: ${location.href}`; // a page without HTTPS has no clipboard
  }
};
