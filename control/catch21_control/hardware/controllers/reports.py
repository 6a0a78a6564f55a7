"""Where a controller's buttons lie in its reports, by its HID report descriptor.

Only buttons are looked for, so a stick that drifts or a counter that runs can never press.
"""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field

# An item's first byte, less its size (HID 1.11, section 6.2.2).
_INPUT, _USAGE_PAGE, _REPORT_SIZE, _REPORT_ID, _REPORT_COUNT = 0x80, 0x04, 0x74, 0x84, 0x94
_PUSH, _POP, _USAGE, _USAGE_MINIMUM, _USAGE_MAXIMUM = 0xA4, 0xB4, 0x08, 0x18, 0x28
_LONG_ITEM = 0xFE
_KIND, _MAIN, _GLOBAL = 0x0C, 0x00, 0x04
_CONSTANT, _VARIABLE = 0x01, 0x02
_BUTTON_PAGE = 0x09
MOST_BUTTONS = 256


@dataclass
class Layout:
    """By report ID, which is 0 where a device has only one kind. Bits count from after the ID."""

    bits: Counter[int] = field(default_factory=Counter)
    buttons: list[tuple[int, int]] = field(default_factory=list)  # each one's report ID and bit

    def read(self, report: bytes, before: frozenset[int]) -> frozenset[int]:
        """The buttons that are now down, numbered from 1. A report of a wrong size says nothing."""
        is_numbered = 0 not in self.bits
        kind, body = (report[0], report[1:]) if is_numbered and report else (0, report)
        if len(body) * 8 < self.bits[kind]:
            return before
        state = int.from_bytes(body, "little")
        return frozenset(
            number
            for number, (own_kind, bit) in enumerate(self.buttons, start=1)
            if (state >> bit & 1 if own_kind == kind else number in before)
        )


def layout_of(descriptor: bytes) -> Layout:
    layout, stack = Layout(), list[dict[int, int]]()
    settings: dict[int, int] = {}
    usages: list[range] = []
    for item, value, size in _items(descriptor):
        usage = value if size == 4 else settings.get(_USAGE_PAGE, 0) << 16 | value
        if item == _PUSH:
            stack.append(dict(settings))
        elif item == _POP:
            settings = stack.pop() if stack else settings
        elif item & _KIND == _GLOBAL:
            settings[item] = value
        elif item in (_USAGE, _USAGE_MINIMUM):
            usages.append(range(usage, usage + 1))
        elif item == _USAGE_MAXIMUM and usages:
            usages[-1] = range(usages[-1].start, usage + 1)
        elif item & _KIND == _MAIN:
            if item == _INPUT:
                _add_field(layout, settings, usages, flags=value)
            usages = []
    return layout


def _add_field(layout: Layout, settings: dict[int, int], usages: list[range], flags: int) -> None:
    kind, size, count = (
        settings.get(item, 0) for item in (_REPORT_ID, _REPORT_SIZE, _REPORT_COUNT)
    )
    if size == 1 and flags & (_CONSTANT | _VARIABLE) == _VARIABLE:
        named = (usage for each in usages for usage in each)
        for bit, usage in zip(range(min(count, MOST_BUTTONS)), named, strict=False):
            if usage >> 16 == _BUTTON_PAGE and len(layout.buttons) < MOST_BUTTONS:
                layout.buttons.append((kind, layout.bits[kind] + bit))
    layout.bits[kind] += size * count


def _items(descriptor: bytes) -> Iterator[tuple[int, int, int]]:
    """Each one's kind, value and size."""
    at = 0
    while at < len(descriptor):
        first = descriptor[at]
        if first == _LONG_ITEM:
            at += 3 + int.from_bytes(descriptor[at + 1 : at + 2])
            continue
        size = (0, 1, 2, 4)[first & 3]
        yield first & ~3, int.from_bytes(descriptor[at + 1 : at + 1 + size], "little"), size
        at += 1 + size
