// Asking the service. Every failure becomes an error in plain words.

import { byId } from "./views.js";

const PATIENCE_MS = 10_000;
const OVERDUE = "The service has not answered yet. Its first search can take a minute.";

const overdue = new Set(); // requests, which may still be answered
let trouble = null;

// The service understood, and says what is wrong with the question.
export class Refusal extends Error {
  constructor({ detail, suggestion }) {
    super(detail);
    this.suggestion = suggestion;
  }
}

// A `text` is posted. Any other option is a parameter of the query, or a list of values for one.
export async function request(path, { turns = [], text, signal, ...more } = {}) {
  const others = Object.entries(more).flatMap(([name, values]) => [values ?? []].flat().map((it) => [name, it]));
  const query = new URLSearchParams([...turns.flatMap(Object.entries), ...others]);
  const stopWatching = watch();
  let reply, body;
  try {
    reply = await fetch(`api/strategies${path}?${query}`, { signal, method: text ? "POST" : "GET", body: text });
    body = await reply.json();
  } catch {
    signal?.throwIfAborted();
    throw new Error(
      reply ? "The service had a fault." : "The service does not answer. Is “guesstree serve” still running?",
    );
  } finally {
    stopWatching();
  }
  signal?.throwIfAborted();
  if (reply.ok) return body;
  throw [400, 404, 413].includes(reply.status) ? new Refusal(body) : new Error(body.detail);
}

function watch() {
  const timer = setTimeout(() => {
    overdue.add(timer);
    showBanner();
  }, PATIENCE_MS);
  return () => {
    clearTimeout(timer);
    if (overdue.delete(timer)) showBanner();
  };
}

export function showTrouble(error) {
  if (error?.name === "AbortError") return;
  trouble = error;
  showBanner();
}

function showBanner() {
  const message = trouble?.message ?? (overdue.size ? OVERDUE : "");
  byId("trouble").hidden = !message;
  byId("error").textContent = message;
}
