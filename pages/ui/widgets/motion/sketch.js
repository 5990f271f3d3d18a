// Draws a scatter trace as SVG, much as Plotly would.

const DASHES = { dot: [1, 1], dash: [3, 3], dashdot: [3, 1, 1, 1], longdash: [5, 5] }; // in line widths
// The markers that charts use besides the circle, at a radius of 10.
const MARKERS = {
  square: "M-10,-10H10V10H-10Z",
  diamond: "M0,-13L13,0L0,13L-13,0Z",
  x: "M0,-6l6,-6l6,6l-6,6l6,6l-6,6l-6,-6l-6,6l-6,-6l6,-6l-6,-6l6,-6Z",
  cross: "M-4,-12h8v8h8v8h-8v8h-8v-8h-8v-8h8Z",
  "triangle-up": "M-12,5H12L0,-10Z",
  "triangle-down": "M-12,-5H12L0,10Z",
  star: "M0,-14L8,11L-13,-4H13L-8,11Z",
  pentagon: "M0,-10L10,-3L6,8H-6L-10,-3Z",
  hourglass: "M-10,-10H10L-10,10H10Z",
  bowtie: "M-10,-10V10L10,-10V10Z",
};

function shape(tag, parent, attributes) {
  const made = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const name in attributes) made.setAttribute(name, attributes[name]);
  return parent.appendChild(made);
}

// The first `count` points are drawn; it returns them.
function sketch(group, area, trace, count) {
  const { x = [], y = [], mode = "lines", line = {}, marker = {} } = trace;
  const points = x.slice(0, Math.min(count, y.length)).map((across, at) => area.pixel(across, y[at]));
  const exists = (point) => point && !Number.isNaN(point[0] + point[1]);
  const isInView = (across, at) => area.holds(area.pixel(across, y[at]));
  const each = (values, at) => (Array.isArray(values) ? values[at] : values);
  // A path lists the sizes of its early dots for when it is played. At rest, another trace draws them.
  const hasMarkers = mode.includes("markers") || (Array.isArray(marker.size) && count < Infinity);
  const stride = marker.maxdisplayed ? Math.ceil(x.filter(isInView).length / marker.maxdisplayed) : 1;
  const symbol = trace.meta === "timeline" && !trace.showlegend ? "circle" : marker.symbol; // shapes are for a legend
  group.setAttribute("opacity", trace.opacity ?? 1);
  group.setAttribute("font-weight", trace.textfont?.weight ?? 400);

  if (mode.includes("lines")) {
    const moves = points.map((point, at) => (exists(point) ? (exists(points[at - 1]) ? "L" : "M") + point : ""));
    stroke(group, moves.join(""), line, trace.fill === "toself" ? trace.fillcolor : "none");
  }
  points.forEach((point, at) => {
    if (!exists(point) || (trace.cliponaxis === false && !area.holds(point))) return;
    const size = hasMarkers && at % stride === 0 ? each(marker.size, at) ?? 0 : 0;
    if (size) mark(group, point, size, each(marker.color, at) ?? line.color, each(symbol, at));
    if (mode.includes("text") && each(trace.text, at)) {
      const colour = each(trace.textfont?.color, at);
      caption(group, point, each(trace.text, at), colour, each(trace.textposition, at), size / 2 + 3);
    }
  });
  return points.filter(exists);
}

function stroke(parent, d, { color, width = 2, dash }, fill = "none") {
  const dashes = (DASHES[dash] ?? []).map((length) => length * Math.max(width, 3));
  shape("path", parent, { d, fill, stroke: color, "stroke-width": width, "stroke-dasharray": dashes.join() });
}

function mark(parent, [x, y], size, colour, symbol = "circle") {
  if (symbol in MARKERS) {
    return shape("path", parent, { d: MARKERS[symbol], fill: colour, transform: `translate(${x},${y}) scale(${size / 20})` });
  }
  const paint = symbol.endsWith("-open") ? { fill: "none", stroke: colour, "stroke-width": 2.5 } : { fill: colour };
  shape("circle", parent, { cx: x, cy: y, r: size / 2, ...paint });
}

// Plotly is given text in which "<" is "&lt;".
function unescaped(text) {
  const entities = { "&lt;": "<", "&gt;": ">", "&amp;": "&", "&#123;": "{", "&#36;": "$" };
  return String(text).replace(/&[#\w]+;/g, (entity) => entities[entity] ?? entity);
}

function caption(parent, [x, y], escaped, colour, position, gap) {
  const [vertical, horizontal] = (position ?? "middle center").split(" ");
  const text = shape("text", parent, {
    x: x + { left: -gap, center: 0, right: gap }[horizontal],
    y: y + { top: -gap, middle: 5, bottom: gap + 11 }[vertical],
    "text-anchor": { left: "end", center: "middle", right: "start" }[horizontal],
    fill: colour ?? "currentColor",
    "data-unformatted": escaped, // as on Plotly's own text, for the styles that withhold a finding
  });
  text.textContent = unescaped(escaped);
}

// A dot on the newest point of each curve, with the curve's name wherever there is room.
function markHeads(sheet, area, heads) {
  const named = [];
  for (const { point, colour } of heads) mark(sheet, point, 11, colour);
  for (const { point, colour, name } of heads.toReversed()) {
    const isCrowded = named.some(([x, y]) => Math.abs(x - point[0]) < 55 && Math.abs(y - point[1]) < 15);
    if (!name || isCrowded) continue;
    named.push(point);
    caption(sheet, point, name, colour, point[0] < area.width - 8 * name.length - 10 ? "top right" : "top left", 6);
  }
}
