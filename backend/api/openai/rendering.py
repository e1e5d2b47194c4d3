"""A reply as Markdown: first what is fit to be read aloud, then what only a screen can show."""

import json
import re
from collections.abc import Iterable, Sequence
from typing import TypeGuard

from babel.numbers import format_decimal
from pydantic import JsonValue

from backend.chains.phrases import Phrase
from backend.chains.reply import Reply

MOST_ROWS = 30  # The client sends every table back with each later question.
LONGEST_CELL = 200
_LARGEST_EXACT = 1e15  # Past it, a float's last digits are noise.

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
_ROUNDED = re.compile(r"\d (mil|thousand|(m|b|tr)il(hão|hões|lion))\b")
_ISO_DATE = re.compile(r"(\d{4})-(\d\d)-(\d\d)(?:[T ](\d\d:\d\d(?::\d\d)?))?")


def escaped(sentences: str) -> str:
    return _ACTIVE.sub(r"\\\g<0>", sentences)


def details_of(reply: Reply) -> str:
    """What follows the content, from a blank line on. Empty when there is nothing to add."""
    from backend.audio.synthesis.pronunciation import language_of  # Its rules take a moment to load.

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
    if len(rows) * len(reply.columns) <= 1 and not _ROUNDED.search(reply.content):  # The content has said it.
        return []
    columns = [[row.get(name) for row in rows] for name in reply.columns]
    lines = [
        _row(map(_literal, reply.columns)),
        _row("---:" if any(map(_is_number, column)) else "---" for column in columns),
        *map(_row, zip(*(_cells(column, reply.content, english) for column in columns), strict=True)),
    ]
    is_cut = reply.truncated or len(reply.data) > len(rows)
    return ["\n".join(lines), FIRST_ROWS.say(english, count=str(len(rows))) if is_cut else ""]


def _row(cells: Iterable[str]) -> str:
    return f"| {' | '.join(cells)} |"


def _cells(column: Sequence[JsonValue], content: str, english: bool) -> list[str]:
    pattern = _number_pattern([value for value in column if _is_number(value)], content, english)
    return [_literal(_shown(value, pattern, english)) for value in column]


def _number_pattern(numbers: Sequence[float], content: str, english: bool) -> str | None:
    """Whole numbers may be years or keys, so their thousands are parted only if the content does that."""
    if any(number % 1 for number in numbers):
        return "#,##0.00########" if any(0 < abs(number) < 0.01 for number in numbers) else "#,##0.00##"
    grouped = (_written(number, "#,##0", english) for number in numbers if 1000 <= number < _LARGEST_EXACT)
    return "#,##0" if any(number in content for number in grouped) else None


def _written(number: float, pattern: str, english: bool) -> str:
    return format_decimal(number, pattern, locale="en_US" if english else "pt_BR")


def _shown(value: JsonValue, pattern: str | None, english: bool) -> str:
    match value:
        case None:
            return ""
        case bool():
            return (YES if value else NO).say(english)
        case int() | float() if pattern and abs(value) < _LARGEST_EXACT:
            return _written(value, pattern, english)
        case int() | float():
            return str(value).removesuffix(".0")
        case str() if not english and (date := _ISO_DATE.fullmatch(value)):
            return f"{date[3]}/{date[2]}/{date[1]} {date[4] or ''}"
    text = value if isinstance(value, str) else json.dumps(value, ensure_ascii=False)
    return text if len(text) <= LONGEST_CELL else f"{text[:LONGEST_CELL]}…"


def _is_number(value: JsonValue) -> TypeGuard[float]:
    return isinstance(value, int | float) and not isinstance(value, bool)


def _literal(text: str) -> str:
    return _ACTIVE_OR_EMPHASIS.sub(r"\\\g<0>", " ".join(text.split()))
