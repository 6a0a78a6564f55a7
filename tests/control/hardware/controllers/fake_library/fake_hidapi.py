"""Stands in for HIDAPI in the controllers' process. Each device is a socket that a test holds."""

import json
import os
import select
import socket
from pathlib import Path


def enumerate():
    listings = Path(os.environ["FAKE_HID"]).glob("*.json")
    return [json.loads(each.read_text()) | {"path": bytes(each)} for each in listings]


class device:
    def __init__(self):
        self._socket = socket.socket(socket.AF_UNIX, socket.SOCK_SEQPACKET)

    def open_path(self, path):
        listing = Path(os.fsdecode(path))
        self._descriptor = json.loads(listing.read_text())["descriptor"]
        self._socket.connect(str(listing.with_suffix("")))

    def get_report_descriptor(self):
        return self._descriptor

    def read(self, most, timeout_ms):
        if not select.select([self._socket], [], [], timeout_ms / 1000)[0]:
            return []
        if not (report := self._socket.recv(most)):
            raise OSError("read error")
        return list(report)

    def write(self, report):
        return self._socket.send(report)

    def close(self):
        self._socket.close()
