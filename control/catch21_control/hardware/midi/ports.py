"""The engine's end of the MIDI process."""

from collections.abc import Callable
from functools import partial

from catch21_control.diagnostics import recorded_command
from catch21_control.hardware.midi.systems import NoMidi, find_system, jack_started_ns
from catch21_control.hardware.midi.worker_messages import Bytes, Failed, Ports, from_line, to_line
from catch21_control.hardware.routing.arbiter import Arbiter
from catch21_control.hardware.routing.worker_process import WorkerProcess
from catch21_control.settings.hardware import MidiSettings


class MidiPorts:
    def __init__(
        self, settings: MidiSettings, arbiter: Arbiter, hear: Callable[[Bytes], None]
    ) -> None:
        self.ports = Ports()
        self.trouble = "MIDI is starting." if settings.enabled else "MIDI is switched off."
        self._settings, self._hear = settings, hear
        self._worker = WorkerProcess("The MIDI system", arbiter, self._read, self._lost)
        self._jack_ns: int | None = None

    def watch(self) -> None:
        self._worker.watch()
        if self._worker.is_running and self._jack_ns and self._jack_ns != jack_started_ns():
            self._worker.lose("The JACK server has stopped.")
        elif self._settings.enabled and self._worker.may_start:
            try:
                self._start(find_system(self._settings.system))
            except NoMidi as why:
                self.trouble = str(why)
                self._worker.postpone()
            except OSError as error:
                self._worker.lose(f"MIDI could not be started: {error.strerror}.")

    def send(self, port: str, message: bytes) -> bool:
        """Never waits. An empty message only opens the port. False if it cannot be sent."""
        return port in self.ports.outputs and self._worker.send(to_line(Bytes(port, message)))

    def close(self, patience_s: float = 0.5) -> None:
        self._worker.close(patience_s)
        self.ports = Ports()

    def _start(self, system: str) -> None:
        self._jack_ns = jack_started_ns() if system == "UNIX_JACK" else None
        module = f"{__package__}.worker"
        self._worker.start(recorded_command("midi", module, system, *self._settings.inputs))

    def _read(self, line: bytes) -> None:
        match report := from_line(line):
            case Bytes():
                self._worker.arrive(report.at_ns, partial(self._hear, report))
            case Ports():
                self.ports, self.trouble = report, ""
                self._worker.has_worked()
            case Failed(why):
                self._worker.lose(f"The MIDI system cannot be opened ({why.rstrip('.')}).")

    def _lost(self, why: str) -> None:
        self.ports, self.trouble = Ports(), why
