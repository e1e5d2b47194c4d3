"""The meanings that a database shows by itself, in its comments and in its names."""

import re
from collections.abc import Iterator, Sequence

from backend.database.catalog import Catalog, Column, Table
from backend.database.glossary.drafting import Proposal, about_column, about_table, join_text
from backend.database.glossary.drafting.phrases import names_in, row_names, spoken
from backend.database.schema import Schema
from backend.database.schema.naming import Word
from backend.language.pt.concepts import is_portuguese

_CLAUSE_END = re.compile(r"[:;,(\[\n]|\.(?:\s+(?=[A-ZÀ-Ý]\w*\s\w+\s)|\s*$)|\s[-\u2013]\s")
_CODE = r"""(?<![^\s(\[,;:|/])['"]?([A-Z\d]{1,4})['"]?\s*(?:=>|->|[=:\u2013-])\s*(?=[^\W\d])"""
_CODE_AND_LABEL = re.compile(rf"{_CODE}(.+?)(?=\s*(?:[,;|)\]\n]|\.\s|$)|(?:\s+e|\s+ou|/)?\s*{_CODE})")


def from_comments(tables: Sequence[Table]) -> Iterator[Proposal]:
    for table in tables:
        if comment := table.comment.strip():
            yield about_table(table.name, "comment", synonyms=row_names(_head(comment)), description=comment)
        for column in table.columns:
            if comment := column.comment.strip():
                codes = _codes_in(comment)
                head = _head(re.split(_CODE, comment)[0] if codes else comment)
                names = names_in(head)
                description = "" if names == [spoken(comment)] else comment
                yield about_column(column, "comment", synonyms=names, description=description, values=codes)


def from_names(tables: Sequence[Table], schema: Schema) -> Iterator[Proposal]:
    """Prosa's own reading, written out so that a person can correct it."""
    for table in tables:
        dates = [column.name for column in schema.default_dates(table.name) if column.is_date]
        is_short = _is_abbreviated(table.bare_name, schema.words(table.name))
        yield about_table(
            table.name,
            "name",
            synonyms=is_short and [schema.noun(table.name).singular],
            date=len(dates) == 1 and dates[0],
        )
        for column in table.columns:
            is_short = not schema.is_key(column) and _is_abbreviated(column.name, schema.words(column))
            names = is_short and [schema.label(column).singular]
            yield about_column(column, "name", synonyms=names, values=_decoded(column, schema))


def inferred_joins(tables: Sequence[Table], catalog: Catalog) -> Iterator[Proposal]:
    names = {table.name for table in tables}
    for relation in catalog.relations:
        if relation.origin == "inferred" and relation.child in names:
            yield Proposal("join", join_text(relation, catalog), {}, "name")


def _head(comment: str) -> str:
    return _CLAUSE_END.split(comment)[0]


def _codes_in(comment: str) -> dict[str, list[str]]:
    """A list such as "A=Ativo, I=Inativo". One pair alone is as likely to be prose."""
    codes = {found[1]: [label] for found in _CODE_AND_LABEL.finditer(comment) if (label := spoken(found[2]))}
    return codes if len(codes) > 1 else {}


def _is_abbreviated(name: str, words: Sequence[Word]) -> bool:
    """And every part of it is understood."""
    is_glued = len(words) > len(re.findall(r"[A-ZÀ-Ý]*[^\W_A-ZÀ-Ý]+|[A-ZÀ-Ý]+", name))
    is_shortened = any(word.text != word.stored for word in words)
    return (is_glued or is_shortened) and all(is_portuguese(word.text) for word in words)


def _decoded(column: Column, schema: Schema) -> dict[str, list[str]]:
    return {str(code).strip(): list(words) for code, words in schema.meanings(column).items()}
