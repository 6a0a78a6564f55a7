"""Each system's own kind of shortcut, for this user alone."""

import os
import plistlib
import re
import shlex
import shutil
import subprocess
import sys
import tempfile
from collections.abc import Sequence
from pathlib import Path

import platformdirs
from PIL import Image

from catch21_control.errors import Problem

TITLE = "Catch 21"
_PURPOSE = "Run a taping of the game show"
# Windows Script Host is in every Windows, and is the only way to write a .lnk without COM bindings.
_MAKE_LINK = """
var given = WScript.Arguments;
var link = new ActiveXObject("WScript.Shell").CreateShortcut(given(0));
link.TargetPath = given(1);
link.Arguments = given(2);
link.IconLocation = given(3) + ",0";
link.Description = given(4);
link.WindowStyle = 7; // its terminal starts minimised
link.Save();
"""


def shortcut_path(system: str = sys.platform) -> Path:
    if system == "win32":
        menu = Path(os.environ["APPDATA"], "Microsoft", "Windows", "Start Menu", "Programs")
        return menu / f"{TITLE}.lnk"
    if system == "darwin":
        return Path.home() / "Applications" / f"{TITLE}.app"
    return platformdirs.user_data_path() / "applications" / "catch21.desktop"


def add_shortcut(command: Sequence[str], icon: Path, system: str = sys.platform) -> Path:
    """`icon` is a PNG that stays where it is; Windows' form of it is written beside it."""
    path = shortcut_path(system)
    path.parent.mkdir(parents=True, exist_ok=True)
    write = {"win32": _windows_link, "darwin": _mac_application}.get(system, _desktop_entry)
    write(path, command, icon)
    return path


def remove_shortcut(system: str = sys.platform) -> bool:
    path = shortcut_path(system)
    if not path.exists():
        return False
    if system == "darwin":
        shutil.rmtree(path)
    else:
        path.unlink()
    return True


def _desktop_entry(path: Path, command: Sequence[str], icon: Path) -> None:
    # An argument is quoted as for a shell, and the whole value is then escaped once more.
    quoted = (
        '"' + re.sub(r'(["`$\\])', r"\\\1", word).replace("%", "%%") + '"' for word in command
    )
    values = {
        "Type": "Application",
        "Name": TITLE,
        "Comment": _PURPOSE,
        "Exec": " ".join(quoted),
        "Icon": str(icon),
        "Categories": "Game;",
        "StartupWMClass": "catch21",
    }
    lines = (key + "=" + value.replace("\\", "\\\\") for key, value in values.items())
    path.write_text("\n".join(["[Desktop Entry]", *lines, ""]), "utf-8")


def _mac_application(path: Path, command: Sequence[str], icon: Path) -> None:
    program, resources = path / "Contents" / "MacOS" / "catch21", path / "Contents" / "Resources"
    for folder in (program.parent, resources):
        folder.mkdir(parents=True, exist_ok=True)
    program.write_text(f"#!/bin/sh\nexec {shlex.join(command)}\n", "utf-8")
    program.chmod(0o755)
    with Image.open(icon) as image:
        image.save(resources / "catch21.icns")
    about = {
        "CFBundleName": TITLE,
        "CFBundleIdentifier": "local.catch21.booth",
        "CFBundleExecutable": program.name,
        "CFBundleIconFile": "catch21.icns",
        "CFBundlePackageType": "APPL",
        "NSHighResolutionCapable": True,
        "NSLocalNetworkUsageDescription": "Phones and buzzers connect over the local network.",
    }
    (path / "Contents" / "Info.plist").write_bytes(plistlib.dumps(about))


def _windows_link(path: Path, command: Sequence[str], icon: Path) -> None:
    with Image.open(icon) as image:
        image.save(icon.with_suffix(".ico"))
    arguments = subprocess.list2cmdline(command[1:])
    with tempfile.TemporaryDirectory() as folder:
        script = Path(folder, "link.js")
        script.write_text(_MAKE_LINK, "ascii")
        given: list[str | Path] = [path, command[0], arguments, icon.with_suffix(".ico"), _PURPOSE]
        subprocess.run(["cscript", "//Nologo", script, *given], capture_output=True, timeout=60)
    if not path.exists():
        raise Problem("Windows Script Host is switched off, so no shortcut could be made.")
