"""The course: every notebook runs, its prose is true, and the saved copy reads well with no kernel.

A Markdown cell keeps its facts in its metadata, as "checks": Python expressions that must be true at that point of the
notebook. Every cell name and numeral in the prose must occur in one of them. The checks can use the helpers in
`false_checks`, and the cell's `python` blocks run first. Every **Try it** is followed by an answer in `<details>`,
whose image, `attachment:answer.png`, is drawn by the cell's "picture". JupyterLab's Property Inspector edits both:

    {"checks": ["ends('R4C7 W centre 7') == 'R4C8'"], "picture": "guide[0]"}
"""

import ast
import inspect
import re
import runpy
import sys
from base64 import b64decode
from pathlib import Path
from types import SimpleNamespace

import nbformat
import pytest
from known import slow_unless
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook, new_output
from test_design import PUBLIC

from poolkit import course
from poolkit.widgets.practice import TOPICS

ROOT = Path(__file__).parent.parent
refresh = SimpleNamespace(**runpy.run_path(str(ROOT / "notebooks" / "refresh.py")))
every_notebook = pytest.mark.parametrize("path", refresh.NOTEBOOKS, ids=lambda path: path.stem)

FENCED = re.compile(r"```python\n(.*?)```", re.DOTALL)
NOT_FACTS = re.compile(
    r"```.*?```|!\[.*?(?=\])|\]\(.*?\)|^# \d+\.|^\d+\. |\d(\.\d)+", re.DOTALL | re.MULTILINE
)  # the last: clauses
WIDGETS = PUBLIC["poolkit.widgets"].split()


def false_checks(code, checks, variables):
    """Runs in the notebook's kernel, on a copy of its variables. A shot is written as "R4C7 W left 7"."""
    import poolkit
    from poolkit.bumper import Table
    from poolkit.extend import Cell

    def names(cells):
        return " ".join(map(str, cells))

    def forks(shot):
        *how, length = shot.split()
        return Table().trace(*how, int(length))

    def ends(shot):
        return names(sorted({fork.end for fork in forks(shot) if fork.legal}))

    def hits(shot):
        return sorted({", ".join(f"{hit.cell} {hit.leaves}" for hit in fork.hits) for fork in forks(shot)})

    def faults(shot):
        return sorted({f"{fork.fault} {fork.end}" for fork in forks(shot) if fork.fault})

    def candidates(puzzle, off):
        return sum(map(len, poolkit.true_candidates(puzzle.without(*off.split())).values()))

    helpers = {"cell": Cell.of, "names": names, "forks": forks, "ends": ends, "hits": hits, "faults": faults}
    scope = variables | helpers | {"candidates": candidates, "Table": Table, "poolkit": poolkit}
    exec(code, scope)
    return [check for check in checks if eval(check, scope) is not True]


def quoted(text):
    return set(re.findall(r"R\dC\d|(?<!\w)\d+", text))


def unchecked(cell):
    return quoted(NOT_FACTS.sub("", cell.source)) - quoted(" ".join(cell.metadata.get("checks", [])))


def false_prose(notebook, folder):
    """Run the notebook with each Markdown cell turned into its picture, code and checks. Return the false checks."""
    cells = [new_code_cell(f"{inspect.getsource(false_checks)}\nfailed_checks = []")]
    for cell in notebook.cells:
        code, checks = "\n".join(FENCED.findall(cell.source)), list(cell.metadata.get("checks", []))
        checking = new_code_cell(f"failed_checks += false_checks({code!r}, {checks!r}, globals())")
        cells += [cell] if cell.cell_type == "code" else [new_code_cell(cell.metadata.get("picture", "")), checking]
    ran = new_notebook(cells=[*cells, new_code_cell("print(failed_checks)")])
    refresh.run(ran, folder)
    refresh.tidy(ran)
    assert not [output.text for output in outputs(ran) if output.get("name") == "stderr"]
    return ast.literal_eval(ran.cells[-1].outputs[0].text)


def cells_of(notebook, kind):
    return [cell for cell in notebook.cells if cell.cell_type == kind]


def outputs(notebook):
    return [output for cell in cells_of(notebook, "code") for output in cell.outputs]


@pytest.mark.parametrize(
    "path", [slow_unless(path.stem < "04", path) for path in refresh.NOTEBOOKS], ids=lambda path: path.stem
)
def test_it_runs_and_its_prose_is_true(path, tmp_path):
    notebook = refresh.read(path)
    # A file of the user's under every name that the notebook mentions.
    mentioned = re.findall(r"[\w-]+\.(?:toml|svg|png|pdf|gif)\b", " ".join(cell.source for cell in notebook.cells))
    for name in mentioned:
        (tmp_path / name).write_text("mine")
    assert false_prose(notebook, tmp_path) == []
    assert {file.name: file.read_text() for file in tmp_path.iterdir() if file.is_file()} == dict.fromkeys(
        mentioned, "mine"
    )


@every_notebook
def test_every_cell_and_numeral_in_the_prose_has_a_check(path):
    prose = cells_of(refresh.read(path), "markdown")
    assert {cell.source[:50]: unchecked(cell) for cell in prose if unchecked(cell)} == {}


def test_false_or_unchecked_prose_is_caught(tmp_path):
    true, false = "ends('R4C7 W centre 7') == 'R4C8'", "digit == 8"
    claim = new_markdown_cell("A 7 from R4C7 stops on R4C9 at count 6 (3.3.1).", metadata={"checks": [true, false]})
    own_python = new_markdown_cell(metadata={"checks": [f"sys.executable == {sys.executable!r}"]})
    cells = [new_code_cell("import sys; digit = 7"), claim, own_python, new_code_cell("digit = 8")]
    assert unchecked(claim) == {"R4C9", "6"}
    assert false_prose(new_notebook(cells=cells), tmp_path) == [false]


@every_notebook
def test_the_saved_copy_reads_well_with_no_kernel(path):
    notebook, text = refresh.read(path), path.read_text(encoding="utf-8")
    code = cells_of(notebook, "code")
    assert path.stat().st_size < 1_000_000
    assert [cell.execution_count for cell in code] == list(range(1, len(code) + 1))
    assert notebook.metadata == refresh.METADATA | {"poolkit": {"edition": refresh.edition(notebook)}}
    assert not re.search(rf"{re.escape(refresh.WIDGET)}|/tmp/|/home/|/Users/| at 0x|iopub", text)
    assert not [out for out in outputs(notebook) if out.output_type == "error" or out.get("name") == "stderr"]
    for cell in code:
        if re.search(rf"\b({'|'.join(WIDGETS)}|plot[.\w]*)\(", cell.source):
            assert any("image/png" in output.get("data", {}) for output in cell.outputs), cell.source


@every_notebook
def test_it_is_a_lesson_that_stands_alone(path):
    notebook = refresh.read(path)
    prose = "\n".join(cell.source for cell in cells_of(notebook, "markdown"))
    links = set(re.findall(r"\]\((.*?)\)", refresh.PICTURE.sub("", prose)))
    assert links <= {other.name for other in refresh.NOTEBOOKS}
    for node in ast.walk(ast.parse("\n".join(cell.source for cell in cells_of(notebook, "code")))):
        if isinstance(node, ast.ImportFrom) and node.module.startswith("poolkit"):
            assert all(n.name in PUBLIC[node.module].split() or f"poolkit.{n.name}" in PUBLIC for n in node.names)


@every_notebook
def test_every_question_keeps_its_answer_hidden(path):
    prose = cells_of(refresh.read(path), "markdown")
    turns = re.findall(r"\*\*Try it\.\*\*|<details>|</details>", "\n".join(cell.source for cell in prose))
    assert turns == ["**Try it.**", "<details>", "</details>"] * max(1, len(turns) // 3)
    for cell in prose:
        hidden = " ".join(re.findall(r"<details>.*?</details>", cell.source, re.DOTALL))
        assert bool(refresh.PICTURE.search(hidden)) == ("picture" in cell.metadata) == ("attachments" in cell)


def test_a_refresh_draws_a_hidden_picture_and_numbers_the_cells_without_it(tmp_path):
    hidden = new_markdown_cell("![](attachment:answer.png)", metadata={"picture": "poolkit.load('snooker')"})
    path = tmp_path / "lesson.ipynb"
    nbformat.write(new_notebook(cells=[new_code_cell("import poolkit"), hidden, new_code_cell("1 + 1")]), path)
    refresh.refresh(path)
    _, hidden, last = refresh.read(path).cells
    assert b64decode(hidden.attachments["answer.png"]["image/png"]).startswith(b"\x89PNG")
    assert hidden.source.startswith("![Snooker.")
    assert last.execution_count == last.outputs[0].execution_count == 2


def test_the_course_shows_every_widget_and_lists_every_lesson():
    code = "\n".join(cell.source for path in refresh.NOTEBOOKS for cell in cells_of(refresh.read(path), "code"))
    assert [topic for topic in TOPICS if f'Practice("{topic}")' not in code] == []
    assert [widget for widget in WIDGETS if f"{widget}(" not in code] == []
    first, *rest = refresh.NOTEBOOKS
    for contents in (first, ROOT / "docs" / "course.md"):
        assert [path.name for path in rest if path.name not in contents.read_text(encoding="utf-8")] == []


def test_lab_names_only_the_copies_of_another_edition_and_replaces_none(tmp_path, monkeypatch, capsys):
    monkeypatch.setattr("os.execve", lambda *_: None)
    monkeypatch.setattr("subprocess.call", lambda *_, **__: 0)
    edited, old, *_ = course.copy_course(tmp_path)
    notebook = refresh.read(edited)
    notebook.cells.append(new_code_cell("mine"))
    nbformat.write(notebook, edited)
    course.open_lab(tmp_path, [])
    assert "newer" not in capsys.readouterr().err
    nbformat.write(new_notebook(cells=notebook.cells), old)
    kept = old.read_bytes()
    course.open_lab(tmp_path, [])
    assert f"newer than your {old.name}. Nothing was replaced.\nTo get" in capsys.readouterr().err
    assert old.read_bytes() == kept


def test_a_slow_machine_leaves_no_trace_but_a_warning_stays():
    warning = new_output("stream", name="stderr", text="UserWarning: look\n")
    progress = new_output("display_data", {})
    widget = new_output("display_data", {refresh.WIDGET: {"model_id": "1"}, "image/png": "still"})
    notebook = new_notebook(cells=[new_code_cell(outputs=[progress, warning, widget])])
    refresh.tidy(notebook)
    assert outputs(notebook) == [warning, new_output("display_data", {"image/png": "still"})]
