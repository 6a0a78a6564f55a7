"""Lets a window that has no part in the show hear buzzers that type, while it is in front."""

import argparse
from contextlib import suppress
from pathlib import Path

from PySide6.QtCore import QCoreApplication
from PySide6.QtWidgets import QWidget

from catch21_control.errors import Problem
from catch21_control.settings import load_settings
from catch21_ui.cli import options
from catch21_ui.console.programme_keys import ProgrammeKeys


def pass_on_learnt_keys(window: QWidget, settings: Path) -> None:
    """For a window that is shown. Unless a key has been learnt, it looks for no engine."""
    with suppress(Problem):  # the window has work of its own, and the console names the fault
        studio = load_settings(settings)
        if studio.keyboard.bindings and (app := QCoreApplication.instance()):
            defaults = argparse.Namespace(engine=None, token=None)
            address, token = options.engine(defaults, studio), options.token(defaults)
            keys = ProgrammeKeys(address, token, settings, window, buzzers_only=True)
            keys.watch(window)
            app.aboutToQuit.connect(keys.close)
