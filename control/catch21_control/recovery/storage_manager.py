"""Manages the log's storage while the engine runs: disk space, mirror, moves and backups."""

import contextlib
import shutil
from collections.abc import Callable
from concurrent.futures import Future
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import assert_never

from catch21_control.engine.origin import Origin
from catch21_control.engine.parts import PreparedCommand
from catch21_control.engine.requests import key_details
from catch21_control.engine.show import News, Show
from catch21_control.errors import Problem
from catch21_control.home import home
from catch21_control.journal.forwarding import keep_room_for_a_note
from catch21_control.journal.store import CHECKED_ON_OPENING_BYTES, LogReader, UnreachableLog
from catch21_control.periodic import Periodic
from catch21_control.protocol.booth import BoothParts
from catch21_control.protocol.storage import (
    DISK_SLOW_S,
    StorageLamp,
    StorageView,
    disk_lamp,
    mirror_lamp,
)
from catch21_control.recovery import relocate
from catch21_control.recovery.background_task import BackgroundTask
from catch21_control.recovery.backup import back_up
from catch21_control.recovery.mirror import Mirror
from catch21_control.recovery.other_writers import Divergence
from catch21_control.recovery.restore import warn_of
from catch21_control.rules.command_table import StorageCommand
from catch21_control.rules.commands import Command
from catch21_control.rules.refusal import Refusal
from catch21_control.settings import Settings, save_settings
from catch21_control.taping.kinds import Details

_CHECK_EVERY_S = 0.2
_QUICK_TASK_S = 0.5
_FOLDER_TIMEOUT_S = 1.5
_SPACE_LANE = "free space"


@dataclass(frozen=True)
class _Job:
    name: str  # also the key of the alarm, should it fail
    task: BackgroundTask
    finish: Callable[[str], None]  # given the task's result; it ends by calling `_end_job`


class StorageManager:
    def __init__(
        self, show: Show, settings: Settings, settings_path: Path | None, bank: Path | None
    ) -> None:
        self._show, self._storage = show, settings.storage
        self._settings_path, self._bank = settings_path, bank
        self._mirror: Mirror | None = None
        self._job: _Job | None = None
        self._outcomes = {
            "move": StorageLamp(state="off", text=""),
            "backup": StorageLamp(
                state="off", text="No backup has been made since the engine started."
            ),
        }
        self._unsaved_mirror: str | None = None
        self._inspection: BackgroundTask | None = None
        self._damage: str | None = None
        self._divergence: Divergence | None = None  # the last that was warned of
        self._free_mb: int | None = None
        self._measuring = self._finishing = False
        self._raised: set[str] = set()  # so that a dismissed alarm stays dismissed
        self._checks = Periodic(_CHECK_EVERY_S, self.check)

    @property
    def _log(self) -> Path:
        assert self._show.journal.path
        return self._show.journal.path.absolute()

    async def start(self) -> None:
        keep_room_for_a_note()
        self._show.listen(self._on_commit)
        self._start_mirror(self._storage.mirror_folder(self._settings_path))
        self._warn_of_a_takeover()
        if self._log.stat().st_size > CHECKED_ON_OPENING_BYTES:
            self._inspection = BackgroundTask(partial(_inspect, self._log))
        self._free_mb = _free_mb(self._log)
        self.check()
        self._checks.start()

    async def stop(self) -> None:
        self._checks.stop()
        if self._job:
            self._job.task.done(patience_s=2)
        if self._mirror:
            self._mirror.stop(patience_s=2)

    def prepare(self, command: Command, origin: Origin) -> PreparedCommand | None:
        kind, args = command.type, command.args
        if not isinstance(kind, StorageCommand):
            return None
        # A backup or a move is logged when it ends, long after its command was answered.
        sender: Details = {"by": origin.source, **key_details(command, origin)}
        match kind:
            case StorageCommand.MIRROR:
                folder = None if args[0].lower() == "off" else _absolute_path(args[0])
                effect = _mirroring(folder)
                return PreparedCommand(effect, partial(self._set_mirror, folder, origin))
            case StorageCommand.BACKUP:
                place = _absolute_path(args[0]) if args else home() / "backups"
                self._check_idle()
                effect = f"The log, the bank and the settings are copied to {place}"
                return PreparedCommand(
                    effect, partial(self._back_up, place, sender), self._check_in_place
                )
            case StorageCommand.MOVE_LOG:
                place = _absolute_path(args[0])
                self._check_idle()
                effect = f"The show carries on in a copy of the log at {place}"
                return self._prepare_move(effect, place, sender)
        assert_never(kind)

    def booth_parts(self) -> BoothParts:
        return {"storage": self.view()}

    def view(self) -> StorageView:
        lag_s, behind = self._mirror.lag() if self._mirror else (None, 0)
        low_mb, waited_s = self._storage.low_space_mb, self._show.disk_wait_s
        slow = f"The log’s disk is slow: the show has waited {waited_s:.0f} s for it."
        worry = slow if waited_s >= DISK_SLOW_S else self._damage
        return StorageView(
            disk=disk_lamp(self._show.fault, worry, self._free_mb, low_mb),
            mirror=self._mirror_lamp(),
            log=str(self._log),
            free_mb=self._free_mb,
            mirror_folder=str(self._mirror.folder) if self._mirror else "",
            mirror_lag_s=None if lag_s is None else round(lag_s, 3),
            mirror_behind=behind,
            busy=self._job is not None,
            move=self._outcomes["move"],
            backup=self._outcomes["backup"],
        )

    def check(self) -> None:
        self._show.check_log()
        self._finish_job()
        if self._inspection and self._inspection.done():
            self._damage, self._inspection = self._inspection.result() or None, None
        if not self._measuring:
            self._measuring = True
            self._show.in_background(_SPACE_LANE, partial(_free_mb, self._log), self._measured)
        # The alarm clears 20% above the limit, or a disk at the limit would flap on and off.
        low_mb = self._storage.low_space_mb * (1.2 if "disk" in self._raised else 1)
        low = self._free_mb is not None and self._free_mb < low_mb
        warning = f"The log’s disk has only {self._free_mb} MB left: make room, or move the log."
        lost = self._mirror and self._mirror_lamp()["state"] == "alarm"
        why = self._mirror and self._mirror.trouble
        self._set_alarm("disk", warning if low else None)
        self._set_alarm("mirror", (why or "The mirror has fallen far behind.") if lost else None)
        self._set_alarm("damage", self._damage)
        found = self._mirror.divergence if self._mirror else None
        if found and found != self._divergence:
            warn_of(self._show, "diverged", found.warning, hold=found.hold)
        self._divergence = found

    def _measured(self, free_mb: Future[int | None]) -> None:
        self._measuring, self._free_mb = False, free_mb.result()

    def _check_in_place(self) -> None:
        if not self._show.journal.in_place:
            raise Refusal("The log is not where it was: move it first.")

    def _check_idle(self) -> None:
        if self._job:
            raise Refusal(f"A {self._job.name} is under way: wait for it to finish.")

    def _on_commit(self, news: News) -> None:
        if news.rows and self._mirror:
            self._mirror.committed(news.rows)

    def _set_alarm(self, key: str, text: str | None) -> None:
        if text and key not in self._raised:
            self._raised.add(key)
            self._show.raise_alarm(key, text)
        elif not text and key in self._raised:
            self._raised.remove(key)
            self._show.clear_alarm(key)

    def _warn_of_a_takeover(self) -> None:
        """Raise the alarm at each start until the next play: the takeover ran with no console."""
        journal = self._show.journal
        takeover, play = journal.latest("takeover"), journal.latest("play")
        if takeover and not (play and play.id > takeover.id):
            self._show.raise_alarm("takeover", takeover.data.text)

    def _mirror_lamp(self) -> StorageLamp:
        mirror = self._mirror
        if not mirror:
            return StorageLamp(
                state="off", text="There is no mirror, so a spare could not take over."
            )
        warning = "The mirror is on the same disk as the log." if mirror.same_disk else None
        warning = mirror.backup_trouble or self._unsaved_mirror or warning
        warning = self._divergence.warning if self._divergence else warning
        return mirror_lamp(*mirror.lag(), mirror.trouble, warning)

    def _start_mirror(self, folder: Path | None) -> None:
        if self._mirror:
            self._mirror.stop()
        files = (self._bank, self._settings_path)
        self._mirror = Mirror(self._show.journal, folder, *files) if folder else None

    def _set_mirror(self, folder: Path | None, origin: Origin) -> None:
        """The folder is not checked here, since that can hang. The mirror's lamp shows faults."""
        self._unsaved_mirror = None
        self._start_mirror(folder)
        self._show.record("mirror", _mirroring(folder), {"by": origin.source})

        def saved(result: Future[Settings]) -> None:
            try:
                result.result()
            except Problem as problem:
                self._unsaved_mirror = f"{problem} This mirror lasts until the engine restarts."

        if path := self._settings_path:
            values = {"mirror": folder and str(folder)}
            self._show.use_disk(partial(save_settings, path, "storage", values), saved)

    def _back_up(self, folder: Path, sender: Details) -> None:
        files = (self._log, self._bank, self._settings_path)

        def finish(written: str) -> None:
            self._show.record("backup", f"Backed up to {written}", sender)
            self._end_job("backup", f"Backed up to {written}.")

        self._outcomes["backup"] = StorageLamp(
            state="warning", text=f"A backup to {folder} is under way."
        )
        task = BackgroundTask(lambda: str(back_up(folder, *files)[0].parent))
        self._job = _Job("backup", task, finish)

    def _prepare_move(self, effect: str, place: Path, sender: Details) -> PreparedCommand:
        mirror = self._mirror.folder if self._mirror and not self._mirror.trouble else None
        begun: list[tuple[Path, BackgroundTask]] = []

        def begin_copying() -> None:
            new = _destination(place, self._log.name)
            task = BackgroundTask(partial(relocate.copy_out, self._show.journal, new, mirror))
            begun.append((new, task))
            # While the log cannot be written no play is delayed, so wait and answer at once.
            if self._show.fault and task.done(_QUICK_TASK_S):
                try:
                    task.result()
                except Problem as problem:
                    raise Refusal(f"The move failed: {problem}") from None

        def follow_the_copy() -> None:
            new, task = begun[0]
            moving = f"The log is being moved to {new}."
            self._outcomes["move"] = StorageLamp(state="warning", text=moving)
            self._job = _Job("move", task, partial(self._switch, new, sender))
            self._finish_job()

        return PreparedCommand(effect, follow_the_copy, begin_copying)

    def _switch(self, new: Path, sender: Details, missing: str) -> None:
        show, old = self._show, self._log

        def switched(noted: Future[bool]) -> None:
            if error := noted.exception():
                self._end_job("move", error)
                return
            self._damage = self._inspection = None
            self._end_job("move", f"It was moved here from {old}. {caveat(noted.result())}".strip())
            if text := caveat(noted.result()):
                show.raise_alarm("move", text)

        def caveat(noted: bool) -> str:
            unnoted = f"No note of the move could be left: next time give --db {new}."
            return missing if noted else f"{missing} {unnoted}".strip()

        details: Details = {"moved_from": str(old), "moved_to": str(new), **sender}
        text = f"The log was moved from {old} to {new}"
        show.switch_log(partial(relocate.switch, show.journal, new), text, details, switched)

    def _finish_job(self) -> None:
        job = self._job
        if job and not self._finishing and job.task.done():
            self._finishing = True
            try:
                job.finish(job.task.result())
            except Problem as problem:
                self._end_job(job.name, problem)

    def _end_job(self, name: str, result: str | BaseException) -> None:
        self._job, self._finishing = None, False
        self._show.clear_alarm(name)
        if isinstance(result, str):
            self._outcomes[name] = StorageLamp(state="ok", text=result)
        else:
            self._outcomes[name] = StorageLamp(state="alarm", text=f"The {name} failed: {result}")
            self._show.raise_alarm(name, self._outcomes[name]["text"])
        self._show.booth_changed()


def _free_mb(log: Path) -> int | None:
    try:
        return shutil.disk_usage(log.resolve().parent).free // 1_000_000
    except OSError:
        return None


def _mirroring(folder: Path | None) -> str:
    return f"The log is mirrored to {folder}" if folder else "The mirror is switched off"


def _absolute_path(given: str) -> Path:
    """The sender cannot know the engine's current folder, so a relative path is refused."""
    if given.isprintable() and len(given) < 1000:
        with contextlib.suppress(RuntimeError):
            if (place := Path(given).expanduser()).is_absolute():
                return place
    raise Refusal("Give the folder’s full path on the engine’s machine.")


def _destination(place: Path, name: str) -> Path:
    """Resolved on a thread with a timeout: a folder on a lost network share can hang."""
    lookup = BackgroundTask(lambda: str(relocate.destination(place, name)))
    if not lookup.done(_FOLDER_TIMEOUT_S):
        raise Refusal(f"{place} is not answering.")
    try:
        return Path(lookup.result())
    except Problem as problem:
        raise Refusal(str(problem)) from None


def _inspect(log: Path) -> str:
    try:
        with LogReader.read(log) as reader:
            reader.check_pages()
    except (UnreachableLog, OSError):
        return ""
    except Problem as damage:
        return f"An earlier game is damaged: move the log, which salvages it. {damage}"
    return ""
