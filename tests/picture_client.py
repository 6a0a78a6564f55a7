"""A picture's page without a browser: it speaks the protocol, and keeps what it is sent."""

import asyncio
import json
import threading

import aiohttp
import psutil

from catch21_control.links.renderer_process import MODULE


class Received:
    """Also a `Send`, for a stream that is tested without an engine."""

    def __init__(self):
        self.messages, self._pieces = [], []

    def __call__(self, parts):
        for part in parts:
            if isinstance(part, bytes):
                self._pieces.append(part)
            else:
                self.messages.append(json.loads(part) | {"data": b"".join(self._pieces)})
                self._pieces = []

    def of(self, kind):
        return [message for message in self.messages if message["type"] == kind]


class PictureClient(Received):
    """Runs on a thread of its own, for the length of a `with`."""

    def __init__(self, link, height=540, query=""):
        super().__init__()
        self.health = {"picture": "showing", "sound": "playing"}  # none for a page that hangs
        self.confirms = True
        self.closed = threading.Event()
        self._url, self._height = f"{link}/ws{query}", height
        self._loop = asyncio.new_event_loop()
        self._task = self._loop.create_task(self._listen())
        self._thread = threading.Thread(target=self._run, daemon=True)

    def __enter__(self):
        self._thread.start()
        return self

    def __exit__(self, *_):
        self._loop.call_soon_threadsafe(self._task.cancel)
        self._thread.join()
        self._loop.close()

    def _run(self):
        self._loop.run_until_complete(asyncio.wait([self._task]))
        self.closed.set()

    async def _listen(self):
        async with aiohttp.ClientSession() as session, session.ws_connect(self._url) as ws:
            await ws.send_json({"type": "size", "height": self._height})
            async for message in ws:
                self([message.data])
                said = self.messages[-1] if isinstance(message.data, str) else {"type": None}
                if self.confirms and said["type"] == "mark":
                    await ws.send_str(message.data)
                elif self.health and said["type"] == "alive":
                    await ws.send_json({"type": "health", **self.health})


def renderers():
    """Those that this process's engines have started."""
    found = []
    for child in psutil.Process().children(recursive=True):
        try:
            found += [child] if MODULE in child.cmdline() else []
        except psutil.NoSuchProcess:
            continue
    return found
