"""Arguments that several commands share."""

import argparse
import os
from pathlib import Path
from urllib.parse import urlsplit

from catch21_control.errors import Problem
from catch21_control.home import default_settings
from catch21_control.server.tokens import host_token, kept_token
from catch21_control.settings import Settings, load_settings
from catch21_ui.connection.address import EngineAddress


def port(text: str) -> int:
    if not (text.isdecimal() and len(text) <= 5 and int(text) <= 65535):
        raise argparse.ArgumentTypeError(f"{text} is not a port from 0 to 65535")
    return int(text)


def add_settings(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--settings", type=Path, metavar="FILE", help="the studio's settings file")


def add_files(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--db", type=Path, metavar="FILE", help="the log")
    parser.add_argument("--bank", type=Path, metavar="FILE", help="the question bank")
    add_settings(parser)


def add_token(parser: argparse.ArgumentParser) -> None:
    text = "default: CATCH21_TOKEN, or the one kept in this user's folder"
    parser.add_argument("--token", metavar="T", help=text)


def add_serving(parser: argparse.ArgumentParser) -> None:
    """For a command that starts an engine."""
    parser.add_argument("--port", type=port, metavar="N", help="HTTP (default 8021)")
    parser.add_argument("--osc-port", type=port, metavar="N", help="OSC (default 9021)")
    parser.add_argument("--mirror", type=Path, metavar="FOLDER", help="mirror the log to FOLDER")
    add_token(parser)


def add_engine(parser: argparse.ArgumentParser) -> None:
    text = "HOST, HOST:PORT or its http:// address (default: this machine)"
    parser.add_argument("--engine", metavar="URL", help=text)


def settings_path(args: argparse.Namespace) -> Path:
    path: Path | None = args.settings
    return path or default_settings()


def settings(args: argparse.Namespace) -> Settings:
    """Only the default file may be missing: a mistyped path must not mean default settings."""
    path = settings_path(args)
    if path != default_settings() and not path.exists():
        raise Problem(f"There is no settings file at {path}.")
    return load_settings(path)


def given_token(args: argparse.Namespace) -> str:
    return (args.token or os.environ.get("CATCH21_TOKEN") or "").strip()


def token(args: argparse.Namespace) -> str:
    return given_token(args) or kept_token()


def screen_token(args: argparse.Namespace) -> str | None:
    """What a picture or a screen sends. It needs none for the feed, so none is no error."""
    try:
        return given_token(args) or host_token(kept_token())
    except Problem:
        return None


def engine(args: argparse.Namespace, studio: Settings) -> EngineAddress:
    given: str = args.engine or studio.engine.listen
    given = {"0.0.0.0": "127.0.0.1", "::": "[::1]", "::1": "[::1]"}.get(given, given)
    try:
        url = urlsplit(given if "//" in given else f"//{given}")
        host, number = url.hostname, url.port or studio.engine.port
    except ValueError:
        host = None
    if not host:
        raise Problem(f"“{given}” is not an engine's address, such as http://127.0.0.1:8021.")
    return EngineAddress(f"[{host}]:{number}" if ":" in host else f"{host}:{number}")
