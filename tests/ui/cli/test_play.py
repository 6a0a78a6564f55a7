import json
import socket

import pytest

from tests.studio import GAMES, run_catch21, script


def test_json_has_a_line_for_each_command_with_its_line_number():
    done = run_catch21("play", GAMES / "refusals.txt", "--json", "--keep-going")
    refused = [told["line"] for told in map(json.loads, done.stdout.splitlines()) if not told["ok"]]
    marked = [n for n, line in enumerate(script("refusals").split("\n"), 1) if "# refused" in line]
    assert (done.returncode, refused) == (1, marked)


def test_play_stops_at_the_first_refusal_and_stores_nothing(tmp_path):
    done = run_catch21("play", "-", input="solitaire 李明\nask\ndraw\n", cwd=tmp_path)
    assert (done.returncode, done.stderr) == (1, "Line 2: Solitaire has no “ask”.\n")
    assert "李明" in done.stdout
    assert list(tmp_path.iterdir()) == []


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_a_script_saved_by_notepad_plays(tmp_path, encoding):
    (tmp_path / "game.txt").write_bytes("solitaire Zoë\r\n\r\ndraw\r\n".encode(encoding))
    done = run_catch21("play", tmp_path / "game.txt", "--json")
    last = json.loads(done.stdout.splitlines()[-1])
    assert (last["line"], last["state"]["players"][0]["name"]) == (3, "Zoë")


def test_errors_are_one_sentence_and_wrong_usage_is_exit_2(tmp_path):
    missing = run_catch21("play", tmp_path / "nothing.txt")
    assert (missing.returncode, missing.stderr.count("\n")) == (1, 1)
    assert run_catch21("play").returncode == 2


def test_an_engine_whose_port_is_taken_says_so(tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        ports = ["--port", taken.getsockname()[1], "--osc-port", 0]
        done = run_catch21("engine", "--db", tmp_path / "log.db", *ports)
    assert (done.returncode, done.stderr.count("\n")) == (1, 1)
    assert "already in use" in done.stderr
