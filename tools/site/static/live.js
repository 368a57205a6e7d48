// Replaces each explorer's still with the front end that Jupyter uses, once Python has drawn its first scene.
import explorer from "./python/explorer.js";

const worker = new Worker(new URL("worker.js", import.meta.url), { type: "module" });

for (const el of document.querySelectorAll("[data-explorer]")) {
  const status = el.querySelector("[role=status]");
  const { port1: port, port2 } = new MessageChannel();
  const values = { actions: "[]" };
  let redraw, busy = false, sent;

  // One message is on its way at a time. Moves made meanwhile go together in the next, so no queue builds up.
  function send() {
    if (busy || sent === values.actions) return;
    busy = true;
    port.postMessage((sent = values.actions));
  }
  const model = {
    get: (name) => values[name],
    set: (name, value) => (values[name] = value),
    save_changes: send,
    on: (_, listener) => (redraw = listener),
    off() {},
  };
  function fail(error) {
    console.error(error);
    status.textContent = "Python could not start here, so this is a still. Reload the page, or use Jupyter.";
  }

  port.onmessage = ({ data: { scene, error } }) => {
    busy = false;
    if (error) return fail(error);
    values.scene = scene;
    send();
    if (redraw) return redraw();
    el.replaceChildren();
    explorer.render({ model, el });
  };
  worker.addEventListener("error", (event) => fail(event.message ?? "The worker did not load."));
  status.textContent = "Starting Python in your browser. This still comes alive in a moment.";
  worker.postMessage(el.dataset.explorer, [port2]);
  send();
}
