// Plays frames that Python made, one for each step of a run.

// In milliseconds. The first steps are the largest, so they get the longest.
const timeOnFrame = (index) => Math.max(70, 420 - 35 * index);

class Player {
  constructor(parent) {
    this.root = element("div", "lr-motion lr-player", parent);
    this.play = element("button", "lr-play", this.root);
    const step = element("button", "lr-step", this.root, "Step");
    this.text = element("span", "lr-player-text", this.root);
    const track = element("div", "lr-track", this.root);
    element("div", "lr-scale", track);
    this.input = Object.assign(element("input", "", track), { type: "range", min: 0, ariaLabel: "Step shown" });

    this.play.onclick = () => (this.timer ? this.stopAt(this.index) : this.start());
    step.onclick = () => this.stopAt((this.index + 1) % this.frames.length);
    this.input.oninput = () => this.stopAt(Number(this.input.value));
    this.input.onpointerdown = this.input.onpointerup = this.input.onpointercancel = this.input.onblur = ({ type }) => {
      if (type !== "pointerdown" && !this.isDragged) return;
      this.isDragged = type === "pointerdown";
      this.stopAt(this.index);
    };
    // The frames were made for the old value of whatever has been grabbed, and a run cut off at step 0 shows nothing.
    this.standBack = () => this.stopAt(this.rest);
    stage.addEventListener("grabbed", this.standBack);
  }

  update({ label, frames, reveal, from_start }) {
    const lastStep = this.frames?.at(-1).value, hadFinished = this.index > 0 && this.index === this.frames.length - 1;
    [this.label, this.frames, this.reveal] = [label, frames, reveal];
    this.input.max = frames.length - 1;
    this.text.style.width = `${0.9 * frames.at(-1).text.length}ch`; // so that the track keeps its place
    this.rest = from_start ? 0 : frames.length - 1;
    this.show(this.timer ? 0 : hadFinished ? frames.length - 1 : this.rest);
    // A reader who gives a run more steps wants to see them taken.
    if (from_start && !this.timer && frames.at(-1).value > lastStep) this.start();
  }

  start() {
    const advance = () => {
      if (this.index + 2 >= this.frames.length) return this.stopAt(this.frames.length - 1);
      this.timer = setTimeout(advance, timeOnFrame(this.index + 1));
      this.show(this.index + 1);
    };
    this.timer = setTimeout(advance, timeOnFrame(0));
    this.show(this.index === this.frames.length - 1 ? 0 : this.index);
  }

  stopAt(index) {
    clearTimeout(this.timer);
    this.timer = null;
    this.show(index);
  }

  show(index) {
    const frame = this.frames[index], isMoving = Boolean(this.timer || this.isDragged);
    this.index = this.input.value = index;
    this.text.textContent = this.input.ariaValueText = frame.text;
    this.play.textContent = this.timer ? "Pause" : this.label;
    this.play.classList.toggle("lr-playing", Boolean(this.timer));
    stage.set(this, {
      depth: index === this.rest ? 0 : 2, // at rest, it gives way to the slider
      changes: frame.changes,
      reveal: index === this.frames.length - 1 ? [] : this.reveal,
      step: frame.value,
      headline: index === this.rest ? null : frame.headline, // at rest, the page's own headline is true
      isMoving,
    });
    if (frame.pose) stage.announce("posed", { pose: index ? frame.pose : null, isMoving }); // step 0 is the reader's
  }

  leave() {
    clearTimeout(this.timer);
    stage.removeEventListener("grabbed", this.standBack);
    stage.announce("posed", {});
    stage.remove(this);
    this.root.remove();
  }
}

export default (component) => mounted(Player, component);
