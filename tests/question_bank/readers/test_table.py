"""Sheets as writers lay them out and save them."""

import csv
import io
from datetime import datetime, time

import openpyxl
import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from catch21_questions.errors import BankError, NeedsMapping
from catch21_questions.readers.detect import read_questions
from catch21_questions.spreadsheets.sheets import read_rows
from tests.question_bank.builders import EMMA, PERU, SUM, read, triples, write

CLEAN = [PERU, EMMA, SUM]
BODY = [
    [PERU[0], "Lima", "Quito", "Bogotá"],
    [EMMA[0], "Eliot", "Woolf", "Austen"],
    [SUM[0], "1", "2", "3"],
]


def as_csv(rows, **dialect):
    out = io.StringIO()
    csv.writer(out, **dialect).writerows(rows)
    return out.getvalue()


def sheet(header, answers):
    body = [[*row, answer] for row, answer in zip(BODY, answers, strict=True)]
    return [header.split(","), *body] if header else body


LETTERED = sheet("Question,A,B,C,Answer", "ACB")


@pytest.mark.parametrize("kind", ["csv", "xlsx"])
@pytest.mark.parametrize(
    "rows",
    [
        LETTERED,
        sheet("question,choice1,choice2,choice3,correct", ["lima", "Austen", "2"]),
        sheet("Question Text,Option 1,Option 2,Option 3,Correct Option", "132"),
        sheet("prompt,optionA,optionB,optionC,correctIndex", "021"),
        sheet("Q,Answer 1,Answer 2,Answer 3,Right answer", ["Answer 1", "answer3", "Answer 2"]),
        sheet("question,option_a,option_b,option_c,answer", ["a)", "C) Austen", "Option B"]),
        sheet("Pergunta,a,b,c,Resposta correta", "acb"),
        sheet("Frage,Antwort 1,Antwort 2,Antwort 3,Lösung", ["1.0", "3.0", "2.0"]),
        sheet("Question,1,2,3,Correct", "132"),
        sheet("", "ACB"),
        sheet("", "021"),
        sheet("", ["Lima", "Austen", "2"]),
        [["Question", "Correct Answer", "Wrong 1", "Wrong 2"], *([q, a, *w] for q, a, w in CLEAN)],
        [["Wrong 2", "Wrong 1", "Answer", "Question"], *([*w[::-1], a, q] for q, a, w in CLEAN)],
        [["question", "answer", "option 2", "option 3"], *([q, a, *w] for q, a, w in CLEAN)],
        [["question", "answer", "incorrect_answers"], *([q, a, *w] for q, a, w in CLEAN)],
        [["question", "answer", "distractors"], *([q, a, "|".join(w)] for q, a, w in CLEAN)],
        [["question", "answer", "wrong answers"], *([q, a, str(list(w))] for q, a, w in CLEAN)],
        [["Pub quiz, week 3"], [], ["Author", "Zoë"], *LETTERED[:2], [], ["", ""], *LETTERED[2:]],
        [["Round one"], *sheet("", "ACB")],
        [*LETTERED[:2], LETTERED[0], *LETTERED[2:]],
        [["", "#" if at == 0 else str(at), *row, "Remarks"] for at, row in enumerate(LETTERED)],
        [
            [*row, text]
            for row, text in zip(LETTERED, ["Correct", "Lima", "Austen", "2"], strict=True)
        ],
    ],
)
def test_every_layout_gives_the_same_questions(tmp_path, rows, kind):
    reading = read(tmp_path, f"quiz.{kind}", as_csv(rows) if kind == "csv" else rows)
    assert (triples(reading), reading.rejected) == (CLEAN, [])


@pytest.mark.parametrize("separator", ",;\t|")
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-be", "cp1252"])
@pytest.mark.parametrize("line_end", ["\r\n", "\r"])
def test_any_separator_encoding_and_line_end(tmp_path, separator, encoding, line_end):
    text = as_csv(
        [["A title, with a comma"], *LETTERED], delimiter=separator, lineterminator=line_end
    )
    assert triples(read(tmp_path, "QUIZ.TXT", text.encode(encoding))) == CLEAN


@pytest.mark.parametrize(
    ("text", "encoding"),
    [("Столица России?", "cp1251"), ("中国的首都是哪里?", "gbk"), ("Quel numéro?", "mac_roman")],
)
def test_another_code_page_is_asked_for_and_not_garbled(tmp_path, text, encoding):
    data = f"question,answer\n{text},x\n".encode(encoding)
    with pytest.raises(BankError, match="--encoding"):
        read(tmp_path, "q.csv", data)
    assert read(tmp_path, "q.csv", data, encoding=encoding).questions[0].text == text


@pytest.mark.parametrize(
    ("header", "name"),
    [
        (
            "Question - max 120 characters|Answer 1 - max 75 characters|Answer 2 - max 75"
            " characters|Answer 3 - max 75 characters|Correct answer(s) - choose at least one",
            "kahoot-xlsx",
        ),
        (
            "Question Text|Answer 1|Answer 2|Answer 3\n(Optional)"
            "|Correct Answer(s)\n(Only include Answer #)",
            "blooket-xlsx",
        ),
    ],
)
def test_templates_count_from_one_even_among_numbers(tmp_path, header, name):
    rows = [
        ["Quiz template"],
        ["Question #", *header.split("|")],
        [1, "What is 1 + 2?", 2, 3, 4, 2],
        [2, "Which are even?", 2, 3, 4, "1,3"],
        [3, "Half typed?", None, None, None, 1],
        [4],
    ]
    reading = read(tmp_path, "q.xlsx", rows)
    assert (reading.format, triples(reading)) == (name, [("What is 1 + 2?", "3", ("2", "4"))])
    assert reading.rejected == [
        ("row 4", "It has more than one right answer (1,3)."),
        ("row 5", "The answer 1 names a choice, and it has none."),
    ]


def test_quizizz_types(tmp_path):
    rows = [
        [
            "Question Text",
            "Question Type",
            "Option 1",
            "Option 2",
            "Correct Answer",
            "Time in seconds",
        ],
        ["Text of the question\n\n(required)", "Question Type", "Text", "Text", "The right one"],
        ["Biggest ocean?", "Multiple Choice", "Atlantic", "Pacific", 2, 20],
        ["H2O is __", "Fill-in-the-Blank", "water", "ice", None, 20],
        ["Did you like it?", "Poll", "Yes", "No", None, 20],
    ]
    reading = read(tmp_path, "q.xlsx", rows)
    assert [(each.answer, each.accepted) for each in reading.questions] == [
        ("Pacific", ()),
        ("water", ("ice",)),
    ]
    assert (reading.format, [each.where for each in reading.rejected]) == (
        "quizizz-xlsx",
        ["row 5"],
    )


@pytest.mark.parametrize(
    ("text", "hints", "answer"),
    [
        (
            "Who?,Ann,Bo,Cy\nWhen?,Now,Then,Soon",
            {"columns": {"question": "A", "answer": "3"}},
            "Bo",
        ),
        ("question,answer 1,answer 2\nWho?,Ann,Bo", {"columns": {"answer": ["Answer 2"]}}, "Bo"),
        ("question,answer,correct\nWho?,Ann,Bo", {"columns": {"answer": ["correct"]}}, "Bo"),
        ("question,a,b,c,answer\nWho?,Ann,Bo,Cy,1", {"answers": "from-0"}, "Bo"),
        ("question,a,b,c,answer\nWho?,A,B,C,0\nWhy?,x,y,z,3", {"answers": "from-0"}, "A"),
        ("question,a,b,c,answer\nWhat is 1 + 1?,2,3,4,2", {"answers": "text"}, "2"),
        ("q,option1,option2,option3,correctIndex\nWho?,Ann,Bo,Cy,1", {"answers": "from-0"}, "Bo"),
        ("question,a,b,c,answer\nWhich grade?,C,A,B,A", {"answers": "letter"}, "C"),
        ("question,eka,toka,answer\nWho?,Ann,Bo,B", {"columns": {"choice": ["eka", "toka"]}}, "Bo"),
        ("kys,vast,x\nKuka,Bo,y", {"columns": {"question": ["kys"], "answer": ["vast"]}}, "Bo"),
    ],
)
def test_what_is_ambiguous_stops_until_it_is_mapped(tmp_path, text, hints, answer):
    with pytest.raises(NeedsMapping):
        read(tmp_path, "q.csv", text)
    assert read(tmp_path, "q.csv", text, **hints).questions[0].answer == answer


def test_a_mistyped_sum_is_not_taken_for_a_place(tmp_path):
    reading = read(tmp_path, "q.csv", "q,a,b,c,answer\nWho?,Ann,Bo,Cy,Bo\n1 + 1?,3,4,5,2\n")
    assert ([each.answer for each in reading.questions], len(reading.rejected)) == (["Bo"], 1)


def test_choices_in_one_cell_are_parted_or_the_row_is_rejected(tmp_path):
    text = 'q,options,answer\nWho?,"A. Ann, Jr. B. Bo C. Cy",B\nWhy?,"x,y",B\nHow?,so or so,A\n'
    reading = read(tmp_path, "q.csv", text)
    assert triples(reading) == [("Who?", "Bo", ("Ann, Jr.", "Cy")), ("Why?", "y", ("x",))]
    assert [each.where for each in reading.rejected] == ["row 4"]


def test_a_specimen_row_is_not_taken_for_a_header(tmp_path):
    text = "Question;Wrong (0);Right answer (1);Wrong (2);1\nIs it so?;Yes;No;Maybe;0\n"
    reading = read(tmp_path, "q.csv", text)
    assert [each.answer for each in reading.questions] == ["Right answer (1)", "Yes"]


def test_an_empty_column_keeps_its_place_among_the_choices(tmp_path):
    reading = read(tmp_path, "q.csv", "Who?,,Bo,Cy,B\nWhy?,,y,z,C\n")
    assert [each.answer for each in reading.questions] == ["Bo", "z"]


def test_unescaped_quotes_are_mended_or_rejected_never_misread(tmp_path):
    text = (
        "question,answer,wrong 1,wrong 2\n"
        '"In "Jaws", what attacks?",A shark,A whale,A squid\n'
        'Which is a line?,""Here, kid."",Nope,"Yes, please"\n'
        '"Emma" and "Persuasion" are by whom?,Austen,Eliot,Woolf\n'
        '"Never closed, is it?,a,b,c\n'
        '"Sound, this one?",Yes,No,"Two\nlines"\n'
        "In 1939, Britain declared war on whom?,Germany,Spain,Peru\n"
        "In 1940, who led Britain?,Churchill,Attlee\n"
        "How many?,1,000,10,100\n"
        "Whose &quot;R&D&quot;?,Bell&#039;s,AT&amp;T,cut&copy\n"
        "Total,9\n"
    )
    reading = read(tmp_path, "q.csv", text)
    assert triples(reading) == [
        ('In "Jaws", what attacks?', "A shark", ("A whale", "A squid")),
        ("Which is a line?", '"Here, kid."', ("Nope", "Yes, please")),
        ('"Emma" and "Persuasion" are by whom?', "Austen", ("Eliot", "Woolf")),
        ("Sound, this one?", "Yes", ("No", "Two\nlines")),
        ('Whose "R&D"?', "Bell's", ("AT&T", "cut&copy")),
    ]
    assert [each.where for each in reading.rejected] == [f"row {n}" for n in (5, 7, 8, 9, 11)]


def test_bad_rows_are_listed_with_place_and_reason(tmp_path):
    rows = [*LETTERED, ["No answer?", "a", "b", "c", ""], ["", "x", "y", "z", "A"]]
    rows += [["Too far?", "x", "y", "z", "F"], ["Blank?", "x", "y", "", "C"]]
    reading = read(tmp_path, "q.csv", as_csv(rows))
    assert triples(reading) == CLEAN
    assert reading.rejected == [
        ("row 5", "The answer is missing."),
        ("row 6", "The question is missing."),
        ("row 7", 'The answer "F" is not one of its choices.'),
        ("row 8", 'The answer "C" is not one of its choices.'),
    ]


@pytest.mark.parametrize(
    ("value", "number_format", "answer"),
    [
        (21.0, "General", "21"),
        (True, "General", "TRUE"),
        ("007", "@", "007"),
        (7, "000", "007"),
        (0.5, "0%", "50%"),
        (0.5, "# ?/?", "1/2"),
        (0.1 + 0.2, "General", "0.3"),
        (1234.5, '"$"#,##0.00', "$1,234.50"),
        (-40, '0" °C"', "-40 °C"),
        (datetime(1969, 7, 20), "mmmm d, yyyy", "July 20, 1969"),
        (datetime(1969, 7, 20), "mm-dd-yy", "1969-07-20"),
        (datetime(2026, 1, 2), "m/d", "1/2"),
        (time(5, 12), "h:mm", "5:12"),
        (datetime(2026, 1, 2), "d-mmm", None),
        ("#NAME?", "General", None),
        ("=1+1", "General", None),
    ],
)
def test_a_cell_reads_as_its_writer_saw_it_or_is_rejected(tmp_path, value, number_format, answer):
    book = openpyxl.Workbook()
    book.active.append(["Question", "Answer", "Written"])
    book.active.append(["What is it?", value, "#REF!"])
    book.active["B2"].number_format = number_format
    book.save(tmp_path / "q.xlsx")
    reading = read_questions(tmp_path / "q.xlsx")
    assert [each.answer for each in reading.questions] == ([answer] if answer else [])
    assert len(reading.rejected) == (answer is None)


def test_every_sheet_of_questions_is_read_and_the_rest_named(tmp_path):
    sheets = {"Notes": [["Read me"]], "One": LETTERED[:2], "Two": [LETTERED[0], *LETTERED[2:]]}
    sheets["Two"].append(["Lost?"])
    reading = read(tmp_path, "q.xlsx", sheets)
    assert (triples(reading), reading.rejected[0].where) == (CLEAN, "Two, row 4")
    assert "Notes was left out" in reading.notes[0]
    assert triples(read(tmp_path, "q.xlsx", sheets, sheet="one")) == [PERU]


def test_rows_keep_their_numbers(tmp_path):
    rows = [["a", "b"], [], [None, 2]]
    assert read_rows(write(tmp_path, "r.xlsx", rows)) == [["a", "b"], [], ["", "2"]]
    assert read_rows(write(tmp_path, "r.csv", "sep=;\na;b\n\n;2")) == [["a", "b"], [], ["", "2"]]


@settings(
    max_examples=150,
    derandomize=True,
    deadline=None,
    suppress_health_check=[HealthCheck.function_scoped_fixture],
)
@given(
    st.sampled_from(["", "question,a,b,answer\n", "question;answer;wrong answers\n", '[{"q":']),
    st.lists(st.sampled_from([*'",;\n\n{}[]=~#^?:10AB \\%', "#Q ", "ANSWER: ", "A. ", "Why?"])),
)
def test_no_text_gives_anything_but_questions_or_a_plain_refusal(tmp_path, start, pieces):
    try:
        reading = read(tmp_path, "q.txt", start + "".join(pieces))
    except BankError as error:
        assert str(error).endswith(".")
    else:
        assert all(each.text and each.answer for each in reading.questions)
