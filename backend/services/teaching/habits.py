"""The storage habits that Prosa detected and nobody has confirmed or overruled yet."""

from collections.abc import Iterator

from backend.database.catalog import Table
from backend.database.glossary.entries import Entry
from backend.database.schema import Schema
from backend.database.schema.habits import deleted_flag, habits_of
from backend.services.teaching.views import HabitLead

BY_FORMAT = {
    "yyyymmdd": "Leio como datas escritas como AAAAMMDD.",
    "dd/mm/yyyy": "Leio como datas escritas como DD/MM/AAAA.",
    "epoch": "Leio como datas, contadas em segundos desde 1970.",
    "epoch_ms": "Leio como datas, contadas em milissegundos desde 1970.",
    "utc": "Leio como horários em UTC, e converto para o fuso da empresa.",
    "text_number": "Leio como números escritos como texto.",
    "cents": "Leio como dinheiro em centavos, e divido por 100.",
    "list": "Leio como vários valores na mesma célula.",
    "balance": "Leio como um saldo: vale o último, e não a soma.",
}
DELETED = "Marca as linhas excluídas, que ficam fora das respostas."
OUTFLOWS = "As saídas são guardadas com sinal negativo."


def unconfirmed_habits(schema: Schema) -> Iterator[HabitLead]:
    """Those of the tables that the glossary names first, then of the best connected."""
    names = schema.keys.by_connections(table.name for table in schema.catalog.tables)
    for table in sorted(map(schema.catalog.__getitem__, names), key=lambda table: not table.synonyms):
        for name, description, content in () if schema.is_derived(table.name) else _habits(table):
            column = table.column(name)
            if column and not column.format and description not in column.comment:
                entry = Entry(kind="column", table=table.name, name=name, content={**content})
                yield HabitLead(description=description, entry=entry)


def _habits(table: Table) -> Iterator[tuple[str, str, dict[str, str]]]:
    """Those that `format: plain` overrules. One with no format of its own is confirmed as a description."""
    for habit in habits_of(table):
        if habit.format in BY_FORMAT:
            yield habit.column, BY_FORMAT[habit.format], {"format": habit.format}
    if flag := deleted_flag(table):
        yield flag.name, DELETED, {"description": DELETED}
    for amount in dict.fromkeys(outflow.amount for outflow in table.habits.outflows):
        yield amount, OUTFLOWS, {"description": OUTFLOWS}
