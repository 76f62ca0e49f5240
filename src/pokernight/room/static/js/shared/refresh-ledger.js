/** Keeps a ledger up to date while it is on screen, as a page or over a table. */

import { unseenAtFirst } from "./buttons.js";
import { fetchPage } from "./fetch.js";

const EVERY = 2_000; // milliseconds
let fetching = false;

setInterval(refresh, EVERY);
document.addEventListener("visibilitychange", refresh);

async function refresh() {
  const old = ledgerIn(document);
  if (fetching || document.hidden || !old?.offsetHeight) return;
  fetching = true;
  const latest = ledgerIn((await fetchPage(old.dataset.address ?? "")).page);
  fetching = false;
  // If it has gone from the page, a tick has brought a newer one.
  if (!latest || !old.isConnected || figuresIn(latest) === figuresIn(old)) return;
  const focused = document.activeElement?.id ?? "";
  old.replaceWith(unseenAtFirst(latest)); // since a payment may move under a finger
  document.getElementById(focused)?.focus();
}

/** @param {Document} page @returns {HTMLElement | null} */
const ledgerIn = (page) => page.querySelector("article.ledger");

/** @param {HTMLElement} ledger */
const figuresIn = (ledger) =>
  [...ledger.querySelectorAll("table, textarea")].map((part) => part.textContent).join();
