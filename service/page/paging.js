// A long list that grows a page at a time, until all of it is shown.

import { showTrouble } from "./api.js";
import { button, element, item, numeral } from "./views.js";

const GROWTH = 4;
const LARGEST_PAGE = 1000; // the most that every route gives

// `first` are the entries to start with, `more(offset, count)` gets others, and `draw` makes an entry's control.
export function pagedList(properties, { first, total, more, draw }) {
  const list = element("ul", properties);
  const progress = element("span", { className: "quiet" });
  const footer = element("div", { className: "actions" }, button("Show more", showMore), progress);
  let isWaiting = false;

  function add(entries) {
    list.append(...entries.map((entry) => item(draw(entry))));
    progress.textContent = `${numeral(list.children.length)} of ${numeral(total)} shown`;
    footer.hidden = list.children.length >= total;
  }

  async function showMore() {
    if (isWaiting) return;
    isWaiting = true;
    const shown = list.children.length;
    try {
      add(await more(shown, Math.min(GROWTH * shown, LARGEST_PAGE)));
      list.children[shown]?.firstChild.focus();
    } catch (error) {
      showTrouble(error);
    }
    isWaiting = false;
  }

  add(first);
  return element("div", {}, list, footer);
}
