// Beside the game: the words that are left, other good guesses, and the review.

import { Refusal, showTrouble } from "./api.js";
import { button, byId, counted, element, guesses, percent, quiet, table, warning } from "./views.js";

const FIRST_WORDS = 30;
const MORE_WORDS = 300;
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

export async function showLeft(ask, turns, choose, limit = FIRST_WORDS) {
  const { left, remaining, unlisted_left: unlisted, unlisted: unlistedCount } = await ask("left", { turns, limit });
  const list = (words) =>
    element("ul", { className: "chips" }, ...words.map((word) => element("li", {}, wordButton(word, choose))));
  const showsUnlisted = turns.length > 0 && left.length === remaining && unlistedCount > 0;
  const hasMore = left.length < remaining || (showsUnlisted && unlisted.length < unlistedCount);
  const more = () => showLeft(ask, turns, choose, limit + MORE_WORDS).catch(showTrouble);
  fill(
    "left",
    quiet(
      `${counted(remaining, "word")}, likeliest first${left.length < remaining ? `. The first ${left.length.toLocaleString("en")}:` : ":"}`,
    ),
    list(left),
    showsUnlisted && quiet(`${counted(unlistedCount, "more word")} that the answer list lacks:`),
    showsUnlisted && list(unlisted),
    hasMore && limit < 10 * MORE_WORDS && button("Show more", more),
  );
}

export async function showOthers(ask, turns, choose) {
  const search = async () => {
    fill("others", quiet("Searching…"));
    const [, ...others] = await ask("top", { turns, count: OTHERS + 1 });
    const row = (it) => [
      wordButton(it.guess, choose),
      `${it.expected.toFixed(3)}${it.optimal ? "" : "*"}`,
      it.risk ? percent(it.risk) : "none",
    ];
    fill(
      "others",
      table(["Guess", "Guesses expected", "Risk of losing"], others.map(row)),
      others.some((it) => !it.optimal) && quiet(NOT_PROVED),
      others.some((it) => !it.ranking_proved) && quiet("Other guesses may belong in this list."),
    );
  };
  // Ranking openers is the one search that is never quick, so it waits to be asked for.
  if (turns.length) await search();
  else
    fill(
      "others",
      button("Find other openers", () => search().catch(showTrouble)),
    );
}

export async function showReview(ask, words) {
  fill("review", quiet("Reviewing…"));
  let review;
  try {
    review = await ask("review", { guess: words });
  } catch (error) {
    if (error instanceof Refusal) return fill("review", warning(error.message));
    throw error;
  }
  const change = (amount) =>
    Math.abs(amount) < 0.005 ? "–" : `${amount < 0 ? "saved" : "cost"} ${Math.abs(amount).toFixed(2)}`;
  const row = (it) => [
    it.guess,
    it.remaining.toLocaleString("en"),
    `${it.best}${it.best_optimal ? "" : "*"}`,
    `${change(it.choice)}${it.optimal ? "" : "*"}`,
    change(it.luck),
  ];
  const luck = `${review.luck < 0 ? "saved" : "cost"} ${Math.abs(review.luck).toFixed(2)}`;
  fill(
    "review",
    element(
      "p",
      {},
      `${guesses(review.guesses)}, where par is ${review.par.toFixed(2)}. Your choices cost ${review.choice.toFixed(2)}, and luck ${luck}.`,
    ),
    table(["Guess", "Left", "Best", "Choice", "Luck"], review.moves.map(row)),
    review.moves.some((it) => !it.optimal) && quiet(NOT_PROVED),
  );
}
