"""The same sprites and motion as a web page, for the painting benchmark to run beside ours.

It is built as a careful web developer would build an HTML template. Every sprite is a PNG, decoded
before the start. Only `transform` and `opacity` are animated, by the Web Animations API, so that
the compositor plays each move with no script, layout or repaint; there is no per-frame callback.
Only what is moving has a layer (`will-change` costs it more), and an element is in the page only
while it can be seen. The page is spared our scene logic and all lettering, and any frames that
Chromium drops are not held against it.
"""

import contextlib
import json
import math
import os
import shutil
import subprocess
import tempfile
import threading
from dataclasses import dataclass
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from itertools import groupby
from pathlib import Path

import numpy as np

from catch21_graphics.art import effects
from catch21_graphics.paint.compositor import LENS
from tests.graphics_out.harness import running

BROWSER = shutil.which("chromium") or shutil.which("chromium-browser")
FLAGS = (
    "--kiosk",
    "--window-position=0,0",
    "--window-size=1921,1081",  # with no window manager, Chromium takes a pixel off each way
    "--disable-gpu",
    "--disable-quic",
    "--no-first-run",
    "--test-type",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
    "--no-proxy-server",
    "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
)
# How far x, y, alpha, scale, squash, angle and turn may stray from a line between two keyframes.
TOLERANCE = np.array([0.6, 0.6, 0.02, 0.004, 0.02, 0.5, 1.0])

PAGE = """<!doctype html>
<style>
  html { overflow: hidden; background: #000; cursor: none }
  body { margin: 0; width: 1920px; height: 1080px; contain: strict }
  img { position: absolute }
</style>
<body><script type="module">
const {tracks, frames} = await (await fetch("game.json")).json();
const FRAME_MS = 1000 / 60, cues = new Map();
const at = (frame, action) => cues.set(frame, [...cues.get(frame) ?? [], action]);
let start;
await Promise.all(tracks.map(track => {
  const image = new Image();
  image.src = track.file;
  Object.assign(image.style, track.style);
  at(track.from, () => document.body.append(image));
  if (track.to < frames) at(track.to, () => image.remove());
  for (const move of track.moves) at(move.from, () => {
    const {transform, opacity} = move.keyframes.at(-1);
    Object.assign(image.style, {transform, opacity});
    const animation = image.animate(move.keyframes, move.frames * FRAME_MS);
    animation.startTime = start + move.from * FRAME_MS;
  });
  return track.first ? image.decode() : null;
}));
await fetch("/ready");
start = performance.now();
for (const [frame, actions] of cues)
  setTimeout(() => actions.forEach(action => action()), frame * FRAME_MS);
setTimeout(() => fetch("/done"), frames * FRAME_MS);
</script>
"""


@dataclass(eq=False)
class Track:
    """One element: a sprite, and its pose on each frame from `start`."""

    art: tuple
    start: int
    poses: list


def as_rotated(placement):
    """We pick a ready-turned scrap of confetti each frame; a page would just rotate one."""
    if placement.art.paint is not effects.confetto(0, 0).paint:
        return placement
    colour, pose = placement.art.args
    turned = pose * 180 / effects.CONFETTI_POSES
    return placement._replace(art=effects.confetto(colour, 0), angle=turned)


def follow(lists):
    """Join placements up from frame to frame. Returns the tracks, back to front."""
    stack, live = [], []
    for frame, placements in enumerate(lists):
        depth = {track: index for index, track in enumerate(stack)}
        shown, behind, new = [], -1, []
        for art, *pose in map(as_rotated, placements):
            near = [t for t in live if t.art == art and depth[t] > behind]
            track = min(near, key=lambda t: math.dist(t.poses[-1][:2], pose[:2]), default=None)
            if track and math.dist(track.poses[-1][:2], pose[:2]) < 90:
                behind = depth[track]
                track.poses.append(pose)
            else:
                track = Track(art, frame, [pose])
                new.append((behind + 1, track))
            shown.append(track)
        for place, track in reversed(new):
            stack.insert(place, track)
        live = shown
    return stack


def css(pose):
    x, y, alpha, scale, squash, angle, turn = pose
    if (scale, squash, angle, turn) == (1, 1, 0, 0):
        x, y = round(x), round(y)  # whole pixels are copied, not filtered
    flip = f"perspective({LENS}px) rotateY({turn}deg) " if turn else ""
    move = f"translate({x}px,{y}px) rotate({angle}deg) {flip}scale({scale},{scale * squash})"
    return {"transform": move, "opacity": alpha}


def corners(poses, first, last):
    """The fewest frames, by halving, between which straight lines stay within tolerance."""
    line = np.linspace(poses[first], poses[last], last - first + 1)
    stray = (np.abs(poses[first : last + 1] - line) / TOLERANCE).max(axis=1)
    if stray.max() <= 1:
        return [first, last]
    worst = first + int(stray.argmax())
    return corners(poses, first, worst)[:-1] + corners(poses, worst, last)


def moves(track):
    """An animation for each stretch in which the track moves. Short pauses are bridged."""
    poses = np.array(track.poses, float)
    changed = np.flatnonzero(np.diff(poses, axis=0).any(axis=1))
    stretch = np.cumsum(np.diff(changed, prepend=0) > 12)
    for _, group in groupby(zip(changed.tolist(), stretch, strict=True), lambda pair: pair[1]):
        steps = [frame for frame, _ in group]
        first, last = steps[0], steps[-1] + 1
        keyframes = [
            css(track.poses[frame]) | {"offset": (frame - first) / (last - first)}
            for frame in corners(poses, first, last)
        ]
        yield {"from": track.start + first, "frames": last - first, "keyframes": keyframes}


def write_page(folder, sprites, lists):
    files, tracks = {}, []
    for depth, track in enumerate(follow(lists)):
        image, left, top = sprites.get(track.art)
        first = track.art not in files
        if first:
            files[track.art] = f"{len(files)}.png"
            opaque = image.width() >= 1920  # a backdrop with no alpha needs no blending
            saved = image.convertToFormat(image.Format.Format_RGB32) if opaque else image
            saved.save(str(folder / files[track.art]), quality=90)
        style = css(track.poses[0]) | {
            "left": f"{left}px",
            "top": f"{top}px",
            "transformOrigin": f"{-left}px {-top}px",
            "zIndex": depth,
        }
        span = {"from": track.start, "to": track.start + len(track.poses)}
        made = {"file": files[track.art], "first": first, "style": style}
        tracks.append(made | span | {"moves": list(moves(track))})
    (folder / "game.json").write_text(json.dumps({"tracks": tracks, "frames": len(lists)}))
    (folder / "index.html").write_text(PAGE)


class Cueing(SimpleHTTPRequestHandler):
    """Serves the page, holds it at `/ready` until it is told to go, and hears `/done`."""

    def do_GET(self):
        if self.path not in ("/ready", "/done"):
            super().do_GET()
            return
        self.server.heard[self.path].set()
        self.server.go.wait()
        self.send_response(204)
        self.end_headers()

    def log_message(self, *_):
        pass


class Rival(contextlib.ExitStack):
    """Chromium, full screen with the page loaded, waiting for `play`."""

    def __init__(self, sprites, lists, env):
        super().__init__()
        folder = Path(self.enter_context(tempfile.TemporaryDirectory(ignore_cleanup_errors=True)))
        write_page(folder, sprites, lists)
        server = self._server = ThreadingHTTPServer(
            ("127.0.0.1", 0), partial(Cueing, directory=folder)
        )
        server.go = threading.Event()
        server.heard = {"/ready": threading.Event(), "/done": threading.Event()}
        threading.Thread(target=server.serve_forever, daemon=True).start()
        self.callback(server.shutdown)
        as_root = hasattr(os, "geteuid") and os.geteuid() == 0
        command = (BROWSER, *FLAGS, *["--no-sandbox"] * as_root, f"--user-data-dir={folder}/user")
        address = f"http://127.0.0.1:{server.server_port}/"
        browser = running(*command, address, env=env, stderr=subprocess.DEVNULL)
        self.pid = self.enter_context(browser).pid

    def __enter__(self):
        if not self._server.heard["/ready"].wait(120):
            self.close()
            raise TimeoutError("Chromium did not load the page")
        threading.Event().wait(3)  # for its start-up work to die down
        return self

    def play(self):
        self._server.go.set()
        assert self._server.heard["/done"].wait(300), "Chromium did not finish the game"
