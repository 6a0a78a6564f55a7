from catch21_control.views.previews import actions
from tests.control.stories import at_the_bonus, each, refused
from tests.studio import play

ONE_21 = "card AS; card KH; card KD; card KC; place 1"


def test_a_column_at_21_is_locked():
    assert refused(at_the_bonus(f"{ONE_21}; card 2C"), "place 1") == "Column 1 is locked on 21."


def test_a_stop_comes_only_straight_after_a_place():
    show = at_the_bonus(f"{ONE_21}; card 2C; chip")
    assert "straight after" in refused(show, "stop")
    play(show, "card 3C; place 2; note deep breath; stop")
    assert each(show, "cash")[0] == 2000


def test_the_card_after_a_chip_must_be_played_unless_the_house_says_otherwise():
    twice = f"{ONE_21}; card 2C; chip; card 3C"
    assert "must be played" in refused(at_the_bonus(twice), "chip")
    assert each(at_the_bonus(f"{twice}; chip", "chip_twice=yes"), "chips")[0] == 2


def test_a_champion_may_bust_a_column_but_the_console_asks_first():
    show = at_the_bonus(f"{ONE_21}; card 9C; place 2; card 5C")
    costly = [
        (action["command"], action["outcome"]) for action in actions(show) if action["costly"]
    ]
    assert costly == [("place 2", "24, BUST")]
    play(show, "place 2")
    assert show.view()["bonus"] == {"totals": [21, 24, 10], "result": "bust"}
    assert each(show, "cash")[0] == 1000


def test_a_what_if_changes_nothing_real():
    show = at_the_bonus(f"{ONE_21}; stop")
    real = (show.view()["players"], show.view()["bonus"])
    assert "already been seen" in refused(show, "card AS")
    assert show.view()["what_if"] is None
    play(show, "card 2C; chip; card AH; place 2; stop")
    assert show.view()["what_if"] == {"totals": [21, 21, 10], "result": "stopped"}
    assert (show.view()["players"], show.view()["bonus"]) == real
    assert refused(show, "card 3C") == "The what-if is decided."


def test_the_game_can_end_in_the_middle_of_a_what_if():
    view = at_the_bonus(f"{ONE_21}; stop; card 2C; next").view()
    assert (view["stage"], view["offered"], view["what_if"]["result"]) == ("over", None, None)


def test_final_chips_overrides_the_edition():
    assert each(at_the_bonus(settings="final_chips=0"), "chips")[0] == 2
