"""A guide's chapters: what they say, what they show, and how an author edits them."""

import re

import pytest
from known import ANSWERS, case, guide_of, slow_unless

import poolkit
from poolkit import PuzzleError
from poolkit.grid import CELLS, PEERS, Cell
from poolkit.pictures.scene import Band, Label, Shade, Stop, Trail
from poolkit.reasoning.legend import key

FLAGSHIPS = ["bumper-pool", "snooker"]
SOLVED = [name for name, answer in ANSWERS.items() if answer["status"] == "unique"]
EVERY = [*FLAGSHIPS, *(slow_unless("002" in name, name) for name in SOLVED)]
SUPPOSED = re.compile(r"Suppose|If |would|could")
STATED = re.compile(r"(?:So|so|sudoku,) (R\dC\d) is (\d)[.,]|put an? (\d) on (R\dC\d)")


def titles(guide):
    return [chapter.title for chapter in guide.chapters]


def chapter_with(name, words):
    [chapter] = [chapter for chapter in guide_of(name).chapters if words in chapter.text]
    return chapter


def every_mark(scene):
    return [*scene.marks, *(mark for inset in scene.insets for mark in inset.marks)]


@pytest.mark.parametrize("name", EVERY)
def test_a_chapter_is_a_title_a_paragraph_and_a_figure(name):
    guide = guide_of(name)
    assert [beat for chapter in guide.chapters for beat in chapter.beats] == list(guide)
    assert len(set(titles(guide))) == len(guide.chapters)
    assert guide.break_in.title.startswith("The break-in")
    assert "hard" in name or 6 <= len(guide.chapters) <= 12
    for chapter in guide.chapters:
        assert re.fullmatch(r"[A-Z][^{}_\[\]]+\.", chapter.text), chapter.text
        assert not re.search(r"  | [,.;]|None|\ba 8|as shown|crossed|as listed", chapter.text), chapter.text
        assert 5 <= len(chapter.text.split()) <= 130
        assert len(chapter.scene().insets) <= 6


@pytest.mark.parametrize("name", EVERY)
def test_what_a_chapter_states_or_writes_in_is_true(name):
    guide = guide_of(name)
    solution = dict(zip(CELLS, map(int, poolkit.solve(guide.puzzle).solution), strict=True))
    for chapter in guide.chapters:
        flat = SUPPOSED.split(chapter.text)[0] + chapter.text.rpartition("But now")[2].partition(". ")[2]
        for cell, digit, put, stop in STATED.findall(flat):
            assert solution[Cell.of(cell or stop)] == int(digit or put), chapter.text
        scene = chapter.scene()
        assert all(solution[cell] == digit for cell, digit in scene.digits.items() if cell not in scene.supposed)


def boards_of(chapter):
    scene = chapter.scene()
    return [scene, *(inset.board.marked(*inset.marks) for inset in scene.insets if inset.board)]


@pytest.mark.parametrize("name", EVERY)
def test_a_board_shows_one_moment(name):
    for chapter in guide_of(name).chapters:
        for board in boards_of(chapter):
            maybes = {mark.cell for mark in board.marks if isinstance(mark, Label) and mark.text == "perhaps"}
            assert maybes.isdisjoint(board.digits), chapter.title
            letters = {(mark.cell, mark.letter) for mark in board.marks if isinstance(mark, Band)}
            assert len(letters) == len(dict(letters)), chapter.title
            live = set(board.used or ()).difference(board.struck)
            sure = {cell: digit for cell, digit in board.digits.items() if cell not in board.supposed}
            for cell, digit in (mark for mark in live if mark.cell not in board.digits):
                assert digit not in (sure.get(peer) for peer in PEERS[cell]), chapter.title


def test_a_cage_that_fails_only_inside_a_case_has_a_question_mark():
    chapter = chapter_with("snooker-pure", "Suppose the cage")
    tags = {(str(mark.cell), mark.text) for mark in chapter.scene().marks if isinstance(mark, Label)}
    assert {("R5C8", "✓?"), ("R5C2", "✗?"), ("R9C8", "✗")} <= tags


def test_the_keys_sample_shots_are_drawn_and_leave_their_houses():
    scene = key()
    shots = [mark for mark in scene.marks if isinstance(mark, Trail)]
    assert [shot.cells[-1] for shot in shots] == [mark.cell for mark in scene.marks if isinstance(mark, Stop)]
    assert [shot.cells[0].sees(shot.cells[-1]) for shot in shots] == [False, False]


def test_bumper_pool_follows_one_thread_at_a_time():
    first, second, third, *_ = guide_of("bumper-pool").chapters
    assert "R8C7 must be at least 6, R4C3 at least 3, and R3C4 and R6C9 at least 2" in first.text
    assert second.title == "The break-in: R6C6 must be 3"
    assert all("R6C6" in beat.title for beat in second.beats)
    assert second.text.endswith("to put a 3 on R7C7.")
    assert third.title == "R6C9 must be 9"


def test_a_what_if_is_one_board_with_its_links_numbered():
    crux = chapter_with("bumper-pool", "Suppose")
    scene = crux.scene()
    numbers = {str(mark.cell): mark.text for mark in scene.marks if isinstance(mark, Label)}
    assert crux.title == "The crux: what if R4C3 is 4?"
    assert numbers == {"R4C3": "suppose", "R7C3": "(1)", "R2C4": "(2)", "R6C3": "(3)", "R6C4": "(4)"}
    assert "(4) R6C4 has no digit left" in crux.text
    assert scene.insets == ()


def test_snooker_tells_its_potting_lines_once_and_has_its_news():
    guide = guide_of("snooker")
    assert len(guide.chapters[0].beats) == 7
    assert len(guide.chapters[0].scene().insets) == 5
    assert chapter_with("snooker", "brown is potted twice")
    scene = chapter_with("snooker", "That completes the path").scene()
    numbers = {mark.text: mark.cell for mark in scene.marks if isinstance(mark, Label) and mark.text.isdigit()}
    [frame] = poolkit.solve(guide.puzzle).plays
    assert [numbers[str(n)] for n in range(1, 8)] == [pot.cue for pot in frame.pots]


def test_a_path_is_finished_though_no_digit_needs_it():
    guide = guide_of("snooker-002-medium")
    assert not guide[-1].before.marks_left
    assert "That completes the path" in guide.chapters[-1].text


def test_a_story_with_no_solution_says_so_and_concludes_no_digit():
    text = guide_of("bumper-007-broken").chapters[-1].text
    assert text.endswith("So the puzzle has no solution.")
    assert "So R" not in text


def test_an_empty_guide_has_no_chapters():
    guide = poolkit.Guide(case("snooker"))
    assert (guide.chapters, guide.break_in) == ([], None)


# An author's edits


@pytest.fixture
def mine():
    guide = poolkit.Guide(case("bumper-pool"))
    for beat in guide_of("bumper-pool"):
        guide.add(beat)
    return guide


def test_retelling_changes_one_chapter_and_keeps_what_is_left_out(mine):
    before = mine.chapters
    mine.retell(2, "My words.", title="iPhone <b>", marks=[Shade("R1C1")])
    chapter = mine.retell(2, crop="R1C1 R5C5")
    assert (chapter.title, chapter.text) == ("iPhone <b>", "My words.")
    assert Shade((Cell(1, 1),)) in chapter.scene().marks
    assert chapter.scene().crop
    assert mine.chapters[2:] == before[2:]
    assert "<b>" not in mine._repr_mimebundle_()["text/html"]


def test_joining_keeps_an_authors_words_and_splitting_undoes_it(mine):
    _, second, third, *rest = mine.chapters
    assert mine.join(2).beats == second.beats + third.beats
    assert mine.split(third.beats[0].number).text == third.text
    mine.retell(3, "Mine.")
    assert mine.join(2).text == f"{second.text} Mine."
    assert [chapter.beats for chapter in mine.chapters[2:]] == [chapter.beats for chapter in rest]


def test_a_reworded_beat_speaks_in_its_chapter(mine):
    beat = mine.chapters[1].beats[1]
    mine.reword(beat.number, "In my own words.")
    assert sum("In my own words." in chapter.text for chapter in mine.chapters) == 1


@pytest.mark.parametrize("edit", [lambda g: g.retell(0), lambda g: g.join(len(g.chapters)), lambda g: g.split(99)])
def test_a_number_that_is_not_there_is_refused(mine, edit):
    before = mine.chapters
    with pytest.raises(PuzzleError):
        edit(mine)
    assert mine.chapters == before


def test_a_claim_is_one_chapter_that_shows_its_argument():
    guide = poolkit.Guide(case("bumper-pool"))
    guide.claim("R6C6=3", "Only a 3 suits both arrows.", title="eBay's ball")
    chapter = guide.finish().chapters[0]
    assert (chapter.title, chapter.text, len(chapter.beats)) == ("eBay's ball", "Only a 3 suits both arrows.", 1)
    assert any(isinstance(mark, Trail) and mark.counts for mark in every_mark(chapter.scene()))


def test_running_a_claims_cell_again_rewords_it():
    guide = poolkit.Guide(case("bumper-pool"))
    for title, words in ("Start", "First try."), ("Opening", "Second try."):
        guide.chapter(title)
        guide.claim("R6C6<>1", words)
        guide.claim("R6C6=3")
    assert [(chapter.title, chapter.beats[0].text) for chapter in guide.chapters] == [
        ("Opening", "Second try."),
        ("R6C6", "R6C6 is 3."),
    ]


def test_the_latest_words_for_a_claim_are_published():
    guide = poolkit.Guide(case("bumper-pool"))
    guide.claim("R6C6<>1")
    assert guide.retell(1, "Retold.").text == guide.retell(1, None).text == "Retold."
    guide.claim("R6C6<>1", "Claimed again.")
    assert guide.chapters[0].text == "Claimed again."


@pytest.mark.parametrize(
    ("claim", "words"),
    [
        ("pink=R4C3,R2C4", "Pink is potted from R4C3 or R2C4."),
        ("path=R2C2-R2C4-R4C4-R4C3", "The path runs R4C3-R4C4-R2C4-R2C2."),
        ("opening=brown", "The opening pot is brown."),
        ("R1C5=2", "The board shows already that R1C5 is 2."),
    ],
)
def test_a_claims_default_words_are_true_and_run_the_path_forwards(claim, words):
    assert poolkit.Guide(case("snooker")).claim(claim).text == words
