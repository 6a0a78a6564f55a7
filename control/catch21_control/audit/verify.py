"""Verifies a whole log: its chain, each game's replay, the built-in shoe, and any seals."""

import re
import sqlite3
from collections.abc import Sequence
from dataclasses import dataclass, field
from pathlib import Path

from catch21_control.audit.chain import BadEntry, chained_entries, stored_rows
from catch21_control.audit.replay import GameReplay
from catch21_control.errors import Problem
from catch21_control.journal.store import DamagedLog, LogReader
from catch21_control.rules.narration import counted
from catch21_control.taping.entries import Data, Entry, seal_of

WHAT_IT_PROVES = (
    "Verification shows that the log agrees with itself: no entry was changed, removed, inserted "
    "or moved without every later hash being recomputed; every ruling and payout follows from "
    "the logged commands under the logged rules; and the built-in shoe dealt the order that it "
    "committed to. The chain has no secret key, so only a seal kept apart from the file can show "
    "that the log was not cut short or rewritten whole, and only up to that seal. Nothing here "
    "shows that the log matches what happened in the studio: that a typed card was the one dealt, "
    "an answer was right, a name or a clock was true, or a press arrived when it was made."
)


@dataclass
class Verdict:
    entries: int = 0  # that passed
    games: int = 0
    decks: int = 0
    fault: str | None = None  # one sentence
    bad_entry: int | None = None
    differences: list[str] = field(default_factory=list)  # from another release's rulings
    notes: list[str] = field(default_factory=list)

    @property
    def ok(self) -> bool:
        return self.fault is None

    @property
    def summary(self) -> str:
        if self.fault:
            return self.fault
        parts = [f"{self.entries:,} {'entry' if self.entries == 1 else 'entries'} chained"]
        parts.append(f"{counted(self.games, 'game')} replayed")
        if self.decks:
            parts.append(f"{counted(self.decks, 'deck')} of the built-in shoe checked")
        return f"The log is whole: {', '.join(parts)}."


def verify(path: Path, seals: Sequence[str] = ()) -> Verdict:
    """Raises `Problem` only for a mistyped seal, or a file that is no log at all."""
    wanted = [read_seal(seal) for seal in seals]
    written = path.stat().st_mtime_ns if path.exists() else None
    with LogReader.read(path) as log:
        verdict = verify_open(log, wanted)
    if verdict.ok or path.stat().st_mtime_ns == written:
        return verdict
    # An engine wrote to the file during an unlocked read, which can look like damage: read again.
    with LogReader.read(path) as log:
        return verify_open(log, wanted)


def verify_open(log: LogReader, seals: Sequence[str] = ()) -> Verdict:
    """Verify in a transaction left open, so that `log` goes on reading just those entries."""
    verifier = _Verifier(log, seals)
    verdict = verifier.verdict
    try:
        log.connection.execute("BEGIN")
        for entry in chained_entries(log):
            verifier.follow(entry)
        verifier.finish()
        verdict.fault = _file_fault(log) or verifier.seal_fault()
    except BadEntry as bad:
        verdict.bad_entry, verdict.fault = bad.entry, f"Entry {bad.entry} {bad}."
    except (sqlite3.Error, DamagedLog, UnicodeError) as error:
        verdict.bad_entry = verdict.entries + 1
        cause = str(error).rstrip(".")
        verdict.fault = f"Entry {verdict.bad_entry} cannot be read: the file is damaged ({cause})."
    return verdict


def read_seal(text: str) -> str:
    """Normalise a seal copied by hand: any case or spacing, and O, I or L for 0 or 1."""
    digits = re.sub(r"[\s\-–]", "", text.upper()).translate(str.maketrans("OIL", "011"))
    if not re.fullmatch(r"[0-9A-F]{20}", digits):
        raise Problem(f"“{text[:40]}” is not a seal, which is five groups of four like 3F9A.")
    return seal_of(digits)


class _Verifier:
    def __init__(self, log: LogReader, seals: Sequence[str]) -> None:
        self.verdict = Verdict()
        self._log = log
        self._replay: GameReplay | None = None
        self._sealed: dict[str, Entry | None] = dict.fromkeys(seals)
        self._changed_at: dict[int, int] = {}  # each game's last change
        self._unsigned: set[int] = set()  # earlier games, which may yet be amended and certified

    def follow(self, entry: Entry) -> None:
        taping = self._replay.taping if self._replay else None
        number = taping.number if taping else 0
        if entry.kind == "start":
            if entry.game != number + 1 or (taping and not taping.game.finished):
                raise BadEntry(entry.id, "starts a game out of turn")
            self.finish()
            if taping and not taping.certified_by:
                self._unsigned.add(number)
            self._replay = GameReplay(entry, self._log)
            self.verdict.games += 1
        elif self._replay and entry.game == number:
            self._replay.follow(entry)
        elif entry.game in self._unsigned and _only_signs(entry):
            self._unsigned.discard(entry.game)
        elif entry.game in self._unsigned and entry.kind == "amendment":
            self._check_amendment(entry)
        elif entry.game is not None or entry.data.keep is not None:
            raise BadEntry(entry.id, "belongs to no game that was being played")
        if entry.game and entry.data.standing:
            self._changed_at[entry.game] = entry.id
        if self._sealed and (seal := seal_of(entry.hash)) in self._sealed:
            self._sealed[seal] = entry
        self.verdict.entries += 1

    def _check_amendment(self, entry: Entry) -> None:
        """Its game is replayed afresh, as keeping every unsigned game would fill the memory."""
        rows = stored_rows(self._log, "game = ? AND id < ?", entry.game, entry.id)
        start, *rest = (row.entry() for row in rows)
        replay = GameReplay(start, self._log)
        for each in (*rest, entry):
            replay.follow(each)
        if replay.difference and replay.difference not in self.verdict.differences:
            self.verdict.differences.append(replay.difference)

    def finish(self) -> None:
        """Close the game being replayed."""
        if not (replay := self._replay):
            return
        if unshown := replay.shoe.finish():
            self.verdict.notes.append(
                f"In game {replay.taping.number}, {counted(unshown, 'deck')} of the built-in shoe "
                "cannot be checked: the order is not in this copy of the log."
            )
        self.verdict.decks += replay.shoe.checked
        if replay.difference:
            self.verdict.differences.append(replay.difference)

    def seal_fault(self) -> str | None:
        for seal, entry in self._sealed.items():
            if not entry:
                return (
                    f"No entry has the seal {seal}: the log, which ends at entry "
                    f"{self.verdict.entries}, was cut short or rewritten, or the seal is not its."
                )
            changed_at = self._changed_at.get(entry.game or 0, 0)
            if changed_at > entry.id:
                return (
                    f"The seal {seal} is that of entry {entry.id}, but game {entry.game} was "
                    f"changed after it, last at entry {changed_at}."
                )
            game = f" of game {entry.game}" if entry.game else ""
            self.verdict.notes.append(f"The seal {seal} matches entry {entry.id}{game}.")
        return None


def _only_signs(entry: Entry) -> bool:
    data = entry.data
    return entry.kind == "certify" and data == Data(text=data.text, details=data.details)


def _file_fault(log: LogReader) -> str | None:
    """An index that is out of step would hide sound rows from the engine and from SQL tools."""
    try:
        (finding,) = log.connection.execute("PRAGMA integrity_check(1)").fetchone()
    except sqlite3.Error as error:
        finding = str(error)
    if finding == "ok":
        return None
    return f"Every entry is sound, but the file is damaged: {' '.join(finding.split())}."
