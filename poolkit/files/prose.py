"""A link's rule text. A rule may live only there, so each sentence must be one that the puzzle's clues explain.

This is a check of words, not of meaning. It errs toward refusing.
"""

import re
from collections.abc import Iterable
from typing import NamedTuple

from poolkit.rule import Rule
from poolkit.sudoku import Entropic, Killer, Renban


class Wording(NamedTuple):
    subject: str  # a pattern that finds a sentence about this rule
    words: str  # what such a sentence may say, besides the plain words


_LINE = "line along set thick colour coloured color colored "
WORDINGS: dict[type[Rule], Wording] = {
    Renban: Wording(
        "renban|line",
        _LINE + "renban purple pink magenta violet grey gray consecutive order sequence run form non necessarily "
        "arranged string group",
    ),
    Entropic: Wording(
        "entrop|line",
        _LINE + "entropic entropy peach orange beige gold golden three sequential consecutive successive adjacent "
        "neighbouring neighboring group run low middle mid medium high 2 4 5 6 7 8 123 456 789",
    ),
    Killer: Wording(
        "cage|killer",
        "killer cage caged sum add up total value clue small little top upper left hand corner dashed dotted shown "
        "show indicated indicate written provided equal marked outlined present some",
    ),
}
_PLAIN = frozenset(
    re.findall(
        r"\w+",
        """
    a all allowed also an and any appear applie apply are as at be block bold box boxe by can cannot cell classic
    column complete contain different digit distinct do doe each eg empty enter every exactly fill for from given
    grid ha have hold ie if in include inside into is it its may must nine no normal not number occur of on once one
    only or ordinary other outlined per place puzzle region regular repeat repeated repeating repetition row rule so
    solve square standard such sudoku that the their them there these thi through time to unique use usual when where
    which with within without x 1 3 9 3x3 9x9 enjoy fun good luck additionally bolded insert otherwise they would
""",
    )
)
# A sentence with other words is a rule if it has one of these, and otherwise a remark, such as a dedication.
_RULE_LIKE = re.compile(
    r"\b(digit|number|cell|row|column|box|region|grid|clue|given|value|rule|appl[yi]|must|cannot|repeat|sum|line|cage|"
    r"dot|circle|arrow|anti|knight|king|queen|diagonal|non|consecutive|adjacent|orthogonal|thermo|kropki|whisper|"
    r"sandwich|disjoint|windoku|odd\b|even\b|parity|fog|xv|negative|constraint|killer|renban|entrop|index|magic|"
    r"ziffer|zahl|zelle|feld|chiffre)"
)


def not_understood(text: str, rules: Iterable[Rule]) -> tuple[list[str], list[str]]:
    """The sentences that these rules do not explain: those that read like a rule, and the others."""
    wordings = [wording for kind, wording in WORDINGS.items() if any(isinstance(rule, kind) for rule in rules)]
    sentences = (part.strip(" \t\r-*\u2022") for part in re.split(r"(?<=[.!?])(?<!\.[a-z]\.) |\n", text))
    strange = [sentence for sentence in dict.fromkeys(sentences) if not _explained(sentence.lower(), wordings)]
    remarks = [sentence for sentence in strange if not _RULE_LIKE.search(sentence.lower())]
    return [sentence for sentence in strange if _RULE_LIKE.search(sentence.lower())], remarks


def _explained(sentence: str, wordings: list[Wording]) -> bool:
    sentence = re.sub("(can|won|(?<=[a-z])n)['\u2019]t", " not", sentence.replace("i.e.", "").replace("e.g.", ""))
    about = [wording for wording in wordings if re.search(wording.subject, sentence)]
    known = _PLAIN.union(*(wording.words.split() for wording in about))
    if any(word not in known and word.removesuffix("s") not in known for word in re.findall(r"\w+", sentence)):
        return False
    # The usual words can also undo a rule. Only an entropic line lets digits repeat.
    lets_repeat = re.search(r"\b(may|can|must) repeat|repeats? (are |is )?allowed", sentence)
    if lets_repeat and not re.search(r"\bno\b", sentence):
        return WORDINGS[Entropic] in about and not re.search("cage|renban|purple|pink", sentence)
    if about == [WORDINGS[Entropic]] and re.search(r"(not|no|non|without)[ -]repe", sentence):
        return False
    return not re.search(r"not (apply|sum|add|be consecutive)|(non|not)[ -]?consecutive", sentence)
