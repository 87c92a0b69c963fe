// Small pieces of the page. Text from the service or the address only ever becomes text nodes.

const TILE_NAMES = { b: "absent", y: "elsewhere", g: "right place" };
const NEXT_TILE = { b: "y", y: "g", g: "b" };

export const byId = (id) => document.getElementById(id);

export const counted = (number, one, many = `${one}s`) => `${number.toLocaleString("en")} ${number === 1 ? one : many}`;

export const guesses = (number) => counted(number, "guess", "guesses");

export const percent = (share) => (share < 0.001 ? "under 0.1%" : `${(100 * share).toFixed(1)}%`);

export const usesTiles = (strategy) => strategy.feedback_form === "tiles";

export function element(tag, properties = {}, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children.filter(Boolean));
  return made;
}

export const button = (text, onclick, more = {}) => element("button", { type: "button", onclick, ...more }, text);

export const quiet = (text) => element("p", { className: "quiet" }, text);

export const warning = (text) => element("p", { className: "warning" }, text);

export const lostMark = (text = "lost") => element("span", { className: "lost" }, text);

const capital = (letter) => (letter.toUpperCase().length === letter.length ? letter.toUpperCase() : letter);

function tileRow(tiles, properties) {
  const row = element("span", { className: "tiles", ...properties }, ...tiles);
  row.style.setProperty("--tiles", tiles.length);
  return row;
}

// A long run of one edit is easier to read as a number.
export function editsView(feedback) {
  const runs = feedback.toUpperCase().match(/(.)\1{3,}|./g) ?? ["correct"];
  const text = feedback ? runs.map((run) => (run.length > 1 ? `${run[0]}×${run.length}` : run)) : runs;
  return element("span", { className: "edits" }, text.join(" "));
}

export const wordView = (word) => element("strong", { className: [...word].length > 14 ? "" : "word" }, word);

export function turnView(strategy, { guess, feedback }) {
  if (!usesTiles(strategy)) {
    return element("span", {}, element("strong", {}, guess), " ", editsView(feedback));
  }
  const letters = [...guess];
  const tiles = letters.map((letter, i) => element("span", { className: `tile ${feedback[i]}` }, capital(letter)));
  const ariaLabel = letters.map((letter, i) => `${letter} ${TILE_NAMES[feedback[i]]}`).join(", ");
  return tileRow(tiles, { role: "img", ariaLabel });
}

// Tiles that a tap or a key colours. `onChange` gets the feedback, and `onLast` is called after a key on the last.
export function tileButtons({ guess, feedback }, { name, id, onChange, onLast }) {
  const [letters, marks] = [[...guess], [...feedback].map((mark) => (Object.hasOwn(TILE_NAMES, mark) ? mark : "b"))];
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
      set(event.key.toLowerCase());
      if (i + 1 < marks.length) byId(`${id}-${i + 1}`).focus();
      else onLast?.();
    };
    paint();
    return tile;
  });
  return tileRow(tiles);
}

export function table(headings, rows) {
  const row = (tag, cells) => element("tr", {}, ...cells.map((cell) => element(tag, {}, cell)));
  const body = element("tbody", {}, ...rows.map((cells) => row("td", cells)));
  return element("table", { className: "figures" }, element("thead", {}, row("th", headings)), body);
}
