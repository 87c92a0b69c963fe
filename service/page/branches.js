// A node's branches: each feedback that its guess can earn, and the guess that follows.

import { link } from "./address.js";
import { showTrouble } from "./api.js";
import { pagedList } from "./paging.js";
import { editsView, turnView, usesTiles, withPlainFeedback } from "./tiles.js";
import { byId, counted, element, lostMark, numeral, quiet, strong } from "./views.js";

const AT_ONCE = 12; // so that a keyboard can get past them; a Distle opener has thousands

export function clearBranches() {
  byId("narrow").hidden = true;
  byId("filter").value = "";
  byId("branches").replaceChildren();
}

export function showBranches(strategy, trail, node, ask) {
  const draw = (branch) => branchLink(strategy, trail, { guess: node.guess, feedback: branch.feedback }, branch);
  const list = (branches) => {
    const more = (offset, count) => branches.slice(offset, offset + count);
    const pages = { first: more(0, AT_ONCE), total: branches.length, more, draw };
    const properties = { className: "links", ariaLabel: "Feedback, and the guess that follows" };
    byId("branches").replaceChildren(pagedList(properties, pages));
  };

  // Returns whether it has listed any.
  const find = async () => {
    const typed = byId("filter").value;
    const query = { turns: trail, find: withPlainFeedback(strategy, typed) };
    const found = typed.trim() ? await ask("branches", query) : node.children;
    if (typed !== byId("filter").value) return false; // more has been typed since
    if (found.length) list(found);
    else byId("branches").replaceChildren(quiet("No branch fits that."));
    return found.length > 0;
  };

  list(node.children);
  byId("narrow").hidden = node.children.length < 2;
  byId("filter").oninput = () => find().catch(showTrouble);
  byId("narrow").onsubmit = (event) => {
    event.preventDefault();
    find().then((hasListed) => hasListed && byId("branches").querySelector("a").click(), showTrouble);
  };
}

function branchLink(strategy, trail, turn, { guess, answers, lost }) {
  const shown = usesTiles(strategy) ? turnView(strategy, turn) : editsView(turn.feedback);
  const outcome = [`${counted(answers, "answer")} → `, strong(guess), " ", lost && lostMark(`${numeral(lost)} lost`)];
  return link({ trail: [...trail, turn] }, shown, element("span", {}, ...outcome));
}
