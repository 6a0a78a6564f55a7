"""Imports are all or nothing, and exports come back unchanged."""

import csv
import io
import zipfile

import openpyxl
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from catch21_questions.errors import BankError
from catch21_questions.file_text import MB
from catch21_questions.question import BankQuestion, QuestionUse
from catch21_questions.readers.detect import read_questions
from catch21_questions.storage import editing, queries
from catch21_questions.storage.bank import Bank
from catch21_questions.storage.queries import QuestionFilter
from catch21_questions.transfer.exporting import WRITERS
from catch21_questions.transfer.importing import ImportLabels, import_file
from catch21_questions.validation import clean_text, make_question
from tests.question_bank.builders import fill, sums, write

SHEET = "question,answer\nWho wrote Emma?,Jane Austen\nWhat is the capital of Peru?,Lima\n"


def everything(path):
    with Bank(path) as bank:
        return queries.all_questions(bank, QuestionFilter())


def test_a_repeat_adds_nothing_whatever_its_case_and_spacing(tmp_path):
    bank = tmp_path / "bank.db"
    first = import_file(write(tmp_path, "a.csv", SHEET), bank)
    again = import_file(write(tmp_path, "b.csv", SHEET.upper().replace(" ", "\xa0 ")), bank)
    assert (first.imported, again.imported, again.duplicates, again.import_id) == (2, 0, 2, None)
    with Bank(bank) as opened:
        assert [each.file for each in queries.imports(opened)] == ["a.csv"]


@pytest.mark.parametrize(
    ("row", "flagged"),
    [
        ("What's the capital of Perú,Lima", 1),
        ("What is the capital of Peru?,Cusco", 1),
        ("What is the capitol of Peru?,Lima", 1),
        ("Which city is the capital of Peru?,lima", 1),
        ("Where was Pizarro buried?,Lima", 0),
        ("What is the capital of Chile?,Santiago", 0),
    ],
)
def test_near_duplicates_are_imported_and_flagged(tmp_path, row, flagged):
    bank = tmp_path / "bank.db"
    import_file(write(tmp_path, "a.csv", SHEET), bank)
    report = import_file(write(tmp_path, "b.csv", f"question,answer\n{row}"), bank)
    assert (report.imported, report.flagged) == (1, flagged)
    with Bank(bank) as opened:
        assert queries.entry(opened, 3).resembles == (2 if flagged else None)


def test_a_preview_counts_the_same_and_changes_nothing(tmp_path):
    bank, file = tmp_path / "bank.db", write(tmp_path, "a.csv", SHEET)
    assert import_file(file, bank, preview=True).imported == 2
    assert not bank.exists()
    fill(bank, [BankQuestion("Who wrote Emma?", "Jane Austen")])
    report = import_file(file, bank, preview=True)
    assert (report.imported, report.duplicates, len(everything(bank))) == (1, 1, 1)


def test_an_import_that_breaks_off_leaves_nothing(tmp_path):
    def pull_the_plug(stage, done, total):
        if stage == "Storing" and done:
            raise KeyboardInterrupt

    file, old = write(tmp_path, "a.csv", SHEET), fill(tmp_path / "old.db", sums(3))
    for bank in (old, tmp_path / "new.db"):
        with pytest.raises(KeyboardInterrupt):
            import_file(file, bank, progress=pull_the_plug)
    assert everything(old) == sums(3)
    assert sorted(path.name for path in tmp_path.iterdir()) == ["a.csv", "old.db"]


def test_a_whole_import_is_approved_at_once_and_a_writer_cannot_approve(tmp_path):
    bank = fill(tmp_path / "bank.db", sums(2))
    file = write(tmp_path, "a.csv", "question,answer,status\nWho?,Ann,approved\nWhy?,So,approved")
    report = import_file(file, bank, labels=ImportLabels(licence="CC0"))
    with Bank(bank) as opened:
        assert editing.approve_all(opened, QuestionFilter(import_id=report.import_id)) == 2
    assert [each.status for each in everything(bank)] == ["draft"] * 2 + ["approved"] * 2
    assert (everything(bank)[-1].source, everything(bank)[-1].licence) == ("a.csv", "CC0")


def zipped(parts):
    data = io.BytesIO()
    with zipfile.ZipFile(data, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in parts.items():
            archive.writestr(name, content)
    return data.getvalue()


def stating_size(archive, size):
    at = archive.rindex(b"PK\x01\x02") + 24
    return archive[:at] + size.to_bytes(4, "little") + archive[at + 4 :]


@pytest.mark.parametrize(
    ("make", "cause"),
    [
        (lambda: None, "limit of 100 MB"),
        (lambda: stating_size(zipped({"a": "a"}), 600 * MB), "limit of 500 MB"),
        (lambda: zipped({"xl/sheet1.xml": b" " * 21 * MB}), "zip bomb"),
        (lambda: zipped({"_rels/.rels": '<!DOCTYPE a [<!ENTITY b "c">]><a>&b;</a>'}), "damaged"),
        (lambda: zipped({"word/document.xml": "<a/>"}), "not an .xlsx"),
        (lambda: zipped({"a": "a"})[:20], "damaged"),
        (lambda: b"\x89PNG\r\n\x1a\n" + bytes(range(256)), "neither text"),
        (lambda: b"%PDF-1.7", "a PDF"),
        (lambda: b" \n", "is empty"),
        (lambda: b"Dear Ann,\nHow are you?\nI am well, and so is Bo.\n", "no column of questions"),
        (lambda: b"name,age\nAnn,31\nBo,45\n", "no column of questions"),
        (lambda: b"int main() {\n  return 0;\n}\n", "not a question file"),
    ],
)
def test_a_refusal_names_its_cause_and_leaves_the_bank_alone(tmp_path, make, cause):
    file = tmp_path / "file"
    with file.open("wb") as out:
        out.write(content) if (content := make()) else out.truncate(100 * MB + 1)
    old = fill(tmp_path / "old.db", sums(3))
    before = old.read_bytes()
    for bank in (old, tmp_path / "new.db"):
        with pytest.raises(BankError, match=cause):
            import_file(file, bank)
    assert old.read_bytes() == before
    assert sorted(path.name for path in tmp_path.iterdir()) == ["file", "old.db"]


AWKWARD = [
    BankQuestion("=1+1", "21", ("TRUE", "007", "1/2", "50%"), ("+1", "-2"), "@home", "7"),
    BankQuestion(
        '\'=Quoted?\nTwice; "so"', "B", ("A", "a|b"), note="&amp; _x000D_", status="retired"
    ),
    BankQuestion("李明?", "True", pool="rehearsal", needs_choices=True, source="s", licence="l"),
    BankQuestion(
        "Aired?",
        "2",
        status="approved",
        uses=(QuestionUse("game 1 (show), entry 9", "2026-01-02"),),
    ),
    BankQuestion("Total", "#N/A"),
]


@pytest.mark.parametrize("kind", WRITERS)
def test_an_export_imports_back_unchanged(tmp_path, kind):
    file = tmp_path / f"out.{kind}"
    with file.open("wb") as out:
        WRITERS[kind](everything(fill(tmp_path / "a.db", AWKWARD)), out)
    import_file(file, tmp_path / "b.db")
    assert everything(tmp_path / "b.db") == AWKWARD


def test_no_exported_cell_is_a_formula():
    text, book = io.BytesIO(), io.BytesIO()
    WRITERS["csv"](AWKWARD, text)
    WRITERS["xlsx"](AWKWARD, book)
    cells = [cell for row in csv.reader(io.StringIO(text.getvalue().decode())) for cell in row]
    assert "'=1+1" in cells
    assert not [cell for cell in cells if cell.startswith(tuple("=+-@\t\r"))]
    rows = openpyxl.load_workbook(book).active.iter_rows()
    assert {cell.data_type for row in rows for cell in row if cell.value} == {"s"}


words = st.one_of(st.text(max_size=12), st.text("'=\",;\t\n|?A1 &#", max_size=8)).filter(clean_text)


@pytest.mark.slow
@pytest.mark.parametrize("kind", WRITERS)
@settings(max_examples=40, derandomize=True, deadline=None)
@given(st.lists(st.builds(make_question, words, words, st.lists(words, max_size=3)), max_size=3))
def test_any_question_survives_an_export(tmp_path_factory, kind, questions):
    file = tmp_path_factory.getbasetemp() / f"any.{kind}"
    with file.open("wb") as out:
        WRITERS[kind](questions, out)
    assert read_questions(file).questions == questions
