// In the focused view, the chart gives up as much height as it takes for the whole view to fit in the window.
window.linregFocus ??= (() => {
  const SHORTEST = 170; // px; a chart that is shorter than this cannot be read, so the page scrolls instead
  const { style } = document.documentElement;
  const page = document.querySelector('[data-testid="stMainBlockContainer"]');

  function fit() {
    const chart = document.querySelector(".lr-focus") && [...page.querySelectorAll(".lr-chart")].find((each) => each.offsetHeight);
    if (!chart) return style.removeProperty("--lr-room-for-chart");
    const room = page.parentElement.clientHeight - (page.offsetHeight - chart.offsetHeight);
    style.setProperty("--lr-room-for-chart", `${room > SHORTEST ? room - 1 : 2 * SHORTEST}px`);
  }

  const observer = new ResizeObserver(() => requestAnimationFrame(fit));
  for (const box of [page, page.parentElement]) observer.observe(box);
  return true;
})();
