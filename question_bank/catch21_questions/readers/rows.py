"""The rows below a sheet's header, as drafts."""

import ast
import re
from collections import Counter
from collections.abc import Sequence

from catch21_questions.readers.draft import QuestionDraft
from catch21_questions.readers.headings import heading_of, squash
from catch21_questions.readers.layout import SheetLayout
from catch21_questions.readers.marked_columns import marked_choices
from catch21_questions.spreadsheets.sheets import Rows, fault_in

_TYPED_ANSWER = re.compile("fillintheblanks?|typing|typeanswer")
_NO_RIGHT_ANSWER = re.compile("poll|survey|draw|wordcloud")
_LIST_COMMA = re.compile(r",(?!\s*(?:Jr|Sr|Inc|Ltd|D\.C)\b)")
_TEMPLATE_INSTRUCTION = "textofthequestion"
_TOTALS = ("total", "sum", "grandtotal")
_NOT_DETAILS = ("question", "answer", "choice", "wrong", "accepted", "verdict")


class RowReader:
    """Turns the rows below a header into drafts."""

    def __init__(self, rows: Rows, layout: SheetLayout, from_workbook: bool) -> None:
        self._rows, self._layout, self._from_workbook = rows, layout, from_workbook
        roles = {role: columns for role, columns in layout.roles.items() if columns}
        self._question = roles["question"][0]
        self._answer = None if layout.marked else roles["answer"][0]
        self._details = {role: at[0] for role, at in roles.items() if role not in _NOT_DETAILS}
        self._content = [at for role in _NOT_DETAILS for at in roles.get(role, ())]
        self._labels = [layout.title(at) for at in roles.get("choice", ())]
        self._width = max(max(columns) for columns in roles.values()) + 1
        self._lists = {
            role: columns[0]
            for role, columns in roles.items()
            if len(columns) == 1 and heading_of(layout.title(columns[0])).listed
        }
        self._spilling_role, self._widest = self._find_spilling_role()

    def drafts(self, place: str) -> list[QuestionDraft]:
        drafts = []
        titles = self._layout.titles
        for index in range(self._layout.first_row, len(self._rows)):
            row = self._rows[index]
            if any(row) and row != titles and (draft := self._draft(row, f"{place} {index + 1}")):
                drafts.append(draft)
        if drafts and squash(drafts[0].text).startswith(_TEMPLATE_INSTRUCTION):
            del drafts[0]
        if drafts and squash(drafts[-1].text) in _TOTALS and drafts[-1].answer[:1].isdigit():
            drafts[-1].fault = "it is a total, not a question"
        return drafts

    def _find_spilling_role(self) -> tuple[str | None, int]:
        """A last heading such as `wrong answers` may stand over several columns."""
        headed = max((at + 1 for at, title in enumerate(self._layout.titles) if title), default=0)
        body = self._rows[self._layout.first_row :]
        widths = Counter(_filled_width(row) for row in body if any(row))
        usual = max(widths, key=lambda width: (widths[width], -width), default=0)
        spill = next((role for role, at in self._lists.items() if at == headed - 1), None)
        if spill and max(widths, default=0) > headed:
            return spill, max(usual, headed + (3 if spill == "choice" else 2))
        if not self._layout.titles:
            return None, max(usual, self._width)
        return None, max(len(self._layout.titles), self._width)

    def _draft(self, row: list[str], where: str) -> QuestionDraft | None:
        if len(row) == 1 and (fault := fault_in(row)):
            return QuestionDraft(where, fault=fault)
        cells = row + [""] * (self._width - len(row))
        content = [cells[at] for at in self._content]
        if not any(content):
            return None  # a template's numbered but empty row
        draft = QuestionDraft(
            where, cells[self._question], self._answer_in(cells), fault=fault_in(content)
        )
        draft.choices, draft.labels = self._values("choice", cells), self._labels
        draft.wrong = self._values("wrong", cells)
        if self._answer is None:
            _take_marked(draft, self._values("verdict", cells))
        draft.accepted = self._values("accepted", cells)
        draft.details = {role: cells[at] for role, at in self._details.items()}
        draft.fault = draft.fault or self._misaligned(cells)
        if kind := draft.details.pop("type", ""):
            _apply_type(draft, squash(kind))
        return draft

    def _answer_in(self, cells: list[str]) -> str:
        return "" if self._answer is None else cells[self._answer]

    def _values(self, role: str, cells: list[str]) -> Sequence[str]:
        columns = self._layout.roles.get(role, [])
        if role == self._spilling_role:
            return cells[columns[0] : _filled_width(cells)]
        if role in self._lists:
            return split_list(cells[columns[0]], self._answer_in(cells))
        return [cells[at] for at in columns] if columns else ()

    def _misaligned(self, cells: list[str]) -> str | None:
        """An unquoted separator inside a cell pushes the rest of its row along."""
        text, after = cells[self._question], "".join(cells[self._question + 1 : self._question + 2])
        wide = len(cells) > self._widest and not self._from_workbook
        if after.endswith("?") and text[-1:].isalnum() and (wide or after[0].islower()):
            return "the question seems cut in two by a separator; put it in quotes"
        if self._from_workbook or not any(cells[self._widest :]):
            return None
        return "it has more cells than there are columns, as when a separator is not in quotes"


def _filled_width(row: list[str]) -> int:
    width = len(row)
    while width and not row[width - 1]:
        width -= 1
    return width


def _take_marked(draft: QuestionDraft, verdicts: Sequence[str]) -> None:
    choices, right = marked_choices(list(draft.choices), verdicts)
    draft.choices, draft.wrong = (), [*draft.wrong, *choices]
    if len(right) == 1:
        draft.answer = choices[right[0]]
    elif draft.text:
        many = "it has more than one right answer"
        draft.fault = draft.fault or (many if right else "none of its choices is marked as right")


def _apply_type(draft: QuestionDraft, kind: str) -> None:
    if _NO_RIGHT_ANSWER.fullmatch(kind):
        draft.fault = "it is of a type that has no right answer"
    elif _TYPED_ANSWER.fullmatch(kind):
        # Here the options are the spellings that count as right.
        spellings = [choice for choice in draft.choices if choice]
        if spellings and (not draft.answer or re.fullmatch(r"\d(,\s*\d)*", draft.answer)):
            draft.answer, draft.accepted, draft.choices = spellings[0], spellings[1:], ()


def split_list(cell: str, answer: str = "") -> list[str]:
    """Split a cell into values. A comma separates them only if `answer` contains none."""
    if cell.startswith(('["', "['")) and cell.endswith("]") and len(cell) < 10_000:
        try:
            return [str(each).strip() for each in ast.literal_eval(cell)]
        except (ValueError, SyntaxError, TypeError, RecursionError):
            pass
    if re.match(r"(?i)\(?a[.)]\s", cell):
        lettered = re.split(r"(?i)(?<![\s,;|])[\s,;|]+(?=\(?[b-h][.)]\s)", cell)
        initials = "".join(each.lstrip("(")[0] for each in lettered).lower()
        if len(lettered) > 1 and "abcdefgh".startswith(initials):
            return lettered
    separator = next((each for each in "|\n;" if each in cell), None)
    if separator is None and "," not in answer and not re.search(r"\d,\d{3}\b", cell):
        separator = ","
    if separator == ",":
        return [each.strip() for each in _LIST_COMMA.split(cell)]
    return [each.strip() for each in cell.split(separator)] if separator else [cell]
