"""Puts the times of one window system's key events on the engine's clock."""

_DRIFT = 200e-6
_VOLLEY_NS = 1_000_000_000
_JUMP_NS = 20_000_000_000  # longer than any command can have been on its way


class KeyClock:
    """The quickest message so far says how the clocks stand. The window may be on any machine."""

    def __init__(self) -> None:
        self._offset_ns: int | None = None
        self._set_ns = self._heard_ns = 0

    def offset_ns(self, sent_ms: int, latest_ms: int, arrival_ns: int) -> int:
        """What to add to a key's time. It stays put within a volley, so that margins are exact."""
        measured_ns = arrival_ns - sent_ms * 1_000_000
        if self._offset_ns is None or measured_ns - self._offset_ns > _JUMP_NS:
            self._offset_ns, self._set_ns = measured_ns, arrival_ns
        elif arrival_ns - self._heard_ns > _VOLLEY_NS:
            drifted_ns = self._offset_ns + round((arrival_ns - self._set_ns) * _DRIFT)
            self._offset_ns, self._set_ns = min(measured_ns, drifted_ns), arrival_ns
        self._heard_ns = arrival_ns
        self._offset_ns = min(self._offset_ns, arrival_ns - latest_ms * 1_000_000)
        return self._offset_ns
