/** Draws each canvas's `data-chart` (src/query/report/chart.ts) with Chart.js, once it is shown. */

/** A canvas cannot read `light-dark()`, so an element resolves it. */
function themeColor(name, opacity = 1) {
  const probe = document.body.appendChild(document.createElement("i"));
  probe.style.color = `var(--${name})`;
  const color = Chart.helpers.color(getComputedStyle(probe).color).alpha(opacity).rgbString();
  probe.remove();
  return color;
}

const written = (value, { shares }) => (shares ? `${Math.round(value * 100)}%` : String(value));

/** Each value with its place on the canvas. */
function placedPoints(chart, series, index) {
  if (!chart.isDatasetVisible(index)) return [];
  const y = (value) => chart.scales.y.getPixelForValue(value);
  return chart.getDatasetMeta(index).data.flatMap(({ x, width }, at) => {
    const { value, low = value, high = value } = series.points[at];
    return value === null ? [] : { x, width, value, y: y(value), low: y(low), high: y(high) };
  });
}

function drawBand(context, points, color) {
  context.beginPath();
  for (const { x, high } of points) context.lineTo(x, high);
  for (const { x, low } of points.toReversed()) context.lineTo(x, low);
  context.fillStyle = themeColor(color, 0.14);
  context.fill();
}

function drawWhiskers(context, points) {
  context.beginPath();
  for (const { x, low, high } of points.filter((point) => point.low !== point.high)) {
    context.rect(x - 0.5, high, 1, low - high);
    for (const end of [low, high]) context.rect(x - 3, end - 0.5, 6, 1);
  }
  context.fillStyle = themeColor("ink");
  context.fill();
}

/** Above a bar or the first line, and below a second line unless the axis's labels are there. */
function labelHeight({ y, high }, spec, index, bottom) {
  if (spec.type === "bar") return high - 8;
  return index > 0 && y + 22 < bottom ? y + 14 : y - 13;
}

/** Intervals and values are drawn on the chart, so that nothing needs hovering. */
function annotations(spec) {
  const draw = (chart, series, index, labelled) => {
    const { ctx: context } = chart;
    const points = placedPoints(chart, series, index);
    (spec.type === "line" ? drawBand : drawWhiskers)(context, points, series.color);
    Object.assign(context, { font: `11px ${Chart.defaults.font.family}`, textAlign: "center", textBaseline: "middle" });
    context.fillStyle = themeColor("ink");
    for (const point of points) {
      const { x, width = Infinity, value } = point;
      // Without its sign, a share over a single series of bars would pass for a count.
      const text = width < 26 && spec.series.length > 1 ? written(value, spec).replace("%", "") : written(value, spec);
      const y = labelHeight(point, spec, index, chart.chartArea.bottom);
      const isTaken = labelled.some((other) => Math.abs(other.x - x) < 1 && Math.abs(other.y - y) < 12);
      const isBlank = value === 0 && spec.series.length === 1;
      if (isTaken || isBlank || context.measureText(text).width > width * 1.45) continue;
      context.fillText(text, x, y);
      labelled.push({ x, y });
    }
  };
  return {
    id: "annotations",
    afterDatasetsDraw(chart) {
      chart.ctx.save();
      const labelled = [];
      for (const [index, series] of spec.series.entries()) draw(chart, series, index, labelled);
      chart.ctx.restore();
    },
  };
}

function axes(spec) {
  const top =
    spec.top ?? Math.max(...spec.series.flatMap(({ points }) => points.map(({ value, high = value }) => high)));
  return {
    x: {
      offset: true,
      grid: { display: false },
      border: { color: themeColor("line") },
      ticks: { maxRotation: 0, autoSkipPadding: 12 },
      title: { display: Boolean(spec.xTitle), text: spec.xTitle },
    },
    y: {
      beginAtZero: true,
      suggestedMax: spec.shares ? Math.min(1, Math.max(0.02, top * 1.1)) : top + 1,
      grid: { color: themeColor("line"), drawTicks: false },
      border: { display: false },
      ticks: {
        maxTicksLimit: 6,
        padding: 8,
        precision: spec.shares ? 2 : 0,
        callback: (value) => written(value, spec),
      },
    },
  };
}

function tooltip({ datasetIndex, dataIndex }, spec) {
  const { name, points } = spec.series[datasetIndex];
  const { value, note } = points[dataIndex];
  return `${name}: ${written(value, spec)}${note ? ` (${note})` : ""}`;
}

function drawChart(canvas) {
  const spec = JSON.parse(canvas.dataset.chart);
  Chart.getChart(canvas)?.destroy();
  Chart.defaults.color = themeColor("muted");
  Chart.defaults.font.family = getComputedStyle(document.body).fontFamily;
  const datasets = spec.series.map(({ name, color, points }) => ({
    label: name,
    data: points.map(({ value }) => value),
    backgroundColor: points.some(({ faint }) => faint)
      ? points.map(({ faint }) => themeColor(color, faint ? 0.35 : 1))
      : themeColor(color),
    borderColor: themeColor(color),
    borderRadius: 2,
    maxBarThickness: spec.series.length > 1 ? 120 : 36,
  }));
  new Chart(canvas, {
    type: spec.type,
    data: { labels: spec.labels, datasets },
    plugins: [annotations(spec)],
    options: {
      animation: false,
      maintainAspectRatio: false,
      layout: { padding: { top: 16 } },
      scales: axes(spec),
      plugins: {
        legend: {
          display: datasets.length > 1,
          position: "bottom",
          labels: { boxWidth: 10, boxHeight: 10, padding: 16 },
        },
        tooltip: { callbacks: { label: (item) => tooltip(item, spec) } },
      },
    },
  });
}

/** A hidden canvas has no size, and a report can hold hundreds, so each is drawn when it comes near the window. */
export function setUpCharts() {
  const draw = (canvas) => Chart.getChart(canvas) ?? drawChart(canvas);
  const drawNear = (entries) => {
    for (const { target, isIntersecting } of entries) if (isIntersecting) draw(target);
  };
  const observer = new IntersectionObserver(drawNear, { rootMargin: "100%" });
  const canvases = [...document.querySelectorAll("canvas[data-chart]")];
  for (const canvas of canvases) observer.observe(canvas);
  addEventListener("beforeprint", () => canvases.filter((canvas) => canvas.checkVisibility()).forEach(draw));
  addEventListener("themechange", () => {
    for (const { canvas } of Object.values(Chart.instances)) drawChart(canvas);
  });
}
