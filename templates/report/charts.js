/* Draws each canvas's `data-chart` (src/query/report/chart.ts) with Chart.js, once it is shown. */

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
  return chart.getDatasetMeta(index).data.map(({ x, width }, at) => {
    const { value, low = value, high = value } = series.points[at];
    return { x, width, value, y: y(value), low: y(low), high: y(high) };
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

/** Intervals and values are drawn on the chart, so that nothing needs hovering. */
function annotations(spec) {
  const draw = (chart, series, index) => {
    const { ctx: context } = chart;
    const points = placedPoints(chart, series, index);
    (spec.type === "line" ? drawBand : drawWhiskers)(context, points, series.color);
    Object.assign(context, { font: `11px ${Chart.defaults.font.family}`, textAlign: "center", textBaseline: "middle" });
    context.fillStyle = themeColor("ink");
    for (const { x, y, high, width = Infinity, value } of points) {
      const text = width < 26 ? written(value, spec).replace("%", "") : written(value, spec);
      const height = spec.type === "bar" ? high - 8 : y + (index === 0 ? -13 : 14);
      if ((value > 0 || spec.shares) && context.measureText(text).width < width * 1.2)
        context.fillText(text, x, height);
    }
  };
  return {
    id: "annotations",
    afterDatasetsDraw(chart) {
      chart.ctx.save();
      for (const [index, series] of spec.series.entries()) draw(chart, series, index);
      chart.ctx.restore();
    },
  };
}

function axes(spec) {
  const top = Math.max(...spec.series.flatMap(({ points }) => points.map(({ value, high = value }) => high)));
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
      suggestedMax: spec.shares ? Math.min(1, top * 1.1) : top + 1,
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

function drawChart(canvas) {
  const spec = JSON.parse(canvas.dataset.chart);
  Chart.getChart(canvas)?.destroy();
  Chart.defaults.color = themeColor("muted");
  Chart.defaults.font.family = getComputedStyle(document.body).fontFamily;
  const datasets = spec.series.map(({ name, color, points }) => ({
    label: name,
    data: points.map(({ value }) => value),
    backgroundColor: themeColor(color),
    borderColor: themeColor(color),
    borderRadius: 2,
    maxBarThickness: spec.shares ? 120 : 28,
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
        tooltip: { callbacks: { label: ({ dataset, raw }) => `${dataset.label}: ${written(raw, spec)}` } },
      },
    },
  });
}

/** A hidden canvas has no size, and a report can hold hundreds. */
function drawShownCharts() {
  for (const canvas of document.querySelectorAll(".page:not([hidden]) canvas")) {
    if (!canvas.closest("details:not([open])") && !Chart.getChart(canvas)) drawChart(canvas);
  }
}

addEventListener("toggle", drawShownCharts, { capture: true });
addEventListener("pagechange", drawShownCharts);
addEventListener("themechange", () => {
  for (const { canvas } of Object.values(Chart.instances)) drawChart(canvas);
});
