"""Reads a file's bytes within the size limit, and decodes its text whatever the encoding."""

import codecs
import re
from pathlib import Path

from catch21_questions.errors import BankError, as_bank_errors

MOST_MB = 100
MOST_UNPACKED_MB = 500
MB = 1024 * 1024
SQLITE_MARK = b"SQLite format 3"

_BYTE_ORDER_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)
_SAMPLE_BYTES = 64 * 1024
_BINARY = re.compile(r"[\x00-\x08\x0e-\x1a\x1c-\x1f]")
_UNSUPPORTED_SIGNATURES = {
    b"\xd0\xcf\x11\xe0": "an old or password-protected Office file; save it as .xlsx or .docx",
    b"%PDF": "a PDF; copy its text into a text file, or into the editor's paste box",
    b"{\\rtf": "in Rich Text Format; save it as .docx or as plain text",
    SQLITE_MARK: "a database, not a question file",
}
# What other code pages look like when read as Windows-1252: runs of accented letters (Cyrillic,
# Greek, East Asian), or signs in the middle of words (Central European, Mac Roman, DOS).
_NOT_WESTERN = re.compile(
    r"[\xc0-\xff]{4}|[\xa1-\xb6\xb8-\xbf][\xc0-\xff]{2}|[\x81\x8d\x8f\x90\x9d]"
    r"|[a-z][³¹¿¼¾‡ˆ˜‰‹›‚„ƒŽŸŠ][a-z]|[‚ƒ].[‚ƒ]"
)
_WINDOWS_1252 = {
    code: bytes([code]).decode("cp1252", "ignore") or chr(code) for code in range(0x80, 0xA0)
}
_STRAY_BYTES = {0xDC00 + code: _WINDOWS_1252.get(code, chr(code)) for code in range(0x80, 0x100)}
_STRAY_RUN = re.compile("[\udc80-\udcff]+")
_NULS_AND_ANSI_COLOURS = re.compile(r"\x00|\x1b\[[0-9;]*m")
_MARKDOWN_FENCE = re.compile(r"\A\s*```\w*[ \t]*$|^```\s*\Z", re.MULTILINE)


def read_bytes(path: Path) -> bytes:
    with as_bank_errors(path), path.open("rb") as file:
        # A pipe or a device has no size to ask for, so the read is bounded too.
        data = None if path.stat().st_size > MOST_MB * MB else file.read(MOST_MB * MB + 1)
    if data is None or len(data) > MOST_MB * MB:
        raise BankError(f"{path.name} is over the limit of {MOST_MB} MB.")
    if not data or data.isspace():
        raise BankError(f"{path.name} is empty.")
    for start, kind in _UNSUPPORTED_SIGNATURES.items():
        if data.startswith(start):
            raise BankError(f"{path.name} is {kind}.")
    return data


def decode(data: bytes, name: str, encoding: str | None = None) -> str:
    """The text, with `\\n` for every line end."""
    encoding = encoding or _wide_encoding(data)
    head = data[:_SAMPLE_BYTES].decode("latin-1")
    if encoding is None and len(_BINARY.findall(head)) > 2 + len(head) // 50:
        raise BankError(f"{name} is neither text nor an .xlsx, .ods or .docx file.")
    try:
        text = data.decode(encoding or "utf-8")
    except LookupError:
        raise BankError(f"There is no text encoding called {encoding}.") from None
    except UnicodeError:
        if encoding:
            raise BankError(f"{name} is not valid {encoding} text.") from None
        text = _decode_legacy(data, name)
    text = text.lstrip("\ufeff").replace("\r\n", "\n").replace("\r", "\n")
    if "\0" in text or "\x1b" in text:
        text = _NULS_AND_ANSI_COLOURS.sub("", text)
    return _MARKDOWN_FENCE.sub("", text) if text[:100].lstrip().startswith("```") else text


def _wide_encoding(data: bytes) -> str | None:
    for mark, encoding in _BYTE_ORDER_MARKS:
        if data.startswith(mark):
            return encoding
    head = data[:1000]
    even, odd = head[0::2].count(0), head[1::2].count(0)
    if max(even, odd) > len(head) // 4 and min(even, odd) <= len(head) // 50:
        return "utf-16-le" if odd > even else "utf-16-be"
    return None


def _decode_legacy(data: bytes, name: str) -> str:
    """For text that is not valid UTF-8: Windows-1252, alone or mixed into UTF-8."""
    text = data.decode("utf-8", "surrogateescape")
    strays = sum(map(len, _STRAY_RUN.findall(text)))
    valid_non_ascii = len(text) - len(text.encode("ascii", "ignore")) - strays
    if valid_non_ascii * 2 >= strays:
        return _STRAY_RUN.sub(lambda run: run[0].translate(_STRAY_BYTES), text)
    western = data.decode("latin-1").translate(_WINDOWS_1252)
    if len(_NOT_WESTERN.findall(western)) * 25 > strays:
        raise BankError(
            f"{name} is in neither Unicode nor Windows-1252; save it as UTF-8,"
            " or name its encoding, as in --encoding cp1251."
        )
    return _STRAY_RUN.sub(lambda run: run[0].translate(_STRAY_BYTES), text)
