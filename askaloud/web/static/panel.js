// "What you can ask": beside the conversation on a wide screen, and over it on a narrow one.

import { button, element, find } from "./dom.js";
import { on } from "./events.js";
import { insertWords } from "./question.js";

const MANY_TABLES = 4; // from here on there is a search, and all but the first are folded so that their names show

const panel = find("#panel");
const isWide = matchMedia("(min-width: 68rem)");

export function showTopics(topics) {
  find("#topics").replaceChildren(...topics.map(topic));
  find("#panel-search").hidden = topics.length < MANY_TABLES;
  narrowDown();
}

function topic({ name, measures, columns, terms }) {
  const details = [...measures.map(detail("measure")), ...columns.map(detail("")), ...terms.map(detail("term"))];
  return element("details", {}, element("summary", {}, name[0].toUpperCase() + name.slice(1)), element("ul", {}, ...details));
}

function detail(kind) {
  return ({ name, about, values, more_values: more }) => {
    const examples = values.flatMap((value, place) => [place ? ", " : "", words(value)]);
    const note = element("small", {}, about, ...examples, more ? ` and ${more.toLocaleString("en")} more` : "");
    return element("li", {}, words(name), " ", ...(kind ? [element("em", {}, kind), " "] : []), note);
  };
}

function words(text) {
  return button(() => {
    if (!isWide.matches) panel.close();
    insertWords(text);
  }, text);
}

function narrowDown() {
  const wanted = find("#panel-search").value.trim().toLowerCase();
  const holds = (part) => part.textContent.toLowerCase().includes(wanted);
  const tables = [...find("#topics").children];
  tables.forEach((table, place) => {
    const isNamed = holds(table.firstChild);
    for (const item of table.querySelectorAll("li")) item.hidden = !isNamed && !holds(item);
    table.hidden = !table.querySelector("li:not([hidden])");
    table.open = Boolean(wanted) || !place || tables.length < MANY_TABLES;
  });
  find("#no-topics").hidden = !wanted || tables.some((table) => !table.hidden);
}

function setOpen(isOpen) {
  if (panel.open && !isOpen) panel.close();
  // The attribute opens it without taking the focus from the question.
  else if (!panel.open && isOpen) isWide.matches ? (panel.open = true) : panel.showModal();
  find("#show-panel").ariaExpanded = isOpen;
}

function fitScreen() {
  setOpen(false);
  setOpen(isWide.matches);
}

find("#show-panel").onclick = () => setOpen(!panel.open);
find("#see-panel").onclick = () => setOpen(true);
find("#close-panel").onclick = () => setOpen(false);
find("#panel-search").oninput = narrowDown;
panel.onclose = () => (find("#show-panel").ariaExpanded = panel.open);
panel.addEventListener("click", ({ target }) => target === panel && !isWide.matches && setOpen(false)); // the backdrop
isWide.onchange = fitScreen;
on("answer", ({ is_help: isHelp, isOld }) => isHelp && !isOld && setOpen(true));
fitScreen();
