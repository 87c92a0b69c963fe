// Past answers. The browser keeps them for each word list, and each game that is finished here adds its answer.

import { go, place } from "./address.js";
import { Refusal, request, showTrouble } from "./api.js";
import { keep, kept } from "./storage.js";
import { byId, numeral } from "./views.js";

let strategy;
let shownText;
let lastCode = {}; // so that the words are not posted again at every turn
let isPlayedHere = false; // a game that only came in a link adds nothing

const recordName = () => `past answers: ${strategy.game}, ${strategy.name}`;
const thisGame = () => JSON.stringify(place().turns);
const warn = (text) => (byId("past-warning").textContent = text);

// `added` is the last word that a game added, with that game.
const record = () => kept(recordName()) ?? { words: [], added: null };

function beforeThisGame() {
  const { words, added } = record();
  return added?.game === thisGame() ? words.filter((word) => word !== added.word) : words;
}

function save(words, added) {
  keep(recordName(), { words, added });
  showPast(strategy);
}

export function showPast(chosen) {
  strategy = chosen;
  const { words } = record();
  byId("past-count").textContent = words.length ? `(${numeral(words.length)} kept)` : "";
  byId("forget").disabled = !words.length;
  if (words.join(" ") === shownText) return; // what is being typed stays
  shownText = byId("past-text").value = words.join(" ");
  warn("");
}

// For the `past` parameter of the service's routes; null without past answers.
export async function pastCode(ask) {
  const words = beforeThisGame();
  if (!words.length) return null;
  const text = JSON.stringify(words);
  if (lastCode.text === text && lastCode.key === strategy.key) return lastCode.code;
  try {
    const { code } = await ask("past", { text });
    lastCode = { text, key: strategy.key, code };
    return code;
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    byId("past").open = true;
    warn(`These are not being used. ${error.message}`);
    return null;
  }
}

// The player's own change to the turns or the secret. It takes back any answer that this game had added.
export function changeGame(changes, options) {
  if (record().added?.game === thisGame()) save(beforeThisGame(), null);
  isPlayedHere = true;
  go(changes, options);
}

export function addAnswer(word) {
  const { words } = record();
  if (!isPlayedHere || !words.length) return;
  isPlayedHere = false;
  if (!words.includes(word)) save([...words, word], { word, game: thisGame() });
}

function replaceAll(words) {
  shownText = null;
  save(words, record().added);
  go({}, { replace: true });
}

byId("past-form").onsubmit = async (event) => {
  event.preventDefault();
  const text = byId("past-text").value.trim();
  try {
    replaceAll(text ? (await request(`/${strategy.key}/past`, { text })).words : []);
  } catch (error) {
    if (error instanceof Refusal) warn(error.message);
    else showTrouble(error);
  }
};
byId("forget").onclick = () => {
  const text = byId("past-text").value;
  replaceAll([]);
  byId("past-text").value = text; // so that they can be kept again after a stray tap
};
addEventListener("hashchange", () => (isPlayedHere = false));
