"""Write-ups: the files, their safety, and the web page in a browser."""

import re
import shutil
import subprocess
import sys
from dataclasses import replace
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from io import BytesIO
from threading import Thread

import other_browsers as other
import pytest
from known import ANSWERS, CASES, guide_of, walk_of
from PIL import Image

import poolkit
from poolkit import PuzzleError
from poolkit.bumper import Table
from poolkit.cli import main
from poolkit.grid import CELLS
from poolkit.pictures.scene import Inset, Label, Shade
from poolkit.pictures.theme import lightness, theme_of
from poolkit.publish import folder, worksheet, write_figures
from poolkit.publish.choosing import chosen
from poolkit.publish.folder import Folder
from poolkit.publish.paper import booklet, page
from poolkit.publish.plates import WIDEST, laid_out, post_png
from poolkit.publish.story import story
from poolkit.solves.cases import cases_of

AWKWARD = "<b>50% & $x$_1"


@pytest.fixture(scope="module")
def walk():
    puzzle = poolkit.load(CASES / "bumper-003-easy.toml")
    return poolkit.explain(replace(puzzle, title=AWKWARD, author="</p><script>document.title = 1</script>"))


@pytest.fixture(scope="module")
def written(walk, tmp_path_factory):
    out = tmp_path_factory.mktemp("write-up")
    write_figures(walk, out, steps="1, 4-5")
    return out


def contents(path):
    return {file.relative_to(path).as_posix(): file.read_bytes() for file in path.rglob("*") if file.is_file()}


def words(ax):
    return " ".join(text.get_text() for text in ax.texts)


def test_the_files_have_stable_names_and_bytes(walk, written, tmp_path):
    names = ["puzzle", "step-001", "step-004", "step-005", "solution"]
    figures = {file for name in names for file in (f"{name}.svg", f"post/{name}.png")}
    assert set(contents(written)) == figures | {"post/post.html", "write-up.md", "write-up.html", folder.LEDGER}
    write_figures(walk.puzzle, tmp_path, steps=[1, 4, 5, 4])
    assert contents(tmp_path) == contents(written)


def test_the_markdown_tells_the_steps_and_keeps_text_as_text(walk, written):
    text = (written / "write-up.md").read_text(encoding="utf-8")
    assert text.startswith("# &lt;b&gt;50% &amp; \\$x\\$\\_1\n")
    assert "<" not in text
    assert walk[4].text in text
    assert "Zombie Hunter" in text
    targets = re.findall(r"\]\(([^)]+)\)", text)
    assert len(targets) == 5
    assert all((written / target).is_file() for target in targets)


def test_the_highlights_are_the_default_and_a_what_if_shows_its_links():
    walk = walk_of("snooker-001-hard")
    names = [plate.name for plate in story(walk, None).plates]
    assert len(set(names)) == len(names) >= 2 + sum(1 + len(step.chain) for step in walk.highlights())
    assert len(names) < len(walk)
    walk = next(walk for walk in map(walk_of, ANSWERS) if any(step.kind == "what-if" for step in walk))
    step = next(step for step in walk if step.kind == "what-if")
    assert [plate.scene.caption for plate in story(walk, step.index).plates[1:-1]] == [
        s.text for s in (*step.chain, step)
    ]
    assert chosen(walk, "all") == list(walk)


def test_a_guide_is_told_by_chapters_with_its_authors_words_as_text(walk, tmp_path):
    guide, solution = poolkit.Guide(walk.puzzle), poolkit.solve(walk.puzzle).solution
    cell = next(cell for cell in CELLS if cell not in walk.puzzle.fixed)
    guide.chapter("<i>Start</i>")
    guide.claim(f"{cell}={solution[CELLS.index(cell)]}")
    guide.retell(1, f"1. {AWKWARD}\n- {{{{ 7 * 7 }}}}")
    names = {file.name for file in write_figures(guide.finish(), tmp_path, format="png")}
    assert {f"chapter-{chapter.number:02}.png" for chapter in guide.chapters} <= names
    for name in ("write-up.html", "post/post.html"):
        page = (tmp_path / name).read_text(encoding="utf-8")
        assert all(text in page for text in ("&lt;i&gt;Start", "1. &lt;b&gt;50% &amp; $x$_1", "- {{ 7 * 7 }}"))
        assert not re.search("<[bi]>", page)
    lines = (tmp_path / "write-up.md").read_text(encoding="utf-8").splitlines()
    assert {"1\\. &lt;b&gt;50% &amp; \\$x\\$\\_1", "\\- \\{\\{ 7 \\* 7 \\}\\}"} <= set(lines)
    assert "## 1. &lt;i&gt;Start&lt;/i&gt;" in lines
    assert all(f"## {chapter.heading}" in lines for chapter in guide.chapters[1:])


@pytest.fixture(scope="module")
def posted(tmp_path_factory):
    out = tmp_path_factory.mktemp("post")
    write_figures(guide_of("bumper-pool"), out)
    return out


def test_a_post_has_one_picture_for_each_chapter_and_no_other_files(posted):
    chapters = guide_of("bumper-pool").chapters
    names = ["puzzle", "key", *(f"chapter-{chapter.number:02}" for chapter in chapters), "solution"]
    pictures = [f"post/{name}.png" for name in names]
    text = (posted / "write-up.md").read_text(encoding="utf-8")
    assert re.findall(r"\]\((post/[^)]+)\)", text) == pictures
    assert set(contents(posted)) == {*pictures, "post/post.html", "write-up.md", "write-up.html", folder.LEDGER}
    assert all(chapter.text in text.replace("\\", "") for chapter in chapters)
    assert Image.open(posted / pictures[2]).convert("RGB").getpixel((0, 0)) == (255, 255, 255)
    assert (posted / "write-up.html").stat().st_size < 500_000


def test_a_post_states_the_readings_that_its_solve_uses():
    assert "Nothing blocks a pot, not even another ball." in story(guide_of("snooker")).readings
    assert not any("path" in reading for reading in story(guide_of("snooker"), 1).readings)
    assert story(poolkit.Guide(poolkit.load("bumper-pool"))).readings == []
    puzzle = poolkit.load("bumper-pool")
    strict = poolkit.load(puzzle.to_toml().replace("[bumper_pool]", "[bumper_pool]\nstop_on_start = false"))
    assert story(poolkit.Guide(strict)).readings == ["A ball may not stop on the cell that it started from."]


def test_the_key_has_only_the_marks_that_the_post_shows():
    guide = poolkit.Guide(poolkit.load("bumper-pool"))
    guide.claim("R6C6=3")
    assert "A shot is an arrow" in story(guide).plates[1].scene.caption
    guide.retell(1, figure=guide.puzzle)
    assert "A shot is an arrow" not in story(guide).plates[1].scene.caption


def test_six_small_boards_keep_their_size_in_a_post():
    scene = poolkit.load("snooker").scene()
    insets = tuple(Inset(str(n), (Shade((CELLS[0], CELLS[-1])),), board=scene) for n in range(6))
    look = theme_of("light")
    parts = laid_out(replace(scene, insets=insets), look)
    assert Image.open(BytesIO(post_png(parts, look))).width == parts.pixels <= 72 * WIDEST


def test_all_steps_gives_a_figure_for_each_beat():
    guide = guide_of("snooker")
    names = [plate.name for plate in story(guide, "all").plates if not plate.is_link]
    assert names == ["puzzle", "key", *(f"beat-{beat.number:03}" for beat in guide), "solution"]


def test_an_unfinished_guide_is_written_as_far_as_it_goes(walk):
    assert [plate.name for plate in story(poolkit.Guide(walk.puzzle)).plates] == ["puzzle", "ending"]


def test_steps_come_in_the_order_asked(walk):
    assert [step.index for step in chosen(walk, "7, 2-3, 7")] == [7, 2, 3]


def test_it_opens_with_the_rules_that_it_cites_and_ends_with_a_code():
    walk = walk_of("snooker")
    solution = poolkit.solve(walk.puzzle).solution
    cage = next(step.index for step in walk if step.clause == "S7")
    assert [rule[-4:-2] for rule in story(walk, cage).rules[1:]] == ["S2", "S3", "S7"]
    assert story(walk, 1).plates[-1].scene.caption.endswith(f"column 1, is {solution[::9]}.")
    assert story(walk, 1, "Row 2").plates[-1].scene.caption.endswith(f"row 2, is {solution[9:18]}.")


def test_a_step_brings_the_clause_that_makes_a_shot_illegal(walk):
    for clause, tag in (("4.2", "second hit"), ("4.4", "longer rolls sink")):
        steps = [step for step in walk if any(isinstance(mark, Label) and mark.text == tag for mark in step.marks)]
        assert steps
        for step in steps:
            assert any(f"({clause})" in rule for rule in story(walk, step.index).rules), step


def test_the_post_is_a_plain_fragment_that_hides_its_spoilers(walk, written):
    post = (written / "post/post.html").read_text(encoding="utf-8")
    shown = re.sub(r"(?s)<details>.*?</details>", "", post)
    assert set(re.findall(r"<(\w+)", post)) == {"h2", "p", "img", "ul", "li", "details", "summary"}
    assert re.findall(r'src="(.*?)"', post) == [f"{plate.name}.png" for plate in story(walk, "1,4,5").plates]
    assert re.findall(r'src="(.*?)"', shown) == ["puzzle.png"]
    assert "solution code" not in shown
    for name in ("post/post.html", "write-up.html", "write-up.md"):
        assert (written / name).read_text(encoding="utf-8").count("Zombie Hunter") == 1


def test_a_dark_write_up_prints_in_black(browser, tmp_path):
    write_figures(poolkit.Guide(poolkit.load("snooker")), tmp_path, theme="dark")
    with browser.new_page() as page:
        page.goto((tmp_path / "write-up.html").as_uri())
        page.emulate_media(media="print")
        inks = page.eval_on_selector_all("h1, h3, p, li", "all => all.map((each) => getComputedStyle(each).color)")
        assert set(inks) == {"rgb(0, 0, 0)"}
        assert page.evaluate("getComputedStyle(document.body).backgroundColor") == "rgba(0, 0, 0, 0)"


@pytest.mark.filterwarnings("ignore:matplotlib knows no font")
def test_every_page_reads_right_when_served_with_no_charset(walk, browser, tmp_path):
    title = "R\u00e4tsel at 90\u00b0 \U0001f3b1"
    write_figures(replace(walk.puzzle, title=title), tmp_path, steps=1)
    served = partial(SimpleHTTPRequestHandler, directory=tmp_path)
    with ThreadingHTTPServer(("127.0.0.1", 0), served) as server, browser.new_page() as page:
        Thread(target=server.serve_forever, daemon=True).start()
        try:
            for name in ("post/post.html", "write-up.html", "puzzle.svg"):
                page.goto(f"http://127.0.0.1:{server.server_port}/{name}")
                assert title in page.evaluate("document.documentElement.textContent"), name
        finally:
            server.shutdown()


def test_the_solution_is_shown_ball_by_ball(walk):
    plays = poolkit.solve(walk.puzzle).plays
    captions = {
        plate.name: plate.scene.caption for plate in story(walk, None).plates if plate.name.startswith("shots-")
    }
    assert len(captions) == 10
    assert all(f"{shot.arrow.word} to {shot.end}" in captions[f"shots-{shot.start}"] for shot in plays)


@pytest.mark.parametrize("case", ["bumper-001-broken", "bumper-001-loose"])
def test_a_solve_that_fails_says_how_it_ends(case):
    walk = walk_of(case)
    last = story(walk, 0).plates[-1]
    assert (last.name, last.scene.caption) == ("ending", walk.ending)


@pytest.mark.slow
def test_pdf_adds_a_booklet_and_progress_reaches_its_total(walk, tmp_path):
    told = []
    write_figures(walk, tmp_path, steps="0-4", format="pdf", worksheet=True, progress=lambda *both: told.append(both))
    pages = int(re.search(rb"/Count (\d+)", (tmp_path / "booklet.pdf").read_bytes())[1])
    assert pages in (3, 4, 5)  # a cover, the steps, the solution
    assert b"/Count 7" in (tmp_path / "slides.pdf").read_bytes()
    assert {"step-004.pdf", "worksheet.pdf", "worksheet-answers.pdf"} <= set(contents(tmp_path))
    assert told == [(n, 14 + pages) for n in range(1, 15 + pages)]


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"steps": "9999"}, "no step 9999"),
        ({"steps": "5-2"}, "5-2"),
        ({"steps": [-1]}, "-1"),
        ({"steps": ""}, "none is named"),
        ({"format": "bmp"}, "bmp"),
        ({"theme": "neon"}, "neon"),
        ({"code": "row 10"}, "row 10"),
    ],
)
def test_a_refusal_writes_nothing(walk, tmp_path, options, cause):
    with pytest.raises(PuzzleError, match=cause):
        write_figures(walk, tmp_path / "out", **options)
    assert not (tmp_path / "out").exists()


def test_the_users_file_stops_the_run_before_any_drawing(walk, tmp_path):
    (tmp_path / "write-up.md").write_text("mine")
    with pytest.raises(PuzzleError, match=r"write-up\.md.*--force"):
        write_figures(walk, tmp_path, progress=lambda *_: pytest.fail("it drew"))
    assert contents(tmp_path) == {"write-up.md": b"mine"}


def test_its_own_files_are_replaced_but_edited_ones_need_force(tmp_path):
    Folder(tmp_path, force=False).write({"a": b"1", "b": b"1"})
    Folder(tmp_path, force=False).write({"a": b"2"})
    Folder(tmp_path, force=False).write({"b": b"2"})
    (tmp_path / "b").write_bytes(b"edited")
    before = contents(tmp_path)
    with pytest.raises(PuzzleError, match="b in"):
        Folder(tmp_path, force=False).write({"a": b"3", "b": b"3"})
    assert contents(tmp_path) == before
    Folder(tmp_path, force=True).write({"b": b"3"})
    assert (tmp_path / "b").read_bytes() == b"3"


def test_a_reused_folder_keeps_nothing_of_the_last_puzzle(written, tmp_path):
    reused = shutil.copytree(written, tmp_path / "reused")
    for out in (reused, tmp_path / "fresh"):
        write_figures(poolkit.Guide(poolkit.load("snooker")), out)
    assert contents(reused) == contents(tmp_path / "fresh")


def test_tidying_spares_all_that_is_not_poolkits_own_unedited_figure(tmp_path):
    out = tmp_path / "out"
    names = ["old.svg", "edited.svg", "link.svg", "deleted.svg", "index.html", "../outside.svg"]
    Folder(out, force=False).write(dict.fromkeys(names, b"1"))
    (out / "edited.svg").write_bytes(b"edited")
    (out / "deleted.svg").unlink()
    (out / "link.svg").rename(out / "mine.svg")
    (out / "link.svg").symlink_to("mine.svg")
    before = set(contents(tmp_path))
    Folder(out, force=True).write({}, tidying=["svg"])
    assert before - set(contents(tmp_path)) == {"out/old.svg"}


def test_an_interrupted_run_leaves_whole_files_and_can_be_repeated(tmp_path, monkeypatch):
    Folder(tmp_path, force=False).write({"a": b"old", "b": b"old"})
    write = folder.write_atomically

    def interrupted(path, data):
        if path.name == "b":
            raise KeyboardInterrupt
        write(path, data)

    with monkeypatch.context() as patch:
        patch.setattr(folder, "write_atomically", interrupted)
        with pytest.raises(KeyboardInterrupt):
            Folder(tmp_path, force=False).write({"a": b"new", "b": b"new"})
    assert [(tmp_path / name).read_bytes() for name in "ab"] == [b"new", b"old"]
    assert len(Folder(tmp_path, force=False).write({"a": b"newer", "b": b"newer"})) == 2


def test_a_file_in_the_folders_place_and_a_spoilt_ledger_are_refused(tmp_path):
    (tmp_path / folder.LEDGER).write_text("[")
    with pytest.raises(PuzzleError, match="is a file"):
        Folder(tmp_path / folder.LEDGER / "out", force=True)
    with pytest.raises(PuzzleError, match="--force"):
        Folder(tmp_path, force=False)


def test_the_answer_key_agrees_with_the_tracer():
    questions, answers = ([words(ax) for ax in figure.axes[1:]] for figure in worksheet(seed=3))
    assert questions[0] == answers[0]
    assert questions[0].startswith("Example.")
    assert len(questions) == 6
    assert sum("No shot" in answer for answer in answers) == 2
    for question, answer in zip(questions, answers, strict=True):
        length, way, start, aim = re.search(r"(\d) rolls (\S+) from (\w+), \w+ (\w+)", question).groups()
        assert all(shot.ending in answer for shot in Table().trace(start, way, aim, int(length)))


def test_a_worksheet_keeps_to_its_topic():
    questions, _ = worksheet(topic="left english")
    assert all("left English" in words(ax) for ax in questions.axes[1:])
    questions, _ = worksheet(poolkit.load("snooker"), topic="legs")
    assert ["a leg can run" in words(ax) for ax in questions.axes[1:]] == [True] * 6
    with pytest.raises(PuzzleError, match="forks"):
        worksheet(topic="spoons")


def test_a_worksheet_takes_topics_in_turn_and_asks_which_english():
    questions, answers = ([words(ax) for ax in each.axes[1:]] for each in worksheet(topic=["which English", "forks"]))
    assert ["Which English" in question for question in questions] == [True, False] * 3
    for question, answer in zip(questions[::2], answers[::2], strict=True):
        length, way, start, end = re.search(r"(\d) rolls (\S+) from (\w+)\..* on (\w+)\?", question).groups()
        traced = {aim: Table().trace(start, way, aim, int(length)) for aim in ("left", "centre", "right")}
        [aim] = [aim for aim, shots in traced.items() if any(str(shot.end) == end for shot in shots)]
        assert f"{aim.title()} English." in answer


@pytest.mark.parametrize(
    ("name", "clauses"), [("bumper-pool-easy", "2.1 3.4 4.2 4.4"), ("snooker-easy", "S4 S5 S6 S7")]
)
def test_paper_has_every_rule_and_names_no_colour_of_a_line(name, clauses):
    told = story(poolkit.explain(poolkit.load(name)), steps="0")
    look = theme_of("greyscale")
    drawn = {plate.name: laid_out(plate.scene, look) for plate in told.plates}
    cover = " ".join(map(words, page(booklet(told, drawn)[0], look).axes))
    assert all(f"({clause})" in cover for clause in clauses.split())
    assert not re.search("purple|peach", cover)


def test_in_greyscale_a_ball_or_a_hole_can_be_written_in():
    assert min(lightness(theme_of("greyscale")[ink]) for ink in ("red", "white", "hole")) > 0.7


def test_a_snooker_worksheet_asks_for_cue_cells():
    _, answers = worksheet(poolkit.load(CASES / "snooker-002-medium.toml"))
    assert words(answers.axes[2]) == "1. Green: R9C3, R9C4, R9C6 and R9C7."
    with pytest.raises(PuzzleError, match="table"):
        worksheet(poolkit.Puzzle())


def test_the_command(tmp_path, capsys):
    puzzle = str(CASES / "snooker-003-easy.toml")
    assert main(["figures", puzzle, "--out", str(tmp_path), "--steps", "2", "--format", "png"]) == 0
    printed = capsys.readouterr()
    assert "write-up.html" in printed.out
    assert printed.err == ""  # nobody is watching
    assert (tmp_path / "step-002.png").is_file()
    assert main(["guide", puzzle, "--out", str(tmp_path), "--steps", "1,3-4"]) == 0
    assert sorted(file.stem for file in tmp_path.glob("beat-???.svg")) == ["beat-001", "beat-003", "beat-004"]
    assert main(["guide", puzzle, "--steps", "all"]) == 2
    assert "Add --out" in capsys.readouterr().err


def test_the_command_line_loads_no_matplotlib():
    script = "import sys, poolkit.cli; sys.exit('matplotlib' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", script]).returncode == 0


def opened(page, file, at=""):
    page.goto(file.as_uri() + at)
    page.wait_for_selector("nav")


def test_the_web_page_steps_by_buttons_and_keys_with_nothing_else_loaded(browser, walk, written, tmp_path):
    alone = tmp_path / "alone.html"
    alone.write_bytes((written / "write-up.html").read_bytes())
    with browser.new_context(offline=True) as context:
        page, requests, errors = context.new_page(), [], []
        page.on("request", lambda request: requests.append(request.url))
        page.on("pageerror", lambda error: errors.append(error))
        opened(page, alone)
        assert page.locator("svg.board[aria-label]:visible").count() == 5
        page.click("#mode")
        caption = page.locator("section:visible .caption")
        assert page.title() == page.inner_text("h1") == AWKWARD
        assert walk.puzzle.author in caption.inner_text()
        page.click("#next")
        assert caption.inner_text() == walk[1].text
        page.select_option("select", index=2)
        assert caption.inner_text() == walk[4].text
        page.reload()
        page.wait_for_selector("nav")
        assert caption.inner_text() == walk[4].text
        page.focus("input")
        for key in ("Home", "ArrowRight", "ArrowLeft", "PageDown"):
            page.keyboard.press(key)
        assert caption.inner_text() == walk[1].text
        for key in ("End", "ArrowRight"):
            page.keyboard.press(key)
            assert caption.inner_text().startswith("The solution code")
        page.click("#back")
        assert page.inner_text("output") == "4 of 5"
        page.set_viewport_size({"width": 340, "height": 600})
        assert page.evaluate("document.documentElement.scrollWidth") <= 340
    assert errors == []
    assert all(url.startswith((alone.as_uri(), "blob:", "data:")) for url in requests)


def test_a_chapter_opens_into_its_beats_and_prints_as_it_is_opened(browser, posted):
    guide = guide_of("bumper-pool")
    chapter = next(chapter for chapter in guide.chapters[:-1] if any(beat.chain for beat in chapter.beats))
    beat = next(beat for beat in chapter.beats if beat.chain)
    name, closed = f"#chapter-{chapter.number:02}", len(guide.chapters) + 3
    with browser.new_page() as page:
        opened(page, posted / "write-up.html")
        assert page.locator(".board").count() == closed
        page.click(f"{name} + details > summary")
        section = page.locator(f"#beat-{beat.number:03}")
        assert all(line.strip() in section.inner_text() for line in beat.outline())
        section.locator(".cases button").nth(1).click()
        assert section.locator(".caption").inner_text() == cases_of(beat)[0].scene.caption
        page.emulate_media(media="print")
        assert page.locator(".board:visible").count() == closed + len(chapter.beats)

    with browser.new_page() as page:
        opened(page, posted / "write-up.html", f"#slides/{name[1:]}")
        after = guide.chapters[chapter.number]
        keys = {"ArrowDown": chapter.beats[0], "ArrowUp": chapter, "ArrowRight": after}
        for key, shown in keys.items():
            page.keyboard.press(key)
            assert page.inner_text("section:visible .caption") == shown.text


ON_SCREEN = """() => [...document.querySelectorAll("section.on :is(svg, .caption), #back, #next")]
    .map((element) => element.getBoundingClientRect())
    .every((box) => box.top >= 0 && box.left >= 0 && box.bottom <= innerHeight && box.right <= innerWidth)"""


def test_every_chapter_fits_a_desktops_slide_and_the_puzzle_fills_a_phone(browser, posted):
    with browser.new_page(viewport={"width": 1280, "height": 720}) as page:
        opened(page, posted / "write-up.html", "#slides")
        for _ in range(page.locator("main > section").count()):
            assert page.evaluate(ON_SCREEN), page.url
            page.keyboard.press("ArrowRight")
    with browser.new_page(viewport={"width": 390, "height": 664}) as page:
        opened(page, posted / "write-up.html", "#slides")
        for _ in ("slides", "one page"):
            assert page.locator("#puzzle .board").bounding_box()["width"] > 350
            assert page.evaluate("document.documentElement.scrollWidth") <= 390
            page.click("#mode")


def test_the_web_page_plays_a_case_in_other_browsers(other_browser, posted, tmp_path):
    guide = guide_of("bumper-pool")
    beat = next(beat for beat in guide if cases_of(beat))
    other_browser.get((posted / "write-up.html").as_uri() + f"#slides/beat-{beat.number:03}")
    slide = other.one(other_browser, "section.on")
    other.shows(slide, beat.text)
    other.click(other.one(other_browser, "#next"))
    other.shows(slide, cases_of(beat)[0].scene.caption)
    assert other.undrawn_text(slide, tmp_path / "write-up.png") == []


def test_a_guides_beats_are_asked_for_by_their_printed_numbers():
    guide = guide_of("snooker")
    assert [plate.name for plate in story(guide, "1, 3").plates[1:3]] == ["beat-001", "beat-003"]
    assert chosen(guide, len(guide)) == [guide[-1]]
    with pytest.raises(poolkit.PuzzleError, match=f"no beat 0. Its beats are 1 to {len(guide)}"):
        chosen(guide, "0-2")
