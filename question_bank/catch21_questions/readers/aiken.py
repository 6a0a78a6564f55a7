"""Moodle's Aiken format: a question, choices lettered `A.` or `A)`, and `ANSWER: B`."""

import re
from collections.abc import Iterator
from itertools import pairwise

from catch21_questions.readers.draft import FileDrafts, QuestionDraft

_CHOICE = re.compile(r"\(?([A-Za-z])(?:\)\s*|\.\s+|\.(?![A-Za-z]\.))(.*)")
_ANSWER = re.compile(r"(?:correct )?answer\s*[:：]\s*(.*)", re.IGNORECASE)
_NAMED = re.compile(r"\(?([A-Za-z])(?:[.)]\s*(.*))?")
_REMARK = re.compile(
    r"(?:(explanation|feedback|rationale)|reference|points?|marks?)\s*[:：]\s*(.*)",
    re.IGNORECASE,
)

_Line = tuple[int, str]


def looks_like_aiken(head: str) -> bool:
    lines = [line.strip() for line in head.split("\n") if line.strip()]
    return any(_ANSWER.fullmatch(line) and _letter(above) for above, line in pairwise(lines))


def read_aiken(text: str) -> FileDrafts:
    lines = text.split("\n")
    notes = _take_remarks(lines)
    drafts = []
    for block in _blocks(lines):
        draft = _draft(block)
        draft.details["note"] = notes.get(block[-1][0], "")
        drafts.append(draft)
    return FileDrafts("aiken", drafts, [])


def _take_remarks(lines: list[str]) -> dict[int, str]:
    """Blanks the remarks below each answer, which would otherwise open the next question.

    Returns the explanations among them, by the line number of their answer.
    """
    notes: dict[int, str] = {}
    answered = 0
    for at, line in enumerate(map(str.strip, lines)):
        if answered and (found := _REMARK.fullmatch(line)):
            end = _remark_end(lines, at)
            if found[1]:
                notes[answered] = " ".join(
                    [notes.get(answered, ""), found[2], *lines[at + 1 : end]]
                )
            lines[at:end] = [""] * (end - at)
        elif _ANSWER.fullmatch(line):
            answered = at + 1
        elif line:
            answered = 0
    return notes


def _remark_end(lines: list[str], start: int) -> int:
    """Where a remark ends: with its paragraph, unless a question or remark starts inside that."""
    for at in range(start + 1, len(lines)):
        line = lines[at].strip()
        if not line:
            following = next((each for each in lines[at : at + 5] if each.strip()), "")
            return start + 1 if _letter(following.strip()) == "A" else at
        if _REMARK.fullmatch(line):
            return at
        if _letter(line) == "A":
            return start + 1
    return len(lines)


def _letter(line: str) -> str | None:
    found = _CHOICE.fullmatch(line)
    return found[1].upper() if found else None


def _blocks(lines: list[str]) -> Iterator[list[_Line]]:
    """Each ends at its answer, or where the next question shows that the answer is missing."""
    block: list[_Line] = []
    last_choice = 0  # how much of the block runs up to its latest choice
    for number, raw in enumerate(lines, 1):
        line = raw.strip()
        if not line:
            if not last_choice and block and not block[-1][1].endswith(("?", ":")):
                block.append((number, ""))
            continue
        letter = _letter(line) if block else None
        if letter == "A" and 0 < last_choice < len(block):
            yield block[:last_choice]
            block, last_choice = block[last_choice:], 0
        block.append((number, line))
        if letter and letter != "A" and any(_letter(each) == "A" for _, each in block[-30:]):
            last_choice = len(block)
        if _ANSWER.fullmatch(line):
            yield block
            block, last_choice = [], 0
    if block:
        yield block


def _draft(block: list[_Line]) -> QuestionDraft:
    lines = [line for _, line in block]
    where = f"line {block[0][0]}"
    given = _ANSWER.fullmatch(lines[-1])
    if not given:
        return QuestionDraft(where, fault="it has no ANSWER line")
    starts = [at for at, line in enumerate(lines) if at and _letter(line) == "A"]
    choices = _choices(lines[starts[-1] : -1]) if starts else {}
    if len(choices) < 2:
        return QuestionDraft(where, fault="it does not have choices lettered A, B and so on")
    text = "\n".join(lines[: starts[-1]]).strip()
    if not text.partition("\n\n")[0].endswith((".", "?", ":", "!")) and "\n\n" in text:
        text = text.partition("\n\n")[2]  # a title or a section's heading stood above it
    named = _NAMED.fullmatch(given[1])
    answer = choices.get(named[1].upper()) if named else None
    if named and named[2] and named[2] != answer:
        answer = None
    if answer is None and given[1] not in choices.values():
        return QuestionDraft(where, fault=f'the answer "{given[1][:60]}" is not one of its choices')
    return QuestionDraft(
        where, text, given[1] if answer is None else answer, wrong=[*choices.values()]
    )


def _choices(lines: list[str]) -> dict[str, str]:
    """By letter; none if a letter comes twice."""
    choices: dict[str, str] = {}
    letter = "A"
    for line in filter(None, lines):
        if found := _CHOICE.fullmatch(line):
            letter = found[1].upper()
            if letter in choices:
                return {}
            choices[letter] = found[2].strip()
        else:
            choices[letter] += f"\n{line}"
    return choices
