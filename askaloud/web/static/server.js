// The page's side of the HTTP API. Each tab has a conversation of its own, which outlives a reload.

import { idle } from "./tasks.js";

export class Fault extends Error {}

export const UNREACHABLE = "The server can't be reached. Is askaloud serve still running?";

const token = takeToken();
const authorization = token ? { authorization: `Bearer ${token}` } : {};

// `version` is the one that the page shows. The server acts on no other.
export const conversation = { id: sessionStorage.getItem("conversation"), version: 0 };

// The token comes in the address's fragment, which no server or proxy sees, and leaves the address at once.
function takeToken() {
  const given = location.hash.match(/^#token=([\w-]+)$/)?.[1];
  if (given) {
    sessionStorage.setItem("token", given);
    history.replaceState(null, "", location.pathname);
  }
  return sessionStorage.getItem("token");
}

export function faultOf({ code, reason }) {
  const advice = code === 401 ? " Open the address that askaloud serve printed, which ends in #token=…" : "";
  return Object.assign(new Fault(reason + advice), { code });
}

// Resolves to the reply's JSON, or to a Blob if it is a file. A reply that breaks off counts as none.
export async function request(method, path, body) {
  const headers = { ...authorization, ...(body && { "content-type": "application/json" }) };
  let response, content;
  try {
    response = await fetch(`api/${path}`, { method, headers, body: JSON.stringify(body) });
    content = await (response.headers.get("content-type") === "application/json" ? response.json() : response.blob());
  } catch {
    throw new Fault(UNREACHABLE);
  }
  if (!response.ok) throw faultOf(content.reason ? content : { reason: `The server failed (${response.status}).` });
  conversation.version = Number(response.headers.get("conversation-version") ?? conversation.version);
  return content;
}

async function conversationId() {
  if (!conversation.id) {
    Object.assign(conversation, { version: 0 }, await request("POST", "conversations"));
    sessionStorage.setItem("conversation", conversation.id);
  }
  return conversation.id;
}

// The next question begins another conversation.
export function leave() {
  if (conversation.id) request("DELETE", `conversations/${conversation.id}`).catch(() => {});
  conversation.id = null;
  sessionStorage.removeItem("conversation");
}

export async function post(route, body) {
  return request("POST", `${route}?raw=0&conversation=${await conversationId()}&seen=${conversation.version}`, body);
}

export async function act(action, body) {
  return request("POST", `conversations/${await conversationId()}/${action}?raw=0&seen=${conversation.version}`, body);
}

export async function read(part) {
  return request("GET", `conversations/${await conversationId()}/${part}?seen=${conversation.version}`);
}

export async function openStream(rate) {
  await idle(); // what was typed or pressed before comes first
  const address = new URL(`api/stream?raw=0&drafts=1&rate=${rate}&conversation=${await conversationId()}`, location);
  address.protocol = address.protocol.replace("http", "ws");
  return new WebSocket(address, ["askaloud", ...(token ? [`token.${token}`] : [])]);
}

addEventListener("hashchange", () => location.hash.startsWith("#token=") && location.reload());
