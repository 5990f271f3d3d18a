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

  // A term that was touched or tabbed to stays explained until the reader does something else.
  const held = () => (explained === document.activeElement ? explained : null);
  const termOf = ({ target }) => (target === tip ? explained : target.closest?.(".lr-term"));
  addEventListener("mouseover", (event) => explain(termOf(event) ?? held()));
  addEventListener("scroll", () => explain(held()), true);
  for (const action of ["focusin", "click"]) addEventListener(action, (event) => explain(termOf(event)));
  addEventListener("keydown", (event) => explain(event.key === "Enter" ? termOf(event) : null));
  return true;
})();
