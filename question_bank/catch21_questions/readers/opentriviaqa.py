"""OpenTriviaQA text: `#Q` and the question, `^` and the answer, then lettered choices."""

import re
from collections.abc import Iterator

from catch21_questions.readers.answers import find_choice
from catch21_questions.readers.draft import FileDrafts, QuestionDraft

_START = re.compile(r"[ \t]*#Q(?![A-Za-z])")
_FIRST = re.compile(r"^[ \t]*#Q\b[^\n]*\n(?:[^\n]*\n){0,40}?[ \t]*\^", re.MULTILINE)


def looks_like_opentriviaqa(head: str) -> bool:
    return bool(_FIRST.search(head))


def read_opentriviaqa(text: str, category: str) -> FileDrafts:
    """The files are named for their category, and say nothing of it inside."""
    drafts = [_draft(number, lines) for number, lines in _blocks(text)]
    for draft in drafts:
        draft.details = {"category": category}
    return FileDrafts("opentriviaqa", drafts, [])


def _blocks(text: str) -> Iterator[tuple[int, list[str]]]:
    start, block = 0, list[str]()
    for number, line in enumerate(text.split("\n"), 1):
        if opening := _START.match(line):
            if block:
                yield start, block
            start, block = number, [line[opening.end() :]]
        elif block:
            block.append(line)
    if block:
        yield start, block


def _draft(number: int, lines: list[str]) -> QuestionDraft:
    where = f"line {number}"
    marks = [at for at, line in enumerate(lines) if at and line.lstrip().startswith("^")]
    if not marks:
        return QuestionDraft(where, fault="it has no line that starts with ^ to give the answer")
    if sum(lines[at].lstrip().startswith("^ ") for at in marks) > 1:
        return QuestionDraft(where, fault="it has more than one line that starts with ^")
    answer, *choices = _answer_and_choices(lines[marks[-1] :])
    draft = QuestionDraft(where, "\n".join(lines[: marks[-1]]), answer)
    if answer and any(choices):
        at = find_choice(answer, choices)
        if at is None:
            draft.fault = f'the answer "{answer[:60]}" is not one of its choices'
        draft.wrong = [choice for index, choice in enumerate(choices) if index != at]
    return draft


def _answer_and_choices(lines: list[str]) -> list[str]:
    """A line that does not start with a later letter carries on the one above."""
    parts = [lines[0].strip()[1:].strip()]
    last = "@"
    for line in filter(None, map(str.strip, lines[1:])):
        if last < line[0] <= chr(ord(last) + 2) and not line[1:2].strip():
            last = line[0]
            parts.append(line[1:].strip())
        else:
            parts[-1] = f"{parts[-1]}\n{line}".strip()
    return parts
