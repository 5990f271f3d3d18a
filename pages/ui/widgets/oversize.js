// Streamlit closes the connection on a message past its limit, before Python sees any of it.
// So a paste that is too long is stopped here. Python gives the limits and the words.
(limits, largestFile) => {
  if (window.linregGuardsPastes) return;
  window.linregGuardsPastes = true;

  function refuses(box, text) {
    const frame = box.closest?.(".stTextArea, .stTextInput");
    if (!frame) return false;
    const limit = limits.find((each) => box.closest(each.within));
    frame.querySelector(".lr-long-paste")?.remove();
    if (new Blob([text]).size <= limit.bytes) return false;
    const notice = Object.assign(document.createElement("p"), { textContent: limit.refusal, role: "alert" });
    notice.classList.add("lr-long-paste", "lr-notice", "lr-error");
    frame.prepend(notice);
    return true;
  }

  document.addEventListener("beforeinput", (event) => {
    const box = event.target;
    if (!event.data || typeof box.value !== "string") return;
    const after = box.value.slice(0, box.selectionStart) + event.data + box.value.slice(box.selectionEnd);
    if (refuses(box, after)) event.preventDefault();
  }, true);

  // If the file that has just been chosen fails to arrive, this will be why.
  function noteLikelyFault(event) {
    const [file] = event.dataTransfer?.files ?? event.target.files ?? [];
    const isInAnotherSite = window.parent !== window && !window.frameElement;
    if (file) document.body.dataset.uploadFault = file.size > largestFile ? "size" : isInAnotherSite ? "frame" : "network";
  }
  document.addEventListener("change", noteLikelyFault, true);
  document.addEventListener("drop", noteLikelyFault, true);
}
