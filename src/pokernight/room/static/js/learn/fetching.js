/** Asking the room for a lesson's step or a puzzle. */

/** @param {string} path @param {Record<string, string> | string[][]} [query] */
export async function ask(path, query = {}) {
  try {
    return await (await fetch(`${path}?${new URLSearchParams(query)}`)).json();
  } catch {
    throw new Error("The room can't be reached just now. Try again in a moment.");
  }
}
