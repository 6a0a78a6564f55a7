"""Moodle's GIFT format: multiple choice, true or false, short answer, missing word, numbers."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from catch21_questions.readers.draft import FileDrafts, QuestionDraft
from catch21_questions.readers.markup import decode_entities

# Escaped characters are swapped for Unicode noncharacters while the rest is parsed.
_ESCAPED = "\\~=#{}:n"
_PLACEHOLDERS = {character: chr(0xFDD0 + at) for at, character in enumerate(_ESCAPED)}
_RESTORED = {ord(masked): "\n" if it == "n" else it for it, masked in _PLACEHOLDERS.items()}
_ESCAPE = re.compile(r"\\([\\~=#{}:n])")

_ANSWERS = re.compile(
    r"\{\s*(?:[=~][^{}]*|#\s*[-\d=][^{}]*|(?:T|F|TRUE|FALSE)\s*(?:#[^{}]*)?)\}", re.I
)
_PARTS = re.compile(r"\s*(?:::(.*?)::)?([^{}]*)\{([^{}]*)\}([^{}]*)", re.DOTALL)
_MARKUP = re.compile(r"\s*\[(html|markdown|moodle|plain)\]")
_OPTION = re.compile(r"([=~])\s*(?:%(-?\d+(?:[.,]\d+)?)%)?([^#]*).*", re.DOTALL)
_FIGURE = r"-?\d+(?:[.,]\d+)?(?:[eE][-+]?\d+)?"
_NUMBER = re.compile(rf"({_FIGURE})(?:\s*:\s*({_FIGURE})|\s*\.\.\s*({_FIGURE}))?")
_TRUE_FALSE = {"T": "True", "TRUE": "True", "F": "False", "FALSE": "False"}
_MEDIA = re.compile(r"<(?:img|audio|video|object|iframe)\b|!\[[^\]]*\]\(", re.IGNORECASE)


class _Option(NamedTuple):
    weight: float
    text: str


def looks_like_gift(head: str) -> bool:
    bare = "\n".join(line for _, line in _lines(head))
    answers = len(_ANSWERS.findall(bare))
    return answers > 0 and 3 * answers >= bare.count("{")


def read_gift(text: str) -> FileDrafts:
    drafts, category = [], ""
    for number, block in _blocks(text):
        if block.startswith("$CATEGORY:"):
            category = _plain_text(block.removeprefix("$CATEGORY:").rpartition("/")[2], "plain")
        else:
            draft = _draft(block, f"line {number}")
            draft.details["category"] = category
            drafts.append(draft)
    return FileDrafts("gift", drafts, [])


def _lines(text: str) -> Iterator[tuple[int, str]]:
    masked = _ESCAPE.sub(lambda found: _PLACEHOLDERS[found[1]], text)
    for number, line in enumerate(masked.split("\n"), 1):
        if not line.lstrip().startswith("//"):
            yield number, line.strip()


def _blocks(text: str) -> Iterator[tuple[int, str]]:
    """Blank lines separate questions. A missing one, or an extra among answers, is tolerated."""
    start, block = 0, list[str]()
    inside = closed = gap = False
    for number, line in _lines(text):
        if not line:
            gap = True
            continue
        goes_on = line.startswith(("=", "~", "#", "}") if inside else "{") and not closed
        fresh = line.startswith(("::", "$CATEGORY:")) or (closed and "{" in line)
        if block and ((gap and not goes_on) or fresh or block[0].startswith("$CATEGORY:")):
            yield start, "\n".join(block)
            block, inside, closed = [], False, False
        start, gap = start if block else number, False
        block.append(line)
        if "{" in line or "}" in line:
            inside = line.rfind("{") > line.rfind("}")
            closed = not inside
    if block:
        yield start, "\n".join(block)


def _draft(block: str, where: str) -> QuestionDraft:
    parts = _PARTS.fullmatch(block)
    if not parts:
        several = block.count("{") == block.count("}") > 1
        fault = "more than one set of answers" if several else "no answers between { and }"
        return QuestionDraft(where, fault=f"it has {fault}")
    title, before, inside, after = parts.groups("")
    if _MEDIA.search(before + after + inside.partition("#")[0]):
        return QuestionDraft(where, fault="it depends on a picture or a recording")
    markup = found[1] if (found := _MARKUP.match(before)) else "moodle"
    blank = bool(_plain_text(after, markup).strip("\"';") or after.strip() == ".")
    text = _plain_text(f"{before}_____{after}" if blank else before, markup) or _plain_text(
        title, "plain"
    )
    answers, _, feedback = inside.partition("####")
    draft = QuestionDraft(
        where, text, details={"note": _plain_text(feedback, markup)}, decoded=True
    )
    _take_answers(draft, answers.strip(), markup)
    return draft


def _take_answers(draft: QuestionDraft, answers: str, markup: str) -> None:
    if truth := _TRUE_FALSE.get(answers.partition("#")[0].strip().upper()):
        draft.answer = truth
        return
    numeric = answers.startswith("#")
    answers = answers.removeprefix("#").strip()
    if not answers:
        draft.fault = "it is an essay question, with no right answer"
        return
    if "~" not in answers and "->" in answers and answers.count("=") > 1:
        draft.fault = "it is a matching question, with no single answer"
        return
    if answers[0] not in "=~" and (numeric or "=" not in answers):
        answers = f"={answers}" if numeric or "~" not in answers else f"~{answers}"
    options = _options(answers if answers[0] in "=~" else f"~{answers}", markup)
    right = [option.text for option in options if option.weight >= 100]
    chosen = "~" in answers and not numeric
    if chosen and len(right) != 1 and sum(option.weight > 0 for option in options) > 1:
        draft.fault = "it has more than one right answer"
    elif not right:
        draft.fault = "none of its answers is marked as wholly right"
    elif numeric:
        _take_number(draft, right)
    else:
        draft.answer, draft.accepted = right[0], right[1:]
        # An answer worth part of the marks is neither right nor fit to be a wrong choice.
        draft.wrong = [option.text for option in options if chosen and option.weight <= 0]


def _options(answers: str, markup: str) -> list[_Option]:
    lines = answers.split("\n")
    # With one to a line, an = in the middle of a line is plainly part of the text.
    one_per_line = len(lines) > 1 and all(
        line[0] in "=~#" and "~" not in line[1:] for line in lines
    )
    pieces = re.split(r"\n(?=[=~])" if one_per_line and "~" in answers else r"(?=[=~])", answers)
    options = []
    for found in filter(None, map(_OPTION.fullmatch, pieces)):
        default_weight = 100 if found[1] == "=" else 0
        weight = float(found[2].replace(",", ".")) if found[2] else default_weight
        options.append(_Option(weight, _plain_text(found[3], markup)))
    return options


def _take_number(draft: QuestionDraft, right: list[str]) -> None:
    numbers = [found for each in right if (found := _NUMBER.fullmatch(each))]
    if len(numbers) != len(right):
        draft.fault = "its numerical answer cannot be read"
        return
    texts = [f"{each[1]} to {each[3]}" if each[3] else each[1] for each in numbers]
    draft.answer, draft.accepted = texts[0], texts[1:]
    margin = numbers[0][2]
    if margin and margin.strip("0.,"):
        draft.details["note"] = f"Accept within {margin} either way. {draft.details['note']}"


def _plain_text(text: str, markup: str) -> str:
    """The words alone, as they will be read out."""
    if found := _MARKUP.match(text):
        markup, text = found[1], text[found.end() :]
    text = text.translate(_RESTORED)
    if markup == "html":
        text = re.sub(r"(?i)<br\s*/?>|</(?:p|div|li)>", "\n", re.sub(r"\s+", " ", text))
        text = re.sub(r"</?[A-Za-z][^<>]*>", "", re.sub(r"(?i)<sup>", "^", text))
        text = re.sub(r" *\n[\n ]*", "\n", text)
    elif markup == "markdown":
        text = re.sub(r"(?<![\w*])(\*{1,3}|`)(?=[^\s*])([^*`\n]+)(?<=\S)\1(?!\w)", r"\2", text)
    return (text if markup == "plain" else decode_entities(text)).strip()
