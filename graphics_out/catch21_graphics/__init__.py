"""The on-air picture and sound, drawn from the public view and its cues."""

import lazy_loader

import catch21_compat

# The names are in __init__.pyi. Each is imported when it is first used, so processes start fast.
__getattr__, __dir__, __all__ = lazy_loader.attach_stub(__name__, __file__)

catch21_compat.install(__name__)
