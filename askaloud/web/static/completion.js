// Completing names, columns and terms while a question is typed: a combobox, as WAI-ARIA describes one.

import { element, find } from "./dom.js";
import { on } from "./events.js";
import * as server from "./server.js";

const PAUSE_MS = 60; // shorter than a glance, and longer than the gap within a burst of keys

const box = find("#question");
const list = find("#completions");
let timer = null;
let asked = 0; // counts requests, so that a late reply is not shown
let active = -1;

// One line of a list of the domain's words.
export function entryWords({ phrase, kind, about }) {
  return [element("span", {}, phrase), " ", element("small", {}, kind === "value" ? about : `${kind} ${about}`.trim())];
}

async function suggest() {
  const turn = ++asked;
  const isAtTheEnd = box.value && box.selectionStart === box.value.length;
  // A failure here is no news worth a notice: asking will tell of it.
  const reply = isAtTheEnd && (await server.request("POST", "complete", { text: box.value }).catch(() => null));
  if (turn === asked) show(reply?.completions ?? []);
}

function show(completions) {
  list.replaceChildren(...completions.map(({ question, entry }, place) => {
    const take = () => {
      box.value = question;
      close();
    };
    return element("li", { id: `completion-${place}`, role: "option", onclick: take }, ...entryWords(entry));
  }));
  list.hidden = !completions.length;
  box.ariaExpanded = !list.hidden;
  activate(-1);
}

function activate(place) {
  active = place;
  [...list.children].forEach((item, other) => (item.ariaSelected = other === place));
  if (place < 0) box.removeAttribute("aria-activedescendant");
  else box.setAttribute("aria-activedescendant", list.children[place].id);
}

function close() {
  clearTimeout(timer);
  asked++;
  show([]);
}

box.addEventListener("input", () => {
  clearTimeout(timer);
  asked++;
  activate(-1);
  timer = setTimeout(suggest, PAUSE_MS);
});
box.addEventListener("keydown", (event) => {
  const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
  const places = list.children.length + 1; // the box itself is one
  if (list.hidden || event.isComposing) return;
  if (step) activate(((active + 1 + step + places) % places) - 1);
  else if (["Enter", "Tab"].includes(event.key) && active >= 0) list.children[active].click();
  else if (event.key === "Escape") close();
  else return;
  event.preventDefault();
});
box.addEventListener("blur", close);
list.onmousedown = (event) => event.preventDefault(); // or the box would lose the focus before the click
on("asking", close);
