"""An engine whose disk stalls or fails on cue, and whose power can be cut. Linux only."""

import atexit
import shutil
import struct
import subprocess
import tempfile
from functools import cache
from pathlib import Path

from tests.control.hardware.bench import Bench


@cache
def _library():
    folder = tempfile.mkdtemp()
    atexit.register(shutil.rmtree, folder, ignore_errors=True)
    library, source = f"{folder}/sick_disk.so", Path(__file__).with_suffix(".c")
    subprocess.run(["gcc", "-shared", "-fPIC", "-O1", "-o", library, source, "-ldl"], check=True)
    return library


class SickBench(Bench):
    """Its log, its bank and its settings are all on the sick disk."""

    def __init__(self, folder, settings="", *, bank=False, power_cuts=False):
        self.disk, self._flushed = folder.resolve() / "disk", folder / "flushed"
        self._control = folder / "control"
        for each in (self.disk, self._flushed):
            each.mkdir()
        self._control.write_bytes(bytes(16))
        super().__init__(self.disk, settings)
        if bank:
            self.args += ["--bank", str(self.disk / "questions.db")]
        self.wrapper = [
            "env",
            f"LD_PRELOAD={_library()}",
            f"SICK_FOLDER={self.disk}",
            f"SICK_CONTROL={self._control}",
            *([f"SICK_FLUSHED={self._flushed}"] if power_cuts else []),
        ]

    def sicken(self, flush_ms=0, flush_error=0, write_ms=0, write_error=0):
        with self._control.open("r+b") as control:
            control.write(struct.pack("4i", flush_ms, flush_error, write_ms, write_error))

    def heal(self):
        self.sicken()

    def cut_power(self):
        """Every write to the log that had not been flushed is thrown away."""
        self.kill()
        for side in ("", "-wal", "-shm", "-journal"):
            file = Path(f"{self.log}{side}")
            file.unlink(missing_ok=True)
            if side in ("", "-wal") and (self._flushed / file.name).exists():
                shutil.copyfile(self._flushed / file.name, file)
        # Only the note's first version is flushed. The worst case is that no later one was kept.
        note = Path(f"{self.log}.confirmed")
        if self._first_note:
            note.write_bytes(self._first_note)

    def start(self, **how):
        self.port = self.osc_port = 0  # its last ones may have been taken meanwhile
        super().start(**how)
        self._first_note = Path(f"{self.log}.confirmed").read_bytes()
        return self
