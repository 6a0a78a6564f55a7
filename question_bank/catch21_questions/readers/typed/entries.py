"""Gathers the lines that belong to each question, following a pattern."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field, replace

from catch21_questions.readers.typed.lines import Token, unlettered
from catch21_questions.readers.typed.pattern import Pattern, split_line
from catch21_questions.readers.wording import asks, has_question_mark

POINTER = re.compile(r"\(?(?:[A-Ha-h]|\d)[.)]?")
_KEY_ITEM = re.compile(r"[\s,;|]+(\d{1,4})\s?(?:[.):=]|[-–—])\s*(?=\S)")
_BARE_KEY = re.compile(r"(?:\d{1,4}\s?[-–.):=]?\s?[A-Ha-h]\b[\s,;|]*+)++")
_BRACKETED = re.compile(r"[\[(]([^\[\]()]{2,60})[\])]")
_MOST_LINES = 200
_ONE_LINE_ROLES = ("category", "difficulty", "source", "licence", "media", "ignore")


@dataclass(slots=True)
class Entry:
    line: int
    category: str
    number: int | None = None
    text: list[Token] = field(default_factory=list)  # the question, and unlabelled lines below it
    choices: list[Token] = field(default_factory=list)
    labelled: dict[str, list[str]] = field(default_factory=dict)  # by role
    after: list[Token] = field(default_factory=list)  # unlabelled lines below choices or a label
    open_role: str = ""  # of the label that the next line may carry on

    @property
    def closed(self) -> bool:
        """Whether the question's own text has ended."""
        return bool(self.choices) or "answer" in self.labelled or "choice" in self.labelled


@dataclass(slots=True)
class KeyItem:
    """One answer from a list of them."""

    number: int
    text: str
    line: int


def is_title(token: Token) -> bool:
    text = token.text
    return token.gap > 0 and text.count(" ") < 6 and not text.endswith((".", "?", "？", "!"))


class Gatherer:
    def __init__(self, pattern: Pattern) -> None:
        self._pattern = pattern
        self._entry: Entry | None = None
        self._done: list[Entry | KeyItem] = []
        self._pending: dict[str, list[str]] = {}  # labels that stood above their question
        self._category = ""
        self._unanswered: Counter[int] = Counter()  # the numbers that a key may yet answer
        self._in_key = False
        self._last_in_key = 0
        self._bare_questions = 0  # with no number, and nothing below them
        self._last_letter = -1
        self.unnumbered_key: list[Token] | None = None
        self.left_out: list[Token] = []  # lines that belong to no question

    def gather(self, tokens: Iterable[Token]) -> Iterator[Entry | KeyItem]:
        for token in tokens:
            if self.unnumbered_key is not None:
                self.unnumbered_key.append(token)
            elif not (self._in_key and self._take_key_line(token)):
                self._take(token)
            if self._done:
                yield from self._done
                self._done.clear()
        self._close()
        yield from self._done

    def _take(self, token: Token) -> None:
        entry = self._entry
        if entry and entry.choices and token.kind == "choice" and not token.place:
            self._move_statements_up(entry)
        if token.kind == "choice" and not self._is_in_sequence(token):
            token = unlettered(token)
        if token.line.number < self._pattern.first_line:
            self.left_out.append(token)
        elif token.kind == "key":
            self._take_key_heading(token)
        elif entry and self._is_choice(token, entry):
            entry.choices.append(token)
            self._last_letter = token.place if token.kind == "choice" else -1
            entry.open_role = ""
        elif self._starts_unheaded_key(token):
            self._close()
            self._in_key = True
            self._take_key_line(token)
        elif self._opens(token):
            self._open(token)
        elif token.kind == "heading" and not (entry and self._awaits_text(entry)):
            self._close()
            self._category = token.text
        elif token.kind == "label" and token.role != "question":
            self._take_label(token)
        elif entry:
            self._take_text(token if token.kind == "text" else _as_text(token), entry)
        else:
            self.left_out.append(token)

    def _opens(self, token: Token) -> bool:
        opener, entry = self._pattern.opener, self._entry
        if token.kind == "label":
            return token.role == "question" and not (entry and self._awaits_text(entry, token))
        if opener in ("label", "number"):
            if token.kind == "number" and opener == "number":
                return not self._is_figure(token)
            # One that has lost its label or number would otherwise take the answer above it.
            answered = entry is not None and entry.closed and not self._awaits_text(entry)
            return answered and token.kind in ("text", "number") and token.text.endswith("?")
        if opener == "heading" or token.kind == "heading":
            return token.line.heading and (token.kind != "heading" or self._heading_asks(token))
        if entry is None:
            return opener != "period" or asks(token.text) or token.text.count(" ") > 1
        if self._awaits_text(entry):
            return False
        if opener == "paragraph":
            return token.gap >= self._pattern.size and token.kind != "choice"
        if opener == "period":
            return len(entry.text) >= self._pattern.size
        return opener == "line" or self._asks_anew(token, entry)

    def _heading_asks(self, token: Token) -> bool:
        """Among headings that are questions, the others are told by having nothing below them."""
        return self._pattern.opener == "heading" or has_question_mark(token.text)

    def _asks_anew(self, token: Token, entry: Entry) -> bool:
        if not entry.text:
            return asks(token.text)
        if not entry.closed:
            if has_question_mark(entry.text[-1].text) and not token.gap and token.kind == "bullet":
                return token.style == entry.text[0].style and asks(token.text)
            if any(has_question_mark(each.text) for each in entry.text):
                return asks(token.text)
            if len(entry.text) > 1 and asks(entry.text[0].text):
                return asks(token.text)
            return token.gap > 0 and (asks(token.text) or not asks(entry.text[0].text))
        if entry.open_role and not token.gap and not asks(token.text):
            return not (_carries_on(token) or entry.open_role in ("note", "choice", "wrong"))
        return asks(token.text) or not (_carries_on(token) or _names_a_choice(token, entry))

    def _is_figure(self, token: Token) -> bool:
        """An answer such as `1969.` is no question's number."""
        last = self._entry.number if self._entry else None
        return not token.text and last is not None and token.place not in (1, last + 1)

    def _awaits_text(self, entry: Entry, token: Token | None = None) -> bool:
        """Whether a label or a number so far stands alone, with its text still to come."""
        if entry.open_role and token is None:
            return entry.open_role == "answer" and not any(entry.labelled["answer"])
        return not entry.text and not entry.closed

    def _move_statements_up(self, entry: Entry) -> None:
        """A list that stands above lettered choices is part of the question."""
        if not entry.labelled and (
            entry.choices[0].kind != "choice" or entry.choices[0].whole[0] == "i"
        ):
            statements = [
                replace(each, kind="text", text=each.whole, gap=1) for each in entry.choices
            ]
            entry.text += [*statements, *entry.after]
            entry.choices, entry.after = [], []

    def _is_in_sequence(self, token: Token) -> bool:
        choices = self._entry.choices if self._entry else []
        if choices:
            return choices[-1].kind == "choice" and token.place < choices[0].place + 10
        # Word often letters on from the question above.
        return token.place in (0, self._last_letter + 1)

    def _is_choice(self, token: Token, entry: Entry) -> bool:
        if self._pattern.opener in ("line", "period") or not entry.text:
            return False
        choices = entry.choices
        last = choices[-1] if choices else None
        if "answer" in entry.labelled and (entry.after or (last and token.place == 0)):
            return False
        if token.kind == "choice":
            return last is None or (
                last.kind == "choice" and all(token.place != each.place for each in choices)
            )
        if token.kind == "bullet":
            if entry.open_role not in ("", "choice") and not any(entry.labelled[entry.open_role]):
                return False
            if token.gap and token.text.endswith("?") and not asks(entry.text[-1].text):
                return False
            as_question = entry.text[0].kind == "bullet" and _indent(token) <= _indent(
                entry.text[0]
            )
            return not (as_question and asks(token.text)) and (
                last is None or last.kind == "bullet"
            )
        if token.kind != "number" or not self._pattern.numbered_choices:
            return False
        if last is None:
            return token.place == 1 and not has_question_mark(token.text)
        follows = token.place == last.place + 1 and token.style == last.style
        evenly = len(choices) == 1 or token.gap <= last.gap
        return follows and evenly and not has_question_mark(token.text) and not entry.open_role

    def _open(self, token: Token) -> None:
        if self._entry is None and not self._category and self.left_out:
            above = self.left_out[-1]
            near = above.kind == "text" and 0 < token.line.number - above.line.number < 3
            if near and above.text.count(" ") < 3 and above.text[-1] not in ".!?":
                self._category = self.left_out.pop().text.rstrip(":")
        self._close(round_ends=token.kind == "number" and token.place == 1)
        entry = self._entry = Entry(token.line.number, self._category, labelled=self._pending)
        self._pending = {}
        if token.kind in ("number", "label") and self._pattern.opener in (
            "label",
            "number",
            "line",
            "heading",
        ):
            entry.number = token.place or None
        elif token.kind in ("number", "choice"):
            token = _as_text(token)
        if token.kind in ("number", "label") and (topic := _BRACKETED.fullmatch(token.text)):
            entry.category = topic[1]
        elif self._pattern.separator:
            parts = split_line(token, self._pattern.separator)
            entry.text = [replace(token, text=part, gap=0, style="inline") for part in parts]
        elif token.text:
            entry.text.append(token)

    def _close(self, *, round_ends: bool = False) -> None:
        entry, self._entry = self._entry, None
        if entry is None:
            return
        if not (entry.text or entry.choices or entry.labelled or entry.number):
            return  # a title, such as `Questions`
        alone = len(entry.text) == 1 and not entry.closed and entry.number is None
        if alone and not asks(entry.text[0].text) and entry.text[0].kind != "label":
            title = entry.text[0]
            if title.line.heading or (
                title.text.count(" ") < 4 and not title.text.endswith((".", "!"))
            ):
                self._category = title.text.rstrip(":")
            else:
                self.left_out.append(title)
            return
        self._bare_questions += alone
        extra = self._pattern.below == "answer" and len(entry.text) == self._pattern.usual + 2
        loose = entry.after if entry.closed else entry.text if extra else []
        if round_ends and loose and (entry.number or 0) > 1:
            loose[-1] = replace(loose[-1], gap=max(loose[-1].gap, 1))  # it may name the next round
        titled = loose and is_title(loose[-1]) and not _names_a_choice(loose[-1], entry)
        if titled and (entry.closed or not loose[-2].gap or loose[-1].gap > loose[-2].gap):
            self._category = loose.pop().text.rstrip(":")
        if entry.number is not None and "answer" not in entry.labelled:
            self._unanswered[entry.number] += 1
        self._done.append(entry)

    def _take_label(self, token: Token) -> None:
        entry, role = self._entry, token.role
        complete = entry is not None and (entry.closed or len(entry.text) > 1)
        above = role in self._pattern.leading or (role == "category" and token.gap > 0)
        if entry is None or (above and complete) or (above and role == "answer" and entry.text):
            self._close()
            if role == "category":
                self._category = token.text
            elif role in self._pattern.leading:
                self._pending[role] = [token.text]
            else:
                self.left_out.append(token)
        elif (
            token.style == "numbered"
            and token.place == len(entry.choices) + 1
            and self._pattern.numbered_choices
        ):
            entry.choices.append(token)  # `Answer 1:`, `Answer 2:`
        elif token.text or role not in entry.labelled:
            entry.labelled.setdefault(role, []).append(token.text)
            entry.open_role = "" if role in _ONE_LINE_ROLES and token.text else role

    def _take_text(self, token: Token, entry: Entry) -> None:
        values = entry.labelled.get(entry.open_role, [])
        if len(entry.text) + len(entry.after) + len(values) > _MOST_LINES:
            self.left_out.append(token)
        elif entry.open_role in ("choice", "wrong", "accepted") and not values[0]:
            values.append(token.text)
        elif values and not values[-1]:
            values[-1] = token.text
        elif values and not token.gap and (_carries_on(token) or entry.open_role == "note"):
            values[-1] += f" {token.text}"
        elif (
            entry.choices
            and not values
            and _carries_on(token)
            and not _names_a_choice(token, entry)
        ):
            last = entry.choices[-1]
            entry.choices[-1] = replace(last, text=f"{last.text} {token.text}")
        else:
            (entry.after if entry.closed else entry.text).append(token)
            entry.open_role = ""

    def _take_key_heading(self, token: Token) -> None:
        entry = self._entry
        if entry and not self._pattern.keyed:  # `Answers:` above one question's choices
            self._take_label(replace(token, kind="label", role="choice", text=""))
        else:
            self._close()
            self._in_key = bool(self._unanswered)
            if not self._in_key and self._bare_questions > 2:
                self.unnumbered_key = []

    def _starts_unheaded_key(self, token: Token) -> bool:
        """The numbers start again, over lines that ask nothing."""
        entry = self._entry
        numbered = token.kind == "number" or (token.role == "answer" and token.place > 0)
        if not numbered or not entry or not self._unanswered or not entry.text:
            return False
        open_ended = "answer" not in entry.labelled and len(entry.text) == 1
        again = token.place == next(iter(self._unanswered)) and token.place < (entry.number or 0)
        short = not asks(token.text) and 0 < len(token.text) < 30
        return open_ended and again and short and asks(entry.text[0].text) and token.gap > 0

    def _take_key_line(self, token: Token) -> bool:
        """False when the key is over."""
        text, line = token.text, token.line.number
        if _BARE_KEY.fullmatch(token.whole):
            items = re.findall(r"(\d+)\W*([A-Ha-h])", token.whole)
        elif token.kind == "number" or (token.kind == "label" and token.place):
            items, number, start = [], token.place, 0
            for found in _KEY_ITEM.finditer(text):
                if int(found[1]) == number + 1 and token.style.strip() in found[0]:
                    items.append((number, text[start : found.start()]))
                    number, start = number + 1, found.end()
            items.append((number, text[start:]))
        else:
            if token.kind == "heading":
                self._category = text
            elif token.kind != "key":
                self.left_out.append(token)
            return True
        first = int(items[0][0])
        # A title may end in a question mark, but the next round does not count on from its key.
        asking = text.endswith("?") and not 1 < first == self._last_in_key + 1
        self._last_in_key = int(items[-1][0])
        if not self._unanswered[first] or asking:
            self._in_key = False
            self._unanswered.clear()
            return False
        for typed, answer in items:
            self._unanswered[int(typed)] -= 1
            self._done.append(KeyItem(int(typed), answer, line))
        return True


def _as_text(token: Token) -> Token:
    return replace(token, kind="text", text=token.text if token.kind == "bullet" else token.whole)


def _indent(token: Token) -> int:
    return len(token.line.text) - len(token.line.text.lstrip())


def _carries_on(token: Token) -> bool:
    """Whether a line is the rest of the one above, which was too long."""
    return not token.gap and token.kind == "text" and token.text[0].islower() and " " in token.text


def _names_a_choice(token: Token, entry: Entry) -> bool:
    if "answer" in entry.labelled or not entry.choices:
        return False
    named = (token.text.lower() == each.text.lower() for each in entry.choices)
    return bool(POINTER.fullmatch(token.whole)) or any(named)
