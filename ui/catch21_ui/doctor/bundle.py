"""The zip file for a bug report: findings, versions, settings and diagnostic logs.

It holds no token, answer or unseen card: each part is built from what is known to be safe.
"""

import contextlib
import io
import json
import os
import platform
import re
import sqlite3
import zipfile
from collections.abc import Callable, Iterator
from pathlib import Path

from catch21_control import __version__
from catch21_control.errors import Problem
from catch21_ui.doctor.findings import Files
from catch21_ui.doctor.requirements import installed_versions
from catch21_ui.doctor.shared_settings import WITHHELD, shareable_settings

_FINDINGS = "doctor.txt"
_LARGEST_LOG_BYTES = 2_000_000
_SHORTEST_TOKEN = 6  # anything shorter would also match ordinary words and numbers

_Part = Iterator[tuple[str, str]]  # each file's name and text


def check_target(out: Path) -> None:
    """Only an earlier bundle is ever replaced."""
    if not out.parent.is_dir():
        raise Problem(f"The bundle cannot be written: there is no folder {out.parent}.")
    if out.exists():
        with contextlib.suppress(OSError, zipfile.BadZipFile), zipfile.ZipFile(out) as earlier:
            if _FINDINGS in earlier.namelist():
                return
        raise Problem(f"{out} already exists, and is not an earlier bundle: choose another name.")


def write_bundle(out: Path, findings: str, files: Files) -> list[str]:
    """Gives a sentence for each part that had to be left out."""
    check_target(out)
    contents, left_out = {_FINDINGS: findings}, []
    parts: dict[str, Callable[[Files], _Part]]
    parts = {"versions": _versions, "settings": _settings, "logs": _logs}
    for name, part in parts.items():
        try:
            contents.update(part(files))
        except Exception as error:  # a broken library or file: the rest is still worth sending
            left_out.append(f"The {name} could not be read ({type(error).__name__}).")
    if left_out:
        contents["left-out.txt"] = "\n".join(left_out)
    replacements, packed = _replacements(), io.BytesIO()
    with zipfile.ZipFile(packed, "w", zipfile.ZIP_DEFLATED) as bundle:
        for name, text in contents.items():
            for private, instead in replacements.items():
                text = text.replace(private, instead)
            bundle.writestr(name, text.encode(errors="backslashreplace"))
    draft = out.with_name(f"{out.name}.{os.getpid()}.new")
    try:
        draft.write_bytes(packed.getvalue())
        draft.replace(out)
    except OSError as error:
        with contextlib.suppress(OSError):
            draft.unlink()
        raise Problem(f"The bundle {out} cannot be written: {error.strerror}.") from None
    return left_out


def about_this_machine() -> str:
    return f"Catch 21 {__version__}, Python {platform.python_version()}, {platform.platform()}"


def _versions(files: Files) -> _Part:
    lines = [about_this_machine(), f"{os.cpu_count()} cores", f"SQLite {sqlite3.sqlite_version}"]
    lines += [f"{name} {version}" for name, version in installed_versions().items()]
    yield "versions.txt", "\n".join(lines) + "\n"


def _settings(files: Files) -> _Part:
    from catch21_control.home import default_settings
    from catch21_control.tomlfile import read_table

    path = files.settings or default_settings()
    shared = shareable_settings(read_table(path, "settings") if path.exists() else {})
    yield "settings.json", json.dumps(shared, indent=2, ensure_ascii=False, default=str) + "\n"


def _logs(files: Files) -> _Part:
    from catch21_control.diagnostics.log_files import crash_record
    from catch21_control.diagnostics.log_text import record_text, shareable_text
    from catch21_control.home import diagnostics_folder

    for path in sorted(diagnostics_folder().glob("*")):
        if re.fullmatch(r"[a-z\d-]+\.(log(\.\d)?|crash)", path.name):
            with contextlib.suppress(FileNotFoundError), path.open("rb") as file:  # it may rotate
                text = file.read(_LARGEST_LOG_BYTES).decode(errors="replace")
                if text and path.suffix == ".crash":
                    text = record_text(crash_record(text, os.fstat(file.fileno()).st_mtime))
                if text:
                    yield f"logs/{path.name}", shareable_text(text.replace("\r\n", "\n"))


def _replacements() -> dict[str, str]:
    """A second guard: the tokens that this machine knows. And the user's folder, for their name."""
    tokens = [os.environ.get("CATCH21_TOKEN", "").strip()]
    with contextlib.suppress(Exception):
        from catch21_control.home import home

        tokens += [path.read_text(errors="replace").strip() for path in home().glob("*token")]
    found = {token: WITHHELD for token in tokens if len(token) >= _SHORTEST_TOKEN}
    with contextlib.suppress(RuntimeError):
        if Path.home().name:
            found[f"{Path.home()}{os.sep}"] = f"~{os.sep}"
    return found
