"""What one line of typed questions is: a label, a number, a choice, a heading or text."""

import re
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from typing import Literal, NamedTuple

from catch21_questions.readers.headings import heading_of
from catch21_questions.readers.typed.tidying import Habits, Tidier
from catch21_questions.readers.wording import Mark, asks, has_question_mark

Kind = Literal["text", "label", "number", "choice", "bullet", "heading", "key"]

LONGEST_LINE = 12_000
_ALPHABETS = ("abcdefghijklmnopqrstuvwxyz", "абвгде", "αβγδε", "אבגדה", "أبجد")
LETTER_PLACES = {letter: at for letters in _ALPHABETS for at, letter in enumerate(letters)}

ROMAN_PLACES = {"i": 0, "ii": 1, "iii": 2, "iv": 3, "v": 4, "vi": 5}

_ROMAN_CHOICE = re.compile(r"\(?(i{1,3}|iv|vi?)[.)]\s+(.+)")
_PLAIN_CHOICE = re.compile(r"(\*?)([a-eA-E])[.)] +(?=\S)")
_BARE_CHOICE = re.compile(r"([A-F]) +(.+)")
_RULE = re.compile(r"(?:[-=_*~#+–—.•] ?){3,}+|--|%")
LABEL = re.compile(
    r"[\[#@]?+(?P<name>[^\W\d_]++(?:[ _][^\W\d_]++){0,2}?)"
    r"(?:\.(?=\d|[:\-])|\. (?=\d+[.):]\s)| )?(?:#|no\. ?|n[º°] ?)?(?P<n>\d{1,6}+(?![.,]\d))?"
    r"\s?(?:(?P<sign>[:：=\]]|[-=]>|[-–—](?=\s))"
    r"|(?(n)(?:[.)]|$|\s)|(?:[.)]|$)))[-:]?\s*",
    re.IGNORECASE,
)
_NUMBER = re.compile(r"[#(\[]?(\d{1,6})(\.\)|\.-|[.:](?!\d)|[)\]、．]|(?<!\d{4})\s[-–—]\s|\t|$)\s*")
_CHOICE = re.compile(
    r"(\*|[✓✔✅=+>]|\[[xX ]\])?\s?[(\[]?([^\W\d_])"
    r"(?:[)\]）、]|\.(?![^\W\d_]\.)|[:：]|\s[-–—]\s|\t)\s*"
)
_BULLET = re.compile(r"[-•●○◦▪■–·o]\s+|[-•●◦▪](?=[^\d\s.-])|[*+]\s+|\+(?=[^\W\d])|(?=\[[xX ]?\])")
_NEXT_CHOICE = re.compile(r"(?<=[\s,;|])\*?\(?([a-hA-H])[.)]\s")
_INNER_LABEL = re.compile(
    r"(?<=[\s?(\[|;,])((?:correct |right )?[^\W\d_]++)\s?[:：]\s*(?=\S)", re.I
)
_ANSWER_IS = re.compile(
    r"(?:the )?(?:correct |right )?answer (?:is:?\s+|(?=[a-h]\Z))|(?:[-=]>|→|⇒|➡️?|👉)\s*"
    r"|(?:show|view|see|reveal) (?:the )?answer\W?\Z",
    re.I,
)
_SECTION = r"(?:round|section|part|chapter|unit|ronda|runde|ronde|manche|rodada)"
_ROUND = re.compile(
    rf"{_SECTION}\s+(?:\d+|[ivx]+|[a-h]|one|two|three|four|five|six|seven|eight|nine|ten)\b"
    r"\s*(?:[-–—:.]\s*|$)|[\w ]{1,25} round\s*(?::|$)",
    re.IGNORECASE,
)
_FRAMED = re.compile(
    r"#{1,6} +(.+)|([-=~*#]{2,}+) *+(.*?[^-=~*# ]) *+[-=~*#]{2,}|\[([^\[\]]{3,60})\]"
)
_KEY = re.compile(
    rf"(?:.{{0,30}}\b(?:{_SECTION} \w+|quiz)\W*|(?:and )?(?:here are|now(?: for)?) )?"
    r"(?:the |correct )?(?:answers|answer (?:key|sheet)"
    r"|key|solutions|respuestas|soluciones|respostas|gabarito|antworten|lösungen|antwoorden"
    rf"|réponses|corrigé|risposte|ответы)(?:\W+(?:to |for )?{_SECTION} .{{1,30}})?\W*",
    re.IGNORECASE,
)
_KEY_ON_ONE_LINE = re.compile(r"([^\W\d][\w ]{2,30}):\s*+(1\s?[-–.):=]?\s?[^\W\d].*?[\s,;]2\D.*)")
_STARS = {"*": Mark.STAR.value, "+": Mark.STAR.value}
_SHORT_LABELS = {"p": "question", "f": "question", "v": "question", "r": "answer", "ans": "answer"}
_IGNORED = re.compile(r"points?|marks?|score|value|author|hints?|tips?|regexp?|time|id|tags?|type")
_ROLES = (
    *("question", "answer", "choice", "wrong", "accepted"),
    *("category", "difficulty", "source", "licence", "note", "media"),
)


class Line(NamedTuple):
    """One line of a file, or one paragraph of a document."""

    number: int
    text: str
    bold: str = ""  # the parts of the text that are
    highlighted: str = ""  # or underlined, or coloured
    heading: bool = False
    code: bool = False  # to be taken as it is


@dataclass(slots=True)
class Token:
    kind: Kind
    text: str  # without its label, number or letter
    line: Line
    whole: str  # as typed
    gap: int = 0  # blank lines above it; a rule counts for several
    role: str = ""  # of a label
    place: int = 0  # a number as typed, or a letter's place from 0
    style: str = ""  # how its number or bullet is written
    marks: int = 0

    def emphasis(self, text: str) -> int:
        """The marks that the document's type gives to `text`, a part of this line."""
        bold, lit = self.line.bold, self.line.highlighted
        if not (bold or lit):
            return 0
        words = (
            re.compile(rf"(?<![\w.]){re.escape(text)}(?!\w)") if self.style == "inline" else None
        )
        found = [bool(words.search(each)) if words else text in each for each in (bold, lit)]
        return Mark.BOLD.value * found[0] | Mark.HIGHLIGHT.value * found[1]


@dataclass(frozen=True)
class Vocabulary:
    """What a file's labels mean, where that takes the whole file to tell."""

    labels: Mapping[str, str] = field(default_factory=dict)  # in lower case, with their roles
    a_is_answer: bool = False  # `A:` stands for Answer, and not for the first choice
    bare_letters: bool = False  # choices are written `A Mars`
    roman: bool = False  # or `ii. Mars`
    key_on_one_line: bool = False  # `Answers: 1-b, 2-a`
    habits: Habits = field(default_factory=Habits)


def text_lines(text: str) -> Iterator[Line]:
    for number, found in enumerate(re.finditer(r"^.*", text, re.MULTILINE), 1):
        yield Line(number, found[0].replace("\xa0", " "))


def tokens_of(lines: Iterable[Line], vocabulary: Vocabulary) -> Iterator[Token]:
    gap, tidier = 0, Tidier(vocabulary.habits)
    for line in lines:
        text = line.text[:LONGEST_LINE].strip()
        if line.code:
            yield Token("text", text, line, text)
            continue
        text = tidier.tidied(text)
        if not text or (not text[0].isalnum() and _RULE.fullmatch(text)):
            gap += 3 if text else 1
            continue
        if vocabulary.key_on_one_line and (key := key_on_one_line(text)):
            yield Token("key", key[1], line, key[1], gap)
            text = key[2]
        token = _token(text, line, vocabulary)
        token.gap, gap = gap, 0
        if ":" in token.text or "：" in token.text or _NEXT_CHOICE.search(token.text):
            yield from _split(token, vocabulary)
        else:
            yield token


def key_on_one_line(text: str) -> re.Match[str] | None:
    """Its heading, and its numbered answers."""
    found = _KEY_ON_ONE_LINE.fullmatch(text)
    return found if found and _KEY.fullmatch(found[1]) else None


def label_role(name: str, vocabulary: Vocabulary) -> str:
    name = name.lower()
    if name in vocabulary.labels:
        return vocabulary.labels[name]
    if len(name) == 1 or name in _SHORT_LABELS:
        answer = name == "a" and vocabulary.a_is_answer
        return "question" if name == "q" else "answer" if answer else _SHORT_LABELS.get(name, "")
    role, rank, _ = heading_of(name)
    if _IGNORED.fullmatch(name) or (role == "question" and rank > 1):
        return "ignore"
    return (
        role
        if role in _ROLES and name not in ("one", "two", "three", "four", "five", "six")
        else ""
    )


def unlettered(token: Token) -> Token:
    """For what only looked like a lettered choice, as C. S. Lewis does."""
    text = token.whole
    if found := _BULLET.match(text):
        return _bullet(found[0].strip(), text[found.end() :], text, token.line, token.gap)
    return Token("text", text, token.line, text, token.gap)


def _bullet(bullet: str, rest: str, text: str, line: Line, gap: int = 0) -> Token:
    return Token("bullet", rest, line, text, gap, style=bullet, marks=_STARS.get(bullet, 0))


def section_name(heading: str) -> str:
    """Space, of Round 1: Space."""
    section = _ROUND.match(heading)
    return (heading[section.end() :] if section else "") or heading.rstrip(":")


def _token(text: str, line: Line, vocabulary: Vocabulary) -> Token:
    plain = _PLAIN_CHOICE.match(text)  # most lines of a big file, so it is tried first
    if plain and not (vocabulary.a_is_answer and plain[2] in "aA"):
        place, star = LETTER_PLACES[plain[2].lower()], _STARS.get(plain[1], 0)
        return Token("choice", text[plain.end() :], line, text, place=place, marks=star)
    if text[0] in "#=-~*[" and (framed := _FRAMED.fullmatch(text[:300])) and framed[2] != "**":
        inner = framed[1] or framed[3] or framed[4]
        if not (framed[4] and text[1:].lower().startswith(("image", "picture", "audio"))):
            text, line = inner.strip(), line._replace(heading=True)
    if len(text) < 70 and _KEY.fullmatch(text):
        return Token("key", text, line, text)
    if not has_question_mark(text) and _ROUND.match(text):
        return Token("heading", section_name(text), line, text)
    if vocabulary.roman and (found := _ROMAN_CHOICE.fullmatch(text)):
        return Token("choice", found[2], line, text, place=ROMAN_PLACES[found[1]])
    if token := _labelled(text, line, vocabulary):
        return token
    if vocabulary.bare_letters and not asks(text) and (found := _BARE_CHOICE.fullmatch(text)):
        return Token("choice", found[2], line, text, place=LETTER_PLACES[found[1].lower()])
    if found := _NUMBER.match(text):
        style = f"{line.text[: len(line.text) - len(line.text.lstrip())]}{found[2]}"
        if found[2] or line.heading:
            rest = text[found.end() :]
            if re.match(r"\[[xX ]\] ", rest):
                return _bullet("", rest, text, line)
            inner_label = _labelled(rest, line, vocabulary)
            rest = inner_label.text if inner_label and inner_label.role == "question" else rest
            return Token("number", rest, line, text, place=int(found[1]), style=style)
    if (found := _CHOICE.match(text)) and found[2].lower() in LETTER_PLACES and text[found.end() :]:
        marks = 0 if found[1] in (None, "[ ]") else Mark.STAR if found[1] == "*" else Mark.TICK
        place = LETTER_PLACES[found[2].lower()]
        return Token("choice", text[found.end() :], line, text, place=place, marks=marks)
    if (found := _BULLET.match(text)) and (rest := text[found.end() :]):
        return _bulleted(found[0].strip(), rest, text, line, vocabulary)
    if line.heading:
        return Token("heading", text, line, text)
    return Token("text", text, line, text)


def _bulleted(bullet: str, rest: str, text: str, line: Line, vocabulary: Vocabulary) -> Token:
    marks = _STARS.get(bullet, 0)
    if bullet and (inner := _labelled(rest, line, vocabulary)):
        return inner
    if (found := _CHOICE.match(rest)) and found[2] in "abcdefghABCDEFGH" and rest[found.end() :]:
        marks |= 0 if found[1] in (None, "[ ]") else Mark.TICK
        place = LETTER_PLACES[found[2].lower()]
        return Token("choice", rest[found.end() :], line, text, place=place, style="-", marks=marks)
    return _bullet(bullet, rest, text, line)


def _labelled(text: str, line: Line, vocabulary: Vocabulary) -> Token | None:
    text = text.lstrip("✓✔✅>\ufe0f ")
    if text[:1] + text[-1:] in ("()", "[]") and ":" in text:
        text = text[1:-1]
    if found := _ANSWER_IS.match(text):
        return Token("label", text[found.end() :].rstrip("."), line, text, role="answer")
    if not (found := LABEL.match(text)):
        return None
    name, rest = found["name"], text[found.end() :]
    role = vocabulary.labels.get(f"{name.lower()}{found['sign']}") or label_role(name, vocabulary)
    if not role:
        return None
    if not found["sign"]:
        # With no colon, only the plainest labels count: `Q1.`, `Ans.`, or `Question` on its own.
        plain = heading_of(name).rank == 0 or name.lower() in ("q", "a")
        if role not in ("question", "answer", "choice", "note") or not plain:
            return None
        if role == "answer" and found["n"] and not rest and len(name) > 1:
            return Token("label", found["n"], line, text, role=role)  # `Answer 4`
        if not rest and (role == "choice" or len(name) < 4) and not found["n"]:
            return None
        if len(name) == 1 and name.lower() not in "qa" and not found["n"]:
            return None
        if role != "question" and rest and found[0][-1] == " " and found[0][-2].isdigit():
            return None
    if role not in ("question", "answer", "note", "choice") and asks(rest):
        return None  # as in "Time: how many seconds make an hour?"
    if role == "choice" and not heading_of(name).listed:
        place = int(found["n"]) if found["n"] else heading_of(name).rank
        return Token("choice", rest, line, text, place=place - 1)
    if role == "answer" and found["n"] and heading_of(name).role == "answer":
        return Token("label", rest, line, text, role=role, place=int(found["n"]), style="numbered")
    return Token("label", rest, line, text, role=role, place=int(found["n"] or 0), style=name)


def _split(token: Token, vocabulary: Vocabulary) -> Iterator[Token]:
    """A line may hold a question, its choices and its answer."""
    after: list[Token] = []
    if token.kind in ("text", "number", "choice", "bullet") or token.role in ("question", "choice"):
        after = _cut_labels(token, vocabulary)
    elif token.role == "answer":  # test banks follow it with `PTS: 1` and the like
        token.text = re.split(r"(?:\t|  )\s*+[A-Z]{3}:", token.text)[0].strip()
    starts = list(_NEXT_CHOICE.finditer(f" {token.text}"))
    first = token.place + 1 if token.kind == "choice" else 0
    run: list[re.Match[str]] = []
    for found in starts:
        model = run[0][0] if run else token.whole.removesuffix(token.text) if first else found[0]
        alike = (")" in model, model.islower()) == (")" in found[0], found[0].islower())
        place = LETTER_PLACES[found[1].lower()]
        # Choices in two columns read a, c and then b, d.
        column = place == first + 1 and first in (1, 2) and len(starts) == 1
        if alike and (column or place == first + len(run)):
            run.append(found)
    # One more letter on a choice's line may be an initial, as in "a) Cecil B. DeMille".
    spaced = run and (")" in run[0][0] or token.text[: run[0].start() - 1].endswith(("  ", "\t")))
    if token.role in ("", "question", "choice") and len(run) >= (1 if first and spaced else 2):
        text = f" {token.text}"
        token.text, token.style = text[: run[0].start()].strip(" \t,;|"), token.style or "inline"
        for at, found in reversed(list(enumerate(run))):
            words = text[found.end() : run[at + 1].start() if at + 1 < len(run) else None]
            choice = Token("choice", words.strip(" \t,;|"), token.line, found[0] + words)
            choice.place, choice.style = LETTER_PLACES[found[1].lower()], "inline"
            choice.marks = Mark.STAR if found[0][0] == "*" else 0
            after.insert(0, choice)
    if after and token.kind == "text":
        token.whole = token.text
    if token.text or token.kind in ("number", "label", "choice"):
        yield token
    yield from after


def _cut_labels(token: Token, vocabulary: Vocabulary) -> list[Token]:
    """Takes `Answer: Lima` and the like off the end of a line."""
    text, cuts = token.text, list[tuple[re.Match[str], str]]()
    for found in _INNER_LABEL.finditer(text):
        name = found[1]
        role = label_role(name, vocabulary)
        before = text[max(found.start() - 4, 0) : found.start()]
        apart = before.endswith(("  ", "\t")) or before.rstrip().endswith((*"?？.([|;-–—_",))
        opens = role in ("answer", "choice") and (apart or found[1][0].isupper())
        if (opens and (apart or len(name) > 1 or token.kind == "label")) or (cuts and role):
            cuts.append((found, role))
    if not cuts or cuts[0][0].start() == 0:
        return []
    before = text[: cuts[0][0].start()].rstrip()
    if before.endswith(("(", "[")):
        text = text.rstrip(".").removesuffix(")").removesuffix("]")
    token.text = before.rstrip(" \t([|;,-–—")
    ends = [found.start() for found, _ in cuts[1:]] + [len(text)]
    return [
        Token("label", text[found.end() : end].strip(" \t|;,"), token.line, found[0], role=role)
        for (found, role), end in zip(cuts, ends, strict=True)
    ]
