// The box that a question is typed into, and the suggestions beneath it.

import { ask, shown } from "./dialogue.js";
import { button, element, find } from "./dom.js";
import { on } from "./events.js";

const box = find("#question");
let sent = null; // it stays in the box until it is answered, so that it can be mended or sent again

const holdsSent = () => box.value.trim() === sent;

export function send() {
  sent = box.value.trim();
  if (sent) ask(sent);
}

export function insertWords(words) {
  box.value = `${box.value.trimEnd()} ${words} `.trimStart();
  box.focus();
}

export function showExamples(examples, language) {
  const item = (text) => element("li", { lang: language }, button(() => ask(text), text));
  find("#examples ul").replaceChildren(...examples.map(item));
  showWelcome();
}

function showWelcome({ isHelp = false } = {}) {
  const isEmpty = !shown.answer;
  const hadFocus = find("#examples").contains(document.activeElement);
  find("#welcome").hidden = !isEmpty;
  find("#examples").hidden = !(isEmpty || isHelp) || !find("#examples li");
  box.placeholder = isEmpty ? "Ask a question" : "Ask a follow-up";
  if (hadFocus && find("#examples").hidden) find("#summary").focus({ preventScroll: true });
}

on("answer", ({ status, is_help: isHelp }) => {
  if (holdsSent() && (status === "answered" || isHelp)) box.value = "";
  else if (holdsSent() && document.activeElement === box) box.select();
  showWelcome({ isHelp });
});
on("draft", () => showWelcome());
on("cleared", (answer) => {
  if (answer && holdsSent()) box.value = "";
  showWelcome();
});
