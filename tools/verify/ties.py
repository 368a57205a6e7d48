"""Tie the numbers in Markdown to the values that a notebook computes.

    QDA gets 147 right and LDA 144.
    <!-- = qda_right, lda_right -->

A tie gives, in order, the values of the numbers since the previous tie or heading. Every decimal and
every number of two or more digits needs one, unless a `<!-- given 0.3 -->` lists it as an input.
"""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

from markdown_it import MarkdownIt
from markdown_it.token import Token
from mdit_py_plugins.dollarmath import dollarmath_plugin

MARKDOWN = MarkdownIt("commonmark").enable("table").use(dollarmath_plugin, double_inline=True)

NUMBER = re.compile(
    r"""(?<![\w.^])(?<!_\{)(?<![A-Z]-)   # not part of a name, a subscript, a bare power or UTF-8
    (?:(?<![)}\]])[-−])?
    (?>(?:[1-9]\d{0,2}(?:,\d{3})+(?!\d)|[1-9]\d*|0(?!\d))(?:\.\d+)*|\.\d+)   # 03 names a notebook
    (?>e[-−]?\d+|\s?\\?%)?
    (?!(?:(?:–|\ to\ )\d+)?[ -]min(?:ute)?s?\b)   # a time in the lesson plan""",
    re.VERBOSE,
)
COMMENT = re.compile(r"<!--\s*(.*?)\s*-->", re.DOTALL)
TIE = re.compile(r"(\d\d)?\s*=\s*(.*)", re.DOTALL)


@dataclass
class Quote:
    """A number as the text gives it."""

    text: str
    context: str
    needs_tie: bool

    def matches(self, value: float) -> bool:
        plain = re.sub(r"[,\\\s%]", "", self.text).replace("−", "-")
        digits, _, power = plain.partition("e")
        half_step = 0.5 * 10.0 ** (int(power or 0) - len(digits.partition(".")[2]))
        scale = 100 if "%" in self.text else 1
        return plain.count(".") < 2 and abs(value * scale - float(plain)) <= half_step * (1 + 1e-9)


@dataclass
class Tie:
    """A stretch of text and the Python that gives its numbers. An untied stretch has no expression."""

    quotes: list[Quote]
    expression: str = ""
    notebook: str = ""  # Outside a notebook, the tie names the one in which it is evaluated.

    def faults(self, values: list[Any] | str) -> Iterator[str]:
        """`values` is the expression's result, flattened, or the error that it raised."""
        if isinstance(values, str):
            yield f"the tie `{self.expression}` raised {values}"
            return
        if any(value is False for value in values):
            yield f"expected the claim in `{self.expression}` to hold, found it false"
        values = [value for value in values if not isinstance(value, bool)]
        needed = [quote for quote in self.quotes if quote.needs_tie]
        if not self.expression:
            for quote in needed:
                yield f'expected a tie or a given for {quote.text} in "{quote.context}", found none'
        elif not len(needed) <= len(values) <= len(self.quotes):
            found = ", ".join(quote.text for quote in needed) or "none"
            yield f"expected {len(values)} numbers for `{self.expression}` = {values}, found {found}"
        else:
            # Spare values go to the last of the numbers that need no tie: single digits and givens.
            optional = [quote for quote in self.quotes if not quote.needs_tie]
            untied = {id(quote) for quote in optional[: len(self.quotes) - len(values)]}
            tied = [quote for quote in self.quotes if id(quote) not in untied]
            for quote, value in zip(tied, values, strict=True):
                if value is not None and not quote.matches(value):
                    yield f'expected {value:.6g}, found {quote.text} in "{quote.context}" (`{self.expression}`)'


def _pieces(tokens: list[Token]) -> Iterator[tuple[str, str]]:
    """The readable text, comments and headings of a page, in order. Code and addresses are left out."""
    for token in tokens:
        if token.children:
            yield from _pieces(token.children)
        elif token.type == "heading_open":
            yield "heading", ""
        elif token.type == "text":
            yield "text", token.content
        elif token.type.startswith("math"):
            yield "text", re.sub(r"\\[a-z]*frac\d\d|\\[a-zA-Z]+", " ", token.content.replace("{,}", ","))
        elif token.type.startswith("html"):
            for n, part in enumerate(COMMENT.split(token.content)):
                alts = " ".join(re.findall(r'\balt="([^"]*)"', part))
                yield (("comment", part) if n % 2 else ("text", alts + " " + re.sub(r"<[^>]*>|&#\w+;", " ", part)))


def ties(markdown: str) -> list[Tie]:
    pieces = list(_pieces(MARKDOWN.parse(markdown)))
    lists = [text.removeprefix("given") for kind, text in pieces if kind == "comment" and text.startswith("given")]
    given = set(NUMBER.findall(" ".join(lists).replace("−", "-")))
    found: list[Tie] = []
    quotes: list[Quote] = []
    timings = False  # Benchmark results are exempt, from `<!-- timings -->` to the next heading.
    for kind, text in [*pieces, ("heading", "")]:
        if kind == "heading":
            found.append(Tie(quotes))
            quotes, timings = [], False
        elif kind == "text" and not timings:
            for match in NUMBER.finditer(text):
                number = match[0].replace("−", "-")
                context = " ".join(text[max(match.start() - 30, 0) : match.end() + 20].split())
                quotes.append(Quote(match[0], context, len(number.lstrip("-")) > 1 and number not in given))
        elif kind == "comment" and (tie := TIE.fullmatch(text)):
            found.append(Tie(quotes, " ".join(tie[2].split()), tie[1] or ""))
            quotes = []
        elif kind == "comment":
            timings = timings or text == "timings"
    return found
