"""The booth's windows and the command line. Importing this package loads no Qt."""

from contextlib import suppress

import catch21_compat

# The names are in __init__.pyi. Each is imported when it is first used, so processes start fast.
with suppress(ImportError):  # `catch21 doctor` must start, to say what is missing
    import lazy_loader

    __getattr__, __dir__, __all__ = lazy_loader.attach_stub(__name__, __file__)

catch21_compat.install(__name__)
