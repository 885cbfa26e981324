"""What an author changes in a beat: its words, and its picture."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING

from poolkit.errors import PuzzleError
from poolkit.grid import Cell, CellsLike, cells_of
from poolkit.pictures.scene import Bitmap, Mark, Scene

if TYPE_CHECKING:
    from matplotlib.figure import Figure

    from poolkit.pictures.drawable import Drawable, Played


@dataclass(frozen=True)
class Touches:
    marks: tuple[Mark, ...] = ()
    crop: tuple[Cell, ...] = ()
    figure: Scene | None = None

    def changed(
        self, marks: Iterable[Mark | Played] | None, crop: CellsLike | None, figure: Figure | Drawable | None
    ) -> Touches:
        """None leaves one as it is."""
        from poolkit.pictures.drawable import own_marks

        touches = self
        if marks is not None:
            touches = replace(touches, marks=own_marks(marks))
        if crop is not None:
            touches = replace(touches, crop=cells_of(crop))
        if figure is not None:
            touches = replace(touches, figure=_scene(figure))
        if touches.figure and touches.figure.figure and (touches.marks or touches.crop):
            raise PuzzleError("That figure is already drawn. Pass marks and crop to the call that draws it.")
        return touches

    def on(self, scene: Scene) -> Scene:
        if self.figure and self.figure.figure:  # the scene stays, for a live board to show
            return replace(scene, figure=self.figure.figure)
        scene = self.figure or scene
        return scene.marked(*self.marks, crop=self.crop or scene.crop)


def _scene(figure: Figure | Drawable) -> Scene:
    from matplotlib.figure import Figure

    from poolkit.pictures.display import image_of, small_png
    from poolkit.pictures.drawable import scene_of

    if not isinstance(figure, Figure):
        return scene_of(figure)
    image = image_of(figure, dpi=200)
    alt = getattr(figure, "alt", "") or "The author's figure."
    return Scene(figure=Bitmap(small_png(image), image.height / image.width, alt))
