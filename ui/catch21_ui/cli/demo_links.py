"""The demo on a phone and in a browser."""

import io
import json
import time
import webbrowser
from contextlib import suppress
from typing import Any

import segno

from catch21_ui.cli.booth import say
from catch21_ui.processes.launcher import Launcher

_PATIENCE_S = 90


def open_browser(launcher: Launcher) -> None:
    if links := _json(launcher, "/links"):
        say(f"The picture in a browser: {links['programme']}")
        say(f"For an OBS Browser source, over cameras: {links['overlay']}")
        webbrowser.open(links["programme"])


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
    say(f"The console has every code, on F10. The game starts within {_PATIENCE_S} seconds.")
    deadline = time.monotonic() + _PATIENCE_S
    while time.monotonic() < deadline and not launcher.stop.wait(0.5):
        view = _json(launcher, "/booth")
        pages = view["parts"]["links"]["links"] if "parts" in view else []
        if any(page["connected"] for page in pages if page["role"].startswith("seat")):
            return


def _json(launcher: Launcher, route: str, command: str | None = None) -> dict[str, Any]:
    """Empty if the engine does not answer."""
    _, body = launcher.ask(route, command, patience_s=30) or (0, b"{}")
    return dict(json.loads(body))
