// Saying what a word means, and taking that back.

import { entryWords } from "./completion.js";
import { ask, inStep, shown } from "./dialogue.js";
import { button, element, find, keepingFocus } from "./dom.js";
import { emit, on } from "./events.js";
import * as server from "./server.js";
import { run } from "./tasks.js";

const FIRST_CHOICES = 8; // columns that are offered before anything is searched for

const dialog = find("#teaching");
let contents = { topics: [], teaching: null };
let lesson = null; // while the dialog is open: { question, near, meanings }
let justTaught = null;

export const canTeach = () => Boolean(contents.teaching);

export function showTaught(latest) {
  contents = latest;
  const taught = contents.teaching?.taught ?? [];
  const line = ({ phrase, means }) => [
    element("span", {}, element("b", {}, `“${phrase}”`), ` means: ${means}`),
    Object.assign(button(() => forget(phrase), "Undo"), { ariaLabel: `Undo teaching: ${phrase}` }),
  ];
  const news = taught.find(({ phrase }) => phrase === justTaught);
  keepingFocus("#question", () => {
    find("#taught").hidden = !taught.length;
    find("#taught ul").replaceChildren(...taught.map((each) => element("li", {}, ...line(each))));
    find("#lesson").replaceChildren(...(news ? line(news) : []));
  });
  find("#teaching-file").textContent = contents.teaching?.file ?? "";
  offerNaming();
}

// `question` is the refused one, which is asked again afterwards. `near` are entries like the phrase.
export function openTeaching(phrase, question = null, near = []) {
  lesson = { question, near };
  find("#teaching form").reset();
  find("#teaching-fault").textContent = "";
  find("#phrase").value = phrase;
  showMeanings(firstChoices(), { withFilter: true });
  dialog.showModal();
  find(phrase ? "#meaning-search" : "#phrase").focus();
  if (!phrase) find("#meanings input").checked = true;
}

function conditions() {
  const { chips, frame } = shown.answer ?? {};
  return frame?.where ? chips.slice(1, 1 + frame.where.length).map(({ text }) => text).join(", ") : "";
}

function offerNaming() {
  find("#name-filter").hidden = !canTeach() || !conditions();
}

function firstChoices() {
  const subject = shown.latest?.frame?.subject;
  const topics = contents.topics.toSorted((one, other) => (other.table === subject) - (one.table === subject));
  const columns = topics.flatMap(({ name, measures, columns }) => [...measures, ...columns].map((detail) => {
    return { phrase: detail.name, kind: measures.includes(detail) ? "measure" : "column", about: `of ${name}`, column: detail.column };
  }));
  const isNew = ({ column }) => !lesson.near.some((entry) => entry.column === column && entry.kind !== "value");
  return [...lesson.near, ...columns.filter(isNew)].slice(0, FIRST_CHOICES);
}

function showMeanings(entries, { withFilter = false } = {}) {
  const filter = withFilter && conditions() ? [{ phrase: "the present filter", kind: "value", about: conditions() }] : [];
  lesson.meanings = [...filter, ...entries.filter(({ column }) => column)];
  find("#meanings").replaceChildren(...lesson.meanings.map((entry, place) => {
    const choice = element("input", { type: "radio", name: "meaning", value: place, required: true });
    return element("label", {}, choice, ...entryWords(entry));
  }));
  find("#no-meanings").hidden = lesson.meanings.length > 0;
}

async function search() {
  const text = find("#meaning-search").value;
  const { entries } = text.trim() ? await server.request("POST", "search", { text }) : { entries: firstChoices() };
  if (text === find("#meaning-search").value) showMeanings(entries, { withFilter: !text.trim() });
}

function showFault({ message }) {
  find("#teaching-fault").textContent = message;
}

async function save(phrase, { column, value }, question) {
  await inStep(() => server.post("teach", { phrase, column, value }));
  dialog.close();
  if (question) ask(question);
  justTaught = phrase.trim().toLowerCase().replace(/\s+/g, " ");
  emit("taught");
}

function forget(phrase) {
  run(async () => {
    await server.request("POST", "forget", { phrase });
    emit("taught");
  });
}

find("#teaching form").onsubmit = (event) => {
  event.preventDefault();
  const meaning = lesson.meanings[find("#meanings :checked")?.value];
  if (meaning) run(() => save(find("#phrase").value, meaning, lesson.question).catch(showFault));
};
find("#meaning-search").oninput = () => search().catch(showFault);
find("#cancel-teaching").onclick = () => dialog.close();
find("#name-filter").onclick = () => openTeaching("");
on("answer", offerNaming);
on("asking", () => {
  justTaught = null;
  keepingFocus("#question", () => find("#lesson").replaceChildren());
});
