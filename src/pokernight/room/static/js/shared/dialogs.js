/** Opening dialogs: the room's own pages over the table, and short questions. */

import { unseenAtFirst } from "./buttons.js";
import "./close-dialogs.js";
import { find, make, write } from "./dom.js";
import { fetchPage, fieldsOf } from "./fetch.js";
import "./refresh-ledger.js";
import { numberRows } from "./schedule.js";
import { queryFor } from "./table-form.js";
import { tr } from "./language.js";

const article = find("#article", document, HTMLDialogElement);
const question = find("#question", document, HTMLDialogElement);
let lapses = false;

document.addEventListener("click", ({ target }) => {
  const button = /** @type {Element} */ (target).closest("button");
  if (button?.dataset.article) openArticle(button.dataset.article);
});

// A form that is over the table is sent without leaving it. The answer is the same page, or none.
article.addEventListener("submit", async (event) => {
  const form = /** @type {HTMLFormElement} */ (event.target);
  if (!("inPlace" in form.dataset)) return;
  event.preventDefault();
  const { page, refusal } = await fetchPage(form.action, { method: "POST", body: fieldsOf(form) });
  const content = page.querySelector("article[data-title]");
  if (!content) return refusal ? tellOf(refusal) : article.close();
  tellOf("");
  show(content);
  unseenAtFirst(find(".content", article)); // or a double tap would send the new form too
  if (refusal) find(".body", article).scrollTo(0, 0);
  else document.getElementById(event.submitter?.id ?? "")?.focus();
});
article.addEventListener("change", ({ target }) => {
  if (target instanceof HTMLSelectElement && "go" in target.dataset)
    openArticle(`${target.form?.action.split("/").at(-1)}?${queryFor(target)}`);
});

/** @param {Element} content */
function show(content) {
  find(".content", article).replaceChildren(content);
  numberRows();
}

/** @param {string} refusal */
const tellOf = (refusal) => write(find(".body > .error", article), refusal);

/** @param {HTMLDialogElement} dialog */
export function open(dialog) {
  write(find(".error", dialog), "");
  if (!dialog.open) dialog.showModal();
}

/** @param {HTMLDialogElement} dialog @returns {(error: Error) => void} */
export function complainIn(dialog) {
  return (error) => write(find(".error", dialog), error.message);
}

/** Close it once the room has agreed, or else show why not. @param {HTMLDialogElement} dialog @param {Promise<void>} sent */
export const closeAfter = (dialog, sent) => sent.then(() => dialog.close(), complainIn(dialog));

/** Show one of the table's pages over it. @param {string} name */
export async function openArticle(name) {
  const { page, refusal } = await fetchPage(`${find("#room").dataset.path}/${name}`);
  const content = refusal ? make("p", {}, refusal) : find("article", page);
  for (const other of document.querySelectorAll("dialog")) other.close();
  write(find("h2", article), content.dataset.title ?? tr("at table|Sorry"));
  show(content);
  open(article);
  find(".body", article).scrollTo(0, 0);
}

/** @param {string} title @param {string} text @param {string} yes @param {() => unknown} go */
export function confirmFirst(title, text, yes, go) {
  askFor({ title, text, yes }, go);
  find("form [data-close]", question).focus();
}

export function closeLapsed() {
  if (lapses) question.close();
}

/**
 * @typedef {object} Question
 * @property {string} title
 * @property {string} yes
 * @property {string} [text]
 * @property {string} [label] of a value to type
 * @property {string} [value]
 * @property {string} [keys] the `inputmode` for it
 * @property {Record<string, string>} [choices] by value, to pick from in place of typing
 * @property {[label: string, press: () => unknown]} [other] in place of Cancel
 * @property {boolean} [forThisDecision] whether to drop the question when the decision passes
 */

/**
 * The dialog stays, with the reason, if `go` refuses the answer.
 * @param {Question} asked
 * @param {(typed: string) => unknown} go
 */
export function askFor(
  { title, yes, text = "", label = "", value = "", keys = "text", choices, other, forThisDecision },
  go,
) {
  const [input, no] = [
    find("input", question, HTMLInputElement),
    find("form [data-close]", question),
  ];
  lapses = !!forThisDecision;
  write(no, other?.[0] ?? tr("Cancel"));
  no.onclick = other?.[1] ?? null;
  write(find("h2", question), title);
  write(find("form p", question), text);
  write(find("label span", question), label);
  write(find("form .primary", question), yes);
  find("label", question).hidden = !label;
  const list = find("select", question, HTMLSelectElement);
  list.replaceChildren(
    ...Object.entries(choices ?? {}).map(([value, words]) => make("option", { value }, words)),
  );
  list.hidden = !choices;
  if (value) list.value = value;
  Object.assign(input, { value, inputMode: keys, hidden: !!choices });
  (choices ? list : input).id = "answer";
  (choices ? input : list).id = "";
  find("form", question).onsubmit = async (event) => {
    event.preventDefault();
    try {
      await go((choices ? list : input).value);
      question.close();
      // The second half of a double tap would land on whatever the question had covered.
      for (const below of document.querySelectorAll("dialog"))
        if (below.open) unseenAtFirst(find(".body", below));
    } catch (error) {
      complainIn(question)(/** @type {Error} */ (error));
    }
  };
  open(question);
  find("form .primary", question).focus();
  if (label && !choices) {
    input.focus();
    input.select();
  }
}
