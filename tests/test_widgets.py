"""The widgets' wiring, worked from Python. test_browser.py clicks them in JupyterLab."""

import gc
import json
import tracemalloc
from base64 import b64decode
from pathlib import Path
from random import Random

import ipywidgets
import pytest
from known import CASES
from test_third_variant import PUZZLE as DOUBLING

import poolkit
from poolkit import PuzzleError
from poolkit.board.lab import parts
from poolkit.bumper import Table
from poolkit.files import load_draft
from poolkit.grid import CELLS, Direction, grid_of, spelt
from poolkit.pictures.scene import Stop
from poolkit.snooker.pieces import ORDERS
from poolkit.solves.why_not import ask
from poolkit.widgets import Editor, Play, Quiz, ShotLab, SnookerLab, Stepper
from poolkit.writers import lzstring

BUMPER, SNOOKER = (poolkit.load(CASES / f"{kind}-003-easy.toml") for kind in ("bumper", "snooker"))
MAKERS = [ShotLab, Quiz, Editor, lambda: SnookerLab(SNOOKER), lambda: Stepper(BUMPER), lambda: Play(SNOOKER)]


@pytest.fixture(autouse=True)
def _in_an_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@pytest.fixture(scope="module")
def walk():
    return poolkit.explain(poolkit.load(CASES / "snooker-002-medium.toml"))


def control(widget, label):
    return next(part for part in parts(widget.widget) if getattr(part, "description", "") == label)


def state(widget):
    return json.loads(widget._board.state)


def send(widget, **event):
    """As the board would."""
    widget._receive(event)
    return press(widget)


def drag(widget, cells, way="E"):
    cells = cells.split()
    for n in range(2, len(cells) + 1):
        send(widget, type="drag", cells=cells[:n], way=way, done=False)
    return send(widget, type="drag", cells=cells, way=way, done=True)


def keys(widget, cell, *names):
    return [send(widget, type="key", key=name, cell=cell) for name in names][-1]


def press(widget, *labels):
    for label in labels:
        send(widget, type="click", cell=label) if label[1:2].isdigit() else control(widget, label).click()
    assert "Something went wrong" not in widget.text, widget.text
    return widget.text


def shown(widget):
    widget._repr_mimebundle_()
    return widget


def put(widget, **values):
    for label, value in values.items():
        control(widget, label.replace("_", " ")).value = value
    return press(widget)


@pytest.mark.parametrize("make", MAKERS)
def test_a_widget_shows_itself_with_a_small_still_and_closes_without_trace(make):
    before = len(ipywidgets.widgets.widget._instances)
    widget = make()
    data, metadata = widget._repr_mimebundle_()
    assert data["application/vnd.jupyter.widget-view+json"]["model_id"] == widget.widget.model_id
    assert b64decode(data["image/png"]).startswith(b"\x89PNG")
    assert len(data["image/png"]) < 80_000
    assert widget.scene().title in metadata["image/png"]["alt"]
    widget.close()
    assert len(ipywidgets.widgets.widget._instances) == before
    data, metadata = widget._repr_mimebundle_()
    assert set(data) == {"image/png", "text/plain"}
    assert "the widget is closed" in metadata["image/png"]["alt"]
    with pytest.raises(PuzzleError, match="is closed"):
        ipywidgets.VBox([widget.widget])


@pytest.mark.parametrize("make", MAKERS)
def test_no_button_breaks_a_widget(make):
    widget = make()
    for part in list(parts(widget.widget)):
        if isinstance(part, ipywidgets.Button):
            press(widget, part.description)


@pytest.mark.parametrize("make", [*MAKERS, lambda: Play(BUMPER), lambda: Editor(SNOOKER), lambda: ShotLab(BUMPER)])
@pytest.mark.slow
def test_no_run_of_moves_breaks_a_widget_and_kept_work_comes_back(make):
    rng, widget = Random(0), shown(make())
    choices = [part for part in parts(widget.widget) if isinstance(part, ipywidgets.ToggleButtons)]
    buttons = [part for part in parts(widget.widget) if isinstance(part, ipywidgets.Button)]
    buttons = [part for part in buttons if not part.description.startswith(("Check", "Save", "Replace"))]
    for _ in range(40):
        cells, live = [rng.choice(CELLS)], state(widget)
        for way in rng.choices(list(Direction), k=rng.randint(1, 4)):
            cells += [cell for cell in [cells[-1].step(way)] if cell in CELLS]
        press(widget, str(cells[0]))
        if live.get("drag"):
            drag(widget, spelt(cells), way)
        if live.get("keys"):
            keys(widget, str(cells[0]), rng.choice(live["keys"]))
        for choice in rng.sample(choices, min(len(choices), rng.random() < 0.3)):
            choice.index = rng.randrange(len(choice.options))
        rng.choice([part for part in buttons if not part.disabled and part.layout.display != "none"]).click()
        press(widget)
    if isinstance(widget, Play | Editor):
        again = shown(make())
        assert (again.draft == widget.draft) if isinstance(widget, Editor) else (again._now == widget._now)


@pytest.mark.parametrize(
    ("make", "reason"),
    [
        (lambda: ShotLab(start="R1C1"), "off the table"),
        (lambda: ShotLab(length=0), "1 to 9"),
        (lambda: ShotLab(aim="top"), "not an aim"),
        (lambda: ShotLab(at=3), "bare table"),
        (lambda: ShotLab(SNOOKER), "no BumperPool"),
        (lambda: SnookerLab(BUMPER), "no Snooker"),
        (lambda: SnookerLab(SNOOKER, ball="red"), "not a Snooker ball"),
        (lambda: SnookerLab(SNOOKER, digits={"R4C7": 9}), "gives a 2"),
        (lambda: Stepper(BUMPER, at=9999), "not a position"),
        (lambda: Stepper(Table()), "Cannot load"),
        (lambda: Quiz(table=BUMPER), "not a Table"),
        (lambda: Play(BUMPER, theme="neon"), "not a theme"),
        (lambda: Editor("missing.toml"), "no file"),
    ],
)
def test_bad_arguments_are_refused(make, reason):
    with pytest.raises(PuzzleError, match=reason):
        make()


def test_an_error_in_a_callback_is_shown_and_the_widget_lives_on(monkeypatch):
    stepper = Stepper(BUMPER).click("R1C1")
    monkeypatch.setattr("poolkit.solves.why_not._at_a_glance", lambda *_: 1 / 0)
    control(stepper, "5").click()
    assert "ZeroDivisionError" in state(stepper)["notice"]
    press(stepper, "Next")
    assert stepper.at == 1


def test_the_stepper_keeps_its_place_between_highlights_and_every_step(walk):
    folded = next(step for step in walk.highlights() if len(step.folded) > 2)
    stepper = Stepper(walk, at=folded.index + 1, highlights=True)
    assert stepper.step.text == folded.text
    put(stepper, Show="every step")
    assert stepper.at == folded.index + 1
    put(stepper, Show="highlights")
    press(stepper, "Next")
    put(stepper, Show="every step")
    assert stepper.step is walk[folded.index + len(folded.folded)]
    assert walk.ending in press(stepper, "Last", "Next")
    assert (stepper.at, control(stepper, "Step").value) == (len(walk), len(walk))


def test_the_stepper_visits_each_use_of_a_rule_even_a_folded_one(walk):
    stepper, uses = Stepper(walk, highlights=True), [step for step in walk if step.rule == "sudoku.naked-single"]
    put(stepper, Find="sudoku.naked-single")
    for step in [*uses, uses[0]]:
        press(stepper, "Next use")
        assert (stepper.at, stepper.step.text) == (step.index, step.text)


def test_the_stepper_opens_a_what_if_link_by_link(walk):
    step = next(step for step in walk if step.chain)
    stepper = Stepper(walk, at=step.index)
    seen = []
    while stepper.step is step:
        seen.append((stepper.scene().caption, stepper.scene().marks))
        press(stepper, "Next")
    links = [(link.text, link.scene().marks) for link in step.chain]
    assert [each for each in seen if each in links] == links


def test_a_figure_overwrites_only_the_file_that_was_confirmed():
    stepper = Stepper(BUMPER, at=3)
    for name in ("step-3.png", "other.png"):
        Path(name).write_text("mine")
    assert "already exists" in press(stepper, "R4C4", "Save figure")  # a chosen cell adds nothing to the figure
    put(stepper, File="other")
    assert "other.png already exists" in press(stepper, "Replace")
    assert {path.read_text() for path in Path().iterdir()} == {"mine"}
    press(stepper, "Replace")
    assert Path("other.png").read_bytes() == poolkit.pictures.save(stepper.walk[3], "same.png").read_bytes()
    assert Path("step-3.png").read_text() == "mine"
    put(stepper, File="nowhere/a.svg")
    assert "Cannot write" in press(stepper, "Save figure")


def test_a_rule_of_your_own_works_in_the_stepper_and_in_play():
    stepper, play = Stepper(DOUBLING), Play(DOUBLING)
    put(stepper, Find="double")
    assert "is twice" in press(stepper, "Next use")
    assert set(DOUBLING.scenery) <= set(stepper.scene().marks)
    press(play, *["Apply hint"] * 20)
    assert play.entries
    assert play.entries.items() <= stepper.walk.board().grid.items()


def test_hints_grow_stronger_and_end_with_the_next_move():
    play = Play(BUMPER)
    assert [f"Hint {n} of 3" in press(play, "Hint") for n in (1, 2, 3, 3)] == [True] * 4
    press(play, "R1C1", "9")
    assert "A mistake" in press(play, "Hint")
    press(play, "Apply hint")
    assert play.entries == {}
    press(play, "Undo")
    assert play.entries == {(1, 1): 9}


def test_the_quiz_scores_each_question_once():
    quiz = Quiz(3)
    slip, cells = next(iter(quiz.question.traps.items()))
    assert slip in quiz.click(min(cells)).text
    assert "answered" in press(quiz, str(min(quiz.question.answers)))
    press(quiz, "Next question")
    assert quiz.click(min(quiz.question.answers)).score == (1, 2)


def test_a_refused_choice_springs_back():
    solution = poolkit.solve(SNOOKER)
    frame = solution.plays[0]
    snooker = SnookerLab(SNOOKER, ball=frame.pots[0].colour, digits=solution.solution)
    snooker.click([frame.path[0], *(cell for leg in frame.legs for cell in (*leg.corners[1:], leg.cells[-1]))])
    assert snooker.frame == frame
    assert "(S6)" in put(snooker, Bands=type(frame.orders[0])(*frame.orders[0][::-1]))
    assert control(snooker, "Bands").value == ""


def test_the_editor_saves_its_own_file_freely_and_asks_about_any_other():
    path = Path("mine.toml")
    editor = Editor("snooker", path=path).click("R2C1 R8C9")
    assert "Saved" in press(editor, "Save", "Usual layout", "Save")
    reopened = shown(Editor(path))
    assert reopened.draft == editor.draft
    assert "Unfinished" in reopened.text
    assert "Saved" in press(reopened, "R1C1", "R9C9", "Save")
    assert "already exists" in press(editor, "Save")  # changed behind its back
    path.write_text(f"# my notes\n{path.read_text()}")
    assert "already exists" in press(Editor(path), "Save")
    assert "already exists" in press(Editor("bumper", path=path), "Save")
    assert path.read_text().startswith("# my notes")
    put(editor, File="notes.txt")
    assert ".toml" in press(editor, "Save")
    assert [one for one in Path().iterdir() if one.suffix != ".json"] == [path]


def test_the_editor_switches_readings_and_undoes_a_change_of_table():
    editor = Editor(BUMPER)
    put(editor, A_ball_may_stop_on_its_start=False, **{"Head-on English at a wall's bumper": False})
    assert "stop_on_start = false\nwall_bumper_english = false" in editor.draft.to_toml()
    put(editor, Table="snooker", Exactly_three_cages_match=True)
    assert load_draft(editor.draft.to_toml()).rules[-1].exactly_three
    press(editor, *["Undo"] * 4)
    assert (editor.puzzle, control(editor, "Table").value) == (BUMPER, "bumper")


def test_a_partial_import_shows_what_was_left_out():
    grid = '[{"value":5,"given":true}' + ",{}" * 8 + "]" + ("," + "[{}" + ",{}" * 8 + "]") * 8
    packed = lzstring.compress(f'{{"size":9,"grid":[{grid}],"thermometer":[{{"lines":[["R1C2","R1C3"]]}}]}}')
    editor = Editor(f"https://f-puzzles.com/?load={packed}")
    put(editor, Table="bumper")
    assert "thermometer" in editor.text
    assert editor.draft.givens == "5" + "." * 80


@pytest.mark.slow
def test_clicks_leave_nothing_behind():
    shots = ShotLab(compare=True)
    cells = ["R4C7", "R6C1", "R5C5", "R2C4"]
    press(shots, *cells * 3)
    models = len(ipywidgets.widgets.widget._instances)
    tracemalloc.start()
    press(shots, *cells * 3)
    gc.collect()
    before = tracemalloc.get_traced_memory()[0]
    press(shots, *cells * 10)
    gc.collect()
    grown = tracemalloc.get_traced_memory()[0] - before
    tracemalloc.stop()
    assert grown < 40 * len(shots._board.state) / 8  # Python's own caches take up to 60 kB, and then level off
    assert len(ipywidgets.widgets.widget._instances) == models


# The shot lab and the quiz


def test_a_drag_aims_or_moves_a_bumper_and_reset_undoes_both():
    shots = ShotLab()
    assert "R6C1 north-east" in drag(shots, "R6C1 R5C2", "NE")
    assert "has a bumper or a hole already" in drag(shots, "R4C5 R3C5")
    drag(shots, "R4C5 R4C4 R4C3")
    assert shots.table.bumpers ^ Table().bumpers == {(4, 5), (4, 3)}
    send(shots, type="zone", zone="left")
    assert "left English, 6 cells" in keys(shots, "R1C1", "6")
    [roll] = state(shots)["rolls"]
    assert roll["cells"] == [str(cell) for cell in (shots.shots[0].start, *shots.shots[0].path)]
    press(shots, "Reset")
    assert shots.scene() == ShotLab().scene()


@pytest.mark.parametrize(
    ("number", "shot", "end"),
    [
        ("3.4", "R4C7 W left 7", "R4C8"),
        ("3.4.4", "R4C7 E left 3", "R3C8"),
        ("4.2", "R6C9 S centre 9", "R7C9"),
        ("4.4", "R6C1 NE left 7", "R1C4"),
    ],
)
def test_a_clause_is_switched_off_and_on_again(number, shot, end):
    start, arrow, aim, length = shot.split()
    shots = ShotLab(start=start, arrow=arrow, aim=aim, length=int(length))
    shots._switches[number].value = False
    assert [str(shot.end) for shot in shots.shots if shot.legal] == [end]
    shots._switches[number].value = True
    assert shots.table == Table()


def test_the_quiz_takes_no_stray_click_as_an_answer_or_a_skip():
    quiz = Quiz(3)
    assert "off the table" in press(quiz, "R1C1")
    assert "Question 2." in press(quiz, "No legal shot", "Next question", "Next question")
    assert quiz.score == (0, 1)


# The Snooker lab


def test_a_drag_plays_a_leg_and_pots_where_it_ends():
    snooker = SnookerLab("snooker", ball="brown")
    drag(snooker, "R3C6 R3C7 R4C7")
    assert state(snooker)["dots"]
    for cell in state(snooker)["dots"]:
        assert cell == str(snooker.click(cell)._now.leg[-1])
        press(snooker, "Undo")
    assert "the yellow ball is a given (S4)" in press(snooker, "R6C7")
    drag(snooker, "R4C7 R5C7 R5C8")
    assert [(pot.colour, str(pot.cue)) for pot in snooker.frame.pots] == [("brown", "R3C6"), ("yellow", "R5C8")]
    press(snooker, "Undo", "Undo")
    assert (snooker.frame.pots, control(snooker, "Ball").value) == ((), "brown")


@pytest.mark.parametrize("name", ["snooker", "snooker-easy"])
def test_a_whole_frame_is_one_drag_and_no_legal_stretch_is_refused(name):
    solved = poolkit.solve(poolkit.load(name))
    frame = solved.plays[0]
    path = [str(cell) for cell in frame.path]
    snooker = SnookerLab(name, ball=frame.pots[0].colour, digits=solved.solution)
    for end in range(2, len(path) + 1):
        send(snooker, type="drag", cells=path[:end], way="E", done=end == len(path))
        assert snooker._now.path == frame.path[:end]
    assert snooker.frame == frame


def in_lesson_6():
    return SnookerLab("snooker-hard", ball="yellow").click("R8C3 R7C3 R7C6 R7C6")


def test_a_drag_that_pots_on_the_way_says_so_and_why():
    why = "With middle-low-high or high-low-middle, R5C9 would be low"
    with pytest.raises(PuzzleError, match=why):
        in_lesson_6().click("R5C6 R5C9 R4C9")
    snooker = in_lesson_6()
    drag(snooker, "R7C6 R6C6 R5C6 R5C7 R5C8 R5C9 R4C9")
    notice = state(snooker)["notice"]
    assert notice.startswith("On the way, this drag potted green from R5C8.")
    assert why in notice


def test_a_band_refusal_rules_out_just_the_orders_that_were_left():
    random, refusals = Random(1), 0
    start = in_lesson_6()._now
    for _ in range(60):
        now = start
        for cell in random.choices(sorted(now.table.free), k=40):
            try:
                now = now.to(cell)
            except PuzzleError as refusal:
                if "(S6)" in (words := str(refusal)):
                    refusals += len(now.orders) < len(ORDERS)
                    assert tuple(order for order in ORDERS if str(order) in words) == now.orders
    assert refusals


def test_letting_go_in_line_with_the_ball_where_no_8_can_be_is_no_fault():
    snooker = SnookerLab("snooker", ball="yellow")
    drag(snooker, "R5C6 R5C7 R5C8")
    assert (state(snooker)["notice"], len(snooker.frame.pots)) == ("", 1)
    assert "(S3)" in press(snooker, "Pot")


def test_with_english_off_comparing_aims_says_why_not():
    lab = ShotLab()
    control(lab, lab.clauses["3.4"]).value = False
    assert "needs clause 3.4" in put(lab, **{"Compare aims": True})


def test_the_quiz_counts_right_answers_in_a_row():
    quiz = Quiz(3)
    press(quiz, "No legal shot", "Next question")
    assert "Score: 1 of 2. Right in a row: 1." in quiz.click(min(quiz.question.answers)).text


# The stepper


def test_phrases_name_their_cells_and_every_pencil_mark_has_its_fate(walk):
    stepper = Stepper(walk, at=next(step.index for step in walk if step.rule == "sudoku.hidden-single"))
    [line] = state(stepper)["lines"]
    assert "".join(phrase["text"] for phrase in line) == stepper.step.text
    assert [str(stepper.step.placed[0].cell)] in [phrase.get("cells") for phrase in line]
    assert any(len(phrase.get("cells", ())) == 9 for phrase in line)
    tips = json.loads(stepper._board.tips)
    assert len(tips["marks"]) == 9 * (81 - len(walk.puzzle.fixed))
    when, why = tips["marks"][str(stepper.step.placed[0])]
    assert (when.endswith(f"at step {stepper.at}."), tips["texts"][why]) == (True, stepper.step.text)


def test_why_not_shows_a_later_board_only_when_asked():
    walk = poolkit.explain(poolkit.load(CASES / "bumper-004-hard.toml"))
    gone = (gone for step in walk[::-1] for gone in step.removed)
    cell, digit = next(one for one in gone if walk.why_not(*one, at=1).later)
    stepper = Stepper(walk, at=1).click(cell)
    assert "takes some work first" in keys(stepper, str(cell), str(digit))
    assert (stepper.at, stepper.scene().pencil) == (1, walk.board(1).scene().pencil)
    press(stepper, "Show that step")
    assert (cell, digit) in stepper.step.removed


def test_the_stepper_plays_a_guide_opens_a_beat_and_keeps_its_place_in_the_walk():
    guide = poolkit.guide(BUMPER)
    beat = next(beat for beat in guide[1:] if len(beat.deductions) > 1)
    stepper = Stepper(guide, at=beat.index)
    assert (stepper.step, beat.text in stepper.text) == (beat, True)
    assert f"beat {beat.number} of {len(guide)}" in stepper.text
    for n, step in enumerate(beat.deductions):
        assert step.text in press(stepper, "Skip cases" if n else "Open beat")
    press(stepper, "Skip cases", "Back")
    put(stepper, Show="every step")
    assert abs(len(stepper.step.before.grid) - len(beat.before.grid)) < 10
    put(stepper, Show="beats")
    assert stepper.scene() == Stepper(guide, at=beat.index).scene()
    last = guide.chapters[-1]
    assert last.title in put(stepper, Chapter=last.beats[0].index)
    assert guide.ending in press(stepper, "Last")


def test_the_stepper_goes_by_chapters_a_press_away_from_their_beats():
    guide = poolkit.guide(BUMPER)
    stepper = Stepper(guide)
    for chapter in guide.chapters:
        assert (stepper.chapter, stepper.step, chapter.text in stepper.text) == (chapter, chapter.beats[0], True)
        assert chapter.text in send(stepper, type="case", case=len(stepper.cases))
        press(stepper, "Next")
    assert (stepper.chapter, guide.ending in stepper.text) == (None, True)
    assert "nothing here" in press(stepper, "Open chapter")
    chapter = max(guide.chapters, key=lambda chapter: len(chapter.beats))
    assert chapter.text in put(stepper, Chapter=chapter.beats[0].index)
    assert chapter.beats[0].text in press(stepper, "Open chapter")
    assert chapter.beats[1].text in press(stepper, "Skip cases")
    assert chapter.text in put(stepper, Show="chapters")
    assert chapter.beats[1].text in put(stepper, Show="beats")


def test_why_not_in_a_chapter_gives_the_beat_that_takes_the_mark():
    guide = poolkit.guide(BUMPER)
    chapter = next(chapter for chapter in guide.chapters if any(beat.removed for beat in chapter.beats[1:]))
    beat = next(beat for beat in chapter.beats[1:] if beat.removed)
    cell, digit = beat.removed[0]
    stepper = Stepper(guide)
    put(stepper, Chapter=chapter.beats[0].index)
    assert ask(guide, cell, digit, beat.index).text in keys(stepper.click(cell), str(cell), str(digit))


def test_why_not_in_a_guide_starts_from_the_readers_board():
    guide = poolkit.guide(SNOOKER)
    stepper, solution = Stepper(guide, at=3), guide.board().grid
    for cell in list(solution)[::8]:
        for digit in range(1, 10):
            text = keys(stepper.click(cell) if not stepper._cell else stepper, str(cell), str(digit))
            assert (stepper._answer[1].verdict == "possible") == (digit == solution[cell]), text
            assert len(stepper.scene().digits) - len(stepper.scene().supposed) <= len(guide[3].scene().digits) + 1


def test_playing_goes_on_with_each_tick_and_a_pause_keeps_the_place(walk):
    stepper = Stepper(walk, at=4)
    press(stepper, "Play")
    tick = {"type": "tick", "turn": state(stepper)["turn"]}
    send(stepper, **tick)
    send(stepper, **tick)  # from a second view
    press(stepper, "Pause")
    assert (stepper.at, state(stepper)["tick"]) == (5, 0)


# Play


def test_a_few_pencil_marks_are_no_mistake_but_a_digit_rubbed_out_of_a_full_set_is():
    play, solution = Play(BUMPER), grid_of(poolkit.solve(BUMPER).solution)
    cell = min(set(solution) - set(BUMPER.fixed))
    play.click(cell)
    keys(play, str(cell), f"Shift+{solution[cell] % 9 + 1}")
    assert "Hint 1 of 3" in press(play, "Hint")
    press(play, "Erase", "Fill in pencil marks")
    keys(play, str(cell), f"Shift+{solution[cell]}")
    assert f"Check your pencil marks in {cell}" in press(play, "Hint")


def test_the_player_draws_and_rubs_out_a_path_and_marks_cue_cells():
    play = Play("snooker")
    put(play, Write="path")
    assert "is a given, the yellow ball" in drag(play, "R3C6 R3C7 R4C7 R5C7 R6C7")
    drag(play, "R5C7 R4C7")
    put(play, Write="cue cell")
    press(play, "R3C6")
    added = play.scene().marks[-3:]
    assert [mark[0] for mark in added] == [((3, 6), (3, 7)), ((3, 7), (4, 7)), (3, 6)]
    press(play, "Hint")
    assert set(added) <= set(play.scene().marks)


def test_the_player_tries_only_the_shots_that_their_board_allows():
    play, solution = Play(BUMPER), poolkit.solve(BUMPER)
    shot = next(shot for shot in solution.plays if shot.end not in (shot.start, *BUMPER.fixed))
    put(play, Write="shots")
    drag(play, f"{shot.start} {shot.path[0]}", shot.arrow)
    assert f"{shot.length} from {shot.start} {shot.arrow.word} can stop on" in keys(
        play, str(shot.start), str(shot.length)
    )
    assert Stop(shot.end, shot.length, True) in play.scene().marks
    put(play, Write="digit")
    assert "stop" not in press(play, str(shot.end), str(shot.length % 9 + 1))  # the trial goes with the next move
    put(play, Write="shots")
    drag(play, f"{shot.start} {shot.path[0]}", shot.arrow)
    assert f"stop on the {shot.length % 9 + 1} in {shot.end}" in keys(play, str(shot.start), str(shot.length))


# The editor


def test_undo_keeps_the_tool_and_a_lit_digit_chooses_the_given_tool():
    editor = Editor()
    put(editor, Tool="erase")
    press(editor, "1", "R1C1", "R1C2")
    put(editor, Tool="red ball")
    press(editor, "R5C5", "Undo", "Undo", "R4C4")
    assert (editor.draft.givens[:2], editor.draft.rules[0].cells()) == ("1.", ((4, 4),))


def test_a_click_with_the_given_tool_writes_nothing_until_a_digit_is_pressed():
    editor, cell = Editor(BUMPER), str(min(BUMPER.fixed))
    put(editor, Tool="given")
    press(editor, cell, "R1C1")
    assert editor.puzzle == BUMPER
    press(editor, "5")
    put(editor, Tool="erase")
    put(editor, Tool="given")
    press(editor, cell)
    assert editor.puzzle == BUMPER


def test_switching_table_away_and_back_loses_nothing():
    editor = Editor(BUMPER.without("English"), path="mine.toml")
    assert "Saved" in press(editor, "Save")
    assert "Differs from mine.toml" in put(editor, Table="none")
    put(editor, Table="snooker")
    assert "As in mine.toml" in put(editor, Table="bumper")
    assert editor.puzzle == BUMPER.without("English")


def test_a_sum_that_is_refused_is_named_until_it_is_mended():
    editor = Editor()
    put(editor, Tool="killer cage")
    drag(editor, "R1C1 R1C2")
    put(editor, Sum="99")
    assert "'99' is not a number from 1 to 45" in press(editor, "Finish", "R1C1")
    assert "99" not in keys(editor, "R1C1", "1", "0")
    assert "sum = 10" in editor.draft.to_toml()


def test_the_editor_refuses_a_name_that_is_both_a_file_and_a_game():
    Path("snooker").write_text(BUMPER.to_toml(), encoding="utf-8")
    with pytest.raises(PuzzleError, match=r"both a file here and a game\. Write '\./snooker'"):
        Editor("snooker")
    assert Editor("./snooker").puzzle == BUMPER
