"""Each link's secret, and which phone has each seat. Both last through a restart."""

import base64
import hashlib
import hmac
import logging
import os
import secrets
import threading
from collections.abc import Callable
from pathlib import Path

import msgspec

from catch21_control.disk import flush_to_disk
from catch21_control.errors import Problem
from catch21_control.protocol.links import LINK_ROLES, LinkRole

_log = logging.getLogger(__name__)


class _Stored(msgspec.Struct):
    """A stored format. It is no use to a thief without the booth's token."""

    format: int = 1
    salts: dict[str, str] = {}  # of the links that have been revoked
    phones: dict[str, str] = {}  # a digest of what each seat's phone calls itself
    address: str = ""  # the last that devices were let in at


class LinkStore:
    """Secrets follow from the booth's token, so a new token revokes every link."""

    def __init__(self, token: str, path: Path) -> None:
        self._key, self._path = os.fsencode(token), path
        self.damaged = False
        self._to_save, self._saving = b"", threading.Lock()
        try:
            self._stored = msgspec.json.decode(path.read_bytes(), type=_Stored)
        except (FileNotFoundError, NotADirectoryError):
            self._stored = _Stored()
        except (OSError, ValueError, RecursionError):
            # Which links were revoked is unknown, so all must be.
            _log.warning("The links file cannot be read", exc_info=True)
            self._stored, self.damaged = _Stored(), True
            for role in LINK_ROLES:
                self.revoke(role)

    @property
    def edition(self) -> str:
        return hashlib.sha256(msgspec.json.encode(self._stored.salts)).hexdigest()[:8]

    @property
    def address(self) -> str:
        return self._stored.address

    @address.setter
    def address(self, address: str) -> None:
        self._stored.address = address

    def secret(self, role: LinkRole) -> str:
        about = f"link {role} {self._stored.salts.get(role, '')}".encode()
        return base64.b32encode(hmac.digest(self._key, about, "sha256")[:15]).decode().lower()

    def opens(self, role: LinkRole, secret: str) -> bool:
        return hmac.compare_digest(secret.encode(errors="replace"), self.secret(role).encode())

    def revoke(self, role: LinkRole) -> None:
        self._stored.salts[role] = secrets.token_hex(8)
        self.free(role)

    def free(self, role: LinkRole) -> None:
        self._stored.phones.pop(role, None)

    def is_free(self, role: LinkRole) -> bool:
        return role not in self._stored.phones

    def belongs_to(self, role: LinkRole, phone: str) -> bool:
        return self._stored.phones.get(role) == _digest(phone)

    def give(self, role: LinkRole, phone: str) -> None:
        self._stored.phones[role] = _digest(phone)

    def saving(self) -> Callable[[], None]:
        """A job for another thread, which writes the store as it is now. It raises `Problem`."""
        self._to_save = msgspec.json.encode(self._stored)
        return self._save

    def _save(self) -> None:
        path = self._path
        draft = path.with_name(f"{path.name}.{os.getpid()}.new")
        try:
            with self._saving:
                path.parent.mkdir(parents=True, exist_ok=True)
                with draft.open("wb") as file:
                    file.write(self._to_save)
                    file.flush()
                    flush_to_disk(file.fileno())
                draft.replace(path)
        except OSError as error:
            raise Problem(f"The links cannot be saved in {path}: {error.strerror}.") from None


def _digest(phone: str) -> str:
    return hashlib.sha256(phone.encode(errors="replace")).hexdigest()[:32]
