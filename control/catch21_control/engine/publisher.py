"""The show as it has been told to the world, which lags behind the rulings by one flush."""

import logging
from collections import deque
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass

from catch21_control.engine.clock import Clock
from catch21_control.engine.commits import Commit
from catch21_control.engine.studio_state import StudioState
from catch21_control.feed import rolls
from catch21_control.feed.cues import cues_for
from catch21_control.feed.public_view import clock_view, public_view
from catch21_control.journal.reader import LogReader
from catch21_control.onair import Cue, PublicView, Update, blank_update
from catch21_control.taping.entries import Entry, Row
from catch21_control.taping.kinds import EntryKind
from catch21_control.taping.log_lines import LogLine, log_line
from catch21_control.taping.state import Taping, advance

# None of these changes what is on air, so the floor need not wait for them to be flushed.
_OFF_AIR: tuple[EntryKind, ...] = (
    "press", "refusal", "flood", "alarm", "dismiss", "note", "check", "timecode", "tell",
    "held", "peek", "answer", "spare", "learnt", "link", "backup", "mirror", "moved",
)  # fmt: skip

_log = logging.getLogger(__name__)


@dataclass(frozen=True)
class News:
    """What has just become safe to tell. With no rows or update, only the booth view is new."""

    rows: Sequence[Row] = ()
    update: Update | None = None
    entries: Sequence[Entry] = ()  # the same rows, decoded
    serial: int = 0  # `Show.sent` as it was just after their command was sent


class Publisher:
    def __init__(self, log: LogReader, clock: Clock, desk: StudioState, entry: int) -> None:
        self.taping: Taping | None = None
        self.entry = entry  # the last that has been told
        self.recent: deque[LogLine] = deque(maxlen=40)
        self.listeners: list[Callable[[News], None]] = []
        self.fault: str | None = None  # why the log cannot be written
        self._log, self._clock, self._desk = log, clock, desk
        self._last = blank_update()
        self._untold: list[tuple[Row, Entry]] = []

    def view(self) -> PublicView:
        return public_view(self.taping, stalled=self.fault is not None)

    def update(self) -> Update:
        seq, air = self.entry, self._desk.air
        if pickup := self._desk.pickup:
            return {**pickup.showing, "seq": seq, "cues": [], "air": air, "pickup": True}
        clock = clock_view(self.taping, self._clock.now_us())
        update = Update(seq=seq, view=self.view(), cues=[], air=air, clock=clock, pickup=False)
        game = self.taping.game if self.taping else None
        if self.taping and self.taping.acts.rolled:
            update["has_rolled"] = True
        return rolls.dressed(update, self._desk.roll, game, self._clock.now_us())

    def follow_game(self, entry: Entry) -> None:
        before = self.taping.game if self.taping else None
        self.taping = advance(self.taping, entry)
        self.recent.append(log_line(entry, before, self.taping))

    def absorb(self, rows: Iterable[Row], entries: Iterable[Entry]) -> list[Cue]:
        """Nobody hears of them until `publish`."""
        cues = []
        for row, entry in zip(rows, entries, strict=True):
            cues += cues_for(entry, self.taping.game if self.taping else None)
            self.follow_game(entry)
            # The engine's own alarms are raised and cleared at once, whatever the disk does.
            if entry.kind != "alarm" and (entry.kind != "dismiss" or entry.command):
                self._desk.absorb(entry, self._log)
            if entry.kind == "pickup" and self._desk.pickup:
                cues += self._desk.pickup.showing["cues"]
            self.entry = entry.id
            self._untold.append((row, entry))
        return cues

    def publish(self, cues: Sequence[Cue] = (), serial: int = 0) -> None:
        update, last, untold = self.update(), self._last, self._untold
        update["cues"] = list(cues)
        self._last, self._untold = update, []
        same = not cues and rolls.shown(update) == rolls.shown(last)
        rows, entries = [row for row, _ in untold], [entry for _, entry in untold]
        self.tell(News(rows, None if same else update, entries, serial))

    def tell(self, news: News) -> None:
        for listener in self.listeners:
            try:
                listener(news)
            except Exception:
                _log.exception("A listener failed on hearing of a commit")


def publishable_unflushed(pending: Iterable[Commit]) -> list[Commit]:
    """The floor is the one exception: a press is told as soon as it would survive `kill -9`.

    What is before it in the log is told with it, so nothing there may be waiting to go on air.
    """
    ready: list[Commit] = []
    up_to = 0
    for commit in pending:
        if commit.published:
            continue
        off_air = all(entry.kind in _OFF_AIR for entry in commit.entries)
        if not commit.written or commit.silent or not (commit.is_a_press or off_air):
            break
        ready.append(commit)
        up_to = len(ready) if commit.is_a_press else up_to
    return ready[:up_to]
