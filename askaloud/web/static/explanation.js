// The fold-out: what each stage made of the last question.

import { element, find } from "./dom.js";

const block = (text) => element("pre", {}, text);

function tag({ text, labels }) {
  return labels.length ? element("mark", {}, text, element("small", {}, labels.join(" or "))) : element("span", {}, text);
}

function path([decision, steps]) {
  return element("details", {}, element("summary", {}, decision), block(steps.join("\n")));
}

export function showExplanation({ hypotheses, tags, paths, frame, rule, sql, parameters, confidence, seconds }) {
  const heard = hypotheses.map(({ text, score }) => `${(score - hypotheses[0].score).toFixed(1).padStart(6)}  ${text}`);
  const times = Object.entries(seconds).map(([stage, time]) => `${stage} ${(1000 * time).toFixed(1)} ms`);
  const sections = {
    Hypotheses: heard.length && [block(heard.join("\n"))],
    Tags: tags.length && [element("p", { className: "tags" }, ...tags.map(tag))],
    "Tree paths": Object.entries(paths).map(path),
    Frame: frame && [block(frame)],
    "Broken rule": rule && [block(rule)],
    SQL: sql && [block(`${sql}\n-- ${JSON.stringify(parameters)}`)],
    Confidence: confidence && [`${Math.round(100 * confidence)}%`],
    Time: times.length && [times.join(" · ")],
  };
  find("#explanation dl").replaceChildren(...Object.entries(sections).flatMap(([title, content]) => {
    return content?.length ? [element("dt", {}, title), element("dd", {}, ...content)] : [];
  }));
}
