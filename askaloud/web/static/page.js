// The conversation on the page: questions go out, and answers are shown in the order asked.

import { element, find } from "./dom.js";
import { showExplanation } from "./explanation.js";
import { hearTurn } from "./microphone.js";
import * as server from "./server.js";
import { Results } from "./table.js";
import { hush, localVoice, say } from "./voice.js";

const TRAIL_LENGTH = 4;

const results = new Results(run);
let queue = Promise.resolve();
let trail = [];
let turn = null; // while the microphone is open: { finish, cancel }

// One task at a time, so that what the page shows is what the server takes the conversation to be.
function run(task) {
  queue = queue.then(async () => {
    find("main").ariaBusy = true;
    await task().catch(showFault);
    find("main").ariaBusy = false;
  });
  return queue;
}

function showFault(error) {
  if (error.code === 404) clear();
  if (!(error instanceof server.Fault)) console.error(error);
  notify(error.message);
}

function notify(text, heard, options = []) {
  const hadFocus = find("#options").contains(document.activeElement);
  find("#options").replaceChildren(...options.map(option));
  find("#options").hidden = !options.length;
  if (hadFocus) find("#question").focus();
  find("#notice").hidden = !text;
  find("#notice").replaceChildren(...(heard ? [element("q", {}, heard)] : []), text ?? "");
}

function option(text, index) {
  const choose = () => run(async () => {
    if (!item.isConnected) return;
    find("#question").value = "";
    respond(await server.act("choose", { option: index }), text);
  });
  const item = element("li", {}, element("button", { ariaKeyShortcuts: `Alt+${index + 1}`, onclick: choose }, text));
  return item;
}

function showWelcome(isShown) {
  find("#answer").hidden = isShown;
  find("#welcome").hidden = !isShown;
  find("#examples").hidden = !isShown || !find("#examples li");
  find("#question").placeholder = isShown ? "Ask a question" : "Ask a follow-up";
}

function clear() {
  const hadFocus = find("#answer").contains(document.activeElement);
  trail = [];
  notify(null);
  showWelcome(true);
  find("#explanation").hidden = true;
  if (hadFocus) find("#question").focus();
}

// A refusal leaves the rows where they are, since the next question still builds on them.
function show(answer, question) {
  if (answer.started_over) return clear();
  find("#explanation").hidden = false;
  if (find("#explanation").open) run(explain);
  if (answer.status !== "answered") return notify(answer.reason, answer.engine && answer.transcript, answer.options);

  const focused = document.activeElement;
  trail = answer.chips.some((chip) => chip.inherited) ? [...trail, question].slice(-TRAIL_LENGTH) : [question];
  notify(null);
  showWelcome(false);
  find("#trail").replaceChildren(...trail.map((text) => element("li", {}, text)));
  find("#summary").textContent = find("#announcement").textContent = answer.summary;
  find("#chips").replaceChildren(...answer.chips.map(chip));
  results.show(answer);
  if (!focused.getClientRects().length) find("#summary").focus(); // what had the focus has gone
}

function chip({ text, inherited, removable }, index) {
  const item = element("li", { className: inherited ? "inherited" : "" }, text);
  if (inherited) item.append(element("small", { title: "Kept from an earlier question" }, "kept"));
  const remove = () => run(async () => {
    if (item.isConnected) respond(await server.act("remove", { chip: index }), `removed “${text}”`);
  });
  if (removable) item.append(element("button", { ariaLabel: `Remove: ${text}`, onclick: remove }, "×"));
  return item;
}

async function respond(answer, question) {
  show(answer, question);
  if (find("#read-aloud").checked) await say(answer.summary ?? "");
}

async function explain() {
  showExplanation(await (await server.read("explanation")).json());
}

function ask(text) {
  turn?.cancel();
  run(async () => {
    const answer = await server.ask(text);
    // A refused question stays in the box, to be mended.
    if (answer.status === "answered" || answer.started_over) {
      if (find("#question").value.trim() === text) find("#question").value = "";
    } else if (document.activeElement === find("#question")) find("#question").select();
    respond(answer, text);
  });
}

function showListening(isOpen) {
  find("#microphone").ariaPressed = isOpen;
  find("#words").hidden = !isOpen;
  find("#words").textContent = "";
  find("#question").hidden = isOpen;
}

async function listen() {
  if (turn) return turn.finish();
  hush();
  turn = {};
  const [finish, cancel] = ["finish", "cancel"].map((name) => new Promise((resolve) => (turn[name] = resolve)));
  let isStopped = false;
  finish.then(() => (isStopped = true));
  const answer = await hearTurn({
    finish,
    cancel,
    onOpen: () => showListening(true),
    onWords: (words) => (find("#words").textContent = words),
    onLevel: (level) => find("#microphone").style.setProperty("--level", Math.sqrt(level)),
  }).catch(showFault);
  turn = null;
  showListening(false);
  if (!answer) return;
  await respond(answer, answer.transcript); // the microphone must not hear the answer being read
  if (find("#hands-free").checked && !isStopped && !turn) listen();
}

find("#microphone").onclick = listen;
find("#ask").onsubmit = (event) => {
  event.preventDefault();
  const text = find("#question").value.trim();
  if (turn) turn.finish();
  else if (text) ask(text);
};
find("#undo").onclick = () => run(async () => {
  respond(await server.act("undo"), "undo");
});
find("#reset").onclick = () => run(async () => {
  turn?.cancel();
  await server.act("reset");
  clear();
});
find("#explanation").ontoggle = ({ target }) => target.open && run(explain);
find("#hands-free").onchange = ({ target }) => target.checked || turn?.cancel();
find("#read-aloud").onchange = ({ target }) => {
  hush();
  if (target.checked && !localVoice()) {
    target.checked = false;
    notify("This browser has no voice that works offline, and askaloud sends no answer to an online one.");
  }
};
addEventListener("keydown", (event) => {
  if (event.altKey && event.code === "KeyM" && !find("#microphone").hidden) {
    event.preventDefault();
    if (!event.repeat) listen();
  } else if (event.altKey && /^Digit[1-3]$/.test(event.code) && !find("#options").hidden) {
    event.preventDefault();
    find(`#options li:nth-child(${event.code.at(-1)}) button`)?.click();
  } else if (event.key === "Escape") {
    turn?.cancel();
    hush();
  }
});

run(async () => {
  const domain = await (await server.request("GET", "domain")).json();
  document.title = `askaloud · ${domain.name}`;
  find("#domain").textContent = domain.name;
  find("#microphone").hidden = find("#hands-free-option").hidden = !domain.engine;
  find("#examples ul").replaceChildren(...domain.examples.map((text) => {
    return element("li", { lang: domain.language }, element("button", { onclick: () => ask(text) }, text));
  }));
  showWelcome(true);
});
