// Starts the page. Each part listens for what concerns it: see events.js.

import "./answer.js";
import "./completion.js";
import "./explanation.js";
import "./notice.js";
import { watchConnection } from "./connection.js";
import { catchUp } from "./dialogue.js";
import { find } from "./dom.js";
import { on } from "./events.js";
import { finishTurn } from "./listening.js";
import { showTopics } from "./panel.js";
import { send, showExamples } from "./question.js";
import * as server from "./server.js";
import { run } from "./tasks.js";
import { showTaught } from "./teaching.js";

async function loadContents() {
  const contents = await server.request("GET", "contents");
  showTopics(contents.topics);
  showTaught(contents);
}

async function start() {
  await loadContents();
  await catchUp();
  const domain = await server.request("GET", "domain");
  document.title = `askaloud · ${domain.name}`;
  find("#domain").textContent = domain.name;
  find("#microphone").hidden = find("#hands-free-option").hidden = !domain.engine;
  showExamples(domain.examples, domain.language);
}

find("#ask").onsubmit = (event) => {
  event.preventDefault();
  if (!finishTurn()) send();
};
on("taught", () => run(loadContents));
watchConnection(start);
run(start);
