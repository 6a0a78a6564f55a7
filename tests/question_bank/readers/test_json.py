"""JSON in the shapes that quiz programs write."""

import base64
import html
import json
from urllib.parse import quote, quote_plus

import pytest

from catch21_questions.errors import BankError, NeedsMapping
from tests.question_bank.builders import PERU, read, triples

TEXT, OPTIONS = PERU[0], ["Lima", "Quito", "Bogotá"]
PLAIN = {"question": TEXT, "answer": "Lima", "wrong": OPTIONS[1:]}


@pytest.mark.parametrize(
    "document",
    [
        [PLAIN],
        PLAIN,
        {"title": "Quiz", "data": {"questions": [PLAIN]}},
        {"q1": PLAIN},
        [{key.upper(): value for key, value in PLAIN.items()}],
        [{"question": TEXT, "options": OPTIONS, "answer": "Lima"}],
        [{"question": TEXT, "choices": OPTIONS, "correctIndex": 0}],
        [{"question": TEXT, "answers": ["Quito", "Bogotá", "Lima"], "correct": 3}],
        [{"question": TEXT, "options": OPTIONS, "answer": "Lima", "answer_index": 0}],
        [{"question": TEXT, "options": dict(zip("ABC", OPTIONS, strict=True)), "answer": "a"}],
        [{"question": TEXT, "options": ["A) Lima", "B) Quito", "C) Bogotá"], "answer": "A"}],
        [{"question": TEXT, "A": "Lima", "B": "Quito", "C": "Bogotá", "answer": "A"}],
        [
            {
                "question": TEXT,
                "choice1": "Lima",
                "choice2": "Quito",
                "choice3": "Bogotá",
                "answer": 1,
            }
        ],
        [{"text": TEXT, "answers": [{"text": it, "isCorrect": it == "Lima"} for it in OPTIONS]}],
        [{"question": TEXT, "answers": {it: it == "Lima" for it in OPTIONS}}],
        [
            {
                "question": TEXT,
                "options": [{"id": 7 - at, "text": it} for at, it in enumerate(OPTIONS)],
                "correctOptionId": 7,
            }
        ],
        [{"question": {"text": TEXT}, "correctAnswer": "Lima", "incorrectAnswers": OPTIONS[1:]}],
        [
            {
                "question": TEXT,
                "answers": {"answer_a": "Quito", "answer_b": "Lima", "answer_c": "Bogotá"},
                "correct_answers": {"answer_a_correct": "false", "answer_b_correct": "true"},
                "correct_answer": None,
            }
        ],
        [["question", "answer", "wrong 1", "wrong 2"], [TEXT, *OPTIONS]],
        f"// exported\n{json.dumps([PLAIN])}",
        f"```json\n{json.dumps([PLAIN])}\n```\n",
        json.dumps([PLAIN], ensure_ascii=False).encode("utf-16"),
    ],
)
def test_every_shape_gives_the_same_question(tmp_path, document):
    reading = read(tmp_path, "q.json", document)
    assert (triples(reading), reading.rejected) == ([PERU], [])


def test_json_lines_and_groups(tmp_path):
    assert len(read(tmp_path, "q.jsonl", f"{json.dumps(PLAIN)}\n" * 2).questions) == 2
    grouped = read(tmp_path, "q.json", {"Places": [PLAIN], "Cities": [PLAIN]})
    assert [each.category for each in grouped.questions] == ["Places", "Cities"]


def test_numbers_and_truths_keep_their_wording(tmp_path):
    text = '[{"q": "Price?", "a": 1.50}, {"q": "Ice is hot.", "a": false}, {"q": "None?", "a": 0}]'
    assert triples(read(tmp_path, "q.json", text)) == [
        ("Price?", "1.50", ()),
        ("Ice is hot.", "False", ("True",)),
        ("None?", "0", ()),
    ]


@pytest.mark.parametrize(
    "encode",
    [
        html.escape,
        lambda text: quote(text, safe=""),
        quote_plus,
        lambda text: base64.b64encode(text.encode()).decode(),
    ],
)
def test_open_trivia_database_encodings_are_undone_once(tmp_path, encode):
    text = 'In "C++", is 50%25 &amp; é?'
    record = {"type": "multiple", "difficulty": "easy", "category": "Art & Code", "question": text}
    record = {key: encode(value) for key, value in record.items()}
    record |= {"correct_answer": encode("C++"), "incorrect_answers": [encode("Java")]}
    (question,) = read(tmp_path, "q.json", {"response_code": 0, "results": [record]}).questions
    assert (question.text, question.answer, question.wrong) == (text, "C++", ("Java",))
    assert (question.category, question.difficulty) == ("Art & Code", "easy")
    assert (question.source, question.licence) == ("Open Trivia Database", "CC BY-SA 4.0")


def test_bad_items_are_rejected_by_number(tmp_path):
    several = {"question": "Two?", "options": OPTIONS, "answer": ["Lima", "Quito"]}
    reading = read(tmp_path, "q.json", [PLAIN, 7, {"question": "Why?"}, several])
    assert reading.rejected == [
        ("item 2", "It is not a question."),
        ("item 3", "The answer is missing."),
        ("item 4", "It has more than one right answer."),
    ]


@pytest.mark.parametrize(
    "record",
    [
        {"question": TEXT, "options": OPTIONS, "answer": 1},
        {"question": TEXT, "answers": OPTIONS},
        {"question": TEXT, "answer": "Lima", "correct": "Quito"},
        {"question": TEXT, "vaihtoehdot": OPTIONS, "answer": 0},
    ],
)
def test_an_ambiguous_answer_stops_the_import(tmp_path, record):
    with pytest.raises(NeedsMapping, match="ambiguous"):
        read(tmp_path, "q.json", [record])


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ('[{"question": "Why?",\n}]', "line 2"),
        ('{"name": "a package", "version": 1}', "no questions"),
        ('{"response_code": 5, "results": []}', "response code 5"),
        ("[" * 100_000, "nested too deeply"),
    ],
    ids=["broken", "other", "empty reply", "deep"],
)
def test_other_json_is_refused_with_its_cause(tmp_path, text, cause):
    with pytest.raises(BankError, match=cause):
        read(tmp_path, "q.json", text)
