// The legend of a chart of runs. With Plotly's own, Plotly would have to draw every run, and then draw them again
// to make room for it.

function listsOnlyRuns({ data, layout }) {
  const listed = data.filter((trace) => trace.showlegend);
  return layout.showlegend && layout.xaxis.range && layout.yaxis.range && listed.every(({ meta }) => meta === "timeline");
}

class Legend {
  switchedOff = new Set(); // by name

  constructor(parent, onSwitch) {
    this.root = element("div", "lr-legend", parent);
    this.onSwitch = onSwitch;
  }

  show(figure) {
    const listed = listsOnlyRuns(figure) ? figure.data.filter((trace) => trace.showlegend) : [];
    const names = listed.map((trace) => trace.name);
    this.switchedOff = new Set(names.filter((name) => this.switchedOff.has(name)));
    this.root.replaceChildren();
    for (const trace of listed.sort((one, other) => (one.legendrank ?? 0) - (other.legendrank ?? 0))) this.add(trace);
  }

  add({ name, line, marker }) {
    const button = element("button", "", this.root);
    const sample = shape("svg", button, { width: 30, height: 14, viewBox: "-15 -7 30 14", "aria-hidden": true });
    stroke(sample, "M-15,0L15,0", line);
    if (marker) mark(sample, [0, 0], 8, marker.color, marker.symbol);
    button.append(unescaped(name));
    button.ariaPressed = !this.switchedOff.has(name);
    button.onclick = () => {
      if (!this.switchedOff.delete(name)) this.switchedOff.add(name);
      button.ariaPressed = !this.switchedOff.has(name);
      this.onSwitch();
    };
  }

  // A layout that leaves room for this legend, in place of Plotly's.
  layoutFor(figure) {
    const { layout } = figure;
    return listsOnlyRuns(figure) ? { showlegend: false, margin: { ...layout.margin, t: this.root.offsetHeight } } : {};
  }
}
