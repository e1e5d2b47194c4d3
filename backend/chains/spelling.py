"""Spells the values in a model's SQL as they are stored: 'sao paulo' must find `SÃO PAULO`."""

from sqlglot import exp

from backend.answers.context import Context
from backend.database.dialects.sqlite_text import fold
from backend.database.guard.syntax import render
from backend.database.schema import Schema

_CASES = {exp.Lower: str.lower, exp.Upper: str.upper}


def respelled(query: exp.Query, schema: Schema) -> str | None:
    """None when no value differs from a stored one by case and accents alone."""
    tree = query.copy()
    context = Context(tree, schema)
    misspelt = [(text, found) for text in tree.find_all(exp.Literal) if (found := _spellings(text, context))]
    for text, spellings in misspelt:
        test, stored = text.parent, [exp.Literal.string(spelling) for spelling in spellings]
        if isinstance(test, exp.In):
            test.set("expressions", [*(other for other in test.expressions if other is not text), *stored])
        elif test and len(stored) > 1:
            among = exp.In(this=test.this, expressions=stored)
            test.replace(among if isinstance(test, exp.EQ) else exp.not_(among))
        else:
            text.replace(stored[0])
    return render(tree, schema.catalog.dialect) if misspelt else None


def _spellings(text: exp.Literal, context: Context) -> list[str]:
    test = text.parent
    if not (text.is_string and isinstance(test, exp.EQ | exp.NEQ | exp.In)):
        return []
    cased = _CASES.get(type(test.this))
    column = context.column(test.this.this if cased else test.this)
    # An index that is not complete may lack the very spelling that the model wrote.
    values = column.profile.values if column and column.profile.complete else ()
    stored = dict.fromkeys((cased or str)(value) for value in values if isinstance(value, str))
    return [] if text.name in stored else [value for value in stored if fold(value) == fold(text.name)]
