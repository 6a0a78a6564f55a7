"""Whether each library that the program declares can be loaded."""

import re
import subprocess
import sys
from collections.abc import Iterator
from importlib import metadata

from catch21_ui.doctor.findings import REINSTALL, Files, Finding, fault, ok, warning
from catch21_ui.doctor.requirements import required_libraries
from catch21_ui.doctor.runner import ending

# Where importing the top of a library is not proof enough, or its name is another.
_MODULES = {
    "hidapi": "hid",
    "pyside6-essentials": "PySide6.QtWidgets, PySide6.QtSvg, PySide6.QtNetwork",
    "python-osc": "pythonosc",
}


def check(files: Files) -> Iterator[Finding]:
    try:
        libraries = {name: _modules(name) for name in required_libraries()}
    except metadata.PackageNotFoundError:
        yield warning("Catch 21 is not installed, so its libraries are not known.", REINSTALL)
        return
    if not _why_not(", ".join(libraries.values())):
        yield ok(f"All {len(libraries)} libraries load.")
        return
    broken = {name: why for name, modules in libraries.items() if (why := _why_not(modules))}
    for name, why in broken.items():
        yield fault(f"{name} cannot be loaded: {why}", _advice(name, why))
    if not broken:
        yield fault("The libraries load one by one, but not together.", REINSTALL)


def _modules(library: str) -> str:
    if library.lower() in _MODULES:
        return _MODULES[library.lower()]
    try:
        paths = metadata.files(library) or []
    except metadata.PackageNotFoundError:
        paths = []
    packages = [path.parts[0] for path in paths if path.parts[1:] == ("__init__.py",)]
    usual = library.lower().replace("-", "_")
    return packages[0] if packages and usual not in packages else usual


def _why_not(modules: str) -> str:
    command = [sys.executable, "-P", "-c", f"import {modules}"]
    done = subprocess.run(command, capture_output=True, text=True, errors="replace")
    if done.returncode == 0:
        return ""
    said = done.stderr.strip().rpartition("\n")[2]
    return said if said and done.returncode > 0 else f"it {ending(done.returncode)}."


def _advice(library: str, why: str) -> str:
    if missing := re.search(r"(lib[\w.+-]+\.so[.\d]*): cannot open", why):
        return (
            f"Install the system package that holds {missing[1]}."
            " On Debian and Ubuntu, `sh setup.sh run` does."
        )
    pip = f"{sys.executable} -m pip install --force-reinstall"
    return f"In a checkout, run `{pip} -c constraints.txt {library}`."
