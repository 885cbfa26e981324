"""`draw`, the sheets, and export."""

import base64
import gc
import os
import subprocess
import sys
from dataclasses import replace
from io import BytesIO
from xml.etree import ElementTree

import matplotlib
import numpy as np
import pytest
from IPython.core.interactiveshell import InteractiveShell
from IPython.display import display
from IPython.utils.capture import capture_output
from known import CASES, walk_of
from matplotlib.figure import Figure
from PIL import Image

import poolkit
from poolkit import PuzzleError, draw
from poolkit.bumper import Table
from poolkit.pictures import Label, Ring, Shade, Trail, before_after, contact_sheet, rule_card, save, what_if
from poolkit.pictures.display import drawing_image
from poolkit.pictures.fonts import fonts_for
from poolkit.pictures.layout import layout
from poolkit.setting import countdown

AWKWARD = "<b>50% & $x$_1"
MIXED = "\u10d0 \U0001d49c No. 3"  # of matplotlib's own fonts, only DejaVu Sans has the first, and it lacks the A
SHOT = Table().trace("R4C7", "W", "centre", 7)[0]


@pytest.fixture(scope="module")
def walk():
    return walk_of("snooker-001-hard")


def saved(figure, form="png"):
    file = BytesIO()
    figure.savefig(file, format=form)
    return file.getvalue()


def words(figure):
    return " ".join(text.get_text() for ax in figure.axes for text in ax.texts)


@pytest.mark.parametrize("case", ["bumper-001-hard", "snooker-002-medium"])
def test_the_most_crowded_steps_make_small_svgs(case):
    scenes = [step.scene() for step in walk_of(case)]
    for crowd in (lambda scene: len(scene.marks), lambda scene: len(scene.struck)):
        assert 2_000 < len(saved(draw(max(scenes, key=crowd)), "svg")) < 250_000


def test_pyplot_and_rcparams_are_left_alone(tmp_path):
    from matplotlib import pyplot

    before = dict(matplotlib.rcParams.copy())
    for form in ("png", "svg", "pdf"):
        save(SHOT, tmp_path / f"shot.{form}")
    assert dict(matplotlib.rcParams.copy()) == before
    assert pyplot.get_fignums() == []


def test_it_draws_on_the_users_axes_in_columns_and_rows():
    figure = Figure(layout="constrained")
    left, right = figure.subplots(1, 2)
    assert draw(SHOT, ax=right, crop="R3C5 R5C9", caption="") is figure
    assert saved(figure)
    assert left.axison
    assert right.get_xlim() == pytest.approx((4, 10), abs=0.2)
    assert right.get_ylim() == pytest.approx((6, 2), abs=0.2)


@pytest.mark.parametrize("crop", [None, "R1C1", "R1C1 R9C1"])
def test_long_words_wrap_and_are_never_clipped(crop):
    title, caption = "W" * 150, "Many words, all of which must be seen. " * 15
    figure = draw(SHOT, title=title, caption=caption, crop=crop)
    pixels = np.asarray(Image.open(BytesIO(saved(figure))))
    assert all((edge == pixels[0, 0]).all() for edge in (pixels[0], pixels[-1], pixels[:, 0], pixels[:, -1]))
    boxes = [text.get_window_extent() for text in figure.axes[0].texts]
    assert all(figure.bbox.contains(*corner) for box in boxes for corner in box.get_points())
    assert words(figure).replace(" ", "") == (title + caption).replace(" ", "")


def test_text_comes_out_as_typed(tmp_path):
    figure = draw(SHOT, title=AWKWARD, caption="$\\oops{$ \x00 -->", marks=[Label("R1C1", "$\\oops{$")])
    svg = ElementTree.parse(save(figure, tmp_path / "shot.svg"))
    assert [text.text.strip() for text in svg.iterfind(".//{*}text")] == [AWKWARD, "$\\oops{$   -->"]
    assert svg.find("{*}desc").text.startswith(AWKWARD)
    assert saved(figure, "pdf").startswith(b"%PDF")


def test_an_svgs_words_can_be_found_and_copied_and_need_no_font(browser, tmp_path):
    caption = "The ball goes round the table, and then it stops. " * 4 + "W" * 70
    file = tmp_path / "shot.svg"
    draw(SHOT, title="Two  rails", caption=caption).savefig(file)
    with browser.new_page() as page:
        page.goto(file.as_uri())
        with_text = page.screenshot()
        page.locator("text").first.dblclick(position={"x": 10, "y": 10})
        assert page.evaluate("getSelection().toString()").strip() == "Two"
        assert page.evaluate("words => window.find(words)", caption)
        assert page.evaluate("getSelection().toString()") == caption
        page.evaluate("document.querySelectorAll('text').forEach(text => text.remove())")
        assert page.screenshot() == with_text


def test_a_drawn_figure_is_saved_in_its_own_theme_with_a_warning(tmp_path):
    figure = draw(SHOT)
    with pytest.warns(UserWarning, match="keeps its theme") as caught:
        asked = save(figure, tmp_path / "asked.png", theme="light")
    assert caught[0].filename == __file__
    assert asked.read_bytes() == save(figure, tmp_path / "own.png").read_bytes()


def test_export_gives_the_same_bytes_in_another_process_with_other_settings(tmp_path):
    script = (
        "import sys, matplotlib; from poolkit.bumper import Table; from poolkit.pictures import save\n"
        "matplotlib.rcParams.update({'font.size': 30, 'font.family': 'serif', 'savefig.bbox': 'tight'})\n"
        "for form in 'png svg pdf'.split(): save(Table().shots('R4C7', 'W'), f'{sys.argv[1]}/there.{form}')"
    )
    subprocess.run([sys.executable, "-c", script, tmp_path], check=True, env=os.environ | {"PYTHONHASHSEED": "7"})
    for form in ("png", "svg", "pdf"):
        here = save(Table().shots("R4C7", "W"), tmp_path / f"here.{form}")
        assert here.read_bytes() == (tmp_path / f"there.{form}").read_bytes(), form


def test_each_option_changes_the_picture(walk):
    own = [Shade("r9c9, r9c8", "focus")], [Trail("R9C1 R7C2")], [Label("R9C9", 12)], [SHOT]
    options = [
        {},
        {"pencil": False},
        {"pencil": [8]},
        {"theme": "light"},
        {"theme": "grayscale"},
        *({"marks": marks} for marks in own),
    ]
    assert len({saved(draw(walk[0], **option)) for option in options}) == len(options)


@pytest.mark.parametrize(
    ("call", "cause"),
    [
        (lambda: draw("bumper-pool"), "load"),
        (lambda: draw([]), "one or more shots"),
        (lambda: draw(SHOT, theme="neon"), "neon"),
        (lambda: draw(SHOT, crop="R0C1"), "R0C1"),
        (lambda: draw(SHOT, crop=""), "crop"),
        (lambda: draw(SHOT, marks="R1C1"), "not a mark"),
        (lambda: draw(SHOT, marks=[Shade("R1C1", "loud")]), "loud"),
        (lambda: draw(SHOT, marks=[Ring("R1C1", 10)]), "10"),
        (lambda: draw(SHOT, marks=[Trail("R1C1")]), "two cells"),
        (lambda: contact_sheet([SHOT], columns=0), "columns"),
        (lambda: draw(SHOT, marks=[Label("R1C1", "a", "greenish")]), "greenish"),
        (lambda: draw(SHOT, pencil=[10]), "10"),
        (lambda: draw(SHOT, digits={"R1C1": 0}), "R1C1"),
        (lambda: draw(SHOT, digits={"R1C1": 1}, pencil={"R1C1": "23"}), "R1C1 holds a digit"),
        (lambda: draw(poolkit.load("bumper-pool"), digits={"R1C7": 1}), "given 4"),
        (lambda: rule_card("cushion"), "cushion.*flat wall"),
        (lambda: contact_sheet([]), "not 0"),
        (lambda: what_if(SHOT), "what-if"),
        (lambda: before_after(SHOT), "step"),
        (lambda: save(SHOT, "shot.jpeg"), "shot.jpeg"),
        (lambda: save(SHOT, "no/such/folder/shot.png"), "no/such/folder"),
        (lambda: save(Table(), "table.gif"), "moves"),
    ],
)
def test_bad_input_is_refused_by_name(call, cause):
    with pytest.raises(PuzzleError, match=cause):
        call()


def test_a_writers_own_digits_marks_and_colours(tmp_path):
    marks = [Shade("R1C1", "orange"), Trail("R2C2 R4C4", colour="#123456"), Label("R5C5", "here", "tab:blue")]
    figure = draw(Table(), digits={"R1C2": 5}, pencil={"R1C3": "27", "R1C4": [8]}, marks=marks, theme="plain")
    shapes = figure.axes[0].artists[0].drawing["shapes"]
    written = {(shape["role"], shape["cell"], shape["digit"]) for shape in shapes if "digit" in shape}
    assert written == {("digit", "R1C2", 5), ("pencil", "R1C3", 2), ("pencil", "R1C3", 7), ("pencil", "R1C4", 8)}
    svg = save(figure, tmp_path / "own.svg", theme="plain").read_text()
    assert all(colour in svg for colour in ("#ffa500", "#123456", "#1f77b4"))


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("form", ["png", "svg", "pdf"])
def test_a_title_that_no_one_font_holds_brings_no_warning(form, caplog):
    assert saved(draw(SHOT, title=MIXED, marks=[Label("R1C1", MIXED)]), form)
    assert [record for record in caplog.records if record.levelname == "WARNING"] == []


@pytest.mark.filterwarnings("error")  # matplotlib warns of each box that it draws
def test_each_letter_of_a_mixed_title_comes_from_a_font_that_has_it():
    figure = Figure()
    figure.text(0, 0, MIXED, fontproperties=fonts_for(MIXED, bold=True).properties)
    figure.savefig(BytesIO())
    chart = countdown(poolkit.explain(replace(poolkit.load("bumper-pool-bounce"), title=MIXED)))
    assert saved(chart, "png")


@pytest.mark.parametrize("form", ["png", "svg", "pdf"])
def test_a_letter_that_no_font_has_is_warned_of(form):
    with pytest.warns(UserWarning, match=r"no font with '.U0010fffd', so"):
        saved(draw(SHOT, title="No. 3 \U0010fffd"), form)


def test_every_trace_can_be_drawn_legal_or_not():
    attempts = [
        ("R1C3", "N", "centre", 1),
        ("R2C7", "NE", "left", 4),
        ("R6C9", "S", "centre", 9),
        ("R2C5", "N", "left", 3),
    ]
    shots = [shot for attempt in attempts for shot in Table().trace(*attempt)]
    assert len({drawing_image(layout(shot.scene()), "felt", 20).tobytes() for shot in shots}) == len(shots) >= 4


@pytest.fixture
def shell(tmp_path):
    yield InteractiveShell.instance(ipython_dir=str(tmp_path))
    InteractiveShell.clear_instance()


def test_a_notebook_gets_one_small_opaque_png_with_alt_text(walk, shell):
    shell.display_formatter.formatters["image/png"].for_type(Figure, saved)  # as pyplot's inline backend does
    for thing in (walk.puzzle, walk[1], draw(SHOT)):
        with capture_output() as shown:
            display(thing)
        ((data, metadata),) = ((output.data, output.metadata) for output in shown.outputs)
        png = base64.b64decode(data["image/png"])
        assert set(data) == {"image/png", "text/plain"}
        assert len(png) < 60_000
        assert Image.open(BytesIO(png)).convert("RGBA").getextrema()[3] == (255, 255)
        assert "sudoku grid" in metadata["image/png"]["alt"]


def test_a_what_if_shows_every_link(walk):
    step = next(step for step in walk if step.chain)
    shown, (_, metadata) = words(what_if(step)), step._repr_mimebundle_()
    for link in step.chain:
        assert link.text in shown
        assert link.text in metadata["image/png"]["alt"]


def test_before_and_after(walk):
    figure = before_after(next(step for step in walk if step.placed))
    assert [ax.texts[0].get_text() for ax in figure.axes[1:]] == ["Before", "After"]


def test_the_rule_card_agrees_with_the_rules():
    captions = [" ".join(text.get_text() for text in ax.texts) for ax in rule_card().axes[1:]]
    assert len(captions) == 7
    assert len(rule_card("Bumper, diagonally").axes[1:]) == 1
    assert captions[0].endswith("Centre: south (3.3.1) Left: south-west (3.4.1) Right: south-east (3.4.2)")
    assert "north-west or south-east" in captions[1]
    assert "Left: not allowed (3.4.4)" in captions[2]


def test_the_rule_card_can_be_read_on_a_phone():
    card = rule_card()
    pixels_a_point = 360 / (72 * card.get_figwidth())
    assert min(text.get_fontsize() for ax in card.axes for text in ax.texts) * pixels_a_point >= 10


def test_gifs_have_a_picture_for_each_count_pot_or_step(tmp_path, walk):
    frame = poolkit.solve(poolkit.load(CASES / "snooker-003-easy.toml")).plays[0]
    for thing, pictures in ((SHOT, 9), (frame, 8), (list(walk)[:3], 3)):
        with Image.open(save(thing, tmp_path / "moving.gif", dpi=40)) as gif:
            assert gif.n_frames == pictures


def test_redrawing_keeps_no_objects():
    def objects_after(redraws):
        for _ in range(redraws):
            drawing_image(layout(SHOT.scene()), "felt", 6)
        gc.collect()
        return len(gc.get_objects())

    settled = objects_after(3)
    assert objects_after(40) - settled < 20


def test_save_takes_the_options_of_draw(tmp_path):
    puzzle = poolkit.load("bumper-pool")
    options = {"crop": "R1C1 R4C4", "marks": [Label("R3C3", "here")], "digits": {"R2C2": 3}, "title": "Mine"}
    direct = save(puzzle, tmp_path / "direct.png", **options)
    assert direct.read_bytes() == save(draw(puzzle, **options), tmp_path / "drawn.png").read_bytes()
    [shot] = Table().trace("R6C6", "SE", "centre", 3)
    with Image.open(save(shot, tmp_path / "near.gif", crop="R6C6 R8C9")) as near:
        assert near.n_frames > 2
        assert near.height < near.width * 1.2
    with pytest.warns(UserWarning, match="already drawn"):
        save(draw(puzzle), tmp_path / "late.png", crop="R1C1 R4C4")


def test_a_list_makes_a_deck_but_shots_alone_stay_a_fan(tmp_path):
    shots = Table().shots("R4C7", "W")[:3]

    def pages(things):
        return save(things, tmp_path / "deck.pdf").read_bytes().count(b"/Type /Page ")

    assert pages([rule_card("bumper, diagonally"), shots[0], shots, poolkit.load("snooker")]) == 4
    assert pages([shot] for shot in shots) == 3
    assert pages(shots) == 1
