"""A reply as Markdown: first what is fit to be read aloud, then what only a screen can show."""

import json
import re
from collections.abc import Iterable, Sequence

from babel.numbers import format_decimal
from pydantic import JsonValue

from backend.chains.phrases import Phrase
from backend.chains.reply import Reply

MOST_ROWS = 30  # The client sends every table back with each later question.
LONGEST_CELL = 200
_LARGEST_EXACT_FLOAT = 1e15

COMPUTED = Phrase("O que calculei: {text}", "What I computed: {text}")
SOURCES = Phrase("Fonte: {titles}.", "Source: {titles}.")
FIRST_ROWS = Phrase(
    "A tabela mostra só as primeiras {count} linhas.", "The table shows only the first {count} rows."
)
YES, NO = Phrase("sim", "yes"), Phrase("não", "no")

# What could start a link, an image, HTML, code or a table, or lose a character. No more than that is escaped
# in sentences, since a client that knows no Markdown shows or says the backslash.
_ACTIVE = re.compile(r"[\\`\[|~]|<(?=[A-Za-z/!?])|&(?=#?\w+;)|(?<=\w)\*(?=\w)|\$(?=\$)")
_ACTIVE_OR_EMPHASIS = re.compile(rf"{_ACTIVE.pattern}|\*|(?<![^\W_])_|_(?![^\W_])")
_ISO_DATE = re.compile(r"(\d{4})-(\d\d)-(\d\d)(?:[T ](\d\d:\d\d(?::\d\d)?))?")


def escaped(sentences: str) -> str:
    return _ACTIVE.sub(r"\\\g<0>", sentences)


def details_of(reply: Reply) -> str:
    """What follows the content, from a blank line on. Empty when there is nothing to add."""
    from backend.voice.pronunciation import language_of  # Its rules take a moment to load.

    english = language_of(reply.content) == "en-us"
    titles = "; ".join(dict.fromkeys(document.title for document in reply.documents))
    blocks = (
        "\n".join(f"- {_literal(option)}" for option in reply.options),
        reply.interpretation and COMPUTED.say(english, text=_literal(reply.interpretation)),
        titles and SOURCES.say(english, titles=_literal(titles)),
        *_table(reply, english),
    )
    return "".join(f"\n\n{block}" for block in blocks if block)


def _table(reply: Reply, english: bool) -> list[str]:
    rows = reply.data[:MOST_ROWS]
    if len(rows) * len(reply.columns) <= 1:  # The content has said it.
        return []
    columns = [[row.get(name) for row in rows] for name in reply.columns]
    lines = [
        _row(map(_literal, reply.columns)),
        _row("---:" if any(map(_is_number, column)) else "---" for column in columns),
        *map(_row, zip(*(_cells(column, english) for column in columns), strict=True)),
    ]
    is_cut = reply.truncated or len(reply.data) > len(rows)
    return ["\n".join(lines), FIRST_ROWS.say(english, count=str(len(rows))) if is_cut else ""]


def _row(cells: Iterable[str]) -> str:
    return f"| {' | '.join(cells)} |"


def _cells(column: Sequence[JsonValue], english: bool) -> list[str]:
    """Whole numbers stay as they are, since they may be years or keys."""
    has_fractions = any(isinstance(value, float) and not value.is_integer() for value in column)
    return [_literal(_shown(value, has_fractions, english)) for value in column]


def _shown(value: JsonValue, has_fractions: bool, english: bool) -> str:
    match value:
        case None:
            return ""
        case bool():
            return (YES if value else NO).say(english)
        case int() | float() if has_fractions and abs(value) < _LARGEST_EXACT_FLOAT:
            pattern = "#,##0.00##" if abs(value) >= 1 else "0.00########"
            return format_decimal(value, pattern, locale="en_US" if english else "pt_BR")
        case int() | float():
            return str(value).removesuffix(".0")
        case str() if not english and (date := _ISO_DATE.fullmatch(value)):
            return f"{date[3]}/{date[2]}/{date[1]} {date[4] or ''}"
    text = value if isinstance(value, str) else json.dumps(value, ensure_ascii=False)
    return text if len(text) <= LONGEST_CELL else f"{text[:LONGEST_CELL]}…"


def _is_number(value: JsonValue) -> bool:
    return isinstance(value, int | float) and not isinstance(value, bool)


def _literal(text: str) -> str:
    return _ACTIVE_OR_EMPHASIS.sub(r"\\\g<0>", " ".join(text.split()))
