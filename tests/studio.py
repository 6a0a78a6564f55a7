"""What tests and benchmarks share: scripts, a show in memory, and a running engine."""

import json
import random
import re
import subprocess
import sys
import time
import urllib.error
import urllib.request
from pathlib import Path

from catch21_control.child_python import python_command
from catch21_control.engine.clock import Clock
from catch21_control.engine.origin import SCRIPT
from catch21_control.engine.show import Show
from catch21_control.journal.store import Journal
from catch21_control.rules.commands import script_lines
from catch21_control.views.previews import actions
from tests.engine_thread import EngineThread

GAMES = Path(__file__).parent / "games"
# On Windows this is the engine itself, and not a process that starts it, so a kill reaches it.
CATCH21 = [python_command("catch21_ui")[0], "-m", "catch21_ui"]
_HTTP = urllib.request.build_opener(urllib.request.ProxyHandler({}))


def script(name):
    return (GAMES / f"{name}.txt").read_text(encoding="utf-8")


def commands(name):
    """A known game's commands, without their comments."""
    return [re.sub(r"\s+#.*", "", line) for _, line in script_lines(script(name))]


def new_show(log=None, questions=None, seed=21):
    """A show on a clock that moves only with `wait`."""
    return Show(Journal(log), questions, Clock(running=False), random.Random(seed))


def play(show, text, origin=SCRIPT):
    """Play commands, one a line or parted by semicolons. Each must be accepted."""
    for _, line in script_lines(text if "\n" in text else text.replace(";", "\n")):
        outcome = show.submit(line, origin)
        assert outcome.ok, f"{line}: {outcome.error}"
    return show


def legal_move(show, rng):
    """Any command that moves the game on, with cards from the built-in shoe."""
    legal = [action["command"] for action in actions(show) if action["enabled"]]
    if "resume" in legal:
        return "resume"
    moves = [command for command in legal if command not in ("hold", "undo", "redo")]
    return rng.choices(moves, [6 if move == "correct" else 1 for move in moves])[0]


def wait_until(condition, timeout_s=30):
    deadline = time.monotonic() + timeout_s
    while not (found := condition()):
        assert time.monotonic() < deadline, "waited too long"
        time.sleep(0.01)
    return found


def run_catch21(*args, **how):
    command = [*CATCH21, *map(str, args)]
    return subprocess.run(command, capture_output=True, encoding="utf-8", timeout=240, **how)


class Engine:
    """`catch21 engine` on loopback ports of its own. Started again, it takes the same ones.

    It is a process, which is killed at the end of a `with`. With `on_thread` it is the same service
    in this process, which starts far sooner, but can only be stopped in good order.
    """

    wrapper = ()  # a command that prepares the process's surroundings, and then runs the engine

    def __init__(self, log, *args, token="test-token", on_thread=False):
        self.log, self.args, self.token = Path(log), [str(arg) for arg in args], token
        self.port = self.osc_port = 0
        self._on_thread = on_thread
        self._thread = self._process = None

    def __enter__(self):
        return self.start()

    def __exit__(self, *error):
        if self._on_thread:
            self._thread.stop()
        else:
            self.kill()

    @property
    def url(self):
        return f"http://127.0.0.1:{self.port}"

    @property
    def process(self):
        assert not self._on_thread, "this engine is a thread: give the test @pytest.mark.process"
        return self._process

    def start(self, **how):
        ports = ["--port", str(self.port), "--osc-port", str(self.osc_port)]
        token = ["--token", self.token] if self.token else []
        arguments = ["--db", str(self.log), *ports, *token, *self.args]
        if self._on_thread:
            self._thread = EngineThread(arguments)
            self.port, self.osc_port = self._thread.ports
            return self
        command = [*self.wrapper, *CATCH21, "engine", *arguments]
        self._process = subprocess.Popen(command, stdout=subprocess.PIPE, text=True, **how)
        ready = re.search(r"HTTP port (\d+), OSC port (\d+)", self.process.stdout.readline())
        assert ready, "the engine did not start"
        self.port, self.osc_port = map(int, ready.groups())
        return self

    def kill(self):
        self.process.kill()
        self.process.wait()
        self.process.stdout.close()
        if sys.platform == "win32":  # Wine 8 may keep a killed process's socket for good
            self.port = self.osc_port = 0

    def request(self, route, body=None, headers=None):
        """The status and the decoded reply."""
        headers = {"Authorization": f"Bearer {self.token}", **(headers or {})}
        data = body.encode() if isinstance(body, str) else body
        try:
            reply = _HTTP.open(urllib.request.Request(self.url + route, data, headers), timeout=30)
        except urllib.error.HTTPError as refusal:
            reply = refusal
        with reply:
            return reply.status, json.load(reply)

    def command(self, text):
        return self.request("/command", text)[1]

    def play(self, text):
        """Commands parted by semicolons, or a list of them. Each must be accepted."""
        for line in text.split(";") if isinstance(text, str) else text:
            reply = self.command(line)
            assert reply["ok"], f"{line}: {reply['error']}"

    def state(self):
        return self.request("/state")[1]

    def booth(self):
        return self.request("/booth")[1]
