// What the browser keeps between visits. If its user forbids that, things are kept only while the page is open.

const unsaved = new Map();

export function kept(name, store = "localStorage") {
  if (unsaved.has(name)) return unsaved.get(name);
  try {
    return JSON.parse(window[store].getItem(name));
  } catch {
    return null;
  }
}

export function keep(name, value, store = "localStorage") {
  try {
    window[store].setItem(name, JSON.stringify(value));
  } catch {
    unsaved.set(name, value);
  }
}
