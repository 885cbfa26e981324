"""An author's own guide."""

from random import Random

import pytest
from known import case, guide_of
from matplotlib.figure import Figure
from PIL import Image

import poolkit
from poolkit import Guide, PuzzleError
from poolkit.grid import CELLS, Cell, grid_of
from poolkit.pictures import Label, Trail
from poolkit.publish import write_figures
from poolkit.publish.story import story


@pytest.fixture
def mine():
    return Guide(poolkit.load("bumper-pool"))


def test_a_claim_keeps_its_words_and_what_it_needed_stays_known(mine):
    mine.chapter("The break-in")
    beat = mine.claim("R6C6<>1", "Both landings share a column.")
    assert (beat.kind, beat.text, beat.removed) == ("claim", "Both landings share a column.", [((6, 6), 1)])
    assert "two 1s in column 7" in beat.deductions[-1].text
    assert beat.leap == "A small step: 1 deduction besides singles."
    assert sum(isinstance(mark, Trail) for mark in beat.scene().marks) == 2
    far = mine.claim("r1c4 = 5")
    assert far.text == "R1C4 is 5."
    assert {((1, 4), 5), ((6, 6), 3)} <= set(far.placed)
    assert far.leap.startswith("A big leap")
    assert mine.claim("R1C5!=5").leap == "It is known already."
    assert mine.finish() is mine
    assert (mine.outcome, mine.chapters[0].title, poolkit.certify(mine)) == ("solved", "The break-in", [])


@pytest.mark.parametrize("name", ["bumper-008-medium", "snooker-008-medium", "snooker-002-medium"])
def test_any_true_claim_is_accepted_and_certified(name):
    rng, guide = Random(name), Guide(case(name))
    truth = grid_of(poolkit.solve(guide.puzzle).solution)
    for cell in rng.sample(CELLS, 4):
        guide.claim(rng.choice([f"{cell}={truth[cell]}", f"{cell}<>{truth[cell] % 9 + 1}"]))
    assert poolkit.certify(guide.finish()) == []
    assert guide.board().grid == truth


@pytest.mark.parametrize(
    ("claim", "reason"),
    [
        ("R6C6=1", "R6C6=1 is false.* two 1s in column 7"),
        ("R6C6<>3", "(?s)R6C6<>3 is false.*R6C6"),
        ("R1C1=4", "Row 1 has its 4, on R1C7"),
        ("R1C7=5", "R1C7 is given as 4"),
        ("R6C6", "not a claim"),
        ("R0C1=5", "R0C1"),
        ("R1C1=10", "not a digit"),
        ("pink=R4C3", "not a claim"),
    ],
)
def test_a_false_claim_is_refused_with_the_reason(mine, claim, reason):
    with pytest.raises(PuzzleError, match=reason):
        mine.claim(claim)
    assert len(mine) == 0


def test_a_claim_must_hold_in_every_solution_and_there_must_be_one():
    loose = case("bumper-007-loose")
    cell, digits = next(pair for pair in poolkit.true_candidates(loose).items() if len(pair[1]) > 1)
    for sign in ("=", "<>"):
        with pytest.raises(PuzzleError, match=r"is undecided\. The puzzle has several solutions"):
            Guide(loose).claim(f"{cell}{sign}{min(digits)}")
    with pytest.raises(PuzzleError, match="no solution"):
        Guide(case("bumper-007-broken")).claim("R1C1=1")


def test_it_offers_next_beats(mine):
    offers = mine.offers()
    assert offers[0].to_dict() == guide_of("bumper-pool")[0].to_dict()
    assert len({offer.after for offer in offers}) == 3
    assert len(mine) == 0
    assert mine.add(offers[1], "Mine.").text == "Mine."
    with pytest.raises(PuzzleError, match="offers"):
        mine.add(offers[0])
    assert poolkit.certify(mine.finish()) == []
    assert mine.offers() == []


def test_an_authors_words_stay_text_in_a_notebook(mine):
    mine.chapter("<i>One</i>")
    mine.claim("R6C6<>1", "<b>own</b> & $1 {{ 2 }}")
    page = mine._repr_mimebundle_()["text/html"]
    assert "&lt;b&gt;own&lt;/b&gt; &amp; $1 {{ 2 }}" in page
    assert "<i>" not in page
    assert mine.board().digits(Cell(6, 6))[0] == 2


@pytest.mark.parametrize("name", ["bumper-pool-easy", "bumper-pool", "snooker-easy"])
def test_offers_can_be_taken_one_after_another(name):
    guide = Guide(poolkit.load(name))
    for n in range(5):
        guide.add(guide.offers()[-(n % 2)])
    assert (guide.finish().outcome, poolkit.certify(guide)) == ("solved", [])


def test_the_next_beat_of_another_guide_can_be_added():
    theirs = guide_of("snooker")
    mine = Guide(theirs.puzzle)
    assert mine.add(theirs[0]).text == theirs[0].text
    assert poolkit.certify(mine.finish()) == []


def test_any_note_can_be_claimed_and_several_at_once():
    guide = Guide(poolkit.load("snooker"))
    for claim in ("pink=R4C3", "opening=brown blue<>R8C7", "path=R4C3-R4C4-R2C4", "order=LMH", "collects=R8C1"):
        guide.claim(claim)
    for claim in ("path=R7C7 path<>R3C9", "R6C6=134 R7C7<>3"):
        guide.claim(claim)
    notes = [note for beat in guide.finish() for note in beat.notes]
    assert notes.count("pink=R4C3") == notes.count("order=LMH") == 1
    assert poolkit.certify(guide) == []


@pytest.mark.parametrize(
    ("claim", "reason"),
    [
        ("pink=R2C4", "is false"),
        ("order=HML", "is false"),
        ("order=LLL", "not a band order"),
        ("collects=R1C1", "no pocket"),
        ("path=R4C3-R5C4", "not in line"),
        ("path=R6C3-R6C4", "R6C4 is not open"),
        ("path=R4C3,R4C4", "one thing at a time"),
    ],
)
def test_a_wrong_note_is_refused(claim, reason):
    with pytest.raises(PuzzleError, match=reason):
        Guide(poolkit.load("snooker")).claim(claim)


def test_a_claims_title_gives_nothing_away_and_each_step_gets_a_picture(mine):
    beat = mine.claim("R6C6=3")
    assert beat.heading == "1. R6C6"
    captions = [plate.scene.caption for plate in story(mine, "all").plates if plate.name.startswith("beat")]
    assert captions == [*(step.text for step in beat.steps), "R6C6 is 3."]
    assert len(beat.steps) >= 3
    proof = story(mine).plates[-2].under
    assert [plate.scene.caption for plate in proof[: len(beat.steps)]] == [step.text for step in beat.steps]


def test_a_beat_can_be_reworded_and_the_last_taken_back(mine):
    mine.claim("R6C6<>1", "First words.", title="Two arrows", marks=[Label("R5C7", "here")])
    beat = mine.reword(1, "Second words.", crop="R4C5 R8C9")
    assert (mine[0], beat.heading, beat.text) == (beat, "1. Two arrows", "Second words.")
    assert Label(Cell(5, 7), "here") in beat.scene().marks
    with pytest.raises(PuzzleError, match="no beat 2"):
        mine.reword(2, "Words.")
    last = mine.finish()[-1]
    assert (mine.take_back(), mine.outcome) == (last, "stalled")
    assert (mine.finish().outcome, mine[0], poolkit.certify(mine)) == ("solved", beat, [])
    with pytest.raises(PuzzleError, match="no beat to take back"):
        Guide(mine.puzzle).take_back()


def test_a_claim_on_a_finished_guide_says_so(mine):
    with pytest.warns(UserWarning, match="This guide is finished"):
        mine.finish().claim("R6C6=3")


def test_the_write_up_uses_an_authors_crop_and_figure(mine, tmp_path):
    mine.claim("R6C6<>1", crop="R5C6 R7C7")
    figure = Figure((4, 2), facecolor="blue")
    figure.add_axes((0, 0.5, 1, 0.5), facecolor="red")
    mine.claim("R6C6=3", title="My <b>drawing</b>", figure=figure)
    write_figures(mine, tmp_path, format="pdf")
    cropped, drawn = (Image.open(tmp_path / f"post/chapter-0{n}.png").convert("RGB") for n in (1, 2))
    assert cropped.height < 500  # a whole board is 720
    assert [*drawn.getpixel((400, 100)), *drawn.getpixel((400, 300))] == pytest.approx([255, 0, 0, 0, 0, 255], abs=2)
    assert not any(plate.is_link for plate in story(mine, 2).plates)
    assert "2. My &lt;b&gt;drawing&lt;/b&gt;" in (tmp_path / "post/post.html").read_text()
    with pytest.raises(PuzzleError, match="already drawn"):
        mine.reword(2, crop="R1C1 R2C2")


SETTERS_GUIDE = [
    ("Two shy balls", "pink=R2C4,R4C3 black=R2C2,R4C3,R4C7", "Pink and black can be potted only from rows 2 and 4."),
    (
        "Along the cushion",
        "green=R6C9,R7C9",
        "That uses up row 4's 8, and R3C9 is a dead end. Green is potted from below.",
    ),
    (
        "Seven rows",
        "pink=R4C3 black=R2C2",
        "Seven pots use every 8 on the table. So box 3 has its 8 in row 1, which settles box 1.",
    ),
    ("A leg found", "path=R4C3-R4C4-R2C4-R2C2", "Only the last leg can take the white line in row 2."),
    ("The other 8s", "yellow=R5C8 green=R7C9 blue=R8C4", "That leg keeps an 8 out of R3C4, and the rest is sudoku."),
    ("Brown twice", "opening=R3C6 brown=R6C5", "The white line in row 3 leads to yellow, so R3C6 opens."),
    ("Round the yellow", "path=R7C9-R7C6-R6C6-R6C5", "Green to brown must leave brown a way out."),
    ("The bands", "order=LMH", "R6C6 can't be middle, and black is a high digit in both box 5 and column 4."),
    ("Three cages", "collects=R8C1 collects=R8C5 collects=R2C9", "The other three can't match their pots."),
    ("Yellow and black", "R8C5=36", "They make 9 in the bottom pocket, and only 3 + 6 fits its cage."),
]


def test_a_setter_can_tell_snooker_in_ten_claims():
    guide = Guide(poolkit.load("snooker"))
    for title, claim, words in SETTERS_GUIDE:
        beat = guide.claim(claim, words, title=title)
        assert 1 <= len(beat.steps) <= 10
    told = [note for beat in guide.finish() for note in beat.notes]
    assert len(told) == len(set(told))  # nothing is proved again
    assert (guide.outcome, poolkit.certify(guide)) == ("solved", [])
