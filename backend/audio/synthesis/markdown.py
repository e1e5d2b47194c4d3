"""Markdown as the lines of text that it shows."""

import re
from collections.abc import Iterator

from markdown_it import MarkdownIt
from markdown_it.token import Token

# Indented text and "[name]: value" are prose more often than not, and these two rules would drop them.
_PARSER = MarkdownIt("commonmark", {"html": False}).enable("table").disable(["code", "reference"])
_TIMES = re.compile(r"(?<=\d) ?\* ?(?=\d)")  # As emphasis, 5*3*2 would become 532.
_TAG = re.compile(r"</?[a-zA-Z][a-zA-Z0-9]*( [^<>]{0,200})?/?>")


def lines_of(text: str, table_notice: str) -> Iterator[str]:
    """A table gives way to the notice, and a block of code to nothing: neither can be followed by ear."""
    in_table, number = False, ""
    for token in _PARSER.parse(_TIMES.sub(" × ", text)):
        if token.type in ("table_open", "table_close"):
            in_table = token.type == "table_open"
            yield table_notice if in_table else ""
        elif token.type == "list_item_open":
            number += f"{token.info}: " if token.info else ""
        elif token.type in ("inline", "list_item_close") and not in_table:
            # A reply that is only "42." parses as an empty item of a list.
            yield from (number + _TAG.sub(" ", _text_of(token))).removesuffix(": ").splitlines()
            number = ""


def _text_of(token: Token) -> str:
    if token.type in ("softbreak", "hardbreak"):
        return "\n"
    return token.content if token.children is None else "".join(map(_text_of, token.children))
