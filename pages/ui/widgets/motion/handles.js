// Handles by which a line is dragged. Its pose is two numbers, and Python gives all that follows it as quadratics in them.

const KEYS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };
const PIXELS_PER_KEY = 3;

const clamped = (value, least, most) => Math.min(Math.max(value, least), most);
const keptWithin = ({ left, top, width, height }, [x, y]) => [clamped(x, left, left + width), clamped(y, top, top + height)];

function readoutText(value, { digits, rounding_noise }) {
  const size = Math.abs(value);
  if (size <= rounding_noise) return "0";
  const notation = size < 1e-4 || size >= 1e12 ? "scientific" : "standard";
  return value.toLocaleString("en", { maximumSignificantDigits: digits, notation }).replace("E", "e");
}

class Handles {
  buttons = [];

  constructor(parent) {
    this.root = element("dl", "lr-motion lr-readouts", parent);
    this.reported = new ReportedValue(this);
    this.placeButtons = () => this.buttons.forEach((button, index) => this.place(button, this.line.handles[index]));
    this.followPlayer = ({ detail }) => {
      [this.playedPose, this.isPlayed] = [detail.pose, detail.isMoving];
      this.show();
    };
  }

  // The pose that is drawn, from which the next drag starts.
  get pose() {
    return this.playedPose ?? this.reported.value;
  }

  update({ line, pose }) {
    if (line !== this.json) {
      [this.json, this.line] = [line, JSON.parse(line)];
      for (const button of this.buttons) button.remove();
      this.buttons = this.line.handles.map((handle) => this.button(handle));
      this.root.replaceChildren();
      this.readouts = this.line.readouts.map(({ label }) => {
        const pair = element("div", "", this.root);
        element("dt", "", pair, label);
        return element("dd", "", pair);
      });
    }
    stage.addEventListener("plotted", this.placeButtons);
    stage.addEventListener("posed", this.followPlayer);
    this.reported.hear(pose);
    this.show();
  }

  evaluate(quadratic) {
    const [u, v] = this.pose.map((value, index) => value - this.line.centre[index]);
    const powers = [1, u, v, u * u, u * v, v * v];
    const valueAt = (point) => powers.reduce((sum, power, term) => sum + power * quadratic[term][point], 0);
    return quadratic[0].map((constant, point) => (constant === null ? null : valueAt(point))); // null breaks a line
  }

  show() {
    const { changes, readouts, while_held, headline } = this.line, { isAhead } = this.reported;
    const texts = readouts.map((readout) => readoutText(this.evaluate(readout.value)[0], readout));
    texts.forEach((text, index) => (this.readouts[index].textContent = text));
    const drawn = changes.map(({ chart, trace, values: { x, y } }) => (
      { chart, trace, values: { x: this.evaluate(x), y: this.evaluate(y) } }
    ));
    const filledIn = headline?.map((words) => words.replace(/\{(\d)\}/g, (whole, index) => texts[index] ?? whole));
    stage.set(this, {
      depth: 3,
      changes: isAhead ? [...drawn, ...while_held] : drawn,
      headline: isAhead && !this.playedPose ? filledIn : null,
      isMoving: this.isDragged || this.isPlayed,
    });
    this.placeButtons();
  }

  pixelsOf(handle, area) {
    const heights = this.evaluate(handle.y);
    return this.evaluate(handle.x).map((x, point) => area.pixel(x, heights[point]));
  }

  // A point that is off its chart waits at the edge, so that it can be brought back.
  place(button, handle) {
    const chart = stage.charts.get(handle.chart);
    if (!chart?.area) return;
    if (button.parentElement !== chart.drawing) chart.drawing.append(button);
    const [[x, y], end] = this.pixelsOf(handle, chart.area).map((point) => keptWithin(chart.area, point));
    const bar = end && `width: ${Math.hypot(end[0] - x, end[1] - y)}px; rotate: ${Math.atan2(end[1] - y, end[0] - x)}rad`;
    button.style.cssText = `left: ${x}px; top: ${y}px; ${bar ?? ""}`;
  }

  button(handle) {
    const button = document.createElement("button");
    button.className = handle.x[0].length > 1 ? "lr-handle lr-bar" : "lr-handle";
    [button.ariaLabel, button.ariaDescription] = [handle.label, "Drag it, or use the arrow keys."];
    button.dataset.moves = ["across", "up"].filter((way) => handle[way].some(Boolean)).join(" ");
    button.onpointerdown = (event) => this.drag(button, handle, event);
    button.onkeydown = (event) => {
      if (!KEYS[event.key]) return;
      event.preventDefault();
      this.move(handle, this.pose, ...KEYS[event.key].map((way) => way * PIXELS_PER_KEY));
      this.reported.release(KEY_PAUSE);
    };
    return button;
  }

  drag(button, handle, down) {
    const { area, drawing } = stage.charts.get(handle.chart), corner = drawing.getBoundingClientRect();
    const pointer = (event) => keptWithin(area, [event.clientX - corner.left, event.clientY - corner.top]);
    const [from, start] = [this.pose, pointer(down)];
    const [spot, isBar] = this.pixelsOf(handle, area);
    const overhang = keptWithin(area, spot).map((edge, axis) => (isBar ? 0 : spot[axis] - edge));
    button.setPointerCapture(down.pointerId);
    button.onpointermove = (event) => {
      this.isDragged = true;
      this.reported.hold();
      this.move(handle, from, ...pointer(event).map((now, axis) => now - start[axis] - overhang[axis]));
    };
    button.onlostpointercapture = () => {
      if (this.isDragged) this.reported.release();
      [button.onpointermove, this.isDragged] = [null, false];
      this.show();
    };
  }

  move(handle, from, right, down) {
    const [perX, perY] = stage.charts.get(handle.chart).area.unitsPerPixel;
    const moved = from.map((value, at) => value + right * perX * handle.across[at] + down * perY * handle.up[at]);
    this.reported.value = moved.map((value) => Number(value.toFixed(3))); // as the link will hold it
    stage.announce("grabbed");
    this.show();
  }

  leave() {
    this.reported.leave();
    stage.removeEventListener("plotted", this.placeButtons);
    stage.removeEventListener("posed", this.followPlayer);
    stage.remove(this);
    for (const part of [this.root, ...this.buttons]) part.remove();
  }
}

export default (component) => mounted(Handles, component);
