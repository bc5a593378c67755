// The answer's card: the trail, the question, the headline and the chips.

import { act, onShow, startOver, undo } from "./dialogue.js";
import { announce, button, element, find, keepingFocus } from "./dom.js";
import { showChart } from "./chart.js";
import { on } from "./events.js";
import { marked } from "./marks.js";
import { showTable } from "./table.js";

const EARLIER_STEPS = 3; // of the trail; the chips say what the older ones left behind

function chip({ text, inherited, removable }, index) {
  const item = element("li", { className: inherited ? "inherited" : "" }, element("span", {}, text));
  if (inherited) item.append(element("small", { title: "Kept from an earlier question" }, "kept"));
  const remove = () => act("remove", { chip: index });
  if (removable) item.append(Object.assign(button(remove, "×"), { ariaLabel: `Remove: ${text}` }));
  return item;
}

function show(answer) {
  const earlier = answer.trail.slice(0, -1).slice(-EARLIER_STEPS).map(({ text }) => element("li", {}, text));
  const present = element("li", { className: "marked", ariaCurrent: "step" }, ...marked(answer.marks));
  find("#answer").hidden = false;
  find("#trail").replaceChildren(...earlier, present);
  find("#undo").ariaDisabled = !answer.can_undo;
  find("#summary").textContent = answer.summary;
  find("#chips").replaceChildren(...answer.chips.map(chip));
  showTable(answer);
  showChart(answer);
  if (scrollY > find("#ask").offsetTop) find("#ask").scrollIntoView();
}

// A refusal leaves the rows where they are, since the next question still builds on them.
on("answer", (answer) => {
  if (answer.status !== "answered") return;
  keepingFocus("#summary", () => show(answer));
  announce(answer.summary);
});
on("draft", (draft) => {
  Object.assign(find("#answer"), { inert: Boolean(draft), hidden: !onShow() });
  if (onShow()) show(onShow());
});
on("cleared", () => keepingFocus("#question", () => (find("#answer").hidden = true)));
find("#undo").onclick = ({ currentTarget }) => currentTarget.ariaDisabled === "true" || undo();
find("#reset").onclick = startOver;
