"""The pages' own files. They are read once, so that serving one never waits for a disk."""

import zlib
from pathlib import Path

from aiohttp import web

from catch21_seeds import SEEDS

_FOLDER = Path(__file__).with_name("web")
_FONTS = ("Montserrat-Black.ttf", "BarlowSemiCondensed-Bold.ttf")
# Not the system's table of types: on Windows it may call a script plain text.
_TYPES = {
    ".html": "text/html; charset=utf-8",
    ".css": "text/css; charset=utf-8",
    ".js": "text/javascript; charset=utf-8",
    ".svg": "image/svg+xml",
    ".ttf": "font/ttf",
}


class StaticFiles:
    def __init__(self) -> None:
        paths = [*_FOLDER.iterdir(), *(SEEDS / "fonts" / name for name in _FONTS)]
        self._files = {path.name: path.read_bytes() for path in paths if path.suffix in _TYPES}
        self._tags = {name: f'"{zlib.crc32(body):x}"' for name, body in self._files.items()}

    async def get(self, request: web.Request) -> web.Response:
        name = request.match_info["name"]
        if name not in self._files or name.endswith(".html"):
            raise web.HTTPNotFound
        fresh = request.headers.get("If-None-Match") == self._tags[name]
        response = self.response(request, name, 304 if fresh else 200)
        response.headers.update({"ETag": self._tags[name], "Cache-Control": "no-cache"})
        return response

    def response(self, request: web.Request, name: str, status: int = 200) -> web.Response:
        headers = {
            "Content-Type": _TYPES[Path(name).suffix],
            "Content-Security-Policy": _policy(request.host),
            "Cache-Control": "no-store",
            "Referrer-Policy": "no-referrer",
            "X-Content-Type-Options": "nosniff",
        }
        body = None if status == 304 else self._files[name]
        response = web.Response(body=body, status=status, headers=headers)
        # A browser would keep six idle connections, and ten browsers fill the engine's limit.
        response.force_close()
        return response


def _policy(host: str) -> str:
    # Before version 15.4, Safari does not count a WebSocket to the same host as 'self'.
    own_socket = f" ws://{host}" if host.replace(":", "").replace(".", "").isalnum() else ""
    return (
        "default-src 'none'; script-src 'self'; style-src 'self'; font-src 'self';"
        " img-src 'self' blob: data:; media-src 'self' blob: data:;"
        f" connect-src 'self'{own_socket}; base-uri 'none'; form-action 'none';"
        " frame-ancestors 'none'"
    )
