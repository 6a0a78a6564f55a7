"""`catch21 demo --phones --browser`."""

import webbrowser

from catch21_control.links import device_network
from catch21_ui.cli.demo_links import invite_phone, open_browser
from catch21_ui.processes.launcher import Launcher, LaunchPlan
from tests.studio import Engine


def test_the_demo_lets_phones_in_and_opens_the_picture(tmp_path, monkeypatch, capsys):
    networks, opened = [{"name": "wlan0", "address": "127.0.0.21", "kind": "Wi-Fi"}], []
    monkeypatch.setattr(device_network, "list_networks", lambda: networks)
    monkeypatch.setattr(webbrowser, "open", opened.append)
    with Engine(tmp_path / "show.db", on_thread=True) as engine:
        plan = LaunchPlan(engine.log, engine.token, "127.0.0.1", tmp_path, [], {})
        launcher = Launcher(plan, print)
        launcher.ports = (engine.port, engine.osc_port)
        launcher.stop.set()  # so that it waits for no phone
        invite_phone(launcher)
        open_browser(launcher)
        links = engine.request("/links")[1]
    said = capsys.readouterr().out
    assert links["seat1"].startswith("http://127.0.0.21:")
    assert links["seat1"] in said and "█" in said
    assert links["judge"] not in said
    assert opened == [f"{links['programme']}?sound=off"]
