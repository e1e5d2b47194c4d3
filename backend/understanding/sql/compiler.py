"""Plan to SQL, for the catalog's dialect. Values only ever enter as literals of the syntax tree."""

from collections.abc import Iterable

from sqlglot import exp

from backend.database.catalog import Column, Relation
from backend.database.names import identifier
from backend.database.schema import Schema
from backend.database.schema.joins import key_of
from backend.language.pt.morphology import fold
from backend.understanding.plan import (
    Aggregate,
    AnyOf,
    Bucket,
    Compare,
    Condition,
    Count,
    Defined,
    During,
    Exists,
    Field,
    Filled,
    Having,
    Match,
    Measure,
    Plan,
    Product,
    Share,
    Unplannable,
    tables_in,
)
from backend.understanding.sql.expressions import Expressions, compared, is_null, literal
from backend.understanding.sql.ordering import ordered, tie_breakers

_PREFIXES = {"sum": "total", "avg": "media", "min": "menor", "max": "maior"}
_GRAINS = {"day": "dia", "month": "mes", "year": "ano"}


def compile_plan(plan: Plan, schema: Schema, *, breaks_ties: bool = True) -> str:
    """Raises Unplannable when two key routes lead to a table, and the question chose neither."""
    query = _Compiler(plan, schema).query()
    for key in tie_breakers(plan, schema) if breaks_ties else ():
        query.args["order"].append("expressions", key)
    return query.sql(dialect=schema.catalog.dialect, copy=False)


def compile_part(part: Field | Measure | Condition | Having, schema: Schema) -> exp.Expr:
    """As it would stand in a query on its own table."""
    table = tables_in(part.measure if isinstance(part, Having) else part)[0]
    return _Compiler(Plan(table), schema).part(part)


class _Compiler:
    def __init__(self, plan: Plan, schema: Schema) -> None:
        self._plan = plan
        self._schema = schema
        self._sql = Expressions(schema)
        self._dialect = schema.catalog.dialect

    def query(self) -> exp.Select:
        plan = self._plan
        query = exp.select(*self._outputs(), copy=False).where(
            *map(self._condition, plan.filters), *self._metric_filters(), copy=False
        )
        if plan.measures and plan.fields:
            query.group_by(*map(self._value, plan.fields), copy=False)
        for having in plan.having:
            query.having(self.part(having), copy=False)
        if plan.order:
            query.order_by(ordered(self._value(plan.order.key), plan.order, plan, self._schema), copy=False)
        if plan.distinct:
            query.distinct(copy=False)
        if plan.limit:
            query.limit(plan.limit, copy=False)
        self._add_tables(query, plan.root, self._tables_read(query), kept=self._grouped_tables())
        if plan.counts_groups:
            count = exp.alias_(exp.Count(this=exp.Star()), "quantidade")
            return exp.select(count).from_(query.subquery("grupos"))
        return query

    def part(self, part: Field | Measure | Condition | Having) -> exp.Expr:
        if isinstance(part, Having):
            return compared(self._value(part.measure), part.operator, literal(part.value))
        return self._condition(part) if isinstance(part, Condition) else self._value(part)

    def _metric_filters(self) -> list[exp.Expr]:
        measures = self._plan.all_measures
        metrics = dict.fromkeys(measure.metric for measure in measures if isinstance(measure, Defined))
        wheres = [metric.where for metric in metrics]
        if len(set(wheres)) > 1 or (any(wheres) and len(set(measures)) > len(metrics)):
            raise Unplannable  # one metric's condition would narrow the other figures
        return [self._sql.parse(where) for where in wheres if where]

    def _outputs(self) -> list[exp.Expr]:
        outputs: dict[str, exp.Expr] = {}
        names = [field.name for field in self._plan.fields if isinstance(field, Column)]
        for part in (*self._plan.fields, *self._plan.measures):
            if isinstance(part, Column) and names.count(part.name) == 1:
                outputs[part.name] = self._value(part)
                continue
            alias = self._alias(part)
            while alias in outputs or alias in names:
                alias += "_"
            outputs[alias] = exp.Alias(this=self._value(part), alias=identifier(alias, self._dialect))
        return list(outputs.values())

    def _alias(self, part: Field | Measure) -> str:
        match part:
            case Column():
                words = [part.name, self._schema.noun(part.table).singular]
            case Aggregate(function, operand):
                label = self._schema.label(operand).singular if isinstance(operand, Column) else "valor"
                words = [label] if _PREFIXES[function] in label.split() else [_PREFIXES[function], label]
            case Defined(metric):
                words = [metric.name]
            case Bucket(_, grain):
                words = [_GRAINS[grain]]
            case _:
                words = [{Count: "quantidade", Share: "percentual", Product: "valor"}[type(part)]]
        return "_".join(word for word in fold(" ".join(words)).split() if word != "de")

    def _value(self, part: Field | Measure) -> exp.Expr:
        match part:
            case Column() | Product() | Bucket():
                return self._sql.field(part)
            case Aggregate():
                return self._sql.aggregate(part)
            case Count():
                return self._count(part)
            case Defined(metric):
                return self._sql.parse(metric.sql)
            case Share():
                return self._share(part)

    def _count(self, count: Count) -> exp.Expr:
        if count.distinct is None and count.table == self._plan.root:
            return exp.Count(this=exp.Star())
        key = (count.distinct,) if count.distinct else self._schema.catalog[count.table].primary_key
        if len(key) != 1:
            raise Unplannable
        return exp.Count(this=exp.Distinct(expressions=[self._value(key[0])]))

    def _share(self, share: Share) -> exp.Expr:
        weight = self._value(share.operand) if share.operand else literal(1)
        whole: exp.Expr = exp.Sum(this=weight.copy()) if share.operand else exp.Count(this=exp.Star())
        if share.part:
            is_part = exp.and_(*map(self._condition, share.part))
            part: exp.Expr = exp.Sum(this=exp.case().when(is_part, weight).else_(literal(0)))
        else:
            part, whole = whole, exp.Window(this=exp.Sum(this=whole.copy()))
        return exp.Div(
            this=exp.Mul(this=exp.Literal.number("100.0"), expression=part),
            expression=exp.Nullif(this=whole, expression=literal(0)),
            typed=True,
            safe=self._dialect == "sqlite",
        )

    def _condition(self, condition: Condition) -> exp.Expr:
        match condition:
            case Match():
                return self._match(condition)
            case Compare(operand, operator, other):
                right = self._value(other) if isinstance(other, Column) else literal(other)
                return compared(self._value(operand), operator, right)
            case During():
                return self._sql.during(condition)
            case Filled():
                return self._filled(condition)
            case AnyOf(conditions):
                return exp.paren(exp.or_(*map(self._condition, conditions)))
            case Exists():
                return self._exists(condition)

    def _match(self, match: Match) -> exp.Expr:
        column, values = self._value(match.column), [literal(value) for value in match.values]
        if len(values) == 1:
            test: exp.Expr = (exp.NEQ if match.negated else exp.EQ)(this=column, expression=values[0])
        else:
            test = exp.In(this=column, expressions=values)
            test = exp.Not(this=test) if match.negated else test
        may_be_null = match.column.profile.has_nulls or match.column.table != self._plan.root
        return exp.paren(exp.or_(test, is_null(column))) if match.keeps_nulls and may_be_null else test

    def _filled(self, filled: Filled) -> exp.Expr:
        column, profile = self._value(filled.column), filled.column.profile
        is_zero = self._schema.is_quantity(filled.column) and not filled.allows_zero
        empties = [literal(empty) for empty, occurs in (("", profile.has_blanks), (0, is_zero)) if occurs]
        if filled.negated:
            tests = [is_null(column), *(exp.EQ(this=column.copy(), expression=empty) for empty in empties)]
            return exp.paren(exp.or_(*tests)) if empties else tests[0]
        tests = [exp.NEQ(this=column.copy(), expression=empty) for empty in empties]
        return exp.and_(*tests) if tests else exp.Not(this=is_null(column))

    def _exists(self, exists: Exists) -> exp.Expr:
        route = self._route(exists.table, exists.anchor)
        query = exp.select(literal(1)).where(
            self._sql.on(route[-1]), *map(self._condition, exists.conditions)
        )
        inside = [step.parent for step in route[:-1]] + tables_in(*exists.conditions)
        if exists.anchor in (step.parent for table in inside for step in self._route(exists.table, table)):
            raise Unplannable  # the inner table would hide the outer one
        self._add_tables(query, exists.table, inside, kept=inside)
        if exists.at_least > 1:
            query.set("expressions", [exp.Count(this=exp.Star())])
            return compared(query.subquery(), "<" if exists.negated else ">=", literal(exists.at_least))
        return exp.Not(this=exp.Exists(this=query)) if exists.negated else exp.Exists(this=query)

    def _tables_read(self, query: exp.Select) -> list[str]:
        plan = self._plan
        parts = [*plan.fields, *plan.measures, *plan.filters, *(having.measure for having in plan.having)]
        in_metrics = (
            _table_of(column) for column in query.find_all(exp.Column) if column.parent_select is query
        )
        catalog, planned = self._schema.catalog, [plan.root, *tables_in(*parts)]
        # In the query a table goes by its bare name, which may be that of another in the default schema.
        written = {catalog[table].bare_name for table in planned}
        named = (catalog.table(name) for name in in_metrics if name not in written)
        return list(dict.fromkeys([*tables_in(*parts), *(table.name for table in named if table)]))

    def _grouped_tables(self) -> list[str]:
        plan = self._plan
        return tables_in(*plan.fields) if plan.measures else [plan.subject or plan.root]

    def _add_tables(self, query: exp.Select, root: str, tables: Iterable[str], kept: Iterable[str]) -> None:
        """Rows with no parent stay, unless that parent is one of those that the result is made of."""
        query.from_(self._sql.table(root), copy=False)
        required = {step for table in kept for step in self._route(root, table)}
        joined: dict[str, Relation] = {}
        optional: set[str] = set()
        for step in (step for table in tables for step in self._route(root, table)):
            if joined.setdefault(step.parent, step) != step:
                raise Unplannable
        bare_names = [self._schema.catalog[table].bare_name for table in (root, *joined)]
        if len(set(bare_names)) < len(bare_names):
            raise Unplannable  # two schemas' tables of one name would need aliases
        for step in joined.values():
            if step not in required and (step.child in optional or key_of(step).profile.has_nulls):
                optional.add(step.parent)
            side = "LEFT" if step.parent in optional else None
            query.append(
                "joins", exp.Join(this=self._sql.table(step.parent), on=self._sql.on(step), side=side)
            )

    def _route(self, child: str, parent: str) -> tuple[Relation, ...]:
        route = self._schema.keys.route(child, parent, self._plan.via)
        if route is None:
            raise Unplannable
        return route


def _table_of(column: exp.Column) -> str:
    return ".".join(filter(None, (column.db, column.table)))
