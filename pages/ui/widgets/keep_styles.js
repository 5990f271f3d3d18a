// Takes the styles out of Streamlit's hands, so that they stay when it no longer sends them.
for (const styles of document.querySelectorAll(".stHtml > .lr-styles")) {
  document.querySelector("body > .lr-styles")?.remove();
  document.body.prepend(styles);
}
