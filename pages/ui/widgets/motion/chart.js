// A Plotly chart that stays on the page and is updated in place.
//
// Plotly draws everything that stands still. It takes about 2 ms a trace to redraw, which is too slow to follow a hand,
// so what is being dragged or played is painted on a canvas in front. A large cloud of points is painted on one behind,
// because Plotly would make an element of each point, which the browser revisits whenever anything moves.

const LARGE_CLOUD = 300; // points
const PLOTLY_IS_LATE = 8000; // ms
const NO_PLOTLY = "This chart cannot be drawn yet, because Plotly, which draws it, has not loaded. On a slow connection, " +
  "wait a little. Otherwise reload the page, or ask the host to install the Streamlit version in requirements.txt.";

class Chart {
  moving = new Set(); // the places of the traces that are on the front canvas

  constructor(parent) {
    this.root = element("figure", "lr-figure", parent);
    this.caption = element("figcaption", "", this.root);
    this.box = element("div", "lr-chart", this.root);
    this.message = element("p", "lr-chart-message", this.box, "Loading the chart…");
    this.drawing = element("div", "lr-drawing", this.box);
    this.back = Object.assign(element("canvas", "lr-clouds", this.drawing), { hidden: true });
    this.plot = element("div", "", this.drawing);
    this.front = Object.assign(element("canvas", "lr-moving", this.drawing), { hidden: true });
    this.sizeWatcher = new ResizeObserver(([{ contentRect }]) => {
      this.size = { width: Math.floor(contentRect.width), height: Math.floor(contentRect.height) };
      this.resetView();
    });
    this.sizeWatcher.observe(this.box);
    this.waitForPlotly(performance.now());
  }

  waitForPlotly(since) {
    if (window.Plotly) {
      this.message.remove();
      return stage.redraw();
    }
    if (performance.now() - since > PLOTLY_IS_LATE && !this.message.role) {
      Object.assign(this.message, { role: "alert", textContent: NO_PLOTLY });
    }
    this.timer = setTimeout(() => this.waitForPlotly(since), 20);
  }

  update({ name, caption, height, figure }) {
    [this.name, this.figure, this.caption.innerHTML] = [name, figure, caption];
    this.plot.figure = figure; // as Python sent it, for the browser tests
    this.root.style.setProperty("--height", `${height}px`);
    stage.charts.set(name, this);
    this.resetView();
  }

  // Plotly's own reset goes back to the axes of the first figure that it drew here, whatever it has drawn since.
  resetView() {
    this.needsLayout = true;
    stage.redraw();
  }

  draw(layers) {
    if (!window.Plotly || !this.size?.width) return;
    const active = layers.filter((layer) => layer.isMoving);
    if (!active.length || !this.area) this.moving.clear();
    else for (const layer of active) for (const index of touchedBy(layer, this.name, this.figure)) this.moving.add(index);

    this.traces = currentTraces(this.name, this.figure, layers, this.area);
    this.plotStillTraces();
    this.paintMovingTraces();
  }

  plotStillTraces() {
    // A moving trace leaves an empty one behind, which keeps its place in the legend.
    const emptied = (index) => this.figure.data[index] && { ...this.figure.data[index], x: [null], y: [null] };
    const still = this.traces.map((trace, index) => (this.moving.has(index) ? emptied(index) : trace)).filter(Boolean);
    const json = JSON.stringify(still), isFirst = !this.plot.data;
    if (json === this.plotted && !this.needsLayout) return;
    const layout = this.needsLayout ? this.freshLayout() : this.layoutAsSeen();
    const traces = this.withLegendChoices(JSON.parse(json)).map(withoutEmptyText); // a copy, since Plotly writes on it
    [this.plotted, this.needsLayout] = [json, false];
    this.drawing.style.setProperty("--width", `${layout.width}px`);
    const isPainted = (trace) => this.area !== null && isCloud(trace, layout);
    const data = traces.map((trace) => (isPainted(trace) ? withValues(trace, { "marker.maxdisplayed": 1 }) : trace));
    Plotly.react(this.plot, data, layout, (this.config ??= this.toolbar())).then(() => this.afterPlot());
    if (!isFirst) return;
    this.plot.on("plotly_relayout", () => this.afterPlot()); // a zoom
    this.plot.on("plotly_restyle", () => this.afterPlot()); // a click on the legend
    this.plot.on("plotly_doubleclick", () => this.resetView());
  }

  freshLayout() {
    // On a touch screen, a finger on a chart scrolls the page.
    const touch = matchMedia("(pointer: coarse)").matches && !this.figure.layout.scene ? { dragmode: false } : {};
    return { ...structuredClone(this.figure.layout), ...this.size, ...touch };
  }

  // With the reader's zoom, and with axes that hold still while traces come and go.
  layoutAsSeen() {
    const { layout } = this.plot;
    return this.area ? withValues(layout, { "xaxis.autorange": false, "yaxis.autorange": false }) : layout;
  }

  withLegendChoices(traces) {
    const switchedOff = this.plot.data?.filter((trace) => trace.visible === "legendonly").map(({ name }) => name) ?? [];
    const isOff = ({ name }) => name && switchedOff.includes(name);
    return traces.map((trace) => (isOff(trace) ? { ...trace, visible: "legendonly" } : trace));
  }

  afterPlot() {
    if (!this.plot.data) return; // it has left the page
    const before = this.area;
    this.area = plotArea(this.plot);
    if (!this.area && before !== null) this.resetView(); // nothing can be painted, so Plotly must draw it all
    const clouds = this.traces.filter((trace, index) => isCloud(trace, this.plot.layout) && !this.moving.has(index));
    paint(this.back, this.withLegendChoices(clouds), this.area, this.plot.layout);
    this.paintMovingTraces();
    stage.announce("plotted");
  }

  paintMovingTraces() {
    const traces = this.traces.filter((_, index) => this.moving.has(index));
    paint(this.front, this.withLegendChoices(traces), this.area, this.plot.layout);
  }

  toolbar() {
    const fullScreen = () => (document.fullscreenElement ? document.exitFullscreen() : this.box.requestFullscreen());
    const buttons = [
      { name: "Save as a picture", icon: Plotly.Icons.camera, click: () => this.save() },
      { name: "Reset the axes", icon: Plotly.Icons.home, click: () => this.resetView() },
      { name: "Full screen", icon: Plotly.Icons.autoscale, click: fullScreen },
    ];
    return { modeBarButtons: [buttons.slice(0, document.fullscreenEnabled ? 3 : 2)], displaylogo: false, doubleClick: false };
  }

  save() {
    const picture = { filename: `linreg-${this.name}`, width: 1000, height: Math.max(this.size.height, 560), scale: 2 };
    Plotly.downloadImage({ layout: this.plot.layout, data: this.withLegendChoices(this.traces) }, picture);
  }

  leave() {
    clearTimeout(this.timer);
    this.sizeWatcher.disconnect();
    if (stage.charts.get(this.name) === this) stage.charts.delete(this.name);
    if (this.plot.data) Plotly.purge(this.plot);
    this.root.remove();
  }
}

// Plotly keeps a cloud's values, for hovering, and draws one point of it. Only Plotly knows where a point lies on a
// second pair of axes, or on an axis of dates.
function isCloud(trace, { xaxis }) {
  const canBePlaced = !trace.xaxis && !trace.yaxis && xaxis?.type !== "date";
  return trace.type === "scatter" && trace.mode === "markers" && trace.x?.length > LARGE_CLOUD && canBePlaced;
}

// Plotly fails to draw the text of a point whose text was empty the time before.
function withoutEmptyText(trace) {
  if (!trace.mode?.includes("text")) return trace;
  return { ...trace, text: Array.isArray(trace.text) ? trace.text.map((text) => text || " ") : trace.text || " " };
}

export default (component) => mounted(Chart, component);
