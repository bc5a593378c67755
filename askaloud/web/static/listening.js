// Spoken turns on the page: opening and closing the microphone, and reading answers aloud.

import { catchUp, publish, publishDraft } from "./dialogue.js";
import { find } from "./dom.js";
import { emit, on } from "./events.js";
import { hearTurn } from "./microphone.js";
import { Fault } from "./server.js";
import { run } from "./tasks.js";
import { hush, localVoice, say } from "./voice.js";

const NO_VOICE = "This browser has no voice that works offline, and askaloud sends no answer to an online one.";

let turn = null; // while the microphone is open: { finish, cancel }
let reading = Promise.resolve(); // of the last answer, aloud
let wasTyping = false;

// Ends the spoken turn, and tells whether there was one.
export function finishTurn() {
  turn?.finish();
  return Boolean(turn);
}

// The words heard stand in place of the box, so the focus moves to the microphone and back.
function showListening(isOpen) {
  const [box, microphone] = [find("#question"), find("#microphone")];
  if (isOpen) wasTyping = document.activeElement === box;
  if (isOpen && wasTyping) microphone.focus();
  microphone.ariaPressed = isOpen;
  Object.assign(find("#words"), { hidden: !isOpen, textContent: "" });
  box.hidden = isOpen;
  if (!isOpen && wasTyping && document.activeElement === microphone) box.focus();
  wasTyping &&= isOpen;
}

async function listen() {
  if (finishTurn()) return;
  hush();
  run(catchUp); // a spoken follow-up must build on what the page shows
  turn = {};
  const [finish, cancel] = ["finish", "cancel"].map((name) => new Promise((resolve) => (turn[name] = resolve)));
  let isStopped = false;
  finish.then(() => (isStopped = true));
  const answer = await hearTurn({
    finish,
    cancel,
    onOpen: () => showListening(true),
    onWords: (words) => (find("#words").textContent = words),
    onDraft: publishDraft,
    onLevel: (level) => find("#microphone").style.setProperty("--level", Math.sqrt(level)),
  }).catch((fault) => emit("fault", fault));
  turn = null;
  publishDraft(null);
  showListening(false);
  if (!answer) return;
  publish(answer);
  await reading; // the microphone must not hear the answer
  if (find("#hands-free").checked && !isStopped && !turn) listen();
}

on("asking", () => turn?.cancel());
on("answer", ({ summary, isOld }) => {
  if (find("#read-aloud").checked && !isOld) reading = say(summary ?? "");
});
find("#microphone").onclick = listen;
find("#hands-free").onchange = ({ target }) => target.checked || turn?.cancel();
find("#read-aloud").onchange = ({ target }) => {
  hush();
  if (target.checked && !localVoice()) {
    target.checked = false;
    emit("fault", new Fault(NO_VOICE));
  }
};
addEventListener("keydown", (event) => {
  if (event.altKey && event.code === "KeyM" && !find("#microphone").hidden) {
    event.preventDefault();
    if (!event.repeat) listen();
  } else if (event.key === "Escape") {
    turn?.cancel();
    hush();
  }
});
