// The explorer: one node of the stored tree at a time.

import { byId, counted, element, request, showError, turnView } from "./shared.js";

const AT_ONCE = 300; // a Distle opener has thousands of branches

let latest = 0;

export async function explore(strategy, turns = [], focus = false) {
  const ticket = ++latest;
  const node = await request(`/${strategy.key}/node`, turns).catch(showError);
  if (!node || ticket !== latest) return;
  const opener = (path, ...content) =>
    element("button", { type: "button", onclick: () => explore(strategy, path, true) }, ...content);

  byId("trail").replaceChildren(...turns.map((turn, i) => opener(turns.slice(0, i), `← ${turn.guess} ${turn.feedback}`)));
  byId("node").replaceChildren(
    element("strong", {}, node.guess),
    `: ${counted(node.answers, "answer")}, ${node.expected.toFixed(3)} guesses expected`,
    node.may_win ? ". It may be the answer." : ".",
  );
  drawHistogram(node.histogram);

  const branch = ({ feedback, guess, answers }) => {
    const turn = { guess: node.guess, feedback };
    const outcome = element("span", {}, `${counted(answers, "answer")} → `, element("strong", {}, guess));
    return element("li", {}, opener([...turns, turn], turnView(strategy, turn), outcome));
  };
  const list = (count) => {
    const more = element("button", { type: "button", onclick: () => list(count + 10 * AT_ONCE) }, "Show more");
    const rest = count < node.children.length ? [element("li", {}, more)] : [];
    byId("children").replaceChildren(...node.children.slice(0, count).map(branch), ...rest);
  };
  list(AT_ONCE);
  byId("children").scrollTop = 0;
  if (focus) byId("node").focus();
}

function drawHistogram(histogram) {
  const most = Math.max(...Object.values(histogram));
  const rows = Object.entries(histogram).map(([guesses, games]) => {
    const bar = element("div", { className: "bar" });
    bar.style.width = `${(100 * games) / most}%`;
    const count = element("td", { className: "count" }, games.toLocaleString("en"));
    return element("tr", {}, element("th", { scope: "row" }, guesses), element("td", {}, bar), count);
  });
  byId("histogram").tBodies[0].replaceChildren(...rows);
}
