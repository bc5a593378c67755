// The fold-out: what each stage made of the last question.

import { inStep, shown } from "./dialogue.js";
import { element, find, keepingFocus } from "./dom.js";
import { on } from "./events.js";
import * as server from "./server.js";
import { run } from "./tasks.js";

const foldOut = find("#explanation");
const block = (text) => element("pre", {}, text);

function tag({ text, labels }) {
  return labels.length ? element("mark", {}, text, element("small", {}, labels.join(" or "))) : element("span", {}, text);
}

function decision([title, reasons]) {
  const items = reasons.map((reason) => element("li", {}, reason));
  return element("div", { className: "decision" }, element("b", {}, title), element("ul", {}, ...items));
}

async function explain() {
  if (!foldOut.open || !shown.latest) return;
  const { hypotheses, tags, paths, frame, rule, sql, parameters, confidence, seconds } = await inStep(() => server.read("explanation"));
  const heard = hypotheses.map(({ text, score }) => `${(score - hypotheses[0].score).toFixed(1).padStart(6)}  ${text}`);
  const times = Object.entries(seconds).map(([stage, time]) => `${stage} ${(1000 * time).toFixed(1)} ms`);
  const sections = {
    Hypotheses: heard.length && [block(heard.join("\n"))],
    Tags: tags.length && [element("p", { className: "tags" }, ...tags.map(tag))],
    Decisions: Object.entries(paths).map(decision),
    Frame: frame && [block(frame)],
    "Broken rule": rule && [block(rule)],
    SQL: sql && [block(`${sql}\n-- ${JSON.stringify(parameters)}`)],
    Confidence: confidence && [`${Math.round(100 * confidence)}%`],
    Time: times.length && [times.join(" · ")],
  };
  find("#explanation dl").replaceChildren(...Object.entries(sections).flatMap(([title, content]) => {
    return content?.length ? [element("dt", {}, title), element("dd", { className: title.toLowerCase() }, ...content)] : [];
  }));
}

on("answer", ({ is_help: isHelp }) => {
  foldOut.hidden = isHelp;
  if (foldOut.open) run(explain);
});
on("cleared", () => keepingFocus("#question", () => (foldOut.hidden = true)));
foldOut.ontoggle = () => run(explain);
