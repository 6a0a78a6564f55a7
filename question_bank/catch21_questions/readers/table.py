"""Sheets of questions: writers' own, and the Kahoot, Blooket and Quizizz templates."""

import re
from dataclasses import replace

from catch21_questions.errors import BankError, NeedsMapping
from catch21_questions.readers.answers import AnswerConvention, settle_answers
from catch21_questions.readers.draft import FileDrafts, ImportHints, QuestionDraft
from catch21_questions.readers.headings import heading_of, is_marked_choice, squash, stated_base
from catch21_questions.readers.layout import (
    HOW_TO_MAP,
    SheetLayout,
    column_letter,
    find_layout,
    guess_layout,
    longest_sheet,
)
from catch21_questions.readers.numbering import drop_numbering
from catch21_questions.readers.rows import RowReader
from catch21_questions.readers.side_by_side import split_blocks, title_above
from catch21_questions.spreadsheets.sheets import Rows

# Each template has a heading of its own, and numbers its answers from 1.
_TEMPLATES = {
    "kahoot": re.compile(r"correctanswerschooseatleastone|questionmax\d+characters"),
    "blooket": re.compile(r"correctanswersonlyincludeanswer|timelimitsecmax\d+seconds"),
    "quizizz": re.compile(r"timeinseconds"),
}


def read_tables(sheets: dict[str, Rows], kind: str, hints: ImportHints) -> FileDrafts:
    """Every sheet that has a header; failing that, the longest."""
    if hints.sheet is not None:
        sheets = {title: sheets[title] for title in sheets if title.lower() == hints.sheet.lower()}
        if not sheets:
            raise BankError(f"It has no sheet named {hints.sheet}.")
    if not hints.columns and hints.header_row is None:
        blocks = {title: split_blocks(rows) for title, rows in sheets.items()}
        if any(blocks.values()):
            return _read_blocks(sheets, blocks, kind, hints)
    layouts = _layouts(sheets, hints)
    notes = [
        f"The sheet {title} was left out: it has no header that names a question and an answer."
        for title in sheets
        if title not in layouts
    ]
    entries: list[QuestionDraft] = []
    template = None
    for title, layout in layouts.items():
        template = _template(layout) or template
        place = f"{title}, row" if len(layouts) > 1 else "row"
        if not layout.titles and not hints.columns:
            notes.append(f"No header was recognised; it was read with the {layout.describe()}.")
        if layout.marked and not layout.roles["verdict"]:
            notes.append("The choice that is starred, ticked or in bold was taken as right.")
        drafts, remarks = _read_sheet(sheets[title], layout, place, hints, kind != "csv")
        if not layout.titles:
            drop_numbering(drafts)
        entries += drafts
        notes += remarks
    return FileDrafts(
        f"{template}-{kind}" if template else kind, entries, list(dict.fromkeys(notes))
    )


def _read_blocks(
    sheets: dict[str, Rows], blocks: dict[str, dict[str, Rows]], kind: str, hints: ImportHints
) -> FileDrafts:
    """For a workbook in which some sheet has blocks of questions side by side."""
    read = FileDrafts(kind, [], ["Blocks of questions side by side were read from left to right."])
    plain = {title: rows for title, rows in sheets.items() if not blocks[title]}
    if any(find_layout(rows, hints) for rows in plain.values()):
        _, entries, notes = read_tables(plain, kind, replace(hints, sheet=None))
        read.entries.extend(entries)
        read.notes.extend(notes)
    else:
        read.notes.extend(f"The sheet {title} was left out: it has no header." for title in plain)
    for title, beside in blocks.items():
        for letter, rows in beside.items():
            layout = find_layout(rows, hints) or guess_layout(rows)
            place = f"{f'{title}, ' if len(sheets) > 1 else ''}block at {letter}, row"
            drafts, notes = _read_sheet(rows, layout, place, hints, kind != "csv")
            name = title_above(rows, layout.first_row - bool(layout.titles))
            for draft in drafts:
                draft.details["category"] = draft.details.get("category") or name
            read.entries.extend(drafts)
            read.notes.extend(note for note in notes if note not in read.notes)
    return read


def _layouts(sheets: dict[str, Rows], hints: ImportHints) -> dict[str, SheetLayout]:
    layouts, failure = {}, None
    for title, rows in sheets.items():
        try:
            layout = find_layout(rows, hints)
        except BankError as error:  # a mapping need not fit the sheet of notes
            failure = failure or error
            continue
        if layout:
            layouts[title] = layout
    if any(layout.titles for layout in layouts.values()):
        return {title: layout for title, layout in layouts.items() if layout.titles}
    if failure and not layouts:
        raise failure
    longest = longest_sheet({title: sheets[title] for title in layouts or sheets})
    return {longest: layouts.get(longest) or guess_layout(sheets[longest])}


def _template(layout: SheetLayout) -> str | None:
    titles = [squash(title) for title in layout.titles]
    for name, mark in _TEMPLATES.items():
        if any(map(mark.fullmatch, titles)) and (name != "quizizz" or "questiontype" in titles):
            return name
    return None


def _read_sheet(
    rows: Rows, layout: SheetLayout, place: str, hints: ImportHints, from_workbook: bool
) -> tuple[list[QuestionDraft], list[str]]:
    questions = _columns_with_sentences(rows, layout, layout.roles.get("question", []))
    if len(questions) != 1:
        raise NeedsMapping(f"The question's column is ambiguous; {HOW_TO_MAP}.")
    if layout.marked:
        one = replace(layout, roles=layout.roles | {"question": questions})
        return RowReader(rows, one, from_workbook).drafts(place), []
    answers = layout.roles.get("answer", [])
    if not answers:
        raise NeedsMapping(
            f"The right answer's column is ambiguous, as no heading marks it; {HOW_TO_MAP}."
        )
    results = []
    for answer in _nonempty_columns(rows, layout, answers):
        one = replace(layout, roles=layout.roles | {"question": questions, "answer": [answer]})
        drafts = RowReader(rows, one, from_workbook).drafts(place)
        if not layout.titles and hints.header_row is None and "choice" not in layout.roles:
            _reject_likely_header(drafts)
        results.append((drafts, settle_answers(drafts, _convention(one, hints))))
    # Two columns that could hold the answer are accepted when they agree, as `B` and `Rome` do.
    if len({tuple(draft.answer for draft in drafts) for drafts, _ in results}) > 1:
        names = " or ".join(layout.title(each) or column_letter(each) for each in answers)
        raise NeedsMapping(
            f"The right answer's column is ambiguous, as it may be {names};"
            f" say which, as in --map answer={column_letter(answers[0])}."
        )
    return results[0]


def _nonempty_columns(rows: Rows, layout: SheetLayout, columns: list[int]) -> list[int]:
    body = rows[layout.first_row :]
    used = [at for at in columns if any(at < len(row) and row[at] for row in body)]
    return used or columns[:1]


def _columns_with_sentences(rows: Rows, layout: SheetLayout, columns: list[int]) -> list[int]:
    """Of several columns headed Question, one may only number them."""
    body = rows[layout.first_row :]
    wordy = [at for at in columns if any(at < len(row) and " " in row[at] for row in body)]
    return wordy or columns[:1]


def _convention(layout: SheetLayout, hints: ImportHints) -> AnswerConvention:
    choices = layout.roles.get("choice", [])
    first = re.search(r"(?<!\d)[012](?!\d)", layout.title(choices[0])) if choices else None
    heading = layout.title(layout.roles["answer"][0])
    style = hints.answers
    if style is None and is_marked_choice(heading):
        style = "text"
    elif style is None and _template(layout) and stated_base(heading) != 0:
        style = "from-1"
    return AnswerConvention(
        style=style,
        heading=heading,
        numbered_from=int(first[0]) if first else None,
        unread_columns=sum(bool(title) and not heading_of(title).role for title in layout.titles)
        > 1,
    )


def _reject_likely_header(drafts: list[QuestionDraft]) -> None:
    if not drafts:
        return
    first = drafts[0]
    asking = sum("?" in draft.text for draft in drafts[1:21])
    if "?" not in first.text and len(first.text.split()) < 3 and 2 * asking > len(drafts[1:21]):
        first.fault = "it looks like a header; if it is a question, say --header-row 0"
