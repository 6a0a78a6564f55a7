"""Turns on a process's diagnostic log, and sends every uncaught exception to it."""

import contextlib
import logging
import os
import platform
import sys
import threading
from collections.abc import Iterator
from types import TracebackType

from catch21_control import __version__
from catch21_control.child_python import python_command
from catch21_control.diagnostics.capture import NO_SECRETS
from catch21_control.diagnostics.error_list import FolderWatch, ProgramError, merged, only_recent
from catch21_control.diagnostics.handler import DiagnosticHandler
from catch21_control.errors import Problem
from catch21_control.home import diagnostics_folder

_PATIENCE_S = 2.0  # a disk that hangs must not keep a process from ending
_PACKAGES = ("catch21_control", "catch21_questions", "catch21_graphics", "catch21_ui")

_log = logging.getLogger(__name__)
_handler: DiagnosticHandler | None = None
_watch: FolderWatch | None = None


@contextlib.contextmanager
def recording(process: str, *, brief: bool = False) -> Iterator[None]:
    """Log as `process` until the block ends; an exception that ends it is logged and raised.

    A `brief` command, such as `audit`, makes no file unless something goes wrong.
    """
    global _handler, _watch
    if _handler:
        yield
        return
    handler = _handler = DiagnosticHandler(diagnostics_folder().absolute(), process)
    try:
        if not brief:
            handler.open_now()
        with _logging_to(handler, logging.WARNING if brief else logging.INFO), _hooks():
            about = (__version__, platform.python_version(), sys.platform, os.getpid())
            _log.info("Started: Catch 21 %s, Python %s, %s, process %s", *about, extra=NO_SECRETS)
            with _logging_the_end(brief):
                yield
    finally:
        if _watch:
            _watch.close()
        _handler = _watch = None
        handler.stop(_PATIENCE_S)


def recorded_command(process: str, module: str, *arguments: str) -> list[str]:
    """The command line that runs `module` as a child process, with a log of its own."""
    return python_command(str(__package__), process, module, *arguments)


def is_recording() -> bool:
    return _handler is not None


def flush_log() -> None:
    """For a process that is about to end without unwinding."""
    if _handler:
        _handler.wait(_PATIENCE_S)


def recent_errors() -> list[ProgramError]:
    """Those of every process on this machine, the newest last. It never waits for the disk."""
    global _watch
    if not _handler:
        return []
    _watch = _watch or FolderWatch(_handler.folder)
    return only_recent(merged(_watch.errors, _handler.errors))


@contextlib.contextmanager
def _logging_the_end(brief: bool) -> Iterator[None]:
    try:
        yield
    except (Problem, BrokenPipeError, KeyboardInterrupt, SystemExit) as reason:
        _log.info("Ended by %s", type(reason).__name__, extra=NO_SECRETS, exc_info=True)
        raise
    except BaseException as error:
        explained = brief and isinstance(error, OSError)  # to the person who typed the command
        level = logging.WARNING if explained else logging.CRITICAL
        _log.log(level, "An exception ended the process", exc_info=True)
        raise
    _log.info("Ended")


@contextlib.contextmanager
def _logging_to(handler: logging.Handler, level: int) -> Iterator[None]:
    """asyncio and aiohttp log what their callbacks, tasks and handlers raise, so it comes here."""
    levels = {logger: logger.level for logger in map(logging.getLogger, _PACKAGES)}
    for logger in levels:
        logger.setLevel(level)
    logging.root.addHandler(handler)
    logging.captureWarnings(True)
    try:
        yield
    finally:
        logging.captureWarnings(False)
        logging.root.removeHandler(handler)
        for logger, before in levels.items():
            logger.setLevel(before)


@contextlib.contextmanager
def _hooks() -> Iterator[None]:
    before = sys.excepthook, threading.excepthook, sys.unraisablehook
    sys.excepthook, threading.excepthook, sys.unraisablehook = _uncaught, _in_thread, _unraisable
    try:
        yield
    finally:
        sys.excepthook, threading.excepthook, sys.unraisablehook = before


def _uncaught(kind: type[BaseException], error: BaseException, _: TracebackType | None) -> None:
    """Qt calls this for an exception in a slot or an event handler, and carries on."""
    if not issubclass(kind, KeyboardInterrupt):
        _log.error("Nothing caught an exception", exc_info=error)


def _in_thread(failure: threading.ExceptHookArgs) -> None:
    if failure.exc_type is not SystemExit:
        _log.error("An exception ended a thread", exc_info=failure.exc_value)


def _unraisable(failure: "sys.UnraisableHookArgs") -> None:
    _log.error("An exception in a finaliser or a callback was ignored", exc_info=failure.exc_value)
