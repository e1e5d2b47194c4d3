"""The figures that show what an entry would do, and that refuse one which could only mislead."""

import time
from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import replace
from typing import TypeVar

from backend.answers.result import Result, outline_for
from backend.core.errors import BadInput
from backend.database.catalog import Column, Metric, NamedFilter, Relation, Table, name_key
from backend.database.glossary import Glossary
from backend.database.glossary.binding import BoundGlossary
from backend.database.glossary.entries import Entry
from backend.database.glossary.formulas import own_columns
from backend.database.guard.syntax import parse_expression
from backend.database.outcomes import QueryFailed, Rows
from backend.database.schema import Schema
from backend.query import model as q
from backend.query.compile import compiled
from backend.query.habits.setting import Unsettled
from backend.query.joins import NoRoute, joined
from backend.query.lift import filters_of, lift_sql, metrics_of
from backend.query.parts import find, flattened, is_aggregate, selecting, tables_in
from backend.query.words.formats import Formats
from backend.query.words.narrator import narrated
from backend.services.teaching.bench import Bench
from backend.services.teaching.views import Figure
from backend.understanding.definitions import metric_date

ROWS_SHOWN, MONTHS_SHOWN = 8, 6
PATIENCE_S = 20.0
FEW_MATCHES = 0.9
TOO_SLOW = "O banco de dados demorou demais, então falta uma parte da prévia."
NO_ROUTE = "must use columns, of tables that one route joins"
FOR_A_MODEL = "As partes desta métrica vêm de linhas diferentes, então só o modelo de linguagem a calcula."
NO_FIGURE = "Não consegui montar a prévia desta entrada."
NO_ROWS = "Nenhuma linha atende a esta definição."
HIDDEN = "Fica fora de todas as respostas, para todos, assim como as métricas e ligações que dependem disso."
Named = TypeVar("Named", Metric, NamedFilter)


class _Unfinished(Exception):
    """A figure cannot be had, and that proves nothing against the entry."""


def prove(bench: Bench, entries: Iterable[Entry]) -> None:
    """Runs those that hold SQL, for as long as there is time. Raises BadInput."""
    deadline = time.monotonic() + PATIENCE_S
    for entry in entries:
        holds_sql = entry.kind == "join" or {"sql", "where"} & (entry.content or {}).keys()
        if holds_sql and time.monotonic() < deadline:
            next(iter(Figures(bench, entry)), None)


class Figures:
    def __init__(self, bench: Bench, entry: Entry) -> None:
        self._bench = bench
        self._catalog = bench.catalog
        self._entry = entry
        self.warnings: list[str] = []

    def all(self) -> list[Figure]:
        """Raises BadInput."""
        return list(self)

    def __iter__(self) -> Iterator[Figure]:
        with suppress(_Unfinished):
            yield from self._figures()

    def _figures(self) -> Iterable[Figure]:
        entry = self._entry
        if entry.content is None:
            return ()
        if entry.content.get("hidden"):
            self.warnings += [HIDDEN, *self._views_left()]
            return ()
        # What is hidden now is not read until it has been unhidden.
        name = entry.table or entry.name
        table = self._catalog.table(name) if self._bench.saved.table(name) else None
        match entry.kind:
            case "table" if table:
                return self._of_table(table)
            case "column" if table and self._bench.saved[name].column(entry.name):
                return self._of_column(table.column(entry.name))
            case "metric":
                return self._of_metric()
            case "filter":
                return self._of_filter()
            case "join":
                return self._of_join()
            case "example":
                return [self._figure(lift_sql(str(entry.content["sql"]), self._schema))]
        return ()

    @property
    def _schema(self) -> Schema:
        return self._bench.schema

    def _views_left(self) -> Iterator[str]:
        for view in self._catalog.tables if self._entry.kind == "table" else ():
            if self._entry.key[2] in map(name_key, view.reads):
                yield f"A visão {view.name} lê esta tabela e continua disponível, porque está no glossário."

    def _of_table(self, table: Table) -> Iterator[Figure]:
        yield self._figure(q.Query(table.name, (q.Count(table.name),)))
        if table.default_date:
            yield from self._of_column(table.column(table.default_date))
        elif (self._entry.content or {}).get("date"):
            self.warnings.append("Essa coluna não guarda datas. Se guarda, diga primeiro o formato dela.")

    def _of_column(self, column: Column | None) -> Iterator[Figure]:
        if column is None:
            return
        if column.is_date or self._schema.is_quantity(column):
            total = [q.Agg("sum", column)] if self._schema.is_additive(column) else []
            yield self._figure(q.Query(column.table, (q.Agg("min", column), q.Agg("max", column), *total)))
        else:
            rows = q.Count(column.table)
            order = (q.Order(rows, descending=True),)
            figure = self._figure(
                selecting([column], [rows], source=column.table, order=order, limit=ROWS_SHOWN)
            )
            yield figure.model_copy(update={"interpretation": "Os valores mais frequentes."})

    def _of_metric(self) -> Iterator[Figure]:
        metric = self._own(self._catalog.metrics)
        if (defined := metrics_of(self._schema).get(metric)) is None:
            formula = parse_expression(metric.sql, self._catalog.dialect)
            if formula and any(not column.table for column in own_columns(formula)):
                self.warnings.append(FOR_A_MODEL)
                return
            raise self._refusal(NO_ROUTE, "no_route")
        if not is_aggregate(defined.formula):
            raise self._refusal("must add its rows up, as SUM(...) or COUNT(...) does", "not_a_figure")
        sums = (part for part in find(q.Agg, defined.formula, nested=False) if part.function == "sum")
        if any(tables and defined.table not in tables for tables in map(tables_in, sums)):
            raise self._refusal(f"would count a value once for each row of {defined.table}", "repeated_sum")
        yield self._figure(self._joined(q.Query(defined.table, (defined,))))
        if date := self._date_of(defined):
            month = q.Bucket(date, "month")
            latest = selecting([month], [defined], source=defined.table, filters=(q.Filled(date),))
            with suppress(BadInput):  # The total stands, whatever is wrong with the date.
                order = (q.Order(month, descending=True),)
                figure = self._figure(self._joined(replace(latest, order=order, limit=MONTHS_SHOWN)))
                yield figure.model_copy(update={"interpretation": "Os últimos meses com dados."})

    def _date_of(self, defined: q.Defined) -> Column | None:
        if date := metric_date(defined.metric, self._schema):
            return date
        dates = map(self._schema.default_dates, self._schema.keys.ancestors(defined.table))
        return next((found[0] for found in dates if found and found[0].is_date), None)

    def _of_filter(self) -> Iterator[Figure]:
        condition = filters_of(self._schema).get(self._own(self._catalog.filters))
        if not (condition and (table := self._schema.keys.meeting(tables_in(condition)))):
            raise self._refusal(NO_ROUTE, "no_route")
        every_row = q.Query(table, (q.Count(table),))
        yield self._figure(self._joined(replace(every_row, filters=tuple(flattened([condition])))))
        yield self._figure(every_row)

    def _own(self, bound: Iterable[Named]) -> Named:
        if found := next((each for each in bound if name_key(each.name) == self._entry.key[2]), None):
            return found
        raise self._refusal("uses something hidden, or that the database has lost", "uses_hidden")

    def _of_join(self) -> Iterator[Figure]:
        key = self._relation()
        parents = tuple(parent for _, parent in key.pairs)
        copies = q.Compare(q.Count(), ">", q.Lit(1))
        repeated = q.Query(key.parent, parents, tuple(map(q.Filled, parents)), parents, (copies,), limit=1)
        if self._shown(self._bench.living(repeated)).rows:
            raise self._refusal(f"would repeat rows: {key.parent} has that key twice", "join_repeats_rows")
        filled = tuple(q.Filled(child) for child, _ in key.pairs)
        children = q.Query(key.child, (q.Count(),), filled)
        alias = "parent" if key.parent == key.child else ""
        total = self._shown(self._bench.living(children))
        found = self._shown(
            self._bench.living(replace(children, joins=(q.Join(key.parent, alias, key=key),)))
        )
        matched, rows = (float(str(each.values[0][0])) if each.values else 0 for each in (found, total))
        if matched < FEW_MATCHES * rows:
            self.warnings.append(f"Só {int(100 * matched / rows)}% das linhas encontram o seu par.")
        yield found.model_copy(
            update={
                "interpretation": f"Linhas de {key.child} que encontram o seu par em {key.parent}.",
                "headings": ["com par", "ao todo"],
                "rows": [[Formats(self._schema).quantity(number) for number in (matched, rows)]],
                "values": [[matched, rows]],
            }
        )

    def _relation(self) -> Relation:
        alone = BoundGlossary(Glossary(joins=(self._entry.name,)), self._catalog)
        if key := next(alone.relations(self._catalog), None):
            return key
        raise self._refusal("uses something hidden", "uses_hidden")

    def _joined(self, query: q.Query) -> q.Query:
        try:
            return joined(query, self._schema)
        except NoRoute:
            raise self._refusal(NO_ROUTE, "no_route") from None

    def _figure(self, query: q.Query) -> Figure:
        try:
            figure = self._shown(self._bench.heeding(query))
        except (Unsettled, NoRoute) as doubt:
            self._warn(doubt.message if isinstance(doubt, Unsettled) else NO_FIGURE)
            raise _Unfinished from doubt
        if not figure.rows:
            self._warn(NO_ROWS)
        return figure

    def _warn(self, warning: str) -> None:
        self.warnings += [] if warning in self.warnings else [warning]

    def _shown(self, query: q.Query) -> Figure:
        schema, outcome = self._schema, self._bench.run(query)
        if isinstance(outcome, QueryFailed) and outcome.reason not in ("timeout", "cancelled"):
            raise self._refusal(f"does not run: {outcome.message.removesuffix('.')}", "sql_failed")
        if isinstance(outcome, QueryFailed):
            self.warnings.append(TOO_SLOW)
            raise _Unfinished
        figure = Figure(interpretation=narrated(query, schema).interpretation, sql=compiled(query, schema))
        if not isinstance(outcome, Rows):
            return figure
        result = Result(outline_for(query, outcome.columns, schema), outcome, Formats(schema), None)
        columns, rows = range(len(outcome.columns)), outcome.rows[:ROWS_SHOWN]
        shown = {
            "headings": list(map(result.caption, columns)),
            "rows": [[result.cell(row, column) for column in columns] for row in rows],
            "values": list(map(list, rows)),
        }
        return figure.model_copy(update=shown)

    def _refusal(self, problem: str, code: str) -> BadInput:
        return BadInput(f"The {self._entry.kind} {self._entry.name} {problem}.", code=code)
