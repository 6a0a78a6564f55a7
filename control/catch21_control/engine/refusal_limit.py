"""Keeps a flood of refusals from filling the log."""

from dataclasses import dataclass

REFUSALS_A_SECOND = 20
_SECOND_US = 1_000_000
_MOST_SENDERS = 64


@dataclass
class _Second:
    began_us: int
    refusals: int = 0


class RefusalLimit:
    def __init__(self) -> None:
        self._seconds: dict[str, _Second] = {}

    def admits(self, sender: str, now_us: int) -> bool:
        """Count one refusal, and say whether it gets an entry of its own."""
        if sender not in self._seconds and len(self._seconds) >= _MOST_SENDERS:
            sender = "other senders"
        second = self._seconds.setdefault(sender, _Second(now_us))
        second.refusals += 1
        return second.refusals <= REFUSALS_A_SECOND

    def close_seconds(self, now_us: int | None) -> dict[str, int]:
        """How many were left out for each sender whose second is up; for all, given no time."""
        left_out = {}
        for sender, second in list(self._seconds.items()):
            if now_us is None or now_us - second.began_us >= _SECOND_US:
                del self._seconds[sender]
                if second.refusals > REFUSALS_A_SECOND:
                    left_out[sender] = second.refusals - REFUSALS_A_SECOND
        return left_out
