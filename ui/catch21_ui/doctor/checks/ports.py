"""Whether the engine could listen where the settings say. It sends nothing."""

import contextlib
import errno
import ipaddress
import os
import socket
from collections.abc import Iterator

import psutil

from catch21_ui.doctor.checks.settings import usable_settings
from catch21_ui.doctor.findings import Files, Finding, fault, ok, warning


def check(files: Files) -> Iterator[Finding]:
    settings = usable_settings(files)
    engine, osc = settings.engine, settings.osc
    yield _port("HTTP", "engine", engine.listen, engine.port, socket.SOCK_STREAM)
    yield _port("OSC over UDP", "osc", osc.listen, osc.port, socket.SOCK_DGRAM)
    yield _port("OSC over TCP", "osc", osc.listen, osc.port, socket.SOCK_STREAM)
    if _is_loopback(osc.listen) and not all(_is_loopback(each.address) for each in osc.senders):
        text = "OSC senders on other machines are listed, but only this machine can be heard."
        yield warning(text, "Set `listen` under [osc] to this machine’s address.")


def _port(use: str, table: str, host: str, port: int, kind: socket.SocketKind) -> Finding:
    name = f"Port {port} on {host} ({use})"
    try:
        with socket.socket(socket.AF_INET6 if ":" in host else socket.AF_INET, kind) as trial:
            if kind == socket.SOCK_STREAM and os.name == "posix":  # as the engine does
                trial.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, 1)
            trial.bind((host, port))
    except (OSError, TypeError, UnicodeError) as error:
        number = getattr(error, "errno", None)
        if number == errno.EACCES:
            return fault(f"{name} is not allowed.", f"Set `port` under [{table}] above 1023.")
        if number != errno.EADDRINUSE:
            advice = f"Connect its network, or correct `listen` under [{table}]."
            return fault(f"{name} cannot be used: this machine has no such address.", advice)
        holder = _holder(port, kind)
        if holder is None:
            return ok(f"{name} is in use by a running Catch 21 engine.")
        return fault(f"{name} is in use by {holder}.", f"End it, or change `port` under [{table}].")
    return ok(f"{name} is free.")


def _holder(port: int, kind: socket.SocketKind) -> str | None:
    """None for an engine of ours."""
    for process in psutil.process_iter():
        with contextlib.suppress(psutil.Error):
            ask = getattr(process, "net_connections", None) or process.connections  # psutil 5
            held = ask("tcp" if kind == socket.SOCK_STREAM else "udp")
            if any(each.laddr and each.laddr.port == port and not each.raddr for each in held):
                words = process.cmdline()
                if "engine" in words and any("catch21" in word for word in words):
                    return None
                return f"{process.name()} (process {process.pid})"
    return "another program"


def _is_loopback(address: str) -> bool:
    try:
        return ipaddress.ip_address(address).is_loopback
    except ValueError:
        return address == "localhost"
