// The conversation: questions go out, answers are made known, and page and server are kept in step.

import { emit } from "./events.js";
import * as server from "./server.js";
import { run } from "./tasks.js";

const ENDED = 404;
const MOVED_ON = 412;
const BEHIND = "The page had missed an answer, and shows it now. Please try that again.";
const LOST = "The server was restarted, and has lost this conversation. Ask a whole question to begin another.";

// `answer` has the rows on show. `latest` is the same, or a refusal that came after it.
// A `draft` covers the rows while a spoken turn may still go on.
export const shown = { answer: null, latest: null, draft: null };
export const onShow = () => shown.draft ?? shown.answer;

export function publishDraft(draft) {
  if (draft === shown.draft) return;
  shown.draft = draft;
  emit("draft", draft);
}

export function publish(answer, { isOld = false } = {}) {
  server.conversation.version = answer.version;
  if (answer.started_over) return clear(answer);
  shown.latest = answer;
  if (answer.status === "answered") shown.answer = answer;
  emit("answer", Object.assign(answer, { isOld }));
}

export function ask(text) {
  emit("asking");
  return run(async () => publish(await inStep(() => server.post("ask", { text }), { mayBeWhole: true })));
}

// For a press on something that is on show. It is dropped if another answer comes first.
// `body` may be a function, where it depends on what earlier presses have done by then.
export function act(action, body, onReply = publish) {
  const { latest } = shown;
  const send = () => server.act(action, body instanceof Function ? body() : body);
  return run(async () => latest === shown.latest && onReply(await inStep(send)));
}

export const undo = () => run(async () => publish(await inStep(() => server.act("undo"))));

export function startOver() {
  emit("asking");
  return run(async () => abandon());
}

// Shows what the server holds, if that is not what the page shows.
export async function catchUp() {
  const { id, version } = server.conversation;
  if (!id) return;
  try {
    const { answers } = await server.request("GET", `conversations/${id}`);
    if (shown.latest && version === server.conversation.version) return;
    if (!answers.length) return abandon();
    const isOld = !shown.latest;
    if (answers[0].status !== "answered") clear();
    for (const answer of answers) publish(answer, { isOld });
  } catch (fault) {
    if (fault.code !== ENDED) throw fault;
    if (!(await replay()).isExact) throw lost();
  }
}

// Makes a request that speaks of what is on show.
export async function inStep(send, { mayBeWhole = false } = {}) {
  try {
    return await send();
  } catch (fault) {
    if (fault.code === MOVED_ON) {
      await catchUp();
      throw new server.Fault(BEHIND);
    }
    if (fault.code !== ENDED) throw fault;
  }
  const { isExact, hasContext } = await replay();
  if (isExact) return send();
  // What was rebuilt is not what is on show, but it is enough to tell a whole question from a follow-up.
  const answer = mayBeWhole && hasContext && (await send());
  if (answer?.status !== "answered" || answer.follows) throw lost();
  abandon();
  return send();
}

// After a restart, asks the trail's questions again in a new conversation.
async function replay() {
  const { answer } = shown;
  server.leave();
  let rebuilt = null;
  for (const { text } of answer?.trail.filter((said) => said.is_question) ?? []) {
    let reply = await server.post("ask", { text });
    if (reply.options.length) reply = await server.act("choose", { option: 0 });
    if (reply.status === "answered") rebuilt = reply;
  }
  const looks = (each) => JSON.stringify([each?.understood, each?.table]);
  return { isExact: looks(rebuilt) === looks(answer), hasContext: Boolean(rebuilt) };
}

function lost() {
  abandon();
  return new server.Fault(LOST);
}

function abandon() {
  server.leave();
  clear();
}

// `answer` is the one to a spoken or typed "start over".
function clear(answer) {
  shown.answer = shown.latest = null;
  emit("cleared", answer);
}
