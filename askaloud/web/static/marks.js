// A question with what each word was taken for beneath it.

import { element, unseen } from "./dom.js";

export function marked(marks) {
  return marks.map(({ text, kind, means }) => {
    if (!kind) return element("span", {}, text);
    const label = kind === "refused" ? "not understood" : means;
    const note = element("small", { title: label }, unseen(kind === "refused" ? " (" : " (taken for "), label, unseen(")"));
    return element("span", { className: `mark ${kind}` }, element("span", {}, text), note);
  });
}
