"""A real JupyterLab on loopback, and a hand to work its notebooks: for the browser tests and the benchmark.

with JupyterLab(folder) as lab, lab.notebook(browser, ["Stepper('bumper-pool')"]) as notebook:
    milliseconds = notebook.widget(0).latencies("Next", clicks=30)
"""

import json
import os
import re
import secrets
import subprocess
import sys
import time
from contextlib import contextmanager
from itertools import count
from pathlib import Path
from urllib.request import ProxyHandler, Request, build_opener

import nbformat
from playwright.sync_api import expect

import poolkit
from poolkit.grid import Cell

PATIENCE = 120  # seconds that any one thing may take on a slow, busy machine
PRELUDE = "import poolkit\nfrom poolkit.widgets import *\n"
SETTINGS = {
    "@jupyterlab/apputils-extension/notification": {"fetchNews": "false", "checkForUpdates": False},
    "@jupyterlab/notebook-extension/tracker": {"windowingMode": "none"},
    "@jupyterlab/docmanager-extension/plugin": {"autosave": False},
}
# Timed in the page, from the press until the first frame after the board has changed: its start, and its end.
TIMED_CLICK = """([root, target, patience]) => new Promise((done, fail) => {
    const start = performance.now(), timer = setTimeout(() => fail(new Error("no new picture")), patience);
    const painted = begun => { clearTimeout(timer); done([begun - start, performance.now() - start]); };
    const watcher = new MutationObserver(() => {
        watcher.disconnect();
        requestAnimationFrame(() => setTimeout(painted, 0, performance.now()));
    });
    for (const part of root.querySelectorAll(".pk-picture, [aria-live]")) watcher.observe(part, {childList: true});
    target.click();
})"""
# Frames in a second and a half, while the pointer crosses the board.
FRAME_RATE = """grid => new Promise(done => {
    const start = performance.now(), box = grid.getBoundingClientRect();
    let frames = 0;
    const frame = () => {
        const share = (performance.now() - start) / 1500;
        if (share >= 1) return done(frames / share / 1.5);
        const at = {clientX: box.left + share * box.width, clientY: box.top + share * box.height};
        grid.dispatchEvent(new PointerEvent("pointermove", at));
        frames += 1;
        requestAnimationFrame(frame);
    };
    requestAnimationFrame(frame);
})"""

expect.set_options(timeout=PATIENCE * 1000)
SETTLING = 300  # milliseconds


class JupyterLab:
    """Serves `folder`/work, with its own settings, a token, and this Python as the kernel."""

    def __init__(self, folder, settings=None):
        self.settings = SETTINGS | (settings or {})
        self.home, self.work = Path(folder), Path(folder) / "work"
        self.token, self.numbers = secrets.token_hex(16), count(1)

    def __enter__(self):
        kernel = [sys.executable, "-m", "ipykernel_launcher", "-f", "{connection_file}"]
        files = {f"settings/{name}.jupyterlab-settings": values for name, values in self.settings.items()}
        files["data/kernels/python3/kernel.json"] = {"argv": kernel, "display_name": "Python 3", "language": "python"}
        for name, values in files.items():
            (self.home / name).parent.mkdir(parents=True, exist_ok=True)
            (self.home / name).write_text(json.dumps(values))
        self.work.mkdir(exist_ok=True)
        folders = {f"JUPYTER_{name.upper()}_DIR": name for name in ("config", "data", "runtime")}
        folders |= {"JUPYTERLAB_SETTINGS_DIR": "settings", "JUPYTERLAB_WORKSPACES_DIR": "workspaces"}
        folders |= {"IPYTHONDIR": "ipython", "JUPYTER_PATH": "data"}
        self.env = os.environ | {key: str(self.home / name) for key, name in folders.items()}
        self.env |= {"JUPYTER_TOKEN": self.token, "PYTHONPATH": str(Path(poolkit.__file__).parent.parent)}
        options = [
            *("--no-browser", "--allow-root", "--ip=127.0.0.1", "--port=0", "--expose-app-in-browser"),
            "--LabApp.news_url=None",
            "--LabApp.check_for_updates_class=jupyterlab.NeverCheckForUpdate",
            "--LabApp.extension_manager=readonly",
            "--ServerApp.jpserver_extensions=jupyter_lsp=False",
        ]
        with open(self.home / "server.log", "wb") as log:
            command = [sys.executable, "-m", "jupyterlab", *options]
            self.server = subprocess.Popen(command, cwd=self.work, env=self.env, stdout=log, stderr=log)
        try:
            self._wait_until_up()
        except BaseException:
            self.__exit__()
            raise
        return self

    def __exit__(self, *_):
        self.server.terminate()  # it stops its kernels
        try:
            self.server.wait(30)
        except subprocess.TimeoutExpired:
            self.server.kill()
            self.server.wait()

    def _wait_until_up(self):
        deadline = time.monotonic() + PATIENCE
        while self.server.poll() is None and time.monotonic() < deadline:
            try:
                [notice] = (self.home / "runtime").glob("jpserver-*.json")
                self.url = f"http://127.0.0.1:{json.loads(notice.read_text())['port']}"
                return self._api("status")
            except (OSError, ValueError):
                time.sleep(0.1)
        raise RuntimeError(f"JupyterLab did not start:\n{(self.home / 'server.log').read_text()}")

    def _api(self, path, method="GET", app=""):
        headers = {"Authorization": f"token {self.token}"}
        request = Request(f"{self.url}/{app}api/{path}", headers=headers, method=method)
        with build_opener(ProxyHandler({})).open(request, timeout=PATIENCE) as reply:
            return json.loads(reply.read() or "null")

    def wait_for_tabs(self, workspace, names):
        """JupyterLab tells the server which tabs are open a moment after they change."""
        deadline = time.monotonic() + PATIENCE
        while time.monotonic() < deadline:
            layout = self._api(f"workspaces/{workspace}", app="lab/")["data"].get("layout-restorer:data")
            if all(name in json.dumps(layout) for name in names):
                return
            time.sleep(0.1)
        raise RuntimeError(f"JupyterLab did not record the tabs {names}.")

    @contextmanager
    def open(self, browser, name, width=1280, height=720, workspace=None, **device):
        """A notebook of the work folder, opened and not run. Its kernel is stopped afterwards."""
        page = browser.new_page(viewport={"width": width, "height": height}, **device)
        page.set_default_timeout(PATIENCE * 1000)
        try:
            workspace = workspace or f"w{next(self.numbers)}"
            page.goto(f"{self.url}/lab/workspaces/{workspace}/tree/{name}?token={self.token}")
            yield Notebook(page)
        finally:
            page.close()
            for session in self._api("sessions"):
                if session["path"] == name:
                    self._api(f"sessions/{session['id']}", "DELETE")

    @contextmanager
    def notebook(self, browser, cells, **size):
        """A new notebook of these code cells, with the widgets imported, run from top to bottom."""
        name = self.write([nbformat.v4.new_code_cell(code) for code in (PRELUDE + cells[0], *cells[1:])])
        with self.open(browser, name, **size) as notebook:
            notebook.run_all()
            yield notebook

    def write(self, cells):
        name, kernel = f"notebook-{next(self.numbers)}.ipynb", {"name": "python3", "display_name": "Python 3"}
        nbformat.write(nbformat.v4.new_notebook(cells=cells, metadata={"kernelspec": kernel}), self.work / name)
        return name


class Notebook:
    def __init__(self, page):
        self.page = page
        kernel = "window.jupyterapp?.shell.currentWidget?.sessionContext?.session?.kernel"
        page.wait_for_function(f"{kernel}?.connectionStatus == 'connected' && {kernel}.status == 'idle'")
        page.evaluate("jupyterapp.restored.then(() => jupyterapp.shell.collapseLeft())")
        expect(page.locator("#jupyterlab-splash")).to_have_count(0)

    def command(self, name, **arguments):
        script = "([name, args]) => jupyterapp.commands.execute(name, args).then(() => null)"
        self.page.evaluate(script, [name, arguments])

    def run_all(self):
        self.command("notebook:run-all-cells")
        errors = self.page.locator(".jp-OutputArea-output[data-mime-type='application/vnd.jupyter.stderr']")
        assert not "".join(errors.all_inner_texts()).strip(), errors.all_inner_texts()

    def save(self):
        self.command("docmanager:save")

    def save_a_copy(self, name):
        """As the page holds it, live boards and all."""
        script = """async path => {
            const content = jupyterapp.shell.currentWidget.context.model.toJSON();
            await jupyterapp.serviceManager.contents.save(path, {type: "notebook", format: "json", content});
        }"""
        self.page.evaluate(script, name)

    def restart(self):
        self.page.evaluate("jupyterapp.shell.currentWidget.sessionContext.restartKernel().then(() => null)")

    def evaluate(self, expression):
        """The repr of an expression, from the notebook's kernel."""
        script = """async code => {
            const kernel = jupyterapp.shell.currentWidget.sessionContext.session.kernel;
            const reply = await kernel.requestExecute({code: "", silent: true, user_expressions: {code}}).done;
            return reply.content.user_expressions.code;
        }"""
        answer = self.page.evaluate(script, expression)
        assert answer["status"] == "ok", answer
        return answer["data"]["text/plain"]

    @contextmanager
    def busy(self, flag):
        """The kernel answers nothing until the block has ended, and made this file."""
        script = "code => void jupyterapp.shell.currentWidget.sessionContext.session.kernel.requestExecute({code})"
        self.page.evaluate(script, f"import os, time\nwhile not os.path.exists({str(flag)!r}): time.sleep(0.1)")
        try:
            yield
        finally:
            flag.touch()

    def dark(self):
        self.command("apputils:change-theme", theme="JupyterLab Dark")
        expect(self.page.locator("body")).to_have_attribute("data-jp-theme-light", "false")
        expect(self.page.locator("#jupyterlab-splash")).to_have_count(0)

    def widget(self, number):
        """The notebook's widgets count from 0."""
        return Widget(self.page.locator(".poolkit").nth(number))


class Widget:
    def __init__(self, root):
        self.root, self.page = root, root.page
        self.board, self.words = root.locator(".pk-board"), root.locator(".pk-words")
        expect(root.get_by_role("gridcell")).not_to_have_count(0)

    def button(self, label):
        """A button, or a cell by its name."""
        return self.root.locator(f'button:text-is("{label}"), button[aria-label="{label}"], [data-name="{label}"]')

    def field(self, label):
        return self.root.get_by_label(label, exact=True)

    def shapes(self, role, cell=None):
        return self.root.locator(f'.pk-picture [data-role="{role}"]' + (f'[data-cell="{cell}"]' if cell else ""))

    def press(self, *labels):
        for label in labels:
            self.button(label).click()

    def places(self, cells):
        """Where these cells' centres are on the page."""
        box = None
        while box != self.board.bounding_box():  # JupyterLab moves its cells for a while after a scroll
            self.board.scroll_into_view_if_needed()
            box = self.board.bounding_box()
            self.page.wait_for_timeout(SETTLING)
        cells = map(Cell.of, cells.split() if isinstance(cells, str) else cells)
        return [(box["x"] + box["width"] * column / 10, box["y"] + box["height"] * row / 10) for row, column in cells]

    def drag(self, cells):
        first, *rest = self.places(cells)
        self.page.mouse.move(*first)
        self.page.mouse.down()
        for place in rest:
            self.page.mouse.move(*place, steps=3)
        self.page.mouse.up()

    def swipe(self, cells):
        """The same with a finger."""
        touch, (first, *rest) = self.page.context.new_cdp_session(self.page), self.places(cells)
        for kind, places in (("Start", [first]), *(("Move", [place]) for place in rest), ("End", [])):
            points = [{"x": x, "y": y} for x, y in places]
            touch.send("Input.dispatchTouchEvent", {"type": f"touch{kind}", "touchPoints": points})
            self.page.wait_for_timeout(150)  # or it is a fling, which swallows the next tap

    def keys(self, *keys):
        for key in keys:
            self.page.keyboard.press(key)

    def type(self, label, text):
        self.field(label).fill(text)
        self.field(label).press("Enter")

    def says(self, words):
        expect(self.words).to_contain_text(words)

    def holds(self, cell, spoken):
        expect(self.button(cell)).to_have_attribute("aria-label", re.compile(spoken))

    def frame_rate(self, *labels):
        self.board.scroll_into_view_if_needed()
        self.press(*labels)
        return self.root.get_by_role("grid").evaluate(FRAME_RATE)

    def latencies(self, *labels, clicks=30):
        """Milliseconds to the frame and to its paint, pressing these in rotation. Each must change the board."""
        self.board.scroll_into_view_if_needed()
        root, targets = self.root.element_handle(), [self.button(label).element_handle() for label in labels]
        times = []
        for n in range(clicks):
            self.page.wait_for_timeout(350)  # a brisk hand
            times.append(self.page.evaluate(TIMED_CLICK, [root, targets[n % len(targets)], PATIENCE * 1000]))
        return times
