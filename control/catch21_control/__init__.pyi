"""The package's API, as `docs/python-api.md` states it. Anything else is internal."""

from .audit.listing import list_games
from .audit.verify import Verdict, verify
from .engine.origin import Outcome
from .engine.scripts import Played, play_script
from .engine.show import Show
from .errors import Problem
from .journal.reader import LogReader
from .journal.store import Journal
from .onair import PublicView, Update
from .reports import write_report

__all__ = [
    "Journal",
    "LogReader",
    "Outcome",
    "Played",
    "Problem",
    "PublicView",
    "Show",
    "Update",
    "Verdict",
    "list_games",
    "play_script",
    "verify",
    "write_report",
]

__version__: str
