// Where a page's controls and charts meet. Each control sets a layer, which says what it wants to be shown:
//   changes       new values for traces, as Python's `Change`
//   reveal, step  the charts whose runs are drawn only as far as this step
//   headline      the page's first sentence and its detail
//   cells         texts for the elements that have `data-follows`, such as a row of a table
//   isMoving      whether it is being dragged or played
//   depth         a higher layer covers a lower one

const LONGEST_RUN = 150; // ms for which drawing waits for the rest of a page

class Stage extends EventTarget {
  layers = new Map(); // by control
  charts = new Map(); // by name

  set(control, layer) {
    this.layers.set(control, { changes: [], reveal: [], ...layer });
    this.redraw();
  }

  remove(control) {
    this.layers.delete(control);
    this.redraw();
  }

  announce(type, detail) {
    this.dispatchEvent(new CustomEvent(type, { detail }));
  }

  redraw() {
    this.nextFrame ??= requestAnimationFrame(() => {
      this.nextFrame = null;
      const layers = [...this.layers.values()].sort((one, other) => one.depth - other.depth);
      // A chart and its slider arrive one after the other. Drawn now, it would be wrong, and be drawn twice.
      const isArriving = isServerRunning() && performance.now() - this.receivedAt < LONGEST_RUN;
      if (isArriving && !layers.some((layer) => layer.isMoving)) return this.redraw();
      showHeadline(layers.findLast((layer) => layer.headline)?.headline);
      showCells(layers.find((layer) => layer.cells?.length)?.cells);
      for (const chart of this.charts.values()) chart.draw(layers);
    });
  }
}

// The server's own headline is only hidden, so that it is still there to come back to.
function showHeadline(words) {
  const own = document.querySelector(".lr-lead > h1:last-of-type");
  if (!own) return;
  const header = own.parentElement;
  // Words that wrap now to two lines and now to one would shake everything below them, so the header only grows.
  header.style.minHeight = words ? `${header.getBoundingClientRect().height}px` : "";
  for (const old of header.querySelectorAll(".lr-following")) old.remove();
  if (!words) return;
  own.before(...["h1", "p"].map((tag, index) => (
    Object.assign(document.createElement(tag), { className: "lr-following", textContent: words[index] })
  )));
}

function showCells(texts) {
  for (const cell of texts ? document.querySelectorAll("[data-follows]") : []) {
    cell.textContent = cell.dataset.text = texts[cell.dataset.follows];
  }
}

function isServerRunning() {
  return Boolean(document.querySelector('[data-test-script-state="running"]'));
}

function element(tag, className, parent, text = "") {
  return parent.appendChild(Object.assign(document.createElement(tag), { className, textContent: text }));
}

// Makes a Streamlit component of a class that has `update(data)` and `leave()`, and gives it `send(value)`.
// Streamlit calls a component again on every run, and calls what it returns when it leaves the page.
function mounted(Control, { parentElement, data, setTriggerValue }) {
  const control = (parentElement.linregControl ??= new Control(parentElement));
  control.send = (value) => setTriggerValue("released", value);
  stage.receivedAt = performance.now();
  const json = new TextDecoder().decode(data);
  if (json !== control.lastReceived) control.update(JSON.parse((control.lastReceived = json)));
  return () => {
    control.leave();
    delete parentElement.linregControl;
  };
}

const stage = (window.linregStage ??= new Stage());
