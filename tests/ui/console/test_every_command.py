"""No command of a game is without a way to give it at the console."""

import pytest

from catch21_control.rules.command_table import GameCommand, RetractionCommand
from catch21_control.rules.commands import type_of
from catch21_control.views.buttons import buttons
from catch21_ui.console.bindings import BINDINGS
from catch21_ui.console.tools import TOOLS
from tests.studio import GAMES, commands, new_show


@pytest.fixture(scope="module")
def offered():
    """Every button that the engine offers at some point of the known games."""
    found = set()
    for game in GAMES.glob("*.txt"):
        show = new_show()
        for line in commands(game.stem):
            show.submit(line)
            if show.taping:
                found |= {str(button.command) for button in buttons(show.taping)}
    return found


def test_each_has_a_button_or_a_form_and_a_key(offered):
    as_buttons = set(map(type_of, offered))
    for command in {*GameCommand, *RetractionCommand} - {GameCommand.CARD}:  # it has the card pad
        assert command in as_buttons or command.word in TOOLS.keys() & BINDINGS.keys()
    assert offered - BINDINGS.keys() <= {"resume"}  # it shares the key of `hold`


@pytest.mark.quick
def test_each_button_has_a_place_on_the_panel(op, offered):
    for command in offered:
        assert op.live.keys.keycap(command)
