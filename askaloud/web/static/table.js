// The results. The server sorts and pages them, so the page holds a hundred rows however many there are.

import { act, inStep, onShow, shown } from "./dialogue.js";
import { announce, button, download, element, find } from "./dom.js";
import * as server from "./server.js";
import { run } from "./tasks.js";

const PAGE_ROWS = 100;
const LONG_CELL = 60; // characters
const DOWNLOAD_MS = 60_000; // for the browser to save a file before it is let go

const body = find("#results tbody");

export function showTable(answer) {
  const { headings, numeric, rows } = answer.table;
  find("#results").hidden = !rows.length;
  find("#results thead tr").replaceChildren(...headings.map((heading, column) => {
    const properties = { scope: "col", className: numeric[column] ? "number" : "" };
    return element("th", properties, button(() => sortBy(column), heading));
  }));
  fill();
  find(".scroller").scrollLeft = 0;
}

function fill() {
  const { table: { rows, total, offset, sorted }, truncated } = onShow();
  body.replaceChildren(...rows.map(row));
  find(".scroller").scrollTop = 0;
  document.querySelectorAll("#results th").forEach((heading, column) => {
    heading.ariaSort = column !== sorted?.column ? null : sorted.descending ? "descending" : "ascending";
  });
  const [first, last, all] = [offset + 1, offset + rows.length, total].map((count) => count.toLocaleString("en"));
  const isPaged = total > PAGE_ROWS;
  const counted = truncated ? `the first ${all}; there are more` : all;
  find("#row-count").textContent = isPaged ? `Rows ${first}–${last} of ${counted}.` : `${all} row${total === 1 ? "" : "s"}.`;
  // A button that is truly disabled would drop the focus.
  Object.assign(find("#previous"), { hidden: !isPaged, ariaDisabled: offset === 0 });
  Object.assign(find("#next"), { hidden: !isPaged, ariaDisabled: offset + rows.length >= total });
  showPick();
}

function row({ index, cells }, place) {
  const { table: { numeric }, sql } = onShow();
  const made = element("tr", {}, ...cells.map((cell, column) => {
    return element("td", { className: numeric[column] ? "number" : cell.length > LONG_CELL ? "long" : "" }, cell);
  }));
  // The rows are one stop for Tab; the arrow keys move among them.
  return sql ? Object.assign(made, { tabIndex: place ? -1 : 0, onclick: () => pick(index) }) : made;
}

function showPick() {
  const { table: { rows, selected }, frame, sql } = onShow();
  rows.forEach(({ index }, place) => (body.rows[place].ariaCurrent = index === selected));
  find("#row-hint").hidden = !sql || rows.length < 2;
  find("#open").hidden = selected === null || !frame.group;
}

function pick(index) {
  act("select", { row: index }, () => {
    shown.answer.table.selected = index;
    showPick();
    announce("Row picked. You can now ask about “that one”.");
  });
}

function showPage(table) {
  shown.answer.table = table;
  fill();
  announce(find("#row-count").textContent);
}

function sortBy(column) {
  const order = ({ sorted } = shown.answer.table) => ({ column, descending: sorted?.column === column && !sorted.descending });
  act("sort", order, showPage);
}

function turning(rows) {
  return ({ currentTarget }) => {
    if (currentTarget.ariaDisabled === "true") return;
    act("page", { offset: Math.max(shown.answer.table.offset + rows, 0) }, showPage);
  };
}

body.onkeydown = (event) => {
  const from = event.target;
  const { firstElementChild: Home, lastElementChild: End } = body;
  const next = { ArrowDown: from.nextElementSibling, ArrowUp: from.previousElementSibling, Home, End }[event.key];
  if (next) {
    [from.tabIndex, next.tabIndex] = [-1, 0];
    next.focus();
  } else if (event.key === "Enter" || event.key === " ") from.click();
  else return;
  event.preventDefault();
};
find("#previous").onclick = turning(-PAGE_ROWS);
find("#next").onclick = turning(PAGE_ROWS);
find("#open").onclick = () => act("open", { row: shown.answer.table.selected });
find("#export").onclick = () => run(async () => {
  const href = URL.createObjectURL(await inStep(() => server.read("table.csv")));
  download(href, "askaloud.csv");
  setTimeout(() => URL.revokeObjectURL(href), DOWNLOAD_MS);
});
