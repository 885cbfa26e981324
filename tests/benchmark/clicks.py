"""Time a click on each widget in a real JupyterLab, from the press to the next frame. `run.py` prints it."""

import os
import shutil
import sys
import tempfile
from contextlib import contextmanager
from pathlib import Path
from statistics import median

sys.path.append(str(Path(__file__).parent.parent))  # for the tests' own JupyterLab driver

FLAGSHIPS = ("bumper-pool", "snooker")
# Each widget, what to press once, and what to press in rotation.
WIDGETS = {
    "shot lab": ("ShotLab()", (), ("R6C2", "R3C3", "R4C7")),
    "Snooker lab": ("SnookerLab('snooker', ball='brown')", ("R3C6",), ("R3C7", "Undo")),
    "stepper": ("Stepper('bumper-pool')", (), ("Next",)),
    "Play": ("Play('bumper-pool')", ("Fill in pencil marks", "R4C4"), ("1", "2")),
    "quiz": ("Quiz()", (), ("R5C5", "Next question")),
    "editor": ("Editor()", (), ("R4C5", "R5C4", "R6C5")),
}


@contextmanager
def book_of(cells):
    from jupyter_lab import JupyterLab
    from playwright.sync_api import sync_playwright

    chromium = os.environ.get("POOLKIT_BROWSER") or shutil.which("chromium") or sys.exit("This part needs Chromium.")
    with sync_playwright() as playwright, tempfile.TemporaryDirectory() as folder, JupyterLab(Path(folder)) as lab:
        browser = playwright.chromium.launch(executable_path=chromium, args=["--disable-gpu"])
        with lab.notebook(browser, cells) as notebook:
            yield notebook


def clicks(cases):
    with book_of([code for code, _, _ in WIDGETS.values()]) as notebook:
        for number, (name, (_, first, presses)) in enumerate(WIDGETS.items()):
            widget = notebook.widget(number)
            widget.press(*first)
            begun, painted = map(median, zip(*widget.latencies(*presses, clicks=40), strict=True))
            yield f"click to frame, {name}", f"median {begun:.0f} ms; painted by {painted:.0f} ms"
        rates = notebook.widget(0).frame_rate("Roll again"), notebook.widget(2).frame_rate()
        yield "frames a second: a rolling ball; hovering over pencil marks", "{:.0f}; {:.0f}".format(*rates)


def ticks(cases):
    from jupyter_lab import TIMED_CLICK

    with book_of([f"Switchboard({name!r})" for name in FLAGSHIPS]) as notebook:
        for number, name in enumerate(FLAGSHIPS):
            root = notebook.widget(number).root
            root.scroll_into_view_if_needed()
            boxes = root.get_by_role("checkbox").element_handles()
            # Each off and on again; then all off, from the last, and on again. Only a new setting calls Z3.
            presses = [box for box in boxes for _ in "01"] + boxes[::-1] + boxes[::-1]
            times = [notebook.page.evaluate(TIMED_CLICK, [root.element_handle(), box, 60_000])[1] for box in presses]
            new = times[: 2 * len(boxes) : 2] + times[2 * len(boxes) + 1 : -1]
            seen = median(times[1 : 2 * len(boxes) : 2])
            told = f"median {median(new):.0f} ms, slowest {max(new):.0f} ms; {seen:.0f} ms for a setting seen before"
            yield f"a tick of the switchboard, {name}", told
