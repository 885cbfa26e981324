"""The course as static pages, opened from files with the network off."""

import ast
import re
import shutil
from pathlib import Path

import other_browsers as other
import pytest
from known import guide_of
from playwright.sync_api import expect
from selenium.webdriver import Keys

import poolkit
from poolkit.bumper.walls import ON_TABLE
from poolkit.cli import main
from poolkit.files import shipped
from poolkit.site import lessons, recording
from poolkit.solves.cases import cases_of
from poolkit.widgets import Practice, Quiz, ShotLab, Stepper

pytestmark = pytest.mark.slow  # each test needs the site built

LESSONS = sorted(shipped.folder("notebooks").glob("*.ipynb"))


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    """Every page, but only the tapes that these tests play: all of them take minutes."""
    out = tmp_path_factory.mktemp("site") / "my site #1"
    whole, kept = dict(recording.RECORDERS), {"shots-R4C2", "shots-R4C7", "shots-R1C1", "shots-R4C2-E"}
    kept |= {"holes", "shots-R2C5"}
    firsts = {}

    def some(kind):
        def recorder(lab):
            start, takes = whole[kind](lab)
            if "drag" in lab.board_state() and kind == "Practice":
                kept.add(start["tape"])
            if kind != "Stepper" or lab.solve.puzzle == poolkit.load("bumper-pool"):
                kept.add(firsts.setdefault(kind, start.get("tape")))
            return start, {name: take for name, take in takes.items() if name in kept}

        return recorder

    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(recording, "QUESTIONS", 2)
        for kind in whole:
            patch.setitem(recording.RECORDERS, kind, some(kind))
        assert main(["site", "--out", str(out)]) == 0
    return out


@pytest.fixture
def visit(browser, site):
    """Opens a page on a phone, and gives its first board of a kind."""
    context = browser.new_context(offline=True, viewport={"width": 390, "height": 800}, has_touch=True)
    page, faults = context.new_page(), []
    page.on("pageerror", lambda error: faults.append(error))
    page.on("request", lambda sent: sent.url.startswith(("file:", "data:")) or faults.append(sent.url))

    def visit(name, kind=None):
        page.goto(next(site.glob(name)).as_uri())
        return page.locator(f"[data-widget={kind}]").first if kind else page

    yield visit
    context.close()
    assert not faults


def press(board, label):
    board.get_by_role("button", name=label, exact=True).tap()


def tap(board, cell):
    board.locator(f"[data-name={cell}]").tap()


def says(board, widget):
    """The page has the words that the widget has in a notebook, but for the score."""
    scene = widget.scene()
    lines = [line for line in (scene.title, *scene.caption.splitlines()) if not line.startswith("Score")]
    expect(board.locator("[aria-live] p:not(.pk-where, :empty)")).to_have_text(lines)


def test_a_shot_is_taken(visit):
    board = visit("02-*", "ShotLab")
    says(board, ShotLab(start="R4C2", arrow="E", length=1))
    tap(board, "R4C7")
    press(board, "W")
    board.get_by_label("Length", exact=True).fill("7")
    expect(board.locator("[type=range] + [aria-hidden]")).to_have_text("7")
    press(board, "left")
    says(board, lab := ShotLab(start="R4C7", arrow="W", aim="left", length=7))
    expect(board.locator("[data-role=trail]").first).to_be_attached()
    tap(board, "R1C1")
    expect(board.get_by_role("alert")).to_contain_text("R1C1 is off the table")
    says(board, lab)
    board.get_by_label("All lengths").check()
    board.get_by_label("Compare aims").check()
    says(board, ShotLab(start="R4C7", arrow="W", compare=True, length="all"))


def test_a_clause_is_unticked(visit):
    board = visit("02-*", "ShotLab")
    press(board, "left")
    expect(board).to_contain_text("left English")
    board.get_by_label("3.4 a shot").uncheck()
    says(board, ShotLab(start="R4C2", arrow="E", length=1))
    press(board, "left")
    expect(board.get_by_role("alert")).to_contain_text("needs clause 3.4")
    board.get_by_label("4.2 no").click()
    expect(board.get_by_role("alert")).to_contain_text("Tick 3.4 first")
    expect(board.get_by_label("3.4 a shot")).not_to_be_checked()
    board.get_by_label("Compare aims").click()
    expect(board.get_by_role("alert")).to_contain_text("needs clause 3.4")
    tap(board, "R4C7")
    expect(board.get_by_role("alert")).to_contain_text("3.4, so it is ticked again")


def test_a_ball_is_rolled_at_a_hole_with_and_without_its_clause(visit):
    board = visit("02-*", "ShotLab")
    tap(board, "R2C5")
    press(board, "N")
    board.get_by_label("Length", exact=True).fill("2")
    says(board, lab := ShotLab(start="R2C5", arrow="N", length=2))
    board.get_by_label("4.4 a ball").uncheck()
    lab.pose("4.4")
    says(board, lab)


def test_a_swipe_scrolls_unless_it_starts_on_the_ball(visit):
    board = visit("02-*", "ShotLab")
    touch = board.page.context.new_cdp_session(board.page)

    def swipe_up(cell):
        board.locator(f"[data-name={cell}]").evaluate("cell => cell.scrollIntoView({block: 'center'})")
        box, before = board.locator(f"[data-name={cell}]").bounding_box(), board.page.evaluate("scrollY")
        for step in range(8):
            point = {"x": box["x"] + box["width"] / 2, "y": box["y"] + box["height"] / 2 - 10 * step}
            touch.send(
                "Input.dispatchTouchEvent", {"type": "touchMove" if step else "touchStart", "touchPoints": [point]}
            )
        touch.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})
        return before

    before = swipe_up("R4C2")
    says(board, aimed := ShotLab(start="R4C2", arrow="N", length=1))
    assert board.page.evaluate("scrollY") == before
    board.page.wait_for_function(f"scrollY > {swipe_up('R4C7')}")
    says(board, aimed)


def test_a_route_is_dragged_and_judged(visit):
    board, lab = visit("06-*").locator("[data-widget=Practice]:has-text('The path runs')"), Practice("legs")
    start, end = lab.position.question.finding.pairs[0]
    wrong = min((each for each in lab.likely_slips() if set(each) != lab.position.answer), key=len)
    board.locator(f"[data-name={start}]").hover()
    board.page.mouse.down()
    for cell in (*wrong, end):
        board.locator(f"[data-name={cell}]").hover()
    board.page.mouse.up()
    press(board, "Check")
    lab.pose(0, True, wrong)
    says(board, lab)


def test_no_still_says_to_run_a_cell(site):
    assert [page.name for page in site.glob("*.html") if "To use the widget" in page.read_text(encoding="utf-8")] == []


def test_a_quiz_is_answered(visit):
    board, quiz = visit("02-*", "Quiz"), Quiz(english=False)
    [right, *_] = quiz.question.answers
    tap(board, right)
    says(board, quiz.click([right]))
    press(board, "Next question")
    press(board, "No legal shot")
    expect(board).to_contain_text("Question 2. Not quite")
    expect(board).to_contain_text("Score: 1 of 2. Right in a row: 0.")


def test_a_practice_position_is_checked(visit):
    board, (first, second, *_) = visit("04-*", "Practice"), Practice("arrows").positions
    for choice in first.answer:
        press(board, choice)
    press(board, "Check")
    expect(board).to_contain_text(f"Right.{first.told().caption.splitlines()[0]}")
    press(board, "Next position")
    for choice in (wrong := sorted(set(second.question.choices) - second.answer)[:2]):
        press(board, choice)
    press(board, "Check")
    expect(board).to_contain_text(second.verdict(wrong))


def test_a_wrong_digit_does_not_hide_the_shots_of_the_missed_ones(visit):
    board, lab = visit("04-*", "Practice"), Practice("arrows")
    press(board, "Next position")
    board.page.wait_for_timeout(700)  # or the two would be one double tap
    press(board, "Next position")
    for choice in "345":
        press(board, choice)
    press(board, "Check")
    lab.pose(2, True, "345")
    assert lab.text.count("can stop on") == 3
    says(board, lab)


def test_a_guide_is_stepped(visit):
    board, guide = visit("05-*", "Stepper"), poolkit.guide(poolkit.load("bumper-pool"))
    says(board, Stepper(guide))
    press(board, "Next")
    expect(board).to_contain_text(guide.chapters[1].text)
    press(board, "Open chapter")
    says(board, Stepper(guide, at=guide.chapters[1].beats[0].index))
    press(board, "Open beat")
    expect(board).to_contain_text("deduction 1 of")
    what_if = next(beat for beat in guide if beat.chain)
    board.get_by_label("Step", exact=True).fill(str(what_if.index))
    press(board, "Next")
    expect(board).to_contain_text(what_if.chain[0].text)
    board.get_by_role("group", name="Cases").get_by_role("button").last.tap()
    expect(board).to_contain_text(cases_of(what_if)[-1].scene.caption)
    press(board, "Next")
    says(board, Stepper(guide, at=what_if.index + 1))
    press(board, "chapters")
    expect(board).to_contain_text(Stepper(guide, at=what_if.index + 1).chapter.text)
    board.get_by_label("Chapter").select_option(guide.chapters[2].heading)
    expect(board).to_contain_text(guide.chapters[2].text)
    press(board, "every step")
    says(board, Stepper(guide.puzzle))


def test_the_shot_lab_and_a_guide_work_in_other_browsers(other_browser, site, tmp_path):
    other_browser.get(next(site.glob("02-*")).as_uri())
    board = other.one(other_browser, "[data-widget=ShotLab]:has(.pk-board)")
    other.click(other.one(board, "[data-name=R4C7]"))
    other.press(board, "W")
    other.press(board, "left")
    other.one(board, "[role=grid]").send_keys("7")
    other.shows(board, ShotLab(start="R4C7", arrow="W", aim="left", length=7).scene().title)
    assert other.undrawn_text(board, tmp_path / "shot-lab.png") == []

    other_browser.get(next(site.glob("05-*")).as_uri())
    board = other.one(other_browser, "[data-widget=Stepper]:has(.pk-board)")
    other.one(board, "[type=range]").send_keys(Keys.HOME, Keys.RIGHT)
    other.shows(board, guide_of("bumper-pool").chapters[1].text)
    assert other.undrawn_text(board, tmp_path / "guide.png") == []


def test_every_lesson_fits_a_phone_and_its_links_and_pictures_work(site, visit):
    pages = sorted(site.glob("*.html"))
    assert len(pages) == len(LESSONS)
    for path in pages:
        page = visit(path.name)
        links = page.eval_on_selector_all("a", "links => links.map((link) => link.getAttribute('href'))")
        own = {link for link in links if not link.startswith("https:")}
        assert own >= {each.name for each in pages}
        assert [link for link in own if not (site / link).is_file()] == []
        assert page.evaluate("[...document.images].every((image) => image.naturalWidth && image.alt)")
        page.evaluate("document.querySelectorAll('details').forEach((each) => each.open = true)")
        assert page.evaluate("document.documentElement.scrollWidth") == 390, path.name


def test_what_needs_python_says_so(visit):
    notice = visit("05-*").locator(".output:has(img) .still")
    expect(notice).to_contain_text("needs Python")
    assert notice.evaluate("notice => notice.parentElement.firstElementChild === notice")


def test_a_still_puzzle_links_to_its_printable_page(visit, site):
    link = visit("02-*").get_by_role("link", name="printable page").get_attribute("href")
    assert (site / link).read_bytes().startswith(b"%PDF")


def test_a_lost_tape_leaves_the_still_and_is_named(visit):
    expect(visit("07-*", "Stepper")).to_contain_text("Could not load tapes/guide-")


def test_it_is_under_15_mb(site):
    """Reckoned from the tapes that are here. There is one for each cell, and at most two more for each lab."""
    pages = "".join(page.read_text(encoding="utf-8") for page in site.glob("*.html"))
    tapes = [f"{kind}-*" for kind, _ in set(re.findall(r'"tape": "([a-z]+)-(\w+)"', pages))]
    tapes += ["holes.js"]
    tapes += ["shots-R4C7.js", "shots-R4C2.js", "shots-R2C5.js"] * (len(ON_TABLE) // 3)
    tapes += ["shots-R4C2-E.js"] * 2 * pages.count('data-widget="ShotLab"')
    assert len(pages) + sum(next(site.glob(f"tapes/{name}")).stat().st_size for name in tapes) < 15_000_000


def test_a_file_of_the_users_is_not_replaced(site, tmp_path, capsys):
    out = shutil.copytree(site, tmp_path / "out")
    (out / "index.html").write_text("mine")
    assert main(["site", "--out", str(out)]) == 2
    assert "Nothing was written: index.html in" in capsys.readouterr().err
    assert (out / "index.html").read_text() == "mine"


def test_a_folder_that_cannot_be_written_is_found_before_any_lesson_is_run(tmp_path, monkeypatch):
    monkeypatch.setattr(lessons, "_cast", lambda _: pytest.fail("a lesson was run"))
    monkeypatch.chdir(tmp_path)
    tmp_path.rmdir()  # which stops even root
    with pytest.raises(poolkit.PuzzleError, match="Cannot write in 'out'"):
        lessons.write_site("out")


def test_the_site_reads_no_private_name_of_a_widget():
    private = []
    for path in Path(lessons.__file__).parent.glob("*.py"):
        for node in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
            if isinstance(node, ast.Attribute) and re.match("_[a-z]", node.attr) and ast.unparse(node.value) != "self":
                private.append(ast.unparse(node))
    assert private == []
