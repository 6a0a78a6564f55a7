"""Writes frames as H.264 in MP4, or as ProRes 4444 with straight alpha. Both are BT.709."""

import contextlib
from collections.abc import Iterable, Iterator
from fractions import Fraction
from pathlib import Path
from typing import NamedTuple, cast

import av
from av.container import OutputContainer
from av.video.reformatter import ColorRange, Colorspace, VideoReformatter
from PySide6.QtCore import QSize
from PySide6.QtGui import QImage

from catch21_control.errors import Problem
from catch21_graphics.export.clip import Soundtrack
from catch21_graphics.outputs.pixels import stored_bgra, straight_bgra
from catch21_graphics.sound.synth import RATE

_BT709 = 1  # FFmpeg's number for its primaries, its transfer and its matrix alike


class VideoFormat(NamedTuple):
    container: str
    codec: str
    pixels: str
    options: dict[str, str]
    sound_codec: str
    has_alpha: bool
    frames_stand_alone: bool  # so a still frame's bytes can simply be written again


FORMATS = {
    ".mp4": VideoFormat(
        "mp4", "libx264", "yuv420p", {"preset": "superfast", "crf": "17"}, "aac", False, False
    ),
    ".mov": VideoFormat(
        "mov", "prores_aw", "yuva444p10le", {"profile": "4"}, "pcm_s24le", True, True
    ),
}


def write_video(
    path: Path,
    frames: Iterable[QImage | None],
    size: QSize,
    rate: Fraction,
    soundtrack: Soundtrack | None = None,
    timecode: str | None = None,
) -> None:
    """A frame of None repeats the one before. `path` is replaced only by a finished film.

    `timecode` is the first frame's, with `;` before the frames if it is drop-frame.
    """
    form = FORMATS[path.suffix.lower()]
    with _temporary_for(path) as draft, av.open(draft.absolute(), "w", form.container) as container:
        if timecode:
            container.metadata["timecode"] = timecode  # FFmpeg makes a timecode track of it
        picture = _VideoEncoder(container, form, size, rate)
        sound = _AudioEncoder(container, form, soundtrack) if soundtrack else None
        count = 0
        for count, image in enumerate(frames, 1):
            picture.add(image, count - 1)
            if sound:
                sound.write_until(round(count * RATE / rate))
        picture.finish(count)
        if sound:
            sound.finish()


@contextlib.contextmanager
def _temporary_for(path: Path) -> Iterator[Path]:
    """A path to write to, which replaces `path` if nothing is raised."""
    if path.is_dir():
        raise Problem(f"{path} is a folder, not a video file.")
    path.parent.mkdir(parents=True, exist_ok=True)
    draft = path.with_name(f"{path.name}.part")
    try:
        yield draft
        draft.replace(path)
    except (OSError, av.FFmpegError) as error:
        raise Problem(f"The video {path} cannot be written: {error.strerror}.") from None
    finally:
        draft.unlink(missing_ok=True)


class _VideoEncoder:
    def __init__(self, container: OutputContainer, form: VideoFormat, size: QSize, rate: Fraction):
        self._container, self._form, self._tick = container, form, 1 / rate
        stream = container.add_stream(form.codec, rate, options=form.options)
        self._stream = cast(av.VideoStream, stream)
        self._stream.time_base = self._tick
        codec = self._stream.codec_context
        codec.width, codec.height, codec.pix_fmt = size.width(), size.height(), form.pixels
        codec.color_primaries = codec.color_trc = codec.colorspace = _BT709
        codec.color_range = ColorRange.MPEG
        codec.gop_size = 2 * round(rate)
        codec.thread_type = "AUTO"
        self._converter = VideoReformatter()
        self._frame = av.VideoFrame()
        self._last_packet: av.Packet[av.VideoStream] | None = None

    def add(self, image: QImage | None, index: int) -> None:
        if image is not None:
            # With its alpha left out, a premultiplied picture is that picture over black.
            pixels = straight_bgra(image) if self._form.has_alpha else stored_bgra(image)
            self._frame = self._converter.reformat(
                av.VideoFrame.from_numpy_buffer(pixels, "bgra"),
                format=self._form.pixels,
                dst_colorspace=Colorspace.ITU709,
                src_color_range=ColorRange.JPEG,
                dst_color_range=ColorRange.MPEG,
            )
            self._frame.color_primaries = self._frame.color_trc = _BT709
        elif self._form.frames_stand_alone:
            return
        self._frame.pts, self._frame.time_base = index, self._tick
        self._encode(self._frame)

    def finish(self, count: int) -> None:
        self._encode(None)
        self._repeat_last_packet(until=count)

    def _encode(self, frame: av.VideoFrame | None) -> None:
        for packet in self._stream.encode(frame):
            if self._form.frames_stand_alone:
                self._repeat_last_packet(until=packet.pts or 0)
                self._last_packet = packet
            else:
                self._container.mux(packet)

    def _repeat_last_packet(self, until: int) -> None:
        if self._last_packet is None:
            return
        data = bytes(self._last_packet)
        for index in range(self._last_packet.pts or 0, until):
            packet = av.Packet(data)
            packet.stream, packet.time_base = self._stream, self._tick
            packet.pts = packet.dts = index
            packet.duration, packet.is_keyframe = 1, True
            self._container.mux(packet)


class _AudioEncoder:
    def __init__(
        self, container: OutputContainer, form: VideoFormat, soundtrack: Soundtrack
    ) -> None:
        self._container, self._soundtrack = container, soundtrack
        stream = container.add_stream(form.sound_codec, RATE, layout="stereo")
        self._stream = cast(av.AudioStream, stream)
        self._stream.bit_rate = 256_000
        self._written = 0

    def write_until(self, end: int) -> None:
        samples = self._soundtrack.piece(self._written, end)
        frame = av.AudioFrame.from_ndarray(samples.reshape(1, -1), "flt", "stereo")
        frame.sample_rate, frame.pts, frame.time_base = RATE, self._written, Fraction(1, RATE)
        self._container.mux(self._stream.encode(frame))
        self._written = end

    def finish(self) -> None:
        self._container.mux(self._stream.encode(None))
