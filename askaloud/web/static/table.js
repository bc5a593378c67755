// The results. The server sorts and pages them, so the page holds a hundred rows however many there are.

import { element, find } from "./dom.js";
import * as server from "./server.js";

const PAGE_ROWS = 100;
const LONG_CELL = 60; // characters

export class Results {
  #body = find("#results tbody");
  #view; // offset, sort and descending
  #answer;
  #selected;

  // `run` puts a task in the page's queue, and shows its fault if it has one.
  constructor(run) {
    this.run = run;
    find("#previous").onclick = () => this.#turnTo(this.#view.offset - PAGE_ROWS);
    find("#next").onclick = () => this.#turnTo(this.#view.offset + PAGE_ROWS);
    find("#export").onclick = () => run(() => this.#export());
    this.#body.onkeydown = (event) => this.#moveByKey(event);
  }

  show(answer) {
    [this.#answer, this.#view, this.#selected] = [answer, { offset: 0 }, null];
    const { headings, numeric, rows } = answer.table;
    find("#results").hidden = !rows.length;
    find("#row-hint").hidden = !answer.sql;
    find("#results thead tr").replaceChildren(...headings.map((heading, column) => {
      const button = element("button", { onclick: () => this.#sortBy(column) }, heading);
      return element("th", { scope: "col", className: numeric[column] ? "number" : "" }, button);
    }));
    this.#fill(answer.table);
  }

  #fill({ rows, numeric, total }) {
    const { offset, sort, descending } = this.#view;
    this.#body.replaceChildren(...rows.map((row, place) => this.#row(row, numeric, place === 0)));
    find(".scroller").scrollTop = 0;
    document.querySelectorAll("#results th").forEach((heading, column) => {
      heading.ariaSort = column !== sort ? null : descending ? "descending" : "ascending";
    });
    const [first, last, all] = [offset + 1, offset + rows.length, total].map((count) => count.toLocaleString("en"));
    const paged = total > PAGE_ROWS;
    const counted = this.#answer.truncated ? `the first ${all}; there are more` : all;
    find("#row-count").textContent = paged ? `Rows ${first}–${last} of ${counted}.` : `${all} row${total === 1 ? "" : "s"}.`;
    Object.assign(find("#previous"), { hidden: !paged, disabled: offset === 0 });
    Object.assign(find("#next"), { hidden: !paged, disabled: offset + rows.length >= total });
  }

  #row({ index, cells }, numeric, isFirst) {
    const row = element("tr", {}, ...cells.map((cell, column) => {
      return element("td", { className: numeric[column] ? "number" : cell.length > LONG_CELL ? "long" : "" }, cell);
    }));
    if (!this.#answer.sql) return row;
    // The rows are one stop for Tab; the arrow keys move among them.
    const properties = { tabIndex: isFirst ? 0 : -1, ariaCurrent: index === this.#selected };
    return Object.assign(row, properties, { onclick: () => this.#select(row, index) });
  }

  #select(row, index) {
    this.run(async () => {
      if (!row.isConnected) return; // another answer came first, in which this index is another row
      await server.act("select", { row: index });
      this.#selected = index;
      for (const other of this.#body.rows) other.ariaCurrent = other === row;
      find("#announcement").textContent = "Row picked. You can now ask about “that one”.";
    });
  }

  #moveByKey(event) {
    const row = event.target;
    const { firstElementChild: Home, lastElementChild: End } = this.#body;
    const next = { ArrowDown: row.nextElementSibling, ArrowUp: row.previousElementSibling, Home, End }[event.key];
    if (next) {
      [row.tabIndex, next.tabIndex] = [-1, 0];
      next.focus();
    } else if (event.key === "Enter" || event.key === " ") row.click();
    else return;
    event.preventDefault();
  }

  #sortBy(column) {
    const descending = this.#view.sort === column && !this.#view.descending;
    this.#change({ offset: 0, sort: column, descending }, () => server.act("sort", { column, descending }));
  }

  #turnTo(offset) {
    this.#change({ offset }, async () => (await server.read(`table?offset=${offset}`)).json());
  }

  #change(changes, fetchPage) {
    const answer = this.#answer;
    this.run(async () => {
      if (answer !== this.#answer) return;
      const page = await fetchPage();
      Object.assign(this.#view, changes);
      this.#fill(page);
    });
  }

  async #export() {
    const href = URL.createObjectURL(await (await server.read("table.csv")).blob());
    element("a", { href, download: "askaloud.csv" }).click();
    setTimeout(() => URL.revokeObjectURL(href), 60_000);
  }
}
