"""`catch21 flash-box`: put our buzzer box's firmware on an Arduino Uno or Nano."""

import argparse
import tempfile
from pathlib import Path

from catch21_control.errors import Problem
from catch21_control.hardware.box.flashing import SKETCH, compile_firmware, flash
from catch21_control.hardware.box.serial_line import likely_ports


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.epilog = f"It replaces whatever program the board holds. The sketch is {SKETCH}"
    text = "the board's serial port, such as /dev/ttyACM0 or COM3; leave it out for a list"
    parser.add_argument("port", nargs="?", metavar="PORT", help=text)


def run(args: argparse.Namespace) -> int:
    if not args.port:
        likely = ", ".join(f"{each['port']} ({each['description']})" for each in likely_ports())
        raise Problem(
            f"Name the board’s port, as in `catch21 flash-box PORT`. It may be: {likely}."
            if likely
            else "No Arduino is plugged in. If one is, name its port: `catch21 flash-box PORT`."
        )
    with tempfile.TemporaryDirectory() as folder:
        program = compile_firmware(Path(folder))
        print(f"Writing the firmware to the board on {args.port}.", flush=True)
        flash(program, args.port)
    print("The box is flashed. On the console’s hardware page (F4), press Find the box.")
    return 0
