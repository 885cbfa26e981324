"""The looks. A theme holds colours only: shapes and dashes carry every meaning in all of them."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import lru_cache

from poolkit.errors import PuzzleError, quoted
from poolkit.support.grammar import either

# ink: (felt, light, greyscale)
_INKS = {
    "paper": ("#fbf8f1", "#ffffff", "#ffffff"),
    "words": ("#26211c", "#1d2430", "#000000"),
    "frame": ("#35231a", "#ffffff", "#ffffff"),
    "margin": ("#dcc7a4", "#5d6878", "#444444"),
    "floor": ("#403a38", "#edeff2", "#e2e2e2"),
    "felt": ("#14654a", "#eaf7ee", "#ffffff"),
    "bare": ("#14654a", "#ffffff", "#ffffff"),  # a grid with no table on it
    "rail": ("#85552b", "#d9bb96", "#b4b4b4"),
    "cell line": ("#ffffff30", "#1d243030", "#00000048"),
    "box line": ("#06130fe0", "#2b3442", "#000000"),
    "casing": ("#0a1f19", "#ffffff", "#ffffff"),  # edges a line, so that it shows on any ground
    "outline": ("#0a1f19", "#2b3442", "#000000"),
    "cage": ("#f4ecd8", "#2b3442", "#000000"),
    "hole": ("#060908", "#252b35", "#d8d8d8"),
    "hole rim": ("#b9975b", "#8d97a6", "#000000"),
    "bumper": ("#27454f", "#d9e2ec", "#e6e6e6"),
    "bumper rim": ("#9fb9c2", "#74879d", "#6a6a6a"),
    "pointer": ("#ffe9a8", "#1d2430", "#000000"),
    "red": ("#bf2630", "#c9323a", "#c2c2c2"),
    "white": ("#fbf7ea", "#ffffff", "#ffffff"),
    "yellow": ("#f7cf35", "#fbdc55", "#f2f2f2"),
    "green": ("#52c46b", "#62c97e", "#cfcfcf"),
    "brown": ("#7e4a21", "#87522a", "#686868"),
    "blue": ("#1f5fd0", "#2563cf", "#505050"),
    "pink": ("#f7a3c0", "#f9b4cc", "#e0e0e0"),
    "black": ("#17171b", "#17171b", "#1c1c1c"),
    "white line": ("#f4f4ec", "#ffffff", "#ffffff"),
    "renban": ("#7d55a8", "#e2cbf3", "#d4d4d4"),
    "entropic": ("#b0653c", "#f8c9a0", "#a2a2a2"),
    "neutral": ("#68787a", "#c5ccd6", "#c8c8c8"),
    "focus": ("#ffd43b", "#e8a200", "#000000"),
    "evidence": ("#8fdcff", "#2b7fd9", "#555555"),
    "blocker": ("#ff8272", "#d92d3a", "#000000"),
    "focus wash": ("#ffe0664d", "#ffd43b66", "#00000014"),
    "evidence wash": ("#6cc4ff4a", "#4da3ff36", "#00000024"),
    "blocker wash": ("#d0202066", "#ff5a5a2b", "#00000008"),
    "works": ("#14804a", "#14804a", "#000000"),
    "fails": ("#d0111f", "#d0111f", "#000000"),
    "count works": ("#12a150", "#14804a", "#000000"),
    "count fails": ("#d0111f", "#d0111f", "#ffffff"),
    "count rim": ("#ffffff", "#ffffff", "#000000"),
    "dot rim": ("#f4ecd8", "#2b3442", "#000000"),
    "aside": ("#ffffff", "#ffffff", "#ffffff"),
    "strip crossed": ("#fbe3df", "#ffe9e6", "#ececec"),
    "aside heading": ("#efe7d6", "#edeff2", "#e8e8e8"),
    "aside line": ("#cfc4ae", "#c5ccd6", "#a0a0a0"),
    "aside faint": ("#6f675e", "#667080", "#606060"),
    "chosen": ("#ffd43b", "#ffd43b", "#000000"),
    "struck": ("#d0111f", "#d0111f", "#000000"),
    "slash on dark": ("#ff9a8c", "#ffffff", "#ffffff"),
    "slash on light": ("#d0111f", "#d0111f", "#000000"),
    "chip": ("#fff1ec", "#ffe9e6", "#ececec"),
    "label": ("#fffaf0", "#1d2430", "#ffffff"),
    "centre": ("#ffe14d", "#1d2f6f", "#000000"),
    "left": ("#6fe3ff", "#0b84c6", "#000000"),
    "right": ("#ffa6dc", "#c2258a", "#000000"),
    "route": ("#b06a12", "#fbc98f", "#c4c4c4"),
    "pot": ("#ffd9f1", "#a01f78", "#000000"),
    "inked": ("#6f7a35", "#efdcba", "#dedede"),  # a leg that was found earlier
    "ghost": ("#9fc7b6", "#8d97a6", "#8a8a8a"),
    "arrow": ("#ffffff", "#1d2430", "#000000"),
    "given on dark": ("#ffffff", "#ffffff", "#ffffff"),
    "given on light": ("#14181f", "#14181f", "#000000"),
    "digit on dark": ("#c4f0ff", "#e0f1ff", "#ffffff"),
    "digit on light": ("#1558c0", "#1558c0", "#3c3c3c"),
    "supposed on dark": ("#ffd0fb", "#ffe3fc", "#ffffff"),
    "supposed on light": ("#8e24aa", "#8e24aa", "#3c3c3c"),
    "pencil on dark": ("#e2f0e8", "#ffffff", "#ffffff"),
    "faint on dark": ("#a9c9bb", "#ffffff", "#e6e6e6"),
    "faint on light": ("#6b727b", "#7c8592", "#707070"),
    "pencil on light": ("#333c48", "#414b5a", "#2e2e2e"),
}
# For dark pages: the felt look, on slate.
_DARK = {
    **{"paper": "#14171c", "words": "#e8eaee", "frame": "#14171c", "margin": "#9aa4b2", "floor": "#1d2128"},
    **{"felt": "#173a32", "bare": "#20262e", "box line": "#8b96a5", "cell line": "#ffffff26", "rail": "#6b4a2c"},
    **{"works": "#5fd694", "fails": "#ff7a70", "aside": "#1d2128", "aside heading": "#2b313b"},
    **{
        "aside line": "#454e5b",
        "strip crossed": "#3a2426",
        "aside faint": "#9aa4b2",
        "outline": "#05080a",
        "black": "#050506",
        "inked": "#47502f",
    },
}
# As puzzle sites draw: black on white, with colour only where a rule or an argument needs it.
_PLAIN = {
    **{"words": "#000000", "floor": "#ffffff", "felt": "#ffffff", "box line": "#000000", "cell line": "#00000090"},
    **{"rail": "#bcbcbc", "bumper": "#e4e4e4", "bumper rim": "#8a8a8a", "hole": "#bdbdbd", "hole rim": "#000000"},
    **{"outline": "#000000", "cage": "#000000", "pointer": "#000000", "red": "#f59a9a", "given on light": "#000000"},
}


@dataclass(frozen=True)
class Theme:
    name: str
    inks: Mapping[str, str]

    def __getitem__(self, ink: str) -> str:
        """One of the theme's inks, else any matplotlib colour, else a neutral one."""
        if ink in self.inks or not (colour := colour_of(ink)):
            return self.inks.get(ink, self.inks["neutral"])
        return mixed("#000000", "#ffffff", lightness(colour)) if self.name == "greyscale" else colour

    def on(self, ground: str, kind: str = "given") -> str:
        """The colour in which a given, digit or pencil mark reads on this ground."""
        return self.inks[f"{kind} on {'dark' if lightness(ground) < 0.53 else 'light'}"]


_FELT, _LIGHT, _GREY = ({ink: colours[n] for ink, colours in _INKS.items()} for n in range(3))
_LOOKS = {"felt": _FELT, "light": _LIGHT, "dark": _FELT | _DARK, "plain": _LIGHT | _PLAIN, "greyscale": _GREY}
THEMES = {name: Theme(name, inks) for name, inks in _LOOKS.items()}


def theme_of(name: str) -> Theme:
    spelling = str(name).lower().replace("gray", "grey")
    if theme := THEMES.get("greyscale" if spelling in ("grey", "print") else spelling):
        return theme
    raise PuzzleError(f"{quoted(name)} is not a theme: write {either(THEMES)}.")


def colour_of(name: str) -> str | None:
    """A writer's own colour, as #rrggbb."""
    from matplotlib.colors import is_color_like, to_hex

    return to_hex(name) if is_color_like(name) else None


@lru_cache(512)
def mixed(colour: str, other: str, share: float) -> str:
    pairs = zip(bytes.fromhex(colour[1:7]), bytes.fromhex(other[1:7]), strict=True)
    return "#" + bytes(round(a + (b - a) * share) for a, b in pairs).hex()


@lru_cache(512)
def lightness(colour: str) -> float:
    red, green, blue = bytes.fromhex(colour[1:7])
    return (0.299 * red + 0.587 * green + 0.114 * blue) / 255
