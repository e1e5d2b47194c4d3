"""The columns, figures and literals of a plan, as syntax trees."""

from datetime import date
from decimal import Decimal

import sqlglot
from sqlglot import exp

from backend.database.catalog import Column, Relation, StoredValue
from backend.database.names import identifier
from backend.database.schema import Schema
from backend.understanding.plan import Aggregate, Bucket, During, Field, Operator, Product

_OPERATORS = {"=": exp.EQ, "<>": exp.NEQ, "<": exp.LT, "<=": exp.LTE, ">": exp.GT, ">=": exp.GTE}

_FUNCTIONS = {"sum": exp.Sum, "avg": exp.Avg, "min": exp.Min, "max": exp.Max}

_TIME_FORMATS = {"day": ("%Y-%m-%d", "YYYY-MM-DD"), "month": ("%Y-%m", "YYYY-MM"), "year": ("%Y", "YYYY")}


class Expressions:
    """Those that need no more than the schema."""

    def __init__(self, schema: Schema) -> None:
        self._schema = schema
        self._dialect = schema.catalog.dialect

    def field(self, field: Field) -> exp.Expr:
        match field:
            case Column():
                table = identifier(self._schema.catalog[field.table].bare_name, self._dialect)
                return exp.Column(this=identifier(field.name, self._dialect), table=table)
            case Product(quantity, price):
                return exp.Mul(this=self.field(quantity), expression=self.field(price))
            case Bucket():
                return self._bucket(field)

    def aggregate(self, aggregate: Aggregate) -> exp.Expr:
        operand, figure = aggregate.operand, self.field(aggregate.operand)
        # PostgreSQL adds up a `real` in single precision, which keeps six digits of the total.
        is_single = isinstance(operand, Column) and operand.declared_type == "real"
        if is_single and aggregate.function == "sum" and self._dialect == "postgres":
            figure = exp.cast(figure, exp.DType.DOUBLE)
        return _FUNCTIONS[aggregate.function](this=figure)

    def during(self, during: During) -> exp.Expr:
        column, period = during.column, during.period
        bounds = ((exp.GTE, period.start), (exp.LT, period.end))
        tests = (
            kind(this=self.field(column), expression=self._moment(column, day)) for kind, day in bounds if day
        )
        return exp.and_(*tests)

    def on(self, relation: Relation) -> exp.Expr:
        return exp.and_(
            *(compared(self.field(key), "=", self.field(parent)) for key, parent in relation.pairs)
        )

    def _moment(self, column: Column, day: date) -> exp.Expr:
        grain = self._schema.grain(column)
        if grain == "year":
            return literal(day.year)
        return literal(f"{day:%Y-%m}" if grain == "month" else day.isoformat())

    def table(self, name: str) -> exp.Table:
        table = self._schema.catalog[name]
        schema = identifier(table.schema, self._dialect) if table.schema else None
        return exp.Table(this=identifier(table.bare_name, self._dialect), db=schema)

    def parse(self, sql: str) -> exp.Expr:
        return sqlglot.parse_one(sql, dialect=self._dialect)

    def _bucket(self, bucket: Bucket) -> exp.Expr:
        column = self.field(bucket.column)
        sqlite_format, postgres_format = _TIME_FORMATS[bucket.grain]
        if not bucket.column.is_date:
            return exp.Anonymous(this="SUBSTR", expressions=[column, literal(1), literal(4)])
        if self._dialect == "sqlite":
            return exp.Anonymous(this="STRFTIME", expressions=[literal(sqlite_format), column])
        return exp.Anonymous(this="TO_CHAR", expressions=[column, literal(postgres_format)])


def is_null(column: exp.Expr) -> exp.Expr:
    return exp.Is(this=column.copy(), expression=exp.Null())


def literal(value: StoredValue | Decimal) -> exp.Expr:
    if isinstance(value, Decimal):
        return exp.Literal.number(f"{value.normalize():f}")
    return exp.convert(value)


def compared(left: exp.Expr, operator: Operator, right: exp.Expr) -> exp.Expr:
    return _OPERATORS[operator](this=left, expression=right)
