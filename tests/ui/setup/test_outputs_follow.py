"""What is saved reaches the running programs."""

import subprocess
import time

from catch21_control.child_python import python_command
from catch21_control.settings import save_settings
from tests.ui.driver import open_console, wait


def test_the_running_output_follows_the_settings_file(engine, tmp_path, qapp, monkeypatch):
    monkeypatch.setenv("QT_QPA_PLATFORM", "offscreen")
    path = tmp_path / "settings.toml"
    path.write_text('[sound]\ndevice = "none"\n')
    given = (f"--engine={engine.url}", f"--token={engine.token}", f"--settings={path}")
    command = python_command("catch21_ui", "graphics", "--windowed", *given)

    def says(part, words):
        time.sleep(0.1)
        reports = engine.booth()["parts"]["outputs"]["graphics"]
        assert output.poll() is None
        return len(reports) == 1 and words in reports[0][part]["detail"]

    with subprocess.Popen(command, stderr=subprocess.PIPE, text=True) as output:
        try:
            wait(lambda: says("screen", "In a window"))
            save_settings(path, "output", {"theme": "salon", "layout": "overlay"})
            save_settings(path, "sound", {"mute": True})
            wait(lambda: says("sound", "muted"))
            save_settings(path, "output", {"screen": "HDMI-9"})
            wait(lambda: says("screen", "HDMI-9 is missing"))
            save_settings(path, "output", {"key_screen": "HDMI-9"})
            wait(lambda: says("screen", "cannot both be"))
        finally:
            output.terminate()
        assert "Traceback" not in output.stderr.read()


def test_a_studio_screen_opens_with_the_console_and_ends_with_its_input(engine, tmp_path):
    path = tmp_path / "settings.toml"
    path.write_text('[screens]\npodium2 = "window"\n')
    with open_console(engine, settings_path=path) as op:
        screen, ended = op.window.studio_screens.processes["podium2"], []
        screen.ended.connect(ended.append)
        wait(screen.processId)
        screen.closeWriteChannel()
        assert wait(lambda: ended) == [True]
