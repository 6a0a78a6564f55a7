"""Rules, journal, hardware and engine of Catch 21. Nothing here loads Qt."""

import catch21_compat

__version__ = "1.1.0"

catch21_compat.install(__name__)
