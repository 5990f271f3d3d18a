// A figure's traces as the controls want them now. These are plain Plotly traces, whoever goes on to draw them.

const LETTER_WIDTH = 8, NAME_WIDTH = 55, NAME_HEIGHT = 15; // pixels

// While runs are played, an extra trace at the end marks how far each has got.
function currentTraces(name, figure, layers, area) {
  const traces = [...figure.data];
  for (const { chart, trace, values } of layers.flatMap((layer) => layer.changes)) {
    const index = trace < 0 ? traces.length + trace : trace;
    if (chart === name && traces[index]) traces[index] = withValues(traces[index], values);
  }
  const step = layers.findLast((layer) => layer.reveal.includes(name))?.step;
  if (step === undefined) return traces;
  const stillRunning = traces.filter((trace) => isRun(trace) && trace.opacity !== 0 && stepsOf(trace).at(-1) >= step);
  const heads = headsOf(stillRunning.map((run) => upToStep(run, step)), area);
  return [...traces.map((trace) => upToStep(trace, step)), heads];
}

// The places of the traces that a layer acts on.
function touchedBy({ changes, reveal }, name, { data }) {
  const changed = changes.filter(({ chart }) => chart === name).map(({ trace }) => (trace + data.length) % data.length);
  if (!reveal.includes(name)) return changed;
  const played = [...data.keys()].filter((index) => ["timeline", "outcome"].includes(data[index].meta));
  return [...changed, ...played, data.length];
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

const isRun = (trace) => trace.meta === "timeline" && trace.visible !== false;
const stepsOf = (run) => run.customdata.slice(0, run.y.length);

function upToStep(trace, step) {
  if (trace.meta === "outcome") return { ...trace, visible: false };
  if (!isRun(trace)) return trace;
  const count = stepsOf(trace).filter((each) => each <= step).length;
  // A path lists the sizes of its first dots. At rest, a trace of the outcome draws them.
  const mode = Array.isArray(trace.marker?.size) ? "lines+markers" : trace.mode;
  return { ...trace, mode, x: trace.x.slice(0, count), y: trace.y.slice(0, count) };
}

// A dot on the newest point of each run, with the run's name wherever there is room.
function headsOf(runs, area) {
  const heads = runs.map(({ x, y, line, name }) => ({ x: x.at(-1), y: y.at(-1), colour: line.color, name }));
  const named = [];
  for (const head of area ? heads.toReversed() : []) {
    const [x, y] = area.pixel(head.x, head.y);
    const isCrowded = named.some((other) => Math.abs(other.x - x) < NAME_WIDTH && Math.abs(other.y - y) < NAME_HEIGHT);
    if (!head.name || isCrowded) continue;
    named.push({ x, y });
    head.text = head.name;
    head.side = x + LETTER_WIDTH * (head.name.length + 1) < area.left + area.width ? "top right" : "top left";
  }
  const all = (key, otherwise) => heads.map((head) => head[key] ?? otherwise);
  return {
    type: "scatter", mode: "markers+text", showlegend: false, hoverinfo: "skip",
    x: all("x"), y: all("y"), marker: { size: 11, color: all("colour") },
    text: all("text", ""), textposition: all("side", "top right"), textfont: { color: all("colour"), weight: 600 },
  };
}
