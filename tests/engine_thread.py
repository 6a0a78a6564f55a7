"""The engine's service on a thread of the test's own process, which saves starting Python."""

import argparse
import asyncio
import contextlib
import gc
import threading
from concurrent.futures import Future

from catch21_control.service import run_engine
from catch21_ui.cli.engine import add_arguments, engine_setup

_PATIENCE_S = 60


class EngineThread:
    """Takes the arguments of `catch21 engine`, and returns once its `ports` are listening."""

    def __init__(self, arguments):
        parser = argparse.ArgumentParser()
        add_arguments(parser)
        setup = engine_setup(parser.parse_args(arguments))
        self._started, self._error = Future(), None
        self._thread = threading.Thread(target=self._run, args=[setup], name="engine", daemon=True)
        # Qt crashes if this thread happens to collect the test's discarded widgets.
        self._was_collecting = gc.isenabled()
        gc.disable()
        self._thread.start()
        try:
            self._task, self.ports = self._started.result(_PATIENCE_S)
        except Exception:
            self._join()
            raise

    def stop(self):
        """Raises whatever ended the engine early."""
        with contextlib.suppress(RuntimeError):  # its loop has closed already
            self._task.get_loop().call_soon_threadsafe(self._task.cancel)
        self._join()
        if self._error:
            raise self._error

    def _join(self):
        self._thread.join(_PATIENCE_S)
        assert not self._thread.is_alive(), "the engine did not stop"
        if self._was_collecting:
            gc.enable()

    def _run(self, setup):
        try:
            with contextlib.suppress(asyncio.CancelledError):
                run_engine(setup, self._ready)
        except Exception as error:
            self._error = error
            if not self._started.done():
                self._started.set_exception(error)

    def _ready(self, port, osc_port, show):
        self._started.set_result((asyncio.current_task(), (port, osc_port)))
