// Plotly makes an element of every point, and a browser revisits each whenever anything on the page moves. So a cloud
// of points is painted as one picture behind the rest, as are a bowl's contours. Plotly keeps a cloud's values, for
// hovering, and draws just one.

function isContour({ type, layer }) {
  return type === "path" && layer === "below";
}

// Only Plotly knows where a point lies on a second pair of axes, or on an axis of dates.
function isCloud(trace, { xaxis }) {
  const canBePlaced = !trace.xaxis && !trace.yaxis && xaxis?.type !== "date";
  return trace.mode === "markers" && trace.x?.length > 300 && canBePlaced && typeof trace.marker?.color === "string";
}

function withoutCloud(trace, layout) {
  return isCloud(trace, layout) ? { ...trace, marker: { ...trace.marker, maxdisplayed: 1 } } : trace;
}

function paintBackdrop(chart) {
  const clouds = chart.data.filter((trace) => isCloud(trace, chart.layout) && trace.visible !== "legendonly");
  const contours = chart.figure.layout.shapes?.filter(isContour) ?? [];
  let canvas = chart.querySelector(".lr-backdrop");
  if (!clouds.length && !contours.length) return canvas?.remove();
  if (!canvas) chart.querySelector(".main-svg").before((canvas = element("canvas", "lr-backdrop", chart)));
  const area = areaOf(chart);
  canvas.style.cssText = area.css;
  [canvas.width, canvas.height] = [area.width * devicePixelRatio, area.height * devicePixelRatio];
  const pen = canvas.getContext("2d");
  pen.scale(devicePixelRatio, devicePixelRatio);
  for (const contour of contours) paintContour(pen, area, contour);
  for (const cloud of clouds) paintCloud(pen, area, cloud);
}

// Its path is "Mx,yLx,y…Z".
function paintContour(pen, area, { path, line, fillcolor }) {
  [pen.fillStyle, pen.strokeStyle, pen.lineWidth] = [fillcolor, line.color, line.width];
  pen.beginPath();
  for (const point of path.slice(1, -1).split("L")) pen.lineTo(...area.pixel(...point.split(",").map(Number)));
  pen.closePath();
  pen.fill();
  pen.stroke();
}

function paintCloud(pen, area, { x, y, marker, opacity }) {
  [pen.fillStyle, pen.strokeStyle, pen.lineWidth, pen.globalAlpha] = [marker.color, marker.color, 1, opacity ?? 1];
  x.forEach((across, at) => {
    pen.beginPath();
    pen.arc(...area.pixel(across, y[at]), marker.size / 2, 0, 2 * Math.PI);
    if (marker.symbol?.endsWith("-open")) pen.stroke();
    else pen.fill();
  });
}
