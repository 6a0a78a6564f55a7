"""`catch21 render`: a script or a logged game as stills, video or a PNG sequence."""

import argparse
import math
import re
import sys
from collections.abc import Iterable
from pathlib import Path

from PySide6.QtGui import QImage

from catch21_control.errors import Problem
from catch21_control.feed.playback import Moment
from catch21_control.rules.narration import counted
from catch21_control.settings import Settings
from catch21_control.smpte import film_label
from catch21_graphics.export.clip import HANDLE_S, Clip, Soundtrack, TimedUpdate, cut, stills
from catch21_graphics.export.png_folder import PngFolder
from catch21_graphics.export.video import FORMATS, write_video
from catch21_graphics.frames.picture import Picture
from catch21_graphics.outputs.fill_and_key import signal_image
from catch21_graphics.outputs.pixels import HD, parse_size
from catch21_graphics.pacing import RATES
from catch21_graphics.pictures import picture_fault
from catch21_graphics.sound.kit import SoundKit
from catch21_ui.cli import options, picture_options
from catch21_ui.cli.footage import Footage, is_log, log_footage, script_footage
from catch21_ui.cli.game_choice import add_game_choice, chosen_game
from catch21_ui.cli.progress import with_progress
from catch21_ui.widgets.application import start_app

LONGEST_FILM_H = 6
_RATE_SPELLINGS = {"23.98": "23.976"}


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.set_defaults(wrong_usage=parser.error)
    add = parser.add_argument
    add("source", metavar="SCRIPT", help="a script (- is stdin), or a log")
    add("--out", type=Path, metavar="DIR", help="one PNG for each command, animations finished")
    add("--video", type=Path, metavar="FILE", help=".mp4, or .mov for ProRes 4444 with alpha")
    add("--frames", type=Path, metavar="DIR", help="the moving picture as PNGs with alpha")
    add_game_choice(parser, "a log’s last game")
    add(
        "--from",
        dest="first",
        type=_number,
        metavar="N",
        help="the first entry, or a script's line",
    )
    add("--to", dest="last", type=_number, metavar="N", help="the last entry, or a script's line")
    add("--corrected", action="store_true", help="only the plays that stand (default: as aired)")
    add("--rate", "--fps", type=_rate, choices=RATES, default="29.97", help="default: 29.97")
    text = "as it was played, or giving each moment time to be seen (default: real, if played live)"
    add("--timing", choices=("real", "paced"), help=text)
    add("--longest-gap", type=_seconds, default=math.inf, metavar="S", help="shorten longer pauses")
    add("--silent", action="store_true", help="leave the sound out of the video")
    add("--progress", action="store_true", help="print a video’s progress as lines such as 42%%")
    picture_options.add_look(parser)


def run(args: argparse.Namespace) -> int:
    if not (args.out or args.video or args.frames):
        args.wrong_usage("say what to write: --out, --video or --frames")
    if args.video and args.video.suffix.lower() not in FORMATS:
        raise Problem(f"{args.video} must end in .mp4 or .mov; --frames writes a PNG sequence.")
    studio = options.settings(args)
    theme, size = picture_options.theme(args, studio), parse_size(args.size) if args.size else HD
    footage = _footage(args)
    start_app(offscreen=True)
    picture = Picture(theme, size, args.layout or "full", living=True)
    for name in {name for moment in footage.moments for name in moment.update.get("pictures", ())}:
        if fault := picture_fault(name):
            print(f"{fault} It is left out.", file=sys.stderr)
    if args.out:
        _write_stills(args, footage.moments, Picture(theme, size, picture.layout))
    if args.frames:
        _write_frames(args, _clip(args, footage), picture)
    if args.video:
        _write_video(args, footage, picture, studio)
    if footage.refusals:
        first, *rest = footage.refusals
        raise Problem(f"{first} ({len(rest)} more refused after it.)" if rest else first)
    return 0


def _rate(text: str) -> str:
    try:
        name = f"{float(text):g}"
    except ValueError:
        return next((name for name, rate in RATES.items() if str(rate) == text), text)
    return _RATE_SPELLINGS.get(name, name)


def _number(text: str) -> int:
    if not re.fullmatch(r"[0-9]{1,15}", text):
        raise argparse.ArgumentTypeError(f"{text} is not the number of a game, an entry or a line")
    return int(text)


def _seconds(text: str) -> float:
    if not re.fullmatch(r"\d*\.?\d+", text) or not float(text):
        raise argparse.ArgumentTypeError(f"{text} is not a number of seconds above 0")
    return float(text)


def _footage(args: argparse.Namespace) -> Footage:
    if is_log(args.source):
        path = Path(args.source)
        return log_footage(
            path, chosen_game(path, args), args.first, args.last, as_corrected=args.corrected
        )
    footage = script_footage(args.source, args.first, args.last)
    if args.episode is not None:
        raise Problem(f"--episode is for a log, and {args.source} is a script.")
    if args.game is not None or args.corrected:
        raise Problem(f"--game and --corrected are for a log, and {args.source} is a script.")
    return footage


def _clip(args: argparse.Namespace, footage: Footage) -> Clip:
    updates = [TimedUpdate(moment.seconds, moment.update) for moment in footage.moments]
    paced = args.timing == "paced" if args.timing else not footage.live
    clip = cut(updates, footage.before, paced=paced, longest_gap_s=args.longest_gap)
    if clip.seconds > LONGEST_FILM_H * 3600:
        raise Problem(
            f"That is over the limit of {LONGEST_FILM_H} hours: "
            "shorten it with --from and --to, or with --longest-gap."
        )
    return clip


def _write_stills(args: argparse.Namespace, moments: list[Moment], picture: Picture) -> None:
    images = _over_chroma(stills(picture, (moment.update for moment in moments)), args)
    digits = max(4, len(str(moments[-1].entry)))
    with PngFolder(args.out, "still") as folder:
        shots = zip(moments, with_progress(images, len(moments), "still"), strict=True)
        for moment, image in shots:
            words = "-".join(re.findall(r"[a-z0-9]+", moment.command.lower())[:2])[:24]
            folder.add(f"{moment.entry:0{digits}}-{words}".rstrip("-") + ".png", image)
    print(f"Wrote {counted(len(moments), 'still')} to {args.out}.")


def _write_frames(args: argparse.Namespace, clip: Clip, picture: Picture) -> None:
    rate = RATES[args.rate]
    images = _over_chroma(clip.frames(picture, rate), args)
    with PngFolder(args.frames, "frame") as folder:
        for index, image in enumerate(with_progress(images, clip.frame_count(rate), "frame")):
            folder.add(f"frame-{index:07}.png", image)
    print(f"Wrote {clip.frame_count(rate):,} frames at {args.rate} a second to {args.frames}.")


def _write_video(
    args: argparse.Namespace, footage: Footage, picture: Picture, studio: Settings
) -> None:
    clip, rate = _clip(args, footage), RATES[args.rate]
    timecode = film_label(*footage.timecode, HANDLE_S, rate) if footage.timecode else None
    soundtrack = None if args.silent else Soundtrack(clip, _kit(args, studio))
    images = _over_chroma(clip.frames(picture, rate), args)
    frames = with_progress(images, clip.frame_count(rate), "frame", lines=args.progress)
    write_video(args.video, frames, picture.size, rate, soundtrack, timecode)
    print(f"Wrote {clip.seconds:.1f} s at {args.rate} frames a second to {args.video}.")


def _kit(args: argparse.Namespace, studio: Settings) -> SoundKit:
    sound = studio.sound
    files = sound.desk_options(options.settings_path(args))["files"]
    kit = SoundKit(files, music_volume=0 if sound.music_mute else sound.music_volume)
    if kit.faults:
        raise Problem(kit.faults[0])
    return kit


def _over_chroma(
    images: Iterable[QImage | None], args: argparse.Namespace
) -> Iterable[QImage | None]:
    if args.chroma in (None, "none"):
        return images
    return (None if image is None else signal_image(image, args.chroma) for image in images)
