"""The engine as a process: a show, with its server, hardware and storage on one event loop."""

import asyncio
import contextlib
import signal
import sys
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

from catch21_control.engine.questions import QuestionSource
from catch21_control.engine.show import Show
from catch21_control.event_loop import EngineLoop, fine_timers
from catch21_control.hardware.manager import HardwareManager
from catch21_control.links.manager import LinkManager
from catch21_control.periodic import Periodic, run_each
from catch21_control.recovery.startup import open_show
from catch21_control.recovery.storage_manager import StorageManager
from catch21_control.server.routes import Server
from catch21_control.settings import Settings

_TICK_S = 0.1
_HEARTBEAT_S = 1.0
_SWITCH_THREADS_S = 0.0002


@dataclass(frozen=True)
class EngineSetup:
    log: Path
    bank: Path | None
    settings: Settings
    settings_path: Path | None
    token: str


def run_engine(setup: EngineSetup, ready: Callable[[int, int, Show], None]) -> None:
    """Run until told to stop. `ready` gets the HTTP and OSC ports once both are listening."""
    # A press passes to the log's thread and back, and each waits this long for a busy other.
    sys.setswitchinterval(_SWITCH_THREADS_S)
    with fine_timers(), asyncio.Runner(loop_factory=EngineLoop) as runner:
        runner.run(_serve(setup, ready))


async def _serve(setup: EngineSetup, ready: Callable[[int, int, Show], None]) -> None:
    stopping = asyncio.Event()
    for sign in (signal.SIGINT, signal.SIGTERM):
        # Neither Windows nor a thread other than the main one can have such a handler.
        with contextlib.suppress(NotImplementedError, RuntimeError):
            asyncio.get_running_loop().add_signal_handler(sign, stopping.set)
    settings = setup.settings
    async with contextlib.AsyncExitStack() as running:
        questions, rate = QuestionSource(setup.bank), settings.engine.timecode_rate
        mirror = settings.storage.mirror_folder(setup.settings_path)
        show = open_show(setup.log, lambda log: Show(log, questions, timecode_rate=rate), mirror)
        running.callback(show.close)
        show.use_threads(asyncio.get_running_loop().call_soon_threadsafe)
        hardware = HardwareManager(show, settings, setup.settings_path)
        storage = StorageManager(show, settings, setup.settings_path, setup.bank)
        server = Server(show, settings.engine, setup.token)
        server.on_quit = stopping.set
        links = LinkManager(show, settings, setup.settings_path, setup.token, server, hardware)
        # The server comes late, so that an engine which answers is ready for presses too.
        for part in (storage, hardware, server, links):
            show.attach(part)
            running.push_async_callback(part.stop)
            await part.start()
        ready(server.port, hardware.osc_port, show)
        # A console that hears nothing knows that the engine has hung.
        heartbeat = Periodic(_HEARTBEAT_S, show.booth_changed, show.count_questions)
        heartbeat.start()
        running.callback(heartbeat.stop)
        await _keep_time(show, stopping)


async def _keep_time(show: Show, stopping: asyncio.Event) -> None:
    while not stopping.is_set():
        await asyncio.sleep(min(_TICK_S, show.seconds_to_deadline() or _TICK_S))
        run_each(show.tick)
