"""A timed buzzer's panel on the hardware page."""

from catch21_ui.hardware.stations import SeatPanel


def test_the_panel_gives_the_links_resolution_or_its_fault(qapp):
    panel, legends = SeatPanel(1, print), []
    panel.lamp.set = lambda _, legend: legends.append(legend)
    for state, late, expected in (
        ("ok", 0, "Timed to 2.5 ms"),
        ("warning", 12, "Weak link: 12% late"),
    ):
        link = {"round_trip_ms": 4.0, "resolution_ms": 2.5, "late_percent": late}
        lamp = {"state": state, "text": "<b>Ana"}
        buzzer = {"lamp": lamp, "link": link, "device": "phone", "presses": 0, "last_s": None}
        panel.show_buzzer({**buzzer, "kinds": ["phone"], "simulated": False}, "Ana")
        assert legends[-1] == expected and "<b>" not in panel.lamp.toolTip()
