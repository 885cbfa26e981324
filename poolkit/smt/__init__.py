"""Z3, the second opinion: a builder for each rule, to add to your own solver."""

import lazy_loader

__getattr__, __dir__, __all__ = lazy_loader.attach_stub(__name__, __file__)
