"""Every example in the README and the manual runs, and every link leads somewhere."""

import re
import shlex
from pathlib import Path

import pytest
from known import slow_unless

import poolkit
from poolkit.cli import main

ROOT = Path(__file__).parent.parent
PAGES = [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))]


def blocks(page, language):
    return re.findall(rf"^```{language}\n(.*?)^```", page.read_text(encoding="utf-8"), re.DOTALL | re.MULTILINE)


def commands(page):
    return [
        shlex.split(line, comments=True)[1:]
        for text in blocks(page, "sh")
        for line in text.splitlines()
        if line.startswith("poolkit ")
    ]


WITH_EXAMPLES = [page for page in PAGES if blocks(page, "(?:python|toml)") or commands(page)]
LONG = ("figures.md", "setting.md")  # they write whole booklets, and generate puzzles


@pytest.mark.parametrize(
    "page", [slow_unless(page.name not in LONG, page) for page in WITH_EXAMPLES], ids=lambda page: page.name
)
def test_the_examples_run(page, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    names = {"__name__": "__main__"}
    for code in blocks(page, "python"):
        exec(compile(code, page.name, "exec"), names)
    assert all(poolkit.load(text).clues for text in blocks(page, "toml"))
    assert [main(words) for words in commands(page)] == [0] * len(commands(page))


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_the_links_lead_somewhere(page):
    for target, anchor in re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", page.read_text(encoding="utf-8")):
        file = page.parent / target if target else page
        assert file.exists(), target
        if anchor:
            headings = re.findall(r"^#+ (.*)", file.read_text(encoding="utf-8"), re.MULTILINE)
            assert anchor in [re.sub(r"[^\w -]", "", heading).lower().replace(" ", "-") for heading in headings]


def test_the_readme_lists_every_page():
    readme = PAGES[0].read_text(encoding="utf-8")
    assert [page.name for page in PAGES[1:] if f"(docs/{page.name})" not in readme] == []


def test_the_recipe_for_a_deduction_quotes_the_shipped_code():
    source = (ROOT / "poolkit/sudoku/reasons/forty_five.py").read_text(encoding="utf-8").splitlines()
    quoted = "".join(blocks(ROOT / "docs/code.md", "py")).splitlines()
    assert len(quoted) > 10
    assert [line for line in quoted if line not in source and line.strip() != "..."] == []
