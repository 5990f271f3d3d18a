// Reports the [row, column] of a clicked heatmap cell, which Streamlit's own selections leave out.
// The chart may be rebuilt at any time, so it is listened to when the pointer comes down on it.
export default function ({ data: chartName, setTriggerValue }) {
  const report = ({ points }) => setTriggerValue("cell", points[0].pointNumber);
  const listen = ({ target }) => {
    const chart = target.closest?.(`.st-key-${chartName} .js-plotly-plot`);
    if (!chart) return;
    if (chart.reportCell) chart.removeListener("plotly_click", chart.reportCell);
    chart.on("plotly_click", (chart.reportCell = report));
  };
  document.addEventListener("pointerdown", listen, true);
  return () => document.removeEventListener("pointerdown", listen, true);
}
