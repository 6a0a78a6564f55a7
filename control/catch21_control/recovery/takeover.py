"""Sets a spare machine up from the mirror: log, bank and settings, with the takeover on record."""

import contextlib
import logging
import platform
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from pathlib import Path

from catch21_control import __version__
from catch21_control.engine.questions import QuestionSource
from catch21_control.engine.show import Show
from catch21_control.errors import Problem
from catch21_control.journal.forwarding import follow, forget, unused_name
from catch21_control.journal.store import Journal, LogReader
from catch21_control.journal.writer_lock import WriterLock
from catch21_control.recovery import mirror_segments
from catch21_control.recovery.backup import BANK_NAME, SETTINGS_NAME, copy_database, copy_file
from catch21_control.recovery.other_writers import is_alive
from catch21_control.recovery.salvage import Salvage, assemble, write_log
from catch21_control.settings import Settings, load_settings, save_settings
from catch21_control.taping.entries import Row
from catch21_control.taping.kinds import Details
from catch21_control.taping.state import Taping
from catch21_questions.errors import BankError
from catch21_questions.storage.starter import new_bank

WARNING = (
    "The last second before the failure may be missing: check the game against the studio floor,"
    " and void any question that was read out but is not on screen."
)

_CHANGES = ("start", "play", "correction", "undo", "redo", "time", "amendment")

_log = logging.getLogger(__name__)


@dataclass(frozen=True)
class SpareMachineFiles:
    log: Path
    bank: Path
    settings: Path


def take_over(
    mirror: Path, spare: SpareMachineFiles, code: str | None = None, *, force: bool = False
) -> Iterator[str]:
    """Yields a sentence for each step. The spare's own files are renamed, never overwritten."""
    found = mirror_segments.histories(mirror)
    load_settings(spare.settings)  # so that bad settings fail before anything has changed
    history = _chosen(found, code)
    for other in found[:6]:
        if other is not history:
            yield f"The mirror also has {_described(other)}: --pick {other.code} takes that."
    salvage = assemble(history.remains)
    if not salvage.rows:
        raise Problem(f"The mirror {history.folder} has no game that can be read from its start.")
    with contextlib.ExitStack() as locks:
        for log in {spare.log.resolve(), _current(spare.log).resolve()}:
            locks.enter_context(contextlib.closing(WriterLock(log)))
        _refuse_if_log_is_longer(_current(spare.log), salvage.rows, picked=code is not None)
        if not force and is_alive(history.folder):
            raise Problem(
                "The engine that writes this mirror is still running: switch that machine off"
                " first, or give --force."
            )
        yield from _set_aside(spare.log)
        forget(spare.log)
        write_log(salvage, spare.log)
    yield f"Rebuilt {spare.log} from {_described(history)}."
    if salvage.missing:
        yield f"The mirror is damaged. {salvage.summary()}"
    yield from _restore_bank(history.folder / BANK_NAME, spare.bank)
    yield from _restore_settings(history.folder, spare.settings)
    _record(spare, history, salvage, load_settings(spare.settings))
    yield WARNING


def _chosen(
    found: list[mirror_segments.MirroredHistory], code: str | None
) -> mirror_segments.MirroredHistory:
    if code is None:
        # A log that lost its end is written to again at its next start, which makes it the newest.
        newest = next((each for each in found if _progress(each.remains.rows)), found[0])
        copies = (each for each in found if each.folder == newest.folder)
        return max(copies, key=lambda each: _progress(each.remains.rows))
    for history in found:
        if history.code == code.lower():
            return history
    codes = ", ".join(history.code for history in found)
    raise Problem(f"The mirror has no log with the code {code}; it has {codes}.")


def _described(history: mirror_segments.MirroredHistory) -> str:
    last = history.last
    return f"a log of {last.id:,} entries, last written {last.at[:19].replace('T', ' ')} UTC"


def _current(log: Path) -> Path:
    try:
        return follow(log)
    except Problem:  # the disk that it was moved to is gone
        return log


def _progress(rows: Iterable[Row]) -> int:
    """A copy's length in changes to a game: restarts and alarms make no copy longer."""
    return sum(row.kind in _CHANGES for row in rows)


def _refuse_if_log_is_longer(log: Path, mirrored: list[Row], *, picked: bool) -> None:
    rows, first, last = [], mirrored[0], mirrored[-1]
    with contextlib.suppress(Problem), LogReader.read(log) as here:
        here.check_pages()
        rows = list(here.rows())
    if len(rows) > last.id and last in rows:
        raise Problem(f"The log {log} has all that the mirror has, and more: use catch21 booth.")
    if not picked and first in rows and _progress(rows) > _progress(mirrored):
        raise Problem(
            f"The log {log} has been played further than the mirror’s copy: use catch21 booth,"
            f" or --pick {last.hash[:8]} to take the mirror’s all the same."
        )


def _set_aside(path: Path) -> Iterator[str]:
    path.parent.mkdir(parents=True, exist_ok=True)
    aside = unused_name(path.with_stem(f"{path.stem}-before-takeover"))
    if path.exists():
        yield f"This machine’s own {path.name} is kept as {aside}."
    for side in ("", "-wal", "-shm"):
        with contextlib.suppress(FileNotFoundError):
            Path(f"{path}{side}").rename(f"{aside}{side}")


def _restore_bank(backup: Path, bank: Path) -> Iterator[str]:
    try:
        if not backup.exists():
            raise Problem("The mirror has no question bank.")
        bank.parent.mkdir(parents=True, exist_ok=True)
        fetched = copy_database(backup, unused_name(bank.with_stem(f"{bank.stem}-from-mirror")))
    except Problem as problem:
        yield f"{problem} Questions come from {bank if bank.exists() else 'the starter set'}."
        if not bank.exists():
            bank.parent.mkdir(parents=True, exist_ok=True)
            new_bank(bank)
        return
    yield from _set_aside(bank)
    fetched.rename(bank)


def _restore_settings(folder: Path, settings: Path) -> Iterator[str]:
    """A spare's own settings are kept, since they name its own monitors and addresses."""
    backup = folder / SETTINGS_NAME
    if settings.exists():
        yield f"This machine keeps its own settings, {settings}."
        return
    settings.parent.mkdir(parents=True, exist_ok=True)
    try:
        load_settings(backup)
        copy_file(backup, settings)
    except Problem:
        yield "The mirror has no settings that can be read, so the default ones are used."
    # The same disk or share may well be mounted under another name here.
    studio = save_settings(settings, "storage", {"mirror": str(folder.parent.absolute())})
    theme = Path(studio.output.theme_source(settings))
    if theme.suffix and not theme.exists():
        save_settings(settings, "output", {"theme": None})
        yield f"The theme {theme} is not on this machine, so the built-in one is used."
    files = studio.sound.desk_options(settings)["files"]
    here = {k: v for k, v in studio.sound.files.items() if not v or Path(files[k]).exists()}
    if here != studio.sound.files:
        save_settings(settings, "sound", {"files": here})
        yield "Some sound files are not on this machine, so the built-in sounds are used."


def _record(
    spare: SpareMachineFiles,
    history: mirror_segments.MirroredHistory,
    salvage: Salvage,
    studio: Settings,
) -> None:
    last, machine = salvage.rows[-1], platform.node()
    details: Details = {
        "mirror": str(history.folder),
        "last_entry": last.id,
        "missing": salvage.missing,
        "machine": machine,
        "version": __version__,
    }
    damage = f" The mirror is damaged. {salvage.summary()}" if salvage.missing else ""
    text = f"{WARNING} The spare, {machine}, took over after entry {last.id}.{damage}"
    rate = studio.engine.timecode_rate
    show = Show(Journal(spare.log), QuestionSource(spare.bank), timecode_rate=rate, restarted=False)
    with contextlib.closing(show):
        if not show.interrupt("takeover", text, details):
            raise Problem(f"The log {spare.log} cannot be written: {show.fault}.")
        try:
            _mark_questions_used(show, salvage.rows)
        except BankError:  # the engine also reads used questions from the log
            _log.info("The bank could not be told which questions are spent", exc_info=True)


def _mark_questions_used(show: Show, rows: list[Row]) -> None:
    """The bank's backup is older than the log, so tell it of the latest games' questions."""
    for start in [row for row in rows if row.kind == "start"][-5:]:
        asked = [row.entry() for row in rows if row.game == start.game and row.question]
        show.questions.spend(asked, Taping(start.entry()).game)
