"""Numbers and words, ready for a message or a page."""

import re
from collections.abc import Iterable
from html import escape
from unicodedata import is_normalized, normalize


def signed(value: float, digits: int = 3) -> str:
    """A number for print, with a true minus sign and never −0."""
    return f"{value:z.{digits}f}".replace("-", "−")


def as_html(text: object) -> str:
    """Text that stays text in a page. A dollar sign in an element of its own cannot open a formula."""
    return escape(str(text)).replace("$", "<span>$</span>").replace("\\", "<span>\\</span>")


def counted(n: int, noun: str, plural: str | None = None) -> str:
    """Such as "1 row" or "1,200 rows"."""
    return f"{n:,} {noun if n == 1 else plural or noun + 's'}"


def listed(words: Iterable[object], conjunction: str = "and") -> str:
    """Such as "a", "a and b" or "a, b and c"."""
    texts = list(map(str, words))
    return f"{', '.join(texts[:-1])} {conjunction} {texts[-1]}" if len(texts) > 1 else "".join(texts)


def some(items: Iterable[object], most: int = 8) -> str:
    """The first few items, and how many more there are."""
    items = list(items)
    return ", ".join(map(str, items[:most])) + (f" and {len(items) - most:,} more" if len(items) > most else "")


def shortened(name: object, letters: int) -> str:
    text = str(name)
    return text if len(text) <= letters else text[: letters - 1] + "…"


def quoted(text: object) -> str:
    """Someone else's text for a message: short, and with no control characters."""
    return repr(shortened(text, 40))


def tidy(text: str) -> str:
    """Make text that looks the same be the same: no invisible characters, and one form for each letter."""
    for invisible in "\0\x1a\u00ad\u200b\u200e\u200f\u2060\ufeff":
        text = text.replace(invisible, "") if invisible in text else text  # Looking is far quicker than replacing.
    if is_normalized("NFKC", text):
        return text
    return re.sub("[０-９Ａ-Ｚａ-ｚ．－]", lambda wide: normalize("NFKC", wide[0]), normalize("NFC", text))
