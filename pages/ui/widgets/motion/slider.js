// A slider that chooses among frames that Python made.

const POSITIONS = 10000; // along a track
const LABEL_GAP = 6; // pixels

class Slider {
  constructor(parent) {
    this.root = element("div", "lr-motion lr-slider", parent);
    const sentence = element("p", "lr-slider-line", this.root);
    this.label = element("span", "lr-slider-label", sentence);
    this.text = element("span", "lr-slider-text", sentence);
    const track = element("div", "lr-track", this.root);
    this.scale = element("div", "lr-scale", track);
    this.input = Object.assign(element("input", "", track), { type: "range", min: 0, max: POSITIONS });
    this.reported = new ReportedValue(this);
    this.sizeWatcher = new ResizeObserver(() => this.fitLabels());
    this.sizeWatcher.observe(track);

    this.input.onpointerdown = () => {
      this.isDragged = true;
      this.reported.hold();
      stage.announce("grabbed");
      this.show(this.index);
    };
    this.input.onpointerup = this.input.onpointercancel = this.input.onblur = () => {
      if (!this.isDragged) return;
      this.isDragged = false;
      this.reported.release();
      this.show(this.index);
    };
    this.input.oninput = () => this.follow(Number(this.input.value));
  }

  update({ label, frames, positions, value, zones, marks }) {
    this.frames = frames;
    this.positions = positions.map((share) => Math.round(share * POSITIONS));
    this.label.textContent = this.input.ariaLabel = label;
    const longest = frames.reduce((one, { text }) => (text.length > one.length ? text : one), "");
    this.root.dataset.longest = `${label}\u2003${longest}`; // the styles keep room for it, so the track never moves
    this.scale.replaceChildren();
    for (const { from, to, label, colour } of zones) {
      const zone = element("div", "lr-zone", this.scale);
      element("span", "", zone, label);
      zone.style.cssText = `left: ${100 * from}%; width: ${100 * (to - from)}%; --tint: ${colour}`;
    }
    for (const { at, label, strong } of marks) {
      const mark = element("div", strong ? "lr-mark lr-strong" : "lr-mark", this.scale);
      element("span", "", mark, label);
      mark.style.left = `${100 * at}%`;
    }
    this.fitLabels();
    this.reported.hear(value);
    this.show(nearest(frames.map((frame) => frame.value), this.reported.value ?? value));
  }

  // Each label is kept within the slider's width, and gives way to any earlier one that it would touch.
  fitLabels() {
    const room = this.root.getBoundingClientRect(), placed = [];
    for (const label of this.scale.querySelectorAll("span")) {
      label.style.cssText = "";
      const { left, right, top } = label.getBoundingClientRect();
      const shift = Math.max(room.left - left, 0) + Math.min(room.right - right, 0);
      const box = { left: left + shift - LABEL_GAP, right: right + shift, top };
      const touches = (other) => Math.abs(other.top - top) < 10 && other.left < box.right && box.left < other.right;
      if (placed.some(touches)) label.style.display = "none";
      else placed.push(box);
      label.style.translate = `${shift}px`;
    }
  }

  follow(position) {
    const moved = position - this.positions[this.index];
    const isArrowKey = !this.isDragged && Math.abs(moved) === 1;
    const index = isArrowKey ? this.index + moved : nearest(this.positions, position);
    this.reported.value = this.frames[index].value;
    stage.announce("grabbed");
    this.show(index);
    if (!this.isDragged) this.reported.release(KEY_PAUSE);
  }

  show(index) {
    const frame = this.frames[index];
    this.index = index;
    this.input.value = this.positions[index];
    this.text.textContent = this.input.ariaValueText = frame.text;
    const headline = this.reported.isAhead ? frame.headline : null;
    stage.set(this, { depth: 1, changes: frame.changes, headline, cells: frame.cells, isMoving: this.isDragged });
  }

  leave() {
    this.reported.leave();
    this.sizeWatcher.disconnect();
    stage.remove(this);
    this.root.remove();
  }
}

function nearest(values, value) {
  const distances = values.map((each) => Math.abs(each - value));
  return distances.indexOf(Math.min(...distances));
}

export default (component) => mounted(Slider, component);
