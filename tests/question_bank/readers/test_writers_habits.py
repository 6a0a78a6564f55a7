"""What writers put around their questions stays off the air. The questions are model-written."""

import pytest

from catch21_questions.errors import BankError
from tests.question_bank.builders import read, triples
from tests.question_bank.office_files import docx_parts, paragraph, run, zipped

QUIZ = [
    ("Which planet has broad rings?", "Saturn"),
    ("Which film stars a cartoon rabbit?", "Who Framed Roger Rabbit?"),
    ("How long is a term in the House?", "2 years"),
    ("Who created Winnie-the-Pooh?", "A. A. Milne"),
    ("How many legs has a spider?", "8"),
]
OPEN = [(*pair, ()) for pair in QUIZ]


def typed(template, quiz=QUIZ):
    roman = ("I", "II", "III", "IV", "V")
    return "".join(
        template.format(n=at + 1, q=q, a=a, l="abcde"[at], r=roman[at])
        for at, (q, a) in enumerate(quiz)
    )


@pytest.mark.parametrize(
    "text",
    [
        typed("{n}. {q} (2 points)\n{a}\n\n"),
        typed("{n}. {q}\nAnswer: {a} [1 mark]\n"),
        typed("{n} {q}\n{a}\n"),
        typed("#{n} {q}\n= {a}\n"),
        typed("{n}\ufe0f\u20e3 {q}\n👉 {a}\n\n"),
        typed("{r}. {q}\n{a}\n\n"),
        typed("{n}. {q}\t{a}\n"),
        typed("{n}. {q}\n({a})\n"),
        typed("{n}. {q}\nShow Answer\n{a}\n\n"),
        typed("{n}) {q} Answer - {a}\n"),
        typed("{n}) {q} Answer = {a}\n"),
        typed("{n}) {q} Ans. {a}\n"),
        typed("{n}. {q} ________\n") + "\nHere are the answers:\n" + typed("{n}. {a}\n"),
        typed("{n}. {q}\nAnswer: ______\n") + "\nAnswers:" + typed(" {n}. {a}"),
        "Questions:\n" + typed("{q}\n") + "\nAnswers:\n" + typed("{a}\n"),
        "Question,Text,Answer\n" + typed("{n},{q},{a}\n"),
        "Question,Wording,Answer\n" + typed("Q{n},{q},{a}\n"),
    ],
)
def test_only_the_question_and_its_answer_are_kept(tmp_path, text):
    reading = read(tmp_path, "quiz.txt", text)
    assert (triples(reading), reading.rejected) == (OPEN, [])


@pytest.mark.parametrize("template", ["{n}) {q} ANSWER {a}\n", "{l}) {q}\n{a}\n\n"])
def test_a_bare_label_and_lettered_questions(tmp_path, template):
    assert triples(read(tmp_path, "quiz.txt", typed(template, QUIZ[::2]))) == OPEN[::2]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (typed("{n}. {q} (1 point)\n"), "no answer was found"),
        (typed("{n}. {q}\nAnswer: ________\n"), "no answer was found"),
        (typed("{n}. {q} (Easy)\n"), "seem to be difficulties"),
        (typed("{n}. {q}\nRed / Green / Blue\n"), "a list of choices"),
        (typed("{q}\n") + "\nAnswers:\nSaturn\n2 years\n8\n", "5 questions, but 3 lines"),
    ],
)
def test_a_sheet_without_its_answers_is_refused(tmp_path, text, cause):
    with pytest.raises(BankError, match=cause):
        read(tmp_path, "quiz.txt", text)


@pytest.mark.parametrize(
    "text",
    [
        typed("{n}. {q}\nMars / {a} / Venus\nAnswer: {a}\n\n", QUIZ[::2]),
        typed("{q}\nAnswers:\nMars\n*{a}\nVenus\n\n", QUIZ[::2]),
        typed("{n}. {q}\na) Mars\nb) {a}\nc) Venus\n\n", QUIZ[::2]) + "Answer key: 1-b, 2-b, 3-b",
    ],
)
def test_choices_are_found(tmp_path, text):
    expected = [(*pair, ("Mars", "Venus")) for pair in QUIZ[::2]]
    assert triples(read(tmp_path, "quiz.txt", text)) == expected


def test_a_score_that_is_one_answer_stays(tmp_path):
    quiz = [QUIZ[0], ("What is a touchdown worth?", "6 points"), QUIZ[4]]
    reading = read(tmp_path, "quiz.txt", typed("{n}. {q} ({a})\n", quiz))
    assert triples(reading) == [(*pair, ()) for pair in quiz]


def test_a_round_may_be_named_with_no_blank_line_above(tmp_path):
    rounds = (typed("{n}. {q}\n{a}\n", quiz) for quiz in (QUIZ[:3], QUIZ[3:]))
    text = "Sky\n{}Books\n{}".format(*rounds)
    categories = [each.category for each in read(tmp_path, "quiz.txt", text).questions]
    assert categories == ["Sky"] * 3 + ["Books"] * 2


@pytest.mark.parametrize("verdicts", [("True", "False"), ("(T)", "(F)")])
def test_short_statements_with_verdicts(tmp_path, verdicts):
    text = "1. The Sun is a star. {0}\n2. Bats are blind. {1}\n3. Owls are fish. {1}\n"
    reading = read(tmp_path, "quiz.txt", text.format(*verdicts))
    assert [each.answer for each in reading.questions] == ["True", "False", "False"]


def test_a_hash_in_a_yaml_question_is_no_comment(tmp_path):
    text = "- question: Which song was #1 in 1985?\n  answer: Take On Me # checked\n"
    assert triples(read(tmp_path, "quiz.yaml", text)) == [
        ("Which song was #1 in 1985?", "Take On Me", ())
    ]


def test_struck_out_words_are_dropped(tmp_path):
    answer = run("Answer: ") + run("Mars ", "<w:strike/>") + run("Saturn")
    body = paragraph(run("Why?", "<w:strike/>"), 0) + paragraph(QUIZ[0][0], 0) + paragraph(answer)
    word = read(tmp_path, "quiz.docx", zipped(docx_parts(body)))
    markdown = read(tmp_path, "quiz.md", f"1. {QUIZ[0][0]}\nAnswer: ~~Mars~~ Saturn\n")
    assert triples(word) == triples(markdown) == OPEN[:1]
    assert not word.rejected


def test_a_reference_is_a_source_and_no_category(tmp_path):
    text = typed("### {q}\n\n- [x] {a}\n- [ ] Mars\n\n[Reference](https://example.org/{n})\n\n")
    second = read(tmp_path, "quiz.md", text).questions[1]
    assert (second.category, second.source) == ("", "https://example.org/2")


def test_forum_tags_go_unless_they_are_the_subject(tmp_path):
    text = "Question,Answer\nWho sang [b]Hello[/b]?,Adele\nIn BBCode what is [b]x[/b]?,Bold\n"
    texts = [each.text for each in read(tmp_path, "quiz.csv", text).questions]
    assert texts == ["Who sang Hello?", "In BBCode what is [b]x[/b]?"]


@pytest.mark.parametrize(
    "question",
    [
        "Name the landmark in the picture.",
        "Which flag is shown below?",
        "What does the following image show?",
    ],
)
def test_a_question_that_points_at_a_picture_is_flagged(tmp_path, question):
    reading = read(tmp_path, "quiz.csv", f"Question,Answer\n{question},Peru\n")
    assert reading.questions[0].needs_media
