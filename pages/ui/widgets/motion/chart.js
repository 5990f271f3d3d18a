// A Plotly chart that stays on the page and is updated in place.
//
// Plotly takes about 2 ms for every trace in a figure each time that any of them changes. So runs, and whatever a
// control moves, are drawn on sheets over the chart, and Plotly gets them only when the pointer comes to hover.

const PATIENCE = 120; // ms

class Chart {
  constructor(parent) {
    this.whole = element("figure", "lr-figure", parent);
    this.caption = element("figcaption", "", this.whole);
    this.root = element("div", "lr-chart", this.whole);
    this.plot = element("div", "", this.root);
    this.sheets = new Sheets(this.plot);
    this.legend = new Legend(this.root, () => this.sketchSoon());
    this.sizeWatcher = new ResizeObserver(() => this.draw());
    this.sizeWatcher.observe(this.root);
    this.runWatcher = new MutationObserver(() => this.draw());
    this.follow = ({ detail }) => detail.includes(this.name) && this.sketchSoon();
    stage.addEventListener("moved", this.follow);
    this.root.onpointermove = (event) => event.buttons || this.catchUp(event);
    this.root.onpointerover = (event) => event.pointerType === "touch" && this.catchUp(event);
  }

  update({ name, caption, height, figure }) {
    [this.name, this.figure, this.caption.innerHTML, this.root.style.height] = [name, figure, caption, `${height}px`];
    this.plot.figure = figure; // Plotly's own `data` leaves out what is on the sheets
    if (this.plot.data) this.drawWithTheRest(); // the first drawing waits for the size
  }

  // Drawing while the rest of the page is still arriving would hold that up, and make the browser paint twice.
  drawWithTheRest() {
    const app = document.querySelector('[data-test-script-state="running"]');
    if (!app) return this.draw();
    this.runWatcher.observe(app, { attributeFilter: ["data-test-script-state"] });
    this.timer ??= setTimeout(() => this.draw(), PATIENCE);
  }

  stopWaiting() {
    this.runWatcher.disconnect();
    clearTimeout(this.timer);
    this.timer = null;
  }

  draw() {
    this.stopWaiting();
    if (!window.Plotly) return (this.timer = setTimeout(() => this.draw(), 15));
    this.legend.show(this.figure);
    const box = this.root.getBoundingClientRect();
    if (!box.width) return;
    const { data, layout } = this.figure;
    const traces = numbered(data).filter((trace) => !isSketched(trace, this.figure));
    const size = { width: Math.floor(box.width), height: Math.floor(box.height) };
    const shapes = layout.shapes?.filter((each) => !isContour(each));
    const json = JSON.stringify([traces, { ...layout, ...size, ...this.legend.layoutFor(this.figure), shapes }]);
    if (json === this.plotted) return this.afterPlot();
    this.plotted = json;
    this.plotWith(...JSON.parse(json)); // a copy, since Plotly writes on what it is given
  }

  plotWith(traces, layout) {
    const data = traces.map((trace) => withoutCloud(trace, layout));
    if (this.plot.data) return Plotly.react(this.plot, data, layout);
    Plotly.newPlot(this.plot, data, layout, this.config()).then(() => {
      this.plot.on?.("plotly_afterplot", () => this.afterPlot());
      this.afterPlot();
    });
  }

  afterPlot() {
    if (!this.plot.data) return; // it has left the page
    paintBackdrop(this.plot);
    this.sketchSoon();
  }

  sketchSoon() {
    this.pending ??= requestAnimationFrame(() => {
      this.pending = null;
      if (!this.plot.data || this.timer) return; // the axes may be those of the last figure
      const wishes = stage.wishesFor(this.name, this.figure.data);
      this.sheets.draw(this.name, this.figure, wishes, (index) => this.isSwitchedOff(index));
      this.hasCaughtUp = false;
      stage.announce("drawn");
    });
  }

  isSwitchedOff(index) {
    const inPlotlysLegend = this.plot.data.find((trace) => trace.uid === `n${index}`)?.visible === "legendonly";
    return listsOnlyRuns(this.figure) ? this.legend.switchedOff.has(this.figure.data[index].name) : inPlotlysLegend;
  }

  // Every trace as it is now seen.
  traces() {
    const { values } = stage.wishesFor(this.name, this.figure.data);
    return numbered(this.figure.data).map((trace, index) => {
      const switchedOff = this.isSwitchedOff(index) ? { visible: "legendonly" } : {};
      return withValues(trace, { ...values[index], ...switchedOff });
    });
  }

  catchUp({ target }) {
    if (this.hasCaughtUp || this.timer || !this.sheets.areInUse || target.closest(".lr-handle")) return;
    this.hasCaughtUp = true;
    const traces = this.traces(), json = JSON.stringify(traces);
    if (json === this.plotted) return;
    this.plotted = json;
    this.plotWith(traces, { ...this.plot.layout }); // which holds the reader's zoom
  }

  config() {
    const camera = { name: "Save as a picture", icon: Plotly.Icons.camera, click: () => this.save() };
    const enlarge = { name: "Full screen", icon: Plotly.Icons.autoscale, click: () => this.toggleFullScreen() };
    const tools = [camera, "resetViews", ...(document.fullscreenEnabled ? [enlarge] : [])];
    return { modeBarButtons: [tools], displaylogo: false };
  }

  save() {
    const { shapes, showlegend, margin } = this.figure.layout;
    const layout = { ...this.plot.layout, shapes, showlegend, margin };
    const picture = { filename: `linreg-${this.name}`, width: 1000, height: Math.max(layout.height, 560), scale: 2 };
    Plotly.downloadImage({ layout, data: this.traces() }, picture);
  }

  toggleFullScreen() {
    if (document.fullscreenElement) document.exitFullscreen();
    else this.root.requestFullscreen();
  }

  leave() {
    this.stopWaiting();
    this.sizeWatcher.disconnect();
    stage.removeEventListener("moved", this.follow);
    if (this.plot.data) Plotly.purge(this.plot);
    this.whole.remove();
  }
}

export default (component) => mounted(Chart, component);
