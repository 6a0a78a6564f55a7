"""Moodle XML; and other XML, whose elements are read as the keys of JSON are."""

import re
from collections.abc import Iterator
from typing import Any
from xml.etree.ElementTree import Element
from xml.parsers import expat

from catch21_questions.errors import BankError
from catch21_questions.readers.draft import FileDrafts, ImportHints, QuestionDraft
from catch21_questions.readers.markup import (
    PICTURE,
    has_markup,
    holds_media,
    html_to_text,
    is_about_markup,
)
from catch21_questions.readers.plain_json import read_records
from catch21_questions.unpacking import CHUNK, xml_records

_ROOT = re.compile(r"(?:\s++|<\?[^>]*+>|<!--.*?-->)*+<(!DOCTYPE\s+)?([\w:.-]+)", re.I | re.DOTALL)
_TYPES = ("multichoice", "multichoiceset", "truefalse", "shortanswer", "numerical")


def looks_like_xml(head: str) -> bool:
    root = _ROOT.match(head)
    if root is None or (has_markup(head[:2000]) and re.fullmatch("[a-z]|div|img|span", root[2])):
        return False  # a first cell that starts with a tag
    return bool(root[1]) or head.lstrip().startswith("<?xml") or head.count("</") > 2


def read_xml(text: str, hints: ImportHints) -> FileDrafts:
    found = _ROOT.match(text)
    root = found[2].rpartition(":")[2] if found else ""
    if root.lower() == "html":
        raise BankError(
            "It is a web page; open it, and copy its text into a text file or the paste box."
        )
    if root in ("Workbook", "document", "wordDocument") and "urn:" in text[:3000]:
        raise BankError("It is an office document saved as XML; save it as .xlsx, .ods or .docx.")
    text = text.lstrip()
    chunks = (text[at : at + CHUNK] for at in range(0, len(text), CHUNK))
    try:
        if "<questiontext" in text and re.search(r"<question\s[^<>]*type\s*=", text):
            return FileDrafts("moodle-xml", list(_drafts(xml_records(chunks, {"question"}))), [])
        return read_records([_as_record(it) for it in xml_records(chunks, {root})], "xml", hints)
    except expat.ExpatError as error:
        where = f"line {error.lineno}, column {error.offset + 1}"
        raise BankError(
            f"It is not valid XML: {expat.ErrorString(error.code)} ({where})."
        ) from None


def _drafts(questions: Iterator[Element]) -> Iterator[QuestionDraft]:
    category, number = "", 0
    for question in questions:
        kind = question.get("type", "")
        if kind == "category":
            path = _text(question.find("category")).replace("//", "\0")
            category = path.rpartition("/")[2].replace("\0", "/")
            category = "" if re.match(r"top$|Default for |\$\w+\$$", category) else category
            continue
        number += 1
        draft = QuestionDraft(f"question {number}", details={"category": category}, decoded=True)
        draft.text = _text(question.find("questiontext")) or _text(question.find("name"))
        draft.details["note"] = _text(question.find("generalfeedback"))
        draft.details["media"] = question.findtext("image", "").strip()
        if kind in _TYPES:
            _take_answers(draft, question, kind)
        else:
            draft.fault = f"it is of Moodle's type {kind[:30] or 'none'}, with no single answer"
        yield draft


def _take_answers(draft: QuestionDraft, question: Element, kind: str) -> None:
    chosen = kind.startswith("multichoice")
    literal = not chosen or is_about_markup(draft.text)
    answers = [(_fraction(it), _text(it, literal)) for it in question.findall("answer")]
    right = [text for fraction, text in answers if fraction >= 100 and text != "*"]
    if chosen and len(right) != 1 and sum(fraction > 0 for fraction, _ in answers) > 1:
        draft.fault = "it has more than one right answer"
    elif not right:
        draft.fault = "none of its answers is marked as wholly right"
    elif kind == "truefalse":
        draft.answer = right[0].capitalize()
    else:
        draft.answer, draft.accepted = right[0], right[1:]
        # An answer worth part of the marks is neither right nor fit to be a wrong choice.
        draft.wrong = [text for fraction, text in answers if chosen and fraction <= 0]
        margin = question.findtext("answer/tolerance", "").strip()
        if margin.strip("0.,"):
            draft.details["note"] = f"Accept within {margin} either way. {draft.details['note']}"


def _fraction(answer: Element) -> float:
    try:
        return float(answer.get("fraction") or answer.findtext("fraction") or 0)
    except ValueError:
        return 0


def _text(holder: Element | None, literal: bool = False) -> str:
    """Text that names no format is HTML, unless it is `literal`."""
    if holder is None:
        return ""
    inner = holder.find("text")
    text = "".join(inner.itertext() if inner is not None else [holder.text or ""]).strip()
    stated = holder.get("format")
    if stated == "plain_text" or (literal and stated != "html"):
        return text
    if "<" in text and not has_markup(text) and not text.startswith("<p"):
        return html_to_text(text.replace("<", "&lt;"))  # a tag that is only mentioned
    return html_to_text(text) + PICTURE * holds_media(text)


def _as_record(element: Element) -> Any:
    text = (element.text or "").strip()
    if not len(element) and not element.attrib:
        return text
    groups: dict[str, list[Any]] = {}
    for child in element:
        groups.setdefault(child.tag, []).append(_as_record(child))
    if len(groups) == 1 and not element.attrib and not text and len(element) > 1:
        return groups[element[0].tag]
    record = {tag: values if len(values) > 1 else values[0] for tag, values in groups.items()}
    return element.attrib | record | ({"text": text} if text else {})
