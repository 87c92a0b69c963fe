// Small pieces of the page. Text from the service or the address only ever becomes text nodes.

export const byId = (id) => document.getElementById(id);

export const numeral = (number) => number.toLocaleString("en");

export const counted = (number, one, many = `${one}s`) => `${numeral(number)} ${number === 1 ? one : many}`;

export const guesses = (number) => counted(number, "guess", "guesses");

export const percent = (share) => (share < 0.001 ? "<0.1%" : `${(100 * share).toFixed(1)}%`);

export const isWeighted = (strategy) => strategy.weight !== strategy.answers;

export const lossCost = (strategy) => 2 * strategy.max_guesses;

export function element(tag, properties = {}, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children.filter(Boolean));
  return made;
}

export const button = (text, onclick, more = {}) => element("button", { type: "button", onclick, ...more }, text);

export const item = (...content) => element("li", {}, ...content);

export const strong = (text) => element("strong", {}, text);

export const quiet = (text) => element("p", { className: "quiet" }, text);

export const warning = (text) => element("p", { className: "warning" }, text);

export const lostMark = (text = "lost") => element("span", { className: "lost" }, text);

export const wordView = (word) => element("strong", { className: word.length > 12 ? "" : "word" }, word);

// A cell is a text or an element, or a list of them. The first in each row heads it.
export function table(className, headings, rows) {
  const heading = (content, scope) => element("th", { scope }, ...[content].flat());
  const cell = (content) => element("td", {}, ...[content].flat());
  const row = ([first, ...rest]) => element("tr", {}, heading(first, "row"), ...rest.map(cell));
  const head = headings && element("thead", {}, element("tr", {}, ...headings.map((it) => heading(it, "col"))));
  return element("table", { className }, head, element("tbody", {}, ...rows.map(row)));
}
