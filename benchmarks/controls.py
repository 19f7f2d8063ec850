"""Time every slider and drag in a real JupyterLab, beside `interact` and ipympl.

Usage: python -m benchmarks.controls [NUMBER ...]    (every lesson, if no number is given)
"""

import random
import sys
import tempfile
import time
from functools import partial
from itertools import cycle, islice
from pathlib import Path
from statistics import median

from tests.browser.lab import LESSONS, ROOT, SLIDER, jupyterlab, lesson

INPUTS = 9  # for each control and mechanism
RIVALS = "interact", "ipympl"
OVERLAY = """.kt-explorer { position: relative }
.rival { position: absolute; bottom: 4em; pointer-events: none }"""

# Resolves with the milliseconds from the next input to the frame after a picture in `box` is
# drawn, whether on a canvas or as a new image, or with null if the kernel answers with no picture.
STOPWATCH = """box => {
  if (!window.drew) {
    const { prototype } = CanvasRenderingContext2D, draw = prototype.drawImage;
    prototype.drawImage = function (...args) { draw.apply(this, args); drew(this.canvas); };
  }
  window.span = new Promise((resolve) => {
    let began, watch;
    const listening = new AbortController();
    const options = { capture: true, signal: listening.signal };
    const stop = (span) => { listening.abort(); clearInterval(watch); resolve(span); };
    window.drew = (element) => began && box.contains(element) && requestAnimationFrame(() =>
      scheduler.postTask(() => stop(performance.now() - began), { priority: "user-blocking" }));
    box.addEventListener("load", ({ target }) => drew(target), options);
    for (const kind of ["keydown", "pointermove"]) addEventListener(kind, (event) => {
      if (began || (kind === "pointermove" && !event.buttons)) return;
      began = event.timeStamp;
      let seen;
      watch = setInterval(() => {
        if (seen === lab.messages && !lab.waiting.size) stop(null);
        seen = lab.messages;
      }, 500);
    }, options);
  });
}"""


def timed(notebook, box, act):
    box.evaluate(STOPWATCH)
    time.sleep(random.random() / 60)  # so that inputs fall evenly between the screen's frames
    act()
    span = notebook.page.evaluate("span")
    notebook.settle()
    return span


def steps(explorer, slider):
    """Step a slider to one end and back, without end."""
    handle, keys = slider.locator(".noUi-handle"), cycle(["ArrowRight", "ArrowLeft"])
    at_end = "(it, up) => it.ariaValueNow === (up ? it.ariaValueMax : it.ariaValueMin)"
    key = next(keys)
    while True:
        if handle.evaluate(at_end, key == "ArrowRight"):
            key = next(keys)
        handle.focus()
        yield timed(explorer.notebook, explorer.box, partial(explorer.page.keyboard.press, key))


def drags(explorer):
    """Pull the handle nearest to the middle of the first panel to one new place after another."""
    mouse, places = explorer.page.mouse, random.Random(0)
    here = 0.25, 0.5
    while True:
        mouse.move(*explorer.place(*here))
        mouse.down()
        explorer.notebook.settle()
        here = here[0] + places.choice([-1, 1]) * 0.04, places.uniform(0.35, 0.65)
        here = min(max(here[0], 0.15), 0.4), here[1]
        there = explorer.place(*here)
        span = timed(explorer.notebook, explorer.box, lambda to=there: mouse.move(*to))
        mouse.up()
        yield span


def medians(explorer):
    """The median milliseconds of each slider and drag that changes the picture."""
    explorer.show()
    timers = {name: steps(explorer, slider) for name, slider in explorer.controls(SLIDER)}
    if explorer.canvas.get_attribute("tabindex"):
        timers["(drag)"] = drags(explorer)
    timers.pop("frames a second", None)  # which changes no picture
    found = {}
    for name, timer in timers.items():
        explorer.show().click("Reset")  # so that each mechanism gets the same inputs
        if spans := [span for span in islice(timer, INPUTS) if span]:
            found[name] = median(spans)
    return found


def one_lesson(lab, path):
    with lab.open(path) as notebook:
        notebook.run()
        notebook.page.add_style_tag(content=OVERLAY)
        notebook.python(f"import sys; sys.path.append({str(ROOT)!r}); import benchmarks.rivals")
        seen = set()
        for explorer in notebook.explorers():
            alt = explorer.canvas.get_attribute("aria-label")
            if alt in seen:  # the same explorer, waiting for a student's functions
                continue
            seen.add(alt)
            ours, theirs = medians(explorer), []
            for rival in RIVALS:
                notebook.python(f"benchmarks.rivals.swap_in({alt!r}, {rival!r})")
                time.sleep(0.5)
                theirs.append(medians(explorer))
            for name, ms in ours.items():
                yield f"{path.name[:2]} {alt[:32]}: {name}", ms, [t[name] / ms for t in theirs]


def play(lab):
    with lab.open(lesson(5)) as notebook:
        notebook.run()
        for explorer in notebook.explorers():
            if explorer.show().control("Play").count():
                film = explorer.play()
                yield 1000 * (len(film) - 1) / (film[-1]["time"] - film[0]["time"])


def main(numbers):
    paths, rows = [lesson(int(number)) for number in numbers] or LESSONS, []
    with tempfile.TemporaryDirectory() as home, jupyterlab(Path(home)) as lab:
        print(f"Chromium {lab.browser.version}. Our ms, then speed-ups over {RIVALS}.")
        for path in paths:
            for name, ms, ratios in one_lesson(lab, path):
                print(f"{name:60} {ms:4.0f}", *(f"{ratio:5.1f}x" for ratio in ratios), flush=True)
                rows.append((ms, *ratios))
        times, *columns = zip(*rows, strict=True)
        print(f"\n{len(rows)} controls: median {median(times):.0f} ms, worst {max(times):.0f} ms")
        for rival, ratios in zip(RIVALS, columns, strict=True):
            print(f"Over {rival}: median {median(ratios):.1f}x, worst {min(ratios):.1f}x")
        if lesson(5) in paths:
            print("Play, frames a second:", *(f"{rate:.1f}" for rate in play(lab)))


if __name__ == "__main__":
    main(sys.argv[1:])
