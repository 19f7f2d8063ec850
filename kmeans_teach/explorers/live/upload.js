// An upload button. It sends a file in pieces, each when the kernel has answered the last.

const PIECE = 4e6;

function render({ model, el }) {
  const input = Object.assign(document.createElement("input"), { type: "file", hidden: true });
  const button = Object.assign(document.createElement("button"), {
    className: "jupyter-widgets jupyter-button widget-button mod-primary",
    textContent: model.get("label"),
    onclick: () => input.click(),
  });
  el.append(input, button);

  let answered;
  model.on("msg:custom", () => answered?.());
  input.onchange = async () => {
    const [file] = input.files;
    if (!file) return;
    const { name, size } = file;
    const end = size > model.get("limit") ? 0 : size; // the kernel refuses it from its size alone
    try {
      for (let start = 0, last = false; !last; start += PIECE) {
        last = start + PIECE >= end;
        button.textContent = last ? "Reading…" : `Uploading ${Math.round((100 * start) / size)}%`;
        const piece = await file.slice(start, Math.min(start + PIECE, end)).arrayBuffer();
        await new Promise((resolve) => {
          answered = resolve;
          model.send({ name, size, start, last }, undefined, [piece]);
        });
      }
      button.textContent = model.get("label");
    } catch (error) {
      // Excel can lock a file that it has open. Any other failure means that the kernel is gone.
      button.textContent = error instanceof DOMException ? "Close the file, and retry" : "Run the cells again";
    }
    input.value = ""; // so that the same file can be chosen again
  };
}

export default { render };
