/** A grid of buttons as one stop for the Tab key, walked with the arrow keys. */

/** @type {Record<string, [number, number]>} */
const STEPS = { ArrowUp: [-1, 0], ArrowDown: [1, 0], ArrowLeft: [0, -1], ArrowRight: [0, 1] };

/** @param {HTMLElement[][]} rows */
export function walkWithArrows(rows) {
  rows.forEach((buttons, row) =>
    buttons.forEach((button, column) => {
      button.tabIndex = row || column ? -1 : 0;
      button.addEventListener("focus", () => {
        for (const other of rows.flat()) other.tabIndex = other === button ? 0 : -1;
      });
      button.addEventListener("keydown", (event) => {
        const step = STEPS[event.key];
        if (!step) return;
        event.preventDefault();
        rows[row + step[0]]?.[column + step[1]]?.focus();
      });
    }),
  );
}
