// Links within a visit, the history, and Copy link. Streamlit may run this again, but it is set up once.
window.linregLinks ??= (() => {
  const CATCH_UP = 2500; // ms for which a copied link follows an edit that was still on its way to the server
  const CLOUD_FRAME = "/~/+"; // Community Cloud shows the app in a frame, whose path begins with this

  // Streamlit adds an entry to the history for a new page and another for its settings. One action makes one entry.
  const addEntry = history.pushState.bind(history);
  let hasEntry = false;
  let stopCatchingUp = () => {};
  history.pushState = (...entry) => {
    if (hasEntry) return history.replaceState(...entry);
    hasEntry = true;
    addEntry(...entry);
  };
  for (const action of ["pointerup", "click", "keydown", "change", "drop"]) {
    addEventListener(action, ({ isTrusted, type }) => {
      hasEntry = false;
      if (isTrusted && type !== "change") stopCatchingUp();
    }, { capture: true });
  }

  // Following a plain link would load the app afresh, and so end the visit and drop its upload.
  // This moves through the history instead, as Back does, and Streamlit follows the address.
  function follow(link) {
    const target = new URL(link.href);
    for (const [name, value] of new URLSearchParams(location.search)) {
      if (name === "embed" || name === "embed_options") target.searchParams.append(name, value);
    }
    history.pushState({}, "", target);
    dispatchEvent(new PopStateEvent("popstate"));
  }

  // What a copy button gives: the link to this view, or a frame that shows it.
  function textOf(button) {
    const path = location.pathname.replace(CLOUD_FRAME, "");
    const link = `${location.origin}${path}?${document.querySelector(".lr-copy")?.dataset.query ?? ""}`;
    if (button === ".lr-copy") return link;
    // Not written out as a tag, because Streamlit's sanitiser drops any script that holds one.
    const frame = { src: `${link}&embed=true`, title: "linreg", width: 640, height: 480, style: "border: 0; max-width: 100%" };
    return Object.assign(document.createElement("iframe"), frame).outerHTML;
  }

  // Over plain http there is no navigator.clipboard, and only a selection can be copied.
  function copyBySelecting(text) {
    const focused = document.activeElement;
    const box = Object.assign(document.createElement("textarea"), { value: text, readOnly: true });
    box.style.cssText = "position: fixed; top: 0; opacity: 0";
    document.body.append(box);
    box.select();
    const isCopied = document.execCommand("copy");
    box.remove();
    focused?.focus();
    return isCopied;
  }

  async function copy(text, button) {
    try {
      await navigator.clipboard.writeText(text);
    } catch {
      if (!copyBySelecting(text)) return prompt("The browser would not copy this. Copy it from here:", text);
    }
    const pressed = document.querySelector(button);
    if (!pressed || pressed.textContent === "Copied") return;
    const label = pressed.textContent;
    pressed.textContent = "Copied";
    setTimeout(() => (pressed.textContent = label), CATCH_UP);
  }

  // The same click may have sent a box's text to the server, whose answer then changes the link.
  function copyAndCatchUp(button) {
    let copied = textOf(button);
    copy(copied, button);
    const watch = setInterval(() => textOf(button) !== copied && copy((copied = textOf(button)), button), 50);
    stopCatchingUp = () => clearInterval(watch);
    setTimeout(stopCatchingUp, CATCH_UP);
  }

  document.addEventListener("click", (event) => {
    // On a phone the menu is in the sidebar, which would otherwise stay open over the chosen page.
    if (event.target.closest?.('[data-testid="stSidebarNavLink"]')) {
      document.querySelector('[data-testid="stSidebarCollapseButton"] button')?.click();
    }
    const button = [".lr-copy", ".lr-copy-frame"].find((each) => event.target.closest?.(each));
    if (button) return copyAndCatchUp(button);
    const link = event.target.closest?.("a.lr-link:not([target])");
    if (!link || event.ctrlKey || event.metaKey || event.shiftKey || event.altKey) return;
    event.preventDefault();
    follow(link);
  });
  return true;
})();
