// Beside the game: the words that are left, other good guesses, and the review.

import { Refusal, showTrouble } from "./api.js";
import { pagedList } from "./paging.js";
import { button, byId, counted, element, guesses, item, percent, quiet, strong } from "./views.js";

const FIRST_WORDS = 30;
const OTHERS = 4;
const NOT_PROVED = "* The best found in a short search, not proved.";

export function hidePanels() {
  for (const name of ["left", "others", "review"]) byId(name).hidden = true;
}

function fill(name, ...content) {
  byId(name).hidden = false;
  byId(`${name}-body`).replaceChildren(...content.filter(Boolean));
}

const wordButton = (word, choose) => button(word, () => choose(word), { className: "small" });

export async function showLeft(ask, turns, choose) {
  const found = await ask("left", { turns, limit: FIRST_WORDS });
  const list = (field, total) => {
    const more = async (offset, limit) => (await ask("left", { turns, offset, limit }))[field];
    const draw = (word) => wordButton(word, choose);
    return pagedList({ className: "chips" }, { first: found[field], total, more, draw });
  };
  fill("left", quiet(`${counted(found.remaining, "word")}, likeliest first:`), list("left", found.remaining));
  if (!turns.length || !found.unlisted) return;
  const title = element("summary", {}, `${counted(found.unlisted, "more word")} that the answer list lacks`);
  const open = found.remaining <= FIRST_WORDS;
  byId("left-body").append(element("details", { open }, title, list("unlisted_left", found.unlisted)));
}

export async function showOthers(ask, turns, advised, choose) {
  const row = ({ guess, expected, optimal, risk }) => {
    const losing = risk ? `, ${percent(risk)} lost` : "";
    const figures = element("span", {}, `${expected.toFixed(3)}${optimal ? "" : "*"} expected${losing}`);
    return item(wordButton(guess, choose), figures);
  };
  const search = async () => {
    fill("others", quiet("Searching…"));
    const best = await ask("top", { turns, count: OTHERS + 1 });
    const others = best.filter((it) => it.guess !== advised).slice(0, OTHERS); // of guesses that tie, any may be first
    fill(
      "others",
      element("ol", { className: "moves ranking" }, ...others.map(row)),
      others.some((it) => !it.optimal) && quiet(NOT_PROVED),
      others.some((it) => !it.ranking_proved) && quiet("Other guesses may belong in this list."),
    );
  };
  if (turns.length) return search();
  // Ranking openers can take a while, so it waits to be asked for.
  const offer = button("Find other openers", () => search().catch(showTrouble));
  fill("others", offer);
}

// `turns` are those before the secret. Returns the secret as the list spells it.
export async function showReview(ask, turns, secret) {
  fill("review", quiet("Reviewing…"));
  let review;
  try {
    const guess = [...turns.map((turn) => turn.guess), secret];
    review = await ask("review", { guess, feedback: turns.map((turn) => turn.feedback) });
  } catch (error) {
    if (error instanceof Refusal) byId("review").hidden = true;
    throw error;
  }
  const par = `${guesses(review.guesses)}, where par is ${review.par.toFixed(2)}.`;
  fill(
    "review",
    element("p", {}, `${par} Your choices cost ${review.choice.toFixed(2)}, and luck ${effect(review.luck)}.`),
    element("ol", { className: "moves" }, ...review.moves.map(moveItem)),
    review.moves.some((it) => !it.optimal) && quiet(NOT_PROVED),
  );
  return review.moves.at(-1).guess;
}

const effect = (amount) => `${amount < 0 ? "saved" : "cost"} ${Math.abs(amount).toFixed(2)}`;
const isNoticeable = (amount) => Math.abs(amount) >= 0.005;

function moveItem({ guess, remaining, best, choice, luck, optimal }) {
  const star = optimal ? "" : "*";
  const other = isNoticeable(choice) ? `It ${effect(choice)} more than ${best}` : `It cost no more than ${best}`;
  const verdict = guess === best ? "The best guess" : other;
  return item(
    strong(guess),
    `, with ${counted(remaining, "word")} left. ${verdict}.${star}`,
    isNoticeable(luck) && ` Luck ${effect(luck)}.`,
  );
}
