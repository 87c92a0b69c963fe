// The turns so far. Any of them can be corrected in place, and the later ones stay.

import { place } from "./address.js";
import { changeGame } from "./past.js";
import { tileButtons, turnView, usesTiles, withPlainFeedback } from "./tiles.js";
import { button, byId, element, item, numeral } from "./views.js";

function change(index, fields) {
  const turns = place().turns.map((turn, i) => (i === index ? { ...turn, ...fields } : turn));
  changeGame({ turns }, { replace: true });
}

// Unlike a correction, this can be undone with Back.
const remove = (index) => changeGame({ turns: place().turns.filter((_, i) => i !== index) });

export function showTurns(strategy, turns) {
  const focused = byId("history").contains(document.activeElement) && document.activeElement.id;
  byId("history").replaceChildren(...turns.map((turn, index) => turnItem(strategy, turn, index)));
  if (focused) (byId(focused) ?? byId(focused.replace(/^[a-z]+/, "edit")))?.focus();
}

function turnItem(strategy, turn, index) {
  const options = {
    name: `Turn ${index + 1}, letter`,
    id: `turn-${index}`,
    onChange: (feedback) => change(index, { feedback }),
  };
  const shown = usesTiles(strategy) ? tileButtons(strategy, turn, options) : turnView(strategy, turn);
  const open = () => {
    const form = editor(strategy, turn, index, () => {
      form.replaceWith(row);
      edit.focus();
    });
    row.replaceWith(form);
    byId(`word-${index}`).focus();
  };
  const edit = button("Edit", open, { id: `edit-${index}`, ariaLabel: `Edit turn ${index + 1}`, className: "small" });
  const row = element("div", { className: "turn" }, shown, element("span", { className: "quiet count" }), edit);
  return item(row, element("p", { className: "warning", ariaLive: "polite" }));
}

function editor(strategy, turn, index, cancel) {
  const field = (name, label, value) =>
    element("input", {
      id: `${name}-${index}`,
      ariaLabel: `${label} of turn ${index + 1}`,
      value,
      autocapitalize: "none",
      spellcheck: false,
    });
  const word = field("word", "Word", turn.guess);
  const edits = !usesTiles(strategy) && field("edits", "Edits", turn.feedback);
  const onsubmit = (event) => {
    event.preventDefault();
    const feedback = edits ? withPlainFeedback(strategy, edits.value) : turn.feedback;
    change(index, { guess: word.value.trim(), feedback });
  };
  const onkeydown = (event) => {
    if (event.key === "Escape" && !event.isComposing) cancel();
  };
  return element(
    "form",
    { className: "actions editor", onsubmit, onkeydown },
    word,
    edits,
    element("button", { id: `save-${index}`, className: "primary" }, "Save"),
    button("Cancel", cancel),
    button("Remove", () => remove(index)),
  );
}

export function markTurns(checks) {
  checks.forEach(({ remaining, won, warning, suggestion }, index) => {
    const shown = byId("history").children[index];
    shown.querySelector(".count")?.replaceChildren(remaining && !won ? `${numeral(remaining)} left` : "");
    if (warning) shown.lastChild.append(warning);
    if (!suggestion) return;
    const mend = () => change(index, { guess: suggestion });
    shown.lastChild.append(" ", button(`Change it to ${suggestion}`, mend, { className: "small" }));
  });
  const first = checks.findIndex((check) => check.warning);
  const isCorrecting = byId("history").contains(document.activeElement);
  if (first >= 0 && !isCorrecting) byId("history").children[first].scrollIntoView({ block: "nearest" });
}
