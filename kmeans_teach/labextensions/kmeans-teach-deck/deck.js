// Makes jupyterlab-deck safe at a lectern: a clicker always changes slide, and nothing edits.
// JupyterLab loads this file as it is, with no build step, when cli.py names the folder above.
{
  const CLICKER = { PageDown: "deck:forward", PageUp: "deck:back" };
  const KEYBOARD = {
    ArrowRight: "deck:forward",
    ArrowDown: "deck:forward",
    " ": "deck:forward",
    ArrowLeft: "deck:back",
    ArrowUp: "deck:back",
  };

  const presenting = () => document.querySelector(".jp-NotebookPanel.jp-Deck") && !document.querySelector(".jp-Dialog");
  const inWidget = (event) => event.target.closest(".jupyter-widgets");
  const isSlide = (cell) => cell.model.getMetadata("slideshow")?.slide_type !== "skip";
  const takeKeys = (notebook) => notebook.activeCell.node.focus({ preventScroll: true });

  function swallow(event) {
    event.preventDefault();
    event.stopPropagation();
  }

  function closeAnswers(cells) {
    for (const cell of cells) {
      for (const answer of cell.node.querySelectorAll(".jp-MarkdownOutput details")) answer.open = false;
    }
  }

  function begin(notebook) {
    notebook.mode = "command";
    // Run All Cells ends on the last cell, from where the deck would find no slide to show.
    if (!notebook.widgets.slice(notebook.activeCellIndex).some(isSlide)) notebook.activeCellIndex = 0;
    closeAnswers(notebook.widgets);
    takeKeys(notebook); // or Enter would press the deck button again
  }

  function commandFor(event) {
    if (event.ctrlKey || event.metaKey || event.altKey) return undefined;
    if (event.shiftKey && event.key === "Escape") return "deck:stop";
    if (event.key in CLICKER) return CLICKER[event.key];
    if (inWidget(event)) return undefined;
    return event.shiftKey && event.key === " " ? "deck:back" : KEYBOARD[event.key];
  }

  // A control may still use the key, but of Jupyter's shortcuts only saving is left.
  function disarm(event) {
    if ((event.ctrlKey || event.metaKey) && event.key === "s") return;
    if (event.key === "F5") event.preventDefault(); // a clicker's "start" would reload the page
    if (event.target.closest(".cm-editor")) swallow(event);
    event.target.dataset.lmSuppressShortcuts = true;
    setTimeout(() => delete event.target.dataset.lmSuppressShortcuts);
  }

  function activate(app) {
    const notebook = () => app.shell.currentWidget?.content;

    new MutationObserver(() => {
      if (document.body.dataset.jpDeckMode && notebook()?.activeCell) begin(notebook());
    }).observe(document.body, { attributeFilter: ["data-jp-deck-mode"] });

    async function onKey(event) {
      if (!presenting()) return;
      const command = commandFor(event);
      if (!command) return disarm(event);
      swallow(event); // before a slider can take Page Down for itself
      await app.commands.execute(command);
      takeKeys(notebook());
      closeAnswers(notebook().widgets.filter((cell) => !cell.hasClass("jp-deck-mod-onscreen")));
    }
    window.addEventListener("keydown", onKey, { capture: true });

    // A click would open a cell's editor, or go back to that cell. It only takes the keys back.
    function ignoreClick(event) {
      if (!event.target.closest(".jp-Deck .jp-Notebook") || inWidget(event)) return;
      swallow(event);
      takeKeys(notebook());
    }
    for (const kind of ["mousedown", "dblclick"]) window.addEventListener(kind, ignoreClick, { capture: true });
  }

  // The shape in which JupyterLab expects a prebuilt extension.
  const plugin = { id: "kmeans-teach-deck:plugin", autoStart: true, activate };
  window._JUPYTERLAB ??= {};
  window._JUPYTERLAB["kmeans-teach-deck"] = { init() {}, get: async () => () => plugin };
}
