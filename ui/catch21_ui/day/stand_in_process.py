"""The process in which stand-ins play: URL, OSC port and seats are its arguments.

It ends when its standard input closes, so a console that dies leaves nobody playing.
"""

import os
import sys
import threading
from urllib.parse import urlsplit

from catch21_control.child_python import set_input_aside
from catch21_control.diagnostics import recording
from catch21_control.errors import Problem
from catch21_control.hardware.simulator import Cast


def main(url: str, osc_port: str, *seats: str) -> None:
    stop = threading.Event()

    def stop_when_stdin_closes() -> None:
        os.read(sys.stdin.fileno(), 1)
        stop.set()

    set_input_aside()
    threading.Thread(target=stop_when_stdin_closes, daemon=True).start()
    osc = (urlsplit(url).hostname or "", int(osc_port))
    try:
        Cast(url, osc, seats=[int(seat) for seat in seats], dealer=False, host=False).run(stop)
    except (Problem, OSError) as error:
        sys.exit(str(error))


if __name__ == "__main__":
    with recording("stand-ins", brief=True):
        main(*sys.argv[1:])
