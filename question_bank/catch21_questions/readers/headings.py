"""What a column's heading, or a JSON key, says that it holds."""

import re
import unicodedata
from functools import lru_cache
from typing import NamedTuple

DETAILS = ("category", "difficulty", "source", "licence", "note")
MAPPABLE = ("question", "answer", "choice", "wrong", "accepted", *DETAILS, "ignore")


class Heading(NamedTuple):
    role: str = ""
    rank: int = 0  # among headings of one role, the lowest is taken; of several, their order
    listed: bool = False  # one cell may hold several values


_ANSWER = (
    "(?:answer|ans|response|resposta|respuesta|antwort|reponse|risposta|antwoord|odpowiedz"
    "|jawaban|svar|cevap|dapan|odpoved|raspuns|valasz|vastaus|απαντηση|תשובה|جواب|الجواب|відповідь|ответ|答案|答え|정답)"
)
_ANSWERS = re.compile(f"{_ANSWER}(?:s|en|ar|lar)|risposte|odpowiedzi|ответы|תשובות")
_CHOICE = (
    f"(?:{_ANSWER}?(?:option|choice)|opt|alternative|alternativa|alt|opcion|opcao|opzione|optie"
    f"|choix|proposition|pilihan|luachon|вариант|选项|選項|選択肢|possibleanswer|{_ANSWER})"
)
_RIGHT = (
    "(?:correct|right|correta|correto|correcta|correcto|certa|richtige?|korrekte?|bonne|correcte"
    "|corretta|giusta|juiste?|poprawna|benar|dogru|dung|правильныи|верныи|正确|正確)"
)
_WRONG = (
    "(?:wrong|incorrect|false|fake|bad|other|distractor|distracter|decoy|foil|errada|incorreta"
    "|incorrecta|falsa|falsche?|mauvaise|fausse|sbagliata|foute?|неправильныи|错误)"
)
_POINTER = "(?:index|idx|number|num|no|letter|id|key|position|text|value)"
_NTH = r"(\d{1,2}|[a-h]|one|two|three|four|five|six)"
_WORDS = ("one", "two", "three", "four", "five", "six")

# The first pattern that fits a whole heading decides.
_PATTERNS = [
    (re.compile(pattern), heading)
    for pattern, heading in (
        (
            "(?:the|trivia|quiz)?questions?(?:text|title|body|stem|content|statement|en)?|pergunta"
            "|questao|pregunta|fragen?|fragetext|domanda|vraag|pytanie|soal|pertanyaan|soru|fraga"
            "|preguntas|perguntas|questoes|domande|vragen|pytania|sorular|fragor|вопросы|kysymys|otazka"
            "|kerdes|intrebare|ερωτηση|שאלה|שאלות|سوال|السوال|परशन|питання|sporsmal|cauhoi|вопрос|问题|問題|题目|題目|문제|질문",
            Heading("question"),
        ),
        ("q|ques|qn|qtext|prompts?|clues?|stem|enunciado|enonce|statement", Heading("question", 1)),
        (
            "text[eo]?|tekst|testo|front|terms?|title|riddles?|query|problem|questionname",
            Heading("question", 2),
        ),
        (
            f"(?:accepted|acceptable|alternate|alternative|alt|other(?:accepted|correct))"
            f"{_ANSWER}s|accepted|also(?:accept|accepted)|accept|aliases|alternates|synonyms",
            Heading("accepted", listed=True),
        ),
        (f"(?:accepted{_ANSWER}?|(?:acceptable|alternate){_ANSWER}){_NTH}?", Heading("accepted")),
        (
            f"{_WRONG}{_CHOICE}?(?:s|en)|{_ANSWER}s{_WRONG}s|wrong|incorrect|falscheantworten",
            Heading("wrong", listed=True),
        ),
        (
            f"(?!(?:false|other|bad)$)(?:{_WRONG}{_CHOICE}?s?|{_CHOICE}{_WRONG}){_NTH}?",
            Heading("wrong"),
        ),
        (
            f"(?:the)?(?:{_RIGHT}s?{_CHOICE}?(?:s|en)?|{_CHOICE}s?{_RIGHT}s?|true{_ANSWER}|{_ANSWER}){_POINTER}?"
            f"|indexof{_RIGHT}{_CHOICE}?|solutions?|gabarito|loe?sung(?:en)?|solucion(?:es)?"
            "|answerkey|oplossing|kuncijawaban|正解",
            Heading("answer"),
        ),
        ("key|back|definitions?", Heading("answer", 1)),
        (
            f"(?:all)?{_CHOICE}(?:s|es|en|list)|opcoes|opzioni|{_ANSWERS.pattern}",
            Heading("choice", listed=True),
        ),
        (f"{_CHOICE}?{_NTH}(?:text)?", Heading("choice")),
        (r"[acor](\d)|option|choice", Heading("choice")),
        (
            "cat[ae]gor(?:y|ies|ias?|ie|ieen)(?:name|title)?|kategori(?:en?|a)?|категория|分类",
            Heading("category"),
        ),
        ("(?:topic|subject|theme|tema|thema|genre|materia)s?|themen", Heading("category", 1)),
        (
            "difficult(?:y|ies)(?:level)?|levels?|dificuldade|dificultad|difficulte|schwierigkeit|nivel",
            Heading("difficulty"),
        ),
        ("sources?|reference|citation|fonte|fuente|quelle", Heading("source")),
        ("licen[cs]e|lizenz|licencia", Heading("licence")),
        ("(?:hosts?)?notes?", Heading("note")),
        (
            "(?:answer)?explanations?|rationale|comments?|funfact|feedback|explicacao|explicacion|erklarung",
            Heading("note", 1),
        ),
        ("(?:question)?type", Heading("type")),
        ("status", Heading("status")),
        ("pool", Heading("pool")),
        ("needschoices", Heading("needs_choices")),
        ("needsmedia", Heading("needs_media")),
        (
            "(?:question)?(?:image[mn]?|img|picture|photo|audio|sound|video|media|bild)"
            "(?:s|url|link|file|path|src)?",
            Heading("media"),
        ),
        ("used", Heading("used")),
    )
]
_VERDICT = re.compile(f"(?:{_CHOICE}?{_NTH}?)(?:is)?{_RIGHT}{_CHOICE}?{_NTH}?")
_REMARK = re.compile(r"\((?!\w\))[^)]*\)|\(s\)|\[[^\]]{2,}\]|\s[-–—]\s(?=.{6}).*", re.DOTALL)
_REMARK_ROLES = (
    (re.compile(f"{_RIGHT}{_CHOICE}?"), Heading("answer")),
    (re.compile(f"{_WRONG}{_CHOICE}?{_NTH}?"), Heading("wrong")),
)
_COUNTS_FROM = re.compile(
    r"(?<![a-z\d])(?:(0|1|zero|one)[\s_-]*(?:based|indexed)"
    r"|([01])\s*(?:-|–|\.\.|to)\s*[2-8](?!\d)"
    r"|([01])\s*[,/]\s*[12](?!\d)"
    r"|(?:from|start(?:s|ing)? at) (0|1|zero|one)\b)"
)


@lru_cache(maxsize=4096)
def heading_of(title: str) -> Heading:
    if len(title) > 200:
        return Heading()
    heading = _plain_heading(title)
    if heading.role in ("answer", "choice") and not heading.listed:
        for remark in _REMARK.findall(title.lower()):  # as in `Answer (wrong)`
            for pattern, marked in _REMARK_ROLES:
                if pattern.fullmatch(squash(remark)):
                    return marked
    return heading


def is_marked_choice(title: str) -> bool:
    """Whether it is like `Option 1 (correct)`, whose cells hold text, not a letter or number."""
    return heading_of(title).role == "answer" and _plain_heading(title).role == "choice"


def is_plural_answer(title: str) -> bool:
    """Whether it is like `Answers`, which may hold the choices or the right answer alone."""
    return bool(_ANSWERS.fullmatch(squash(title)))


def is_verdict(title: str) -> bool:
    """Whether it is like `Correct 2` or `B correct?`, which says if one choice is right."""
    return bool(_VERDICT.fullmatch(squash(title)))


def stated_base(title: str) -> int | None:
    """What an answer's heading says that it counts from, as `Correct (0-3)` does."""
    found = _COUNTS_FROM.search(title.lower())
    return int(any(each in ("1", "one") for each in found.groups())) if found else None


def _plain_heading(title: str) -> Heading:
    words = squash(_REMARK.sub("", title.lower()).replace("#", "number"))
    for pattern, heading in _PATTERNS:
        if found := pattern.fullmatch(words):
            if found.lastindex:
                return heading._replace(rank=_position(found[1]))
            return heading
    return Heading()


def squash(title: str) -> str:
    """Its letters and digits alone, in lower case and without accents."""
    bare = unicodedata.normalize("NFKD", title.casefold().replace("đ", "d"))
    return unicodedata.normalize("NFC", "".join(each for each in bare if each.isalnum()))


def _position(nth: str) -> int:
    if nth.isdecimal():
        return int(nth)
    return _WORDS.index(nth) + 1 if nth in _WORDS else ord(nth) - ord("a") + 1
