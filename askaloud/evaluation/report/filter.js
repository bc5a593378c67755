"use strict";
const form = document.getElementById("filters");
if (form) {
  const PAGE = 25;
  const FAILURES = "all failures"; // wrong, refused and failed, but not merely misheard, nor fixed
  const more = document.getElementById("more");
  const menus = [...form.querySelectorAll("select")];
  const cards = [...document.querySelectorAll(".card")].map((element) => ({
    element,
    text: [".top", "dl"].map((part) => element.querySelector(part).textContent).join(" ")
      .toLowerCase().replace(/\s+/g, " "),
  }));
  let room = PAGE;

  for (const menu of menus) {
    const values = new Set(cards.map((card) => card.element.dataset[menu.name]).filter(Boolean));
    if (menu.name === "kind" && document.querySelector("[data-failed]")) menu.add(new Option(FAILURES));
    for (const value of values) menu.add(new Option(value, value));
    menu.hidden = values.size < 2;
  }

  const passes = ({ dataset }, { name, value }) =>
    name === "kind" && value === FAILURES ? "failed" in dataset : !value || dataset[name] === value;

  const show = () => {
    const words = form.elements.words.value.toLowerCase().split(/\s+/);
    let found = 0;
    for (const { element, text } of cards) {
      const matches =
        menus.every((menu) => passes(element, menu)) &&
        words.every((word) => text.includes(word));
      element.hidden = !matches || ++found > room;
      // Only the players in view load their clips, and so show their lengths.
      if (!element.hidden) element.querySelector("audio")?.setAttribute("preload", "metadata");
    }
    form.querySelector("output").value = `${found} of ${cards.length}`;
    more.hidden = found <= room;
  };

  form.addEventListener("submit", (event) => event.preventDefault());
  form.addEventListener("input", () => { room = PAGE; show(); });
  more.addEventListener("click", () => { room += 4 * PAGE; show(); });
  document.addEventListener("play", ({ target }) => {
    for (const audio of document.querySelectorAll("audio")) if (audio !== target) audio.pause();
  }, true);
  show();
}
