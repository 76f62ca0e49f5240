/** This device's own settings. */

const KEY = "pokernight";

export const prefs = {
  name: "",
  level: "normal",
  sound: true,
  talk: true,
  flash: true,
  fourColours: true,
  keys: true,
};

try {
  Object.assign(prefs, JSON.parse(localStorage.getItem(KEY) ?? "{}"));
} catch {
  // Storage may be blocked, and then settings last for this page only.
}
show();

/** @param {Partial<typeof prefs>} changes */
export function remember(changes) {
  Object.assign(prefs, changes);
  show();
  try {
    localStorage.setItem(KEY, JSON.stringify(prefs));
  } catch {
    // As above.
  }
}

function show() {
  document.documentElement.classList.toggle("four-colours", prefs.fourColours);
  document.documentElement.classList.toggle("keys-on", prefs.keys);
}
