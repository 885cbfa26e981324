"""The looks. A theme holds colours only: shapes and dashes carry every meaning in all of them."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import lru_cache

from poolkit.errors import PuzzleError, quoted
from poolkit.support.grammar import either

LEAST_CONTRAST = 3.1  # of a line or letter with what is under it: 3 to 1, and a little for rounding

# ink: (felt, light, greyscale)
_INKS = {
    "paper": ("#fbf8f1", "#ffffff", "#ffffff"),
    "words": ("#26211c", "#1d2430", "#000000"),
    "frame": ("#35231a", "#ffffff", "#ffffff"),
    "margin": ("#dcc7a4", "#5d6878", "#444444"),
    "floor": ("#403a38", "#eef0f3", "#e8e8e8"),
    "felt": ("#115a42", "#f3faf4", "#ffffff"),
    "bare": ("#115a42", "#ffffff", "#ffffff"),  # a grid with no table on it
    "rail": ("#e6bf8a", "#3f7a5a", "#6e6e6e"),
    "cell line": ("#a9cdbe", "#747e89", "#747474"),
    "box line": ("#d5e8df", "#2b3442", "#000000"),
    "casing": ("#0a1f19", "#ffffff", "#ffffff"),  # edges a line, so that it shows on any ground
    "outline": ("#0a1f19", "#2b3442", "#000000"),
    "cage": ("#f4ecd8", "#2b3442", "#000000"),
    "hole": ("#060908", "#aab2bd", "#d8d8d8"),
    "hole rim": ("#e0c184", "#39414d", "#000000"),
    "bumper": ("#27454f", "#c9d6e4", "#e0e0e0"),
    "bumper rim": ("#c3d8df", "#44566b", "#4a4a4a"),
    "pointer": ("#ffe9a8", "#1d2430", "#000000"),
    "red": ("#bf2630", "#f7756c", "#c2c2c2"),
    "face": ("#ffe1dc", "#ffe1dc", "#ffffff"),  # of a red ball, under its pencil marks
    "white": ("#fbf7ea", "#ffffff", "#ffffff"),
    "yellow": ("#f7cf35", "#fbdc55", "#f2f2f2"),
    "green": ("#52c46b", "#62c97e", "#cfcfcf"),
    "brown": ("#7e4a21", "#87522a", "#686868"),
    "blue": ("#1f5fd0", "#2563cf", "#505050"),
    "pink": ("#f7a3c0", "#f9b4cc", "#e0e0e0"),
    "black": ("#17171b", "#17171b", "#1c1c1c"),
    "white line": ("#f4f4ec", "#ffffff", "#ffffff"),
    "renban": ("#5d3a86", "#eddff8", "#e0e0e0"),
    "entropic": ("#7d4020", "#fcdfc5", "#d0d0d0"),
    "neutral": ("#4b585a", "#dde2e9", "#dcdcdc"),
    "focus": ("#ffd43b", "#a86a00", "#000000"),
    "evidence": ("#8fdcff", "#2470c4", "#555555"),
    "blocker": ("#ffb0a4", "#cc2936", "#000000"),
    "focus wash": ("#5c6420", "#ffeea8", "#f0f0f0"),
    "evidence wash": ("#1b5d7d", "#d9ebfd", "#e0e0e0"),
    "blocker wash": ("#70352e", "#fde6e3", "#f4f4f4"),
    "band a": ("#54478c", "#e6dafa", "#f6f6f6"),
    "band b": ("#80501c", "#ffe2bd", "#eaeaea"),
    "band c": ("#0d6274", "#bdeee6", "#dedede"),
    "works": ("#14804a", "#14804a", "#000000"),
    "fails": ("#d0111f", "#c8101e", "#000000"),
    "stop works": ("#d3f5df", "#d3f5df", "#ffffff"),
    "stop fails": ("#ffffff", "#ffffff", "#ffffff"),
    "aside": ("#ffffff", "#ffffff", "#ffffff"),
    "strip crossed": ("#fbe3df", "#ffe9e6", "#ececec"),
    "aside heading": ("#efe7d6", "#edeff2", "#e8e8e8"),
    "aside line": ("#8c8270", "#7f8894", "#808080"),
    "aside faint": ("#6f675e", "#667080", "#606060"),
    "chosen": ("#ffd43b", "#ffdf6b", "#dcdcdc"),
    "struck": ("#d0111f", "#d0111f", "#000000"),
    "slash on dark": ("#ffb0a4", "#ffb0a4", "#ffffff"),
    "slash on light": ("#d0111f", "#d0111f", "#000000"),
    "label": ("#fffaf0", "#ffffff", "#ffffff"),
    "centre": ("#ffe14d", "#1d3f9f", "#000000"),
    "left": ("#6fe3ff", "#00788c", "#000000"),
    "right": ("#ffa6dc", "#a3229a", "#000000"),
    "route": ("#ffb454", "#cf5600", "#000000"),
    "pot": ("#ffd9f1", "#a01f78", "#000000"),
    "supposed path": ("#ffd0fb", "#8e24aa", "#3c3c3c"),
    "inked": ("#d9cfa6", "#96693c", "#6e6e6e"),  # a leg that was found earlier
    "ghost": ("#b5d6c8", "#6d7784", "#707070"),
    "arrow": ("#ffffff", "#1d2430", "#000000"),
    "given on dark": ("#ffffff", "#ffffff", "#ffffff"),
    "given on light": ("#14181f", "#14181f", "#000000"),
    "digit on dark": ("#c4f0ff", "#e0f1ff", "#ffffff"),
    "digit on light": ("#1558c0", "#1558c0", "#3c3c3c"),
    "supposed on dark": ("#ffd0fb", "#ffe3fc", "#ffffff"),
    "supposed on light": ("#8e24aa", "#8e24aa", "#3c3c3c"),
    "pencil on dark": ("#e2f0e8", "#ffffff", "#ffffff"),
    "faint on dark": ("#a9c9bb", "#d5d9df", "#e6e6e6"),
    "faint on light": ("#6b727b", "#7c8592", "#808080"),
    "pencil on light": ("#333c48", "#2f3845", "#2e2e2e"),
}
# For dark pages: the felt look, on slate.
_DARK = {
    **{"paper": "#14171c", "words": "#e8eaee", "frame": "#14171c", "margin": "#9aa4b2", "floor": "#1d2128"},
    **{"felt": "#173a32", "bare": "#20262e", "works": "#5fd694", "fails": "#ff7a70"},
    **{"aside": "#1d2128", "aside heading": "#2b313b", "aside line": "#77828f", "aside faint": "#9aa4b2"},
    **{"strip crossed": "#3a2426", "outline": "#05080a", "black": "#050506"},
}
# As puzzle sites draw: black on white, with colour only where a rule or an argument needs it.
_PLAIN = {
    **{"words": "#000000", "floor": "#ffffff", "felt": "#ffffff", "box line": "#000000", "cell line": "#555555"},
    **{"rail": "#707070", "bumper": "#e4e4e4", "bumper rim": "#555555", "hole": "#bdbdbd", "hole rim": "#000000"},
    **{"outline": "#000000", "cage": "#000000", "pointer": "#000000", "given on light": "#000000"},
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
        return legible(self.inks[f"{kind} on {'dark' if _is_dark(ground) else 'light'}"], ground)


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


@lru_cache(512)
def _luminance(colour: str) -> float:
    shares = (byte / 255 for byte in bytes.fromhex(colour[1:7]))
    red, green, blue = (share / 12.92 if share <= 0.04045 else ((share + 0.055) / 1.055) ** 2.4 for share in shares)
    return float(0.2126 * red + 0.7152 * green + 0.0722 * blue)


def _is_dark(colour: str) -> bool:
    return _luminance(colour) < 0.2


def contrast(colour: str, other: str) -> float:
    """The ratio that WCAG defines, from 1 to 21."""
    darker, lighter = sorted((_luminance(colour), _luminance(other)))
    return (lighter + 0.05) / (darker + 0.05)


@lru_cache(2048)
def legible(colour: str, ground: str) -> str:
    """The colour, made just dark or light enough to show on this ground."""
    extreme = "#ffffff" if _is_dark(ground) else "#000000"
    shades = (mixed(colour, extreme, step / 20) for step in range(20))
    return next((shade for shade in shades if contrast(shade, ground) >= LEAST_CONTRAST), extreme)
