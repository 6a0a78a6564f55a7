"""What may be attached to a show: its hardware, its storage, its server."""

from collections.abc import Callable, Collection, Mapping
from typing import Any, NamedTuple, Protocol, runtime_checkable

from catch21_control.engine.origin import Origin
from catch21_control.protocol.booth import BoothParts
from catch21_control.rules.commands import Command


class PreparedCommand(NamedTuple):
    """A part's command that has passed its checks. Nothing has changed until `run` is called."""

    effect: str  # what a preview says of it
    run: Callable[[], None]
    first: Callable[[], None] | None = None  # its work on files, for a thread; it may yet refuse


@runtime_checkable
class Part(Protocol):
    """A part of the studio, with a key in the booth view."""

    def booth_parts(self) -> BoothParts: ...

    def prepare(self, command: Command, origin: Origin) -> PreparedCommand | None:
        """None for a command of some other handler's. Raises `Refusal`."""


class Attachment(Protocol):
    """Another program's part, whose commands are not in our table."""

    @property
    def name(self) -> str: ...

    @property
    def words(self) -> Collection[str]: ...

    def command(self, word: str, args: list[str], origin: Origin) -> None:
        """Raises `Refusal`."""

    def view(self) -> Mapping[str, Any]: ...
