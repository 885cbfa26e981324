"""No press may destroy the only copy of something."""

import json
import os
import shutil
from dataclasses import replace
from pathlib import Path
from random import Random

import pytest
from test_widgets import BUMPER, SNOOKER, control, drag, keys, press, put, send

import poolkit
from poolkit.board.kept import MOST_KEPT
from poolkit.bumper import Ball, BumperPool
from poolkit.files import load_draft
from poolkit.grid import CELLS, PEERS, grid_of
from poolkit.pictures.scene import Dot, Scene
from poolkit.snooker import Snooker
from poolkit.sudoku import Killer
from poolkit.widgets import Editor, Play

INPUTS = Path(__file__).parent / "inputs"
EMPTY_CELLS = [str(cell) for cell in CELLS if cell not in BUMPER.fixed]


@pytest.fixture(autouse=True)
def _in_an_empty_folder_with_no_verdicts(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr("poolkit.widgets.verdict.verdict", lambda *_: Scene())


def shown(widget):
    assert widget.widget
    return widget


def opening(widget, name):
    put(widget, File=name)
    return press(widget, "Open")


def write_two_puzzles():
    Path("a.toml").write_text(BUMPER.to_toml())
    Path("b.toml").write_text(SNOOKER.to_toml())


def files():
    return {path.name: path.read_bytes() for path in Path().iterdir()}


def undone(widget):
    """Each board that Undo brings back."""
    boards = []
    while "nothing to undo" not in press(widget, "Undo"):
        boards.append(widget.entries if isinstance(widget, Play) else widget.draft)
    return boards


# Work belongs to one puzzle, or one path


def test_play_keeps_work_from_the_first_move_on_the_page_and_picks_it_up_when_shown():
    play = shown(Play(SNOOKER)).click("R1C1")
    press(play, "R3C3", "Hint")
    assert not files()
    press(play, "5", "Fill in pencil marks")
    put(play, Write="path")
    drag(play, "R3C3 R3C4")
    assert len(files()) == 1
    assert Play(SNOOKER).entries == shown(Play(BUMPER)).entries == {}
    again = shown(Play(replace(SNOOKER, title="Renamed", rules=[rule.tidied() for rule in SNOOKER.rules])))
    assert replace(again._now, puzzle=SNOOKER) == play._now
    assert "Picked up your work" in again.text


def twin(puzzle, kind, change):
    rule = puzzle.rule(kind)
    return replace(puzzle, rules=[change(each) if each is rule else each for each in puzzle.rules])


def on_table(**changes):
    return twin(BUMPER, BumperPool, lambda game: replace(game, table=replace(game.table, **changes)))


def recoloured(game):
    swap = {"red": "white", "white": "red"}
    return replace(game, balls=[Ball(ball.cell, swap[ball.colour], ball.arrows) for ball in game.balls])


def recaged(game):
    first, *others = sorted(game.cages, key=len, reverse=True)
    return replace(game, cages=(tuple(cell for cell in first if cell in game.pockets), *others))


TWINS = {
    "cage": (SNOOKER, twin(SNOOKER, Snooker, recaged)),
    "table": (SNOOKER, twin(SNOOKER, Snooker, lambda game: replace(game, table=(CELLS[0], CELLS[-1])))),
    "three cages": (SNOOKER, twin(SNOOKER, Snooker, lambda game: replace(game, exactly_three=True))),
    "bumpers": (BUMPER, on_table(bumpers="R4C5")),
    "holes": (BUMPER, on_table(holes="R1C5")),
    "reading": (BUMPER, on_table(stop_on_start=False)),
    "colours": (BUMPER, twin(BUMPER, BumperPool, recoloured)),
    "clause": (BUMPER, BUMPER.without("4.2")),
    "arrow": (BUMPER, BUMPER.without(next(name for name in BUMPER.clues if name.startswith("arrow")))),
    "sum": tuple(poolkit.Puzzle(rules=[Killer("R1C1 R1C2", total)]) for total in (5, 6)),
}


@pytest.mark.parametrize("make", [Play, Editor])
@pytest.mark.parametrize("change", TWINS)
def test_twin_puzzles_share_no_work(make, change):
    one, other = TWINS[change]
    cell = str(min(set(CELLS) - set(one.fixed)))
    keys(shown(make(one)), cell, "Arrow", "1")
    before, widget = files(), shown(make(other))
    assert "Picked up" not in widget.text
    keys(widget, cell, "Arrow", "2")
    assert before.items() < files().items()


def test_a_corrected_puzzle_says_where_the_earlier_work_is():
    press(shown(Play(BUMPER)), "R1C1", "9")
    [name] = files()
    corrected = shown(Play(on_table(holes="R1C5")))
    assert (corrected.entries, name in corrected.text) == ({}, True)
    press(corrected, "R1C1", "8")
    assert name not in shown(Play(on_table(holes="R1C5"))).text
    assert name not in shown(Play(SNOOKER)).text


def test_a_path_is_the_same_however_it_is_spelt_and_wherever_its_folder_goes(tmp_path, monkeypatch):
    (tmp_path / "here").mkdir()
    monkeypatch.chdir("here")
    editor = shown(Editor(path="mine.toml"))
    press(editor, "R4C5", "Save", "R5C5")
    monkeypatch.chdir((tmp_path / "here").rename(tmp_path / "there"))
    again = shown(Editor("snooker", path=Path("mine.toml").resolve()))
    assert again.draft == editor.draft
    assert "Saved" in press(again, "Save")


def test_two_widgets_share_one_history_and_one_file():
    first = shown(Play(BUMPER))
    second = shown(Play(BUMPER))
    press(first, "R1C1", "9", "8")
    assert "another cell or notebook" in press(second, "R1C1", "7")
    assert "another cell or notebook" in press(first, "6")
    assert "another cell" not in press(first, "5")
    assert [board.get((1, 1)) for board in undone(shown(Play(BUMPER)))] == [6, 7, 8, 9, None]
    assert len(files()) == 1


def test_running_a_lesson_again_shows_the_work_and_not_the_starter():
    def lesson():
        return shown(Editor("bumper", path="mine.toml").click("R4C5 R6C5"))

    editor = lesson()
    assert not files()
    press(editor, "R3C3", "Save", "R4C4")
    assert lesson().draft == editor.draft
    assert "Saved" in press(lesson(), "Save")
    press(editor, "R5C5")
    Path("mine.toml").write_text(SNOOKER.to_toml())  # edited by hand
    os.utime("mine.toml", (2**31 - 99,) * 2)
    assert lesson().puzzle == SNOOKER
    assert undone(lesson())[0] == editor.draft
    for path in Path().glob("*.json"):
        path.unlink()
    editor = lesson()
    assert editor.puzzle == SNOOKER
    assert "already exists" in press(editor, "Start afresh", "Save")
    assert "R4C5" not in editor.draft.to_toml()
    press(editor, "Open")
    assert editor.puzzle == SNOOKER


# Its history is kept with it


def test_undo_and_redo_outlive_a_restart_and_a_stray_move_after_many_undos():
    play = shown(Play(BUMPER))
    for cell in EMPTY_CELLS[:12]:
        press(play, cell, "5")
    done = play.entries
    press(play, *["Undo"] * 12, "6")
    again = shown(Play(BUMPER))
    assert again.entries == play.entries
    press(again, *["Redo"] * 12)
    assert (again.entries, len(files())) == (done, 1)
    assert "Undo brings back" in press(again, "Start afresh")
    assert undone(shown(Play(BUMPER)))[0] == done


def test_undo_after_open_goes_back_to_the_earlier_puzzle_and_its_own_file():
    write_two_puzzles()
    opening(shown(Editor("a.toml")), "b.toml")
    editor = shown(Editor("a.toml"))
    assert (editor.puzzle, control(editor, "File").value) == (SNOOKER, "b.toml")
    assert "Saved a.toml" in press(editor, "Undo", "Save", "Replace")
    assert "Saved b.toml" in press(editor, "Redo", "Save", "Replace")
    assert (poolkit.load("a.toml"), poolkit.load("b.toml")) == (BUMPER, SNOOKER)


def test_a_new_name_holds_through_undo_and_a_restart():
    editor = shown(Editor())
    press(editor, "R4C5", "R5C5")
    put(editor, File="mine")
    press(editor, "Save", "Undo")
    assert "Saved mine.toml" in press(shown(Editor()), "Save", "Replace")


@pytest.mark.parametrize("path", [None, "mine.toml"])
def test_a_draft_begun_afresh_asks_before_it_replaces_the_last_one(path):
    editor = shown(Editor(path=path))
    press(editor, "R4C5", "Save")
    assert "already exists" in press(editor, "Start afresh", "R5C5", "Save")
    assert "Saved" in press(editor, "Undo", "Undo", "R6C5", "Save")


@pytest.mark.parametrize("restart", [False, True])
def test_save_asks_about_what_another_editor_of_the_same_work_saved(restart):
    first = shown(Editor(path="mine.toml"))
    press(first, "R4C5", "Save")
    second = shown(Editor(path="mine.toml"))
    assert "Saved" in press(first, "R5C5", "Save")
    press(second, "R6C5")
    second = shown(Editor(path="mine.toml")) if restart else second
    assert "would lose 1 bumper" in press(second, "Save")


@pytest.mark.parametrize("table", ["bumper", "none"])
def test_another_tables_draft_asks_before_it_replaces_the_saved_one(table):
    editor = shown(Editor(SNOOKER, path="mine.toml"))
    press(editor, "Save")
    put(editor, Table=table)
    assert "its Snooker table" in press(editor, "Save")
    assert poolkit.load("mine.toml") == SNOOKER


@pytest.mark.parametrize("undo", [[], ["Undo"]])
@pytest.mark.parametrize(
    "make",
    [lambda: Editor(poolkit.load("a.toml")), lambda: Editor("a.toml"), lambda: Editor(path="a.toml")],
    ids=["loaded", "file", "path"],
)
def test_moves_since_a_save_follow_the_saved_puzzle_to_its_next_editor(make, undo):
    write_two_puzzles()
    editor = shown(Editor(poolkit.load("a.toml")))
    put(editor, File="a.toml")
    press(editor, "9", "R1C1", "Save", "Replace", *undo, "6", "R1C2")
    again = shown(make())
    assert "Redo brings back those changes" in again.text
    assert again.puzzle == poolkit.load("a.toml")
    press(again, "Redo")
    assert again.draft.to_toml() == editor.draft.to_toml()
    assert "Redo brings back" not in shown(make()).text
    assert "Redo brings back" not in shown(Editor("a.toml", path="c.toml")).text


def test_every_move_since_a_save_follows_it_and_a_later_fresh_start_does_not():
    editor, drafts = shown(Editor()), []
    press(editor, "R4C5", "Save")
    for cell in ("R5C5", "R6C5"):
        press(editor, cell)
        drafts.append(editor.draft.to_toml())
    press(editor, "Start afresh", "R3C3")
    again = shown(Editor("puzzle.toml"))
    for draft in drafts:
        press(again, "Redo")
        assert again.draft.to_toml() == draft
    assert "nothing to redo" in press(again, "Redo")


@pytest.mark.parametrize(
    "make",
    [
        lambda: Editor(replace(BUMPER, title="Renamed")),
        lambda: Editor(on_table(holes="R1C5")),
        lambda: Editor("a.toml"),
    ],
    ids=["title", "clues", "file"],
)
def test_an_editor_of_another_version_says_where_the_earlier_work_is(make):
    write_two_puzzles()
    editor = shown(Editor(BUMPER))
    press(editor, "9", "R1C1")
    [path] = Path().glob("*.json")
    again = shown(make())
    assert f"Put {path.name} under File" in again.text
    opening(again, path.name)
    assert again.draft.to_toml() == editor.draft.to_toml()
    assert "earlier work" not in shown(make()).text + shown(Editor(SNOOKER)).text


def test_an_empty_table_is_no_version_of_other_work():
    press(shown(Editor(path="a.toml")), "R4C5")
    assert "earlier work" not in shown(Editor(path="b.toml")).text


def test_a_title_is_kept_letter_by_letter_and_undone_at_once():
    editor = shown(Editor())
    assert control(editor, "Title").continuous_update
    for typed in ("M", "My", "My "):
        put(editor, Title=typed)
    again = shown(Editor())
    assert again.draft.title.strip() == "My"
    assert [draft.title for draft in undone(again)] == [""]


def test_a_sum_is_kept_digit_by_digit_and_undone_at_once():
    editor = shown(Editor())
    put(editor, Tool="killer cage")
    drag(editor, "R1C1 R1C2")
    assert control(editor, "Sum").continuous_update
    for typed in ("1", "12"):
        put(editor, Sum=typed)
    again = shown(Editor())
    assert Killer("R1C1 R1C2", 12) in again.draft.rules
    assert Killer("R1C1 R1C2", None) in undone(again)[0].rules


def test_a_grid_is_kept_as_it_is_typed_and_is_said_to_be_off_the_board_until_it_is_whole():
    editor = shown(Editor(path="mine.toml"))
    assert control(editor, "Givens").continuous_update
    put(editor, Givens=BUMPER.givens[:80])
    assert "this one has 80" in send(editor, type="commit")
    put(editor, Table="none")
    assert "so Save omits it" in press(editor, "Save")
    put(editor, Givens="1" * 9999)
    assert "too long" in editor.text
    again = shown(Editor(path="mine.toml"))
    put(again, Givens="")
    press(again, "Undo")
    assert control(again, "Givens").value == BUMPER.givens[:80]
    put(again, Givens=BUMPER.givens)
    assert "Save omits" not in send(again, type="commit")
    assert (again.draft.givens, control(again, "Givens").value) == (BUMPER.givens, "")


def dither(widget):
    """More moves than the history holds."""
    keys(widget, EMPTY_CELLS[1], "Arrow", *"12345678")


@pytest.mark.parametrize("restart", [False, True])
@pytest.mark.parametrize("away", ["Start afresh", "another widget"])
def test_a_board_that_was_left_outlasts_any_number_of_moves(away, restart, monkeypatch):
    monkeypatch.setattr("poolkit.board.history.DEPTH", 3)
    first, second = shown(Play(BUMPER)), shown(Play(BUMPER))
    press(first, "R1C1", "8", "9")
    play = first if away == "Start afresh" else second
    press(play, *(["Start afresh"] if play is first else ["R1C1", "7"]))
    dither(shown(Play(BUMPER)) if restart else play)
    boards = undone(shown(Play(BUMPER)))
    assert (len(boards), boards[-1]) == (4, {(1, 1): 9})


def test_a_draft_that_was_left_lasts_through_a_save_under_a_new_name(monkeypatch):
    monkeypatch.setattr("poolkit.board.history.DEPTH", 3)
    editor = shown(Editor())
    press(editor, "R4C5")
    left = editor.draft.to_toml()
    press(editor, "Start afresh", "Save")
    dither(editor)
    assert undone(shown(Editor()))[-1].to_toml() == left


def test_redo_always_reaches_the_furthest_board(monkeypatch):
    monkeypatch.setattr("poolkit.board.history.DEPTH", 3)
    play = shown(Play(BUMPER))
    press(play, "R1C1", "9", "Undo")
    dither(play)
    press(play, *["Undo"] * 3, EMPTY_CELLS[2], "5", *["Redo"] * 9)
    assert play.entries == {(1, 1): 9}


def test_a_history_too_long_for_its_file_keeps_the_latest_boards(monkeypatch):
    monkeypatch.setattr("poolkit.board.kept.MOST_KEPT", 1300)
    play = shown(Play(BUMPER))
    press(play, "R1C1", *"123456789")
    assert [board[1, 1] for board in undone(shown(Play(BUMPER)))] == [8, 7]


# Files that are not this widget's to write


@pytest.mark.parametrize("make", [lambda: Play(BUMPER), Editor], ids=["play", "editor"])
@pytest.mark.parametrize(
    ("spoil", "why"),
    [
        (lambda data: data[:40], "It is damaged"),
        (lambda data: b"\xff\xfe\xfd", "It is damaged"),
        (lambda data: data.replace(b'"digits"', b'"x"').replace(b'"drafts"', b'"x"'), "It is damaged"),
        (lambda data: data.replace(b'"done": [', b'"done": [1,'), "Part of"),
        (lambda data: b'{"mine": 1}', "It is not a poolkit"),
        (lambda data: data.replace(b'"format": 2', b'"format": 3'), "Its format is 3"),
        (lambda data: data.replace(b'"owner": "', b'"owner": "x'), "another puzzle"),
        (lambda data: b"[" * 999_999, "It is damaged"),
        (lambda data: data + b" " * MOST_KEPT, "too large"),
    ],
)
def test_a_damaged_or_foreign_file_is_named_and_left_alone(make, spoil, why):
    press(shown(make()), "9", "R1C1", "9")
    [path] = Path().iterdir()
    path.write_bytes(spoilt := spoil(path.read_bytes()))
    widget = shown(make())
    assert (path.name in widget.text, why in widget.text) == (True, True)
    press(widget, "8", "R1C1", "7")
    assert (path.read_bytes(), len(files())) == (spoilt, 2)
    assert widget._work.kept.fields(shown(make())._now) == widget._work.kept.fields(widget._now)


def test_a_read_only_file_of_kept_work_is_picked_up_and_left_alone():
    press(shown(Play(BUMPER)), "R1C1", "9")
    [path] = Path().iterdir()
    path.chmod(0o444)
    data = path.read_bytes()
    press(shown(Play(BUMPER)), "R1C1", "8")
    assert (path.read_bytes(), undone(shown(Play(BUMPER)))) == (data, [{(1, 1): 9}, {}])


@pytest.mark.parametrize("make", [lambda: Play(BUMPER), Editor], ids=["play", "editor"])
def test_work_that_cannot_be_kept_says_so_and_is_not_cleared(make, tmp_path, monkeypatch):
    (tmp_path / "gone").mkdir()
    monkeypatch.chdir(tmp_path / "gone")
    widget = make()
    monkeypatch.chdir(tmp_path)
    (tmp_path / "gone").rmdir()
    write_two_puzzles()
    assert "Your work is not being kept" in keys(widget, "R1C1", "Arrow", "9")
    work = widget._now
    assert "The board stays as it is" in press(widget, "Start afresh")
    assert isinstance(widget, Play) or "The board stays as it is" in opening(widget, "a.toml")
    assert widget._now == work


# Files that releases have kept


def released(name):
    [path] = (INPUTS / "kept").glob(f"{name}-*")
    return Path(shutil.copy(path, "."))


def test_format_1_opens_whole_with_its_notes_as_the_players_own_and_is_never_written():
    path = released("snooker-first-bands")
    data, play = path.read_bytes(), shown(Play("snooker-bands"))
    fields = json.loads(data)
    assert play.entries == grid_of(fields["digits"])
    assert {str(cell): "".join(map(str, marks)) for cell, marks in play.scene().pencil.items()} == fields["pencil"]
    assert len(play._now.waiting) == 3
    dots = {mark.tag: str(mark.cell) for mark in play.scene().marks if isinstance(mark, Dot) and mark.sure}
    assert dots == {"1st": "R7C6", "Y": "R5C8", "Br": "R4C5", "Bl": "R2C4", "P": "R6C3", "Bk": "R8C2"}
    assert "mistake" not in press(play, "Hint")
    press(play, "Apply hint", "Start afresh")
    assert (path.read_bytes(), shown(Play("snooker-bands")).entries) == (data, {})


def test_a_twins_notes_in_format_1_are_a_mistake_and_no_reason():
    path = released("snooker-first-bands")
    path.write_text(json.dumps(json.loads(path.read_text()) | {"learnt": ["green=R4C9"]}))
    assert "green is potted from R4C9, but that is wrong" in press(shown(Play("snooker-bands")), "Hint")


@pytest.mark.parametrize(
    ("name", "change"),
    [
        ("snooker-easy", {"learnt": ["mauve=R1C1"]}),
        ("snooker-easy", {"notes": [["cue cell", "R3C3 R3C4", 0]]}),
        ("snooker-easy", {"notes": [["dots", "R3C3", 9]]}),
        ("snooker-easy", {"notes": [["path", "R3C3 R5C5", 0]]}),
        ("snooker-easy", {"notes": [["quill", "R3C3", 0]]}),
        ("snooker-easy", {"pencil": {"R1C1": "12"}}),
        ("bumper-pool-easy", {"notes": [["shots", "R1C1 R1C2", 0]]}),
        ("bumper-pool-easy", {"notes": [["shots", "", float("inf")]]}),
    ],
)
def test_a_malformed_note_is_found_on_opening(name, change):
    path = released(name)
    path.write_text(json.dumps(json.loads(path.read_text()) | change))
    play = shown(Play(name))
    assert f"{path.name} cannot be opened" in play.text
    assert "Hint 1 of 3" in press(play, "Hint")


def test_work_that_format_1_set_aside_is_an_undo_away():
    path = released("snooker-easy")
    earlier = path.with_name(path.name.replace(".play", "-2.play"))
    earlier.write_text(path.read_text().replace('"9..', '"7..'))
    os.utime(earlier, (1, 1))
    play = shown(Play("snooker-easy"))
    assert [play.entries, *undone(play)] == [{(1, 1): 9}, {(1, 1): 7}, {}]


def test_an_editor_of_format_1_saves_to_its_own_path():
    write_two_puzzles()
    path = released("mine")
    fields = json.loads(path.read_text()) | {"saved": ["a.toml", BUMPER.to_toml()]}
    path.write_text(json.dumps(fields))
    before, editor = files(), shown(Editor("a.toml", path="mine.toml"))
    assert "Saved mine.toml" in press(editor, "Save")
    assert [Path("mine.toml").read_text()] == fields["drafts"]
    assert before.items() < files().items()


@pytest.mark.parametrize(
    ("make", "name"),
    [
        (lambda: Play("snooker-easy"), "snooker-easy-a3e47d76.play.json"),
        (lambda: Play("bumper-pool"), "bumper-pool-fd7dda59.play.json"),
        (lambda: Editor("snooker"), "snooker-b634c016.editor.json"),
        (lambda: Editor(path="mine.toml"), "mine-fbd77efd.editor.json"),
    ],
)
def test_the_names_by_which_kept_work_is_found_stay_the_same(make, name):
    keys(shown(make()), "R1C1", "Arrow", "9")
    assert list(files()) == [name]


# Save


def test_save_goes_to_the_path_and_never_to_the_source():
    write_two_puzzles()
    press(shown(Editor("a.toml", path="c.toml")), "5", "R1C1")
    editor = shown(Editor("a.toml", path="c.toml"))
    assert "Saved c.toml" in press(editor, "6", "R1C1", "Save")
    assert poolkit.load("a.toml") == BUMPER


def test_save_asks_about_a_file_that_it_only_opened_or_that_is_read_only():
    write_two_puzzles()
    editor = shown(Editor("a.toml"))
    assert "already exists" in press(editor, "5", "R1C1", "Save")
    assert "Saved" in press(editor, "Replace", "6", "R1C1", "Save")
    Path("a.toml").chmod(0o444)
    assert "is read-only" in press(editor, "7", "R1C1", "Save")
    assert load_draft("a.toml").givens[0] == "6"


def test_save_asks_once_undo_cannot_bring_its_own_file_back(monkeypatch):
    monkeypatch.setattr("poolkit.board.history.DEPTH", 2)
    editor = shown(Editor(path="mine.toml"))
    assert "Saved" in press(editor, "R4C5", "Save", "R5C5", "Save")
    assert "would lose 1 bumper" in press(editor, "R4C5", "R3C3", "R4C4", "Save")


def test_each_table_keeps_its_whole_draft_even_over_a_restart():
    editor = shown(Editor(BUMPER, path="mine.toml"))
    press(editor, "Save")
    put(editor, Table="snooker", Givens=SNOOKER.givens, Title="Another", Tool="erase")
    send(editor, type="commit")
    press(editor, "R1C7")
    snooker = editor.draft
    put(editor, Table="bumper")
    assert "Saved" in press(editor, "Save")
    assert poolkit.load("mine.toml") == BUMPER
    editor = shown(Editor(BUMPER, path="mine.toml"))
    put(editor, Table="snooker")
    assert editor.draft == snooker


def test_the_question_says_what_would_be_lost_and_holds_only_for_that():
    path = Path("mine.toml")
    path.write_text(f"# my notes\n{BUMPER.to_toml()}")
    editor = shown(Editor("snooker"))
    put(editor, File="mine.toml")
    givens = len(grid_of(BUMPER.givens))
    assert f"its Bumper Pool table, {givens} givens, 1 renban line and its comments" in press(editor, "Save")
    assert control(editor, "Replace").layout.display is None
    press(editor, "5", "R5C5")
    assert control(editor, "Replace").layout.display == "none"
    press(editor, "Save")
    path.write_text("a letter")
    assert "the 8 bytes that it holds" in press(editor, "Replace")
    assert "Saved" in press(editor, "Replace")


# Pencil marks


def test_filling_in_leaves_the_players_own_marks():
    play, cell = shown(Play(BUMPER)).click("R1C1"), "R1C1"
    keys(play, cell, "Shift+1", "Shift+2")
    assert "Your own marks in R1C1 stay" in press(play, "Fill in pencil marks")
    assert (play.scene().pencil[1, 1], len(play.scene().pencil)) == ((1, 2), len(EMPTY_CELLS))


@pytest.mark.parametrize(("jotted", "left"), [("15", (1, 2)), ("5", (1, 2)), ("1", (1,)), ("12", (1, 2))])
def test_a_hint_that_crosses_out_a_jotted_mark_writes_all_that_is_left(jotted, left):
    play = shown(Play("bumper-pool-easy")).click("R7C3")
    keys(play, "R7C3", *(f"Shift+{digit}" for digit in jotted))
    press(play, "Apply hint")
    assert play.scene().pencil[7, 3] == left


@pytest.mark.parametrize("puzzle", [BUMPER, SNOOKER], ids=["bumper", "snooker"])
def test_hints_leave_the_true_digit_in_each_jotted_cell_that_they_change(puzzle):
    rng, play, solution = Random(0), Play(puzzle), grid_of(poolkit.solve(puzzle).solution)
    for cell in sorted(set(CELLS) - set(puzzle.fixed)):
        keys(play.click(cell), str(cell), *(f"Shift+{digit}" for digit in rng.sample(range(1, 10), 2)))
    while not play._now.solved:
        before = play._now
        press(play, "Apply hint")
        assert play._now != before
        changed = {cell: marks for cell, marks in play._now.pencil.items() if marks != before.pencil[cell]}
        assert all(solution[cell] in marks for cell, marks in changed.items())


@pytest.mark.parametrize("restart", ["no", "yes", "with a file that lists no waiting marks"])
def test_marks_that_went_for_a_wrong_digit_come_back_with_its_rubbing_out(restart):
    solution, play = grid_of(poolkit.solve(BUMPER).solution), shown(Play(BUMPER))
    press(play, "Fill in pencil marks")
    full = play.scene().pencil
    cell = next(cell for cell in sorted(full) if len(full[cell]) > 2)
    wrong = next(digit for digit in full[cell] if digit != solution[cell])
    far = next(other for other in sorted(full) if other not in {cell, *PEERS[cell]} and len(full[other]) > 1)
    out = next(digit for digit in full[far] if digit != solution[far])
    keys(play.click(far), str(far), f"Shift+{out}")
    marks = play.scene().pencil
    press(play, str(cell), str(wrong), "Fill in pencil marks")
    if "file" in restart:
        [path] = Path().iterdir()
        fields = json.loads(path.read_text())
        del fields["done"][-1]["waiting"]
        path.write_text(json.dumps(fields))
    play = play if restart == "no" else shown(Play(BUMPER))
    assert "mistake" not in press(play, str(cell), "Erase", "Hint")
    press(play, "Fill in pencil marks")
    assert play.scene().pencil == marks


# The rule itself


def as_kept(widget, boards):
    """Each board's entries, or its draft on each table."""
    fields = map(widget._work.kept.fields, boards)
    return {json.dumps(each.get("drafts", each)) for each in fields}


def random_press(rng, widget):
    """Make one press, and return its label."""
    common = ["cell"] * 5 + ["Undo"] * 4 + ["Redo", "Start afresh"]
    own = (
        ["Save", "Save", "Save", "Replace", "Table", "Open"] if isinstance(widget, Editor) else ["Fill in pencil marks"]
    )
    label = rng.choice(common + own)
    names = sorted(path.name for path in Path().iterdir())
    if label == "cell":
        cell = rng.choice(EMPTY_CELLS[:4])
        keys(widget, cell, "Arrow", rng.choice(["1", "2", "Delete"]))
    elif label == "Table":
        put(widget, Table=rng.choice(["bumper", "snooker", "none"]))
    elif label == "Open":
        opening(widget, rng.choice(names or ["missing.toml"]))
    elif label != "Replace" or control(widget, label).layout.display != "none":
        if label == "Save" and rng.random() < 0.3:
            put(widget, File=rng.choice(["a.toml", "b.toml", "c.toml"]))
        press(widget, label)
    return label


@pytest.mark.parametrize("seed", range(int(os.environ.get("POOLKIT_SEEDS", "2"))))
@pytest.mark.parametrize("make", [lambda: Play(BUMPER), lambda: Editor(path="a.toml")], ids=["play", "editor"])
def test_every_board_outlives_a_restart_and_no_file_is_replaced_unasked(make, seed):
    rng, widgets = Random(seed), [shown(make()), shown(make())]
    write_two_puzzles()
    made, written = set(), {}
    for _ in range(100):
        widget = rng.choice(widgets)
        before, asked, board = files(), widget.text, as_kept(widget, [widget._now])
        label = random_press(rng, widget)
        if as_kept(widget, [widget._now]) != board:
            made |= as_kept(widget, [widget._now])
        for name, data in files().items():
            answered = label == "Replace" and f"{name} already exists" in asked
            if name.endswith(".toml") and (answered or data != before.get(name)):
                assert answered or before.get(name) == written.get(name), (label, name)
                written[name] = data
        if rng.random() < 0.1:
            before = files()
            widgets[rng.randrange(2)] = restarted = shown(make())
            assert files() == before
            assert made <= as_kept(restarted, restarted._work.boards)
    assert len(list(Path().glob("*.json"))) == 1
