// Shows a marked term's meaning when it is pointed at, touched, or reached by the keyboard.
window.linregGlossary ??= (() => {
  const MARGIN = 8; // px kept free at the window's edges
  const tip = Object.assign(document.createElement("div"), { id: "lr-meaning", role: "tooltip", hidden: true });
  document.body.append(tip);
  let explained = null;

  function explain(term) {
    explained?.removeAttribute("aria-describedby");
    explained = term;
    tip.hidden = !term;
    if (!term) return;
    term.setAttribute("aria-describedby", tip.id);
    tip.textContent = term.dataset.meaning;
    const { left, top, bottom } = term.getBoundingClientRect();
    const fitsBelow = bottom + tip.offsetHeight + MARGIN < innerHeight;
    tip.style.left = `${Math.max(MARGIN, Math.min(left, innerWidth - tip.offsetWidth - MARGIN))}px`;
    tip.style.top = `${fitsBelow ? bottom : top - tip.offsetHeight}px`;
  }

  for (const action of ["mouseover", "focusin", "click"]) {
    addEventListener(action, ({ target }) => target !== tip && explain(target.closest?.(".lr-term")));
  }
  addEventListener("keydown", ({ key, target }) => explain(key === "Enter" ? target.closest(".lr-term") : null));
  addEventListener("scroll", () => explain(explained === document.activeElement ? explained : null), true);
  return true;
})();
