// Handles that change a pose of two numbers. Python gives everything that follows the pose as a quadratic in it.

const KEYS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };
const PIXELS_PER_KEY = 3;

const within = (value, most) => Math.min(Math.max(value, 0), most);

function chartNamed(name) {
  const chart = document.querySelector(`.st-key-${CSS.escape(name)} .js-plotly-plot`);
  return chart?.querySelector(".nsewdrag") ? chart : null;
}

function written(value, { digits, dust }) {
  const size = Math.abs(value);
  if (size <= dust) return "0";
  const notation = size < 1e-4 || size >= 1e12 ? "scientific" : "standard";
  return value.toLocaleString("en", { maximumSignificantDigits: digits, notation }).replace("E", "e");
}

class Handles {
  constructor(parent) {
    this.root = element("dl", "lr-motion lr-readouts", parent);
    this.buttons = [];
    this.reported = new Reported((pose) => ([this.pose, this.isAhead] = [pose, false]));
    this.place = () => this.puppet.handles.forEach((handle, index) => this.placeButton(handle, this.buttons[index]));
    this.follow = ({ detail }) => {
      this.played = detail;
      this.show();
    };
  }

  update({ puppet, pose }) {
    if (puppet !== this.json) {
      [this.json, this.puppet] = [puppet, JSON.parse(puppet)];
      for (const button of this.buttons) button.remove();
      this.buttons = this.puppet.handles.map((handle) => this.button(handle));
      this.root.replaceChildren();
      this.figures = this.puppet.readouts.map(({ label }) => {
        const pair = element("div", "", this.root);
        pair.hidden = !label;
        element("dt", "", pair, label);
        return element("dd", "", pair);
      });
    }
    stage.addEventListener("drawn", this.place);
    stage.addEventListener("posed", this.follow);
    this.reported.hear(pose);
    this.show();
  }

  at(quadratic, pose) {
    const [u, v] = pose.map((value, index) => value - this.puppet.centre[index]);
    const powers = [1, u, v, u * u, u * v, v * v];
    const valueAt = (point) => powers.reduce((sum, power, term) => sum + power * quadratic[term][point], 0);
    return quadratic[0].map((constant, point) => (constant === null ? null : valueAt(point))); // null breaks a line
  }

  // While a player moves the drawing, the handles stay where the hand left them.
  show() {
    const pose = this.played ?? this.pose;
    const changes = this.puppet.changes.map(({ chart, trace, values }) => (
      { chart, trace, values: { x: this.at(values.x, pose), y: this.at(values.y, pose) } }
    ));
    stage.set(this, { depth: 3, changes: this.isAhead ? [...changes, ...this.puppet.while_held] : changes });
    this.puppet.readouts.forEach((readout, index) => {
      this.figures[index].textContent = written(this.at(readout.value, pose)[0], readout);
    });
    for (const button of this.buttons) button.classList.toggle("lr-left-behind", Boolean(this.played));
    document.body.classList.toggle("lr-ahead", Boolean(this.isAhead));
  }

  pixelsOf(handle, area) {
    const heights = this.at(handle.y, this.pose);
    return this.at(handle.x, this.pose).map((x, point) => area.pixel(x, heights[point]));
  }

  // A point that is off its chart waits at the edge, so that it can be brought back.
  placeButton(handle, button) {
    const chart = chartNamed(handle.chart);
    if (!chart) return;
    if (button.parentElement !== chart) chart.append(button);
    const area = areaOf(chart);
    const [[x, y], end] = this.pixelsOf(handle, area).map(([x, y]) => [within(x, area.width), within(y, area.height)]);
    const bar = end && `width: ${Math.hypot(end[0] - x, end[1] - y)}px; rotate: ${Math.atan2(end[1] - y, end[0] - x)}rad`;
    button.style.cssText = `left: ${area.left + x}px; top: ${area.top + y}px; ${bar ?? ""}`;
  }

  button(handle) {
    const [movesAcross, movesUp] = [handle.across, handle.up].map((change) => change.some(Boolean));
    const button = document.createElement("button");
    button.className = handle.x[0].length > 1 ? "lr-handle lr-bar" : "lr-handle";
    button.setAttribute("aria-label", handle.label);
    button.setAttribute("aria-description", "Drag it, or use the arrow keys.");
    button.dataset.moves = [movesAcross && "across", movesUp && "up"].filter(Boolean).join(" ");

    button.onpointerdown = (down) => {
      const chart = chartNamed(handle.chart), area = areaOf(chart), corner = chart.getBoundingClientRect();
      const pointer = (event) => [
        within(event.clientX - corner.left - area.left, area.width),
        within(event.clientY - corner.top - area.top, area.height),
      ];
      const [from, [x, y]] = [this.pose, pointer(down)];
      const [spot, isBar] = this.pixelsOf(handle, area);
      const overhang = isBar ? [0, 0] : [spot[0] - within(spot[0], area.width), spot[1] - within(spot[1], area.height)];
      button.setPointerCapture(down.pointerId);
      button.onpointermove = (event) => {
        const [nowX, nowY] = pointer(event);
        this.reported.hold();
        this.move(handle, from, nowX - x - overhang[0], nowY - y - overhang[1]);
      };
      button.onlostpointercapture = () => {
        button.onpointermove = null;
        if (this.pose !== from) this.release(0);
      };
    };
    button.onkeydown = (event) => {
      if (!KEYS[event.key]) return;
      event.preventDefault();
      this.move(handle, this.pose, ...KEYS[event.key].map((way) => way * PIXELS_PER_KEY));
      this.release(KEY_PAUSE);
    };
    return button;
  }

  move(handle, from, right, down) {
    const [perX, perY] = areaOf(chartNamed(handle.chart)).unitsPerPixel;
    const moved = from.map((value, at) => value + right * perX * handle.across[at] + down * perY * handle.up[at]);
    this.pose = moved.map((value) => Number(value.toFixed(3))); // as the link will hold it
    this.isAhead = JSON.stringify(this.pose) !== this.reported.heard;
    stage.announce("grabbed");
    this.show();
  }

  release(delay) {
    this.reported.release(this.pose, this.send, delay);
  }

  leave() {
    stage.removeEventListener("drawn", this.place);
    stage.removeEventListener("posed", this.follow);
    stage.remove(this);
    document.body.classList.remove("lr-ahead");
    for (const part of [this.root, ...this.buttons]) part.remove();
  }
}

export default (component) => mounted(Handles, component);
