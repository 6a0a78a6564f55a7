"""`catch21 graphics`: the on-air picture and sound, for an engine here or on another machine."""

import argparse
import os
import sys
from collections.abc import Sequence
from contextlib import ExitStack, closing, suppress
from typing import Any

from msgspec.structs import asdict, replace
from PySide6.QtCore import QCoreApplication, QObject, QSize, Qt, QTimer

from catch21_control.errors import Problem
from catch21_control.protocol.outputs import BROWSERS_ONLY
from catch21_control.settings import Settings
from catch21_control.settings.output import LIVE_RATES, OutputSettings, SoundSettings
from catch21_control.settings.table import Table
from catch21_graphics.feed import Feed
from catch21_graphics.output_health import OutputHealth
from catch21_graphics.outputs.fill_and_key import Treatment
from catch21_graphics.outputs.ndi import NOTICE, NdiOutput
from catch21_graphics.outputs.output_controller import OutputController
from catch21_graphics.outputs.pixels import HD, parse_size
from catch21_graphics.outputs.programme import Programme
from catch21_graphics.outputs.programme_windows import IN_A_WINDOW, programme_windows
from catch21_graphics.outputs.stay_awake import StayAwake
from catch21_graphics.outputs.window import OutputWindow, describe_screen, screens
from catch21_graphics.pictures import PICTURES
from catch21_graphics.sound.controller import SoundController
from catch21_graphics.sound.devices import device_names
from catch21_graphics.theme import Theme
from catch21_ui.cli import options, picture_options
from catch21_ui.connection.address import EngineAddress
from catch21_ui.connection.error_relay import relay_errors
from catch21_ui.console.programme_keys import ProgrammeKeys
from catch21_ui.processes.full_screen_note import note_full_screen, picture_is_full_screen
from catch21_ui.processes.launched import LAUNCHED
from catch21_ui.screens.saved_look import SavedLook
from catch21_ui.widgets.application import has_display, run_app, start_app

NO_SCREEN = "none"
PATIENCE_MS = 10_000
_LOOK_KEYS = {"theme", "logo", "layout"}  # these change without closing a window


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.epilog = f"Each option overrides its key in the settings file. {NOTICE}"
    options.add_engine(parser)
    options.add_token(parser)
    picture_options.add_look(parser)
    picture_options.add_screen(parser, "a spare one, or else a window")
    parser.add_argument("--rate", choices=LIVE_RATES, help="frames a second (default: 60)")
    text = f"send the key to this monitor, or to a '{IN_A_WINDOW}', and the fill to --screen"
    parser.add_argument("--key-screen", metavar="NAME", help=text)
    parser.add_argument("--fill", choices=("premultiplied", "straight"), help="the keyer's kind")
    text = f"also be an NDI source with alpha; with --screen {NO_SCREEN}, only that"
    parser.add_argument("--ndi", nargs="?", const="Catch 21", metavar="NAME", help=text)
    parser.add_argument("--bars", action="store_true", help="start on line-up bars")
    parser.add_argument("--guides", action="store_true", help="start with safe-area guides")
    parser.add_argument("--sound-device", metavar="NAME", help="or none (default: the system's)")
    parser.add_argument("--mute", action="store_true", help="start muted")
    parser.add_argument("--list", action="store_true", help="list monitors and sound devices")


def run(args: argparse.Namespace) -> int:
    if args.list:
        return _list_devices()
    studio = options.settings(args)
    output = _output_settings(args, studio.output)
    sound = replace(
        studio.sound,
        device=args.sound_device or studio.sound.device,
        mute=args.mute or studio.sound.mute,
    )
    address, theme = options.engine(args, studio), picture_options.theme(args, studio)
    # The booth's output may be given a window later, from the Set-up page.
    may_get_a_window = bool(os.environ.get(LAUNCHED)) and has_display()
    app = start_app(offscreen=output.screen == NO_SCREEN and not may_get_a_window)
    PICTURES.fetch_from(address.http())
    with closing(_LiveOutput(args, address, studio, theme, output, sound)), closing(StayAwake(app)):
        app.setQuitOnLastWindowClosed(False)  # a lost monitor takes the last window with it
        return run_app(app)


class _LiveOutput(QObject):
    """Follows the settings file. A key that changes there wins over the command line's option."""

    def __init__(
        self,
        args: argparse.Namespace,
        address: EngineAddress,
        studio: Settings,
        theme: Theme,
        output: OutputSettings,
        sound: SoundSettings,
    ) -> None:
        super().__init__()
        self._args, self._address = args, address
        self._theme, self._output, self._sound = theme, output, sound
        self._saved_output, self._saved_sound = studio.output, studio.sound
        self._running = ExitStack()
        self._start(full_screen=picture_is_full_screen())
        self._saved = SavedLook(options.settings_path(args), polls=False)
        self._saved_theme = self._saved.look.theme
        self._saved.look_changed.connect(self._follow_output)
        self._saved.output_changed.connect(self._follow_output)
        self._saved.sound_changed.connect(self._follow_sound)

    def close(self) -> None:
        self._running.close()

    def _start(self, *, faults: Sequence[OutputHealth] = (), full_screen: bool = False) -> None:
        args, address, output = self._args, self._address, self._output
        size = parse_size(output.size) if output.size else HD
        with ExitStack() as running:
            programme = Programme(self._theme, output.layout, output.rate_name, living=True)
            running.callback(programme.release)
            self._player = self._new_player()
            running.callback(lambda: self._player.close())
            others = (
                _start_ndi(programme, output, size, self._player, running) if output.ndi else []
            )
            if output.screen == NO_SCREEN and not output.ndi:
                others = [OutputHealth(True, BROWSERS_ONLY)]
            if output.size or output.ndi:
                programme.resize(size)
            windows = _windows(programme, output)
            for window in windows:
                running.callback(window.close)
                window.closed.connect(QCoreApplication.exit)
            note_full_screen(False)
            if windows:
                _keep_full_screen(windows[0], now=full_screen)
            with suppress(Problem):  # with no token it still shows the picture
                token, settings = options.token(args), options.settings_path(args)
                for place, window in enumerate(windows):
                    keys = ProgrammeKeys(address, token, settings, buzzers_only=place > 0)
                    running.enter_context(closing(keys)).attach(window)
            route = "/feed?launched" if os.environ.get(LAUNCHED) else "/feed"
            feed = Feed(address.ws(route), options.screen_token(args))
            relay_errors(feed)
            running.enter_context(closing(feed))
            controller = OutputController(
                feed,
                programme,
                windows,
                self._player,
                others=[*others, *faults],
                bars=args.bars,
                guides=args.guides,
            )
            controller.setParent(self)
            running.callback(controller.deleteLater)
            controller.troubled.connect(lambda fault: print(fault, file=sys.stderr))
            QTimer.singleShot(PATIENCE_MS, controller, lambda: _say_if_unconnected(feed, address))
            self._programme, self._controller = programme, controller
            self._running = running.pop_all()

    def _new_player(self) -> SoundController:
        return SoundController(**self._sound.desk_options(options.settings_path(self._args)))

    def _follow_output(self) -> None:
        saved, was, old_theme = self._saved, self._output, self._theme
        changes = _changes(self._saved_output, saved.output)
        if changes.keys() & {"screen", "windowed"}:
            changes |= {"screen": saved.output.screen, "windowed": saved.output.windowed}
        if saved.look.theme != self._saved_theme:
            self._theme = self._saved_theme = saved.look.theme
        self._saved_output, self._output = saved.output, replace(was, **changes)
        if _changes(was, self._output).keys() - _LOOK_KEYS:
            self._restart(was)
        elif (self._theme, self._output.layout) != (old_theme, was.layout):
            self._programme.restyle(self._theme, self._output.layout)

    def _follow_sound(self) -> None:
        changes = _changes(self._saved_sound, self._saved.sound)
        self._saved_sound, self._sound = self._saved.sound, replace(self._sound, **changes)
        if self._output.ndi:  # its sender holds the old player's samples
            self._restart(self._output)
            return
        old, self._player = self._player, self._new_player()
        self._controller.replace_sound(self._player)
        old.close()

    def _restart(self, fallback: OutputSettings) -> None:
        self._running.close()
        try:
            self._start()
        except Problem as problem:
            self._output = fallback
            self._start(faults=[OutputHealth(False, str(problem))])


def _keep_full_screen(window: OutputWindow, *, now: bool) -> None:
    """Before it is opened."""
    window.toggled.connect(note_full_screen)
    if now:
        once = Qt.ConnectionType.SingleShotConnection
        window.shown.connect(window.toggle_full_screen, once)


def _changes(before: Table, after: Table) -> dict[str, Any]:
    return {key: value for key, value in asdict(after).items() if value != getattr(before, key)}


def _say_if_unconnected(feed: Feed, address: EngineAddress) -> None:
    if not feed.is_connected:
        print(f"Waiting for an engine at {address.http()} to let this output in.", file=sys.stderr)


def _output_settings(args: argparse.Namespace, saved: OutputSettings) -> OutputSettings:
    keys = ("layout", "size", "chroma", "screen", "rate", "key_screen", "fill", "ndi")
    given = {key: getattr(args, key) for key in keys if getattr(args, key) is not None}
    windowed = args.windowed or (saved.windowed and args.screen is None)
    output = replace(saved, windowed=windowed, **given)
    if output.size:
        parse_size(output.size)  # refused before any window is opened
    if output.key_screen and output.chroma != "none":
        raise Problem("Choose either a key screen or a chroma colour: a fill must be over black.")
    # In the settings, or for the booth, it means that the picture goes only to browsers.
    if args.screen == NO_SCREEN and not output.ndi and not os.environ.get(LAUNCHED):
        raise Problem(f"With the screen set to {NO_SCREEN} and no NDI, the picture goes nowhere.")
    return output


def _start_ndi(
    programme: Programme,
    output: OutputSettings,
    size: QSize,
    sound: SoundController,
    running: ExitStack,
) -> list[OutputHealth]:
    """Where there are windows too, they carry on without it."""
    try:
        ndi = NdiOutput(programme, output.ndi, size, sound.tap())
    except Problem as problem:
        if output.screen == NO_SCREEN:
            raise
        return [OutputHealth(False, str(problem))]
    running.callback(ndi.close)
    return [ndi.health]


def _windows(programme: Programme, output: OutputSettings) -> list[OutputWindow]:
    if output.screen == NO_SCREEN:
        return []
    treatment: Treatment = "straight" if output.key_screen and output.fill == "straight" else "fill"
    return programme_windows(
        programme,
        treatment if output.chroma == "none" else output.chroma,
        str(output.screen),
        str(output.key_screen),
        windowed=output.windowed,
        sets_size=not (output.size or output.ndi),
    )


def _list_devices() -> int:
    start_app()
    for number, screen in enumerate(screens(), 1):
        print(f"Screen {number}: {describe_screen(screen)}")
    for name in device_names() or ["no device"]:
        print(f"Sound: {name}")
    return 0
