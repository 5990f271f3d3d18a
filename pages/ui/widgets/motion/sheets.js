// Two sheets over a Plotly chart: one for traces that stand still, and one for those that are moving.

// Runs, their labels and landmarks, unless they need Plotly's legend or its choice of ranges.
function isSketched(trace, figure) {
  const { xaxis, yaxis } = figure.layout;
  return Boolean(trace.meta && (!trace.showlegend || listsOnlyRuns(figure)) && xaxis.range && yaxis.range);
}

// Plotly may hold only some of a figure's traces, so each carries its place among them all.
function numbered(traces) {
  return traces.map((trace, index) => ({ ...trace, uid: `n${index}` }));
}

// A copy of a trace with values such as { y: […], "line.dash": "dot" }.
function withValues(trace, values) {
  const copy = { ...trace };
  for (const [path, value] of Object.entries(values)) {
    const [part, key] = path.split(".");
    copy[part] = key ? { ...copy[part], [key]: value } : value;
  }
  return copy;
}

class Sheets {
  constructor(plot) {
    this.plot = plot;
  }

  draw(name, figure, { values, step }, isSwitchedOff) {
    const still = [], moving = [], hidden = [];
    figure.data.forEach((trace, index) => {
      const isPlayed = step !== undefined && ["timeline", "outcome"].includes(trace.meta);
      const isMoved = Object.keys(values[index]).length > 0;
      // Plotly's copy may be from an earlier move, so a trace that has moved once stays on the sheets.
      if (isMoved) trace.hasMoved = true;
      if (!isPlayed && !trace.hasMoved && !isSketched(trace, figure)) return;
      hidden.push(index);
      if (isSwitchedOff(index) || (isPlayed && trace.meta === "outcome")) return;
      (isPlayed || isMoved ? moving : still).push(index);
    });
    this.areInUse = hidden.length > 0;
    if (!this.areInUse && !this.style) return;
    if (!this.style) this.lay();

    const rules = hidden.map((index) => `.st-key-${CSS.escape(name)} .tracen${index} { display: none; }`).join("");
    if (this.style.textContent !== rules) this.style.textContent = rules;
    const area = areaOf(this.plot), stillKey = `${area.key} ${still}`;
    const traces = figure.data.map((trace, index) => withValues(trace, values[index]));
    if (figure !== this.figure || stillKey !== this.stillKey) fill(this.still, area, traces, still);
    [this.figure, this.stillKey] = [figure, stillKey];
    fill(this.moving, area, traces, moving, step);
  }

  // Above the traces, and below the hover labels.
  lay() {
    this.style = element("style", "", this.plot);
    [this.still, this.moving] = [0, 1].map(() => shape("svg", this.plot, { class: "lr-sheet" }));
    this.plot.querySelector(".main-svg").after(this.still, this.moving);
  }
}

// With a step, runs are drawn only that far.
function fill(sheet, area, traces, indices, step) {
  sheet.style.cssText = area.css;
  sheet.replaceChildren();
  const clipped = shape("svg", sheet, {}), heads = [];
  for (const index of indices) {
    const trace = traces[index];
    const isPlayed = step !== undefined && trace.meta === "timeline";
    const steps = isPlayed ? trace.customdata.slice(0, trace.y.length) : [];
    const count = isPlayed ? steps.filter((each) => each <= step).length : Infinity;
    const group = shape("g", trace.cliponaxis === false ? sheet : clipped, { "data-trace": index });
    const points = sketch(group, area, trace, count);
    if (isPlayed && points.length && steps.at(-1) >= step) {
      heads.push({ point: points.at(-1), colour: trace.line.color, name: trace.name });
    }
  }
  markHeads(clipped, area, heads);
}
