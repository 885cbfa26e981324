"""What lets a thing display itself in a notebook."""

from typing import Any

from poolkit.pictures.scene import Scene


class Shown:
    """Anything with a scene: `draw` takes it, and a notebook displays it."""

    __slots__ = ()

    def scene(self) -> Scene:
        raise NotImplementedError

    def _repr_mimebundle_(self, **_: object) -> Any:
        from poolkit.pictures.sheets import for_notebook

        return for_notebook(self)
