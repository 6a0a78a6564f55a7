"""The theme that a window starts with."""

import logging
import os
from pathlib import Path

from catch21_control.errors import Problem
from catch21_control.settings.output import OutputSettings
from catch21_graphics.theme import Theme, load_theme
from catch21_ui.processes.launched import LAUNCHED

_log = logging.getLogger(__name__)


def starting_theme(output: OutputSettings, settings: Path | None) -> Theme:
    """Raises `Problem`, except in the booth, where a lost file must not keep the show off air."""
    try:
        return load_theme(output.theme_source(settings), output.logo_file(settings))
    except Problem as problem:
        if not os.environ.get(LAUNCHED):
            raise
        _log.error("The theme cannot be used: choose another on the Set-up page. %s", problem)
        return load_theme()
