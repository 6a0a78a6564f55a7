"""What the heading of a column in a running order says that it holds."""

import re
import unicodedata
from typing import NamedTuple


class ColumnMeaning(NamedTuple):
    holds: str
    seat: int = 0  # 0 where each row is one contestant, or the column is not about one


_PERSON = "(?:contestant|player|seat|podium|guest|celebrity|celeb)"
_NAME = f"(?:{_PERSON}?(?:full|screen|onair|display)?name|{_PERSON})"
_SAID = "(?:spoken|say|said|pronunciation|pronounced?|phonetics?|soundslike)(?:as)?"
_NUMBER = "(?:no|nr|num|number|id|code)"
_FIRST_21 = "(?:(?:first|1st)21)"
_LONGEST_HEADING = 60
_PLACES = {"a": 1, "b": 2, "c": 3, "one": 1, "two": 2, "three": 3}

_HEADINGS = {
    "number": f"(?:episode|ep|eps|epi|taping|programme|program){_NUMBER}?|(?:show|game){_NUMBER}",
    "count": f"{_NUMBER}|show|game|order",  # the episode's number, unless a better column gives it
    "edition": "(?:show|game)?(?:edition|ruleset|rules|season|format|version|variant)(?:file)?",
    "mode": "(?:game|show|taping)?mode",
    "seat": f"(?:seat|podium|position){_NUMBER}?",
    "names": f"{_PERSON}s(?:names)?|{_PERSON}?names|cast",
    "name": _NAME,
    "spoken": f"{_NAME}?{_SAID}{_NAME}?s?",
    "stack": "(?:questions?|q)?(?:stack|set|pack)(?:name)?|questions",
    "prize": f"{_FIRST_21}?(?:bonus)?prizes?(?:name|description)?|{_FIRST_21}",
    "prize_value": f"{_FIRST_21}?(?:prizes?)?(?:retail)?(?:value|worth|amount|arv)(?:usd|dollars)?",
    "charity": "charity(?:name)?|charities|playingfor",
    "house": "(?:house)?settings|houserules|options",
    "reveal": "reveal(?:cards)?",
    "arm": "arm(?:ing|buzzers)?",
    "answer_s": "answer(?:s|seconds|clock|time)s?",
    "early_penalty_ms": "early(?:penalty|lockout)(?:ms)?",
    "settle_us": "settle(?:us|μs)?",
    "tie_window_us": "tiewindow(?:us|μs)?",
    "final_chips": "finalchips",
    "chip_twice": "chiptwice",
    "seed": "seed",
}


def letters_and_digits(text: str) -> str:
    """Its letters and digits alone, in lower case."""
    return "".join(filter(str.isalnum, unicodedata.normalize("NFKD", text).casefold()))


def columns_for(headings: list[str]) -> list[ColumnMeaning | None]:
    """A whole row of headings, where the neighbours of some decide what they mean."""
    meant = [column_for(heading) for heading in headings]
    wide = any(each and (each.holds == "names" or each.seat) for each in meant)
    columns: list[ColumnMeaning | None] = []
    seat = 0
    for column in meant:
        if column == ColumnMeaning("count"):
            column = (
                None if ColumnMeaning("number") in (*meant, *columns) else ColumnMeaning("number")
            )
        elif column == ColumnMeaning("name") and meant.count(column) > 1:
            column = ColumnMeaning("name", seat + 1)
        elif column == ColumnMeaning("name") and wide:
            column = None  # the episode's own name
        elif column == ColumnMeaning("spoken"):
            # It goes with the name to its left, unless it is the only one and follows them all.
            shared = meant.count(column) == 1 and (seat == 3 or ColumnMeaning("names") in meant)
            column = ColumnMeaning("all spoken") if shared else ColumnMeaning("spoken", seat)
        seat = column.seat if column and column.holds == "name" else seat
        columns.append(column)
    return columns


def column_for(heading: str) -> ColumnMeaning | None:
    if len(heading) > _LONGEST_HEADING:
        return None
    if heading == "#":
        return ColumnMeaning("count")
    words = re.findall(r"[0-9]+|[^\W\d_]+", unicodedata.normalize("NFKC", heading).casefold())
    if holds := _meaning(letters_and_digits(heading)):
        return ColumnMeaning(holds)
    for index, word in enumerate(words):
        seat = int(word) if word.isascii() and word.isdecimal() else _PLACES.get(word, 0)
        rest = letters_and_digits("".join(words[:index] + words[index + 1 :]))
        holds = "name" if re.fullmatch(f"{_NAME}|p|c", rest) else _meaning(rest)
        if seat and holds in ("name", "spoken"):
            return ColumnMeaning(holds, seat)
    return None


def _meaning(heading: str) -> str | None:
    return next((holds for holds, form in _HEADINGS.items() if re.fullmatch(form, heading)), None)
