"""Widgets for JupyterLab. Each is one call, and displays itself."""

import lazy_loader

__getattr__, __dir__, __all__ = lazy_loader.attach_stub(__name__, __file__)
