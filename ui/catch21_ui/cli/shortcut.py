"""`catch21 shortcut`: adds the booth to the desktop's menu."""

import argparse
import sys

from catch21_control.errors import Problem
from catch21_control.home import home
from catch21_ui.shortcut.icon import icon_image
from catch21_ui.shortcut.menus import TITLE, add_shortcut, remove_shortcut
from catch21_ui.widgets.application import start_app


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--remove", action="store_true", help="take it out of the menu again")


def run(args: argparse.Namespace) -> int:
    if args.remove:
        print("The shortcut is removed." if remove_shortcut() else "There is no shortcut.")
        return 0
    start_app(offscreen=True)
    icon = home().absolute() / "icon.png"
    icon.parent.mkdir(parents=True, exist_ok=True)
    if not icon_image().save(str(icon)):
        raise Problem(f"The icon {icon} cannot be written.")
    # The environment's own python, which needs nothing set for it, as a child's may.
    command = [sys.executable, "-P", "-m", "catch21_ui", "booth"]
    print(f"{TITLE} is in the menu: {add_shortcut(command, icon)}")
    return 0
