// Draws a scatter trace as SVG, much as Plotly would.

const DASHES = { dot: [1, 1], dash: [3, 3], dashdot: [3, 1, 1, 1], longdash: [5, 5] }; // in line widths
// How far out each corner is, clockwise from the top, in radii. Any other marker is drawn round.
const CORNERS = { star: Array(5).fill([1.4, 0.53]).flat(), "triangle-up": [1.2, 1.2, 1.2] };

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
  const each = (values, at) => (Array.isArray(values) ? values[at] : values);
  // A path lists the sizes of its early dots for when it is played. At rest, another trace draws them.
  const hasDots = mode.includes("markers") ? !marker.maxdisplayed : Array.isArray(marker.size) && count < Infinity;
  const corners = trace.meta !== "timeline" && CORNERS[marker.symbol];
  group.setAttribute("opacity", trace.opacity ?? 1);
  group.setAttribute("font-weight", trace.textfont?.weight ?? 400);

  if (mode.includes("lines")) {
    const width = line.width ?? 2;
    const moves = points.map((point, at) => (exists(point) ? (exists(points[at - 1]) ? "L" : "M") + point : ""));
    shape("path", group, {
      d: moves.join(""),
      fill: trace.fill === "toself" ? trace.fillcolor : "none",
      stroke: line.color,
      "stroke-width": width,
      "stroke-dasharray": (DASHES[line.dash] ?? []).map((length) => length * Math.max(width, 3)).join(),
    });
  }
  points.forEach((point, at) => {
    if (!exists(point) || (trace.cliponaxis === false && !area.holds(point))) return;
    const size = hasDots ? each(marker.size, at) ?? 0 : 0, paint = each(marker.color, at) ?? line.color;
    if (corners) polygon(group, point, corners.map((reach) => (reach * size) / 2), paint);
    else if (size) dot(group, point, size, paint, each(marker.symbol, at)?.endsWith("-open"));
    if (mode.includes("text") && each(trace.text, at)) {
      const colour = each(trace.textfont?.color, at);
      caption(group, point, each(trace.text, at), colour, each(trace.textposition, at), size / 2 + 3);
    }
  });
  return points.filter(exists);
}

function dot(parent, [cx, cy], size, colour, isOpen = false) {
  const paint = isOpen ? { fill: "none", stroke: colour, "stroke-width": 2.5 } : { fill: colour };
  shape("circle", parent, { cx, cy, r: size / 2, ...paint });
}

function polygon(parent, [x, y], reaches, fill) {
  const points = reaches.map((reach, at) => {
    const angle = (2 * Math.PI * at) / reaches.length;
    return [x + reach * Math.sin(angle), y - reach * Math.cos(angle)];
  });
  shape("polygon", parent, { points: points.join(" "), fill });
}

// `escaped` is text as Plotly is given it, in which "<" is "&lt;".
function caption(parent, [x, y], escaped, colour, position, gap) {
  const [vertical, horizontal] = (position ?? "middle center").split(" ");
  const text = shape("text", parent, {
    x: x + { left: -gap, center: 0, right: gap }[horizontal],
    y: y + { top: -gap, middle: 5, bottom: gap + 11 }[vertical],
    "text-anchor": { left: "end", center: "middle", right: "start" }[horizontal],
    fill: colour ?? "currentColor",
  });
  const entities = { "&lt;": "<", "&gt;": ">", "&amp;": "&", "&#123;": "{", "&#36;": "$" };
  text.textContent = String(escaped).replace(/&[#\w]+;/g, (entity) => entities[entity] ?? entity);
}

// A dot on the newest point of each curve, with the curve's name wherever there is room.
function markHeads(sheet, area, heads) {
  const named = [];
  for (const { point, colour } of heads) dot(sheet, point, 11, colour);
  for (const { point, colour, name } of heads.toReversed()) {
    const isCrowded = named.some(([x, y]) => Math.abs(x - point[0]) < 55 && Math.abs(y - point[1]) < 15);
    if (!name || isCrowded) continue;
    named.push(point);
    caption(sheet, point, name, colour, point[0] < area.width - 8 * name.length - 10 ? "top right" : "top left", 6);
  }
}
