// How a class of ours becomes a Streamlit component. It needs `update(data)` and `leave()`, and is given `send(value)`.

function element(tag, className, parent, text = "") {
  return parent.appendChild(Object.assign(document.createElement(tag), { className, textContent: text }));
}

// Streamlit calls a component again on every run, and calls what it returns when it leaves the page.
function mounted(Control, { parentElement, data, setTriggerValue }) {
  const control = (parentElement.linregControl ??= new Control(parentElement));
  control.send = (value) => setTriggerValue("released", value);
  const json = new TextDecoder().decode(data);
  if (json !== control.lastReceived) control.update(JSON.parse((control.lastReceived = json)));
  return () => {
    control.leave();
    delete parentElement.linregControl;
  };
}
