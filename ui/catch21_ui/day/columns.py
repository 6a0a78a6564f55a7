"""What the heading of a column in a running order says that it holds."""

import re
import unicodedata
from typing import NamedTuple

from catch21_control.rules.money import currency_named


class ColumnMeaning(NamedTuple):
    """The stand-bys' seats are −1, −2 and so on."""

    holds: str
    seat: int = 0  # 0 where each row is one contestant, or the column is not about one


OF_A_PERSON = ("name", "first", "middle", "last", "legal", "spoken", "town", "about", "photo")
SUMS = ("prize_value", "consolation_value", "consolation_cash")
STAND_BY = "(?:standby|alternate|reserve|backup|substitute)"

_PERSON = "(?:contestant|player|seat|podium|guest|celebrity|celeb)"
_NAME = f"(?:{_PERSON}?(?:full|screen|onair|display)?name|{_PERSON})"
_SAID = "(?:spoken|say|said|pronunciation|pronounced?|phonetics?|soundslike)(?:as)?"
_NUMBER = "(?:no|nr|num|number|id|code)"
_FIRST_21 = "(?:(?:first|1st)21)"
_WORTH = "(?:retail)?(?:value|worth|amount|arv)"
_PICTURE = "(?:photo|photograph|picture|image|headshot)s?(?:file)?"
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
    "first": f"{_PERSON}?(?:first|given|fore)name|first",
    "middle": f"{_PERSON}?middle(?:names?|initial)",
    "last": f"{_PERSON}?(?:last|family|sur)name|last",
    "legal": f"{_PERSON}?(?:full)?(?:legal|real)(?:names?)?|payee",
    "town": f"{_PERSON}?(?:(?:home)?(?:towns?|city|state|citystate)|from)",
    "about": f"{_PERSON}?(?:about|bio(?:graphy)?|(?:fun)?fact|intro|(?:one)?liner?|occupation)",
    "photo": f"{_PERSON}?{_PICTURE}",
    "tape_time": "(?:tape|taping|record|recording|start)?(?:time|date|datetime)|slot",
    "air_date": "(?:air|airing|broadcast|tx|transmission)date|airs|tx",
    "notes": "(?:production|producers?)?(?:notes?|comments?|remarks?)",
    "currency": "currency",
    "consolation": "(?:consolation|parting)(?:prizes?|gifts?)?",
    "consolation_value": f"(?:consolation|parting)(?:prize|gift)?{_WORTH}",
    "consolation_cash": "consolation(?:cash|money)",
    "sponsor": "(?:prize)?sponsors?(?:line)?",
    "prize_picture": f"{_FIRST_21}?prizes?{_PICTURE}",
    "credits": "credits(?:file)?",
    "acts": "(?:planned)?(?:act|segment)(?:s|s?(?:lengths?|times?|timings?|durations?))",
    "stack": "(?:questions?|q)?(?:stack|set|pack)(?:name)?|questions",
    "prize": f"{_FIRST_21}?(?:bonus)?prizes?(?:name|description)?|{_FIRST_21}",
    "prize_value": f"{_FIRST_21}?(?:prizes?)?{_WORTH}(?:usd|dollars)?",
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
    meant = _with_full_names_as_legal(headings)
    starts = (ColumnMeaning("name"), ColumnMeaning("first"))
    each_seats = next((each for each in meant if each in starts and meant.count(each) > 1), None)
    together = ColumnMeaning("names") in meant
    wide = together or bool(each_seats) or any(each and each.seat > 0 for each in meant)
    columns: list[ColumnMeaning | None] = []
    seat = 0  # of the name to the left
    for at, column in enumerate(meant):
        if column == ColumnMeaning("count"):
            column = (
                None if ColumnMeaning("number") in (*meant, *columns) else ColumnMeaning("number")
            )
        elif column == ColumnMeaning("name") and wide and column != each_seats:
            column = None  # the episode's own name
        elif column and column.holds in OF_A_PERSON and not column.seat and wide:
            if each_seats and meant.count(column) == meant.count(each_seats):
                column = column._replace(seat=meant[: at + 1].count(column))
            elif meant.count(column) == 1 and (seat not in (1, 2) or together):
                column = ColumnMeaning(f"all {column.holds}")  # the only one, and follows them all
            else:
                column = column._replace(seat=seat) if seat else None
        if column and column.holds in ("name", "first", "standbys"):
            seat = -1 if column.holds == "standbys" else column.seat
        columns.append(column)
    return columns


def _with_full_names_as_legal(headings: list[str]) -> list[ColumnMeaning | None]:
    """A full name goes on air only if that contestant has no other."""
    meant = [(column_for(heading), "full" in heading.casefold()) for heading in headings]
    short = {
        each.seat for each, full in meant if each and not full and each.holds in ("name", "first")
    }
    return [
        each._replace(holds="legal")
        if each
        and full
        and each.holds == "name"
        and (each.seat in short or (short and not each.seat))
        else each
        for each, full in meant
    ]


def column_for(heading: str) -> ColumnMeaning | None:
    if len(heading) > _LONGEST_HEADING:
        return None
    if heading == "#":
        return ColumnMeaning("count")
    words = re.findall(r"[0-9]+|[^\W\d_]+", unicodedata.normalize("NFKC", heading).casefold())
    plain = letters_and_digits(heading)
    if holds := _meaning(plain):
        return ColumnMeaning(holds)
    bare = _meaning("".join(word for word in words if word != "in" and not currency_named(word)))
    if bare in SUMS:
        return ColumnMeaning(bare)
    if re.match(STAND_BY, plain):
        return _of_a_stand_by(re.sub(f"^{STAND_BY}s?", "", plain))
    for index, word in enumerate(words):
        seat = int(word) if word.isascii() and word.isdecimal() else _PLACES.get(word, 0)
        rest = letters_and_digits("".join(words[:index] + words[index + 1 :]))
        holds = "name" if re.fullmatch(f"{_NAME}|p|c", rest) else _meaning(rest)
        if seat and holds in OF_A_PERSON:
            return ColumnMeaning(holds, seat)
    return None


def currency_in(heading: str) -> str:
    """As it is written in a heading such as `Value (€)`; empty if there is none."""
    return next(filter(currency_named, re.findall(r"[^\s(),\[\]]+", heading)), "")


def _of_a_stand_by(rest: str) -> ColumnMeaning | None:
    number, what = re.search("[1-9]", rest), re.sub("[0-9]", "", rest)
    holds = "name" if re.fullmatch(f"(?:{_NAME}s?)?", what) else _meaning(what)
    if holds == "name" and not number:
        return ColumnMeaning("standbys")
    return ColumnMeaning(holds, -int(number[0] if number else 1)) if holds in OF_A_PERSON else None


def _meaning(heading: str) -> str | None:
    return next((holds for holds, form in _HEADINGS.items() if re.fullmatch(form, heading)), None)
