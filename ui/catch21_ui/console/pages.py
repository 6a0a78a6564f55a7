"""The booth's other pages. Each is imported when first wanted, so that the console starts fast."""

from pathlib import Path

from PySide6.QtWidgets import QWidget

from catch21_control.errors import Problem
from catch21_graphics.theme import Theme
from catch21_ui.connection.engine_link import EngineLink


def build_page(
    name: str, link: EngineLink, bank_path: Path, theme: Theme, settings_path: Path | None = None
) -> QWidget:
    """Raises `Problem` or `BankError` for a page that cannot be shown now."""
    match name:
        case "Day":
            from catch21_ui.day.page import DayPage

            return DayPage(link, bank_path, settings_path=settings_path)
        case "Hardware":
            from catch21_ui.hardware.page import HardwarePage

            return HardwarePage(link)
        case "Questions":
            from catch21_ui.bank.editor import BankEditor

            return BankEditor(bank_path, theme=theme)
        case "Log":
            from catch21_ui.logbrowser.browser import LogBrowser

            return LogBrowser(log_path(link), theme)
    from catch21_ui.storage.page import StoragePage

    return StoragePage(link)


def log_path(link: EngineLink) -> Path:
    where = link.view and link.view["log_path"]
    if not where:
        raise Problem("The engine has not yet said where its log is.")
    if not Path(where).exists():
        raise Problem(f"The log is on the engine’s machine, as {where}: browse it there.")
    return Path(where)
