"""Snooker's rules, as a link states them."""


def in_words(exactly_three: bool) -> str:
    return (
        "Snooker (rules invented by Tobias Brixner). The table is the green rectangle, with six grey pockets. The "
        "balls are givens: yellow 2, green 3, brown 4, blue 5, pink 6 and black 7. Make seven pots: any one ball, "
        "which goes back on its spot, then 2, 3, 4, 5, 6 and 7.\n"
        "Each pot is made from a different cue cell, which holds an 8, lies on the table and is neither a pocket nor "
        "a given. The centres of cue cell, ball and pocket lie on one line, at any slope, with the ball between. "
        "Other balls do not block, and of two pockets in line the nearer takes the ball.\n"
        "One orthogonal path starts on the first cue cell, visits the others in order and ends on the last. It turns "
        "at most twice between one cue cell and the next. It stays on the table, avoids pockets and givens, uses no "
        "cell twice, and takes in every step of every white line.\n"
        "After each cue cell, the digits on the path run through the bands 123, 456 and 79 in one repeating order, "
        "which is the same every time and starts afresh at each cue cell.\n"
        f"In {'exactly' if exactly_three else 'at least'} three of the cages round the pockets, the digits add "
        "up to the balls potted in that pocket. A ball potted there twice counts twice."
    )
