"""Manages the log's storage while the engine runs: disk space, mirror, moves and backups."""

import contextlib
import shutil
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import assert_never

from catch21_control.engine.origin import Origin
from catch21_control.engine.parts import PreparedCommand
from catch21_control.engine.show import News, Show
from catch21_control.errors import Problem
from catch21_control.home import home
from catch21_control.journal.forwarding import keep_room_for_a_note
from catch21_control.journal.store import CHECKED_ON_OPENING_BYTES, LogReader, UnreachableLog
from catch21_control.periodic import Periodic
from catch21_control.protocol.booth import BoothParts
from catch21_control.protocol.storage import StorageLamp, StorageView, disk_lamp, mirror_lamp
from catch21_control.recovery import relocate
from catch21_control.recovery.background_task import BackgroundTask
from catch21_control.recovery.backup import back_up
from catch21_control.recovery.mirror import Mirror
from catch21_control.rules.command_table import StorageCommand
from catch21_control.rules.commands import Command
from catch21_control.rules.refusal import Refusal
from catch21_control.settings import Settings, save_settings
from catch21_control.taping.kinds import Details

_CHECK_EVERY_S = 0.2
_QUICK_TASK_S = 0.5
_FOLDER_TIMEOUT_S = 1.5


@dataclass(frozen=True)
class _Job:
    name: str  # also the key of the alarm, should it fail
    task: BackgroundTask
    finish: Callable[[str], str]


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
        self._free_mb: int | None = None
        self._raised: set[str] = set()  # so that a dismissed alarm stays dismissed
        self._checks = Periodic(_CHECK_EVERY_S, self.look_round)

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
        self.look_round()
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
        match kind:
            case StorageCommand.MIRROR:
                folder = None if args[0].lower() == "off" else _absolute_path(args[0])
                effect = _mirroring(folder)
                return PreparedCommand(effect, partial(self._set_mirror, folder, origin))
            case StorageCommand.BACKUP:
                place = _absolute_path(args[0]) if args else home() / "backups"
                self._check_idle()
                effect = f"The log, the bank and the settings are copied to {place}"
                return PreparedCommand(effect, partial(self._back_up, place, origin))
            case StorageCommand.MOVE_LOG:
                place = _absolute_path(args[0])
                self._check_idle()
                effect = f"The show carries on in a copy of the log at {place}"
                return PreparedCommand(effect, partial(self._move, place, origin))
        assert_never(kind)

    def booth_parts(self) -> BoothParts:
        return {"storage": self.view()}

    def view(self) -> StorageView:
        lag_s, behind = self._mirror.lag() if self._mirror else (None, 0)
        low_mb = self._storage.low_space_mb
        return StorageView(
            disk=disk_lamp(self._show.fault, self._damage, self._free_mb, low_mb),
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

    def look_round(self) -> None:
        show = self._show
        if not show.fault and (trouble := show.journal.trouble()):
            show.stall(trouble)
        self._finish_job()
        if self._inspection and self._inspection.done():
            self._damage, self._inspection = self._inspection.result() or None, None
        try:
            self._free_mb = shutil.disk_usage(self._log.resolve().parent).free // 1_000_000
        except OSError:
            self._free_mb = None
        # The alarm clears 20% above the limit, or a disk at the limit would flap on and off.
        low_mb = self._storage.low_space_mb * (1.2 if "disk" in self._raised else 1)
        low = self._free_mb is not None and self._free_mb < low_mb
        warning = f"The log’s disk has only {self._free_mb} MB left: make room, or move the log."
        lost = self._mirror and self._mirror_lamp()["state"] == "alarm"
        why = self._mirror and self._mirror.trouble
        self._set_alarm("disk", warning if low else None)
        self._set_alarm("mirror", (why or "The mirror has fallen far behind.") if lost else None)
        self._set_alarm("damage", self._damage)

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
        return mirror_lamp(*mirror.lag(), mirror.trouble, warning)

    def _start_mirror(self, folder: Path | None) -> None:
        if self._mirror:
            self._mirror.stop()
        files = (self._bank, self._settings_path)
        self._mirror = Mirror(self._show.journal, folder, *files) if folder else None

    def _set_mirror(self, folder: Path | None, origin: Origin) -> None:
        """The folder is not checked here, since that can hang. The mirror's lamp shows faults."""
        self._unsaved_mirror = None
        if self._settings_path:
            try:
                save_settings(self._settings_path, "storage", {"mirror": folder and str(folder)})
            except Problem as problem:
                self._unsaved_mirror = f"{problem} This mirror lasts until the engine restarts."
        self._start_mirror(folder)
        self._show.record("mirror", _mirroring(folder), {"by": origin.source})

    def _back_up(self, folder: Path, origin: Origin) -> None:
        if not self._show.journal.in_place:
            raise Refusal("The log is not where it was: move it first.")
        files = (self._log, self._bank, self._settings_path)

        def finish(written: str) -> str:
            self._show.record("backup", f"Backed up to {written}", {"by": origin.source})
            return f"Backed up to {written}."

        self._outcomes["backup"] = StorageLamp(
            state="warning", text=f"A backup to {folder} is under way."
        )
        self._job = _Job(
            "backup", BackgroundTask(lambda: str(back_up(folder, *files)[0].parent)), finish
        )

    def _move(self, place: Path, origin: Origin) -> None:
        journal, new = self._show.journal, _destination(place, self._log.name)
        mirror = self._mirror.folder if self._mirror and not self._mirror.trouble else None
        task = BackgroundTask(partial(relocate.copy_out, journal, new, mirror))
        self._outcomes["move"] = StorageLamp(
            state="warning", text=f"The log is being moved to {new}."
        )
        self._job = _Job("move", task, partial(self._switch, new, origin))
        # While the log cannot be written no play is delayed, so wait and answer at once.
        if self._show.fault and task.done(_QUICK_TASK_S):
            self._finish_job()
            if self._outcomes["move"]["state"] == "alarm":
                raise Refusal(self._outcomes["move"]["text"])

    def _switch(self, new: Path, origin: Origin, missing: str) -> str:
        show, old = self._show, self._log
        noted = relocate.switch(show.journal, new)
        self._damage = self._inspection = None
        text = f"The log was moved from {old} to {new}"
        details: Details = {"moved_from": str(old), "moved_to": str(new), "by": origin.source}
        show.log_has_moved(text, details)
        unnoted = "" if noted else f"No note of the move could be left: next time give --db {new}."
        if caveat := " ".join(filter(None, (missing, unnoted))):
            show.raise_alarm("move", caveat)
        return f"It was moved here from {old}. {caveat}".strip()

    def _finish_job(self) -> None:
        job = self._job
        if not (job and job.task.done()):
            return
        self._job = None
        self._show.clear_alarm(job.name)
        try:
            outcome = StorageLamp(state="ok", text=job.finish(job.task.result()))
        except Problem as problem:
            outcome = StorageLamp(state="alarm", text=f"The {job.name} failed: {problem}")
            self._show.raise_alarm(job.name, outcome["text"])
        self._outcomes[job.name] = outcome
        self._show.booth_changed()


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
