"""A plan as a standalone question, for follow-ups and for the options of a question back."""

from decimal import Decimal

from backend.database.catalog import Column
from backend.database.schema import Schema
from backend.database.schema.joins import key_of
from backend.database.schema.naming import Noun, noun_of
from backend.language.pt.concepts import KINDS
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
    Match,
    Measure,
    Plan,
    Product,
    Share,
    columns_of,
)

_OPERATORS = {
    "=": "igual a",
    "<>": "diferente de",
    "<": "abaixo de",
    "<=": "no máximo",
    ">": "acima de",
    ">=": "pelo menos",
}
_FUNCTIONS = {"sum": "total de", "avg": "média de", "min": "menor", "max": "maior"}
_GRAINS = {"day": "dia", "month": "mês", "year": "ano"}


def as_question(plan: Plan, schema: Schema) -> str:
    return _Phraser(plan, schema).question()


class _Phraser:
    def __init__(self, plan: Plan, schema: Schema) -> None:
        self._plan = plan
        self._schema = schema

    def question(self) -> str:
        plan = self._plan
        bounds = [
            f"com {self._name(h.measure)} {_OPERATORS[h.operator]} {_number(h.value)}" for h in plan.having
        ]
        said = [self._condition(found) for found in plan.filters if not self._goes_without_saying(found)]
        filters = " e ".join([*bounds, *said])
        groups = dict.fromkeys(self._group(field) for field in plan.fields)
        is_breakdown = plan.measures and groups and not (plan.limit or plan.having)
        breakdown = f"por {' e '.join(groups)}" if is_breakdown else ""
        text = " ".join(filter(None, (self._opening(), filters, breakdown)))
        return f"{text[0].upper()}{text[1:]}?"

    def _opening(self) -> str:
        plan = self._plan
        noun = self._schema.noun(plan.subject or plan.root)
        if plan.limit and plan.order:
            ranked = self._group(plan.fields[0])
            extreme = f"{'maior' if plan.order.descending else 'menor'} {self._name(plan.order.key)}"
            asked = f"qual {ranked} tem" if plan.limit == 1 else f"top {plan.limit}: {ranked} com"
            is_other = plan.subject != plan.root and not isinstance(plan.order.key, Count) and plan.filters
            return f"{asked} {extreme}" + (f" em {self._schema.noun(plan.root).plural}" if is_other else "")
        if plan.having and not plan.subject:
            group = self._group(plan.fields[0])
            return f"quantidade de {group}" if plan.counts_groups else group
        if plan.having:
            return f"quant{noun.article}s {noun.plural}" if plan.counts_groups else f"quais {noun.plural}"
        match plan.measures:
            case [Count(table, None)]:
                counted = self._schema.noun(table)
                return f"quant{counted.article}s {counted.plural}"
            case []:
                shown = [self._name(field) for field in plan.fields if not self._is_label(field)]
                return (
                    f"{' e '.join(shown)} d{noun.article}s {noun.plural}" if shown else f"quais {noun.plural}"
                )
        figures = " e ".join(map(self._name, plan.measures))
        measured = self._schema.noun(plan.measures[0].table)
        is_whole = isinstance(plan.measures[0], Share | Count)
        return figures if is_whole else f"{figures} d{measured.article}s {measured.plural}"

    def _goes_without_saying(self, condition: Condition) -> bool:
        shown = {column for field in self._plan.fields for column in columns_of(field)}
        return isinstance(condition, Filled) and not condition.negated and condition.column in shown

    def _role(self, table: str) -> Noun:
        """A table that two keys lead to goes by the name of the one in use."""
        for relation in self._plan.via:
            words = [
                w.text for w in self._schema.words(key_of(relation)) if w.concept not in KINDS["identifier"]
            ]
            if relation.parent == table and words:
                return noun_of(words)
        return self._schema.noun(table)

    def _is_label(self, field: Field) -> bool:
        return field == self._schema.name_column(field.table) and field.table == self._plan.subject

    def _group(self, field: Field) -> str:
        names_rows = isinstance(field, Column) and self._schema.names_rows(field)
        return self._role(field.table).singular if names_rows else self._name(field)

    def _name(self, part: Field | Measure) -> str:
        match part:
            case Column():
                is_name = part == self._schema.name_column(part.table) and self._schema.is_named(part.table)
                return (self._schema.noun(part.table) if is_name else self._schema.label(part)).singular
            case Product():
                return "valor"
            case Bucket(column, grain):
                is_usual = self._schema.default_dates(column.table) == (column,)
                return _GRAINS[grain] if is_usual else f"{_GRAINS[grain]} de {self._name(column)}"
            case Count(table, distinct):
                counted = self._schema.label(distinct) if distinct else self._schema.noun(table)
                return f"quantidade de {counted.plural}"
            case Aggregate(function, operand):
                return f"{_FUNCTIONS[function]} {self._name(operand)}"
            case Defined(metric):
                return metric.name
            case Share(table, conditions, operand):
                whole = self._name(operand) if operand else self._schema.noun(table).plural
                return f"percentual de {whole} {' '.join(map(self._condition, conditions))}".strip()

    def _condition(self, condition: Condition) -> str:
        match condition:
            case Match(column, values, negated):
                spoken = " ou ".join(self._schema.spoken_value(column, value) for value in values)
                is_a_name = self._schema.names_rows(column) and not self._schema.is_personal(column)
                if is_a_name or column.primary_key:
                    noun = self._role(column.table)
                    return f"{'exceto ' if negated else 'd'}{noun.article} {noun.singular} {spoken}"
                return f"com {self._name(column)} {'diferente de ' if negated else ''}{spoken}"
            case Compare(operand, operator, other):
                bound = self._name(other) if isinstance(other, Column) else _number(other)
                return f"com {self._name(operand)} {_OPERATORS[operator]} {bound}"
            case During(column, period):
                return f"com {self._name(column)} {period}"
            case Filled(column, negated):
                parents = [r.parent for r in self._schema.keys.parents(column.table) if key_of(r) == column]
                name = self._schema.noun(parents[0]).singular if parents else self._name(column)
                return f"{'sem' if negated else 'com'} {name}"
            case AnyOf(conditions):
                return " ou ".join(map(self._condition, conditions))
            case Exists(table, _, conditions, negated, at_least):
                inside = " e ".join(map(self._condition, conditions))
                if at_least > 1:
                    return f"com menos de {at_least} {self._schema.noun(table).plural} {inside}".strip()
                if inside and not negated and self._schema.name_column(table) is None:
                    return inside  # a bridge table goes unsaid
                return f"{'sem' if negated else 'com'} {self._schema.noun(table).plural} {inside}".strip()


def _number(value: Decimal) -> str:
    return f"{value.normalize():f}".replace(".", ",")
