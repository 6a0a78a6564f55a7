"""Plays games on a real engine while its disk stalls and fails, it is killed, and power is cut."""

import errno
import http.client
import re
import threading
import time
from collections import Counter

from catch21_control.audit.verify import verify
from tests.control.hardware.bench import osc
from tests.disks import rows_in
from tests.kills import next_command
from tests.studio import wait_until

ILLNESSES = {
    "slow flushes": {"flush_ms": 60},
    "slow writes": {"write_ms": 5},
    "failing flushes": {"flush_error": errno.EIO},
    "slowly failing flushes": {"flush_ms": 30, "flush_error": errno.EIO},
    "failing writes": {"write_error": errno.EIO},
    "a full disk": {"write_error": errno.ENOSPC},
}
ENDINGS = ("recovery", "recovery", "kill", "power cut")
_CUT_OFF = (OSError, ValueError, http.client.HTTPException)


class DiskFaultTrial:
    """Three senders at once: the operator, a judge who corrects and notes, and the buzzers."""

    def __init__(self, bench, rng):
        self.bench, self.rng = bench, rng
        self.answers = {}  # by key: each status that it got, or None where it was cut off
        self.endings = Counter()
        self.cancelled = self.named = 0
        self._commands = {}

    def run(self, faults):
        self.bench.start()
        try:
            for _ in range(faults):
                self._one_fault()
                self.check()
        finally:
            self.bench.kill()

    def _one_fault(self):
        rng, bench, stop = self.rng, self.bench, threading.Event()
        illness, ending = rng.choice([*ILLNESSES, None]), rng.choice(ENDINGS)
        ending = "power cut" if not illness and ending == "recovery" else ending
        self.endings[ending] += 1
        senders = [
            threading.Thread(target=self._send_until, args=(stop, choose, type(rng)(rng.random())))
            for choose in (self._operate, self._judge)
        ]
        for sender in senders:
            sender.start()
        under_way = len(self.answers) + rng.randint(2, 14)
        wait_until(lambda: len(self.answers) >= under_way)
        bench.sicken(**ILLNESSES.get(illness, {}))
        with bench.box() as buzzers:
            for _ in range(3):
                time.sleep(rng.uniform(0, 0.04))
                buzzers.send(osc("buzz", rng.randint(1, 3)))
        if ending != "recovery":
            bench.kill() if ending == "kill" else bench.cut_power()
        bench.heal()
        stop.set()
        for sender in senders:
            sender.join()
        if ending != "recovery":
            bench.start()
        wait_until(lambda: self._send("note the disk is well") == 200)
        self._repeat_some()

    def _operate(self, rng):
        booth = self.bench.booth()
        stalled = booth["actions"] and not any(each["enabled"] for each in booth["actions"])
        return "draw" if stalled else next_command(booth, rng)

    def _judge(self, rng):
        time.sleep(rng.uniform(0, 0.03))
        return rng.choice(["adjust 1 points 5 judges", "note a remark", "air scores", "keep"])

    def _send_until(self, stop, choose, rng):
        try:
            while not stop.is_set():
                self._send(choose(rng))
        except _CUT_OFF:
            return

    def _send(self, command, key=None):
        key = key or f"{threading.get_ident()}-{time.monotonic_ns()}"
        self._commands[key] = command
        answers = self.answers.setdefault(key, [])
        answers.append(None)
        headers = {"Idempotency-Key": key, "X-Catch21-Name": key}
        answers[-1] = self.bench.request("/command", command, headers)[0]
        return answers[-1]

    def _repeat_some(self):
        """As a client would that was not sure, and one that was."""
        for key in list(self.answers)[-12:]:
            if (
                self.answers[key] != [409]
                and len(self.answers[key]) == 1
                and self.rng.random() < 0.5
            ):
                self._send(self._commands[key], key)

    def check(self):
        verdict = verify(self.bench.log)
        assert verdict.ok, verdict.summary
        entries = [row.entry() for row in rows_in(self.bench.log)]
        cancelled = {entry.data.details.get("cancels") for entry in entries} - {None}
        in_force = {}
        for entry in entries:
            if entry.carried_out and entry.source.startswith("http") and entry.id not in cancelled:
                in_force.setdefault(entry.source.split()[1], []).append(entry)
        self.cancelled, self.named = len(cancelled), 0
        for key, answers in self.answers.items():
            found, said = in_force.get(key, []), f"“{self._commands[key]}” got {answers}"
            if 200 in answers:
                assert len(found) == 1, f"{said}, and is in force {len(found)} times"
            elif answers[-1] == 409:
                assert not found, f"{said}, and is in force"
            for entry in found if answers[0] == 503 and answers[1:] != [200] else ():
                after = [
                    (e.id, e.kind, e.command, e.data.text) for e in entries[entry.id - 1 :][:30]
                ]
                assert _is_announced(entry, entries), f"{said}, and is not announced in {after}"
                self.named += 1


def _is_announced(entry, entries):
    """Named in an alarm, with the game on hold by the end of that alarm's transaction."""
    for alarm in entries[entry.id :]:
        if alarm.data.details.get("alarm") != "unconfirmed":
            continue
        many = re.search(r"commands from entry (\d+) on", alarm.data.text)
        if f"(entry {entry.id})" in alarm.data.text or (many and int(many[1]) <= entry.id):
            held_by_it = [each for each in entries[alarm.id : alarm.id + 1] if each.kind == "hold"]
            so_far = reversed(entries[: alarm.id] + held_by_it)
            last = next((e.kind for e in so_far if e.kind in ("hold", "resume", "start")), "hold")
            return last == "hold"
    return False
