"""How a column is stored, where that is not what it means."""

import re
from enum import Enum

from backend.database.catalog import Column, Kind, Table
from backend.language.pt.morphology import fold

_VALUES_SEEN = 200
_DELETED = re.compile(r"(is|flg?|ind)?(delet(ed|ado|ada)?|exclui(do|da))(at|em)?|(data|dt)(de)?exclusao")


class Storage(Enum):
    """Each with the note that a model gets."""

    COMPACT_DATE = "a date as YYYYMMDD"
    DAY_FIRST_DATE = "a date as dd/mm/yyyy text, which does not sort: compare its parts"
    COMMA_NUMBER = "a number as text like 1.234,50: drop the dots, make the comma a dot, then cast"


_FORMS = {
    Storage.COMPACT_DATE: re.compile(r"(19|20)\d\d(0[1-9]|1[0-2])(0[1-9]|[12]\d|3[01])"),
    Storage.DAY_FIRST_DATE: re.compile(r"[0-3]?\d([/.-])[01]?\d\1(19|20)\d\d([ T].*)?"),
    Storage.COMMA_NUMBER: re.compile(r"-?(R\$ ?)?-?\d[\d.]*(,\d+)?"),
}


def storage_of(column: Column) -> Storage | None:
    profile = column.profile
    if column.kind == Kind.INTEGER and not column.primary_key:
        seen = [str(value) for value in (profile.lowest, profile.highest) if value]
    else:
        seen = [str(value).strip() for value in profile.values[:_VALUES_SEEN] if column.kind == Kind.TEXT]
    found = (form for form, pattern in _FORMS.items() if seen and all(map(pattern.fullmatch, seen)))
    form = next(found, None)
    return None if form is Storage.COMMA_NUMBER and not any("," in text for text in seen) else form


def deleted_flag(table: Table) -> Column | None:
    """The column that marks the rows which the firm has deleted, if some are marked."""
    named = (column for column in table.columns if _DELETED.fullmatch(fold(column.name).replace("_", "")))
    return next((column for column in named if column.profile.values or column.profile.highest), None)
