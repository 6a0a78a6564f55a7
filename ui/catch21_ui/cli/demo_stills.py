"""What a demo with no display leaves to look at: stills of the console and of the output."""

import time
from collections.abc import Callable, Sequence
from pathlib import Path

from PySide6.QtCore import QEventLoop, QSize, QTimer
from PySide6.QtGui import QImage

from catch21_control.errors import Problem
from catch21_control.feed.playback import aired
from catch21_control.hardware.simulator.devices import SimulatedOscDevice
from catch21_control.taping.entries import Entry
from catch21_graphics.frames.picture import still
from catch21_graphics.theme import load_theme
from catch21_ui.connection.address import EngineAddress
from catch21_ui.connection.engine_link import EngineLink
from catch21_ui.console.window import ConsoleWindow
from catch21_ui.processes.launcher import Launcher
from catch21_ui.widgets.application import start_app
from catch21_ui.widgets.style import apply_style

_OUTPUT_SIZE = QSize(1920, 1080)
_CONSOLE_SIZE = QSize(1600, 900)
_SETTLE_S = 2.0  # for the console's copy of the output to finish moving
_NOTABLE_CUES = ("21", "bust", "freeze", "jackpot", "stop", "champion", "eliminated", "winner")


class ConsoleStillTaker:
    """Sends the simulated cast's OSC for it, so that the cast waits while a still is taken."""

    def __init__(self, launcher: Launcher, osc: tuple[str, int], folder: Path) -> None:
        apply_style(start_app(offscreen=True))
        folder.mkdir()
        self._folder, self._stop, self._osc = folder, launcher.stop, SimulatedOscDevice(osc)
        self._taken: list[str] = []
        self._link = EngineLink(EngineAddress(launcher.url.removeprefix("http://")), launcher.token)
        self._window = ConsoleWindow(self._link)
        self._window.resize(_CONSOLE_SIZE)
        self._window.show()
        self._wait(30, lambda: self._link.view is not None)

    def send(self, words: Sequence[str]) -> None:
        self._osc.send(words)
        self._wait(0.03)
        if moment := self._moment():
            self._wait(_SETTLE_S)
            if moment == self._moment():  # the view may have been a step behind
                self._save(moment)

    def take(self, moment: str) -> None:
        self._wait(_SETTLE_S)
        self._save(moment)

    def close(self) -> None:
        self._osc.close()
        self._link.close()
        self._window.force_close()

    def _moment(self) -> str | None:
        view = self._link.view
        if not view or not (view["floor"] or view["offered"]):
            return None
        moment = "bonus" if view["stage"] == "bonus" else "question" if view["floor"] else "card"
        due = moment != "card" or view["stage"] != "round1"
        return moment if due and moment not in self._taken else None

    def _save(self, moment: str) -> None:
        self._taken.append(moment)
        name = f"console-{len(self._taken)}-{moment}.png"
        _write(self._window.grab().toImage(), self._folder / name)

    def _wait(self, seconds: float, until: Callable[[], bool] = lambda: False) -> None:
        deadline, loop = time.monotonic() + seconds, QEventLoop()
        while time.monotonic() < deadline and not (until() or self._stop.is_set()):
            QTimer.singleShot(15, loop.quit)
            loop.exec()


def write_output_stills(entries: Sequence[Entry], folder: Path) -> None:
    """Of each stage: its first buzz, its first card on offer, and each kind of big moment."""
    start_app(offscreen=True)
    folder.mkdir(exist_ok=True)
    theme, taken = load_theme(), set()
    for moment in aired(entries):
        view, cues = moment.update["view"], {cue["kind"] for cue in moment.update["cues"]}
        name: str | None = next((kind for kind in _NOTABLE_CUES if kind in cues), None)
        name = name or ("buzz" if view["floor"] else "card" if view["offered"] else None)
        name = "winnings" if view["stage"] == "over" else name
        if name and (label := f"{view['stage']}-{name}") not in taken:
            taken.add(label)
            picture = still(moment.update, theme, _OUTPUT_SIZE)
            _write(picture, folder / f"output-{len(taken):02}-{label}.png")


def _write(image: QImage, path: Path) -> None:
    opaque = image.convertToFormat(QImage.Format.Format_RGB32)
    if not opaque.save(str(path), quality=80):  # for a PNG, quick rather than small
        raise Problem(f"The still {path} cannot be written.")
