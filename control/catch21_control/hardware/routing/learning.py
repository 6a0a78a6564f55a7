"""Learns which control gives a command, and which tag is which card, and saves the result."""

from collections.abc import Callable, Sequence
from concurrent.futures import Future
from functools import partial
from pathlib import Path

from catch21_control.engine.parts import PreparedCommand
from catch21_control.engine.show import Show
from catch21_control.errors import Problem
from catch21_control.hardware.messages.midi_controls import Control
from catch21_control.hardware.messages.osc_commands import is_release, words_of
from catch21_control.hardware.messages.osc_packets import Message
from catch21_control.hardware.routing.devices import SCANNER, Device, station_of
from catch21_control.hardware.routing.health import DeviceHealth
from catch21_control.machine_clock import SYSTEM_CLOCK, MachineClock, seconds
from catch21_control.protocol.hardware import BindingView, Learning
from catch21_control.rules.cards import DECK, pretty
from catch21_control.rules.commands import parse, quote, split
from catch21_control.rules.refusal import Refusal
from catch21_control.settings import Settings, save_settings
from catch21_control.settings.hardware import (
    SPARE_PRESS,
    TAG_READ,
    ControllerBinding,
    KeyboardBinding,
    MidiBinding,
    OscBinding,
    bindable,
    plain_tag,
)

PATIENCE_S = 60
_DEAF_S = 0.3  # the bounce of the press that was learnt must not act
_DECK = "deck"
_MOST_BUTTONS = 16

Binding = OscBinding | MidiBinding | KeyboardBinding | ControllerBinding
_TABLES: dict[str, type[Binding]] = {
    "osc": OscBinding,
    "midi": MidiBinding,
    "keyboard": KeyboardBinding,
    "controllers": ControllerBinding,
}


class Learner:
    def __init__(
        self,
        show: Show,
        settings: Settings,
        path: Path | None,
        health: DeviceHealth,
        clock: MachineClock = SYSTEM_CLOCK,
    ) -> None:
        self._clock = clock
        self.result = ""
        self._show, self._settings, self._path, self._health = show, settings, path, health
        self._what: str | None = None
        self._taught: dict[str, str] = {}
        self._until = self._deaf_until = 0.0
        self._learnt_from = ""

    @property
    def is_learning(self) -> bool:
        return self._what is not None and not self._is_live() and seconds(self._clock) < self._until

    def watch(self) -> None:
        if self._what and not self.is_learning:
            self._stop()

    def prepare_learn(self, args: Sequence[str]) -> PreparedCommand:
        """`learn COMMAND`, `learn deck` or `learn cancel`."""
        plain = [word.lower() for word in args]
        if plain == ["cancel"]:
            return PreparedCommand("Learning stops", self._stop)
        self.check_not_live()
        if plain == [_DECK]:
            return PreparedCommand(
                "The next tags are taught as a deck", partial(self._begin, _DECK)
            )
        command = _command(args)
        effect = f"The next control that is pressed gives “{command}”"
        return PreparedCommand(effect, partial(self._begin, command))

    def prepare_forget(self, args: Sequence[str]) -> PreparedCommand:
        self.check_not_live()
        if [word.lower() for word in args] == [_DECK]:
            effect = "Every tag is forgotten"
            return PreparedCommand(effect, partial(self.save, effect, shoe={"tags": {}}))
        command = _command(args)
        if not any(binding["command"] == command for binding in self.bindings()):
            raise Refusal(f"Nothing has been learnt for “{command}”.")
        effect = f"“{command}” is forgotten"
        return PreparedCommand(effect, partial(self._rebind, effect, command))

    def hear_osc(self, message: Message, words: Sequence[str], device: Device) -> bool:
        """True if the message was taken for learning, and so must not act."""
        if not self.is_learning or device.simulated:
            return self._is_deaf_to(device)
        if self._what == _DECK:
            return station_of(words) == "shoe" and self._teach("".join(words[1:]), device)
        assert self._what
        if not is_release(message.args):
            which = None if self._what == TAG_READ else _which_button(message)
            try:
                self._bind(OscBinding(message.address, self._what, device.address, which), device)
            except ValueError:
                return False
        return True

    def hear_midi(self, control: Control | None, tag: str, device: Device) -> bool:
        if not self.is_learning or device.simulated:
            return self._is_deaf_to(device)
        if self._what == _DECK:
            return self._teach(tag, device)
        if control and self._what and self._what != TAG_READ:
            self._bind(MidiBinding(*control, self._what, device.address), device)
        return True

    def hear_control(self, device: Device, binding_for: Callable[[str], Binding]) -> bool:
        """A key or a button, which can be no tag. `binding_for` is given the command."""
        if not self.is_learning:
            return self._is_deaf_to(device)
        if self._what and self._what not in (_DECK, TAG_READ):
            self._bind(binding_for(self._what), device)
        return True

    def hear_tag(self, tag: str) -> bool:
        """From a barcode scanner that types into the console."""
        return self.is_learning and self._what == _DECK and self._teach(tag, SCANNER)

    def view(self) -> Learning | None:
        if not self.is_learning or not self._what:
            return None
        station = station_of(self._what.split())
        if self._what == _DECK:
            done = len(self._taught)
            prompt = f"Run the {pretty(DECK[done])} through the shoe ({done + 1} of {len(DECK)})"
        elif station == "shoe":
            prompt = f"Run {'any' if self._what == TAG_READ else 'that'} card through the shoe"
        elif station:
            prompt = f"Press {self._health.title(station).replace('The spare', 'the spare')}"
        else:
            prompt = f"Press the button for “{self._what}”"
        return Learning(what=self._what, prompt=prompt)

    def bindings(self) -> list[BindingView]:
        both = all_bindings(self._settings)
        return [BindingView(command=each.command, control=_control(each)) for each in both]

    def _is_live(self) -> bool:
        return self._show.in_show and not (self._show.taping and self._show.taping.hold)

    def check_not_live(self) -> None:
        if self._is_live():
            raise Refusal("Hold the show before changing what the hardware does.")

    def _is_deaf_to(self, device: Device) -> bool:
        return device.address == self._learnt_from and seconds(self._clock) < self._deaf_until

    def _begin(self, what: str) -> None:
        self._stop()
        self._what, self._until, self.result = what, seconds(self._clock) + PATIENCE_S, ""

    def _stop(self) -> None:
        what, taught, self._what, self._taught = self._what, self._taught, None, {}
        if taught:
            tags = self._settings.shoe.tags | taught
            self.save(f"{len(taught)} of {len(DECK)} cards are taught", shoe={"tags": tags})
        elif what:
            self.result = "Nothing was learnt."

    def _teach(self, tag: str, device: Device) -> bool:
        if (tag := plain_tag(tag)[:128]) and tag not in self._taught:  # else it was read twice
            self._taught[tag] = DECK[len(self._taught)]
            self._until = seconds(self._clock) + PATIENCE_S
            self._health.hear(device, "a tag")
            self._health.changed = True
            if len(self._taught) == len(DECK):
                self._stop()
                self._turn_deaf(device, self._settings.shoe.double_read_ms / 1000)
        return True

    def _bind(self, binding: Binding, device: Device) -> None:
        self._what = None
        self._health.hear(device, "learnt")
        self._rebind(f"“{binding.command}” is now {_control(binding)}", binding.command, binding)
        self._turn_deaf(device, _DEAF_S)

    def _turn_deaf(self, device: Device, for_s: float) -> None:
        self._learnt_from, self._deaf_until = device.address, seconds(self._clock) + for_s

    def _rebind(self, text: str, command: str, new: Binding | None = None) -> None:
        """A command has one learnt control, and a control one command."""
        tables: dict[str, dict[str, object]] = {}
        for name, kind in _TABLES.items():
            old = getattr(self._settings, name).bindings
            kept = [each for each in old if each.command != command]
            if isinstance(new, kind):
                kept = [*(each for each in kept if _control(each) != _control(new)), new]
            if kept != list(old):
                tables[name] = {"bindings": kept}
        self.save(text, **tables)

    def save(self, text: str, **tables: dict[str, object]) -> None:
        """It takes effect even if the file cannot be written: the show may be waiting on it."""
        self.result = f"{text}."
        for name, values in tables.items():
            for key, value in values.items():
                kept = tuple(value) if isinstance(value, list) else value
                setattr(getattr(self._settings, name), key, kept)
        self._show.record("learnt", text)

        def write(path: Path) -> None:
            for name, values in tables.items():
                save_settings(path, name, {key: value or None for key, value in values.items()})

        def written(result: Future[None]) -> None:
            try:
                result.result()
            except Problem as problem:
                self.result = f"{text}, but only until the engine stops. {problem}"
                self._show.raise_alarm("settings", self.result)

        if self._path:
            self._show.use_disk(partial(write, self._path), written)


def all_bindings(settings: Settings) -> list[Binding]:
    return [binding for name in _TABLES for binding in getattr(settings, name).bindings]


def bound_words(command: str) -> list[str]:
    if command in (SPARE_PRESS, TAG_READ):
        return split(command)
    parsed = parse(command)
    return [parsed.word, *parsed.args]


def _which_button(message: Message) -> int | str | None:
    """The first argument, if it names the button; not if it only says how hard that was hit."""
    first, *more = message.args or [None]
    if isinstance(first, str):
        return first
    if isinstance(first, bool) or not isinstance(first, int | float) or first % 1 != 0:
        return None
    if ours := words_of(message):
        path_is_whole = len(ours[0]) < message.address.rstrip("/").count("/")
        return None if path_is_whole else int(first)
    fully_on = isinstance(first, float) and first == 1
    return int(first) if more or (first <= _MOST_BUTTONS and not fully_on) else None


def _command(args: Sequence[str]) -> str:
    if not args:
        raise Refusal("Name a command, as in “learn buzz 1”, or say “learn deck”.")
    try:
        return bindable(" ".join(map(quote, args)))
    except ValueError as error:
        raise Refusal(str(error).partition(": ")[2]) from None


def _control(binding: Binding) -> str:
    if isinstance(binding, KeyboardBinding):
        return f"the key {binding.key}"
    if isinstance(binding, ControllerBinding):
        return f"button {binding.button}, on {binding.device}"
    if isinstance(binding, MidiBinding):
        control = Control(binding.type, binding.channel, binding.number)
        return f"{control}, on {binding.device or 'any MIDI device'}"
    argument = "" if binding.argument is None else f" {binding.argument}"
    return f"{binding.address}{argument} from {binding.sender or 'any listed sender'}"
