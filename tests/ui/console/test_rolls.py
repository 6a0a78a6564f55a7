"""The director's keys and clock on the Live page."""

from catch21_ui.console.segment_clock import segment_content


def test_one_key_plays_each_roll_that_is_due_and_asks_before_one_that_is_not(op, engine):
    engine.play("abandon Lunch; game season2 Ana Ben Cy acts=7:00,6:30")
    op.catch_up(engine)
    live, seen = op.window.live, []
    while live.roll_key.legend.colour:
        op.press("V")
        seen.append(op.view["update"].get("roll", {}).get("kind"))
    assert seen == ["open", "meet", None]
    assert live.segment_clock.shown.act == "ACT 1 OF 2"
    op.press("V")
    assert "roll" not in op.view["update"] and live.dispatcher.pending
    op.press("Esc", "Alt+3", "Alt+M")
    assert op.view["update"]["roll"]["kind"] == "break" and op.view["switches"]["mute_music"]
    op.press("Alt+T")
    op.type("Stretch")
    op.press("Return")
    assert op.view["host_message"] == "Stretch"
    op.press("Alt+0")
    op.window.show_page("Keys")


def test_the_clock_counts_on_between_views_and_eats_into_the_time_in_hand():
    segment = {"act": 2, "acts": 3, "act_s": 50, "planned_s": 60, "over_s": -20, "running": True}
    shown = [segment_content(segment, gone_s) for gone_s in (0, 15, 45)]
    assert [(each.time, each.verdict, each.by) for each in shown] == [
        ("0:50 / 1:00", "UNDER", "0:20"),
        ("1:05 / 1:00", "UNDER", "0:15"),
        ("1:35 / 1:00", "OVER", "0:15"),
    ]
