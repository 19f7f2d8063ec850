// Shows the kernel's frames, and sends it pointer, key and Play events.
// Events are messages, so they arrive in order and none is lost. The kernel answers each one.
// Only events that repeat (a drag, a held key, Play) wait for that answer, so none can pile up.

const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, 1], ArrowDown: [0, -1] };
const KEYS = "Keyboard: Tab to the picture; Space chooses, the arrows move, Enter clicks.";

// Ctrl+S, Shift+Enter, Tab and a clicker's Page Down stay JupyterLab's.
const isOurs = ({ key, ctrlKey, metaKey, altKey, shiftKey }) =>
  !(ctrlKey || metaKey || altKey) && (key.length === 1 || key in ARROWS || (key === "Enter" && !shiftKey));

// A bitmap can be freed at once. Chromium keeps hundreds of megabytes of images that it drew.
async function decode(src) {
  const image = new Image();
  await new Promise((onload) => Object.assign(image, { onload, src }));
  return createImageBitmap(image);
}

function render({ model, el }) {
  const add = (tag, className) => el.appendChild(Object.assign(document.createElement(tag), { className }));
  const problem = add("div", "kt-problem");
  const canvas = add("canvas", "kt-picture");
  const readout = add("div", "kt-readout");
  const hint = add("div", "kt-hint");
  const screen = canvas.getContext("2d");
  canvas.style.aspectRatio = model.get("shape");
  canvas.setAttribute("role", "img");
  canvas.setAttribute("aria-label", model.get("alt"));

  problem.setAttribute("role", "alert");

  // The kernel draws as many pixels as the screen has here, and no more.
  let width = 0;
  function measure() {
    const pixels = Math.round(width * devicePixelRatio);
    if (!pixels || pixels === measure.sent) return;
    model.set("pixels", (measure.sent = pixels));
    model.save_changes();
  }
  const resizing = new ResizeObserver(([{ contentRect }]) => {
    width = contentRect.width;
    measure();
  });
  resizing.observe(canvas);

  let painting = Promise.resolve();
  let earlier = painting;
  let frames = 0;
  let latest;
  function paint() {
    const [src, words] = [model.get("frame"), model.get("readout")];
    readout.setAttribute("aria-live", model.get("pace") ? "off" : "polite");
    if (readout.textContent !== words) readout.textContent = words;
    if (problem.textContent !== model.get("problem")) problem.textContent = model.get("problem");
    measure(); // a zoom, or another screen, changes the density
    if (src === latest) return;
    latest = src;
    const decoding = decode(src);
    earlier = painting;
    // The old frame stays until the new one is ready, and frames go up in the order they came.
    painting = Promise.all([decoding, painting]).then(([bitmap]) => {
      if (canvas.width !== bitmap.width) Object.assign(canvas, { width: bitmap.width, height: bitmap.height });
      screen.drawImage(bitmap, 0, 0);
      bitmap.close();
      canvas.dataset.frame = ++frames;
    });
  }

  let unanswered = 0;
  let nextMove = null;
  let timer;
  let due = 0;
  function send(event) {
    unanswered++;
    model.send(event);
  }
  async function play() {
    await earlier; // so the kernel draws the next frame while the page decodes this one
    clearTimeout(timer);
    if (!model.get("pace")) return;
    timer = setTimeout(() => {
      if (unanswered || !model.get("pace")) return;
      // The next is due a pace after this one was, so a timer that fires late costs no speed.
      due = Math.max(due + model.get("pace"), performance.now() + model.get("pace") / 2);
      send({ kind: "tick" });
    }, due - performance.now());
  }
  function answered() {
    unanswered = Math.max(unanswered - 1, 0);
    if (unanswered) return;
    if (nextMove) send(nextMove);
    nextMove = null;
    play();
  }

  if (model.get("hint")) {
    hint.textContent = `${model.get("hint")} ${KEYS}`;
    canvas.tabIndex = 0;
    const at = (kind, event) => {
      const box = canvas.getBoundingClientRect();
      return { kind, x: (event.clientX - box.left) / box.width, y: (box.bottom - event.clientY) / box.height };
    };
    canvas.onpointerdown = (event) => {
      if (event.button) return;
      canvas.setPointerCapture(event.pointerId);
      unanswered = 0; // in case an answer was lost with the connection
      send(at("press", event));
    };
    canvas.onpointermove = (event) => {
      if (!canvas.hasPointerCapture(event.pointerId)) return;
      if (unanswered) nextMove = at("move", event);
      else send(at("move", event));
    };
    canvas.onlostpointercapture = () => {
      if (nextMove) send(nextMove);
      nextMove = null;
    };
    canvas.onmousedown = (event) => {
      event.preventDefault(); // or the notebook takes the focus
      event.stopPropagation();
      canvas.focus({ preventScroll: true });
    };
    canvas.onkeyup = ({ key }) => key === "Tab" && send({ kind: "choose", by: 0 }); // shows the ring
    canvas.onkeydown = (event) => {
      if (!isOurs(event)) return;
      let message;
      if (event.key in ARROWS) message = { kind: "nudge", by: ARROWS[event.key] };
      else if (event.key === " ") message = { kind: "choose", by: event.shiftKey ? -1 : 1 };
      else if (event.key === "Enter") message = { kind: "enter" };
      else return;
      event.preventDefault();
      if (!(event.repeat && unanswered)) send(message);
    };
  }

  // Or one arrow too many at a slider's end would fold a section, and X would cut the cell.
  function keepKey(event) {
    if (!isOurs(event) || !el.closest(".kt-explorer")?.contains(event.target)) return;
    event.target.dataset.lmSuppressShortcuts = true; // Jupyter looks for this mark
    setTimeout(() => delete event.target.dataset.lmSuppressShortcuts);
  }
  window.addEventListener("keydown", keepKey, { capture: true });

  model.on("change:frame", paint);
  model.on("change:readout", paint);
  model.on("change:problem", paint);
  model.on("change:pace", () => {
    if (!model.get("pace")) unanswered = 0;
    play();
  });
  model.on("msg:custom", answered);
  paint();
  play();
  return () => {
    clearTimeout(timer);
    resizing.disconnect();
    window.removeEventListener("keydown", keepKey, { capture: true });
  };
}

export default { render };
