"""A driver process's end of its socket to the engine."""

import faulthandler
import socket
import sys
import threading
from collections.abc import Callable
from contextlib import suppress

_LAST_S = 2.0


class EngineLine:
    def __init__(self, engine: socket.socket) -> None:
        self.dismissed = threading.Event()
        self._engine, self._telling = engine, threading.Lock()

    def tell(self, line: bytes) -> None:
        """From any thread."""
        with self._telling, suppress(OSError):
            self._engine.sendall(line)

    def listen(self, obey: Callable[[bytes], None]) -> None:
        """`obey` is given each of the engine's lines, on a thread of its own."""
        threading.Thread(target=self._read, args=(obey,), daemon=True).start()

    def _read(self, obey: Callable[[bytes], None]) -> None:
        try:
            for line in self._engine.makefile("rb"):
                obey(line)
        except ConnectionError:
            pass  # the engine was killed
        finally:
            # The engine has gone. This timer ends the process even if a driver call hangs.
            faulthandler.dump_traceback_later(_LAST_S, exit=True)
            self.dismissed.set()


def engine_socket() -> socket.socket:
    if sys.platform == "win32":
        return socket.fromshare(sys.stdin.buffer.read())
    return socket.socket(fileno=0)
