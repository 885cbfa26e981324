"""Time a click on each widget in a real JupyterLab, from the press to the next frame. `run.py clicks` prints it."""

import os
import shutil
import sys
import tempfile
from pathlib import Path
from statistics import median

# Each widget, what to press once, and what to press in rotation.
WIDGETS = {
    "shot lab": ("ShotLab()", (), ("R6C2", "R3C3", "R4C7")),
    "Snooker lab": ("SnookerLab('snooker', ball='brown')", ("R3C6",), ("R3C7", "Undo")),
    "stepper": ("Stepper('bumper-pool')", (), ("Next",)),
    "Play": ("Play('bumper-pool')", ("Fill in pencil marks", "R4C4"), ("1", "2")),
    "quiz": ("Quiz()", (), ("R5C5", "Next question")),
    "editor": ("Editor()", (), ("R4C5", "R5C4", "R6C5")),
}


def clicks(cases):
    from playwright.sync_api import sync_playwright

    sys.path.append(str(Path(__file__).parent.parent))
    from jupyter_lab import JupyterLab

    if not (chromium := os.environ.get("POOLKIT_BROWSER") or shutil.which("chromium")):
        yield "click to frame", "not measured: no Chromium"
        return
    with sync_playwright() as playwright, tempfile.TemporaryDirectory() as folder, JupyterLab(Path(folder)) as lab:
        browser = playwright.chromium.launch(executable_path=chromium, args=["--disable-gpu"])
        with lab.notebook(browser, [code for code, _, _ in WIDGETS.values()]) as notebook:
            for number, (name, (_, first, presses)) in enumerate(WIDGETS.items()):
                widget = notebook.widget(number)
                widget.press(*first)
                times, painted = map(sorted, zip(*widget.latencies(*presses, clicks=40), strict=True))
                spread = f"median {median(times):.0f} ms, 95th percentile {times[37]:.0f} ms"
                yield f"click to frame, {name}", f"{spread}; painted at {median(painted):.0f} ms"
            rates = notebook.widget(0).frame_rate("Roll again"), notebook.widget(2).frame_rate()
            yield "frames a second: a rolling ball; hovering over pencil marks", "{:.0f}; {:.0f}".format(*rates)
