"""Show a lesson's explorers through `interact`'s mechanism or ipympl's. Runs in the kernel.

Each rival gets the explorer's own controls, maths and artists, so only the mechanism differs.
"""

import ipywidgets as widgets
import matplotlib.pyplot as plt
from ipympl.backend_nbagg import Canvas as IpymplCanvas
from ipympl.backend_nbagg import FigureManager
from IPython.display import clear_output
from matplotlib.figure import Figure

from kmeans_teach.explorers.live import lifetime
from kmeans_teach.explorers.live.canvas import Canvas
from kmeans_teach.plots.style import WIDTH, add_panels


def draw_on(explorer, figure, step):
    """Have the explorer do its `backdrop` or `draw` on another figure, with the same limits."""
    own = explorer.figure, explorer.axes
    if not hasattr(explorer, "function"):  # a class may set its limits outside `draw`
        for ax, model in zip(figure.axes, explorer.axes, strict=True):
            ax.set(xlim=model.get_xlim(), ylim=model.get_ylim())
    explorer.figure, explorer.axes = figure, figure.axes
    try:
        return step()
    finally:
        explorer.figure, explorer.axes = own


def furnish(explorer, figure):
    add_panels(figure, explorer.widths)
    if not hasattr(explorer, "result"):  # the workbench's backdrop lays out widgets instead
        draw_on(explorer, figure, explorer.backdrop)


def interact(explorer):
    """A new pyplot figure for each value, shown in an Output, as `interact` does."""
    output = widgets.Output()

    def render():
        with output:
            clear_output(wait=True)
            furnish(explorer, figure := plt.figure(figsize=(WIDTH, explorer.height)))
            readout = draw_on(explorer, figure, explorer.draw)
            plt.show()
        return {"readout": readout}

    return output, render


def ipympl(explorer):
    """One figure, on which only what moves is replaced."""
    furnish(explorer, figure := Figure((WIDTH, explorer.height)))
    canvas, kept = IpymplCanvas(figure), Canvas(figure)
    FigureManager(canvas, 0)
    canvas.header_visible = canvas.footer_visible = False

    def render():
        kept.wipe()
        readout = draw_on(explorer, figure, explorer.draw)
        canvas.draw_idle()
        return {"readout": readout}

    return canvas, render


def swap_in(picture_alt, rival):
    """Lay a rival over this explorer's picture, which still takes the pointer."""
    made = [explorer for _, explorers in lifetime._cells.values() for explorer in explorers]
    explorer = next(explorer for explorer in made if explorer.alt == picture_alt)
    view, explorer._render = {"interact": interact, "ipympl": ipympl}[rival](explorer)
    own = [child for child in explorer.widget.children if "rival" not in child._dom_classes]
    explorer.widget.children = [*own, widgets.Box([view]).add_class("rival")]
    explorer.reset()
