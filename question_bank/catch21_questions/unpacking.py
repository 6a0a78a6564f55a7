"""Reads zipped and XML files as streams, within limits that grow with the file's own size.

A few kilobytes can describe millions of cells, so what a file unpacks to is counted as it is read.
"""

import io
import posixpath
import zipfile
import zlib
from collections.abc import Callable, Collection, Iterable, Iterator
from contextlib import contextmanager
from xml.etree.ElementTree import Element, TreeBuilder
from xml.parsers import expat

from catch21_questions.errors import BankError
from catch21_questions.file_text import MB, MOST_MB, MOST_UNPACKED_MB
from catch21_questions.progress import Progress, no_progress

DEEPEST = 200
CHUNK = MB // 8

_MAX_COMPRESSION_RATIO = 150  # real sheets pack about ten to one
_RATIO_CHECKED_FROM_MB = 20
_LARGEST_RECORD = 400_000  # elements held at once: a paragraph, a row, or a table in a document
_DAMAGED_FILE_ERRORS = (
    *(zipfile.BadZipFile, zlib.error, expat.ExpatError, EOFError, OSError),
    *(LookupError, ValueError, ArithmeticError, RuntimeError, StopIteration),
)
_OPEN_DOCUMENT = "application/vnd.oasis.opendocument."
_OTHER_KINDS = {
    "text": "an OpenDocument text; save it as .docx",
    "presentation": "a slide show; copy its text into a text file",
    "xlsb": "a binary workbook; save it as .xlsx",
    "iwork": "a Numbers or Pages file; export it as .xlsx or .docx",
    "": "a zip archive, not an .xlsx, .ods or .docx file; unpack it, and import what it holds",
}

Attributes = dict[str, str]


class Allowance:
    """How much a file of `size` bytes may hold. Real files stay several times below it."""

    def __init__(self, size: int) -> None:
        self._limits = {
            "tags": 1_500_000 + 10 * size,
            "entries": 200_000 + size,
            "cells, counting blank ones": 4_000_000 + 8 * size,
            "characters": min(20_000_000 + 20 * size, MOST_MB * MB),
        }
        self._left = dict(self._limits)

    def take(self, what: str, amount: int) -> None:
        self._left[what] -= amount
        if self._left[what] < 0:
            raise BankError(
                f"It holds more than {self._limits[what]:,} {what}, the limit for a file of its"
                " size; copy the questions alone into a new file, or save them as CSV."
            )

    def take_row(self, row: list[str], times: int = 1) -> None:
        self.take("entries", times * (len(row) - row.count("")))
        self.take("cells, counting blank ones", times * len(row))
        self.take("characters", times * sum(map(len, row)))


class Package:
    """The parts of an Office or OpenDocument file, and how they refer to each other."""

    def __init__(self, archive: zipfile.ZipFile, size: int, progress: Progress) -> None:
        self._archive, self._progress = archive, progress
        # zipfile never gives more of a member than its stated size, so this can be trusted.
        self._unpacked = sum(member.file_size for member in archive.infolist())
        self._done = 0
        _check_unpacked_size(size, self._unpacked)
        self.allowance = Allowance(size)
        self.kind, self.main = self._identify()

    def links(self, part: str) -> Iterator[tuple[str, str, str]]:
        """The id, kind and target of each of a part's relationships."""
        folder, name = posixpath.split(part)
        listing = posixpath.join(folder, "_rels", f"{name}.rels")
        if listing in self._archive.namelist():
            for each in self.records(listing, {"Relationship"}):
                link = each.attrib
                target = posixpath.normpath(posixpath.join(folder, link["Target"])).lstrip("/")
                self.allowance.take("entries", 1)
                yield link["Id"], link["Type"].rpartition("/")[2], target

    def records(
        self, part: str, tags: Collection[str], openings: Collection[str] = ()
    ) -> Iterator[Element]:
        return xml_records(self.chunks(part), tags, openings)

    def chunks(self, part: str) -> Iterator[bytes]:
        with self._archive.open(part) as file:
            while chunk := file.read(CHUNK):
                self.allowance.take("tags", chunk.count(b"<"))
                self._done += len(chunk)
                self._progress("Unpacking", self._done // 1024, self._unpacked // 1024)
                yield chunk

    def _identify(self) -> tuple[str, str]:
        names = self._archive.namelist()
        kind = "iwork" if "Index/Document.iwa" in names else ""
        if "content.xml" in names:
            stated = next(self.chunks("mimetype"), b"") if "mimetype" in names else b"spreadsheet"
            kind = stated.decode().removeprefix(_OPEN_DOCUMENT).partition("-")[0].strip()
            if kind == "spreadsheet":
                if (
                    not next(self.chunks("content.xml"))
                    .lstrip(b"\xef\xbb\xbf \r\n")
                    .startswith(b"<")
                ):
                    raise BankError("It is locked with a password; save a copy without one.")
                return "ods", "content.xml"
        for main in (part for _, link, part in self.links("") if link == "officeDocument"):
            if not main.endswith((".bin", "presentation.xml")):
                return "docx" if "document" in posixpath.basename(main) else "xlsx", main
            kind = "xlsb" if main.endswith(".bin") else "presentation"
        raise BankError(f"It is {_OTHER_KINDS.get(kind, _OTHER_KINDS[''])}.")


def is_zipped(data: bytes) -> bool:
    return data.startswith((b"PK\x03\x04", b"PK\x05\x06"))


@contextmanager
def open_package(data: bytes, progress: Progress = no_progress) -> Iterator[Package]:
    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            yield Package(archive, len(data), progress)
    except _DAMAGED_FILE_ERRORS as error:
        raise BankError(
            "It is damaged, or is not an .xlsx, .ods or .docx file; save it again from the program"
            " that made it."
        ) from error


def xml_parser(
    start: Callable[[str, Attributes], None],
    end: Callable[[str], None],
    characters: Callable[[str], None],
) -> expat.XMLParserType:
    parser = expat.ParserCreate()
    parser.buffer_text = True
    parser.StartElementHandler, parser.EndElementHandler = start, end
    parser.CharacterDataHandler = characters
    parser.StartDoctypeDeclHandler = _refuse_declarations
    return parser


def xml_records(
    chunks: Iterable[bytes] | Iterable[str], tags: Collection[str], openings: Collection[str] = ()
) -> Iterator[Element]:
    """Each outermost element named in `tags`, whole; and those in `openings`, without children.

    Tags lose their prefixes. Attributes keep theirs: read them with `attribute`.
    """
    found: list[Element] = []
    builder = TreeBuilder()
    depth = inside = held = 0

    def start(tag: str, attributes: Attributes) -> None:
        nonlocal depth, inside, held
        tag = tag.rpartition(":")[2]
        depth += 1
        if depth > DEEPEST:
            raise BankError(f"Its XML is nested past the limit of {DEEPEST} levels.")
        if inside or tag in tags:
            inside, held = inside + 1, held + 1
            builder.start(tag, attributes)
        elif tag in openings:
            found.append(Element(tag, attributes))

    def end(tag: str) -> None:
        nonlocal depth, inside, held, builder
        depth -= 1
        if inside:
            inside -= 1
            element = builder.end(tag.rpartition(":")[2])
            if not inside:
                found.append(element)
                builder, held = TreeBuilder(), 0

    parser = xml_parser(start, end, lambda text: builder.data(text) if inside else None)
    for chunk in chunks:
        parser.Parse(chunk)
        if held > _LARGEST_RECORD:
            raise BankError(
                f"One part of it is past the limit of {_LARGEST_RECORD:,} tags;"
                " if that is a table, copy it into a spreadsheet."
            )
        yield from found
        found.clear()
    parser.Parse(b"", True)
    yield from found


def attribute(element: Element | None, name: str, default: str = "") -> str:
    """Whatever its prefix."""
    if element is not None:
        for key, value in element.items():
            if key.rpartition(":")[2] == name:
                return value
    return default


def _refuse_declarations(_name: str, _system: str | None, _public: str | None, inner: bool) -> None:
    if inner:
        raise BankError(
            "It is damaged or unsafe, as its XML declares entities, which can expand without"
            " limit; take out its DOCTYPE."
        )


def _check_unpacked_size(packed: int, unpacked: int) -> None:
    if unpacked > MOST_UNPACKED_MB * MB:
        raise BankError(f"It unpacks to more than the limit of {MOST_UNPACKED_MB} MB.")
    if unpacked > max(_RATIO_CHECKED_FROM_MB * MB, _MAX_COMPRESSION_RATIO * packed):
        raise BankError(
            f"It looks like a zip bomb: it unpacks to {unpacked // MB} MB,"
            f" past the limit of {_MAX_COMPRESSION_RATIO} times its size."
        )
