// The turns so far. Any of them can be corrected in place, and the later ones stay.

import { go, place } from "./address.js";
import { button, byId, counted, element, tileButtons, turnView, usesTiles } from "./views.js";

function change(index, fields) {
  const turns = place().turns.flatMap((turn, i) => (i !== index ? [turn] : fields ? [{ ...turn, ...fields }] : []));
  go({ turns }, { replace: fields !== null }); // Back brings back a turn that was removed
}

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
  const shown = usesTiles(strategy) ? tileButtons(turn, options) : turnView(strategy, turn);
  const open = () => {
    item.firstChild.replaceWith(editor(strategy, turn, index));
    byId(`word-${index}`).focus();
  };
  const edit = button("Edit", open, { id: `edit-${index}`, ariaLabel: `Edit turn ${index + 1}`, className: "small" });
  const row = element("div", { className: "turn" }, shown, element("span", { className: "quiet count" }), edit);
  const item = element("li", {}, row, element("p", { className: "warning", ariaLive: "polite" }));
  return item;
}

function editor(strategy, turn, index) {
  const field = (name, label, value) =>
    element("input", {
      id: `${name}-${index}`,
      ariaLabel: `${label} of turn ${index + 1}`,
      value,
      autocapitalize: "none",
      spellcheck: false,
    });
  const [word, edits] = [
    field("word", "Word", turn.guess),
    !usesTiles(strategy) && field("edits", "Edits", turn.feedback),
  ];
  const onsubmit = (event) => {
    event.preventDefault();
    change(index, { guess: word.value.trim(), feedback: edits ? edits.value : turn.feedback });
  };
  const save = element("button", { id: `save-${index}`, className: "primary" }, "Save");
  return element(
    "form",
    { className: "row", onsubmit },
    word,
    edits,
    save,
    button("Remove", () => change(index, null)),
  );
}

export function markTurns(checks) {
  checks.forEach(({ remaining, won, warning, suggestion }, index) => {
    const item = byId("history").children[index];
    item.querySelector(".count")?.replaceChildren(remaining && !won ? counted(remaining, "left", "left") : "");
    if (!warning) return;
    const mend = () => change(index, { guess: suggestion });
    item.lastChild.append(
      warning,
      " ",
      suggestion ? button(`Change it to ${suggestion}`, mend, { className: "small" }) : "",
    );
  });
  const first = checks.findIndex((check) => check.warning);
  const isCorrecting = byId("history").contains(document.activeElement);
  if (first >= 0 && !isCorrecting) byId("history").children[first].scrollIntoView({ block: "nearest" });
}
