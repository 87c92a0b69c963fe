// The form that takes the next turn.

import { go, place } from "./address.js";
import { byId, counted, tileButtons, usesTiles } from "./views.js";

let strategy;
let enteredFor; // the game and turn that the form's content belongs to
let feedback = "";
let isOwnWord = false;

const typedWord = () => byId("word").value.trim().normalize("NFC");
const typedEdits = () => [...byId("edits").value.replace(/[^a-z]/gi, "")];
const warn = (text) => (byId("entry-warning").textContent = text);

export function showEntry(chosen, turns, isOpen) {
  strategy = chosen;
  byId("turn").hidden = !isOpen;
  byId("colours").hidden = !usesTiles(strategy);
  byId("edit-entry").hidden = byId("edits-help").hidden = usesTiles(strategy);
  const turn = `${strategy.game} ${strategy.length} ${turns.length}`;
  if (turn !== enteredFor) {
    [enteredFor, isOwnWord, feedback] = [turn, false, "b".repeat(strategy.length ?? 0)];
    setEdits([]);
    warn("");
  }
  offerWord(""); // the last advice may no longer hold
}

// Advice never overwrites a word that the player has typed or chosen.
export function offerWord(word, { isChosen = false } = {}) {
  if (isOwnWord && !isChosen) return;
  [byId("word").value, isOwnWord] = [word, isChosen];
  drawTiles();
  if (isChosen) toFeedback();
}

function setEdits(edits) {
  byId("edits").value = edits.join(" ");
  showDistance();
}

function showDistance() {
  byId("distance").textContent = typedEdits().length
    ? `(distance ${typedEdits().length})`
    : "(type, paste or tap them)";
}

function drawTiles() {
  const focused = byId("tiles").contains(document.activeElement) && document.activeElement.id;
  const options = {
    name: "Letter",
    id: "tile",
    onChange: (marks) => (feedback = marks),
    onLast: () => byId("enter").focus(),
  };
  byId("tiles").replaceChildren(tileButtons({ guess: typedWord(), feedback }, options));
  if (focused) byId(focused)?.focus();
}

const toFeedback = () => byId(usesTiles(strategy) ? "tile-0" : "edits").focus();

function faultOfWord() {
  const letters = [...typedWord()].length;
  if (!letters) return "Type the word that you played.";
  const maySpellOut = /\p{sc=Hangul}/u.test(typedWord()); // a syllable block may be several tiles
  if (!usesTiles(strategy) || letters === strategy.length || maySpellOut) return "";
  return `That has ${counted(letters, "letter")}, but this game's words have ${strategy.length}.`;
}

function hasWord() {
  const fault = faultOfWord();
  warn(fault);
  if (fault) byId("word").focus();
  return !fault;
}

function play(marks) {
  go({ turns: [...place().turns, { guess: typedWord(), feedback: marks }] });
  if (!byId("turn").hidden) toFeedback();
}

byId("word").onfocus = ({ target }) => isOwnWord || target.select();
byId("word").oninput = () => {
  isOwnWord = true;
  warn("");
  drawTiles();
};
byId("word").onkeydown = (event) => {
  if (event.key !== "Enter" || event.isComposing) return;
  event.preventDefault();
  if (hasWord()) toFeedback();
};
byId("edit-keys").onclick = ({ target }) => {
  if (target.tagName !== "BUTTON") return;
  setEdits(target.value ? [...typedEdits(), target.value] : typedEdits().slice(0, -1));
};
byId("edits").oninput = showDistance;
byId("turn").onsubmit = (event) => {
  event.preventDefault();
  const marks = usesTiles(strategy) ? feedback : byId("edits").value.trim();
  if (!hasWord()) return;
  if (marks) play(marks);
  else warn("Enter the edits, or press “That was it”.");
};
byId("won").onclick = () => hasWord() && play("g".repeat(strategy.length ?? 0));
