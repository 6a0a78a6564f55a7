"""What the director and the crew set. None of it is part of a game."""

from collections import deque
from dataclasses import dataclass
from typing import assert_never, cast

from catch21_control.engine.clock import Clock
from catch21_control.engine.rolls import roll_draft
from catch21_control.engine.timecode import Timecode, time_of_day
from catch21_control.feed.playback import Moment, for_pickup
from catch21_control.feed.rolls import roll_after
from catch21_control.journal.store import LogReader
from catch21_control.onair import Air, Update, blank_update, roll_seconds
from catch21_control.protocol.booth import Signature, Switches
from catch21_control.rules.command_table import StudioCommand
from catch21_control.rules.commands import Command
from catch21_control.rules.refusal import Refusal
from catch21_control.rules.state import Game
from catch21_control.smpte import to_frame
from catch21_control.taping.entries import Data, Draft, Entry, seal_of
from catch21_control.taping.kinds import Details, TimecodeSource
from catch21_control.taping.state import follow_alarms

CREW_LIMIT = 16
MESSAGE_LIMIT = 60


@dataclass
class Pickup:
    entry: int
    coming: list[Moment]
    showing: Update
    game: Game | None = None  # behind that picture


class StudioState:
    def __init__(self, clock: Clock, timecode_rate: str) -> None:
        self._clock = clock
        self.timecode = Timecode(clock, timecode_rate)
        self.crew: dict[str, str] = {}
        self.air: Air = "full"
        self.switches = Switches(mute=False, bars=False, guides=False, test_sound=0)
        self.host_message = ""
        self.alarms: dict[str, str] = {}
        self.signatures: deque[Signature] = deque(maxlen=16)
        self._lapsed: set[str] = (
            set()
        )  # alarms that ended by themselves; a script may yet dismiss one
        self.roll: Entry | None = None  # the one that is on air
        self.pickup: Pickup | None = None
        self._next_pickup: Pickup | None = None

    def restore(self, log: LogReader) -> None:
        last = log.latest()
        self.crew = dict(last.crew) if last else {}
        for kind in ("air", "timecode", "switch"):
            if entry := log.latest(kind):
                self.absorb(entry, log)
        latest = filter(None, map(log.latest, ("roll", "start", "play", "tell")))
        for entry in sorted(latest, key=lambda entry: entry.id):
            self.roll = roll_after(self.roll, entry)
            self._follow_message(entry)

    def draft(
        self, kind: StudioCommand, command: Command, log: LogReader, game: Game | None = None
    ) -> Draft:
        """The entry that the command would commit. Raises `Refusal`."""
        args = command.args
        match kind:
            case StudioCommand.NOTE:
                return Draft("note", Data(text=command.reason))
            case StudioCommand.AIR:
                return Draft("air", Data(text=args[0]))
            case StudioCommand.ROLL:
                return roll_draft(command, game)
            case StudioCommand.PICKUP:
                self._check_pickup(args[0], log)
                return Draft("pickup", Data(text=args[0]))
            case StudioCommand.CREW:
                if args[0] not in self.crew and len(self.crew) >= CREW_LIMIT:
                    raise Refusal(f"The crew is at the limit of {CREW_LIMIT} roles.")
                return Draft("crew", Data(details={"role": args[0], "name": args[1]}))
            case StudioCommand.TIMECODE:
                return self._set_timecode(args[0])
            case StudioCommand.CHECKED:
                details: Details = {"item": args[0].lower(), "result": args[1]}
                return Draft("check", Data(text=command.reason, details=details))
            case StudioCommand.DISMISS:
                known = {*self.alarms, *self._lapsed}
                if not known or (args and args[0] not in known):
                    raise Refusal("There is no such alarm.")
                return Draft("dismiss", Data(details={"alarms": list(args or self.alarms)}))
            case StudioCommand.SWITCH:
                return self._switch(args[0].replace("-", "_"), args[1] == "on")
            case StudioCommand.TELL:
                return _tell(command.reason)
            case StudioCommand.TEST_SOUND:
                return self._switch("test_sound", self.switches["test_sound"] + 1)
        assert_never(kind)

    def read_ahead(self, command: Command, log: LogReader) -> None:
        """For a thread, once the command is accepted: all that `absorb` would read of the log."""
        if command.type is StudioCommand.PICKUP and command.args[0].isdecimal():
            self._next_pickup = _stand_by(command.number(), log)

    def absorb(self, entry: Entry, log: LogReader) -> None:
        data = entry.data
        self.crew = entry.crew if entry.kind == "crew" else self.crew
        self._lapsed.update(self.alarms.keys() & data.details.get("clears", ()))
        follow_alarms(self.alarms, entry)
        self._follow_message(entry)
        self.roll = roll_after(self.roll, entry)
        match entry.kind:
            case "air":
                self.air = cast(Air, data.text)
            case "timecode":
                rate, source = data.details["rate"], data.details["source"]
                self.timecode.follow(data.text, rate, entry.clock_us * 1000, source)
            case "switch":
                # The details also hold the sender's idempotency key, and switches are public.
                own = {k: v for k, v in data.details.items() if k in Switches.__annotations__}
                self.switches = cast(Switches, own)
            case "dismiss" | "start":
                self._lapsed.clear()
            case "certify":
                seal = seal_of(entry.hash)
                self.signatures.append(Signature(game=entry.game or 0, name=data.text, seal=seal))
            case "pickup":
                self._follow_pickup(entry, log)
        if (data.keep is not None and entry.kind != "amendment") or entry.kind == "roll":
            self.pickup = None  # the picture must never lag behind a live game

    def _follow_message(self, entry: Entry) -> None:
        if entry.kind in ("tell", "roll", "start"):
            self.host_message = entry.data.text if entry.kind == "tell" else ""

    def _switch(self, name: str, value: int) -> Draft:
        return Draft("switch", Data(details=cast(Details, {**self.switches, name: value})))

    def _set_timecode(self, label: str) -> Draft:
        rate = self.timecode.rate
        source: TimecodeSource = "set by hand"
        if label.lower() == "clock":
            label, source = time_of_day(self._clock.utc(), rate), "time of day"
        to_frame(label, rate)
        return Draft("timecode", Data(text=label, details={"rate": rate, "source": source}))

    def _check_pickup(self, what: str, log: LogReader) -> None:
        if what.isdecimal():
            entry = log.entry(int(what))
            if not entry or not entry.game:
                raise Refusal(f"Entry {what} is not part of a game.")
        elif not self.pickup:
            raise Refusal("No pick-up is standing by.")
        elif what == "go" and not self.pickup.coming:
            raise Refusal("The pick-up has reached the end of the game.")

    def _follow_pickup(self, entry: Entry, log: LogReader) -> None:
        what = entry.data.text
        if what == "go" and self.pickup:
            moment = self.pickup.coming.pop(0)
            update, self.pickup.game = moment.update, moment.game
            for cue in update["cues"]:
                cue["id"] = f"{entry.id}/{cue['id']}"
            self.pickup.showing = update
        elif what.isdecimal():
            ready, self._next_pickup = self._next_pickup, None
            self.pickup = ready if ready and ready.entry == int(what) else _stand_by(int(what), log)
        else:
            self.pickup = None


def _tell(text: str) -> Draft:
    if len(text) > MESSAGE_LIMIT:
        raise Refusal(f"A message to the host is over the limit of {MESSAGE_LIMIT} characters.")
    return Draft("tell", Data(text="" if text.casefold() == "off" else text))


def _stand_by(number: int, log: LogReader) -> Pickup | None:
    target = log.entry(number)
    if not (target and target.game):
        return None
    last, coming = for_pickup(log.entries(target.game), target.id)
    still: Update = {**(last.update if last else blank_update()), "cues": []}
    if roll := still.get("roll"):
        still["roll"] = {**roll, "elapsed_s": roll_seconds(roll)}
    if clock := still["clock"]:
        clock["running"] = False
    return Pickup(target.id, coming, still, last.game if last else None)
