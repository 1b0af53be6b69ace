// Draws each [data-drawing] with Plotly, in the page's colours. figures.py writes the drawings.

const ROW_HEIGHT = 28;
const TOOLTIP_HEIGHT = 64; // Plotly shows none that is taller than its chart
const CHARACTER_WIDTH = 6.6;
const UNITS = {
  count: { axis: { tickformat: ",~s" }, text: (value) => value.toLocaleString("en") },
  usd: { axis: { tickformat: ",~s" }, text: (value, sign) => `${sign}${Math.round(value).toLocaleString("en")}` },
  points: { axis: {}, text: (value) => `${value > 0 ? "+" : ""}${value}` },
  days: { axis: { ticksuffix: " days" }, text: (value) => `${value} days` },
  index: { axis: { rangemode: "normal" }, text: String },
  percent: { axis: { ticksuffix: "%" }, text: (value) => `${value}%` },
};

// Plotly reads tags and links in any text that it is given.
const plain = (text) => text.replace(/[&<>]/g, (mark) => ({ "&": "&amp;", "<": "&lt;", ">": "&gt;" })[mark]);
const shortened = (text, length) => (text.length > length ? `${text.slice(0, length - 1).trimEnd()}…` : text);
const spelled = (drawing, value) => (value === null ? "" : UNITS[drawing.unit].text(value, drawing.sign));
const colour = (name) => getComputedStyle(document.documentElement).getPropertyValue(`--${name}`).trim();
const seriesColour = (number) => colour("series").split(" ").at(number % 5);

function hover(drawing, lines) {
  return {
    hoverinfo: "text",
    hovertext: drawing.labels.map((label, row) =>
      [
        shortened(label, 70),
        ...lines.filter((each) => each.values[row] !== null).map((each) => `${each.name}: ${spelled(drawing, each.values[row])}`),
        ...(drawing.interval?.every((end) => end[row] !== null) ? [`95% interval: ${drawing.interval.map((end) => spelled(drawing, end[row])).join(" to ")}`] : []),
        ...drawing.bases[row],
      ].map(plain).join("<br>"),
    ),
  };
}

function valueAxis(drawing) {
  const most = Math.max(...drawing.series.flatMap((each) => each.values));
  const whole = drawing.unit === "count" && most < 6 ? { dtick: 1 } : { nticks: 6 };
  const tickprefix = drawing.unit === "usd" ? drawing.sign : "";
  return { showgrid: true, rangemode: "tozero", tickprefix, ...UNITS[drawing.unit].axis, ...whole };
}

// A line through each row from one end of its interval to the other.
function intervals(drawing) {
  if (!drawing.interval) return [];
  const [low, high] = drawing.interval;
  const x = low.flatMap((start, row) => [start, high[row], null]);
  return [{ x, y: low.flatMap((_, row) => [row, row, null]), mode: "lines", line: { color: colour("ink"), width: 1.5 }, hoverinfo: "skip" }];
}

// A row without a figure says why.
function withheld(drawing) {
  const isEmpty = (row) => drawing.series.every((each) => each.values[row] === null);
  return [...drawing.labels.keys()].filter(isEmpty).map((row) => ({
    text: drawing.caveats[row] ? `Withheld: ${drawing.caveats[row]}` : "Not known yet",
    x: 0,
    y: row,
    xanchor: "left",
    showarrow: false,
    font: { style: "italic" },
  }));
}

// Rows are numbered, since two with one label would otherwise share a bar.
function rowLayout(drawing, width, rowHeight) {
  const room = Math.min(width > 800 ? 70 : 38, Math.floor((width * 0.48) / CHARACTER_WIDTH));
  // The note above the chart says what holds for every row, and a row without a figure has its reason in its place.
  const caveat = (row) => new Set(drawing.caveats).size > 1 && drawing.series[0].values[row] !== null && drawing.caveats[row];
  const remarks = (row) => [drawing.samples && UNITS.count.text(drawing.samples[row]), caveat(row)].filter(Boolean).join(", ");
  const sample = (row) => remarks(row) && ` (${remarks(row)})`;
  return {
    height: drawing.labels.length * rowHeight + 8,
    annotations: withheld(drawing),
    yaxis: {
      tickvals: [...drawing.labels.keys()],
      ticktext: drawing.labels.map((label, row) => plain(shortened(label, Math.max(10, room - sample(row).length))) + sample(row)),
      tickfont: { color: colour("body") },
      range: [drawing.labels.length - 0.5, -0.5],
    },
  };
}

function bars(drawing, width) {
  const several = drawing.series.length > 1;
  const traces = drawing.series.map((each, number) => ({
    type: "bar",
    orientation: "h",
    name: plain(each.name),
    x: each.values,
    y: [...drawing.labels.keys()],
    text: each.values.map((value) => spelled(drawing, value)),
    textposition: drawing.interval ? "none" : "outside",
    textfont: { color: colour("quiet"), size: several ? 11 : 12 },
    constraintext: "none",
    cliponaxis: false,
    marker: {
      color: each.values.map((value) => seriesColour(value < 0 ? 2 : number)),
      opacity: drawing.faint.map((isFaint) => (isFaint ? 0.35 : drawing.interval ? 0.6 : 1)),
    },
    ...hover(drawing, drawing.series),
  }));
  const layout = rowLayout(drawing, width, several ? 36 : ROW_HEIGHT);
  const spare = Math.max(0, TOOLTIP_HEIGHT - layout.height);
  const height = layout.height + spare + (several ? 30 : 0);
  if (drawing.interval) return [[...traces, ...intervals(drawing)], { ...layout, height: height + 24, xaxis: valueAxis(drawing), margin: { r: 14, b: spare } }];
  // The number beside a bar that goes left needs room of its own.
  const values = drawing.series.flatMap((each) => each.values);
  const [least, most] = [Math.min(0, ...values), Math.max(0, ...values)];
  const range = [least && least - 0.15 * (most - least), most || (least ? 0 : 1)];
  return [traces, { ...layout, height, xaxis: { visible: false, range }, margin: { r: 50, b: spare }, showlegend: several }];
}

function grid(drawing, width) {
  const traces = drawing.series.map((each, column) => ({
    x: each.values.map(() => column),
    y: [...drawing.labels.keys()],
    mode: width > 600 ? "markers+text" : "markers",
    text: each.values.map((value) => `${Math.round(value)}%`),
    textposition: "middle right",
    marker: { symbol: "square", size: 16, color: seriesColour(0), opacity: each.values.map((value) => 0.06 + value / 107) },
    ...hover(drawing, [each]),
  }));
  const layout = rowLayout(drawing, width, ROW_HEIGHT);
  const xaxis = { side: "top", tickvals: [...traces.keys()], ticktext: drawing.series.map((each) => each.name), range: [-0.4, traces.length - 0.3] };
  return [traces, { ...layout, height: layout.height + (width > 600 ? 30 : 80), xaxis }];
}

function ranges(drawing, width) {
  const [low, middle, high] = drawing.series.map((each) => each.values);
  const shared = { y: [...drawing.labels.keys()], ...hover(drawing, drawing.series) };
  const marker = { color: seriesColour(0), opacity: 0.3 };
  const traces = [
    { ...shared, type: "bar", orientation: "h", base: low, x: high.map((top, row) => top && top - low[row]), width: 0.5, marker },
    ...intervals(drawing),
    { ...shared, mode: "markers", x: middle, marker: { color: seriesColour(0), size: 11 }, cliponaxis: false },
  ];
  const layout = rowLayout(drawing, width, ROW_HEIGHT);
  const xaxis = { ...valueAxis(drawing), range: [0, Math.max(...low, ...middle, ...high, ...(drawing.interval?.[1] ?? [])) * 1.06 || 1], visible: low.some(Boolean), nticks: width < 400 ? 4 : 6, tickangle: 0 };
  return [traces, { ...layout, height: layout.height + 24, xaxis, margin: { r: 14 } }];
}

function overTime(drawing, width) {
  const count = drawing.labels.length;
  const labels = drawing.labels.map((period) => {
    const day = period.length > 7 ? "numeric" : undefined;
    return period.length > 4 ? new Date(period).toLocaleDateString("en", { day, month: "short", year: "numeric", timeZone: "UTC" }) : period;
  });
  const broken = (points) => points.flatMap((point, at) => (drawing.restarts[at] ? [null, point] : [point]));
  const traces = drawing.series.map((each, number) => ({
    name: plain(each.name),
    x: broken([...labels.keys()]),
    y: broken(each.values),
    marker: { color: seriesColour(number), size: count > 120 ? 2.5 : count > 36 ? 4 : 7 },
    ...(drawing.kind === "lines" ? { mode: "lines+markers", line: { width: 2.5 }, cliponaxis: false } : { type: "bar" }),
    hoverinfo: "text",
    hovertext: broken(hover({ ...drawing, labels }, [each]).hovertext),
  }));
  const every = Math.ceil((count * ((labels[0]?.length ?? 0) * CHARACTER_WIDTH + 20)) / (width - 50));
  const tickvals = [...labels.keys()].filter((position) => (count - 1 - position) % every === 0);
  // Room at the sides keeps one or two columns from filling the chart.
  const spare = drawing.kind === "lines" ? 0.3 : 0.5 + Math.max(0, 5 - count) / 2;
  const xaxis = { tickvals, ticktext: tickvals.map((position) => labels[position]), tickangle: 0, range: [-spare, count - 1 + spare] };
  return [traces, { xaxis, yaxis: valueAxis(drawing), showlegend: traces.length > 1, margin: { t: 8, r: 20 } }];
}

// The largest cities, leaving out any whose name would run into another's.
function namedCities({ labels, x, y, basemap }, width) {
  const scale = width / (basemap.x[1] - basemap.x[0]);
  const overlap = (a, b) => Math.abs(x[a] - x[b]) * scale < 90 && Math.abs(y[a] - y[b]) * scale * basemap.stretch < 34;
  const named = [];
  for (const row of labels.keys()) if (named.length < width / 110 && !named.some((other) => overlap(row, other))) named.push(row);
  return labels.map((label, row) => (named.includes(row) ? plain(label.split(",")[0]) : ""));
}

function map(drawing, width) {
  const { basemap } = drawing;
  const counts = drawing.series[0].values;
  const largest = Math.max(18, width / 28);
  // One line broken after every dot is a single SVG path, which is drawn far sooner than thousands of markers.
  const [x, y] = basemap.dots.map((values, axis) => values.flatMap((value) => [value, value + (axis ? 0 : 1e-6), null]));
  const land = { x, y, mode: "lines", line: { color: colour("land"), width: Math.max(2, (0.62 * width) / basemap.columns), simplify: false }, hoverinfo: "skip" };
  const cities = {
    x: drawing.x,
    y: drawing.y,
    mode: "markers+text",
    text: namedCities(drawing, width),
    textposition: "top center",
    textfont: { color: colour("ink"), size: 11, weight: 500 },
    marker: {
      size: counts.map((count) => Math.max(width < 500 ? 3.5 : 6, largest * Math.sqrt(count / counts[0]))),
      color: seriesColour(0),
      opacity: 0.62,
      line: { color: colour("card"), width: 0.8 },
    },
    ...hover(drawing, drawing.series),
  };
  const axis = { visible: false, fixedrange: matchMedia("(pointer: coarse)").matches };
  const yaxis = { ...axis, range: basemap.y, scaleanchor: "x", scaleratio: basemap.stretch };
  return [[land, cities], { xaxis: { ...axis, range: basemap.x }, yaxis, dragmode: axis.fixedrange ? false : "zoom" }];
}

const KINDS = { bars, ranges, map, grid, columns: overTime, lines: overTime };

async function draw(element) {
  const drawing = JSON.parse(element.dataset.drawing);
  const width = element.clientWidth;
  const [traces, own] = KINDS[drawing.kind](drawing, width);
  const axis = { automargin: true, fixedrange: true, showgrid: false, zeroline: false, gridcolor: colour("line"), ticklabeloverflow: "allow", ticklabelstandoff: 8 };
  const font = { family: getComputedStyle(element).fontFamily, size: 12, color: colour("quiet") };
  const layout = {
    font,
    width,
    height: element.clientHeight,
    paper_bgcolor: colour("card"),
    plot_bgcolor: colour("card"),
    showlegend: false,
    legend: { orientation: "h", x: 0, xref: "container", y: 1, yref: "container", yanchor: "top" },
    hovermode: "closest",
    hoverlabel: { bgcolor: colour("ink"), bordercolor: colour("ink"), font: { ...font, color: colour("card") }, align: "left" },
    dragmode: false,
    bargap: 0.34,
    barcornerradius: 3,
    ...own,
    margin: { l: 0, r: 0, t: 0, b: 0, ...own.margin, ...(own.showlegend && { t: 34 }) },
    xaxis: { ...axis, ...own.xaxis },
    yaxis: { ...axis, ...own.yaxis },
  };
  await Plotly.newPlot(element, traces, layout, { displayModeBar: false, showTips: false });
  element.dataset.drawnAt = width;
  element.on("plotly_click", ({ points: [point] }) => {
    const link = drawing.links?.[point.pointIndex];
    if (link) location.assign(link);
  });
}

const resizing = new ResizeObserver((entries) => {
  for (const { target } of entries) if (target.clientWidth && target.clientWidth !== Number(target.dataset.drawnAt)) draw(target);
});
const charts = () => document.querySelectorAll("[data-drawing]");
const watchCharts = () => charts().forEach((element) => resizing.observe(element));

watchCharts();
document.addEventListener("filled", watchCharts);
matchMedia("(prefers-color-scheme: dark)").addEventListener("change", () => charts().forEach(draw));
