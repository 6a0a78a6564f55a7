"""The alarm when a device that the show depends on is unplugged."""

import re

from catch21_control.engine.show import Show


class UnpluggedAlarms:
    def __init__(self, show: Show, key: str, noun: str, in_use: set[str]) -> None:
        """A device whose alarm is dismissed is taken out of `in_use`."""
        self.lost: set[str] = set()
        self._show, self._key, self._noun, self._in_use = show, key, noun, in_use
        self._present: set[str] = set()

    def watch(self, present: set[str], needed: set[str]) -> None:
        was, self._present = self._present, present
        for name in sorted((was - present) & needed):
            self.lost.add(name)
            why = f"The {self._noun} {name} has been unplugged."
            self._show.raise_alarm(self._alarm(name), why)
        for name in sorted(self.lost):
            if name in present:
                self.lost.remove(name)
                self._show.clear_alarm(self._alarm(name))
            elif self._alarm(name) not in self._show.desk.alarms:  # it is not coming back
                self.lost.remove(name)
                self._in_use.discard(name)
        if was != present:
            self._show.booth_changed()

    def _alarm(self, name: str) -> str:
        return f"{self._key}-" + re.sub(r"\W+", "-", name)
