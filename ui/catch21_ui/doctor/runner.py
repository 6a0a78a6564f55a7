"""Runs each check in a process of its own, so that a driver that crashes or hangs is a finding."""

import importlib
import json
import os
import subprocess
import sys
import textwrap
from collections.abc import Iterable
from dataclasses import asdict
from pathlib import Path

from catch21_control.child_python import python_command
from catch21_ui.doctor.findings import REINSTALL, Files, Finding, fault

CHECKS = {
    "libraries": REINSTALL,
    "settings": REINSTALL,
    "displays": "Check DISPLAY and the graphics driver; `sh setup.sh run` installs what Qt needs.",
    "sound": 'Restart the sound system, or set `device = "none"` under [sound].',
    "midi": "Replug the MIDI devices, or set `enabled = false` under [midi].",
    "ports": "Check `listen` under [engine] and [osc].",
    "disk": "Check that the disks of the log and the mirror are connected and answering.",
    "errors": "Check that the data folder can be read.",
}
"""Each is a module in `checks` with `check(files)`; beside it, what to do if it dies or hangs."""
PATIENCE_S = 60.0
_MARK = "finding "  # drivers print to standard output too
_LABELS = {"ok": "ok", "warning": "WARNING", "fault": "FAULT"}


def run_check(name: str, files: Files) -> list[Finding]:
    paths = [str(files.settings or ""), str(files.log or "")]
    command = python_command(__name__, name, *paths)
    try:
        done = subprocess.run(
            command, stdin=subprocess.DEVNULL, capture_output=True, timeout=PATIENCE_S
        )
    except subprocess.TimeoutExpired as late:
        hung = fault(f"This check did not finish in {PATIENCE_S:.0f} s.", CHECKS[name])
        return [*_findings(late.stdout or b""), hung]
    findings = _findings(done.stdout)
    if done.returncode:
        said = "\n".join(done.stderr.decode(errors="replace").strip().splitlines()[:4])
        findings.append(fault(f"This check {ending(done.returncode)}.", CHECKS[name], said))
    return findings


def ending(status: int) -> str:
    return f"crashed with signal {-status}" if status < 0 else f"ended with status {status}"


def section_text(name: str, findings: Iterable[Finding], *, private: bool) -> str:
    lines = ["MIDI" if name == "midi" else name.capitalize()]
    for finding in findings:
        notes = finding.private.splitlines() if private else []
        notes += [f"To do: {finding.advice}"] if finding.advice else []
        for label, text in [(_LABELS[finding.level], finding.text), *(("", n) for n in notes)]:
            lines += textwrap.wrap(
                text,
                100,
                initial_indent=f"  {label:9}",
                subsequent_indent=" " * 11,
                break_long_words=False,
                break_on_hyphens=False,
            )
    return "\n".join(lines)


def _findings(output: bytes) -> list[Finding]:
    lines = output.decode(errors="replace").splitlines()
    return [Finding(**json.loads(line[len(_MARK) :])) for line in lines if line.startswith(_MARK)]


def _check_here(name: str, *paths: str) -> None:
    def tell(finding: Finding) -> None:
        print(f"\n{_MARK}{json.dumps(asdict(finding))}", flush=True)

    try:
        check = importlib.import_module(f"{__package__}.checks.{name}").check
        for finding in check(Files(*(Path(path) if path else None for path in paths))):
            tell(finding)
    except Exception as error:
        advice = f"Put right any fault under Libraries first. Otherwise: {CHECKS[name]}"
        tell(fault(f"This check could not run ({type(error).__name__}).", advice, str(error)))


if __name__ == "__main__":
    _check_here(*sys.argv[1:])
    os._exit(0)  # closing a driver can hang
