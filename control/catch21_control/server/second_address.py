"""A second address for the HTTP server, which the operator opens and shuts while it runs."""

import asyncio
import socket
from collections.abc import Callable

from aiohttp import web

from catch21_control.errors import Problem, why_not_listening


class SecondAddress:
    def __init__(
        self, address: str, port: int, server: web.Server, admit: Callable[[], asyncio.Protocol]
    ) -> None:
        """It is listening when this returns. Raises `Problem`."""
        try:
            self._socket = socket.create_server((address, port))
        except OSError as error:
            cause = why_not_listening(error)
            raise Problem(f"The engine cannot listen on {address} port {port}: {cause}.") from None
        self._address, self._server = address, server
        self._listener: asyncio.Server | None = None
        self._opening = asyncio.create_task(self._open(admit))

    async def _open(self, admit: Callable[[], asyncio.Protocol]) -> None:
        loop = asyncio.get_running_loop()
        self._listener = await loop.create_server(admit, sock=self._socket, start_serving=False)
        await self._listener.start_serving()

    def close(self) -> None:
        """Whoever came in this way is cut off too."""
        self._opening.cancel()
        if self._listener:
            self._listener.close()
        self._socket.close()
        for connection in self._server.connections:
            transport = connection.transport
            if transport and transport.get_extra_info("sockname")[0] == self._address:
                transport.abort()
