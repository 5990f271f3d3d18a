const FAR = 1e5; // pixels; a browser gives up on a line that ends much further away

// The plotting area of the first pair of axes, in pixels from the chart's corner.
function areaOf(chart) {
  const cover = chart.querySelector(".nsewdrag");
  const [left, top, width, height] = ["x", "y", "width", "height"].map((name) => Number(cover.getAttribute(name)));
  const { xaxis, yaxis } = chart.layout;
  const share = (axis, value) =>
    ((axis.type === "log" ? Math.log10(value) : value) - axis.range[0]) / (axis.range[1] - axis.range[0]);
  const near = (pixels) => Math.min(Math.max(pixels, -FAR), FAR);
  return {
    left, top, width, height,
    css: `left: ${left}px; top: ${top}px; width: ${width}px; height: ${height}px`,
    key: [left, top, width, height, xaxis.range, yaxis.range].join(),
    pixel: (x, y) => [near(width * share(xaxis, x ?? NaN)), near(height * (1 - share(yaxis, y ?? NaN)))],
    holds: ([x, y]) => x > -1 && x < width + 1 && y > -1 && y < height + 1,
    unitsPerPixel: [(xaxis.range[1] - xaxis.range[0]) / width, (yaxis.range[0] - yaxis.range[1]) / height],
  };
}
