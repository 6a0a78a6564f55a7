"""Markdown as lines and tables.

Only the inline syntax goes to markdown-it: its block parser would renumber and regroup the lines,
which is how a quiz's layout is told.
"""

import re
from collections.abc import Iterator
from functools import cache
from typing import TYPE_CHECKING

from catch21_questions.readers.documents import Block, DocumentTable
from catch21_questions.readers.markup import AS_TYPED, PICTURE
from catch21_questions.readers.typed.lines import Line, text_lines

if TYPE_CHECKING:
    from markdown_it import MarkdownIt

_SIGNS = re.compile(r"^(?:#{1,6} \S| *[-*] \[[xX ]\] )|(?<![\w*])\*\*[^\s*][^*\n]{0,300}\*\*", re.M)
_FRONT_MATTER = re.compile(r"---\n(?:[\w-]+:.*\n|[ -] .*\n){1,40}---\n")
_TABLE_RULE = re.compile(r"\|? *+:?-++:? *+(?:\| *+:?-++:? *+)++\|?")
_INLINE = re.compile(r"[*_`\\]|\]\(|<http|~~")
_SIMPLY_BOLD = re.compile(
    r"([^*_`\\\[<]*?)(?<![^\W])\*\*([^*_`\\\[<\s][^*_`\\\[<]*+)\*\*([^*_`\\\[<]*+)"
)
_MARKER = re.compile(r"\s*+(?:[-*+] +)?")
_WRAPPERS = re.compile(
    r"</?(?:details|summary|\??/?quiz\??)[^<>]*+>|^ *</?p> *$|<!--[^>]*+>|\\$", re.I
)
_REVEAL = re.compile(
    r"<summary>(?:<\w+>|\W)*+(?:(?:click|tap)[\w ]{0,20}|show |see |view |reveal )?(?:the )?"
    r"(?:answer|solution)?(?:</(?!summary)\w+>|[^\w<])*+</summary>",
    re.IGNORECASE,
)
_CITATION = re.compile(r"\[(?:ref|reference|source)s?\W?\]\((\S++)(?<=\))", re.IGNORECASE)
_STRUCK = re.compile(r"(?<![~`])~~[^\s~][^~]{0,300}+~~ ?")
_LONGEST_PARSED = 3000
_MOST_BRACKETS = 12  # the parser is slow on long runs of them


def looks_like_markdown(head: str) -> bool:
    return len(_SIGNS.findall(head)) > 1 or has_table(head)


def has_table(head: str) -> bool:
    return any("|" in line and _TABLE_RULE.fullmatch(line.strip()) for line in head.split("\n"))


def markdown_blocks(text: str) -> Iterator[Block]:
    front = _FRONT_MATTER.match(text)
    skipped = front[0].count("\n") if front and "?" not in front[0] else 0
    held: Line | None = None  # the next line may make it a heading, or a table's header
    rows: list[list[list[Line]]] = []
    fenced = False
    for number, raw, *_ in text_lines(text):
        bare = raw.strip()
        if number <= skipped:
            continue
        if rows and "|" in bare:
            rows.append(_cells(number, bare))
            continue
        if rows:
            yield DocumentTable(rows)
            rows = []
        if held and "|" in bare and not fenced and _TABLE_RULE.fullmatch(bare):
            rows, held = [_cells(held.number, held.text)], None
            continue
        if held:
            yield _line(held, underlined=bare.startswith("===") and not bare.strip("="))
        held = None
        if bare.startswith(("```", "~~~")) and bare.count("```") < 2:
            fenced = not fenced
        elif fenced:
            if bare:
                yield Line(number, raw.translate(AS_TYPED), code=True)
        else:
            held = Line(number, raw)
    if held:
        yield _line(held)
    if rows:
        yield DocumentTable(rows)


def _cells(number: int, row: str) -> list[list[Line]]:
    cells = re.split(r"(?<!\\)\|", row.strip().removeprefix("|").removesuffix("|"))
    return [[Line(number, *_inline(cell.strip()))] for cell in cells[:256]]


def _line(line: Line, underlined: bool = False) -> Line:
    text = line.text.rstrip()
    if "<" in text or text.endswith("\\"):
        text = _WRAPPERS.sub("", _REVEAL.sub("Answer: ", text))
    if cited := _CITATION.fullmatch(text):
        text = f"Source: {cited[1][:-1]}"
    if "~~" in text and "`" not in text:
        text = _STRUCK.sub("", text)
    if text.lstrip().startswith(">"):
        text = text.lstrip(" >!")
    heading = re.match(r" {0,3}#{1,6} +", text)
    if heading:
        text = re.sub(r" #{1,6}\Z", "", text[heading.end() :])
    marker = _MARKER.match(text)
    start = marker.end() if marker else 0
    words, bold = _inline(text[start:])
    return Line(line.number, text[:start] + words, bold, heading=bool(heading) or underlined)


def _inline(text: str) -> tuple[str, str]:
    """Its words, and those of them that are emphasised."""
    if len(text) > _LONGEST_PARSED or text.count("[") > _MOST_BRACKETS or not _INLINE.search(text):
        return text, ""
    if simple := _SIMPLY_BOLD.fullmatch(text):
        return "".join(simple.groups()), simple[2]
    words = bold = ""
    depth = 0
    literal: list[bool] = []
    for token in _parser().parseInline(text)[0].children or ():
        piece = token.content
        if token.type in ("em_open", "strong_open"):
            literal.append(words[-1:].isalnum() and token.type == "em_open")  # as in 2*3*4
            piece, depth = token.markup * literal[-1], depth + (not literal[-1])
        elif token.type in ("em_close", "strong_close") and literal:
            piece, depth = token.markup * literal[-1], depth - (not literal.pop())
        elif token.type == "code_inline":
            piece = piece.translate(AS_TYPED)
        elif token.type == "image":
            piece = PICTURE
        words += piece
        bold += piece if depth else "\0" * bool(piece)
    return words, bold.strip("\0")


@cache
def _parser() -> "MarkdownIt":
    from markdown_it import MarkdownIt  # slow to load, and most files do without it

    return MarkdownIt("commonmark").disable("entity")
