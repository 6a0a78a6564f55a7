"""Runs the sound player's process, and starts it again whenever it ends or hangs."""

import contextlib
import json
from collections.abc import Mapping, Sequence

from PySide6.QtCore import QObject, QProcess, QProcessEnvironment, QTimer, Signal

from catch21_control.diagnostics import recorded_command
from catch21_graphics.output_health import OutputHealth
from catch21_graphics.sound.music_sheet import Passage

OFF = "none"
"""In place of a device's name, for no sound at all."""
RESTART_MS = 1000
HUNG_MS = 15_000


class PlayerProcess(QObject):
    """`health` is None until the player has first looked for its device."""

    changed = Signal()

    def __init__(
        self,
        device: str,
        volume: float,
        files: Mapping[str, str],
        parent: QObject | None = None,
        music_volume: float = 1.0,
    ) -> None:
        super().__init__(parent)
        self.health = OutputHealth(True, "Off") if device == OFF else None
        levels = {"volume": volume, "music_volume": music_volume}
        self._options = json.dumps({"device": device, "files": dict(files), **levels})
        self._passages = "[]"
        self._player = QProcess(self)
        environment = QProcessEnvironment.systemEnvironment()
        environment.insert(
            "MALLOC_MMAP_THRESHOLD_", "131072"
        )  # glibc gives back the synth's scratch
        self._player.setProcessEnvironment(environment)
        self._player.setStandardErrorFile(QProcess.nullDevice())  # ALSA chatters
        self._player.readyReadStandardOutput.connect(self._read)
        self._player.stateChanged.connect(self._state_changed)
        self._restart = QTimer(self, singleShot=True, interval=RESTART_MS)
        self._restart.timeout.connect(self._start)
        self._watchdog = QTimer(self, singleShot=True, interval=HUNG_MS)
        self._watchdog.timeout.connect(self._player.kill)
        if device != OFF:
            self._start()

    def play(self, name: str) -> None:
        self._tell(name)

    def play_music(self, passages: Sequence[Passage]) -> None:
        """In place of the last ones. A player that is restarted takes them up again."""
        if (line := json.dumps(passages)) != self._passages:
            self._passages = line
            self._tell(line)

    def silence(self) -> None:
        self._tell("")

    def close(self) -> None:
        self._restart.stop()
        self._watchdog.stop()
        self._player.blockSignals(True)
        self._player.kill()
        self._player.waitForFinished()

    def _start(self) -> None:
        program, *arguments = recorded_command("sound", f"{__package__}.player")
        self._player.start(program, arguments)
        self._tell(self._options)
        self._tell(self._passages)
        self._watchdog.start()

    def _tell(self, line: str) -> None:
        if self._player.state() != QProcess.ProcessState.NotRunning:
            self._player.write(f"{line}\n".encode())

    def _read(self) -> None:
        self._watchdog.start()
        while self._player.canReadLine():
            with contextlib.suppress(ValueError, TypeError):  # a driver may print here too
                self._set_health(OutputHealth(*json.loads(self._player.readLine().toStdString())))

    def _state_changed(self, state: QProcess.ProcessState) -> None:
        if state == QProcess.ProcessState.NotRunning:
            self._read()
            if self.health is None or self.health.ok:
                self._set_health(
                    OutputHealth(False, "The sound player has stopped, and is restarting")
                )
            self._restart.start()

    def _set_health(self, health: OutputHealth) -> None:
        if health != self.health:
            self.health = health
            self.changed.emit()
