"""Sums of money as people write them. They are held in cents: hundredths of any currency."""

import re
from collections.abc import Mapping
from typing import NamedTuple

from catch21_control.rules.refusal import Refusal

DOLLARS = "USD"
MOST_CENTS = 100 * 1_000_000_000

_ISO_4217 = """
    AED AFN ALL AMD AOA ARS AUD AWG AZN BAM BBD BDT BHD BIF BMD BND BOB BRL BSD BTN BWP BYN BZD
    CAD CDF CHF CLP CNY COP CRC CUP CVE CZK DJF DKK DOP DZD EGP ERN ETB EUR FJD FKP GBP GEL GHS
    GIP GMD GNF GTQ GYD HKD HNL HTG HUF IDR ILS INR IQD IRR ISK JMD JOD JPY KES KGS KHR KMF KPW
    KRW KWD KYD KZT LAK LBP LKR LRD LSL LYD MAD MDL MGA MKD MMK MNT MOP MRU MUR MVR MWK MXN MYR
    MZN NAD NGN NIO NOK NPR NZD OMR PAB PEN PGK PHP PKR PLN PYG QAR RON RSD RUB RWF SAR SBD SCR
    SDG SEK SGD SHP SLE SOS SRD SSP STN SYP SZL THB TJS TMT TND TOP TRY TTD TWD TZS UAH UGX USD
    UYU UZS VES VND VUV WST XAF XCD XCG XOF XPF YER ZAR ZMW ZWG
"""
_CODES = frozenset(_ISO_4217.split())
_SIGNS = {
    "USD": "$", "EUR": "€", "GBP": "£", "JPY": "¥", "INR": "₹", "KRW": "₩", "ILS": "₪", "BRL": "R$",
    "CAD": "CA$", "AUD": "A$", "NZD": "NZ$", "HKD": "HK$", "SGD": "S$", "MXN": "MX$",
}  # fmt: skip
_SPELLINGS = {sign: code for code, sign in _SIGNS.items()} | {
    **{"US$": "USD", "DOLLAR": "USD", "C$": "CAD", "AU$": "AUD"},
    **{"EURO": "EUR", "POUND": "GBP", "YEN": "JPY", "ZŁ": "PLN", "₽": "RUB"},
}
# In a game played for one of these, that sign means the game's own currency.
_SHARED_SIGNS = {
    "$": ("CAD", "AUD", "NZD", "HKD", "SGD", "MXN", "TWD", "ARS", "CLP", "COP"),
    "¥": ("CNY",),
    "KR": ("SEK", "NOK", "DKK", "ISK"),
}
# Thousands come first, so that `1.000` is a thousand: no price has three decimal places.
_SUM = re.compile(
    r"(?P<sign>[-+−]?) ?(?P<before>[^-+−0-9 ]*) ?(?P<late_sign>[-−]?)"
    r"(?P<whole>[1-9][0-9]{0,2}(?P<mark>[,.'’ ])[0-9]{3}(?:(?P=mark)[0-9]{3})*|[0-9]+)"
    r"(?:(?P<point>[.,])(?:(?P<cents>[0-9]{1,2})0*|-))? ?(?P<after>[^0-9 ]*)"
)


class Sum(NamedTuple):
    cents: int
    currency: str = DOLLARS

    def __str__(self) -> str:
        return written(self.cents, self.currency)

    def typed(self, usual: str) -> str:
        """As `read_sum` takes it back, naming its currency only if that is not the usual one."""
        whole, cents = divmod(abs(self.cents), 100)
        digits = f"{'-' if self.cents < 0 else ''}{whole}{f'.{cents:02}' if cents else ''}"
        return digits if self.currency == usual else digits + self.currency


def written(cents: int, currency: str = DOLLARS) -> str:
    """Such as `$1,200`, `€599.99` or `CHF 80`."""
    whole, odd = divmod(abs(cents), 100)
    return f"{'−' if cents < 0 else ''}{sign_of(currency)}{whole:,}{f'.{odd:02}' if odd else ''}"


def written_apart(sums: Mapping[str, int], usual: str = DOLLARS) -> str:
    """Cents by currency. There is no rate of exchange, so they are never added together."""
    ordered = sorted(sums, key=lambda currency: (currency != usual, currency))
    parts = [written(sums[currency], currency) for currency in ordered if sums[currency]]
    return " + ".join(parts) or written(0, usual)


def sign_of(currency: str) -> str:
    return _SIGNS.get(currency, f"{currency} ")


def currency_named(text: str, usual: str = DOLLARS) -> str | None:
    """The code that a sign, a code or a word such as “euros” stands for."""
    name = text.strip().upper().rstrip(".")
    if usual in _SHARED_SIGNS.get(name, ()):
        return usual
    return name if name in _CODES else _SPELLINGS.get(name.removesuffix("S"))


def read_currency(text: str) -> str:
    if currency := currency_named(text):
        return currency
    raise Refusal(f"“{text[:40]}” is not a currency: give its code, such as USD, EUR or GBP.")


def read_sum(text: str, usual: str = DOLLARS, *, signed: bool = False) -> Sum:
    """From such as `$599.99`, `1.200,50 €` or `600`, which is in the usual currency."""
    found = _SUM.fullmatch(" ".join(text.split())) if len(text) <= 40 else None
    marks = filter(None, found.group("before", "after")) if found else ()
    named = {currency_named(mark, usual) for mark in marks if mark != "$"}
    if not named and "$" in text:  # beside a code, as in `$600 CAD`, it says nothing more
        named = {currency_named("$", usual)}
    if not found or None in named or len(named) > 1 or _has_one_mark_for_both(found):
        raise Refusal(f"“{text[:40]}” is not a sum of money, such as 600, $599.99 or €1,200.")
    cents = 100 * int(re.sub(r"\D", "", found["whole"])) + int((found["cents"] or "").ljust(2, "0"))
    below_zero = found["sign"] not in "+" or bool(found["late_sign"])
    if below_zero and not signed:
        raise Refusal(f"“{text[:40]}” is less than nothing.")
    if cents > MOST_CENTS:
        raise Refusal(f"“{text[:40]}” is over the limit of {MOST_CENTS // 100:,}.")
    return Sum(-cents if below_zero else cents, next(filter(None, named), usual))


def _has_one_mark_for_both(found: re.Match[str]) -> bool:
    return found["point"] is not None and found["point"] == found["mark"]
