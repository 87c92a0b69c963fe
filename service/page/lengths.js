// The chart of a node's games by length, and each mean that the page shows as it follows from that chart.

import { element, guesses, isWeighted, lossCost, lostMark, numeral, percent, table } from "./views.js";

export function lengthsView(strategy, node, played) {
  return [chart(strategy, node), table("means", null, means(strategy, node, played))];
}

function chart(strategy, { histogram, chances }) {
  const most = Math.max(...Object.values(chances));
  const rows = Object.entries(histogram).map(([length, answers]) => {
    const isLost = length > strategy.max_guesses;
    const bar = element("span", { className: isLost ? "bar late" : "bar" });
    bar.style.setProperty("--share", chances[length] / most);
    return [[length, " ", isLost && lostMark()], numeral(answers), [bar, percent(chances[length])]];
  });
  const made = table("chart", ["Guesses", "Answers", "Chance"], rows);
  made.createCaption().textContent = "How long the whole game takes";
  return made;
}

// Of what each length counts as, over `shares` by length.
function mean(shares, countOf = (length) => length) {
  let total = 0;
  let sum = 0;
  for (const [length, share] of Object.entries(shares)) {
    total += share;
    sum += share * countOf(Number(length));
  }
  return sum / total;
}

function means(strategy, node, played) {
  const rows = [["Mean, with each answer counted once", mean(node.histogram)]];
  if (isWeighted(strategy)) rows.push(["Mean, weighted by each answer's chance", mean(node.chances)]);
  if (played) rows.push([`Expected from here: that, less the ${guesses(played)} played`, node.expected]);
  if (node.lost) {
    const score = mean(node.chances, (length) => (length > strategy.max_guesses ? lossCost(strategy) : length));
    rows.push([`Mean when a loss counts as ${guesses(lossCost(strategy))}, double the limit`, score]);
  }
  return rows.map(([label, figure]) => [label, figure.toFixed(4)]);
}
