"""An argument's cases, played one at a time: in the stepper, in the web page, and always in sight."""

from dataclasses import replace

import pytest
from jupyter_lab import JupyterLab
from known import guide_of, walk_of
from playwright.sync_api import expect
from test_widgets import keys, press, put, send, state

import poolkit
from poolkit.grid import Cell
from poolkit.pictures.layout import layout
from poolkit.pictures.scene import Trail
from poolkit.publish import write_figures
from poolkit.solves.cases import cases_of
from poolkit.widgets import Stepper

FLAGSHIPS = ("bumper-pool", "snooker")
HIDDEN = """(root, top, bottom) => {
    const shown = [...root.querySelectorAll("*")].filter(part => part.getBoundingClientRect().height);
    const scrolls = part => getComputedStyle(part).overflowY != "visible" && part.scrollHeight > part.clientHeight + 2;
    const outside = box => box.top < top - 1 || box.bottom > bottom + 1 || box.left < 0 || box.right > innerWidth;
    const parts = shown.filter(part => part.matches("p, h3, button, svg:not(svg svg), img"));
    const hidden = parts.filter(part => outside(part.getBoundingClientRect()));
    return [...hidden, ...shown.filter(part => part.matches("div") && scrolls(part))].map(part => part.textContent);
}"""
# With the widget's top at the top of the notebook, press Next to the end. Gives what was hidden, and the presses.
SWEEP = f"""async (root, room) => {{
    const words = root.querySelector(".pk-words"), hidden = [];
    const next = [...root.querySelectorAll("button")].find(button => button.textContent == "Next");
    let presses = 0;
    for (; !words.textContent.includes("The end"); presses++) {{
        const top = root.getBoundingClientRect().top, before = words.innerHTML;
        hidden.push(...({HIDDEN})(root, top, top + room));
        next.click();
        while (words.innerHTML == before) await new Promise(wake => setTimeout(wake, 5));
    }}
    return [hidden, presses];
}}"""


def paths(marks):
    return {mark.cells for mark in marks if isinstance(mark, Trail) and mark.counts}


def several_digits(guide):
    """A beat that crosses more than one digit off a ball, each by a shot of its own."""
    shots = (beat for beat in guide if beat.deductions[0].rule == "bumper.shot")
    return next(beat for beat in shots if len(beat.removed) > 1 and len(cases_of(beat)) > 1)


@pytest.mark.parametrize("name", [*FLAGSHIPS, "bumper-pool-hard"])
def test_the_cases_leave_out_no_shot_small_board_or_link(name):
    for beat in guide_of(name):
        scene, cases = beat.scene(), cases_of(beat)
        played = [case.scene for case in cases]
        assert not any(each.insets for each in played)
        for inset in scene.insets:
            shown = {mark for each in played for mark in each.marks}
            assert paths(inset.marks) <= paths(shown)
            assert paths(inset.marks) or set(inset.marks) <= shown
        links = [link for case in beat.chain for link in (case, *case.chain)]
        assert {link.text for link in links} <= {each.caption for each in played}


def test_each_ball_rolls_and_then_its_digit_is_crossed_off():
    guide = guide_of("bumper-pool")
    beat = several_digits(guide)
    stepper, crossed = Stepper(guide, at=beat.index), []
    for case in cases_of(beat):
        assert case.scene.caption in press(stepper, "Next")
        [roll], scene = state(stepper)["rolls"], stepper.scene()
        assert roll["cells"][-1] == str(max(paths(scene.marks), key=len)[-1])
        [strip], [early] = scene.jottings, case.before
        assert [early.rows[0][n] for _, n in early.struck] == crossed
        crossed = [strip.rows[0][n] for _, n in strip.struck]
    assert crossed == [str(digit) for _, digit in beat.removed]
    press(stepper, "Next")
    assert stepper.at == beat.index + 1
    assert case.scene.caption in press(stepper, "Back")
    assert beat.text in send(stepper, type="case", case=0)
    press(stepper, "Skip cases")
    assert stepper.at == beat.index + 1


def test_a_claim_plays_its_steps():
    mine = poolkit.Guide(poolkit.load("snooker"))
    claim = mine.claim("pink=R4C3")
    stepper = Stepper(mine, at=0)
    for step in claim.steps:
        assert step.text in press(stepper, "Next")


def test_going_to_every_step_and_back_keeps_the_place():
    guide = guide_of("snooker")
    stepper = Stepper(guide, at=0)
    for at in range(0, len(guide), 9):
        put(stepper, Step=at)
        put(stepper, Show="every step")
        assert abs(stepper.step.before.marks_left - guide[at].before.marks_left) < 300
        press(stepper, "Skip cases", "Next")
        put(stepper, Show="beats")
        assert stepper.at == at


def test_why_not_in_a_run_of_singles_gives_that_singles_reason_on_the_board_on_show():
    guide = guide_of("snooker")
    beat = next(beat for beat in guide if beat.kind == "routine" and len(beat.deductions) > 2)
    first, second, *_, last = (*beat.deductions, beat.deductions[-1])
    [(cell, digit)] = last.placed
    stepper = Stepper(guide, at=beat.index).click(cell)
    assert last.text in keys(stepper, str(cell), str(digit))
    assert first.text not in stepper.text
    [(cell, digit)] = first.placed
    assert second.text in press(stepper, "Open beat", "Next")
    assert f"{cell} can be {digit} before" in press(stepper, str(cell))
    assert f"in {cell} went at beat" in keys(stepper, str(cell), str(digit % 9 + 1))


def test_why_not_in_folded_steps_gives_the_step_that_takes_the_mark():
    walk = walk_of("snooker-002-medium")
    run = max(walk.highlights(), key=lambda step: len(step.folded))
    last = [step for step in run.folded if step.removed][-1]
    cell, digit = last.removed[0]
    stepper = Stepper(walk, at=run.index, highlights=True).click(cell)
    assert last.text in keys(stepper, str(cell), str(digit))


def test_with_all_pencil_marks_counts_and_crosses_stay_in_their_cells():
    parts = [*guide_of("bumper-pool"), *walk_of("bumper-003-easy")]
    scenes = [scene for part in parts for scene in (part.scene(), *(case.scene for case in cases_of(part)))]
    checked = 0
    for scene in (scene for scene in scenes if any(isinstance(mark, Trail) for mark in scene.marks)):
        for shape in layout(replace(scene, used=None))["shapes"]:
            if shape["kind"] == "disc" and shape["role"] in ("count", "cross"):
                cell = Cell.of(shape.get("cell") or shape["trail"].split()[-1])
                assert max(abs(shape["x"] - cell.column), abs(shape["y"] - cell.row)) < 0.45, scene.title
                checked += 1
    assert checked


@pytest.mark.slow
def test_no_beat_of_a_flagship_has_words_or_a_case_out_of_sight(browser, tmp_path):
    cells = [f"import poolkit\nStepper(poolkit.guide(poolkit.load({name!r}), progress=False))" for name in FLAGSHIPS]
    cells.append("ShotLab(start='R8C7', arrow='N', length='all')")
    with JupyterLab(tmp_path) as lab, lab.notebook(browser, cells) as notebook:
        room = notebook.page.locator(".jp-Notebook").bounding_box()["height"]
        for number, name in enumerate(FLAGSHIPS):
            stepper = notebook.widget(number)
            stepper.root.scroll_into_view_if_needed()
            assert stepper.root.evaluate(SWEEP, room) == [[], len(guide_of(name).chapters)]
            stepper.press("First")
            stepper.says("Chapter 1 of")
            stepper.press("Open chapter")
            stepper.says("beat 1 of")
            presses = sum(1 + len(cases_of(beat)) for beat in guide_of(name))
            assert stepper.root.evaluate(SWEEP, room) == [[], presses]

        pool, beat = notebook.widget(0), several_digits(guide_of("bumper-pool"))
        pool.press("First")
        pool.says("beat 1 of")
        for _ in range(beat.index):
            pool.root.get_by_role("slider").press("ArrowRight")
        pool.says(beat.text)
        pool.press(cases_of(beat)[-1].label)
        expect(pool.root.locator(".pk-ball")).to_be_visible()
        expect(pool.root.locator(".pk-asides svg:visible:not(.pk-early)")).to_have_count(1)
        expect(pool.root.locator(".pk-ball")).to_have_count(0)

        shots = notebook.widget(2)
        for width, height in ((1280, 720), (1024, 700)):
            notebook.page.set_viewport_size({"width": width, "height": height})
            shots.root.scroll_into_view_if_needed()
            room = notebook.page.locator(".jp-Notebook").bounding_box()["height"]
            top = shots.root.bounding_box()["y"]
            assert shots.root.evaluate(f"root => ({HIDDEN})(root, {top}, {top + room})") == []


@pytest.mark.slow
def test_the_web_page_plays_cases_on_a_phone_and_a_laptop(browser, tmp_path):
    guide = guide_of("bumper-pool")
    beats = [several_digits(guide), next(beat for beat in guide if beat.chain), max(guide, key=lambda b: len(b.text))]
    beats = list({beat.number: beat for beat in beats}.values())
    write_figures(guide, tmp_path, steps=[beat.number for beat in beats], format="png")
    for width, height in ((390, 664), (1280, 720)):
        with browser.new_context(viewport={"width": width, "height": height}, offline=True) as context:
            page, errors = context.new_page(), []
            page.on("pageerror", lambda error, errors=errors: errors.append(error))
            page.goto((tmp_path / "write-up.html").as_uri() + "#slides")
            slide = page.locator("section:visible")
            for beat in beats:
                for words in (beat.text, *(case.scene.caption for case in cases_of(beat))):
                    page.click("#next")
                    expect(slide.locator(".caption")).to_have_text(words)
                    expect(slide.locator(".board:visible")).to_have_count(1)
                    hidden = slide.evaluate(f"root => ({HIDDEN})(root, 0, innerHeight)")
                    assert hidden == [] or slide.locator("[data-cards=after]").count()  # a phone's slide may scroll
            page.select_option("select", beats[0].heading)
            slide.get_by_role("button").last.click()
            expect(slide.locator(".pk-ball")).to_be_visible()
            expect(slide.locator(".caption")).to_have_text(cases_of(beats[0])[-1].scene.caption)
            page.click("#mode")
            expect(page.locator(".board:visible")).to_have_count(len(beats) + 2)
            assert errors == []
