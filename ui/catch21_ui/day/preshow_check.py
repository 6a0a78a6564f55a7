"""The check before an episode: what to ask at each step, and what the studio says of it."""

from collections.abc import Callable
from typing import Literal, NamedTuple

from catch21_control.protocol.booth import BoothView
from catch21_control.protocol.hardware import HardwareView, UnlistedSender
from catch21_control.rules.cards import pretty
from catch21_control.rules.commands import Command
from catch21_control.rules.refusal import listed
from catch21_ui.day.episode import Episode
from catch21_ui.day.question_stock import QuestionStock

CheckResult = Literal["ok", "failed", "skipped"]

ITEMS = {
    "buzzer1": "Buzzer 1",
    "buzzer2": "Buzzer 2",
    "buzzer3": "Buzzer 3",
    "shoe": "Shoe",
    "screens": "Screens",
    "sound": "Sound",
    "disk": "Disk",
    "questions": "Questions",
}
_BUZZERS = list(ITEMS)[:3]
_NO_OUTPUT = "No graphics output is connected."


class CheckFinding(NamedTuple):
    prompt: str
    seen: str = ""  # what the studio reports, which goes in the log
    passable: bool = False  # the operator may say that it works
    result: CheckResult | None = None  # when nobody has to be asked
    cure: str = ""  # a command that would put it right


class PreshowCheck:
    """`send` takes each command for the engine. Give `follow` every booth view while it runs."""

    def __init__(self, send: Callable[[str], object], stock: Callable[[], QuestionStock]) -> None:
        self.results: dict[str, tuple[CheckResult, str]] = {}
        self.item: str | None = None
        self.finding = CheckFinding("")
        self.warning = ""
        self._send, self._stock = send, stock
        self._view: BoothView
        self._before: HardwareView  # as this step began
        self._for_a_show = self._builtin_shoe = False
        self._not_for_a_show: set[str] = set()  # passed, by an input that a show would refuse

    @property
    def has_a_real_shoe(self) -> bool:
        return "shoe" in self.outstanding("ok")

    def apply_rules_of(self, episode: Episode) -> None:
        """Whatever has passed only under easier rules must be checked again."""
        self._for_a_show, builtin = episode.mode == "show", episode.house.get("shoe") == "builtin"
        stale = set(self._not_for_a_show) if self._for_a_show else set()
        if builtin != self._builtin_shoe:
            self._builtin_shoe = builtin
            stale.add("shoe")
        self._not_for_a_show -= stale
        self.results = {item: was for item, was in self.results.items() if item not in stale}

    def cure(self) -> None:
        """Send the cure that is on offer. The step then waits for a new press or card."""
        if self.item and self.finding.cure:
            self._send(self.finding.cure)
            self._before = self._hardware
            self.follow(self._view)

    def outstanding(self, *results: CheckResult | None) -> list[str]:
        """The items that came out like this; `None` for those not yet reached."""
        return [item for item in ITEMS if self.results.get(item, (None,))[0] in results]

    def begin(self, view: BoothView) -> None:
        """Go through whatever has not passed yet, or through everything again."""
        again = self.outstanding(None, "failed", "skipped") or list(ITEMS)
        self.results = {item: was for item, was in self.results.items() if item not in again}
        self._view = view
        self._next()

    def follow(self, view: BoothView) -> None:
        self._view = view
        if self.item:
            self.finding = self._inspect(self.item)
            if self.finding.result:
                self.answer(self.finding.result)

    def answer(self, result: CheckResult) -> None:
        item, seen = self.item, self.finding.seen
        if item is None or (result == "ok" and not (self.finding.passable or self.finding.result)):
            return
        self.results[item] = (result, seen)
        self._not_for_a_show.discard(item)
        if result == "ok" and self._objection(item, for_a_show=True):
            self._not_for_a_show.add(item)
        self._log(item, result, seen)
        if item in _BUZZERS and not set(_BUZZERS) - self.results.keys():
            self._compare_inputs()
        self._next()

    def stop(self) -> None:
        if self.item == "screens":
            self._send("switch bars off")
        self.item = None

    def forget(self) -> None:
        self.stop()
        self.results, self.warning = {}, ""

    def forget_questions(self) -> None:
        """Mark the questions as unchecked, since the episode's set-up has changed."""
        self.results.pop("questions", None)

    @property
    def _hardware(self) -> HardwareView:
        return self._view["parts"]["hardware"]

    def _next(self) -> None:
        self.stop()
        self.item = next(iter(self.outstanding(None)), None)
        self._before = self._hardware
        if self.item == "screens":
            self._send("switch bars on")
        elif self.item == "sound":
            self._send("test-sound")
        self.follow(self._view)

    def _log(self, item: str, result: CheckResult, seen: str) -> None:
        text = " ".join(seen.split())[:500]
        self._send(str(Command("checked", (item, result, text) if text else (item, result))))

    def _compare_inputs(self) -> None:
        seats = [seat for seat in self._hardware["seats"] if seat["kinds"]]
        each = [f"seat {seat['seat']} is on {seat['kinds'][0]}" for seat in seats]
        self.warning = ""
        if len({seat["kinds"][0] for seat in seats}) > 1:
            self.warning = (
                f"The seats use different kinds of input: {listed(each, 'and')}."
                " A close race between them may be misjudged."
            )
            self._log("inputs", "failed", self.warning)
        elif len(seats) == len(_BUZZERS):
            self._log("inputs", "ok", f"Every seat is on {seats[0]['kinds'][0]}.")

    def _inspect(self, item: str) -> CheckFinding:
        if item == "shoe" and self._builtin_shoe:
            return CheckFinding("", "This episode uses the built-in shoe.", result="skipped")
        if objection := self._objection(item, self._for_a_show):
            return objection
        if item in _BUZZERS:
            return self._buzzer(_BUZZERS.index(item))
        if item == "shoe":
            return self._shoe()
        if item == "screens":
            return self._output("screen", "Are there colour bars on every programme screen?")
        if item == "sound" and self._view["switches"]["mute"]:
            return CheckFinding(
                "The sound is muted: unmute it, then check it again.", "It is muted."
            )
        if item == "sound":
            return self._output("sound", "Did you hear the test tone?")
        good, seen = self._disk() if item == "disk" else self._stock()
        return CheckFinding("", seen, result="ok" if good else "failed")

    def _objection(self, item: str, for_a_show: bool) -> CheckFinding | None:
        """Why the episode would refuse the press or card that this step has had."""
        if item not in (*_BUZZERS, "shoe"):
            return None
        now, before, station = self._hardware, self._before, item.removeprefix("buzzer")
        if item == "shoe":
            simulated = now["shoe_simulated"]
        else:
            simulated = now["seats"][int(station) - 1]["simulated"]
            station = "spare" if now["spare_seat"] == int(station) else station
        if simulated and for_a_show and self._has_been_heard(item):
            return CheckFinding("A show refuses simulators: use the real one.", "A simulator.")
        unread = None
        for sender in reversed(now["unlisted"]):
            if sender not in before["unlisted"] and (sender["refused"] or for_a_show):
                if sender["station"] == station:
                    return _offer_to_list(sender, sender["role"])
                unread = unread or (None if sender["role"] else sender)
        if unread and not self._has_been_heard(item):
            role = f"seat{station}" if station.isdecimal() else station
            return _offer_to_list(unread, role)
        return None

    def _has_been_heard(self, item: str) -> bool:
        now, before = self._hardware, self._before
        if item == "shoe":
            return now["shoe_reads"] > before["shoe_reads"]
        index = _BUZZERS.index(item)
        return now["seats"][index]["presses"] > before["seats"][index]["presses"]

    def _buzzer(self, index: int) -> CheckFinding:
        pairs = zip(self._hardware["seats"], self._before["seats"], strict=True)
        pressed = [now for now, before in pairs if now["presses"] > before["presses"]]
        own, prompt = self._hardware["seats"][index], f"Press the buzzer at seat {index + 1}."
        if own in pressed:
            faulty = own["lamp"]["state"] in ("warning", "alarm")
            seen = f"Heard from {own['device']}. {own['lamp']['text']}"
            return CheckFinding(prompt, seen, result="failed" if faulty else "ok")
        others = listed([str(seat["seat"]) for seat in pressed], "and")
        return CheckFinding(prompt, f"A press came in as seat {others} instead." if others else "")

    def _shoe(self) -> CheckFinding:
        card = self._hardware["shoe_last_card"]
        if not self._has_been_heard("shoe"):
            return CheckFinding("Slide a card out of the shoe. With no shoe, skip this.")
        if card is None:
            return CheckFinding(
                "Try another card.", "The shoe read a tag that it has not been taught."
            )
        return CheckFinding(
            f"Is that card the {pretty(card)}?", f"It read the {pretty(card)}.", True
        )

    def _output(self, part: Literal["screen", "sound"], question: str) -> CheckFinding:
        reports = [each[part] for each in self._view["parts"]["outputs"]["graphics"]]
        if not reports:
            return CheckFinding("Start the graphics output, or skip this.", _NO_OUTPUT)
        faults = [report for report in reports if not report["ok"]]
        seen = "; ".join(report["detail"] for report in faults or reports)
        # With several outputs, one may rightly have no loudspeaker.
        works = len(faults) < len(reports)
        return CheckFinding(
            question if works else "Put this right, or mark it as failed.", seen, works
        )

    def _disk(self) -> tuple[bool, str]:
        storage = self._view["parts"]["storage"]
        lamps = (storage["disk"], storage["mirror"])
        good = all(lamp["state"] in ("ok", "off") for lamp in lamps)
        return good, " ".join(lamp["text"] for lamp in lamps)


def _offer_to_list(sender: UnlistedSender, role: str) -> CheckFinding:
    address, refuses = sender["address"], "is refused" if sender["refused"] else "would be refused"
    return CheckFinding(
        f"If {address} is the right device, list it as “{role}”, then try it again.",
        f"{address} {refuses}: {sender['why']}",
        cure=f"allow {address} {role}",
    )
