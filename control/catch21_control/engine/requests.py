"""A command on its way through the show, and the keys that make a repeat of one harmless."""

import hashlib
from collections.abc import Callable
from dataclasses import dataclass, field

from catch21_control.engine.origin import Origin, Outcome
from catch21_control.journal.reader import LogReader
from catch21_control.rules.commands import Command
from catch21_control.taping.entries import Entry
from catch21_control.taping.kinds import Details

KEYS_LAST_ENTRIES = 50_000
"""A key is remembered until this many more entries have been logged."""

_KEY_REUSED = Outcome("key reused", "That Idempotency-Key was used for another command.")


@dataclass(eq=False)
class Request:
    given: str | Command
    origin: Origin
    serial: int
    waiting: list[Callable[[Outcome], object]] = field(default_factory=list)
    outcome: Outcome | None = None
    entry: int | None = None  # the one that records it
    key_details: Details | None = None  # for that entry

    def answer(self, outcome: Outcome) -> None:
        """Only the first answer counts: a disk that was given up on may still reply."""
        if not self.outcome:
            self.outcome = outcome
            for tell in self.waiting:
                tell(outcome)


class IdempotencyKeys:
    def __init__(self, log: LogReader, last_entry: int) -> None:
        self._accepted: dict[str, tuple[str, int]] = {}  # the command's digest, and its entry
        self._under_way: dict[str, tuple[str, Request]] = {}
        after = last_entry - KEYS_LAST_ENTRIES
        for entry in log.entries_with_details(after, "idempotency_key", "cancels"):
            self.follow(entry)

    def follow(self, entry: Entry) -> None:
        """For an entry that is on disk."""
        details = entry.data.details
        if "idempotency_key" in details:
            self._remember(details["idempotency_key"], details["command_digest"], entry.id)
        if "cancels" in details:
            kept = self._accepted.items()
            self._accepted = {key: used for key, used in kept if used[1] != details["cancels"]}

    def answers_a_repeat(self, request: Request, command: Command) -> bool:
        """True if its key has been used, and so it is answered, now or with the first."""
        key = request.origin.idempotency_key or ""
        if key in self._under_way:
            digest, first = self._under_way[key]
            if digest == _digest(command):
                first.waiting.append(request.answer)
            else:
                request.answer(_KEY_REUSED)
        elif key in self._accepted:
            digest, entry = self._accepted[key]
            same = digest == _digest(command)
            request.answer(Outcome("accepted", entry=entry) if same else _KEY_REUSED)
        else:
            return False
        return True

    def begin(self, request: Request, command: Command) -> None:
        key, digest = request.origin.idempotency_key, _digest(command)
        if not key:
            return

        def end(outcome: Outcome) -> None:
            del self._under_way[key]
            if outcome.ok and outcome.entry is not None:
                self._remember(key, digest, outcome.entry)

        request.key_details = key_details(command, request.origin)
        self._under_way[key] = (digest, request)
        request.waiting.insert(0, end)

    def _remember(self, key: str, digest: str, entry: int) -> None:
        self._accepted[key] = (digest, entry)
        while (oldest := next(iter(self._accepted))) and (
            self._accepted[oldest][1] < entry - KEYS_LAST_ENTRIES
            or len(self._accepted) > KEYS_LAST_ENTRIES
        ):
            del self._accepted[oldest]


def key_details(command: Command, origin: Origin) -> Details:
    """For the entry that records the command, so that its key outlasts a restart."""
    key = origin.idempotency_key
    return {"idempotency_key": key, "command_digest": _digest(command)} if key else {}


def _digest(command: Command) -> str:
    """An entry's own command will not do: `backup`'s has none, and `tag`'s is `card`."""
    return hashlib.sha256(str(command).encode()).hexdigest()[:16]
