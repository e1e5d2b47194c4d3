"""Expressions in words: columns, parts of dates, arithmetic, and a true word on whatever else."""

from collections.abc import Iterator
from dataclasses import replace
from decimal import Decimal
from typing import TYPE_CHECKING

from sqlglot import exp

from backend.answers.dates import DatePart, Part, date_part, duration, relative_day
from backend.answers.formats import Form, Formats, Style
from backend.answers.measures import Measures
from backend.answers.outline import Term, all_of
from backend.answers.portuguese import agreeing, listed, phrase, the
from backend.answers.trees import bare, function_name, is_aggregate, literal, sort_keys, uncast
from backend.database.schema.naming import Noun, noun_from_phrase
from backend.language.pt.units import MONEY, PERCENT, UNIT_BY_NAME, Unit

if TYPE_CHECKING:
    from backend.answers.narrator import Narrator

# Past this, what an earlier step computed goes by the name that the query gave it.
LONGEST_INHERITED_LABEL = 60
DAYS = UNIT_BY_NAME["dias"]

_PARTS: dict[Part, tuple[Noun, Form]] = {
    "year": (Noun("ano", "anos", False), "year"),
    "month": (Noun("mês", "meses", False), "month"),
    "day": (Noun("dia", "dias", False), "date"),
    "month_name": (Noun("mês", "meses", False), "month_name"),
    "weekday": (Noun("dia da semana", "dias da semana", False), "weekday"),
    "quarter": (Noun("trimestre", "trimestres", False), "code"),
    "day_number": (Noun("dia do mês", "dias do mês", False), "code"),
    "hour": (Noun("hora", "horas", True), "code"),
}
_OPERATORS = {exp.Add: "mais", exp.Sub: "menos", exp.Mul: "vezes", exp.Div: "dividido por"}
_COSMETIC = (exp.Round, exp.Lower, exp.Upper, exp.Trim, exp.Collate, exp.Nullif)


def named(name: str, style: Style) -> Term:
    """For a column that only its name tells of."""
    return Term(noun_from_phrase(name.replace("_", " ").strip().lower() or "valor"), style)


class Terms:
    def __init__(self, narrator: "Narrator") -> None:
        self._narrator = narrator
        self._context = narrator.context
        self._measures = Measures(narrator)
        self._known: dict[int, Term] = {}

    def __call__(self, node: exp.Expr) -> Term:
        if id(node) not in self._known:
            term = self._measures.as_metric(node, self._term(uncast(node)))
            self._known[id(node)] = replace(term, aggregate=is_aggregate(self.expanded(node)))
        return self._known[id(node)]

    @property
    def any_vague(self) -> bool:
        return any(term.vague for term in self._known.values())

    def expanded(self, node: exp.Expr) -> exp.Expr:
        """The output that an alias, or a position in GROUP BY or ORDER BY, stands for."""
        node, scope = bare(node), self._context.scope(node)
        if scope is None:
            return node
        outputs = scope.select.expressions
        holder = node.parent.parent if isinstance(node.parent, exp.Ordered) else node.parent
        is_key = isinstance(holder, exp.Group | exp.Order) and holder.parent is scope.select
        position = literal(node) if is_key else None
        if isinstance(position, int) and 0 < position <= len(outputs) and not scope.select.is_star:
            return bare(outputs[position - 1])
        if isinstance(node, exp.Column) and not node.table:
            outranks_tables = is_key and isinstance(holder, exp.Order)
            alias = next((output for output in outputs if output.alias.lower() == node.name.lower()), None)
            is_inside = alias and any(part is node for part in alias.walk())
            if alias and not is_inside and (outranks_tables or not scope.field(node)):
                return bare(alias)
        return node

    def _term(self, node: exp.Expr) -> Term:
        if (output := self.expanded(node)) is not node:
            return self(output)
        if (value := literal(node)) is not None:
            style = Style("text" if isinstance(value, str) else "quantity")
            return Term(phrase(Formats(self._context.schema).say(value, style)), style)
        if day := relative_day(node):
            return Term(phrase(day), Style("date"))
        if part := date_part(node):
            return self._date_part(part)
        return self._measures.term(node) or self._compound(node) or self._vague(node)

    def _compound(self, node: exp.Expr) -> Term | None:
        match node:
            case exp.Column():
                return self._column(node)
            case exp.Query():
                return self._narrator.scalar(node)
            case exp.Add() | exp.Sub() | exp.Mul() | exp.Div():
                return self._arithmetic(node)
            case exp.Coalesce():
                return self._coalesce(node)
            case exp.Case() | exp.If():
                return self._case(node)
            case exp.Window():
                return self._window(node)
            case exp.Interval():
                return Term(phrase(duration(node.name, node.text("unit"))))
            case exp.All() | exp.Any():
                which = "cada" if isinstance(node, exp.All) else "algum"
                return _relabelled(self(node.this), f"valor de {which} {self(node.this).label}")
            case exp.Abs():
                return _relabelled(self(node.this), f"valor absoluto de ({self(node.this).label})")
            case exp.Length():
                return Term(phrase(f"número de caracteres {the(self(node.this).noun, 'de')}"))
            case exp.Predicate() | exp.Connector() | exp.Not():
                return Term(phrase(f"indicador de caso {self._when(node)}"), Style("code"))
            case exp.Null():
                return Term(phrase("em branco"))
            case exp.Nullif() if not (is_aggregate(node.this) or literal(node.expression) == ""):
                term = self(node.this)
                return _relabelled(term, f"{term.label} (exceto {self(node.expression).label})")
        if function_name(node) == "julianday" and len(node.expressions) == 1:
            return replace(self(node.expressions[0]), style=Style("code"))
        return self(node.this) if isinstance(node, _COSMETIC) else None

    def _column(self, node: exp.Column) -> Term:
        scope, field = self._context.scope(node), self._context.field(node)
        if scope and field and field.column:
            return self._context.column_term(field.source, field.column, scope)
        if not (scope and field and field.expression):
            return named(node.name, Style("code"))
        inner = self(field.expression)
        step = self._context.step_name(field.source)
        label = (
            inner.label.partition(" (")[0]
            if isinstance(uncast(field.expression), exp.Window)
            else inner.label
        )
        if len(label) > LONGEST_INHERITED_LABEL:
            return Term(phrase(f"valor “{node.name}” da {step}"), inner.style)
        noun = inner.noun if label == inner.label else phrase(label, feminine=inner.noun.feminine)
        if not inner.identifies and field.source is not self._context.subject_source(scope):
            noun = phrase(f"{label} da {step}", feminine=noun.feminine)
        return Term(noun, inner.style, owner=inner.owner, identifies=inner.identifies)

    def _date_part(self, part: DatePart) -> Term:
        whole = self(part.of)
        if not whole.style.is_time:
            return Term(phrase(f"trecho {the(whole.noun, 'de')}"), Style("text"), vague=True)
        noun, form = _PARTS[part.part]
        is_a_date_of = whole.label == "data" or whole.label.startswith("data d")
        event = whole.label.removeprefix("data") if is_a_date_of else f" {the(whole.noun, 'de')}"
        return Term(Noun(noun.singular + event, noun.plural + event, noun.feminine), Style(form))

    def _arithmetic(self, node: exp.Binary) -> Term:
        left, right = self(node.left), self(node.right)
        if literal(node.right) == 1 and isinstance(node, exp.Mul | exp.Div):
            return left
        if literal(node.left) == 1 and isinstance(node, exp.Mul):
            return right
        if isinstance(node, exp.Sub) and (span := self._time_between(node.right, node.left)):
            return span
        sides = [
            f"({term.label})"
            if isinstance(side, exp.Paren) and type(bare(side)) in _OPERATORS
            else term.label
            for side, term in ((node.left, left), (node.right, right))
        ]
        noun = phrase(f" {_OPERATORS[type(node)]} ".join(sides), feminine=left.noun.feminine)
        is_date = left.style.form == "date" and right.style.form != "date"
        style = Style("date") if is_date else Style(unit=_unit_of(node, left, right))
        return Term(noun, style, tie_in="em", vague=left.vague or right.vague)

    def _time_between(self, start: exp.Expr, end: exp.Expr) -> Term | None:
        """SQLite subtracts Julian days, and PostgreSQL the dates themselves."""
        ends = [bare(start), bare(end)]
        if all(function_name(node) == "julianday" and len(node.expressions) == 1 for node in ends):
            ends = [node.expressions[0] for node in ends]
        elif self._context.schema.catalog.dialect != "postgres" or any(
            self(n).style.form != "date" for n in ends
        ):
            return None
        words = [
            the(self(node).noun) if node.find(exp.Column) else self(node).label.replace("now", "agora")
            for node in ends
        ]
        return Term(phrase(f"tempo entre {' e '.join(words)}"), Style(unit=DAYS))

    def _coalesce(self, node: exp.Coalesce) -> Term:
        term, fallbacks = self(node.this), [self(other) for other in node.expressions]
        if term.aggregate and literal(node.expressions[0] if node.expressions else None) == 0:
            return term
        label = f"{term.label} (ou, na falta, {listed((other.label for other in fallbacks), 'ou')})"
        return _relabelled(term, label)

    def _case(self, node: exp.Case | exp.If) -> Term:
        arms = node.args["ifs"] if isinstance(node, exp.Case) else [node]
        if isinstance(node, exp.Case) and node.this:
            tests = [f"com {self(node.this).label} {self(arm.this).label}" for arm in arms]
        else:
            tests = [self._when(arm.this) for arm in arms]
        values = [self(arm.args["true"]) for arm in arms]
        cases = [f"{value.label} nos casos {test}" for value, test in zip(values, tests, strict=True)]
        if otherwise := node.args.get("default") or node.args.get("false"):
            cases.append(f"{self(otherwise).label} nos demais")
        same = all(value.style == values[0].style for value in values)
        style = values[0].style if same else Style(values[0].style.form)
        return Term(phrase(f"{'valor' if values[0].is_measure else 'grupo'} ({'; '.join(cases)})"), style)

    def _window(self, node: exp.Window) -> Term:
        sorts = listed(str(self._narrator.sort(key)) for key in sort_keys(node))
        parts = listed(self(key).thing.singular for key in node.args.get("partition_by") or ())
        frame = ", ".join(filter(None, [sorts and f"em ordem {sorts}", parts and f"em cada {parts}"]))
        frame = f"({frame or 'no conjunto todo'})"
        function = node.this
        if isinstance(function, exp.Rank | exp.DenseRank | exp.RowNumber):
            return Term(phrase(f"posição {frame}", feminine=True), Style("code"))
        if isinstance(function, exp.Lag | exp.Lead) and literal(function.args.get("offset")) in (None, 1):
            term = self(function.this)
            side = "anterior" if isinstance(function, exp.Lag) else "seguinte"
            return _relabelled(term, f"{term.label} da linha {side} {frame}")
        is_sum_of_totals = isinstance(function, exp.Sum) and isinstance(function.this, exp.Sum | exp.Count)
        term = self(function.this if is_sum_of_totals else function)
        if node.args.get("spec") or node.args.get("alias") or term.vague:
            return replace(_relabelled(term, f"{term.label} de linhas vizinhas {frame}"), vague=True)
        return _relabelled(
            term, f"{term.label} {agreeing('acumulado' if sorts else 'geral', term.noun)} {frame}"
        )

    def _vague(self, node: exp.Expr) -> Term:
        """Names all that goes into it, so that no filter is lost."""
        parts = [self(part) for part in _ingredients(node)]
        labels = listed(dict.fromkeys(part.label for part in parts))
        numeric = bool(parts) and parts[0].is_measure and not isinstance(node, exp.DPipe | exp.GroupConcat)
        noun = phrase(f"cálculo sobre {labels}" if parts else "cálculo")
        return Term(noun, Style("quantity" if numeric else "code"), tie_in="em", vague=True)

    def _when(self, condition: exp.Expr) -> str:
        return all_of(self._narrator.conditions.attributes(condition))


def _ingredients(node: exp.Expr) -> Iterator[exp.Expr]:
    for child in node.iter_expressions():
        if isinstance(child, exp.Condition | exp.Query | exp.Interval):
            yield child
        else:
            yield from _ingredients(child)


def _relabelled(term: Term, label: str) -> Term:
    return Term(phrase(label, feminine=term.noun.feminine), term.style, tie_in="em", vague=term.vague)


def _unit_of(node: exp.Binary, left: Term, right: Term) -> Unit | None:
    """None unless it is certain: a wrong unit is worse than none."""
    one, other = left.style.unit, right.style.unit
    constant = literal(node.right)
    if isinstance(node, exp.Add | exp.Sub):
        return one if one == other or constant is not None else None
    if isinstance(node, exp.Div) and one and isinstance(constant, int | float):
        size = one.size * Decimal(str(constant))
        return next(
            (u for u in UNIT_BY_NAME.values() if (u.dimension, u.size) == (one.dimension, size)), None
        )
    if constant is not None or literal(node.left) is not None:
        return None
    if isinstance(node, exp.Div):
        return (
            one
            if right.counts or (one == MONEY and other not in (MONEY, PERCENT) and right.aggregate)
            else None
        )
    return MONEY if {one, other} == {MONEY, None} else None
