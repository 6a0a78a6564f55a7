"""Tables in unusual shapes, and files that could be misread with no warning."""

import openpyxl
import pytest
from openpyxl.styles import Font

from catch21_questions.readers.detect import read_questions
from tests.question_bank.builders import read, triples
from tests.question_bank.readers.test_table import as_csv

RED = ("Which planet is red?", "Mars", ("Io", "Venus"))
BIG = ("Which star is nearest?", "The Sun", ("Vega", "Rigel"))


@pytest.mark.parametrize("kind", ["csv", "xlsx"])
@pytest.mark.parametrize(
    "lines",
    [
        ["Questions|A|B|C", "R|Io|*Mars|Venus", "B|The Sun*|Vega|Rigel"],
        ["Question|Answer|Answer|Answer", "R|Io|*Mars|Venus", "B|* The Sun|Vega|Rigel"],
        ["R|Io|*Mars|Venus", "B|*The Sun|Vega|Rigel"],
        [
            "Question|Answer 1|Correct 1|Answer 2|Correct 2|Answer 3|Correct 3",
            *("R|Io|FALSE|Mars|TRUE|Venus|FALSE", "B|The Sun|x|Vega||Rigel|"),
        ],
        [
            "Question|Answer|Correct?|Answer|Correct?|Answer|Correct?",
            *("R|Io|no|Mars|yes|Venus|no", "B|The Sun|1|Vega|0|Rigel|0"),
        ],
        [
            "Question|A|B|C|A correct|B correct|C correct",
            *("R|Io|Mars|Venus|0|1|0", "B|The Sun|Vega|Rigel|1|0|0"),
        ],
        [
            "MC|R|Io|incorrect|Mars|correct|Venus|incorrect",
            "MC|B|The Sun|correct|Vega|incorrect|Rigel|incorrect",
        ],
        ["Fragen|Antworten|Falsche Antworten", "R|Mars|Io, Venus", "B|The Sun|Vega, Rigel"],
        [
            "No.|Question|Answer|Wrong answers||No.|Question|Answer|Wrong answers",
            "1|R|Mars|Io, Venus||2|B|The Sun|Vega, Rigel",
        ],
        [
            "Question 1|Answer 1|Wrong|Question 2|Answer 2|Wrong",
            "R|Mars|Io, Venus|B|The Sun|Vega, Rigel",
        ],
    ],
)
def test_every_table_gives_the_same_questions(tmp_path, lines, kind):
    texts = {"R": RED[0], "B": BIG[0]}
    rows = [
        line.split("|") if "Question" in line else [texts.get(it, it) for it in line.split("|")]
        for line in lines
    ]
    reading = read(tmp_path, f"quiz.{kind}", as_csv(rows) if kind == "csv" else rows)
    assert (triples(reading), reading.rejected) == ([RED, BIG], [])


def test_a_bold_cell_marks_the_answer_unless_all_are_bold(tmp_path):
    book = openpyxl.Workbook()
    for row in (["Question", "A", "B"], *([f"Which {n}?", "x", "y"] for n in range(3))):
        book.active.append(row)
    for cell in ("C2", "B3", "B4", "C4"):
        book.active[cell].font = Font(bold=True)
    book.save(tmp_path / "q.xlsx")
    reading = read_questions(tmp_path / "q.xlsx")
    assert [each.answer for each in reading.questions] == ["y", "x"]
    assert reading.rejected == [("row 4", "None of its choices is marked as right.")]


@pytest.mark.parametrize("header", ["Question,Answer,,Question,Answer\n", ""])
def test_blocks_side_by_side_keep_their_names_and_lengths(tmp_path, header):
    text = f"Space,,,Sums,\n{header}Red?,Mars,,1 + 1?,Two\nBig?,Sun,,2 + 2?,Four\n,,,3 + 3?,Six\n"
    assert [(each.category, each.answer) for each in read(tmp_path, "q.csv", text).questions] == [
        *(("Space", "Mars"), ("Space", "Sun")),
        *(("Sums", "Two"), ("Sums", "Four"), ("Sums", "Six")),
    ]


def test_blocks_may_have_the_answer_first(tmp_path):
    text = "Answer,Question,,Answer,Question\nMars,Red?,,Sun,Big?\n"
    assert triples(read(tmp_path, "q.csv", text)) == [("Red?", "Mars", ()), ("Big?", "Sun", ())]


@pytest.mark.parametrize("order", ["{n},{c},{q},{a}", "{q},{a},{c}", "{c},{q},{a},easy"])
def test_a_file_with_no_header_keeps_its_category(tmp_path, order):
    rows = [("Space", "Red?", "Mars"), ("Space", "Big?", "Sun"), ("Art", "Who?", "Ann")]
    text = "\n".join(order.format(n=n, c=c, q=q, a=a) for n, (c, q, a) in enumerate(rows))
    reading = read(tmp_path, "q.csv", text)
    assert [(each.category, each.text, each.answer) for each in reading.questions] == rows


@pytest.mark.parametrize(("outer", "inner"), [",;", ";,", ",|", "\t,"])
def test_separators_inside_quotes_are_not_counted(tmp_path, outer, inner):
    rows = [
        [q, f'"{inner.join([*wrong, right, "u", "v"])}"', right] for q, right, wrong in (RED, BIG)
    ]
    text = "\n".join(map(outer.join, [["question", "options", "answer"], *rows, *rows]))
    assert triples(read(tmp_path, "q.csv", text))[0] == (*RED[:2], (*RED[2], "u", "v"))


CLUES = [("This planet has broad rings", "Saturn"), ("The red planet, fourth from the Sun", "Mars")]


@pytest.mark.parametrize(
    ("pairs", "filed"),
    [
        (CLUES, [pair[::-1] for pair in CLUES]),
        (CLUES[:1] * 2, [("What is Saturn?", CLUES[0][0])] * 2),
        ([RED[:2], BIG[:2]], [RED[1::-1], BIG[1::-1]]),
    ],
)
def test_swapped_columns_are_put_right_and_it_is_said(tmp_path, pairs, filed):
    text = as_csv([["question", "answer"], *filed])
    reading = read(tmp_path, "q.csv", text)
    assert [each[:2] for each in triples(reading)] == pairs
    assert "looked swapped" in reading.notes[0]
    for hints in ({"swap": False}, {"columns": {"question": ["A"], "answer": ["B"]}}):
        assert [each[:2] for each in triples(read(tmp_path, "q.csv", text, **hints))] == filed


def test_long_answers_are_not_swapped_unasked(tmp_path):
    asked = [
        ("What is a star?", "This is a ball of hot gas"),
        ("What is Io?", "A moon of this giant"),
    ]
    reading = read(tmp_path, "q.csv", as_csv([["question", "answer"], *asked]))
    assert ([each[:2] for each in triples(reading)], reading.notes) == (asked, [])
    glossary = "term,definition\nStar,A ball of very hot gas\n"
    assert "say --swap" in read(tmp_path, "q.csv", glossary).notes[0]
    assert read(tmp_path, "q.csv", glossary, swap=True).questions[0].answer == "Star"


@pytest.mark.parametrize(
    ("typed", "shown"),
    [
        (
            ("Who wrote <i>Emma</i><br />in 1815?", "<b>Austen</b>"),
            ("Who wrote Emma in 1815?", "Austen"),
        ),
        (
            ("Is H<sub>2</sub>O 10<sup>2</sup>?", '<div>No<img src="a.png"></div>'),
            ("Is H₂O 10^2?", "No"),
        ),
        (("<p>Which HTML tag is &lt;b&gt;?</p>", "Bold"), ("Which HTML tag is <b>?", "Bold")),
        (("What does <b>HTML</b> stand for?", "A"), ("What does HTML stand for?", "A")),
        (("Is **Mars** 2**3**2?", "No"), ("Is Mars 2**3**2?", "No")),
        (("What does <b> do?", "Bold"), None),
        (("What does <br> do?", "<br>"), None),
        (("What do <b> and </b> do?", "Bold"), None),
        (("Which HTML makes x bold?", "<b>x</b>"), None),
        (('Which tag is wrong: <img src="a.png">?', "None"), None),
        (("Is a < b and c > d?", "List<int>"), None),
    ],
)
def test_markup_becomes_text_unless_it_is_the_subject(tmp_path, typed, shown):
    (question,) = read(tmp_path, "q.csv", as_csv([["question", "answer"], typed])).questions
    assert ((question.text, question.answer), question.needs_media) == (shown or typed, False)


@pytest.mark.parametrize(
    ("text", "image", "held"),
    [
        ('Which planet is <a href="p.jpg">this</a>?', "", True),
        ("Which bird sings [sound:a.mp3]", "", True),
        ("Where am I? https://example.com/a.png", "", True),
        ("The actor seen here played whom?", "", True),
        ("Which animal is in the picture?", "", True),
        ("Whose flag is this?", "", True),
        ("What is the name of this bird?", "wren.jpg", True),
        ("Which of these is the capital of Peru?", "decoration.jpg", False),
        ("Who wrote The Picture of Dorian Gray?", "", False),
        ("This picture won the Oscar in 1998", "", False),
    ],
)
def test_a_question_that_needs_a_picture_is_flagged(tmp_path, text, image, held):
    rows = [["question", "answer", "image"], [text, "x", image]]
    assert read(tmp_path, "q.csv", as_csv(rows)).questions[0].needs_media == held
