"""Reads typed questions with the pattern that explains the start of the file best."""

from collections import Counter, deque
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field, replace
from itertools import chain, islice

from catch21_questions.errors import BankError, NeedsMapping
from catch21_questions.readers.answers import AnswerConvention, settle_answers
from catch21_questions.readers.draft import FileDrafts, ImportHints, QuestionDraft
from catch21_questions.readers.numbering import drop_numbering
from catch21_questions.readers.typed.drafting import (
    NO_ANSWER,
    UNMARKED,
    Drafter,
    question_and_rest,
    with_lines_below,
)
from catch21_questions.readers.typed.entries import Entry, Gatherer, KeyItem
from catch21_questions.readers.typed.lines import Line, Token, tokens_of
from catch21_questions.readers.typed.pattern import TOPIC, Pattern, candidates, learn_vocabulary
from catch21_questions.readers.wording import asks, has_question_mark, is_clue
from catch21_questions.spreadsheets.sheets import Rows
from catch21_questions.validation import is_difficulty

_SAMPLE_LINES = 1500
_EXPLICIT = ("label", "number", "heading")
_LETTERS = frozenset("ABCDEabcde")
_LONGEST_STRAY_MARK = 3  # characters; text so short is no question
_OPEN = (NO_ANSWER, UNMARKED)


@dataclass
class _Reading:
    pattern: Pattern
    drafts: list[QuestionDraft] = field(default_factory=list)
    ways: list[str] = field(default_factory=list)
    left_out: list[Token] = field(default_factory=list)
    unmatched: int = 0  # the lines of a list of answers that has no numbers, and does not fit


class TypedText:
    """A file's lines, which can be read once, and the pattern that they seem to follow."""

    def __init__(self, lines: Iterable[Line]) -> None:
        rest = iter(lines)
        sample = list(islice(rest, _SAMPLE_LINES))
        self._lines, self._vocabulary = chain(sample, rest), learn_vocabulary(sample)
        tokens = list(tokens_of(sample, self._vocabulary))
        trials = [_read(tokens, _completed(each, tokens)) for each in candidates(tokens)]
        best = max(trials, key=_score)
        self.pattern = best.pattern if _is_regular(best) else None
        # Labels and lettered choices are surer than the commas that a sentence happens to have.
        marked = sum(each.role == "answer" or each.kind == "choice" for each in tokens)
        self.explicit = self.pattern is not None and marked >= 0.8 * len(best.drafts)

    def read(self, kind: str, hints: ImportHints) -> FileDrafts:
        reading = _read(self._tokens(), self._pattern())
        drafts, pattern = reading.drafts, reading.pattern
        if reading.unmatched:
            raise BankError(
                f"It has {len(drafts):,} questions, but {reading.unmatched:,} lines in its list of"
                " answers; number the questions and the answers, so that they can be matched."
            )
        if 2 * sum(each.fault in _OPEN for each in drafts) > len(drafts) and (
            sum(not each.fault for each in drafts) < 2 or not self.explicit
        ):
            raise _unanswered(drafts)
        if hints.answers != "text":
            _refuse_unlikely_answers(drafts)
        drop_numbering(drafts)
        numbered_from = 1 if pattern.numbered_choices else None
        notes = [
            f"It was read as typed text: {pattern.describe()}, and the answer is"
            f" {', or '.join(reading.ways)}.",
            *_left_out(reading.left_out),
            *settle_answers(drafts, AnswerConvention(hints.answers, "", numbered_from)),
        ]
        return FileDrafts(kind, drafts, notes)

    def rows(self) -> Rows:
        """Each question's lines as the cells of a row, for the user to map."""
        pattern, rows = self._pattern(), []
        for entry in Gatherer(pattern).gather(self._tokens()):
            if isinstance(entry, Entry):
                question, rest = question_and_rest(entry, pattern)
                others = [each.text for each in (*rest, *entry.choices, *entry.after)]
                labelled = [each for values in entry.labelled.values() for each in values if each]
                rows.append([" ".join(each.text for each in question), *others, *labelled])
        return rows

    def _tokens(self) -> Iterator[Token]:
        return tokens_of(self._lines, self._vocabulary)

    def _pattern(self) -> Pattern:
        if self.pattern is None:
            raise _no_layout()
        return self.pattern


def _completed(pattern: Pattern, tokens: list[Token]) -> Pattern:
    """With what a first reading shows of the lines below each question."""
    entries = [each for each in Gatherer(pattern).gather(tokens) if isinstance(each, Entry)]
    titles = 0 if pattern.opener in ("label", "number", "period") else _count_titles(entries)
    first_line = entries[titles].line if titles else 0
    if pattern.opener == "paragraph" and len(entries) > titles + 1:
        # Where paragraphs are far apart, a title may share the first one.
        first, second = entries[titles].text, entries[titles + 1].text
        extra = len(first) - len(second)
        if extra > 0 and second and first[extra].gap and asks(first[extra].text):
            first_line = first[extra].line.number
    topics = sum(bool(TOPIC.match(each.text[0].text)) for each in entries if each.text)
    pattern = replace(
        pattern, first_line=first_line, topic_first=topics > max(0.7 * len(entries), 2)
    )
    return with_lines_below(pattern, entries[titles:])


def _count_titles(entries: list[Entry]) -> int:
    """How many of the first entries are only a title and what stands below it."""
    asking = [any(asks(each.text) for each in entry.text) for entry in entries]
    if sum(asking) < 0.6 * len(entries):
        return 0
    usual = Counter(len(entry.text) for entry in entries).most_common(1)[0][0] if entries else 0
    for count, entry in enumerate(entries[:5]):
        shaped = len(entry.text) == usual and entry.text and entry.text[0].text.count(" ") > 2
        if asking[count] or entry.closed or shaped:
            return count
    return 0


def _read(tokens: Iterable[Token], pattern: Pattern) -> _Reading:
    gatherer, drafter = Gatherer(pattern), Drafter(pattern)
    reading, key = _Reading(pattern), _AnswerKey(drafter)
    for each in gatherer.gather(tokens):
        if isinstance(each, KeyItem):
            key.answer(each)
            continue
        reading.drafts.append(draft := drafter.draft(each))
        if each.number is not None:
            key.expect(each.number, draft)
    listed = gatherer.unnumbered_key or []
    # With no numbers to go by, one line too few would shift every answer after it.
    if len(listed) == len(reading.drafts) and all(it.fault in _OPEN for it in reading.drafts):
        for draft, token in zip(reading.drafts, listed, strict=True):
            drafter.take_from_key(draft, token.text if token.kind == "bullet" else token.whole)
    elif listed:
        reading.unmatched = len(listed)
    reading.ways = [way for way, _ in drafter.ways.most_common(3)]
    reading.left_out = gatherer.left_out
    return reading


class _AnswerKey:
    """Matches a list of answers to its questions, round by round where the numbers start again."""

    def __init__(self, drafter: Drafter) -> None:
        self._drafter = drafter
        self._rounds: deque[dict[int, QuestionDraft]] = deque()
        self._round: dict[int, QuestionDraft] = {}  # the one being answered
        self._last_question: int | None = None
        self._answered: set[int] = set()

    def expect(self, number: int, draft: QuestionDraft) -> None:
        if self._last_question is None or number <= self._last_question or not self._rounds:
            self._rounds.append({})
        self._last_question = number
        if draft.fault in _OPEN:
            self._rounds[-1][number] = draft

    def answer(self, item: KeyItem) -> None:
        if item.number in self._answered or not self._round:
            while self._rounds and not self._rounds[0]:
                self._rounds.popleft()
            self._round = self._rounds.popleft() if self._rounds else {}
            self._answered.clear()
        self._answered.add(item.number)
        if draft := self._round.pop(item.number, None):
            self._drafter.take_from_key(draft, item.text)


def _merit(draft: QuestionDraft, pattern: Pattern) -> float:
    """How much an entry looks like one whole question."""
    sentence = draft.text.count(" ") > 2 or is_clue(draft.text)
    # With no wording to go by, a question is the longer half; or the shorter, in a glossary.
    sentence |= pattern.opener == "period" and len(draft.text) > 2 * len(draft.answer) > 0
    sentence |= pattern.opener == "line" and draft.answer.count(" ") > 3 and not draft.fault
    merit = 1.0 if asks(draft.text) else 0.7 if pattern.opener in _EXPLICIT else 0.4 * sentence
    if draft.wrong or (draft.choices and draft.answer) or draft.answer in ("True", "False"):
        merit = max(merit, 0.6)
    if draft.text.count("?\n") > 1 or any(map(has_question_mark, draft.choices[-1:])):
        merit /= 4
    if has_question_mark(draft.answer) and not (asks(draft.text) and pattern.opener != "period"):
        merit = 0.5 if pattern.opener == "label" else -1
    if draft.fault in _OPEN:
        return merit / 2 if draft.choices else merit / 10 - 0.05
    if draft.fault:
        return merit / 2 if draft.answer else -0.2
    return merit


def _score(reading: _Reading) -> float:
    pattern = reading.pattern
    if pattern.opener == "period" and not _is_regular(reading):
        return -1
    lost = sum(has_question_mark(each.text) for each in reading.left_out)
    # A pattern that the writer spelt out wins over one that finds a little more by its wording.
    bonus = 1.3 if pattern.opener in _EXPLICIT else 1
    return bonus * sum(_merit(each, pattern) for each in reading.drafts) - lost


def _is_regular(reading: _Reading) -> bool:
    drafts, pattern = reading.drafts, reading.pattern
    merits = [_merit(each, pattern) for each in drafts]
    if pattern.opener == "period":
        # Nothing but the count holds it together, so one line out of step disproves it.
        short = all(3 * len(each.answer) < 2 * len(each.text) for each in drafts)
        sound = all(merit > 0 for merit in merits[:-1]) and len(reading.left_out) < 4
        return len(drafts) > 2 and sound and (short or sum(merits) > 0.8 * len(drafts))
    if len(drafts) == 1 and pattern.opener not in _EXPLICIT and not drafts[0].choices:
        labelled = any("labelled" in way for way in reading.ways) or bool(drafts[0].wrong)
        alone = not reading.left_out and drafts[0].where == "line 1" and "\n" not in drafts[0].text
        return labelled or (merits[0] == 1 and alone and len(drafts[0].answer) < 25)
    if drafts and all(each.fault == NO_ANSWER for each in drafts):
        return sum(asks(each.text) for each in drafts) > max(0.7 * len(drafts), 1)
    return 2 * sum(merit >= 0.3 for merit in merits) >= len(drafts) > len(reading.left_out) / 10


def _refuse_unlikely_answers(drafts: list[QuestionDraft]) -> None:
    """In a file with no answers, whatever follows each question would pass for one."""
    answers = [each.answer for each in drafts if not (each.choices or each.wrong)]
    most = max(0.75 * len(drafts), 2)
    add_answers = "put a line such as Answer: Lima below each question"
    if sum(each in _LETTERS for each in answers) > most:
        doubt = (
            "they seem to name choices and none were found;"
            " put each choice on a line of its own, as in a) Lima"
        )
    elif sum(each.count(" / ") > 1 for each in answers) > most:
        doubt = f"each seems to be a list of choices; {add_answers}"
    elif sum(map(is_difficulty, answers)) > most:
        doubt = f"they seem to be difficulties; {add_answers}"
    else:
        return
    raise NeedsMapping(f"The answers are ambiguous, as {doubt}, or say --answers text.")


def _no_layout() -> BankError:
    return BankError(
        "No questions and answers were found in a regular layout; put Q: before each"
        " question and A: before each answer, or set them in a table."
    )


def _unanswered(drafts: list[QuestionDraft]) -> BankError:
    texts = (" ".join(each.text.split()) for each in drafts)
    if not any(asks(text) or len(text) > _LONGEST_STRAY_MARK for text in texts):
        return _no_layout()
    if 2 * sum(each.fault == UNMARKED for each in drafts) < len(drafts):
        return BankError(
            f"It has questions, but no answer was found for most, as in {_first_open(drafts)};"
            " put a line such as Answer: Lima below each, or list them under the heading Answers."
        )
    return NeedsMapping(
        f"The right answer is ambiguous, as nothing marks it among the choices in"
        f" {_first_open(drafts)}; star it or, if it always comes first, say --map question=1"
        f" --map answer=2 --map wrong={_other_places(drafts)}."
    )


def _first_open(drafts: list[QuestionDraft]) -> str:
    return next(each.where for each in drafts if each.fault in _OPEN)


def _other_places(drafts: list[QuestionDraft]) -> str:
    most = min(max(len(each.choices) for each in drafts), 8)
    return ",".join(map(str, range(3, most + 2)))


def _left_out(lines: list[Token]) -> list[str]:
    if not lines:
        return []
    shown = ", ".join(str(each.line.number) for each in lines[:8])
    more = f" and {len(lines) - 8:,} more" if len(lines) > 8 else ""
    return [f"Left out as part of no question: line{'s' * (len(lines) > 1)} {shown}{more}."]
