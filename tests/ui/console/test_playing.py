"""Whole games through the console, against a real engine."""

import pytest
from pythonosc.udp_client import SimpleUDPClient

from catch21_control.engine.scripts import play_script
from catch21_control.rules.commands import parse
from tests.studio import commands, script
from tests.ui.driver import open_console, words_on

pytestmark = pytest.mark.usefixtures("qapp")


def result_of(view):
    return {key: view[key] for key in ("stage", "players", "champion", "bonus", "what_if")}


def known_result(name):
    return result_of(list(play_script(script(name)))[-1].update["view"])


def test_a_whole_game_by_keyboard(engine):
    name = "season3-tiebreak-and-what-if"
    with open_console(engine) as op:
        assert op.window.current_page == "Day"
        op.play(commands(name))
        assert result_of(engine.state()) == known_result(name)
        assert "The game is over" in words_on(op.window.header.top)
        assert "CHAMPION" in words_on(op.live.podiums.podiums[op.view["champion"] - 1])
        op.press("Space")
        assert op.window.current_page == "Day"


def test_a_whole_game_by_mouse(engine):
    name = "revival-playoff-and-stop"
    start, *plays = commands(name)
    with open_console(engine) as op:
        engine.play([start])
        op.wait(lambda: op.window.current_page == "Live")
        pad = op.live.bottom_panel.pad
        for command in map(parse, plays):
            if command.word == "card":
                op.click(pad.ranks[command.args[0][:-1]])
                op.click(pad.suits[command.args[0][-1]])
            else:
                op.click(op.live.keys.keycap(str(command)))
        assert op.keystrokes == 0
        assert result_of(engine.state()) == known_result(name)


@pytest.mark.quick
def test_with_buzzers_and_shoe_each_step_is_one_key(engine):
    engine.play("game season2 Dan David Megan reveal=guarded;card 9S;card 6H;card 7D")
    engine.play("ask;buzz 1;correct;card 5C;keep")
    with open_console(engine) as op, SimpleUDPClient("127.0.0.1", engine.osc_port) as floor:
        for card, choice in (("2H", "Up"), ("KD", "Right")):
            op.press("Space")
            floor.send_message("/catch21/buzz", 1)
            op.wait(lambda: op.view["floor"] == 1)
            op.press("Y")
            floor.send_message("/catch21/card", card)
            op.wait(lambda: op.view["card_held"])
            assert words_on(op.live.card_display) == "CARD READY | ?"
            op.press("R", choice)
        assert [player["total"] for player in op.view["players"]] == [16, 6, 17]
        assert (op.keystrokes, op.complaints) == (8, [])


@pytest.mark.quick
def test_the_panel_tells_the_story(engine, op):
    op.play("ask;buzz 3;correct;card KH;keep;ask;buzz 1")
    engine.command("buzz 2")
    op.catch_up(engine)
    card = op.view["host_card"]
    assert card["text"] in words_on(op.live.question)
    assert card["answer"] in words_on(op.live.question)
    assert words_on(op.live.clock).startswith("ANSWER")
    order = words_on(op.live.presses)
    assert "1 | Dan | FLOOR | 2 | David | +" in order
    assert order.endswith("LATE")
    assert "67% BUST | 32/48 | 8% MAKE 21 | 4/48" in words_on(op.live.podiums.podiums[2])
    op.play("correct;card 7C")
    assert "Dan has the 7♣: keep, or pass to David or Megan" in words_on(op.window.header.top)
    assert "Dan, keep it or pass it?" in words_on(op.window.header.line)
    assert words_on(op.live.keys.keycap("pass 3")) == "→ | Pass to Megan | → 24, BUST"
    assert words_on(op.live.keys.keycap("undo")) == "Z | Undo | “card 7♣”"
    assert f"{op.view['entry']} | The 7♣ is turned" in words_on(op.live.log)
    assert card["answer"] in words_on(op.live.question)
    op.wait(lambda: op.live.monitor.playout.timeline.update["view"]["offered"] == "7C")


def test_a_busting_card_is_confirmed_in_place(engine):
    engine.play(commands("season3-tiebreak-and-what-if")[:40])
    engine.play("place 3;card KH")
    with open_console(engine) as op:
        before = engine.state()
        op.press("O")
        assert "Column 3 → 22, BUST" in words_on(op.live.bottom_panel.pad.prompt)
        op.press("O", "Esc", "Return")
        op.fill("command", "PLACE 3")
        op.apply()
        assert op.live.dispatcher.pending
        engine.play("hold;resume")
        op.wait(lambda: not op.live.dispatcher.pending)
        assert engine.state() == before
        op.press("O", "Return")
        assert op.view["bonus"]["result"] == "bust"


def test_a_solitaire_segment(engine):
    with open_console(engine) as op:
        op.play(commands("solitaire-whole-deck")[:9])
        assert op.view["solitaire"]["score"] == 125
        op.play("draw;discard;draw;place 4")
        assert op.view["solitaire"]["cards_left"] == 46
        assert "SCORE" in words_on(op.live.question)
        assert words_on(op.live.clock).startswith("TIME LEFT | ")


def test_the_director_has_a_key_for_everything(engine, op):
    op.play("air scores;timecode 10:00:00:00;crew judge Ines O'Neil;note it's take #2")
    assert op.view["update"]["air"] == "scores"
    assert op.view["timecode"].startswith("10:0")
    assert op.view["crew"] == {"judge": "Ines O'Neil"}
    assert op.view["log"][-1]["text"] == "Note: it's take #2"
    op.play(f"pickup {op.view['revision']}")
    assert "not the live game" in words_on(op.live.bottom_panel.pad.prompt)
    op.play("pickup go;pickup end")
    op.press("Ctrl+M", "Ctrl+8")
    op.wait(lambda: op.view["switches"]["mute"])
    assert not op.view["switches"]["bars"]
    op.press("Return")
    op.wait(lambda: "BARS ON" in words_on(op.window.footer.lamps["Graphics"]))
    assert "MUTED" in words_on(op.window.footer.lamps["Sound"])
