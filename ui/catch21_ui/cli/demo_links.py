"""The demo on a phone and in a browser."""

import io
import json
import time
import webbrowser
from collections.abc import Callable
from contextlib import suppress
from typing import Any

import segno

from catch21_control.protocol.booth import BoothParts
from catch21_ui.cli.booth import say
from catch21_ui.processes.launcher import Launcher

_PATIENCE_S = 90
_LOADING_S = 20


def open_browser(launcher: Launcher) -> None:
    if links := _json(launcher, "/links"):
        say(f"The picture in a browser: {links['programme']}")
        say(f"For an OBS Browser source, over cameras: {links['overlay']}")
        # The booth plays the sound. It waits, or the titles would be over before the page loads.
        if webbrowser.open(f"{links['programme']}?sound=off"):
            _wait_for(launcher, _a_browser_shows_it, _LOADING_S)


def invite_phone(launcher: Launcher) -> None:
    """Shows seat 1's code, and waits a while for a phone. Its presses count beside the cast's."""
    reply = _json(launcher, "/command", "devices auto")
    if not reply.get("ok") or not (links := _json(launcher, "/links")):
        say(f"The demo goes on without phones. {reply.get('error') or ''}".strip())
        return
    code = io.StringIO()
    segno.make_qr(links["seat1"]).terminal(code, compact=True)
    with suppress(UnicodeEncodeError):  # a terminal that has no block characters
        say(code.getvalue())
    say(f"Scan this with a phone on the same Wi-Fi, to buzz for seat 1: {links['seat1']}")
    say(f"The console shows every code. The game starts within {_PATIENCE_S} seconds.")
    _wait_for(launcher, _a_phone_has_joined, _PATIENCE_S)


def _a_phone_has_joined(parts: BoothParts) -> bool:
    pages = parts["links"]["links"]
    return any(page["connected"] for page in pages if page["role"].startswith("seat"))


def _a_browser_shows_it(parts: BoothParts) -> bool:
    return any(
        each["screen"]["detail"].endswith("showing") for each in parts["outputs"]["graphics"]
    )


def _wait_for(launcher: Launcher, ready: Callable[[BoothParts], bool], most_s: float) -> None:
    deadline = time.monotonic() + most_s
    while time.monotonic() < deadline and not launcher.stop.wait(0.5):
        if (parts := _json(launcher, "/booth").get("parts")) and ready(parts):
            return


def _json(launcher: Launcher, route: str, command: str | None = None) -> dict[str, Any]:
    """Empty if the engine does not answer."""
    _, body = launcher.ask(route, command, patience_s=30) or (0, b"{}")
    return dict(json.loads(body))
