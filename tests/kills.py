"""Kills a real engine at random moments of real games, and checks what survives each kill."""

import contextlib
import http.client
import subprocess
import threading
import time

from catch21_control.audit.verify import verify
from catch21_control.engine.editions import editions
from tests.disks import rows_in
from tests.studio import CATCH21, Engine


def next_command(booth, rng):
    """What a crew might do next, mistakes and their undoing included."""
    if booth["stage"] in (None, "over"):
        mode = rng.choice(["casual", "rehearsal", "show"])
        return f"game {rng.choice(list(editions()))} Ana Ben Cleo mode={mode}"
    legal = [action["command"] for action in booth["actions"] if action["enabled"]]
    if "resume" in legal:
        return "resume"
    odds = {"correct": 6, "hold": 0.02, "undo": 0.05, "redo": 0.3}
    return rng.choices(legal, [odds.get(command, 1) for command in legal])[0]


class KillTrial:
    def __init__(self, log, rng):
        self.engine, self.rng = Engine(log), rng
        self.acknowledged = []  # each command's name in the log
        self.in_flight = 0  # kills that came between a command and its reply
        self._sent = 0
        self._rows = []

    def run(self, kills):
        for number in range(kills):
            if number % 10 == 3:
                self._kill_while_starting()
            else:
                self._kill_while_playing()
            self._check()

    def _kill_while_playing(self):
        with self.engine as engine:
            assert not engine.state()["armed"], "the buzzers came back armed"
            self._play_one()
            killer = threading.Timer(self.rng.uniform(0, 0.12), engine.process.kill)
            killer.start()
            with contextlib.suppress(OSError, ValueError, http.client.HTTPException):
                while True:
                    self._play_one()
            killer.join()

    def _kill_while_starting(self):
        """At about the moment when it opens the log and records its restart."""
        words = ["engine", "--db", self.engine.log, "--port=0", "--osc-port=0", "--token=none"]
        index = self.engine.log.with_name(f"{self.engine.log.name}-shm")
        before = index.stat().st_mtime_ns
        with subprocess.Popen([*CATCH21, *words], stdout=subprocess.DEVNULL) as starting:
            while index.stat().st_mtime_ns == before and starting.poll() is None:
                time.sleep(0.001)
            time.sleep(self.rng.uniform(0, 0.02))
            starting.kill()

    def _play_one(self):
        command = next_command(self.engine.booth(), self.rng)
        self._sent += 1
        self.in_flight += 1
        status, reply = self.engine.request(
            "/command", command, {"X-Catch21-Name": f"n{self._sent}"}
        )
        self.in_flight -= 1
        assert status == 200, f"{command}: {reply['error']}"
        self.acknowledged.append(f"http n{self._sent} 127.0.0.1")

    def _check(self):
        verdict = verify(self.engine.log)
        assert verdict.ok, verdict.summary
        rows = rows_in(self.engine.log)
        assert rows[: len(self._rows)] == self._rows, "entries that were there have changed"
        lost = set(self.acknowledged) - {row.source for row in rows}
        assert not lost, f"acknowledged, and lost: {lost}"
        self._rows = rows
