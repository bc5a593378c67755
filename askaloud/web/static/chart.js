// Charts, drawn by Chartkick. The server has chosen what to draw, and the table beside it has the same numbers.

import { act, onShow, shown } from "./dialogue.js";
import { download, element, find } from "./dom.js";
import { emit } from "./events.js";
import { Fault, UNREACHABLE } from "./server.js";

const SCRIPTS = ["Chart.bundle.js", "chartkick.js"]; // a megabyte, so they are loaded for the first chart
const SERIES_COLOURS = ["--accent", "--series-2", "--series-3", "--series-4", "--series-5", "--series-6"];
const BAR_PX = 30;
const AROUND_BARS_PX = 84; // the title and the axis
const LINE_PX = 330;
const PX_FOR_A_LETTER = 17; // of the chart's width, so that labels take at most two fifths of it
const MOST_DOTS = 40;

let loading = null;
let drawn = null;

export function showChart({ chart, table }) {
  const figures = chart?.figures ?? [];
  find("#figures").replaceChildren(...figures.map(({ name, text }) => {
    return element("div", {}, element("dt", {}, name), element("dd", {}, text));
  }));
  find("#figures").hidden = !figures.length;
  // The table goes only where the figures would say all that it holds.
  find("#results").className = chart?.series || figures.length === table.headings.length ? (chart?.kind ?? "") : "";
  find("#chart").hidden = find("#save-chart").hidden = !chart?.series;
  drawn?.destroy();
  drawn = null;
  if (!chart?.series) return;
  const height = chart.kind === "bar" ? AROUND_BARS_PX + BAR_PX * chart.labels.length : LINE_PX;
  find("#plot").style.height = `${height}px`;
  find("#plot").ariaLabel = `${chart.kind} chart: ${chart.title}. The table has its values.`;
  find("#chart figcaption").textContent = `${chart.note} Press a ${chart.kind === "bar" ? "bar" : "point"} for its rows.`;
  loading ??= Promise.all(SCRIPTS.map(load));
  loading.then(() => chart === onShow()?.chart && draw(chart), () => {
    loading = null;
    emit("fault", new Fault(UNREACHABLE));
  });
}

function load(name) {
  return new Promise((onload, onerror) => {
    document.head.append(element("script", { src: `static/chartkick/${name}`, async: false, onload, onerror }));
  });
}

// A canvas knows no CSS variables, so the browser is asked what each comes to in the present theme.
function colour(variable) {
  find("#plot").style.color = `var(${variable})`;
  return getComputedStyle(find("#plot")).color;
}

function draw(chart) {
  const isBar = chart.kind === "bar";
  // Chartkick would merge two groups of one name, so it gets their places and the axis gives the names.
  const data = chart.series.map(({ name, points }, number) => ({
    name,
    color: colour(SERIES_COLOURS[number]),
    data: points.map(({ value }, place) => [String(place), value]),
  }));
  const dataset = isBar
    ? { borderWidth: 0, borderRadius: 4, barPercentage: 0.85, hoverBackgroundColor: colour("--ink") }
    : { pointRadius: chart.labels.length > MOST_DOTS ? 0 : 2.5, pointHoverRadius: 5, pointHitRadius: 12 };
  const settings = { discrete: true, curve: false, min: null, legend: data.length > 1 && "bottom", dataset };
  drawn?.destroy();
  drawn = new Chartkick[isBar ? "BarChart" : "LineChart"](find("#plot"), data, { ...settings, library: looks(chart) });
}

function looks({ kind, title, labels, series }) {
  const [ink, faint, line] = ["--ink", "--faint", "--line"].map(colour);
  const pointAt = ({ datasetIndex, index, dataIndex }) => series[datasetIndex].points[index ?? dataIndex];
  const isWhole = series.every(({ points }) => points.every(({ value }) => Number.isInteger(value ?? 0)));
  const compact = new Intl.NumberFormat("en", { notation: "compact", maximumSignificantDigits: 4 });
  const label = function (place) {
    const most = kind === "bar" ? Math.floor(this.chart.width / PX_FOR_A_LETTER) : Infinity;
    return labels[place].length > most ? `${labels[place].slice(0, most - 1)}…` : labels[place];
  };
  const names = {
    ticks: { color: kind === "bar" ? ink : faint, callback: label, autoSkip: kind !== "bar", autoSkipPadding: 24, maxRotation: 0 },
    grid: { display: false },
    border: { color: line },
  };
  const values = {
    beginAtZero: true,
    ticks: { color: faint, padding: 8, maxTicksLimit: 6, maxRotation: 0, callback: (value) => compact.format(value) },
    grid: { color: line, drawTicks: false },
    border: { display: false },
  };
  if (isWhole) values.ticks.precision = 0;
  Chart.defaults.font.family = getComputedStyle(document.body).fontFamily;
  return {
    scales: kind === "bar" ? { x: values, y: names } : { x: names, y: values },
    interaction: { mode: "nearest", intersect: false, axis: kind === "bar" ? "y" : "xy" },
    plugins: {
      title: { display: true, text: title, align: "start", color: ink, font: { size: 14, weight: 600 }, padding: { bottom: 14 } },
      legend: { labels: { color: ink, boxWidth: 12, boxHeight: 2 } },
      tooltip: {
        callbacks: {
          title: ([item]) => labels[item.dataIndex],
          label: (item) => [item.dataset.label, pointAt(item).text].filter(Boolean).join(": "),
        },
      },
    },
    onHover: (_, [hit], { canvas }) => (canvas.style.cursor = hit && pointAt(hit).row !== null ? "pointer" : ""),
    onClick: (_, [hit]) => hit && pointAt(hit).row !== null && act("open", { row: pointAt(hit).row }),
  };
}

matchMedia("(prefers-color-scheme: dark)").addEventListener("change", () => shown.answer && showChart(shown.answer));
find("#save-chart").onclick = () => drawn && download(drawn.toImage({ background: colour("--card") }), "askaloud.png");
