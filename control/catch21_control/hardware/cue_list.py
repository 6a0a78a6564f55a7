"""The commands that add a cue to the settings, and take one out."""

from functools import partial

import msgspec

from catch21_control.engine.parts import PreparedCommand
from catch21_control.hardware.cues_out import CuesOut
from catch21_control.hardware.routing.learning import Learner
from catch21_control.rules.refusal import Refusal
from catch21_control.settings.hardware import CueSettings, MidiCue, OscCue

_MOST_CUES = 512


class CueList:
    def __init__(self, settings: CueSettings, cues_out: CuesOut, learner: Learner) -> None:
        self._settings, self._cues_out, self._learner = settings, cues_out, learner

    def prepare_add(self, text: str) -> PreparedCommand:
        cue, listed = self._read(text)
        if cue in listed:
            raise Refusal("That cue is already listed.")
        if len(listed) >= _MOST_CUES:
            raise Refusal(f"The settings are at the limit of {_MOST_CUES} cues of that kind.")
        return self._prepare(cue, [*listed, cue], "added")

    def prepare_remove(self, text: str) -> PreparedCommand:
        cue, listed = self._read(text)
        if cue not in listed:
            raise Refusal("That cue is not listed.")
        listed.remove(cue)
        return self._prepare(cue, listed, "removed")

    def _read(self, text: str) -> tuple[OscCue | MidiCue, list[OscCue | MidiCue]]:
        """The cue, and those of its kind that are listed."""
        self._learner.check_not_live()
        try:
            table = msgspec.json.decode(text, type=dict[str, object])
            if "\\u0000" in text.lower():
                raise Refusal("A cue cannot hold a NUL character.")
            if "device" not in table:
                return msgspec.convert(table, OscCue), list(self._settings.osc)
            if not table["device"]:
                raise Refusal("A MIDI cue needs a device: plug one in.")
            return msgspec.convert(table, MidiCue), list(self._settings.midi)
        except (msgspec.MsgspecError, RecursionError) as error:
            raise Refusal(f"That is not a cue: {str(error)[:200].replace('`', '')}.") from None

    def _prepare(
        self, cue: OscCue | MidiCue, listed: list[OscCue | MidiCue], done: str
    ) -> PreparedCommand:
        kind, to = ("osc", cue.host) if isinstance(cue, OscCue) else ("midi", cue.device)
        effect = f"A “{cue.on}” cue for {to} is {done}"
        return PreparedCommand(effect, partial(self._save, effect, {kind: listed}))

    def _save(self, effect: str, cues: dict[str, object]) -> None:
        self._learner.save(effect, cues=cues)
        self._cues_out.reroute(self._settings)
