"""Easing. Each curve takes an age and a duration in seconds, and gives 0 before and 1 after."""

import math

from catch21_graphics.geometry import CardPose


def linear(age: float, duration: float) -> float:
    return 0.0 if age <= 0 else 1.0 if age >= duration else age / duration


def ease_out(age: float, duration: float) -> float:
    return 1 - (1 - linear(age, duration)) ** 3


def ease_in(age: float, duration: float) -> float:
    return linear(age, duration) ** 3


def ease(age: float, duration: float) -> float:
    done = linear(age, duration)
    return done * done * (3 - 2 * done)


def spring(age: float, duration: float) -> float:
    """Overshoots a little, then settles."""
    left = linear(age, duration) - 1
    return 1 + 2.5 * left**3 + 1.5 * left**2


def swell(age: float, rise: float, until: float, fall: float) -> float:
    """Up over `rise`, held, and down again over `fall` to reach 0 at `until`."""
    return ease_out(age, rise) * (1 - ease(age - until + fall, fall))


def shake(age: float, duration: float, hertz: float) -> float:
    """A decaying oscillation between -1 and 1."""
    if not 0 < age < duration:
        return 0.0
    return math.sin(age * hertz * math.tau) * (1 - age / duration) ** 2


def blend(start: float, end: float, share: float) -> float:
    return end if share == 1 else start + (end - start) * share


def between(start: CardPose, end: CardPose, share: float) -> CardPose:
    return CardPose(*(blend(one, other, share) for one, other in zip(start, end, strict=True)))
