"""Evens out a writer's habits before lines are told apart: scores, blanks, loose labels."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise

from catch21_questions.readers.wording import asks

_SCORE = re.compile(r" ?[(\[]\d{1,4} ?(?:points?|pts?|marks?)\.?[)\]]", re.IGNORECASE)
_ROOM_TO_WRITE = re.compile(r"(?:(?<=\?)|\b(?:answer|ans|a) ?:)\s*+_{4,}+\Z", re.IGNORECASE)
# With nothing but a space after the word, what follows must not be the rest of a sentence.
_LOOSE_ANSWER = re.compile(
    r"(?:\A|(?<=[?.!][ \t]))(?i:answer|ans)"
    r"(?:(?: ?[-–—=]|\.) ++(?!\d++[.):] )| ++(?![a-z:=]|Key|KEY|[-–—] |\w{1,4} ?[-:.)=](?: |\Z)))"
)
_BARE_NUMBER = re.compile(r"#?(\d{1,6})(?:\ufe0f?\u20e3)? ++(?=[\w\"“'‘¿])")


@dataclass(frozen=True)
class Habits:
    scores: bool = False  # most questions say what they are worth, as in `(2 points)`
    loose_answers: bool = False  # `Answer` has no colon after it
    bare_numbers: bool = False  # only a space follows a question's number


def learn_habits(texts: Sequence[str]) -> Habits:
    asking = [text for text in texts if asks(text)]
    most = max(len(asking) / 2, 1)
    numbers = [int(found[1]) for text in asking if (found := _BARE_NUMBER.match(text))]
    return Habits(
        scores=sum(bool(_SCORE.search(text)) for text in texts) > most,
        loose_answers=sum(bool(_LOOSE_ANSWER.search(text)) for text in texts) > most,
        bare_numbers=sum(after == before + 1 for before, after in pairwise(numbers)) >= most,
    )


class Tidier:
    """Takes a file's lines in order."""

    def __init__(self, habits: Habits) -> None:
        self._habits = habits
        self._number = 0
        self._below_question = False

    def tidied(self, text: str) -> str:
        if self._habits.scores:
            text = _SCORE.sub("", text).strip()
        if self._habits.loose_answers:
            text = _LOOSE_ANSWER.sub("Answer: ", text, 1)
        if text.endswith("____") and text.strip("_"):  # on its own, it is a rule
            text = _ROOM_TO_WRITE.sub("", text).strip()
        return self._numbered(text) if self._habits.bare_numbers and text else text

    def _numbered(self, text: str) -> str:
        """`2 years`, just below question 1, is its answer and not question 2."""
        below_question, self._below_question = self._below_question, asks(text)
        if not (found := _BARE_NUMBER.match(text)):
            return text
        in_order = int(found[1]) in (1, self._number + 1)
        if not (asks(text) or (in_order and not below_question)):
            return text
        self._number, self._below_question = int(found[1]), asks(text)
        return f"{found[1]}. {text[found.end() :]}"
