"""Try the recipe in docs/jupyterhub.md on loopback with two students, and measure one of them.

Needs Linux, Chromium, the dev extra, jupyterhub and configurable-http-proxy.
"""

import os
import re
import secrets
import socket
import subprocess
import sys
import tempfile
import time
from contextlib import contextmanager
from pathlib import Path
from statistics import median
from types import SimpleNamespace

import psutil
from playwright.sync_api import expect, sync_playwright

ROOT = Path(__file__).resolve().parents[1]
sys.path.insert(0, str(ROOT / "tests" / "browser"))
from lab import BROWSER, LAPTOP, PATIENCE, Notebook  # noqa: E402

MOVES = 10
# As long as a university's home paths, which leave no room for a socket's name.
HOMES = "homes/faculty-of-science/undergraduates"
PASSWORD = secrets.token_hex()
# The trial has no system accounts and no certificate, so it stays on loopback.
TRIAL = """
del c.JupyterHub["port"], c.JupyterHub["ssl_cert"], c.JupyterHub["ssl_key"]
c.JupyterHub.bind_url = "http://127.0.0.1:{0}"
c.JupyterHub.hub_bind_url = "http://127.0.0.1:{1}"
c.ConfigurableHTTPProxy.api_url = "http://127.0.0.1:{2}"
c.JupyterHub.authenticator_class = "dummy"
c.DummyAuthenticator.password = "{password}"
c.JupyterHub.spawner_class = "simple"
c.SimpleLocalProcessSpawner.home_dir_template = "{folder}/{{username}}"
c.Spawner.args += ["--allow-root", "--LabApp.expose_app_in_browser=True"]
"""


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as listener:
        return listener.getsockname()[1]


@contextmanager
def running_hub(folder):
    """Start a hub from the recipe's own text, and give its process and address."""
    manual = (ROOT / "docs" / "jupyterhub.md").read_text(encoding="utf-8")
    recipe = re.search(r"(?s)```python\n(.*?)```", manual)[1]
    ports = [free_port() for _ in range(3)]
    config = recipe + TRIAL.format(*ports, password=PASSWORD, folder=folder / HOMES)
    (folder / "jupyterhub_config.py").write_text(config, encoding="utf-8")
    log = folder / "hub.log"
    with log.open("wb") as file:
        command = [sys.executable, "-m", "jupyterhub"]
        hub = psutil.Popen(command, cwd=folder, stdout=file, stderr=subprocess.STDOUT)
    try:
        while b"JupyterHub is now running" not in log.read_bytes():
            assert hub.poll() is None, log.read_text(encoding="utf-8")
            time.sleep(0.2)
        yield hub, f"http://127.0.0.1:{ports[0]}"
    finally:
        hub.terminate()
        hub.wait()


def sign_in(browser, url, home):
    """Sign in as the owner of `home`, and see lesson 00 open."""
    context = browser.new_context(base_url=f"{url}/user/{home.name}/")
    context.set_default_timeout(PATIENCE * 1000)
    page = context.new_page()
    page.goto(url)
    page.fill("[name=username]", home.name)
    page.fill("[name=password]", PASSWORD)
    page.keyboard.press("Enter")
    page.locator(".jp-Notebook h1", has_text="Start here").wait_for()
    page.close()
    return SimpleNamespace(context=context, root=home)


def cpu(hub):
    """CPU seconds so far: the hub, its proxy, and every server and kernel."""
    return sum(sum(process.cpu_times()[:2]) for process in [hub, *hub.children(recursive=True)])


def megabytes(process):
    """The memory that no other process shares, which is what one more student adds."""
    return process.memory_full_info().uss / 1e6


def move_costs(hub, notebook):
    """CPU milliseconds for a move of each explorer's last slider, each one seen painted."""
    for explorer in notebook.explorers():
        slider = explorer.show().box.locator(".widget-slider:visible").last
        # An explorer that waits for the student's code has a slider with nowhere to go.
        if slider.count() and not slider.locator("[aria-valuemax='0.0']").count():
            explorer.press(slider, "ArrowRight", "ArrowLeft")
            before, picture = cpu(hub), expect(explorer.canvas, explorer.name)
            for key in ["ArrowRight", "ArrowLeft"] * (MOVES // 2):
                frame = explorer.canvas.get_attribute("data-frame")
                explorer.press(slider, key)
                picture.not_to_have_attribute("data-frame", frame, timeout=PATIENCE * 1000)
            yield 1000 * (cpu(hub) - before) / MOVES


def measure(hub, student):
    """Run every lesson, leaving each kernel alive as a student would."""
    costs = []
    print("| Lesson | Kernel, MB | Open and run all, CPU s | Slider move, CPU ms |")
    for path in sorted(student.root.glob("kmeans-lessons/*.ipynb")):
        before = cpu(hub)
        notebook = Notebook(student, path, LAPTOP)
        notebook.load()
        notebook.run()
        run = cpu(hub) - before
        costs += (moves := list(move_costs(hub, notebook)))
        kernel = psutil.Process(int(notebook.python("import os; print(os.getpid())")))
        each = ", ".join(f"{cost:.0f}" for cost in moves)
        print(f"| {path.stem} | {megabytes(kernel):.0f} | {run:.1f} | {each} |", flush=True)
        notebook.command("docmanager:save")
        notebook.page.close()
    print(f"Median move: {median(costs):.0f} ms. Server: {megabytes(kernel.parent()):.0f} MB.")


def main():
    with (
        tempfile.TemporaryDirectory() as folder,
        running_hub(Path(folder)) as (hub, url),
        sync_playwright() as playwright,
    ):
        print(f"Hub and proxy: {sum(map(megabytes, [hub, *hub.children()])):.0f} MB.")
        browser = playwright.chromium.launch(executable_path=BROWSER)
        first = sign_in(browser, url, Path(folder, HOMES, "student1"))
        before = cpu(hub)
        second = sign_in(browser, url, Path(folder, HOMES, "student2"))
        print(f"Signing in: {cpu(hub) - before:.1f} CPU s, on {os.cpu_count()} cores.")
        name = "kmeans-lessons/03_lloyd_loop.ipynb"
        untouched = (second.root / name).read_bytes()
        measure(hub, first)
        assert (first.root / name).read_bytes() != untouched == (second.root / name).read_bytes()
        notebook = Notebook(second, second.root / name, LAPTOP)
        notebook.load()
        notebook.run()
        notebook.present()
        assert notebook.active() == 0
        notebook.press("Shift+Escape")
        assert list(move_costs(hub, notebook))
        print("Both students moved sliders, each in their own copy, and the deck opens.")


if __name__ == "__main__":
    main()
