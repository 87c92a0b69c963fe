// The guide: it suggests a word, takes the feedback, and can undo.

import { TILE_NAMES, byId, capital, counted, element, request, showError, turnView } from "./shared.js";

const NEXT_TILE = { b: "y", y: "g", g: "b" };

let strategy;
let turns = [];
let marks = [];
let latest = 0; // so that a slow reply cannot overwrite a newer one

export function startGuide(chosen) {
  strategy = chosen;
  byId("colours").hidden = strategy.feedback_form !== "tiles";
  byId("edit-entry").hidden = strategy.feedback_form === "tiles";
  return moveTo([]);
}

// The page changes only if the service accepts the turns, so a typo costs nothing.
async function moveTo(wanted) {
  const ticket = ++latest;
  const label = byId("enter").firstChild;
  label.data = "Searching…";
  try {
    const advice = await request(`/${strategy.key}/next`, wanted);
    if (ticket !== latest) return;
    turns = wanted;
    showError(null);
    show(advice);
  } catch (error) {
    if (ticket === latest) showError(error);
  } finally {
    if (ticket === latest) label.data = "Enter feedback";
  }
}

function show(advice) {
  byId("history").replaceChildren(...turns.map((turn) => element("li", {}, turnView(strategy, turn))));
  byId("advice").replaceChildren(...describe(advice));
  byId("turn").hidden = advice.solved;
  byId("undo").disabled = !turns.length;
  byId("word").value = advice.guess;
  byId("edits").value = "";
  marks = Array(strategy.length ?? 0).fill("b");
  drawTiles();
  if (advice.solved) byId("restart").focus();
  else if (turns.length) (byId("tiles").firstChild ?? byId("edits")).focus();
}

function describe(advice) {
  if (advice.solved) return [element("strong", {}, `Solved in ${counted(turns.length, "guess", "guesses")}`)];
  const source = advice.source === "stored" ? "Stored tree" : "Live search";
  const proof = advice.optimal ? "proved optimal" : `not proved (lower bound ${advice.lower_bound.toFixed(2)})`;
  return [
    "Play ",
    element("strong", {}, advice.guess),
    element("br"),
    `${counted(advice.remaining, "answer")} left, ${advice.expected.toFixed(2)} guesses expected. `,
    advice.unlisted && turns.length ? `Unlisted words that fit too: ${advice.unlisted.toLocaleString("en")}. ` : "",
    element("span", { className: "quiet" }, `${source}, ${proof}. ${advice.note}`),
  ];
}

const typedWord = () => byId("word").value.trim().normalize("NFC");

function drawTiles() {
  const letters = [...typedWord()];
  byId("tiles").replaceChildren(...marks.map((_, place) => tileButton(letters[place] ?? "", place)));
}

function tileButton(letter, place) {
  const tile = element("button", { type: "button" }, capital(letter));
  const set = (mark) => {
    marks[place] = mark;
    tile.className = `tile ${mark}`;
    tile.ariaLabel = `Letter ${place + 1}, ${letter}: ${TILE_NAMES[mark]}`;
  };
  set(marks[place]);
  tile.onclick = () => set(NEXT_TILE[marks[place]]);
  tile.onkeydown = (event) => {
    const key = event.key.toLowerCase();
    if (Object.hasOwn(NEXT_TILE, key) && !event.ctrlKey && !event.metaKey) {
      set(key);
      (tile.nextElementSibling ?? byId("enter")).focus();
    }
  };
  return tile;
}

const play = (feedback) => moveTo([...turns, { guess: typedWord(), feedback }]);

byId("word").oninput = drawTiles;
byId("turn").onsubmit = (event) => {
  event.preventDefault();
  const feedback = marks.join("") || byId("edits").value.trim();
  if (feedback) play(feedback);
  else showError(new Error("Enter the edits, or press “That was it”."));
};
byId("won").onclick = () => play("g".repeat(marks.length));
byId("undo").onclick = () => moveTo(turns.slice(0, -1));
byId("restart").onclick = () => moveTo([]);
