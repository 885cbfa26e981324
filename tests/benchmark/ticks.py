"""Time each tick of the switchboard in a real JupyterLab, from the press to the next frame."""

import os
import shutil
import sys
import tempfile
from pathlib import Path
from statistics import median

FLAGSHIPS = ("bumper-pool", "snooker")


def ticks(cases):
    from playwright.sync_api import sync_playwright

    sys.path.append(str(Path(__file__).parent.parent))
    from jupyter_lab import TIMED_CLICK, JupyterLab

    if not (chromium := os.environ.get("POOLKIT_BROWSER") or shutil.which("chromium")):
        yield "a tick of the switchboard", "not measured: no Chromium"
        return
    with sync_playwright() as playwright, tempfile.TemporaryDirectory() as folder, JupyterLab(Path(folder)) as lab:
        browser = playwright.chromium.launch(executable_path=chromium, args=["--disable-gpu"])
        with lab.notebook(browser, [f"Switchboard({name!r})" for name in FLAGSHIPS]) as notebook:
            for number, name in enumerate(FLAGSHIPS):
                root = notebook.widget(number).root
                root.scroll_into_view_if_needed()
                boxes = root.get_by_role("checkbox").element_handles()
                # Each off and on again; then all off, from the last, and on again. Only a new setting calls Z3.
                clicks = [box for box in boxes for _ in "01"] + boxes[::-1] + boxes[::-1]
                times = [notebook.page.evaluate(TIMED_CLICK, [root.element_handle(), box, 60_000])[1] for box in clicks]
                new = times[: 2 * len(boxes) : 2] + times[2 * len(boxes) + 1 : -1]
                seen = median(times[1 : 2 * len(boxes) : 2])
                told = (
                    f"median {median(new):.0f} ms, slowest {max(new):.0f} ms; {seen:.0f} ms for a setting seen before"
                )
                yield f"a tick of the switchboard, {name}", told


if __name__ == "__main__":
    for row in ticks([]):
        print(*row, sep=": ")
