// The page's side of the HTTP API. Each tab has a conversation of its own.

export class Fault extends Error {}

export const UNREACHABLE = "The server can't be reached. Is askaloud serve still running?";

const token = takeToken();
const authorization = token ? { authorization: `Bearer ${token}` } : {};
let conversation = null;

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
  if (code === 404) conversation = null;
  const advice = code === 401 ? " Add #token=THE_TOKEN to this page's address." : "";
  return Object.assign(new Fault(reason + advice), { code });
}

export async function request(method, path, body) {
  const headers = { ...authorization, ...(body && { "content-type": "application/json" }) };
  const response = await fetch(`api/${path}`, { method, headers, body: JSON.stringify(body) }).catch(() => {
    throw new Fault(UNREACHABLE);
  });
  if (response.ok) return response;
  throw faultOf(await response.json().catch(() => ({ reason: `The server failed (${response.status}).` })));
}

async function conversationId() {
  conversation ??= (await (await request("POST", "conversations")).json()).id;
  return conversation;
}

export async function ask(text) {
  return (await request("POST", `ask?raw=0&conversation=${await conversationId()}`, { text })).json();
}

export async function act(action, body) {
  const response = await request("POST", `conversations/${await conversationId()}/${action}?raw=0`, body);
  return response.status === 204 ? null : response.json();
}

export async function read(part) {
  return request("GET", `conversations/${await conversationId()}/${part}`);
}

export async function openStream(rate) {
  const address = new URL(`api/stream?raw=0&rate=${rate}&conversation=${await conversationId()}`, location);
  address.protocol = address.protocol.replace("http", "ws");
  return new WebSocket(address, ["askaloud", ...(token ? [`token.${token}`] : [])]);
}

addEventListener("hashchange", () => location.hash.startsWith("#token=") && location.reload());
addEventListener("pagehide", (event) => {
  if (!conversation || event.persisted) return;
  fetch(`api/conversations/${conversation}`, { method: "DELETE", headers: authorization, keepalive: true });
});
