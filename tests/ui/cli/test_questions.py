"""`catch21 questions`, as a producer uses it."""

import json

import pytest
from PySide6.QtPdf import QPdfDocument

from catch21_questions.question import BankQuestion
from catch21_ui.cli import main
from tests.question_bank.builders import fill, locked_stack, sums, write


@pytest.fixture
def run(tmp_path, capsys):
    def run(*words):
        status = main(["questions", *map(str, words), "--bank", str(tmp_path / "bank.db")])
        return status, *capsys.readouterr()

    return run


def test_import_reports_as_json_and_export_lists_questions(tmp_path, run):
    text = "question,answer,wrong,category\nWho?,Zoë,Bo,People\nwho ?,zoë\nWhy?,\n"
    status, out, err = run("import", write(tmp_path, "q.csv", text), "--json", "--progress")
    report = json.loads(out)
    assert (status, report["imported"], report["duplicates"]) == (0, 1, 1)
    assert report["rejected"] == [{"where": "row 4", "reason": "The answer is missing."}]
    assert "Storing" in err
    (record,) = json.loads(run("export", "--format", "json")[1])
    assert [record[key] for key in ("question", "answer", "wrong", "category")] == [
        *("Who?", "Zoë", ["Bo"], "People")
    ]


def test_an_ambiguous_file_is_refused_in_a_sentence_and_then_mapped(tmp_path, run):
    file = write(tmp_path, "q.csv", "Who?,Ann,Bo,Cy\n")
    status, out, err = run("import", file)
    assert (status, out, err.count("\n")) == (1, "", 1)
    assert "ambiguous" in err
    mapping = ("--map", "question=A", "--map", "answer=C", "--map", "wrong=B,D")
    assert "→ Bo (not Ann | Cy)" in run("import", file, *mapping, "--preview")[1]
    assert not (tmp_path / "bank.db").exists()
    assert "Imported 1 question" in run("import", file, *mapping)[1]


@pytest.mark.parametrize(
    "words", ["export", "search x", "imports", "approve --all", "stack list", "cards a --out a.pdf"]
)
def test_a_missing_bank_is_not_created_by_looking(tmp_path, run, words):
    status, _, err = run(*words.split())
    assert (status, "no question bank" in err, list(tmp_path.iterdir())) == (1, True, [])


def test_from_a_writers_file_to_a_locked_stack(tmp_path, run):
    records = [{"question": it.text, "answer": it.answer, "wrong": it.wrong} for it in sums(6)]
    run("import", write(tmp_path, "q.json", records))
    build = ("stack", "build", "ep1", "--questions", 3, "--spares", 1)
    assert "the bank has 0 approved" in run(*build)[2]
    assert run("approve", "--import", 1)[1] == "Approved 6 questions.\n"
    assert run("retire", 6)[1] == "Retired 1 question.\n"
    assert run(*build)[0] == run("stack", "move", "ep1", "S1", 1)[0] == 0
    assert "4 questions and 0 spares, 3 choices, locked as" in run("stack", "lock", "ep1")[1]
    assert "2 used" in run("stack", "spend", "ep1", 2)[1]
    assert len(json.loads(run("search", "what", "--unused", "--json")[1])) == 4
    assert "used in stack ep1, card 1" in run("search", "--used")[1]


def test_an_export_never_overwrites_a_bank(tmp_path, run):
    bank = fill(tmp_path / "bank.db", sums(2))
    assert run("export", "--out", bank)[0] == 1
    assert len(json.loads(run("export")[1])) == 2


def test_host_cards_hold_every_word(tmp_path, run, qapp):
    long = BankQuestion(f"Столица <b>{'very ' * 150}far?", "Москва", ("a", "b"), status="approved")
    locked_stack(fill(tmp_path / "bank.db", [long, *sums(4, status="approved")]))
    assert run("cards", "ep1", "--out", tmp_path / "cards.pdf")[0] == 0
    pdf = QPdfDocument()
    pdf.load(str(tmp_path / "cards.pdf"))
    text = "".join("".join(pdf.getAllText(page).text().split()) for page in range(pdf.pageCount()))
    assert (pdf.pageCount(), text.count("very")) == (2, 150)
    assert all(words in text for words in ("Столица<b>", "far?", "Москва", "SPARE2", "Whatis4+4?"))
