// Building the page. Text always goes in as text, never as markup.

export const find = (selector) => document.querySelector(selector);

export function element(tag, properties = {}, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}

export const button = (onclick, ...children) => element("button", { type: "button", onclick }, ...children);

// Words for a screen reader alone.
export const unseen = (text) => element("span", { className: "unseen" }, text);

export function announce(text) {
  find("#announcement").textContent = text;
}

// Makes a change to the page. If that takes away what had the focus, the focus goes to `selector`.
export function keepingFocus(selector, change) {
  const focused = document.activeElement;
  change();
  if (!focused.getClientRects().length) find(selector).focus({ preventScroll: true });
}

export function download(href, name) {
  element("a", { href, download: name }).click();
}
