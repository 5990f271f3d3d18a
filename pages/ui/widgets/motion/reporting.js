// A value that the browser changes first, and that the server hears of on release.

const KEY_PAUSE = 400; // ms after the last key press, when the server is told
const LONGEST_WAIT = 5000; // ms for its answer

class ReportedValue {
  constructor(control) {
    this.control = control;
    this.listening = new AbortController();
    addEventListener("click", (event) => this.delayClick(event), { capture: true, signal: this.listening.signal });
  }

  // Whether the rest of the page still speaks of another value.
  get isAhead() {
    return JSON.stringify(this.value) !== this.heard;
  }

  hold() {
    clearTimeout(this.timer);
    this.isHeld = true;
  }

  release(delay = 0) {
    this.hold();
    this.timer = setTimeout(() => {
      this.isHeld = false;
      if (!this.isAhead && !this.awaited) return;
      this.awaited = JSON.stringify(this.value);
      this.sentAt = performance.now();
      this.control.send(this.value);
      this.timer = setTimeout(() => (this.awaited = null), LONGEST_WAIT);
    }, delay);
  }

  // Until the server has caught up, its answers describe the past, and must not pull the control back.
  hear(value) {
    this.heard = JSON.stringify(value);
    if (this.heard === this.awaited) this.awaited = null;
    if (!this.isHeld && !this.awaited) this.value = value;
  }

  // A button or a link that was drawn for the old value would act on it, and a change of page would drop the new one.
  // So a click waits until the page has been drawn again, and is then repeated.
  delayClick(event) {
    const target = event.target.closest?.('a[href]:not([download]), [role="menuitem"], .stButton button');
    if (!target || !this.isWaiting() || event.ctrlKey || event.metaKey) return;
    event.preventDefault();
    event.stopImmediatePropagation();
    clearInterval(this.clickTimer);
    this.clickTimer = setInterval(() => {
      if (this.isWaiting()) return;
      clearInterval(this.clickTimer);
      const isAlike = (other) => other.textContent === target.textContent;
      (target.isConnected ? target : [...document.querySelectorAll(target.tagName)].find(isAlike))?.click();
    }, 20);
  }

  isWaiting() {
    return this.isHeld || this.awaited || (isServerRunning() && performance.now() - this.sentAt < LONGEST_WAIT);
  }

  leave() {
    [this.isHeld, this.awaited] = [false, null];
    clearTimeout(this.timer);
    this.listening.abort();
  }
}
