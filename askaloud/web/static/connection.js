// The banner that stays up for as long as the server can't be reached, and no longer.

import { find } from "./dom.js";
import { on } from "./events.js";
import * as server from "./server.js";
import { run } from "./tasks.js";

const RETRY_MS = 1500;

// `onBack` runs as a task once the server answers again.
export function watchConnection(onBack) {
  const banner = find("#offline");
  const tryAgain = async () => {
    const fault = await server.request("GET", "domain").then(() => null, (error) => error);
    if (fault?.message === server.UNREACHABLE) return setTimeout(tryAgain, RETRY_MS);
    banner.hidden = true;
    run(onBack);
  };
  on("fault", ({ message }) => {
    if (message !== server.UNREACHABLE || !banner.hidden) return;
    Object.assign(banner, { hidden: false, textContent: message });
    setTimeout(tryAgain, RETRY_MS);
  });
  on("answer", () => (banner.hidden = true));
}
