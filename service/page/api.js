// Asking the service. Every failure becomes an error in plain words.

import { byId } from "./views.js";

export class Refusal extends Error {} // the service understood, and says what is wrong with the question

export async function request(path, { turns = [], signal, ...more } = {}) {
  const others = Object.entries(more).flatMap(([name, values]) => [values].flat().map((value) => [name, value]));
  const query = new URLSearchParams([...turns.flatMap(Object.entries), ...others]);
  let reply, body;
  try {
    reply = await fetch(`api/strategies${path}?${query}`, { signal });
    body = await reply.json();
  } catch {
    signal?.throwIfAborted();
    throw new Error(
      reply ? "The service had a fault." : "The service does not answer. Is “guesstree serve” still running?",
    );
  }
  signal?.throwIfAborted();
  if (!reply.ok) throw new ([400, 404].includes(reply.status) ? Refusal : Error)(body.detail);
  return body;
}

export function showTrouble(error) {
  if (error?.name === "AbortError") return;
  byId("trouble").hidden = !error;
  byId("error").textContent = error?.message ?? "";
}
