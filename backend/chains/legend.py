"""What a table needs to show its rows as the reply says them: each code's words, and money's symbol."""

from pydantic import JsonValue

from backend.answers.result import Result, outline_for
from backend.chains.reply import ColumnLegend
from backend.database.outcomes import Rows
from backend.database.schema import Schema
from backend.language.pt.units import MONEY, Unit
from backend.query.model import Query
from backend.query.words.formats import Formats


def legend_of(query: Query, rows: Rows, schema: Schema) -> dict[str, ColumnLegend]:
    """Only of the columns that need one."""
    result = Result(outline_for(query, rows.columns, schema), rows, Formats(schema), total=None)
    legends = {
        name: ColumnLegend(
            currency=_currency(result.term(column).style.unit),
            meanings=_meanings(result, column),
        )
        for column, name in enumerate(rows.columns)
    }
    return {name: legend for name, legend in legends.items() if legend.currency or legend.meanings}


def _currency(unit: Unit | None) -> str | None:
    return unit.symbol or None if unit and unit == MONEY else None


def _meanings(result: Result, column: int) -> list[tuple[JsonValue, str]]:
    style, schema = result.term(column).style, result.formats.schema
    cells = (row[column] for row in result.rows)
    values = dict.fromkeys(cell for cell in cells if isinstance(cell, str | int | float))
    if style.form in ("month_name", "weekday"):
        return [(value, result.formats.say(value, style)) for value in values]
    source = style.column
    if source is None or style.form not in ("text", "code"):
        return []
    # Speech turns "ana_lima" into words, but a login or a key is copied from a table letter by letter.
    is_a_name = schema.is_personal(source) or schema.is_name(source) or source.profile.unique
    coded = [value for value in values if value in schema.meanings(source) or not is_a_name]
    spoken = ((value, schema.spoken_value(source, value)) for value in coded)
    return [(value, words) for value, words in spoken if words != str(value)]
