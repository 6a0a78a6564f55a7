"""A real NDI receiver gets the picture with straight alpha, in a network of the test's own."""

import importlib.util
import json
import subprocess
import sys
from pathlib import Path

import pytest
from PySide6.QtCore import QSize

from catch21_control.errors import Problem
from catch21_graphics.outputs.ndi import NdiOutput
from catch21_graphics.outputs.programme import Programme
from catch21_graphics.theme import load_theme
from tests.graphics_out.harness import sealed_environment

LOOPBACK_ONLY = [
    "unshare",
    "--map-root-user",
    "--net",
    "sh",
    "-c",
    'ip link set lo up && "$@"',
    "-",
]


def received(program, tmp_path):
    if sys.platform != "linux" or not importlib.util.find_spec("cyndilib"):
        pytest.skip("needs Linux and the ndi extra")
    if subprocess.run([*LOOPBACK_ONLY, "true"], capture_output=True).returncode:
        pytest.skip("this user may not make a network namespace")
    config = {"ndi": {"networks": {"ips": "127.0.0.1"}}}
    (tmp_path / "ndi-config.v1.json").write_text(json.dumps(config))
    printed = subprocess.check_output(
        [*LOOPBACK_ONLY, sys.executable, Path(__file__).with_name(program)],
        env=sealed_environment(NDI_CONFIG_DIR=str(tmp_path), HOME=str(tmp_path)),
    )
    return json.loads(printed)


def test_a_receiver_gets_the_sound_at_line_up_level(tmp_path):
    got = received("ndi_sound_loop.py", tmp_path)
    assert (got["hz"], got["db"]) == (pytest.approx(1000, abs=3), pytest.approx(-18, abs=0.1))


def test_a_receiver_gets_straight_alpha_at_the_right_size_and_rate(tmp_path):
    got = received("ndi_loop.py", tmp_path)
    assert got["name"].endswith("(Catch 21)")
    assert (got["size"], got["rate"]) == ([1280, 720], "60000/1001")
    assert got["glass"] == pytest.approx([40, 180, 240, 128], abs=6)
    assert got["clear"][3] == 0


def test_without_the_extra_the_error_says_what_to_install(qapp, monkeypatch):
    monkeypatch.setitem(sys.modules, "cyndilib", None)
    with pytest.raises(Problem, match="`ndi` extra"):
        NdiOutput(Programme(load_theme()), "Catch 21", QSize(640, 360))
