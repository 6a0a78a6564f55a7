"""Sends the test tone as NDI, receives it, and prints its pitch and level as JSON.

NDI announces itself by multicast, so this runs only where loopback is the only network.
"""

import json
import socket
import sys
import time
from contextlib import closing

import numpy as np
from PySide6.QtCore import QSize
from PySide6.QtGui import QGuiApplication

from catch21_graphics.outputs.ndi import NdiOutput
from catch21_graphics.outputs.programme import Programme
from catch21_graphics.sound.controller import SoundController
from catch21_graphics.sound.synth import RATE
from catch21_graphics.theme import load_theme


def receive(sound, deadline):
    from cyndilib import AudioRecvFrame, Finder, Receiver, RecvBandwidth
    from cyndilib.receiver import ReceiveFrameType

    frame, receiver = AudioRecvFrame(), Receiver(bandwidth=RecvBandwidth.audio_only)
    receiver.set_audio_frame(frame)
    heard, played_at = [], 0.0
    with Finder() as finder:
        while not finder.get_source_names() and time.monotonic() < deadline:
            finder.wait_for_sources(0.2)
        receiver.set_source(finder.get_source(finder.get_source_names()[0]))
        while len(heard) < 9 and time.monotonic() < deadline:
            if time.monotonic() > played_at + 1.5:
                played_at = time.monotonic()
                sound.test_tone()
            if receiver.receive(ReceiveFrameType.recv_audio, 200) & ReceiveFrameType.recv_audio:
                samples = np.array(frame.get_read_data()[0])
                heard += [samples] * bool(samples.any())
    hz = [np.abs(np.fft.rfft(left)).argmax() * RATE / len(left) for left, _ in heard]
    return {"hz": np.median(hz), "db": 20 * np.log10(float(np.max(heard)))}


def main():
    if [name for _, name in socket.if_nameindex()] != ["lo"]:
        sys.exit("This must run in a network namespace that has only loopback.")
    _app = QGuiApplication([])
    programme, sound = Programme(load_theme(), "overlay", "59.94"), SoundController(device="none")
    with closing(NdiOutput(programme, "Catch 21", QSize(320, 180), sound.tap())):
        print(json.dumps(receive(sound, time.monotonic() + 120)))


if __name__ == "__main__":
    main()
