// The form that takes the next turn.

import { place } from "./address.js";
import { changeGame } from "./past.js";
import { dropSecondTap } from "./taps.js";
import { tileButtons, tilesOf, usesTiles, withPlainFeedback } from "./tiles.js";
import { byId, counted } from "./views.js";

const box = byId("word");

let strategy;
let enteredFor; // the game and turn that the form's content belongs to
let colours = "";
let isTouched = false; // once the player has typed, chosen or coloured a word, new advice leaves it alone
let isTyped = false; // until then, typing replaces the whole word

const typedWord = () => box.value.trim().normalize("NFC");
const typedEdits = () => [...withPlainFeedback(strategy, byId("edits").value).replace(/[^a-z]/gi, "")];
const warn = (text) => (byId("entry-warning").textContent = text);

export function showEntry(chosen, turns, isOpen) {
  strategy = chosen;
  byId("turn").hidden = !isOpen;
  byId("colours").hidden = !usesTiles(strategy);
  byId("edit-entry").hidden = byId("edits-help").hidden = usesTiles(strategy);
  const turn = `${strategy.game} ${strategy.length} ${turns.length}`;
  if (turn !== enteredFor) {
    if (enteredFor) isTouched = false; // what was typed while the page loaded stays
    enteredFor = turn;
    clearFeedback();
  }
  offerWord(""); // the last advice may no longer hold
}

export function offerWord(word) {
  if (!isTouched) setWord(word);
}

export function chooseWord(word) {
  if (typedWord() && word !== typedWord()) clearFeedback();
  isTouched = true;
  setWord(word);
  toFeedback();
}

function setWord(word) {
  box.value = word;
  isTyped = false;
  if (document.activeElement === box) box.select();
  drawTiles();
}

function clearFeedback() {
  colours = "b".repeat(strategy.length ?? 0);
  byId("edits").value = "";
  showDistance();
  drawTiles();
  warn("");
}

function showDistance() {
  const distance = typedEdits().length;
  byId("distance").textContent = distance ? `(distance ${distance})` : "(type, paste or tap them)";
}

function noteEdits() {
  isTouched = true;
  showDistance();
}

function drawTiles() {
  const focused = byId("tiles").contains(document.activeElement) && document.activeElement.id;
  const onChange = (marks) => {
    colours = marks;
    isTouched = true;
  };
  const options = { name: "Letter", id: "tile", onChange, onLast: () => byId("enter").focus() };
  byId("tiles").replaceChildren(tileButtons(strategy, { guess: typedWord(), feedback: colours }, options));
  if (focused) byId(focused)?.focus();
}

const toFeedback = () => byId(usesTiles(strategy) ? "tile-0" : "edits").focus();

function faultOfWord() {
  if (!strategy) return "The game has not loaded yet.";
  const letters = tilesOf(strategy, typedWord()).length;
  if (!letters) return "Type the word that you played.";
  const maySpellOut = /\p{sc=Hangul}/u.test(typedWord()); // a syllable block may be several tiles
  if (!usesTiles(strategy) || letters === strategy.length || maySpellOut) return "";
  return `That has ${counted(letters, "letter")}, but this game's words have ${strategy.length}.`;
}

function hasWord() {
  const fault = faultOfWord();
  warn(fault);
  if (fault) box.focus();
  return !fault;
}

function play(feedback) {
  changeGame({ turns: [...place().turns, { guess: typedWord(), feedback }] });
  const wouldRaiseKeyboard = matchMedia("(pointer: coarse)").matches && document.activeElement.tagName !== "INPUT";
  if (wouldRaiseKeyboard) byId("advice").focus();
  else box.focus();
}

box.onfocus = box.onclick = () => isTyped || box.select();
box.oninput = () => {
  isTouched = isTyped = true;
  warn("");
  drawTiles();
};
box.onkeydown = (event) => {
  if (event.key !== "Enter" || event.isComposing) return;
  event.preventDefault();
  if (!event.repeat && hasWord()) toFeedback();
};
byId("edit-keys").onclick = ({ target }) => {
  if (target.tagName !== "BUTTON") return;
  const edits = target.value ? [...typedEdits(), target.value] : typedEdits().slice(0, -1);
  byId("edits").value = edits.join(" ");
  noteEdits();
};
byId("edits").oninput = noteEdits;
byId("enter").onclick = dropSecondTap;
byId("turn").onsubmit = (event) => {
  event.preventDefault();
  if (!hasWord()) return;
  const feedback = usesTiles(strategy) ? colours : withPlainFeedback(strategy, byId("edits").value.trim());
  if (feedback) play(feedback);
  else warn("Enter the edits, or press “That was it”.");
};
byId("won").onclick = (event) => {
  dropSecondTap(event);
  if (hasWord()) play("g".repeat(strategy.length ?? 0));
};

// A letter that nothing else takes starts a word. The browser puts it where the focus has moved to.
addEventListener("keydown", (event) => {
  const isLetter = /^[\p{L}\p{N}]$/u.test(event.key) && !event.ctrlKey && !event.metaKey;
  const isTaken = event.target.matches("input, textarea, select, .tile");
  if (isLetter && !isTaken) (byId("reveal").hidden ? box : byId("secret")).focus();
});
