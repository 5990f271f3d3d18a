// Paints scatter traces on a canvas, much as Plotly would draw them.

const FAR = 1e5; // pixels; a browser gives up on a line that ends much further away
const DASHES = { dot: [1, 1], dash: [3, 3], dashdot: [3, 1, 1, 1], longdash: [5, 5] }; // in line widths
// The markers that charts use besides the circle, at a radius of 10.
const MARKERS = {
  square: "M-10,-10H10V10H-10Z",
  diamond: "M0,-13L13,0L0,13L-13,0Z",
  x: "M0,-6l6,-6l6,6l-6,6l6,6l-6,6l-6,-6l-6,6l-6,-6l6,-6l-6,-6l6,-6Z",
  cross: "M-4,-12h8v8h8v8h-8v8h-8v-8h-8v-8h8Z",
  "triangle-up": "M-12,5H12L0,-10Z",
  "triangle-down": "M-12,-5H12L0,10Z",
  "triangle-left": "M5,-12V12L-10,0Z",
  star: "M0,-14L8,11L-13,-4H13L-8,11Z",
  pentagon: "M0,-10L10,-3L6,8H-6L-10,-3Z",
  hourglass: "M-10,-10H10L-10,10H10Z",
  bowtie: "M-10,-10V10L10,-10V10Z",
};

// The plotting area of the first pair of axes, in pixels from the chart's corner; or null if it cannot be found.
function plotArea(plot) {
  const cover = plot.querySelector(".nsewdrag");
  if (!cover) return null;
  const [left, top, width, height] = ["x", "y", "width", "height"].map((name) => Number(cover.getAttribute(name)));
  const { xaxis, yaxis } = plot.layout;
  const share = ({ type, range: [low, high] }, value) => ((type === "log" ? Math.log10(value) : value) - low) / (high - low);
  const near = (pixels) => Math.min(Math.max(pixels, -FAR), FAR);
  return {
    left, top, width, height,
    pixel: (x, y) => [near(left + width * share(xaxis, x ?? NaN)), near(top + height * (1 - share(yaxis, y ?? NaN)))],
    holds: ([x, y]) => x > left - 1 && x < left + width + 1 && y > top - 1 && y < top + height + 1,
    unitsPerPixel: [(xaxis.range[1] - xaxis.range[0]) / width, (yaxis.range[0] - yaxis.range[1]) / height],
  };
}

function paint(canvas, traces, area, layout) {
  const shown = area ? traces.filter((trace) => (trace.visible ?? true) === true) : [];
  canvas.hidden = !shown.length;
  if (canvas.hidden) return;
  const size = [layout.width, layout.height].map((length) => Math.round(length * devicePixelRatio));
  if (canvas.width !== size[0] || canvas.height !== size[1]) [canvas.width, canvas.height] = size;
  const pen = canvas.getContext("2d");
  pen.setTransform(devicePixelRatio, 0, 0, devicePixelRatio, 0, 0);
  pen.clearRect(0, 0, layout.width, layout.height);
  for (const trace of shown) {
    pen.save();
    pen.beginPath();
    pen.rect(area.left, area.top, area.width, area.height);
    if (trace.cliponaxis !== false) pen.clip();
    paintTrace(pen, trace, area, layout.font);
    pen.restore();
  }
}

function paintTrace(pen, trace, area, font) {
  const { x = [], y = [], mode = "lines", marker = {}, opacity = 1 } = trace;
  const points = x.slice(0, y.length).map((across, at) => area.pixel(across, y[at]));
  const each = (values, at) => (Array.isArray(values) ? values[at] : values);
  [pen.globalAlpha, pen.lineJoin] = [opacity, "round"];
  if (mode.includes("lines")) paintLine(pen, points, trace);
  pen.setLineDash([]);
  points.forEach((point, at) => {
    if (!area.holds(point)) return;
    // Markers that only tie a curve to its legend are left out while it moves.
    const size = mode.includes("markers") && !marker.maxdisplayed ? each(marker.size ?? 6, at) ?? 0 : 0;
    pen.globalAlpha = opacity * (each(marker.opacity, at) ?? 1);
    if (size) paintMarker(pen, point, size, each(marker.color, at) ?? trace.line?.color, each(marker.symbol, at), marker.line);
    if (!mode.includes("text") || !each(trace.text, at)) return;
    const { color, weight = 400, size: textSize = font.size } = trace.textfont ?? {};
    [pen.globalAlpha, pen.font] = [opacity, `${weight} ${textSize}px ${font.family}`];
    paintText(pen, point, each(trace.text, at), each(color, at), each(trace.textposition, at), size / 2 + 3);
  });
}

function paintLine(pen, points, { line = {}, fill, fillcolor }) {
  const exists = (point) => point && !Number.isNaN(point[0] + point[1]); // a gap breaks the line
  pen.beginPath();
  points.forEach((point, at) => {
    if (exists(point)) pen[exists(points[at - 1]) ? "lineTo" : "moveTo"](...point);
  });
  [pen.strokeStyle, pen.lineWidth, pen.fillStyle] = [line.color, line.width ?? 2, fillcolor];
  pen.setLineDash((DASHES[line.dash] ?? []).map((length) => length * Math.max(pen.lineWidth, 3)));
  if (fill === "toself") pen.fill();
  pen.stroke();
}

function paintMarker(pen, [x, y], size, colour, symbol = "circle", outline = {}) {
  pen.fillStyle = colour;
  if (symbol in MARKERS) {
    const path = new Path2D();
    path.addPath(new Path2D(MARKERS[symbol]), new DOMMatrix().translate(x, y).scale(size / 20));
    return pen.fill(path);
  }
  pen.beginPath();
  pen.arc(x, y, size / 2, 0, 2 * Math.PI);
  if (!symbol.endsWith("-open")) return pen.fill();
  [pen.strokeStyle, pen.lineWidth] = [colour, outline.width ?? 1];
  pen.stroke();
}

function paintText(pen, [x, y], escaped, colour, position = "middle center", gap) {
  const [vertical, horizontal] = position.split(" ");
  const place = [x + { left: -gap, center: 0, right: gap }[horizontal], y + { top: -gap, middle: 0, bottom: gap }[vertical]];
  pen.textAlign = { left: "right", center: "center", right: "left" }[horizontal];
  pen.textBaseline = { top: "alphabetic", middle: "middle", bottom: "top" }[vertical];
  const page = getComputedStyle(pen.canvas);
  [pen.fillStyle, pen.strokeStyle, pen.lineWidth] = [colour ?? page.color, page.getPropertyValue("--st-background-color"), 3];
  pen.strokeText(unescaped(escaped), ...place); // a halo, so that it can be read where lines cross it
  pen.fillText(unescaped(escaped), ...place);
}

// Undoes Python's `literal`.
function unescaped(text) {
  const entities = { "&lt;": "<", "&gt;": ">", "&amp;": "&", "&#123;": "{", "&#36;": "$" };
  return String(text).replace(/&[#\w]+;/g, (entity) => entities[entity] ?? entity);
}
