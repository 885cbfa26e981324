"""The progress bar, in a terminal and in a notebook."""

import os
import subprocess
import sys

import pytest
from jupyter_lab import JupyterLab
from nbformat.v4 import new_code_cell
from playwright.sync_api import expect

START = """
from poolkit.support import progress
progress.QUIET = 0
bar = progress.progress_bar("Counting", 3, "balls")
"""


@pytest.mark.parametrize("disabled", [False, True])
def test_a_terminal_shows_it_unless_tqdm_is_disabled(disabled):
    script = f"import sys; sys.stderr.isatty = lambda: True{START}bar.update(); bar.close()"
    env = {key: value for key, value in os.environ.items() if key != "TQDM_DISABLE"}
    if disabled:
        env["TQDM_DISABLE"] = "1"
    ran = subprocess.run([sys.executable, "-c", script], env=env, capture_output=True, check=True)
    assert (b"Counting: 0 of 3 balls" in ran.stderr) != disabled


@pytest.mark.slow
def test_a_notebook_shows_it_and_is_left_with_nothing(browser, tmp_path, monkeypatch):
    monkeypatch.delenv("TQDM_DISABLE", raising=False)
    with JupyterLab(tmp_path) as lab, lab.open(browser, lab.write([new_code_cell(START)])) as notebook:
        notebook.run_all()
        outputs = notebook.page.locator(".jp-OutputArea")
        expect(outputs).to_contain_text("Counting: 0 of 3 balls")
        notebook.evaluate("bar.close()")
        expect(outputs).to_have_text("")
        expect(outputs.locator("[data-mime-type]")).to_have_count(0)
