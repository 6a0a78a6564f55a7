"""A studio command that is logged but not absorbed, or not restored, passes the type checker."""

import pytest

from catch21_control.engine.show import Show
from catch21_control.rules.command_table import StudioCommand
from tests.control.engine.test_command_table import example
from tests.studio import new_show, play

ONLY_LOGGED = {StudioCommand.NOTE, StudioCommand.CHECKED}
ENDED_BY_A_RESTART = {StudioCommand.PICKUP}
# The usual example of each would ask for what is already so.
LINES = {
    StudioCommand.AIR: "air clear",
    StudioCommand.TIMECODE: "timecode 01:00:00:00",
    StudioCommand.ROLL: "roll break",
}


def studio_state(show):
    public = {name: value for name, value in vars(show.desk).items() if name[0] != "_"}
    return {name: repr(getattr(value, "__dict__", value)) for name, value in public.items()}


@pytest.mark.parametrize("command", StudioCommand, ids=lambda command: command.word)
def test_it_changes_the_studio_and_a_restart_keeps_the_change(command):
    show = play(new_show(), "game season2 Ana Ben Cy")
    show.raise_alarm("words", "For `dismiss` to clear.")
    before = studio_state(show)
    play(show, LINES.get(command) or str(example(command)))
    changed = studio_state(show).items() - before.items()
    assert bool(changed) == (command not in ONLY_LOGGED), "see StudioState.absorb"
    if command not in ENDED_BY_A_RESTART:
        restarted = Show(show.journal, clock=show.clock)
        assert changed <= studio_state(restarted).items(), "see StudioState.restore"
