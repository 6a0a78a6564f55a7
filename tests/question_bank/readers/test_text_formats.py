"""OpenTriviaQA, Aiken and GIFT."""

import pytest

from tests.question_bank.builders import read, triples


def test_opentriviaqa(tmp_path):
    data = (
        "\n#Q Who says this?\r\n\r\nA: Forward!\nA long way.\n^ Zoë\nA Bo\nB Zoë\nC Cy\n\n"
        "#Q No answer here\nA x\nB y\n\n"
        "#Q Not offered?\n^ z\nA x\nB y\n\n"
        "#Q Which letter?\n^ A\nA B\nB A\n"
    ).encode() + "#Q Who rides “Ash”?\n^ Al\nA Al\nB Ed,\nthe tall\n".encode("cp1252")
    reading = read(tmp_path, "video-games", data)
    assert triples(reading) == [
        ("Who says this?\n\nA: Forward!\nA long way.", "Zoë", ("Bo", "Cy")),
        ("Which letter?", "A", ("B",)),
        ("Who rides “Ash”?", "Al", ("Ed,\nthe tall",)),
    ]
    assert [each.where for each in reading.rejected] == ["line 11", "line 15"]
    assert (reading.format, reading.questions[0].category) == ("opentriviaqa", "Video games")


def test_aiken(tmp_path):
    text = (
        "Week three\n\n"
        "17 - Largest, by far?\nA. Sun\nB. Moon\nANSWER: A\n"
        "A. A. Milne wrote which bear?\n\nA) Rupert\nB) Pooh\n\nAnswer: b\n\n"
        "No answer line?\nA. x\nB. y\n\n"
        "Read this.\nThen say who.\nA. Ann\nB. Bo\nANSWER: B\n\n"
        "Out of range?\nA. x\nB. y\nANSWER: D\n\n"
        "Two of them?\nA. x\nB. y\nANSWER: A, B\n"
    )
    reading = read(tmp_path, "q.txt", text)
    assert triples(reading) == [
        ("17 - Largest, by far?", "Sun", ("Moon",)),
        ("A. A. Milne wrote which bear?", "Pooh", ("Rupert",)),
        ("Read this.\nThen say who.", "Bo", ("Ann",)),
    ]
    assert [each.where for each in reading.rejected] == ["line 14", "line 24", "line 29"]


@pytest.mark.parametrize(
    ("block", "expected"),
    [
        ("::One:: Ice is cold.{T}", ("Ice is cold.", "True", ("False",))),
        ("Ice is hot. {FALSE#No#Yes}", ("Ice is hot.", "False", ("True",))),
        ("Who?{=Ann#Good ~Bo#No ~Cy}", ("Who?", "Ann", ("Bo", "Cy"))),
        ("Who?\n{\n~Bo # x = y\n\n=Ann\n}", ("Who?", "Ann", ("Bo",))),
        ("Sum\\: 5? {~\\= 2 + 2 =\\= 2 + 3 \\#1}", ("Sum: 5?", "= 2 + 3 #1", ("= 2 + 2",))),
        ("The {~red =blue} whale is big.", ("The _____ whale is big.", "blue", ("red",))),
        ("Where?{~%50%Galilee ~%-25%Rome =Nazareth}", ("Where?", "Nazareth", ("Rome",))),
        ("Where?{~%100%Lima ~Quito}", ("Where?", "Lima", ("Quito",))),
        ("Two twos?{=four =4 =%0%*}", ("Two twos?", "four", ())),
        ("Born when?{#1822}", ("Born when?", "1822", ())),
        ("Born when?{#\n=1822:0\n=%50%1822:2}", ("Born when?", "1822", ())),
        ("Pick?{#1..5}", ("Pick?", "1 to 5", ())),
        ("[html]<p>10<sup>2</sup> &lt; what?</p>{=<b>x</b> ~y}", ("10^2 < what?", "x", ("y",))),
        ("[markdown]**Who** is 2*3*4?{=a ~b}", ("Who is 2*3*4?", "a", ("b",))),
        ("Two?{~%50%a ~%50%b ~%-100%c}", None),
        ("Two?{=a =b ~c}", None),
        ("None?{~a ~b}", None),
        ("Match.{=a -> 1 =b -> 2}", None),
        ("Write an essay.{}", None),
        ("Only a description.", None),
        ("Unclosed?{=a ~b", None),
        ('[html]This? <img src\\="a.png">{=a ~b}', None),
    ],
)
def test_gift(tmp_path, block, expected):
    text = f"// question, answer\n$CATEGORY: top/Odds\n\n{block}\n\nLast?{{=z ~y}}\n"
    reading = read(tmp_path, "q.txt", text)
    assert triples(reading) == [*filter(None, [expected]), ("Last?", "z", ("y",))]
    assert [each.where for each in reading.rejected] == ([] if expected else ["line 4"])
    assert reading.questions[0].category == "Odds"


def test_gift_keeps_other_spellings_margins_and_general_feedback(tmp_path):
    text = "Two twos?{=four =4 ####Easy.}\nPi?{#3.14:0.01}\n"
    first, second = read(tmp_path, "q.gift", text).questions
    assert (first.accepted, first.note) == (("4",), "Easy.")
    assert (second.answer, second.note) == ("3.14", "Accept within 0.01 either way.")
