// What both halves of the page use. Text from the service only ever becomes text nodes.

export const TILE_NAMES = { b: "absent", y: "elsewhere", g: "right place" };

export const byId = (id) => document.getElementById(id);

export const counted = (number, one, many = `${one}s`) => `${number.toLocaleString("en")} ${number === 1 ? one : many}`;

export function element(tag, properties = {}, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}

export async function request(path, turns = []) {
  const query = new URLSearchParams(turns.flatMap(Object.entries));
  const reply = await fetch(`api/strategies${path}?${query}`).catch(() => {
    throw new Error("The service does not answer. Is `guesstree serve` still running?");
  });
  const body = await reply.json();
  if (!reply.ok) throw new Error(body.detail);
  return body;
}

export function showError(error) {
  byId("error").textContent = error?.message ?? "";
}

export const capital = (letter) => (letter.toUpperCase().length === letter.length ? letter.toUpperCase() : letter);

export function turnView(strategy, { guess, feedback }) {
  if (strategy.feedback_form === "text") {
    return element("span", {}, element("strong", {}, guess), ` ${feedback.toUpperCase() || "correct"}`);
  }
  const letters = [...guess];
  const tiles = letters.map((letter, i) => element("span", { className: `tile ${feedback[i]}` }, capital(letter)));
  const ariaLabel = letters.map((letter, i) => `${letter} ${TILE_NAMES[feedback[i]]}`).join(", ");
  return element("span", { className: "tiles", role: "img", ariaLabel }, ...tiles);
}
