"""The booth's token, and the host's, which can only read the host view."""

import hashlib
import hmac
import os
import secrets
from pathlib import Path

from catch21_control.errors import Problem
from catch21_control.home import home


def token_file() -> Path:
    return home() / "token"


def host_token_file() -> Path:
    return home() / "host-token"


def host_token(token: str) -> str:
    """Follows from the booth's token, and does not give it away."""
    return hmac.new(os.fsencode(token), b"host", hashlib.sha256).hexdigest()[:32]


def kept_token() -> str:
    """This user's token, made on first use, in files that only they can read."""
    try:
        path = token_file()
        token = path.read_text(errors="replace").strip() if path.exists() else ""
        if not token:
            token = secrets.token_hex(16)
            _keep(path, token)
        path.chmod(0o600)
        if not host_token_file().exists() or host_token_file().read_text() != host_token(token):
            _keep(host_token_file(), host_token(token))
    except OSError as error:
        raise Problem(f"The token cannot be kept in {home()}: {error.strerror}.") from None
    return token


def _keep(path: Path, token: str) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    with open(path, "w", opener=lambda name, flags: os.open(name, flags, 0o600)) as file:
        file.write(token)
