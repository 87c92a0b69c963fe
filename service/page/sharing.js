// The Copy link buttons. Each view has one.

import { byId } from "./views.js";

const VIEWS = ["play", "explore"];

export function resetSharing() {
  for (const view of VIEWS) byId(`${view}-shared`).textContent = "";
}

for (const view of VIEWS) {
  byId(`share-${view}`).onclick = async () => {
    try {
      await navigator.clipboard.writeText(location.href);
      byId(`${view}-shared`).textContent = "The link is copied.";
    } catch {
      byId(`${view}-shared`).textContent = `The link: ${location.href}`; // a page without HTTPS has no clipboard
    }
  };
}
