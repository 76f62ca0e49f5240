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
  words: true,
  /** The path of the table where you last sat, until its night is over. */
  table: "",
  /** The name of whoever was last told that they have a code. */
  toldOfCode: "",
  /** Lessons finished. @type {string[]} */
  learnt: [],
  /** The step reached in each lesson that is under way. @type {Record<string, number>} */
  reached: {},
  /** The kind of each of the drill's recent wrong answers. @type {string[]} */
  misses: [],
};

/** A `data-pref` checkbox shows and sets the setting that it names. */
const boxes = [...document.querySelectorAll("input")].filter((box) => box.dataset.pref);

load();
// Or a table left open in one tab would save its old copy over a lesson finished in another.
addEventListener("storage", load);
addEventListener("pageshow", load);
for (const box of boxes) {
  box.addEventListener("change", () => remember({ [box.dataset.pref ?? ""]: box.checked }));
}

function load() {
  try {
    Object.assign(prefs, JSON.parse(localStorage.getItem(KEY) ?? "{}"));
  } catch {
    // Storage may be blocked, and then settings last for this page only.
  }
  show();
}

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
  for (const box of boxes)
    box.checked = !!prefs[/** @type {keyof typeof prefs} */ (box.dataset.pref)];
  document.documentElement.classList.toggle("four-colours", prefs.fourColours);
  document.documentElement.classList.toggle("keys-on", prefs.keys);
  document.dispatchEvent(new Event("prefs"));
}
