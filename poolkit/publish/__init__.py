"""Whole write-ups: figures, Markdown, a web page, a booklet and a worksheet."""

import lazy_loader

__getattr__, __dir__, __all__ = lazy_loader.attach_stub(__name__, __file__)
