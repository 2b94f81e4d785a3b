// Puts charts on the page: ECharts, cut down to what is used, and the calls that charming lacks.
import { BarChart, LineChart } from "echarts/charts";
import { GridComponent, TooltipComponent } from "echarts/components";
import { init, use } from "echarts/core";
import { CanvasRenderer } from "echarts/renderers";

import start, { option } from "./charts.js";
import { formatNumber } from "./host.js";

/**
 * As in src/chart.rs.
 * @typedef {{ name: string, mark: string, colour: number }} Series
 * @typedef {{ categories: string[], positions: number[], series: Series[], chances: boolean, horizontal: boolean }} Spec
 * @typedef {{ text: string, muted: string, line: string, surface: string, series: string[] }} Palette
 * @typedef {import("echarts/core").EChartsType} Chart
 */

export const ready = start({ module_or_path: new URL("charts_bg.wasm", import.meta.url) }).then(() =>
  use([BarChart, LineChart, GridComponent, TooltipComponent, CanvasRenderer]),
);

/** Whether ECharts has drawn anything yet. Its first drawing compiles its code and loads the font. */
let hasDrawn = false;

/** @type {Map<Element, { spec: Spec, chart?: Chart }>} */
const plots = new Map();

/** @type {Set<Element>} */
const outdated = new Set();

const resizes = new ResizeObserver((entries) => entries.forEach(({ target }) => schedule(target)));
new MutationObserver(() => [...plots.keys()].forEach(schedule)).observe(document.documentElement, {
  attributeFilter: ["data-theme"],
});

/**
 * @param {HTMLElement} element
 * @param {Spec | null} spec
 * @returns {void}
 */
export function draw(element, spec) {
  if (spec) {
    plots.set(element, { ...plots.get(element), spec });
    resizes.observe(element);
    schedule(element);
  } else {
    plots.get(element)?.chart?.dispose();
    plots.delete(element);
    resizes.unobserve(element);
  }
}

/**
 * Charts are drawn one to a task, after the frame that shows the answer, so typing never waits.
 * @param {Element} element
 * @returns {void}
 */
function schedule(element) {
  if (outdated.size === 0) requestAnimationFrame(() => setTimeout(drawNext));
  outdated.add(element);
}

/** @returns {void} */
function drawNext() {
  const [element] = outdated;
  outdated.delete(element);
  const plot = plots.get(element);
  if (plot && element instanceof HTMLElement && element.clientWidth > 0) advance(element, plot);
  if (outdated.size > 0) setTimeout(drawNext);
}

/**
 * Setting a chart up takes a task of its own, and drawing it another. The very first drawing is
 * slow, so it is done in halves: the axes, and a frame later the series.
 * @param {HTMLElement} element
 * @param {{ spec: Spec, chart?: Chart }} plot
 * @returns {void}
 */
function advance(element, plot) {
  if (!plot.chart) {
    plot.chart = create(element);
    outdated.add(element);
    return;
  }
  if (plot.chart.getWidth() !== element.clientWidth || plot.chart.getHeight() !== element.clientHeight)
    plot.chart.resize();
  const full = fullOption(plot.spec, palette(), element.clientWidth);
  // `lazyUpdate` leaves the layout and the painting to the next frame.
  plot.chart.setOption(hasDrawn ? full : { ...full, series: [] }, { notMerge: true, lazyUpdate: true });
  if (!hasDrawn) requestAnimationFrame(() => schedule(element));
  hasDrawn = true;
}

/**
 * A chart whose element raises `pick`, with a category's index, on a click over that category.
 * @param {HTMLElement} element
 * @returns {Chart}
 */
function create(element) {
  const chart = init(element);
  chart.getZr().on("click", ({ offsetX, offsetY }) => {
    if (!chart.containPixel("grid", [offsetX, offsetY])) return;
    const [x, y] = chart.convertFromPixel("grid", [offsetX, offsetY]);
    const { horizontal, positions = [] } = plots.get(element)?.spec ?? {};
    const distances = positions.map((position) => Math.abs(position - x));
    const column = positions.length > 0 ? distances.indexOf(Math.min(...distances)) : x;
    element.dispatchEvent(new CustomEvent("pick", { detail: horizontal ? y : column }));
  });
  return chart;
}

/** @returns {Palette} */
function palette() {
  const style = getComputedStyle(document.documentElement);
  const colour = (/** @type {string} */ name) => style.getPropertyValue(`--${name}`).trim();
  const series = Array.from({ length: 8 }, (_, n) => colour(`series-${n}`));
  return { text: colour("text"), muted: colour("muted"), line: colour("line"), surface: colour("surface"), series };
}

/**
 * charming's option, and what it could only say with `new Function` or inline styles, which the
 * Content-Security-Policy forbids.
 * @param {Spec} spec
 * @param {Palette} colours
 * @param {number} room the chart's width
 * @returns {import("echarts/core").EChartsCoreOption}
 */
function fullOption(spec, colours, room) {
  const write = (/** @type {number} */ value) =>
    spec.chances ? `${formatNumber(100 * value, 0, 1)}%` : formatNumber(value, 0, 2);
  const writeExactly = (/** @type {unknown} */ value) => {
    if (typeof value !== "number") return "—";
    if (spec.chances && value > 0 && value < 0.001) return `<${write(0.001)}`;
    return spec.chances && value > 0.999 && value < 1 ? `>${write(0.999)}` : write(value);
  };
  const full = option(spec, colours);
  const values = spec.horizontal ? full.xAxis : full.yAxis;
  values.axisLabel.formatter = write;
  // Closer ticks would be written alike.
  values.minInterval = spec.chances ? 0.001 : 0.01;
  for (const axis of [full.xAxis, full.yAxis]) axis.axisLabel.hideOverlap = true;
  if (spec.horizontal) Object.assign(full.yAxis.axisLabel, { width: 110, overflow: "truncate" });
  else if (spec.positions.length > 0) {
    const formatter = (/** @type {number} */ value) => formatNumber(value, 0, 4);
    full.xAxis.axisLabel.formatter = formatter;
    full.xAxis.axisPointer = { label: { formatter: (/** @type {{ value: number }} */ at) => formatter(at.value) } };
  }
  // A few bars are each named, even where the names must be cut short.
  else if (spec.categories.length <= 6) {
    const width = (room - 60) / spec.categories.length;
    Object.assign(full.xAxis.axisLabel, { interval: 0, hideOverlap: false, width, overflow: "truncate" });
    // A trifling risk must not fill the chart.
    if (spec.chances) values.max = (/** @type {{ max: number }} */ { max }) => (max < 0.05 ? 0.05 : null);
  }
  for (const series of full.series) series.barMaxWidth = spec.horizontal ? 28 : 56;
  full.textStyle = { fontFamily: getComputedStyle(document.body).fontFamily };
  full.tooltip = {
    trigger: "axis",
    renderMode: "richText",
    confine: true,
    backgroundColor: colours.surface,
    borderColor: colours.line,
    textStyle: { color: colours.text, fontSize: 13 },
    axisPointer: { type: spec.positions.length > 0 ? "line" : "shadow" },
    valueFormatter: writeExactly,
  };
  return full;
}

/**
 * The chart as a PNG, with the title and the legend that the page has outside it.
 * @param {Spec} spec
 * @param {string} title
 * @returns {Promise<Blob | null>}
 */
export function picture(spec, title) {
  const [width, height, margin, line, scale] = [960, spec.horizontal ? 200 : 440, 24, 22, 2];
  const colours = palette();
  const drawing = document.createElement("canvas");
  const chart = init(drawing, null, { width, height, devicePixelRatio: scale });
  chart.setOption(fullOption(spec, colours, width));

  const named = spec.series.length > 1 ? spec.series.filter(({ mark }) => !spec.horizontal || mark !== "Bar") : [];
  const top = margin + 1.5 * line;
  const canvas = document.createElement("canvas");
  canvas.width = scale * (width + 2 * margin);
  canvas.height = scale * (top + height + line * Math.ceil(named.length / 3) + margin);
  const pen = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
  pen.fillStyle = colours.surface;
  pen.fillRect(0, 0, canvas.width, canvas.height);
  pen.scale(scale, scale);
  pen.drawImage(drawing, margin, top, width, height);
  chart.dispose();

  const font = getComputedStyle(document.body).fontFamily;
  Object.assign(pen, { font: `600 18px ${font}`, fillStyle: colours.text });
  pen.fillText(title, margin, margin + 14);
  pen.font = `13px ${font}`;
  named.forEach(({ name, mark, colour }, at) => {
    const [x, y] = [margin + ((at % 3) * width) / 3, top + height + line * (1 + Math.floor(at / 3))];
    pen.fillStyle = mark === "Dots" ? colours.text : colours.series[colour];
    pen.fillText({ Dots: "○", Dashed: "╍" }[mark] ?? "■", x, y);
    pen.fillStyle = colours.text;
    pen.fillText(name, x + 18, y, width / 3 - 30);
  });
  return new Promise((resolve) => canvas.toBlob(resolve));
}
