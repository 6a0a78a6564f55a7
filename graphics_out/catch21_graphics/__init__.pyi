"""The package's API, as `docs/python-api.md` states it. Anything else is internal."""

from .feed import Feed
from .frames.picture import Picture, still
from .theme import load_theme
from .timeline import Timeline

__all__ = ["Feed", "Picture", "Timeline", "load_theme", "still"]
