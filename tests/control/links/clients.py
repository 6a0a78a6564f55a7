"""Clients that speak the pages' protocol without a browser, for tests and benchmarks."""

import asyncio
import contextlib
import json
import secrets
import time

import aiohttp


class PageClient:
    """Keeps all that it is sent. Use it in `async with`."""

    def __init__(self, url):
        self.url, self.heard, self.view = url, [], None

    async def __aenter__(self):
        self._session = aiohttp.ClientSession()
        try:
            self.ws = await self._session.ws_connect(f"{self.url}/ws")
        except BaseException:
            await self._session.close()
            raise
        self._tasks = [asyncio.create_task(self._read())]
        return self

    async def __aexit__(self, *error):
        for task in self._tasks:
            task.cancel()
        await self._session.close()

    async def send(self, **message):
        await self.ws.send_json(message)

    async def command(self, text, revision=None):
        """Gives why it was refused."""
        await until(lambda: self.view)
        before = len(self.of_type("reply"))
        revision = self.view.get("revision", 0) if revision is None else revision
        await self.send(type="command", text=text, revision=revision)
        return (await until(lambda: self.of_type("reply")[before:]))[0]["error"]

    def of_type(self, kind):
        return [message for message in self.heard if message["type"] == kind]

    async def closed(self):
        """Gives the closing code."""
        await asyncio.wait_for(asyncio.shield(self._tasks[0]), 30)
        return self.ws.close_code

    async def _read(self):
        with contextlib.suppress(ConnectionError):
            async for frame in self.ws:
                message = json.loads(frame.data)
                await self._answer(message)
                self.heard.append(message)
                self.view = message.get("view", self.view)

    async def _answer(self, message):
        if message["type"] == "alive":
            await self.send(type="alive")


class PhoneClient(PageClient):
    """Its clock is this machine's, from another start and at `speed`."""

    def __init__(self, url, name=None, speed=1.0):
        super().__init__(url)
        self.name, self._speed = name or secrets.token_hex(8), speed
        self._start_us = secrets.randbelow(1 << 32)

    async def __aenter__(self):
        await super().__aenter__()
        await self._hello()
        self._tasks.append(asyncio.create_task(self._keep_saying_hello()))
        return self

    def time_us(self, monotonic_ns=None):
        now_us = round((monotonic_ns or time.monotonic_ns()) * self._speed / 1000)
        return (self._start_us + now_us + (1 << 31)) % (1 << 32) - (1 << 31)

    async def press(self, monotonic_ns=None):
        await self.send(type="press", t=self.time_us(monotonic_ns))

    async def synchronised(self, pings=5):
        await until(lambda: len(self.of_type("ping")) >= pings)

    async def shows(self, *states):
        await until(lambda: self.view and self.view["state"] in states)

    async def _hello(self):
        await self.send(type="hello", phone=self.name, boot=1)

    async def _keep_saying_hello(self):
        with contextlib.suppress(ConnectionError):
            while True:
                await asyncio.sleep(1)
                await self._hello()

    async def _answer(self, message):
        if message["type"] == "ping":
            await self.send(type="pong", n=message["n"], t=self.time_us())


async def until(condition, timeout_s=30):
    async with asyncio.timeout(timeout_s):
        while not (found := condition()):
            await asyncio.sleep(0.002)
    return found
