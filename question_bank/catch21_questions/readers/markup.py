"""HTML as the words that are read out, and whether a question leans on a picture or a sound."""

import html
import re

PICTURE = "\ufde0"
"""Stands where a document had a picture or a recording. Like the next two, a noncharacter."""
AS_TYPED = str.maketrans("<&", "\ufde1\ufde2")
"""Hides code from everything here, until `restored`."""
# Text copied from a web page is often full of spaces that do not break, and could not be wrapped.
_RESTORED = str.maketrans("\ufde1\ufde2\xa0", "<& ", PICTURE)

_ENTITY = re.compile(r"&(?:#\d{1,7}|#[xX][0-9a-fA-F]{1,6}|[A-Za-z][A-Za-z0-9]{1,30});")
_BLOCKS = "p|div|li|ul|ol|tr|td|th|table|tbody|thead|h[1-6]|pre|blockquote|center|figure|br|hr"
_INLINE = (
    "a|b|i|u|s|em|strong|span|font|sub|sup|small|big|code|tt|mark|cite|q|abbr|kbd|var|del|ins"
    "|strike|img|audio|video|source|iframe|object|embed|o:p"
)
_TAG = re.compile(rf"<(/?)({_BLOCKS}|{_INLINE})(\s[^<>]*+|/)?>", re.IGNORECASE)
_BLOCK = re.compile(_BLOCKS)
_HIDDEN = re.compile(r"<!--[^<>]*+>|<(style|script)\b[^<>]*+>[^<]*+</\1>", re.IGNORECASE)
_RAISED = re.compile(r"<(su[bp])>([^<>]{1,40})</\1>", re.IGNORECASE)
_ABOUT_MARKUP = re.compile(
    r"\b(?:x?html5?|xml|jsx|css|markup|markdown|bbcode|tags?|etiquetas?|balises?|render(?:s|ed)?"
    r"|browser|web ?page)\b",
    re.IGNORECASE,
)
_NAMED_TAG = re.compile(r"(?:\b(?:does|do|the|a|is|of|and|or) |[\"'`“])<[bh]r ?/?>", re.IGNORECASE)
_MARKDOWN_BOLD = re.compile(r"(?<![\w*])\*\*(?=[\w¿\"“])([^*]++)(?<=\S)\*\*(?![\w*])")
_FORUM_TAGS = re.compile(r"(?<![\w\]])\[([biu])\]([^\[\]]++)\[/\1\]", re.IGNORECASE)
_SOUND = re.compile(r"\[sound:[^\[\]]*+\]")
_MEDIA_FILE = r"\.(?:jpe?g|png|gif|webp|svg|bmp|mp[34]|wav|ogg|m4a|wmv|mov|webm)\b"
_MEDIA = re.compile(
    rf"{PICTURE}|<(?:img|audio|video|object|iframe|embed)\s|\[sound:|!\[[^\[\]]*+\]\("
    rf"|(?:://|href=)[^\s<>]{{1,300}}{_MEDIA_FILE}|youtu\.?be(?:\.com)?/"
    r"|\[(?:image|picture|photo|audio|video|clip)\b",
    re.IGNORECASE,
)
_SHOWN = r"(?:picture|photo|photograph|image|diagram|map|clip|recording|audio|screenshot|logo|flag)"
_POINTS_AT_MEDIA = re.compile(
    r"\b(?:(?:seen|shown|pictured|heard|depicted) (?:here|above)|(?:pictured|depicted) below"
    r"|(?:is|are) pictured\?|(?:in|on|from) this (?:picture|photo|photograph|image|clip|diagram)\b"
    r"|(?:in|on) the (?:picture|photo|photograph|image|diagram|clip)(?:[?,:]|\.?$)"
    r"|(?:is|are) shown below\?$|(?:following|attached) (?:picture|photo|photograph|image|clip)\b"
    rf"|{_SHOWN} (?:above|below|shown)(?:[?,.:]|$| (?:is|shows?)\b)|{_SHOWN} is this\?"
    rf"|(?:look at|listen to) (?:this|the following|the {_SHOWN})|name (?:this|that) tune"
    r"|^(?:who|what|where) is this\?$|(?:en|de) (?:la|esta) (?:imagen|foto)\b|nest?a imagem"
    r"|na imagem|auf (?:dem|diesem) (?:bild|foto)|sur (?:cette|l['’]) ?(?:image|photo))"
)
_MEDIA_HINTS = (
    *("here", "above", "below", "pict", "photo", "imag", "clip", "diagram", "shown", "this"),
    *("look at", "listen", "tune", "foto", "bild"),
)
_POINTS_AT_SOMETHING = re.compile(
    r"\b(?:this|(?<!of )these|here|shown|pictured?|image|photo)\b", re.I
)
_SUBSCRIPTS = str.maketrans("0123456789+-", "₀₁₂₃₄₅₆₇₈₉₊₋")


def decode_entities(text: str) -> str:
    """Only whole entities: `R&D` and `cut&copy` stay as they are."""
    if "&" not in text:
        return text
    return _ENTITY.sub(_character, text)


def _character(entity: re.Match[str]) -> str:
    character = html.unescape(entity[0])
    return character if len(character) <= 2 else entity[0]


def restored(text: str) -> str:
    return text if text.isascii() else text.translate(_RESTORED)


def has_markup(text: str) -> bool:
    """Whether its tags do a job. A tag that is only mentioned has no partner and no address."""
    if "<" not in text:
        return False
    tags = _TAG.findall(text)
    opened = {name.lower() for closing, name, _ in tags if not closing}
    if any(name.lower() in ("img", "audio", "video") and "=" in rest for _, name, rest in tags):
        return True
    if not _TAG.sub("", text).strip():
        return False
    if any(closing and name.lower() in opened for closing, name, _ in tags):
        return not re.search(r"<(\w+)>(?: and | or |, |\.{3}|…)?</\1>", text) or len(tags) > 2
    return "br" in opened and not _NAMED_TAG.search(text)


def is_about_markup(question: str) -> bool:
    """Whether the tags in a question and its answers are its subject."""
    if has_markup(question) and ("&lt;" in question or re.match("<(?:p|div)[ >]", question)):
        return False  # written in HTML, with its subject escaped
    outside = re.sub(r"<(\w+)[^<>]*+>[^<>]*+</\1>|<[^<>]*+>", " ", question)
    return bool(_ABOUT_MARKUP.search(outside))


def html_to_text(text: str) -> str:
    """On one line: the graphics wrap it to fit."""
    if "<" in text:
        text = _RAISED.sub(lambda it: raised(it[2], it[1].lower() == "sup"), _HIDDEN.sub("", text))
        text = _TAG.sub(lambda tag: " " if _BLOCK.fullmatch(tag[2].lower()) else "", text)
    return " ".join(decode_entities(text).split())


def without_markup(text: str) -> str:
    """For text that may or may not be HTML."""
    if "**" in text:
        text = _MARKDOWN_BOLD.sub(r"\1", text)
    if "[/" in text:
        text = _FORUM_TAGS.sub(r"\2", text)
    if "[sound:" in text:
        text = _SOUND.sub("", text)
    return html_to_text(text) if has_markup(text) else decode_entities(text)


def raised(text: str, above: bool) -> str:
    """Superscript or subscript in plain text, where 10² must not become 102."""
    if not above:
        return text.translate(_SUBSCRIPTS)
    return text if text.strip() in ("", "st", "nd", "rd", "th", "e", "er", "®", "™") else f"^{text}"


def holds_media(text: str) -> bool:
    return any(sign in text for sign in ("<", "[", "/", PICTURE)) and bool(_MEDIA.search(text))


def points_at_media(question: str, *, attached: bool) -> bool:
    """By its wording. A picture `attached` in a column of its own is often only decoration."""
    if attached and (question.count(" ") < 3 or _POINTS_AT_SOMETHING.search(question)):
        return True
    lower = question.lower()
    return any(hint in lower for hint in _MEDIA_HINTS) and bool(_POINTS_AT_MEDIA.search(lower))
