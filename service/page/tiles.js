// How a guess and its feedback look: coloured tiles, or Distle's edits.

import { button, byId, element, strong } from "./views.js";

const TILE_NAMES = { b: "absent", y: "elsewhere", g: "right place" };
const NEXT_TILE = { b: "y", y: "g", g: "b" };
const MARK_OF_SIGN = { "✕": "b", "×": "b", "↔": "y", "✓": "g" }; // style.css puts the signs on the tiles
const MOST_TO_TAP_IN_A_ROW = 10; // on a phone, for tiles of at least 24 px

export const usesTiles = (strategy) => strategy.feedback_form === "tiles";

// The one place where the page splits a word: from the left, the longest long tile that fits, or else one character.
export function tilesOf(strategy, word) {
  const characters = [...word];
  if (!strategy?.long_tiles) return characters;
  const fold = new Map(strategy.fold.split(",").map((pair) => [[...pair][0], [...pair][2]]));
  const folded = characters.map((each) => each.toLowerCase()).map((each) => fold.get(each) ?? each);
  const longTiles = strategy.long_tiles.split(",").map((tile) => [...tile]);
  const tiles = [];
  let start = 0;
  while (start < characters.length) {
    const fitting = longTiles.filter((tile) => tile.every((each, i) => each === folded[start + i]));
    const end = start + Math.max(1, ...fitting.map((tile) => tile.length));
    tiles.push(characters.slice(start, end).join(""));
    start = end;
  }
  return tiles.slice(1).some(isMark) ? withWholeLetters(tiles) : tiles;
}

const isMark = (tile) => /^\p{M}/u.test(tile);

// A typed word may have a letter with a vowel sign that no listed word has.
function withWholeLetters(tiles) {
  const letters = new Intl.Segmenter().segment(tiles.join(""));
  const whole = [];
  let start = 0;
  for (const tile of tiles) {
    if (start && (isMark(tile) || letters.containing(start).index < start)) whole[whole.length - 1] += tile;
    else whole.push(tile);
    start += tile.length;
  }
  return whole;
}

const capital = (letter) => (letter.toUpperCase().length === letter.length ? letter.toUpperCase() : letter);

function tileRow(tiles, properties) {
  const row = element("span", { className: "tiles", ...properties }, ...tiles);
  const rowsToTap = Math.ceil(tiles.length / MOST_TO_TAP_IN_A_ROW);
  row.style.setProperty("--tiles", tiles.length);
  row.style.setProperty("--tiles-to-tap", Math.ceil(tiles.length / rowsToTap));
  return row;
}

// A long run of one edit is easier to read as a number.
export function editsView(feedback) {
  const runs = feedback.toUpperCase().match(/(.)\1{3,}|./g) ?? [];
  const text = runs.map((run) => (run.length > 1 ? `${run[0]}×${run.length}` : run)).join(" ");
  return element("span", { className: "edits" }, text || "correct");
}

// Text in which feedback may be written as this page shows it, in a form that the service reads.
export function withPlainFeedback(strategy, text) {
  if (usesTiles(strategy)) return text.replace(/./g, (sign) => MARK_OF_SIGN[sign] ?? sign);
  return text.replace(/([rtid]) ?[×x*] ?(\d\d?)/gi, (_, edit, times) => edit.repeat(times));
}

export function turnView(strategy, { guess, feedback }) {
  if (!usesTiles(strategy)) return element("span", {}, strong(guess), " ", editsView(feedback));
  const letters = tilesOf(strategy, guess);
  const tiles = letters.map((letter, i) => element("span", { className: `tile ${feedback[i]}` }, capital(letter)));
  const ariaLabel = letters.map((letter, i) => `${letter} ${TILE_NAMES[feedback[i]]}`).join(", ");
  return tileRow(tiles, { role: "img", ariaLabel });
}

// Tiles that a tap or a key colours. `onChange` gets the feedback, and `onLast` is called after a key on the last.
export function tileButtons(strategy, { guess, feedback }, { name, id, onChange, onLast }) {
  const letters = tilesOf(strategy, guess);
  const marks = [...feedback].map((mark) => (Object.hasOwn(TILE_NAMES, mark) ? mark : "b"));
  const tiles = marks.map((_, i) => {
    const tile = button(capital(letters[i] ?? ""), () => set(NEXT_TILE[marks[i]]), { id: `${id}-${i}` });
    const paint = () => {
      tile.className = `tile ${marks[i]}`;
      tile.ariaLabel = `${name} ${i + 1}, ${letters[i] ?? "blank"}: ${TILE_NAMES[marks[i]]}`;
    };
    const set = (mark) => {
      marks[i] = mark;
      paint();
      onChange(marks.join(""));
    };
    tile.onkeydown = (event) => {
      if (!Object.hasOwn(NEXT_TILE, event.key.toLowerCase()) || event.ctrlKey || event.metaKey) return;
      event.preventDefault();
      set(event.key.toLowerCase());
      if (i + 1 < marks.length) byId(`${id}-${i + 1}`).focus();
      else onLast?.();
    };
    paint();
    return tile;
  });
  return tileRow(tiles);
}
