"""Working out which choice is right, when a file gives it as text, a letter or a number.

The style is inferred from all of the file's answers. If it stays ambiguous, the user is asked.
"""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from catch21_questions.errors import NeedsMapping
from catch21_questions.question import fold
from catch21_questions.readers.draft import AnswerStyle, QuestionDraft
from catch21_questions.readers.headings import heading_of, squash, stated_base
from catch21_questions.readers.markup import decode_entities

_LETTER = re.compile(r"\(?([A-Ha-h])[.):]?")
_NUMBER = re.compile(r"(\d{1,2})(?:[.,]0+|[.)])?(?:[Ee]\+0+)?")
_SEVERAL = re.compile(r"(?:\d|[A-Ha-h])(?:\s*(?:[,;|&/ ]|and)\s*(?:\d|[A-Ha-h]))+,?")
_LETTERED = re.compile(r"\(?([A-Ha-h])(?:[.):]| -)\s+(.+)", re.DOTALL)
_FIGURE = re.compile(r"[-+$]?[\d.,/ ]+%?")
_NARROWED = {code + 0xFEE0: code for code in range(0x21, 0x7F)}
_CLEAR_MAJORITY = 4
_ENOUGH_TO_EXPECT_A_ZERO = 10  # this many answers counted from 0 would include a 0


@dataclass(frozen=True)
class AnswerConvention:
    """What the headings and the user say about how answers are written."""

    style: AnswerStyle | None = None
    heading: str = ""  # of the answer's column
    numbered_from: int | None = None  # the number in the first choice's heading
    unread_columns: bool = False  # there is room for choices under headings that we do not know


class _Interpretations(NamedTuple):
    """The choice that an answer means if it is read as text, as a letter or as a number."""

    text: int | None
    letter: int | None
    number: int | None  # as written: it may count from 0 or from 1


def settle_answers(drafts: Sequence[QuestionDraft], convention: AnswerConvention) -> list[str]:
    """Turn each draft's choices into its answer and wrong choices. Returns notes on how."""
    open_drafts = [each for each in drafts if any(each.choices) and each.answer and not each.fault]
    bare = [each for each in drafts if _is_pointer_without_choices(each)]
    if not open_drafts and convention.style is None:
        _refuse_unread_choices(bare, len(drafts), convention)
    for draft in open_drafts:
        _drop_lettering(draft)
    interpretations = [_interpret(draft) for draft in open_drafts]
    pairs = list(zip(open_drafts, interpretations, strict=True))
    if convention.style in (None, "text") and _choices_are_all_wrong(pairs, convention):
        for draft in open_drafts:
            draft.wrong = [*draft.wrong, *draft.choices]
        return ["The answers are not among the choices, so every choice was taken as wrong."]
    style = convention.style or _infer_style(pairs, convention)
    base, notes = int(style != "from-0"), []
    if convention.style is None and style in ("from-1", "mixed"):
        base = _infer_base(pairs, convention)
        notes.append(f"Answers given as numbers were counted from {base}.")
    for draft, meaning in pairs:
        _settle(draft, meaning, style, base)
    if style != "text":
        for draft in bare:
            draft.fault = f"the answer {draft.answer} names a choice, and it has none"
    return notes


def _is_pointer_without_choices(draft: QuestionDraft) -> bool:
    if len(draft.answer) > 5 or draft.fault or any(draft.choices) or any(draft.wrong):
        return False
    number = _NUMBER.fullmatch(draft.answer)
    return int(number[1]) < 9 if number else bool(_LETTER.fullmatch(draft.answer))


def _refuse_unread_choices(
    bare: list[QuestionDraft], entries: int, convention: AnswerConvention
) -> None:
    if convention.unread_columns and 4 * len(bare) > 3 * entries:
        raise NeedsMapping(
            "The answers are ambiguous, as they seem to name choices and none were found;"
            " map the choices, as in --map choice=B,C,D, or say --answers text."
        )


def _drop_lettering(draft: QuestionDraft) -> None:
    """Choices written `A) Paris`, `B) Rome` lose their letters, as they will be shuffled."""
    if not _LETTERED.match(draft.choices[0]):
        return
    found = [_LETTERED.fullmatch(choice) for choice in draft.choices if choice]
    letters = "".join(each[1].lower() for each in found if each)
    if len(found) > 1 and letters == "abcdefgh"[: len(found)]:
        draft.choices = [each[2] for each in found if each]


def _interpret(draft: QuestionDraft) -> _Interpretations:
    answer, choices = draft.answer, draft.choices
    text = find_choice(answer, choices)
    letter = number = None
    if found := _NUMBER.fullmatch(answer):
        number = int(found[1]) if int(found[1]) <= len(choices) else None
    elif found := _LETTER.fullmatch(answer):
        labels = [label.lower() for label in draft.labels]
        named = found[1].lower()
        letter = labels.index(named) if named in labels else ord(named) - ord("a")
    elif text is None:
        text = _find_by_label(answer, draft)
    return _Interpretations(
        text, letter if letter is None or letter < len(choices) else None, number
    )


def find_choice(answer: str, choices: Sequence[str]) -> int | None:
    if answer in choices:
        return choices.index(answer)
    folded = fold(decode_entities(answer))
    found = [at for at, choice in enumerate(choices) if fold(decode_entities(choice)) == folded]
    if not found and len(answer) > 2:
        found = [at for at, choice in enumerate(choices) if _loosely(choice) == _loosely(answer)]
    return found[0] if len({choices[at] for at in found}) == 1 else None


def _loosely(text: str) -> str:
    """Without a full stop, and with full-width letters as plain ones."""
    return fold(text.translate(_NARROWED)).removesuffix(".")


def _find_by_label(answer: str, draft: QuestionDraft) -> int | None:
    """`Option B`, `choice_2`, the label itself, or `B) Rome`."""
    if found := _LETTERED.fullmatch(answer):
        at = find_choice(found[2], draft.choices)
        return at if at == ord(found[1].lower()) - ord("a") else None
    labels = [squash(label) for label in draft.labels]
    if labels.count(squash(answer)) == 1:
        return labels.index(squash(answer))
    heading = heading_of(answer)
    named = heading.role == "choice" and len(answer) > len("three") and not heading.listed
    return heading.rank - 1 if named and 0 < heading.rank <= len(draft.choices) else None


def _choices_are_all_wrong(
    pairs: list[tuple[QuestionDraft, _Interpretations]], convention: AnswerConvention
) -> bool:
    """As under the headings `answer, option 1, option 2`, with the answer in neither."""
    spelt_out = convention.style == "text" or convention.numbered_from == 2
    unmatched = [
        (draft.text, draft.answer)
        for draft, meaning in pairs
        if meaning.text is None and (spelt_out or not _is_pointer(draft))
    ]
    matched = sum(meaning.text is not None for _, meaning in pairs)
    # A few values that keep recurring are codes for the choices, not answers in words.
    varied = len({answer for _, answer in unmatched}) > min(8, len(set(unmatched)) // 2)
    return varied and 2 * len(unmatched) > len(pairs) and 10 * matched <= len(unmatched)


def _is_pointer(draft: QuestionDraft) -> bool:
    """Whether the answer names a choice by its letter or number, rather than giving its text."""
    answer = draft.answer
    if found := _NUMBER.fullmatch(answer):
        return int(found[1]) <= len(draft.choices) or not _has_figures(draft)
    return bool(_LETTER.fullmatch(answer) or _SEVERAL.fullmatch(answer) or _LETTERED.match(answer))


def _has_figures(draft: QuestionDraft) -> bool:
    return any(_FIGURE.fullmatch(choice) for choice in draft.choices)


def _infer_style(
    pairs: list[tuple[QuestionDraft, _Interpretations]], convention: AnswerConvention
) -> str:
    """One of the styles, with `from-1` for any number; `mixed`; or `words` for text and letters."""
    votes: Counter[str] = Counter()
    for _, meaning in pairs:
        ways = [
            way for way, at in zip(_Interpretations._fields, meaning, strict=True) if at is not None
        ]
        votes[ways[0] if len(ways) == 1 else "doubt" if ways else "none"] += 1
    text, letter, number = votes["text"], votes["letter"], votes["number"]
    if text >= number and all(
        _has_figures(draft) for draft, meaning in pairs if meaning.number is not None
    ):
        number = 0  # sums whose answers were mistyped, rather than answers by number
    if not (text or letter or number):
        return _style_without_evidence(pairs, convention) if votes["doubt"] else "text"
    if number > _CLEAR_MAJORITY * (text + letter):
        return "from-1"
    if letter > _CLEAR_MAJORITY * (text + number):
        return "letter"
    if text > _CLEAR_MAJORITY * (letter + number):
        return "text"
    return "mixed" if number else "words"


def _style_without_evidence(
    pairs: list[tuple[QuestionDraft, _Interpretations]], convention: AnswerConvention
) -> str:
    heading = convention.heading
    if stated_base(heading) is not None or re.search("index|idx|number|position", squash(heading)):
        return "from-1"
    for draft, (text, letter, number) in pairs:
        if text is not None and text != (letter if number is None else number - 1):
            raise NeedsMapping(
                f"The answer {draft.answer} in {draft.where} is ambiguous, as it may be a choice's"
                " text or its place; say which with --answers text, letter, from-1 or from-0."
            )
    return "text"


def _infer_base(
    pairs: list[tuple[QuestionDraft, _Interpretations]], convention: AnswerConvention
) -> int:
    """Whether numbered answers count from 0 or from 1."""
    numbers = [
        (meaning.number, len(draft.choices))
        for draft, meaning in pairs
        if meaning.number is not None
    ]
    zeros = sum(number == 0 for number, _ in numbers)
    tops = sum(number == choices for number, choices in numbers)
    stated = stated_base(convention.heading)
    if stated is not None and not (zeros if stated else tops):
        return stated
    if tops > _CLEAR_MAJORITY * zeros and stated != 0:
        return 1
    if zeros and not tops and 20 * zeros >= len(numbers) and stated != 1:
        return 0
    if not zeros and stated is None:
        # Only the headings can decide, and they may disagree: `option 1` beside `index`.
        heading = squash(convention.heading)
        bases = {convention.numbered_from} - {None}
        bases |= {1} if re.search("number|position", heading) else set()
        bases |= {0} if re.search("index|idx", heading) else set()
        if bases == {1} or (bases == {0} and len(numbers) < _ENOUGH_TO_EXPECT_A_ZERO):
            return int(bases == {1})
    raise NeedsMapping(
        "The answers are ambiguous, as their numbers may count from 0 or from 1;"
        " say which with --answers from-0 or --answers from-1."
    )


def _settle(draft: QuestionDraft, meaning: _Interpretations, style: str, base: int) -> None:
    text, letter, number = meaning
    place = None if number is None else number - base
    if style == "from-1" or style == "from-0":
        meant = {place if _NUMBER.fullmatch(draft.answer) else letter if text is None else text}
    elif style == "letter":
        meant = {letter if _LETTER.fullmatch(draft.answer) else text}
    elif style == "text":
        # Among choices that are letters themselves, a stray letter is more likely a mistake.
        meant = {text if text is not None or any(map(_LETTER.fullmatch, draft.choices)) else letter}
    else:
        meant = {text, letter, None if text is None and _has_figures(draft) else place}
    found = [at for at in meant if at is not None]
    if len(found) > 1:
        draft.fault = f"the answer {draft.answer} may be a choice's text or its place"
    elif text is None and sum(map(bool, draft.choices)) < 2:
        draft.fault = f"the answer {draft.answer[:60]} names a choice, and it has only one"
    elif found and 0 <= found[0] < len(draft.choices) and draft.choices[found[0]]:
        draft.answer = draft.choices[found[0]]
        draft.wrong = [*draft.wrong, *draft.choices]
    elif _SEVERAL.fullmatch(draft.answer):
        draft.fault = f"it has more than one right answer ({draft.answer})"
    else:
        draft.fault = f'the answer "{draft.answer[:60]}" is not one of its choices'
    draft.choices = ()
