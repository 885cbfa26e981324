"""The three looks. A theme holds colours only: shapes and dashes carry every meaning in all three."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass
from functools import lru_cache

from matplotlib.colors import is_color_like, to_hex, to_rgb

from poolkit.errors import PuzzleError, quoted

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
    "hole": ("#060908", "#252b35", "#111111"),
    "hole rim": ("#b9975b", "#8d97a6", "#8a8a8a"),
    "bumper": ("#27454f", "#d9e2ec", "#e6e6e6"),
    "bumper rim": ("#9fb9c2", "#74879d", "#6a6a6a"),
    "pointer": ("#ffe9a8", "#1d2430", "#000000"),
    "red": ("#bf2630", "#c9323a", "#5c5c5c"),
    "white": ("#fbf7ea", "#ffffff", "#ffffff"),
    "yellow": ("#f7cf35", "#fbdc55", "#f2f2f2"),
    "green": ("#52c46b", "#62c97e", "#cfcfcf"),
    "brown": ("#7e4a21", "#87522a", "#686868"),
    "blue": ("#1f5fd0", "#2563cf", "#505050"),
    "pink": ("#f7a3c0", "#f9b4cc", "#e0e0e0"),
    "black": ("#17171b", "#17171b", "#1c1c1c"),
    "white line": ("#f4f4ec", "#ffffff", "#ffffff"),
    "renban": ("#9a6f33", "#e2cbf3", "#d4d4d4"),
    "entropic": ("#3f66b0", "#f8c9a0", "#a2a2a2"),
    "neutral": ("#68787a", "#c5ccd6", "#c8c8c8"),
    "focus": ("#ffd43b", "#e8a200", "#000000"),
    "evidence": ("#8fdcff", "#2b7fd9", "#555555"),
    "blocker": ("#ff8272", "#d92d3a", "#000000"),
    "focus wash": ("#ffe0664d", "#ffd43b66", "#00000014"),
    "evidence wash": ("#6cc4ff4a", "#4da3ff36", "#00000024"),
    "blocker wash": ("#d0202066", "#ff5a5a2b", "#00000008"),
    "chosen": ("#ffd43b", "#ffd43b", "#000000"),
    "struck": ("#d0111f", "#d0111f", "#000000"),
    "slash on dark": ("#ff9a8c", "#ffffff", "#ffffff"),
    "slash on light": ("#d0111f", "#d0111f", "#000000"),
    "chip": ("#fff1ec", "#ffe9e6", "#ececec"),
    "label": ("#fffaf0", "#1d2430", "#ffffff"),
    "centre": ("#ffe14d", "#1d2f6f", "#000000"),
    "left": ("#6fe3ff", "#0b84c6", "#000000"),
    "right": ("#ffa6dc", "#c2258a", "#000000"),
    "route": ("#ffb347", "#dd6b10", "#555555"),
    "pot": ("#ffd9f1", "#a01f78", "#000000"),
    "arrow": ("#ffffff", "#1d2430", "#000000"),
    "given on dark": ("#ffffff", "#ffffff", "#ffffff"),
    "given on light": ("#14181f", "#14181f", "#000000"),
    "digit on dark": ("#c4f0ff", "#e0f1ff", "#ffffff"),
    "digit on light": ("#1558c0", "#1558c0", "#3c3c3c"),
    "pencil on dark": ("#e2f0e8", "#ffffff", "#ffffff"),
    "faint on dark": ("#a9c9bb", "#ffffff", "#e6e6e6"),
    "faint on light": ("#6b727b", "#7c8592", "#707070"),
    "pencil on light": ("#333c48", "#414b5a", "#2e2e2e"),
}


@dataclass(frozen=True)
class Theme:
    name: str
    inks: Mapping[str, str]

    def __getitem__(self, ink: str) -> str:
        """One of the theme's inks, else any matplotlib colour, else a neutral one."""
        if ink in self.inks or not is_color_like(ink):
            return self.inks.get(ink, self.inks["neutral"])
        return to_hex((lightness(ink),) * 3 if self.name == "greyscale" else ink)

    def on(self, ground: str, kind: str = "given") -> str:
        """The colour in which a given, digit or pencil mark reads on this ground."""
        return self.inks[f"{kind} on {'dark' if lightness(ground) < 0.53 else 'light'}"]


THEMES = {
    name: Theme(name, {ink: colours[n] for ink, colours in _INKS.items()})
    for n, name in enumerate(("felt", "light", "greyscale"))
}


def theme_of(name: str) -> Theme:
    spelling = str(name).lower().replace("gray", "grey")
    if theme := THEMES.get("greyscale" if spelling in ("grey", "print") else spelling):
        return theme
    raise PuzzleError(f"{quoted(name)} is not a theme: write felt, light or greyscale.")


@lru_cache(256)
def mixed(colour: str, other: str, share: float) -> str:
    red, green, blue = (a + (b - a) * share for a, b in zip(to_rgb(colour), to_rgb(other), strict=True))
    return to_hex((red, green, blue))


@lru_cache(256)
def lightness(colour: str) -> float:
    red, green, blue = to_rgb(colour)
    return 0.299 * red + 0.587 * green + 0.114 * blue
