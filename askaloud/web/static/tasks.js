// One task at a time, so that what the page shows is what the server takes the conversation to be.

import { find } from "./dom.js";
import { emit } from "./events.js";

let queue = Promise.resolve();

export function run(task) {
  queue = queue.then(async () => {
    find("main").ariaBusy = true;
    await task().catch((fault) => emit("fault", fault));
    find("main").ariaBusy = false;
  });
  return queue;
}

export const idle = () => queue;
