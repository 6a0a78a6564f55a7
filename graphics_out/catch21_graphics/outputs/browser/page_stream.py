"""What one page already has, and so what it must be sent to show a frame."""

from collections import OrderedDict
from itertools import count

from catch21_graphics.geometry import HEIGHT, WIDTH
from catch21_graphics.outputs.browser import messages
from catch21_graphics.outputs.browser.messages import KeptLayers, Layer, Message, Send
from catch21_graphics.outputs.browser.sprite_files import SpriteFiles
from catch21_graphics.paint.compositor import LENS
from catch21_graphics.paint.sprite_canvas import SpriteKey
from catch21_graphics.paint.sprites import Placement, is_transient

MARK_EVERY_BYTES = 64 * 1024
TRANSIENT_BYTES = 48_000_000
"""How much of a page's memory, at 1080p, may hold names, questions and other passing sprites."""


class PageStream:
    def __init__(self, send: Send, files: SpriteFiles, now: float, *, opaque: bool) -> None:
        self.shown: list[Placement] | None = None
        self._send, self._files = send, files
        self._ids: dict[SpriteKey, int] = {}
        self._new_ids = count()
        self._transient: OrderedDict[SpriteKey, int] = OrderedDict()  # sizes, least recent first
        self._spare_bytes = TRANSIENT_BYTES * max(files.scale, 0.5) ** 2
        self._sent = self._marked = self._confirmed = 0
        width, height = round(WIDTH * files.scale), round(HEIGHT * files.scale)
        self.send(messages.Start(now, width, height, LENS * files.scale, opaque))

    @property
    def unconfirmed_bytes(self) -> int:
        return self._sent - self._confirmed

    def confirm(self, mark: int) -> None:
        if self._confirmed < mark <= self._marked:
            self._confirmed = mark

    def send(self, message: Message, data: bytes = b"") -> None:
        parts = message.with_bytes(data)
        self._sent += sum(map(len, parts))
        if self._sent - self._marked >= MARK_EVERY_BYTES:
            self._marked = self._sent
            parts += messages.Mark(self._sent).with_bytes()
        self._send(parts)

    def send_sprite(self, art: SpriteKey) -> None:
        """Unless the page has it."""
        if art in self._transient:
            self._transient.move_to_end(art)
        elif art not in self._ids:
            file = self._files.get(art)
            self._ids[art] = next(self._new_ids)
            if is_transient(art):
                self._transient[art] = file.decoded_bytes
                self._spare_bytes -= file.decoded_bytes
            self.send(messages.Sprite(self._ids[art], file.left, file.top), file.png)

    def show(self, placements: list[Placement], at: float) -> None:
        if placements == self.shown:
            return
        needed = dict.fromkeys(each.art for each in placements)
        for art in needed:
            self.send_sprite(art)
        forgotten = []
        while self._spare_bytes < 0 and next(iter(self._transient)) not in needed:
            art, size = self._transient.popitem(last=False)
            self._spare_bytes += size
            forgotten.append(self._ids.pop(art))
        self.send(messages.Frame(at, self._changes(placements), forgotten))
        self.shown = placements

    def _changes(self, placements: list[Placement]) -> list[Layer | KeptLayers]:
        before = {placement: index for index, placement in enumerate(self.shown or ())}
        layers: list[Layer | KeptLayers] = []
        for placement in placements:
            index = before.pop(placement, None)
            if index is None:
                layers.append(self._layer(placement))
            elif layers and len(run := layers[-1]) == 2 and sum(run) == index:
                layers[-1] = (run[0], index + 1 - run[0])
            else:
                layers.append((index, 1))
        return layers

    def _layer(self, placement: Placement) -> Layer:
        """In pixels, and rounded as the compositor rounds it."""
        art, x, y, alpha, scale, squash, angle, turn = placement
        x, y, alpha = x * self._files.scale, y * self._files.scale, round(alpha, 3)
        if scale == 1 and squash == 1 and not angle and not turn:
            return self._ids[art], round(x), round(y), alpha
        shape = round(scale, 5), round(scale * squash, 5), round(angle, 3), round(turn, 3)
        return self._ids[art], round(x, 2), round(y, 2), alpha, *shape
