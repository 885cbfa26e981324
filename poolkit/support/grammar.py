"""Small pieces of English that every sentence needs."""

import re
from collections.abc import Iterable


def listed(things: Iterable[object], joiner: str = "and", most: int = 8) -> str:
    """'a, b and c'. A list of more than `most` ends in a count, and leaves the rest to the picture."""
    names = [str(thing) for thing in things]
    if len(names) > most:
        names[most - 1 :] = [f"{len(names) - most + 1} more"]
    return f"{', '.join(names[:-1])} {joiner} {names[-1]}" if len(names) > 1 else "".join(names)


def either(things: Iterable[object], most: int = 9) -> str:
    return listed(things, "or", most)


def written(digits: Iterable[int]) -> str:
    """'1245', as pencil marks are written."""
    return "".join(map(str, digits))


def counted(number: int, noun: str) -> str:
    return f"{number} {noun}" if number == 1 else f"{number} {noun}s"


def in_words(number: int) -> str:
    """For a small count, where a figure could be taken for a sudoku digit."""
    words = ["no", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine"]
    return words[number] if number < len(words) else str(number)


def a(digit: int) -> str:
    return f"an {digit}" if digit == 8 else f"a {digit}"


def capital(text: str) -> str:
    return text[:1].upper() + text[1:]


def running_on(sentence: str) -> str:
    """The sentence as it reads after an opening word: no capital, unless it starts with a cell or a name."""
    return sentence[0].lower() + sentence[1:] if re.match(r"(?!English)[A-Z][a-z ]", sentence) else sentence
