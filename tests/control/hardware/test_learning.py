"""Learning controls and tags over OSC, and the settings file that keeps them."""

import time

import pytest

from catch21_control.errors import Problem
from catch21_control.rules.cards import DECK
from catch21_control.settings import Settings, load_settings
from tests.control.hardware.bench import DEAL, Wired, osc
from tests.studio import play

SETTINGS = """# The studio's own remark.
[shoe]
double_read_ms = 0
"""


def learn(bench, command, box, *packets):
    bench.play(f"learn {command}")
    box.send(*packets)
    bench.settled()


@pytest.mark.process
def test_fixed_addresses_are_learnt_kept_and_give_only_their_own_command(bench):
    bench.new_game(then=DEAL)
    box = bench.box("127.0.0.2")
    bench.play("learn buzz 1")
    assert bench.hardware()["learning"]["prompt"] == "Press Ana’s buzzer"
    learn(bench, "buzz 1", box, osc("/pad", 0.0), osc("/pad", 0.8), osc("/pad", 0.8))
    learn(bench, "buzz 2", box, osc("/button", 7, 127))
    learn(bench, "wrong", box, osc("/button", 8, 127))
    assert bench.presses() == []
    assert bench.settings.read_text().startswith("# The studio's own remark.")

    bench.kill()
    bench.start().new_game("mode=show", then=f"{DEAL}; ask")
    box.send(osc("/button", 9, 127), osc("/button", 7, 0), osc("/pad", 0.3), osc("correct"))
    bench.box("127.0.0.3").send(osc("/button", 8, 1))
    assert bench.settled()["floor"] == 1
    box.send(osc("/button", 8, 40), osc("/button", 7, 90))
    assert bench.settled()["floor"] == 2

    assert "Hold the show" in bench.command("learn buzz 3")["error"]
    bench.play("hold; forget wrong; forget buzz 1")
    assert [each.command for each in load_settings(bench.settings).osc.bindings] == ["buzz 2"]


def test_a_deck_is_taught_by_running_it_through(bench):
    bench.new_game()
    reader = bench.box("127.0.0.4")
    learn(bench, "tag", reader, osc("/rfid", "00"), osc("/rfid", "ab:01"))
    bench.play("learn deck")
    assert "A♣" in bench.hardware()["learning"]["prompt"]
    reader.send(*(osc("/rfid", f"ab:{n:02x}") for n in range(52) for _ in range(2)))
    bench.settled()
    assert list(load_settings(bench.settings).shoe.tags.values()) == list(DECK)
    time.sleep(0.4)
    reader.send(osc("/rfid", b"\xab\x33"))
    assert bench.settled()["players"][0]["cards"] == ["KS"]


@pytest.mark.parametrize(
    ("address", "taught", "same", "other"),
    [
        ("/pad", [93], [41], [0]),
        ("/pad", [1.0], [0.4], [0.0]),
        ("/key", [2], [2.0], [3]),
        ("/key", [2.0], [2], [1.0]),
        ("/note", [60, 90], [60, 12], [61, 90]),
        ("/key", ["red"], ["red", 1], ["blue"]),
        ("buzz", [1.0], [1], [3.0]),
        ("buzz/1", [1], [127], [0]),
    ],
)
def test_a_button_is_told_from_how_hard_it_was_hit(tmp_path, address, taught, same, other):
    learner = Wired(Settings(), tmp_path / "settings.toml")
    play(learner.show, "learn buzz 2")
    learner.osc(osc(address, *taught))
    wired = Wired(load_settings(tmp_path / "settings.toml"))
    play(wired.show, f"game season2 Ana Ben Cy; {DEAL}; ask")
    wired.osc(osc(address, *other))
    assert 2 not in dict(wired.presses())
    wired.osc(osc(address, *same))
    assert 2 in dict(wired.presses())


def test_a_keyboard_scanner_is_a_test_read_between_games():
    wired = Wired(Settings())
    play(wired.show, "learn deck; tag 0012; tag 0029; learn cancel; tag 0029")
    assert (wired.rig.view()["shoe_reads"], wired.rig.view()["shoe_last_card"]) == (1, "2C")
    play(wired.show, "game season2 Ana Ben Cy; tag 0012")
    assert wired.show.view()["players"][0]["cards"] == ["AC"]
    assert wired.rig.view()["shoe_last_card"] is None


@pytest.mark.parametrize("command", ["learn", "learn dance", "learn pass", "forget skip"])
def test_what_cannot_be_learnt_is_refused(bench, command):
    assert not bench.command(command)["ok"]


@pytest.mark.parametrize(
    ("text", "named"),
    [
        ('[[osc.senders]]\naddress = "10.0.0.1"\nrole = "judge"', "osc.senders[0].role"),
        (
            '[[osc.senders]]\naddress = "podium"\nrole = "shoe"',
            "osc.senders[0]` is wrong: its `add",
        ),
        ('[[osc.bindings]]\naddress = "/a"\ncommand = "dance"', "`command`"),
        ('[[midi.bindings]]\ntype = "note"\nchannel = 0', "midi.bindings[0].channel"),
        ('[shoe.tags]\nAB = "1X"', "tags.AB"),
        ("[buzzers]\nheartbeat = 1", "buzzers.heartbeat"),
        ('[[cues.osc]]\non = "bust"\nhost = "::1"\nport = 1\naddress = "/{x}"', "`address`"),
        ('[[cues.midi]]\non = "boom"', "cues.midi[0].on"),
    ],
)
def test_a_mistake_in_the_settings_names_its_key(tmp_path, text, named):
    (path := tmp_path / "settings.toml").write_text(text)
    with pytest.raises(Problem) as problem:
        load_settings(path)
    assert named in str(problem.value)
