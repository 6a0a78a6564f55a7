"""Notices a file whose questions and answers have changed places, as in archives of clues."""

import re

from catch21_questions.readers.draft import EXPORT_MARKS, QuestionDraft
from catch21_questions.readers.wording import asks, is_clue

_SAMPLE = 500
_RESPONSE = re.compile(r"(?:what|who|where)(?: is| are| was| were|['’]s) (.{1,60}?)\??", re.I)


def settle_sides(drafts: list[QuestionDraft], swap: bool | None) -> list[str]:
    """Swap them if `swap` says so or, when it is None, if the wording does. Returns notes."""
    sample = [each for each in drafts[:_SAMPLE] if each.text and each.answer and not each.fault]
    if swap is False or not sample:
        return []
    if swap is None and sample[0].details.keys() >= EXPORT_MARKS:
        return []

    def share(count: int) -> float:
        return count / len(sample)

    clues = share(sum(is_clue(each.answer) for each in sample))
    responses = clues > 0.5 and share(sum(map(_responds_to_clue, sample))) > 0.8
    asking = share(sum(asks(each.text) or is_clue(each.text) for each in sample))
    lopsided = share(sum(_words(each.answer) >= max(2 * _words(each.text), 5) for each in sample))
    if swap is None:
        if asking > 0.25 and not responses:
            return []
        plain = share(sum(asks(each.answer) for each in sample)) > 0.6
        # Long wrong choices beside a long answer show that it is an answer.
        if any(_words(wrong) > 3 for each in sample for wrong in each.wrong):
            return []
        if not (plain or responses or (lopsided >= 0.6 and clues >= 0.25 and len(sample) > 1)):
            doubt = (
                "The answers are much longer than the questions. If they are swapped, say --swap."
            )
            return [doubt] if lopsided >= 0.6 else []
    for draft in drafts:
        response = _RESPONSE.fullmatch(draft.text) if responses else None
        draft.wrong = [each for each in draft.wrong if each != draft.answer]
        draft.text, draft.answer = draft.answer, response[1] if response else draft.text
    if swap:
        return []
    return [
        "The questions and answers looked swapped, so they were read the other way round."
        " To keep them as they are, say --no-swap."
    ]


def _responds_to_clue(draft: QuestionDraft) -> bool:
    """Like "What is Saturn?" beside "This planet has rings", and unlike a definition."""
    return bool(_RESPONSE.fullmatch(draft.text)) and not draft.answer.lower().startswith(
        ("this is ", "these are ", "it is ", "a ", "an ")
    )


def _words(text: str) -> int:
    return text.count(" ") + 1
