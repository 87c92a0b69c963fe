// All that the page shows follows from its address, so a reload, Back and a shared link all keep the place.

import { element } from "./views.js";

const TURN_NAMES = { turns: ["guess", "feedback"], trail: ["via", "got"] };

const changesOf = new WeakMap(); // by link
let onChange = () => {};

export function place() {
  const query = new URLSearchParams(location.hash.slice(1));
  const turns = ([guesses, feedback]) =>
    query.getAll(guesses).map((guess, i) => ({ guess, feedback: query.getAll(feedback)[i] ?? "" }));
  return {
    strategy: query.get("strategy"),
    view: query.get("view"),
    turns: turns(TURN_NAMES.turns), // of the game
    secret: query.get("secret"), // of a game that was lost
    trail: turns(TURN_NAMES.trail), // to the explorer's node
    word: query.get("word"), // that the explorer looks up
  };
}

export function linkTo(changes) {
  const query = new URLSearchParams();
  for (const [name, value] of Object.entries({ ...place(), ...changes })) {
    if (!Array.isArray(value)) {
      if (value) query.append(name, value);
      continue;
    }
    for (const { guess, feedback } of value) {
      query.append(TURN_NAMES[name][0], guess);
      query.append(TURN_NAMES[name][1], feedback);
    }
  }
  return `#${query}`;
}

export function link(changes, ...content) {
  const made = element("a", { href: linkTo(changes) }, ...content);
  changesOf.set(made, changes);
  return made;
}

// A link changes only its own part of the address, so those that stay on show must follow the rest.
export function refreshLinks() {
  for (const each of document.querySelectorAll("a")) {
    if (changesOf.has(each)) each.href = linkTo(changesOf.get(each));
  }
}

// The same place, in other words.
export const respell = (changes) => history.replaceState(null, "", linkTo(changes));

// A correction replaces the present place, so that Back does not step through each tap.
export function go(changes, { replace = false } = {}) {
  history[replace ? "replaceState" : "pushState"](null, "", linkTo(changes));
  onChange();
}

export function follow(listener) {
  onChange = listener;
  addEventListener("hashchange", listener);
  listener();
}
