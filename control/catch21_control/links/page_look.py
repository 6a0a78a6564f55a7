"""The colours of the show's theme, for the phones' and the crew's pages."""

import asyncio
import contextlib
import re
from collections.abc import AsyncIterator
from pathlib import Path

from catch21_control import tomlfile
from catch21_control.errors import Problem
from catch21_control.links.page_socket import PageSocket
from catch21_control.settings import load_settings
from catch21_seeds import SEEDS

# The others tell a buzzer's states apart, so they are the same in every theme.
_COLOURS = ("backdrop", "light", "panel", "trim")
_HOUSE = "studio"


class PageLook:
    def __init__(self, settings_path: Path | None) -> None:
        self._settings_path = settings_path
        self._colours: dict[str, str] = {}
        self._saved: tuple[int, int] | None = None  # the settings file, when it was last read
        self._pages: set[PageSocket] = set()

    @contextlib.asynccontextmanager
    async def shown_on(self, page: PageSocket) -> AsyncIterator[None]:
        self._pages.add(page)
        try:
            self._tell(page)
            yield
        finally:
            self._pages.remove(page)

    async def follow_settings(self) -> None:
        """A theme that cannot be read changes nothing: the outputs say what is wrong with it."""
        with contextlib.suppress(Problem, OSError):
            colours = await asyncio.to_thread(self._read)
            if colours != self._colours:
                self._colours = colours
                for page in self._pages:
                    self._tell(page)

    def _tell(self, page: PageSocket) -> None:
        if self._colours:
            page.send("look", colours=self._colours)

    def _read(self) -> dict[str, str]:
        """Parsing would take turns from the engine's thread, so it is done only after a change."""
        path = self._settings_path
        if not path or (saved := _version(path)) == self._saved:
            return self._colours
        self._saved = saved
        return _colours_of(load_settings(path).output.theme_source(path))


def _version(path: Path) -> tuple[int, int]:
    found = path.stat()
    return found.st_mtime_ns, found.st_size


def _colours_of(source: str) -> dict[str, str]:
    built_in = {path.stem: path for path in (SEEDS / "themes").glob("*.toml")}
    table = tomlfile.read_table(built_in.get(source.lower(), Path(source)), "theme")
    given, base = table.get("colours"), str(table.get("based_on", _HOUSE))
    own = {name: str(given.get(name)) for name in _COLOURS} if isinstance(given, dict) else {}
    own = {name: value for name, value in own.items() if re.fullmatch("#[0-9a-fA-F]{6}", value)}
    if len(own) == len(_COLOURS):
        return own
    return _colours_of(base if base in built_in else _HOUSE) | own
