// The guide: the advice for the turns so far, and the end of the game.

import { go, place } from "./address.js";
import { Refusal } from "./api.js";
import { chooseWord, offerWord, showEntry } from "./entry.js";
import { hidePanels, showLeft, showOthers, showReview } from "./panels.js";
import { addAnswer, changeGame, pastCode, showPast } from "./past.js";
import { keep, kept } from "./storage.js";
import { markTurns, showTurns } from "./turns.js";
import { byId, counted, element, guesses, percent, strong, wordView } from "./views.js";

const SET_ASIDE = "last game";
const THINKING = "Thinking…";

// The advice keeps its room while the next is awaited, so that the controls below do not jump from under a finger.
function say(...parts) {
  const advice = byId("advice");
  advice.style.minHeight = parts[0] === THINKING ? `${advice.getBoundingClientRect().height}px` : "";
  advice.replaceChildren(...parts);
}

export async function showGuide(strategy, { turns, secret }, ask) {
  showTurns(strategy, turns);
  showButtons(turns);
  showPast(strategy);
  hidePanels();
  if (!secret) byId("reveal").hidden = true; // or else it would lose the focus each time that it is sent
  showEntry(strategy, turns, turns.length < strategy.max_guesses);
  try {
    say(THINKING);
    await advise(strategy, turns, secret, ask);
  } catch (error) {
    const isUnanswered = error.name !== "AbortError" && byId("advice").textContent === THINKING;
    if (isUnanswered) say("No advice yet. Your turns are kept.");
    throw error;
  }
}

async function advise(strategy, typed, secret, askWithoutPast) {
  const checks = typed.length ? await askWithoutPast("turns", { turns: typed }) : [];
  const turns = checks.map(({ guess, feedback }) => ({ guess, feedback }));
  const isRespelled = JSON.stringify(turns) !== JSON.stringify(typed);
  if (isRespelled) return go({ turns }, { replace: true });
  markTurns(checks);
  const fatal = checks.findIndex((check) => check.is_fatal);
  const isWon = Boolean(checks.at(-1)?.won);
  const isLost = fatal < 0 && !isWon && turns.length >= strategy.max_guesses;
  byId("reveal").hidden = !isLost;
  if (fatal >= 0) return say(`No advice until turn ${fatal + 1} fits. Correct it or an earlier turn, or undo.`);

  const past = await pastCode(askWithoutPast);
  const ask = (route, query) => askWithoutPast(route, { ...query, past });
  if (isWon) return showWin(strategy, turns, ask);
  if (isLost) return showLoss(strategy, turns, secret, ask);
  return Promise.all([showAdvice(strategy, turns, ask), showLeft(ask, turns, chooseWord)]);
}

async function showAdvice(strategy, turns, ask) {
  const advice = await ask("next", { turns });
  say(...describe(advice, strategy.max_guesses - turns.length));
  offerWord(advice.guess);
  if (advice.remaining > 1) await showOthers(ask, turns, advice.guess, chooseWord);
}

async function showWin(strategy, turns, ask) {
  showEntry(strategy, turns, false);
  const late = turns.length > strategy.max_guesses ? ", which is past the limit: the game is lost" : "";
  say(strong(`Solved in ${guesses(turns.length)}`), late);
  const secret = turns.at(-1).guess;
  addAnswer(secret);
  const refusal = await review(ask, turns.slice(0, -1), secret);
  if (refusal) byId("advice").append(element("br"), `There is no review. ${refusal}`);
}

async function showLoss(strategy, turns, secret, ask) {
  say(strong("The game is lost"), `: ${guesses(strategy.max_guesses)} did not find the word.`);
  byId("secret").value = secret ?? "";
  byId("secret-warning").textContent = "";
  await showLeft(ask, turns, (word) => changeGame({ secret: word }));
  if (secret) byId("secret-warning").textContent = await review(ask, turns, secret);
}

// Returns the cause if the service refuses, as it does when the secret could not have given the turns' feedback.
async function review(ask, turns, secret) {
  try {
    addAnswer(await showReview(ask, turns, secret));
    return "";
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    return error.message;
  }
}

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
    `${counted(advice.remaining, "word")} left, ${advice.expected.toFixed(2)} guesses expected from here. `,
    turnsLeft === 1 ? "This is your last guess. " : "",
    advice.risk ? `The chance of losing is ${percent(advice.risk)}. ` : "",
    element("span", { className: "quiet" }, `${source}, ${proof}. ${advice.note}`),
  ];
}

function showButtons(turns) {
  byId("undo").disabled = byId("restart").disabled = !turns.length;
  byId("restore").hidden = turns.length > 0 || !kept(SET_ASIDE, "sessionStorage");
}

// Keep the game where it can be brought back from, and return the changes that clear it.
export function setAside() {
  const { strategy, turns, secret } = place();
  if (turns.length) keep(SET_ASIDE, { strategy, turns, secret }, "sessionStorage");
  return { turns: [], secret: null };
}

byId("undo").onclick = () => changeGame({ turns: place().turns.slice(0, -1), secret: null });
byId("restart").onclick = () => go(setAside());
byId("restore").onclick = () => go({ ...kept(SET_ASIDE, "sessionStorage"), trail: [], word: null });
byId("reveal").onsubmit = (event) => {
  event.preventDefault();
  changeGame({ secret: byId("secret").value.trim() }, { replace: true });
};
