"""Compiles the box's firmware and writes it to an Arduino, with the AVR tools."""

import shutil
import subprocess
from collections.abc import Iterator, Sequence
from pathlib import Path

from catch21_control.errors import Problem

SKETCH = Path(__file__).parent / "firmware" / "buzzer_box" / "buzzer_box.ino"
# An Uno's or a Nano's; then the bootloader of an older Nano, which many copies still have.
_BOOTLOADER_BAUDS = (115200, 57600)
_ARDUINO_FOLDERS = (".arduino15", "Library/Arduino15", "AppData/Local/Arduino15")
_PATIENCE_S = 90


def compile_firmware(folder: Path, flags: Sequence[str] = ()) -> Path:
    """Gives the Intel hex file that it has made in `folder`."""
    elf, program = folder / "buzzer_box.elf", folder / "buzzer_box.hex"
    chip = ("-mmcu=atmega328p", "-DF_CPU=16000000L", "-std=gnu++11", "-Os")
    steps: tuple[list[str | Path], ...] = (
        [_tool("avr-g++"), *chip, *flags, "-x", "c++", SKETCH, "-o", elf],
        [_tool("avr-objcopy"), "-O", "ihex", "-R", ".eeprom", elf, program],
    )
    for step in steps:
        if fault := _run(step):
            raise Problem(f"The firmware could not be compiled: {fault}")
    return program


def flash(program: Path, port: str) -> None:
    """Writes it, and reads it back to check it."""
    avrdude = _tool("avrdude")
    own_settings = avrdude.parent.parent / "etc" / "avrdude.conf"  # as the Arduino IDE has it
    command: list[str | Path] = [avrdude, "-q", "-p", "atmega328p", "-c", "arduino", "-P", port]
    command += ["-C", own_settings] if own_settings.is_file() else []
    for baud in _BOOTLOADER_BAUDS:
        # By its bare name, because avrdude would split a Windows path at its colon.
        writing = ["-b", str(baud), "-D", "-U", f"flash:w:{program.name}:i"]
        if not (fault := _run([*command, *writing], program.parent)):
            return
    raise Problem(
        f"The board on {port} could not be flashed. Is it an Uno or a Nano, and has the engine let"
        f" go of it (`box off`)? avrdude said: {fault}"
    )


def _run(command: Sequence[str | Path], folder: Path | None = None) -> str:
    """What went wrong, if anything did."""
    try:
        done = subprocess.run(
            command,
            cwd=folder,
            stdin=subprocess.DEVNULL,
            capture_output=True,
            errors="replace",
            timeout=_PATIENCE_S,
        )
    except subprocess.TimeoutExpired:
        return f"nothing, for {_PATIENCE_S} s"
    except OSError as error:
        return str(error.strerror)
    errors = (line.strip() for line in done.stderr.splitlines() if "error" in line.lower())
    return next(errors, f"status {done.returncode}") if done.returncode else ""


def _tool(name: str) -> Path:
    for folder in (None, *_arduino_tool_folders()):
        if found := shutil.which(name, path=folder):
            return Path(found)
    raise Problem(
        f"{name} is not installed. Install the Arduino IDE and start it once, or on Debian and"
        " Ubuntu run: sudo apt-get install gcc-avr avr-libc avrdude"
    )


def _arduino_tool_folders() -> Iterator[Path]:
    for folder in _ARDUINO_FOLDERS:
        yield from sorted((Path.home() / folder).glob("packages/arduino/tools/avr*/*/bin"))[::-1]
