// What stands in place of an answer: a refusal with the ways on from it, or a fault.

import { act, ask } from "./dialogue.js";
import { button, element, find, keepingFocus } from "./dom.js";
import { on } from "./events.js";
import { marked } from "./marks.js";
import * as server from "./server.js";
import { canTeach, openTeaching } from "./teaching.js";

const HELP = "“What you can ask” lists the tables, columns and values. Press any of them to put it into your question.";

function notify(text, { marks = [], options = [], isHelp = false } = {}) {
  keepingFocus("#question", () => {
    Object.assign(find("#notice"), { hidden: !text, className: isHelp ? "help" : "" });
    find("#refused").replaceChildren(...marked(marks));
    find("#reason").textContent = text ?? "";
    find("#mending").replaceChildren(...waysToMend(marks));
    find("#options ol").replaceChildren(...options.map(option));
    find("#options").hidden = !options.length;
  });
  if (text) find("#notice").scrollIntoView({ block: "nearest" });
}

function waysToMend(marks) {
  const refused = marks.find((mark) => mark.kind === "refused");
  if (!refused) return [];
  const saying = (phrase) => marks.map((mark) => (mark === refused ? phrase : mark.text)).join("");
  const near = refused.near.map(({ phrase, about }) => {
    return button(() => ask(saying(phrase)), phrase, ...(about ? [" ", element("small", {}, about)] : []));
  });
  const teach = button(() => openTeaching(refused.text, saying(refused.text), refused.near), `Teach “${refused.text}”…`);
  return [...(near.length ? ["Closest:", ...near] : []), ...(canTeach() ? [Object.assign(teach, { id: "teach" })] : [])];
}

function option(text, index) {
  const choice = button(() => act("choose", { option: index }), text);
  return element("li", {}, Object.assign(choice, { ariaKeyShortcuts: `Alt+${index + 1}` }));
}

on("answer", ({ status, reason, marks, options, is_help: isHelp }) => {
  if (status === "answered") notify(null);
  else if (isHelp) notify(HELP, { isHelp });
  // The reason goes on to list the options, which have their buttons here.
  else notify(options.length ? reason.replace(/ Do you mean: .*/s, "") : reason, { marks, options });
});
on("cleared", () => notify(null));
on("fault", (fault) => {
  if (!(fault instanceof server.Fault)) console.error(fault);
  if (fault.message !== server.UNREACHABLE) notify(fault.message);
});
addEventListener("keydown", (event) => {
  if (!event.altKey || !/^Digit[1-3]$/.test(event.code) || find("#options").hidden) return;
  event.preventDefault();
  find(`#options li:nth-child(${event.code.at(-1)}) button`)?.click();
});
