"""One gathered entry as a draft: where its question ends, and which answer is right."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import replace

from catch21_questions.question import fold
from catch21_questions.readers.answers import find_choice
from catch21_questions.readers.draft import QuestionDraft
from catch21_questions.readers.markup import PICTURE
from catch21_questions.readers.rows import split_list
from catch21_questions.readers.typed.entries import POINTER, Entry
from catch21_questions.readers.typed.lines import LETTER_PLACES, ROMAN_PLACES, Token
from catch21_questions.readers.typed.pattern import TOPIC, Pattern
from catch21_questions.readers.wording import (
    MARK_WORDS,
    asks,
    has_question_mark,
    is_clue,
    singled_out,
    unmarked,
)

NO_ANSWER = "no answer was found for it"
UNMARKED = "nothing marks which of its choices is right"

_LETTER_AND_MORE = re.compile(
    r"(?:option |letter |letra )?\(?([^\W\d_])(?:[.):]|\s[-–—(]|$)\s*(.*)", re.I
)
_TRUE_OR_FALSE = {"t": "True", "true": "True", "f": "False", "false": "False"}
_INITIALS = re.compile(r"[A-Z]\. [A-Z]\. ")
_ABOUT_LETTERS = re.compile(r"\b(?:letter|symbol|note|key|grade|initial|abbreviation)\b", re.I)
_MOST_BARE_CHOICES = 10
_LISTS = ("wrong", "accepted")


def question_and_rest(entry: Entry, pattern: Pattern) -> tuple[list[Token], list[Token]]:
    """Parts the question from the unlabelled lines below it."""
    lines = entry.text
    if pattern.opener in ("line", "period") or len(lines) < 2:
        return lines[:1], _spread(lines[1:])
    if entry.choices or "choice" in entry.labelled or "wrong" in entry.labelled:
        return lines, []
    ends = (
        at for at, it in enumerate(lines, 1) if has_question_mark(it.text) or it.text[-1] == ":"
    )
    end = next(ends, 1)
    if lines[end - 1].text[-1] == ":":  # it may introduce a quotation, and then ask
        end = next(ends, end)
    while end < len(lines) and lines[end].text == PICTURE:
        end += 1
    given = entry.labelled.get("answer", [""])[0]
    rest = [each.text for each in lines[end:]]
    if given and len(rest) == 1 and not asks(rest[0]):
        choices = _listed(rest, given)
        if len(choices) > 2 and find_choice(given, choices) is not None:
            return lines[:end], [replace(lines[end], text=each) for each in choices]
    if given and (
        len(rest) < 2 or not (POINTER.fullmatch(given) or find_choice(given, rest) is not None)
    ):
        return lines, []
    return (lines, []) if pattern.keyed and len(rest) < 2 else (lines[:end], _spread(lines[end:]))


def _spread(lines: list[Token]) -> list[Token]:
    """A line of choices with the answer below it, as a line for each."""
    if len(lines) == 2:
        choices = _listed([lines[0].text], lines[1].text)
        if len(choices) > 2 and _names_one(lines[1].text, choices):
            return [*(replace(lines[0], text=each) for each in choices), lines[1]]
    return lines


def with_lines_below(pattern: Pattern, entries: Sequence[Entry]) -> Pattern:
    """Adds what the unlabelled lines below most questions are, and how many."""
    rests = [
        [each.text for each in entry.choices or question_and_rest(entry, pattern)[1]]
        for entry in entries
        if "answer" not in entry.labelled
    ]
    rests = [rest for rest in rests if rest]
    usual = Counter(map(len, rests)).most_common(1)[0][0] if rests else 1
    if usual == 1:
        return replace(pattern, below="answer", usual=1)
    for place in (-1, 0, *range(2, min(usual - 1, _MOST_BARE_CHOICES))):
        if sum(_named_at(rest, place, strict=True) for rest in rests) >= 0.75 * len(rests):
            return replace(pattern, below="named", usual=usual, named_at=place)
    return replace(pattern, below="choices", usual=usual)


def _named_at(lines: list[str], place: int, *, strict: bool = False) -> bool:
    """Whether that line names one of those above it or, if it is the first, below it."""
    others = lines[:place] if place else lines[1:]
    if len(others) < 2 or place >= len(lines):
        return False
    if strict and all(map(POINTER.fullmatch, others)):
        return fold(lines[place]) in map(fold, others)
    return _names_one(lines[place], others)


def _names_one(line: str, choices: list[str]) -> bool:
    return bool(POINTER.fullmatch(line)) or fold(line) in map(fold, choices)


class Drafter:
    """Counts the ways in which answers were found, to tell the person importing."""

    def __init__(self, pattern: Pattern) -> None:
        self._pattern = pattern
        self.ways: Counter[str] = Counter()

    def draft(self, entry: Entry) -> QuestionDraft:
        question, rest = question_and_rest(entry, self._pattern)
        draft = QuestionDraft(f"line {entry.line}", _joined(question))
        draft.details = {"category": entry.category} if entry.category else {}
        if self._pattern.topic_first and (topic := TOPIC.match(draft.text)):
            draft.details["category"], draft.text = topic[1], draft.text[topic.end() :]
        for role, values in entry.labelled.items():
            if role in _LISTS:
                setattr(draft, role, _listed(values))
            elif role not in ("answer", "choice", "ignore"):
                draft.details[role] = " ".join(values)
        given = [each for each in entry.labelled.get("answer", ()) if each]
        choices, after = entry.choices or rest, entry.after
        if len(choices) < 2 and "choice" in entry.labelled:
            texts = _listed(entry.labelled["choice"], given[0] if given else "")
            choices = [Token("text", text, question[0].line, text) for text in texts if question]
        if given:
            self._take_labelled(draft, given, choices)
        elif len(choices) > 1 and after and _points(after[0], choices):
            self._take_labelled(draft, [after.pop(0).whole], choices, "the line below the choices")
        elif choices:
            self._take_unlabelled(draft, choices, listed="choice" in entry.labelled)
        else:
            draft.fault = NO_ANSWER
        if remarks := [each.text for each in after]:
            draft.details["note"] = " ".join([draft.details.get("note", ""), *remarks])
        return draft

    def take_from_key(self, draft: QuestionDraft, answer: str) -> None:
        if answer.startswith(draft.text[:200]):  # the key repeats the question
            answer = answer[len(draft.text) :].lstrip(" \t-–—:=")
        draft.fault = None
        self._set_answer(draft, answer, "the list of answers")
        if draft.choices and not _names_one(draft.answer, [*draft.choices]):
            draft.fault = f'the answer "{answer[:60]}" is not just one of its choices'

    def _take_labelled(
        self,
        draft: QuestionDraft,
        given: list[str],
        choices: list[Token],
        way: str = "the line labelled as the answer",
    ) -> None:
        if len(choices) == 1:
            draft.text, choices = f"{draft.text}\n{choices[0].whole}", []
        texts, marks = _plain_choices(choices)
        places, mark = singled_out(marks)
        # With the answer given, a star is more likely part of a choice, as in `char*`.
        as_typed = mark is not None and mark.name == "STAR" and len(places) > 1
        draft.choices = [each.text for each in choices] if as_typed else texts
        draft.labels = _letters(choices)
        self._set_answer(draft, given[0], way)
        if len(set(given)) > 1:
            draft.fault = "it has more than one answer line; a question may have lost its label"
        elif (
            choices and choices[0].kind != "text" and not _names_one(draft.answer, [*draft.choices])
        ):
            draft.fault = f'the answer "{given[0][:60]}" is not just one of its choices'
        elif len(places) == 1 and mark is not None and mark.name in ("TICK", "STAR"):
            named = find_choice(draft.answer, texts)
            if draft.answer.lower() in draft.labels:
                named = draft.labels.index(draft.answer.lower())
            if named not in (None, places[0]):
                draft.fault = f"its answer is not the choice that is {MARK_WORDS[mark]}"
            elif any(draft.answer == each.text for each in choices):
                draft.choices = [each.text for each in choices]

    def _set_answer(self, draft: QuestionDraft, answer: str, way: str) -> None:
        self.ways[way] += 1
        draft.answer = answer
        if not draft.choices:
            if found := re.fullmatch(r"([^#]*)#([^#]+)#([^#]*)", answer):  # `Jane #Austen#`
                draft.answer, draft.accepted = "".join(found.groups()), [found[2], *draft.accepted]
            elif len(answer) > 1 or _is_true_or_false(draft.text):
                draft.answer = _TRUE_OR_FALSE.get(answer.lower(), answer)
        elif find_choice(answer, draft.choices) is None:
            draft.answer = _choice_named(unmarked(answer)[0], draft)

    def _take_unlabelled(self, draft: QuestionDraft, lines: list[Token], *, listed: bool) -> None:
        pattern = self._pattern
        texts, marks = _plain_choices(lines)
        places, mark = singled_out(marks)
        several = (listed or lines[0].kind == "choice") and len(lines) > 1
        place = pattern.named_at
        if pattern.below == "named" and _named_at([each.text for each in lines], place):
            draft.choices = texts[:place] if place else texts[1:]
            if place > 0:
                draft.details["note"] = " ".join(each.text for each in lines[place + 1 :])
            self._set_answer(draft, texts[place], "the line that names a choice")
        elif mark is not None and (pattern.usual > 1 or several):
            self.ways[f"the choice that is {MARK_WORDS[mark]}"] += 1
            draft.answer, draft.wrong = texts[places[0]], [*draft.wrong, *texts]
            if len(places) > 1:
                draft.fault = "it has more than one right answer"
        elif several or pattern.below != "answer" or (pattern.keyed and len(lines) > 1):
            draft.choices, draft.labels, draft.fault = texts, _letters(lines), UNMARKED
        elif len(lines) > 1 and pattern.separator not in ("`", "*"):
            draft.fault = f"it has {len(lines)} lines or parts where the others have one answer"
        else:
            # Files for chat bots list other spellings after the answer.
            draft.accepted = [*(each.text for each in lines[1:]), *draft.accepted]
            way = "what follows it on its line" if pattern.separator else "the line below it"
            whole = _undressed(lines[0].whole)
            whole = whole if _INITIALS.match(whole) else _undressed(lines[0].text)
            self._set_answer(draft, whole, way)
            if asks(whole) and not asks(draft.text) and pattern.opener == "period":
                draft.fault = "its answer reads like a question, as when a line is missing above"


def _undressed(answer: str) -> str:
    """Lima, of `= Lima` and `(Lima)`. Brackets stay around what may be mathematics."""
    bracketed = re.fullmatch(r"[(\[]((?:[^\W\d]{2}[^()\[\]]*+)|[\w .]++)[)\]]", answer)
    return bracketed[1] if bracketed else answer.removeprefix("= ")


def _is_true_or_false(text: str) -> bool:
    """Whether T or F would be a verdict on it, and not a letter that it asks for."""
    asks_for_letter = asks(text) or is_clue(text) or _ABOUT_LETTERS.search(text)
    return "true or false" in text.lower() or (text.endswith(".") and not asks_for_letter)


def _joined(lines: list[Token]) -> str:
    """A sentence that was wrapped is one line again."""
    text = (lines[0].text.lstrip("? ") or "?") if lines else ""
    for each in lines[1:]:
        wrapped = not (each.gap or each.line.code) and (text[-1].isalnum() or text[-1] == ",")
        text += f"{' ' if wrapped or each.text == PICTURE else chr(10)}{each.text}"
    return text


def _listed(values: list[str], answer: str = "") -> list[str]:
    if len(values) > 1:
        return [each for each in values if each]
    if " / " in values[0] and " / " not in answer:
        return [each.strip() for each in values[0].split(" / ")]
    return split_list(re.sub(r"\A\[([^\"'].*)\]\Z", r"\1", values[0]), answer)


def _plain_choices(choices: list[Token]) -> tuple[list[str], list[int]]:
    texts, marks = [], []
    for each in choices:
        text, typed = unmarked(each.text)
        texts.append(text)
        marks.append(typed | each.marks | each.emphasis(text))
    return texts, marks


def _letters(choices: list[Token]) -> Sequence[str]:
    """Their letters, if they are out of order, as when they are set in two columns."""
    if any(each.kind != "choice" for each in choices):
        return ()
    places = [each.place for each in choices]
    return () if places == list(range(len(places))) else [chr(ord("a") + at) for at in places]


def _points(line: Token, choices: list[Token]) -> bool:
    texts = [each.text for each in choices]
    return bool(POINTER.fullmatch(line.whole)) or find_choice(line.text, texts) is not None


def _choice_named(answer: str, draft: QuestionDraft) -> str:
    """`b) Lima`, `B (Lima)` and `B. It is on the coast` all give the letter alone."""
    if find_choice(answer.rstrip("."), draft.choices) is not None:
        return answer.rstrip(".")
    if answer.lower().strip("().") in ROMAN_PLACES:
        return "ABCDEF"[ROMAN_PLACES[answer.lower().strip("().")]]
    explained = re.match(r"(.{2,200}?)(?: \(| [-–—] |[.,;:] )", answer)  # `Lima (on the coast)`
    if explained and find_choice(explained[1], draft.choices) is not None:
        others = (each for each in draft.choices if fold(each) != fold(explained[1]))
        return answer if any(each in answer for each in others) else explained[1]
    numbered = re.fullmatch(r"\(?(\d)[.)]\s+(.+)", answer)
    if numbered and find_choice(numbered[2], draft.choices) == int(numbered[1]) - 1:
        return numbered[2]
    found = _LETTER_AND_MORE.fullmatch(answer)
    if not found or found[1].lower() not in LETTER_PLACES:
        return answer
    letter = chr(ord("a") + LETTER_PLACES[found[1].lower()])
    place = draft.labels.index(letter) if letter in draft.labels else ord(letter) - ord("a")
    named = find_choice(found[2].strip("().") or "\0", draft.choices)
    if named not in (None, place) or re.match(r"(?:,|and|&)? ?[A-Ha-h]\b[.)]?$", found[2]):
        return answer
    # The file's own letters are certain, even among choices that are letters themselves.
    return draft.choices[place] if place < len(draft.choices) and found[2] else letter.upper()
