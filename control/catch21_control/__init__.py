"""Rules, journal, hardware and engine of Catch 21. Nothing here loads Qt."""

__version__ = "1.1.0"
