"""Sets: an import, a category or a stack that casual games play as often as they like."""

from typing import NamedTuple

KINDS = ("import", "category", "stack")
_SHUFFLED = "shuffled-"


class QuestionSet(NamedTuple):
    """Written `import:2`, `category:Space` or `stack:week3`, with `shuffled-` before it or not."""

    kind: str
    name: str
    shuffled: bool = False

    def __str__(self) -> str:
        return f"{_SHUFFLED * self.shuffled}{self.kind}:{self.name}"

    @property
    def title(self) -> str:
        return f"import {self.name}" if self.kind == "import" else f"the {self.kind} {self.name}"


class SetSummary(NamedTuple):
    set: QuestionSet
    label: str  # an import's file, or else the set's name
    questions: int


def parse_set(words: str | None) -> QuestionSet | None:
    """None for a stack's bare name, which never has a colon."""
    start, colon, name = (words or "").partition(":")
    kind = start.lower().removeprefix(_SHUFFLED)
    if colon and kind in KINDS:
        return QuestionSet(kind, name.strip(), kind != start.lower())
    return None
