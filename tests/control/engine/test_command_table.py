"""Whatever is added to the table of commands, or to the events, reaches all that reads them."""

import ast
import logging
from pathlib import Path
from typing import get_args

import pytest

from catch21_control.engine.origin import Origin
from catch21_control.hardware.routing.devices import Device
from catch21_control.rules import apply, events
from catch21_control.rules.command_table import (
    COMMANDS,
    CommandType,
    GameCommand,
    PartCommand,
    _Commands,
)
from catch21_control.rules.commands import from_words, parse
from catch21_control.settings import Settings
from catch21_control.taping.kinds import EntryKind
from catch21_control.views.booth import booth_view
from catch21_control.views.previews import preview
from docs.make_command_reference import MARK, PAGE, reference
from tests.control.hardware.bench import DEAL, Wired, osc
from tests.studio import new_show, play

ROOT = Path(__file__).parents[3]
EXAMPLES = {
    "VALUE": "5",
    **dict.fromkeys(("SEAT", "COLUMN", "ENTRY", "GAME", "DELTA", "SECONDS"), "1"),
    **dict.fromkeys(("NAME", "FULL_NAME", "ROLE", "ITEM", "ALARM", "REASON", "TEXT"), "words"),
    **{"CARD": "AS", "TAG": "04A2", "RULESET": "season2", "SETTINGS": "arm=manual"},
    **{"TIMECODE": "clock", "COMMAND": "deck", "CUE": "bust", "FOLDER": "/nowhere"},
    **{"NETWORK": "off", "LINK": "host", "TIME": "1"},
}


def example(command):
    slots = (slot.strip("[]").split("|")[0] for slot in command.slots)
    return from_words([command.word, *(EXAMPLES.get(slot, slot) for slot in slots)])


def test_each_handlers_commands_are_in_the_table_under_words_of_their_own():
    assert set(_Commands.__subclasses__()) == set(get_args(CommandType))
    assert len(COMMANDS) == sum(len(handler.__members__) for handler in get_args(CommandType))


@pytest.mark.parametrize("word", COMMANDS)
def test_every_command_is_written_and_read_back(word):
    command = example(COMMANDS[word])
    assert parse(str(command)) == command
    assert command.type is COMMANDS[word]


def test_the_command_reference_is_the_table():
    assert PAGE.read_text("utf-8").partition(MARK)[2] == reference()


def test_the_logs_format_names_every_kind_of_entry():
    page = (ROOT / "docs" / "log-format.md").read_text("utf-8")
    assert [kind for kind in get_args(EntryKind) if f"`{kind}`" not in page] == []


def test_every_event_can_be_stored_and_has_an_effect():
    assert set(events._Event.__subclasses__()) == set(get_args(events.Event))
    assert set(get_args(events.Event)) == {events.GameStarted, *apply._EFFECTS}


def test_a_game_command_is_refused_in_a_stage_that_lacks_it():
    show = play(new_show(), f"game season2 Ana Ben Cy; {DEAL}")
    for command in GameCommand:
        if "round1" not in (command.spec.stages or ["round1"]):
            assert show.submit(example(command)).error == f"Round 1 has no “{command.word}”."


def test_hardware_commands_are_previewed_and_change_nothing():
    wired = Wired(Settings())
    show = play(wired.show, "game season2 Ana Ben Cy")
    head = show.journal.head
    assert preview(show, "spare 2")["changes"] == ["The spare buzzer is given to seat 2"]
    assert "gives “buzz 1”" in preview(show, "learn buzz 1")["changes"][0]
    assert "spare 3 or spare off" in preview(show, "spare 4")["error"]
    assert "Nothing has been learnt" in preview(show, "forget buzz 1")["error"]
    hardware = booth_view(show)["parts"]["hardware"]
    assert (show.journal.head, hardware["spare_seat"], hardware["learning"]) == (head, None, None)


def test_a_script_is_told_that_hardware_and_storage_need_an_engine():
    for handler in get_args(PartCommand):
        for command in handler:
            assert "needs a running engine" in new_show().submit(example(command)).error


@pytest.mark.parametrize("word", COMMANDS)
def test_a_simulator_can_send_nothing_in_a_show(word):
    wired = Wired(Settings())
    show = play(wired.show, f"game season2 Ana Ben Cy mode=show; {DEAL}; ask")
    outcome = show.submit(str(example(COMMANDS[word])), Origin("simulator", simulated=True))
    assert outcome.error == "A simulator cannot take part in a show."
    assert booth_view(show)["parts"]["hardware"]["spare_seat"] is None


def test_a_panel_can_send_only_what_the_table_gives_it():
    wired = Wired(Settings())
    panel = Device("panel", "OSC/UDP", "127.0.0.1").origin
    for command in COMMANDS.values():
        if "panel" not in command.spec.senders:
            assert not wired.show.submit(example(command), panel).ok
    wired.osc(osc("learn", "buzz"))
    assert "cannot be sent from a panel" in wired.show.recent[-1]["text"]
    wired.osc(osc("spare", 2))
    assert booth_view(wired.show)["parts"]["hardware"]["spare_seat"] == 2


def test_another_programs_attachment_keeps_its_own_words():
    class Lights:
        name, words, heard = "lights", ("dim",), None

        def command(self, word, args, origin):
            self.heard = (word, args)

        def view(self):
            return {"level": 3}

    show, lights = new_show(), Lights()
    show.attachments.append(lights)
    play(show, "DIM 'stage left' 3")
    assert lights.heard == ("dim", ["stage left", "3"])
    assert booth_view(show)["parts"] == {"lights": {"level": 3}}


def test_a_listener_that_raises_leaves_a_trace_and_silences_no_other(caplog):
    show, heard = new_show(), []
    show.listen(lambda news: 1 / 0)
    show.listen(heard.append)
    with caplog.at_level(logging.ERROR):
        play(show, "note one; note two")
    assert [news.entries[0].data.text for news in heard] == ["one", "two"]
    assert "ZeroDivisionError" in caplog.text


def test_nothing_outside_a_show_assigns_its_fields():
    def is_of_a_show(node):
        owner = node.value
        return getattr(owner, "id", None) == "show" or getattr(owner, "attr", "") in (
            "show",
            "_show",
        )

    assigned = [
        f"{file.name}:{node.lineno}"
        for package in ("control/catch21_control", "ui/catch21_ui")
        for file in (ROOT / package).rglob("*.py")
        for node in ast.walk(ast.parse(file.read_text("utf-8")))
        if isinstance(node, ast.Attribute)
        and isinstance(node.ctx, ast.Store)
        and is_of_a_show(node)
    ]
    assert assigned == []
