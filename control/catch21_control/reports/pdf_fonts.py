"""Finds a font for each character of a PDF: Inter, then whatever this machine has."""

import logging
import os
import re
import shutil
import subprocess
import unicodedata
from collections.abc import Iterator
from functools import cache
from itertools import groupby
from pathlib import Path
from xml.sax.saxutils import escape

from reportlab.pdfbase.pdfmetrics import registerFont
from reportlab.pdfbase.ttfonts import TTFont

from catch21_control.audit.text import code_point
from catch21_seeds import SEEDS

_log = logging.getLogger(__name__)

REGULAR, BOLD = "Inter-Regular", "Inter-Bold"

_WINDOWS = Path(os.environ.get("WINDIR", "C:/Windows")) / "Fonts"
_MACOS = Path("/System/Library/Fonts")
_KNOWN_FALLBACKS = (
    *(_WINDOWS / name for name in ("msyh.ttc", "msgothic.ttc", "malgun.ttf", "seguisym.ttf")),
    *(_WINDOWS / name for name in ("arial.ttf", "Nirmala.ttf", "Nirmala.ttc", "LeelawUI.ttf")),
    *(_MACOS / name for name in ("Supplemental/Arial Unicode.ttf", "STHeiti Light.ttc")),
    Path("/usr/share/fonts/truetype/wqy/wqy-microhei.ttc"),
)
# Hebrew, Arabic, the scripts of India and their neighbours. Set letter by letter, left to right,
# they would look plausible and be wrong.
_NEEDS_SHAPING = re.compile("[\u0590-\u109f\u1780-\u17ff\ufb1d-\ufdff\ufe70-\ufefc]")


def needs_shaping(text: str) -> bool:
    """If so, it is for `pdf_shaping`, and not for `markup`."""
    return bool(_NEEDS_SHAPING.search(text))


def markup(text: str, font: str = REGULAR) -> str:
    """For a ReportLab paragraph. A character that cannot be printed is given by its number."""
    parts = []
    for name, run in groupby(unicodedata.normalize("NFC", text), lambda c: _font_for(c, font)):
        letters = escape("".join(each if name else code_point(each) for each in run))
        parts.append(letters if name in (font, None) else f'<font name="{name}">{letters}</font>')
    return "".join(parts)


def load_fonts() -> None:
    for name in (REGULAR, BOLD):
        _load(SEEDS / "fonts" / f"{name}.ttf")


@cache
def _font_for(character: str, font: str) -> str | None:
    if needs_shaping(character):
        return None
    path = font_file(character, font)
    if path and (loaded := _load(path)):
        return loaded.fontName
    return "ZapfDingbats" if character in "♣♦♥♠" else None  # every PDF reader has that one


@cache
def font_file(character: str, font: str) -> Path | None:
    """The first font that has it, starting with `font`."""
    code = ord(character)
    for path in _candidates(code, font) if code <= 0xFFFF else ():
        loaded = _load(path)
        if loaded and loaded.face.charToGlyph.get(code):
            return path
    return None


def _candidates(code: int, font: str) -> Iterator[Path]:
    yield SEEDS / "fonts" / f"{font}.ttf"
    yield from _KNOWN_FALLBACKS
    if fc_list := shutil.which("fc-list"):
        wanted = f":charset={code:x}:fontformat=TrueType:weight=80:slant=0:color=false"
        found = subprocess.run([fc_list, "-f", "%{file}\n", wanted], capture_output=True)
        yield from sorted(Path(os.fsdecode(line)) for line in found.stdout.splitlines())


@cache
def _load(path: Path) -> TTFont | None:
    try:
        font = TTFont(path.stem, str(path)) if path.is_file() else None
    except Exception:  # PostScript outlines, a licence against embedding, or any kind of damage
        _log.info("A font cannot be used in a PDF", exc_info=True)
        return None
    if font:
        registerFont(font)
    return font
