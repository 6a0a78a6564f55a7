"""Serves the game's photographs and prize picture to outputs, which may be on other machines."""

import asyncio
from concurrent.futures import Future
from functools import partial

from aiohttp import web

from catch21_control.engine.show import Show
from catch21_control.errors import Problem
from catch21_control.picture_file import read_picture_file

_AT_ONCE = 2  # each holds a whole file in memory
_PATIENCE_S = 30


class PictureRoute:
    """Only a file that the feed names now is served, and only if it is a picture."""

    def __init__(self, show: Show) -> None:
        self._show = show
        self._sending = asyncio.Semaphore(_AT_ONCE)

    async def get(self, request: web.Request) -> web.StreamResponse:
        name = request.query.get("name", "")
        if name not in self._show.update().get("pictures", ()):
            raise web.HTTPNotFound(text="The game has no such picture.")
        response = web.StreamResponse(
            headers={"Cache-Control": "no-store", "X-Content-Type-Options": "nosniff"}
        )
        try:
            async with asyncio.timeout(_PATIENCE_S), self._sending:
                data = await self._read(name)
                response.content_length = len(data)
                await response.prepare(request)
                await response.write_eof(data)
        except Problem as problem:
            raise web.HTTPNotFound(text=str(problem)) from None
        except (TimeoutError, ConnectionError):
            if request.transport:
                request.transport.abort()
        return response

    async def _read(self, name: str) -> bytes:
        read: asyncio.Future[Future[bytes]] = asyncio.get_running_loop().create_future()
        self._show.in_background("pictures", partial(read_picture_file, name), read.set_result)
        return (await asyncio.shield(read)).result()
