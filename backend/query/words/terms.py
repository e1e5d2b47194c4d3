"""Values in words: columns, parts of dates, arithmetic, and a true word on whatever else."""

import re
from dataclasses import replace
from decimal import Decimal
from typing import TYPE_CHECKING

from backend.database.catalog import Column
from backend.database.schema.naming import Noun, noun_from_phrase
from backend.language.pt.units import MONEY, PERCENT, UNIT_BY_NAME, Unit
from backend.query import model as q
from backend.query.calendar import span_in
from backend.query.lift.storage import in_reais
from backend.query.parts import bare, factors, is_aggregate
from backend.query.words.formats import Form, Formats, Style
from backend.query.words.measures import Measures
from backend.query.words.outline import Sort, Term, all_of
from backend.query.words.portuguese import agreeing, listed, phrase, qualified, the

if TYPE_CHECKING:
    from backend.query.words.narrator import Narrator

# Past this, what an earlier step computed goes by the name that the query gave it.
LONGEST_INHERITED_LABEL = 60
_PARTS: dict[q.DatePart, tuple[Noun, Form]] = {
    "year": (Noun("ano", "anos", False), "year"),
    "month": (Noun("mês", "meses", False), "month"),
    "day": (Noun("dia", "dias", False), "date"),
    "month_name": (Noun("mês", "meses", False), "month_name"),
    "weekday": (Noun("dia da semana", "dias da semana", False), "weekday"),
    "quarter": (Noun("trimestre", "trimestres", False), "quarter"),
    "day_number": (Noun("dia do mês", "dias do mês", False), "code"),
    "hour": (Noun("hora", "horas", True), "code"),
    "week": (Noun("semana", "semanas", True), "date"),
    "semester": (Noun("semestre", "semestres", False), "semester"),
}
_SIGNS = {"+": "mais", "-": "menos", "*": "vezes", "/": "dividido por"}
_DURATIONS = {
    "day": ("dia", "dias"), "week": ("semana", "semanas"), "month": ("mês", "meses"),
    "year": ("ano", "anos"), "hour": ("hora", "horas"), "minute": ("minuto", "minutos"),
}  # fmt: skip
_NOW = q.Lit("now")


def named(name: str, style: Style) -> Term:
    """For a column that only its name tells of."""
    return Term(noun_from_phrase(name.replace("_", " ").strip().lower() or "valor"), style)


class Terms:
    def __init__(self, narrator: "Narrator") -> None:
        self._narrator = narrator
        self._context = narrator.context
        self._measures = Measures(narrator)
        self._known: dict[q.Part, Term] = {}

    def __call__(self, part: q.Part) -> Term:
        if (term := self._known.get(part)) is None:
            term = self._known[part] = replace(self._term(bare(part)), aggregate=is_aggregate(part))
            if isinstance(part, q.Stored) and in_reais(part):
                term = self._known[part] = replace(
                    term, noun=phrase(f"{term.label} em centavos"), style=Style()
                )
            self._narrator.said.append(term)
        return term

    def _term(self, part: q.Part) -> Term:
        match part:
            case Column():
                return self._context.column_term(part, part)
            case q.Ref():
                return self._ref(part)
            case q.Lit(None):
                return Term(phrase("em branco"))
            case q.Lit(value):
                style = Style("text" if isinstance(value, str) else "quantity")
                return Term(phrase(Formats(self._context.schema).say(value, style)), style)
            case q.Count() | q.Agg() | q.Defined() | q.Share():
                return self._measures.term(part)
            case q.Bucket():
                return self._bucket(part)
            case q.DateDiff() | q.Arith() if span := span_in(part):
                moments = (span[0].start, span[0].end)
                ends = map(self._moment, moments)
                return Term(phrase(f"tempo entre {' e '.join(ends)}"), Style(unit=UNIT_BY_NAME[span[1]]))
            case q.Arith():
                return self._measures.percentage(part) or self._arithmetic(part)
            case q.Case():
                return self._case(part)
            case q.Window():
                return self._window(part)
            case q.Query():
                return self._narrator.of(part).scalar()
            case q.Opaque():
                return self._function(part) or self._vague(part)
        return Term(phrase(f"indicador de caso {self._when(part)}"), Style("code"))  # type: ignore[arg-type]

    def _moment(self, moment: q.Expr) -> str:
        if isinstance(moment, q.Lit):
            return (
                "agora" if moment == _NOW else Formats(self._context.schema).say(moment.value, Style("date"))
            )
        return the(self(moment).noun)

    def _ref(self, ref: q.Ref) -> Term:
        narrator = self._narrator
        step = self._context.source(ref.source)
        if isinstance(step, str) and isinstance(ref.of, Column):
            return self._context.column_term(ref, ref.of)
        if not isinstance(step, q.Query):
            return named(ref.name, Style("code"))
        inner = narrator.of(step).outline().outputs[step.names.index(ref.name)]
        label = inner.label.partition(" (")[0] if isinstance(bare(ref.of), q.Window) else inner.label
        name = self._context.step_name(ref.source)
        if len(label) > LONGEST_INHERITED_LABEL:
            return Term(phrase(f"valor “{ref.name}” da {name}"), inner.style)
        noun = inner.noun if label == inner.label else phrase(label, feminine=inner.noun.feminine)
        if not inner.identifies and ref.source != self._context.subject:
            noun = phrase(f"{label} da {name}", feminine=noun.feminine)
        return Term(noun, inner.style, owner=inner.owner, identifies=inner.identifies)

    def _bucket(self, bucket: q.Bucket) -> Term:
        whole, (noun, form) = self(bucket.column), _PARTS[bucket.unit]
        is_a_date_of = whole.label == "data" or whole.label.startswith("data d")
        event = whole.label.removeprefix("data") if is_a_date_of else f" {the(whole.noun, 'de')}"
        event = event.removeprefix(" de hora")
        return Term(Noun(noun.singular + event, noun.plural + event, noun.feminine), Style(form))

    def _arithmetic(self, part: q.Arith) -> Term:
        if factors(part) in (([part.left], []), ([part.right], [])):
            return self(factors(part)[0][0])  # the other is the 1.0 that keeps a division from being integer
        left, right = self(part.left), self(part.right)
        sides = [
            f"({term.label})" if isinstance(side, q.Arith) and side.sign in "+-" and is_apart else term.label
            for side, term, is_apart in ((part.left, left, part.sign in "*/"), (part.right, right, True))
        ]
        noun = phrase(f" {_SIGNS[part.sign]} ".join(sides), feminine=left.noun.feminine)
        is_date = left.style.form == "date" and right.style.form != "date"
        style = Style("date") if is_date else Style(unit=_unit_of(part, left, right))
        return Term(noun, style, tie_in="em", vague=left.vague or right.vague)

    def _case(self, case: q.Case) -> Term:
        dated = {test.column if isinstance(test, q.InPeriod) else None for test in case.tests}
        are_names = all(isinstance(value, q.Lit) and isinstance(value.value, str) for value in case.values)
        if len(case.tests) > 2 and len(dated) == 1 and are_names and (date := dated.pop()):
            event = self(date).label.removeprefix("data de ")
            return Term(Noun(f"faixa de {event}", f"faixas de {event}", True), Style("text"))
        values = list(map(self, case.values))
        cases = [
            f"{value.label} nos casos {self._when(test)}"
            for value, test in zip(values, case.tests, strict=True)
        ]
        cases += [f"{self(case.otherwise).label} nos demais"] if case.otherwise else []
        same = all(value.style == values[0].style for value in values)
        style = values[0].style if same else Style(values[0].style.form)
        return Term(phrase(f"{'valor' if values[0].is_measure else 'grupo'} ({'; '.join(cases)})"), style)

    def _window(self, window: q.Window) -> Term:
        sorts = listed(str(Sort(self(order.key), order.descending)) for order in window.order)
        parts = listed(self(key).thing.singular for key in window.within)
        frame = ", ".join(filter(None, [sorts and f"em ordem {sorts}", parts and f"em cada {parts}"]))
        frame, function = f"({frame or 'no conjunto todo'})", window.function
        if isinstance(function, q.Opaque) and function.name in ("rank", "denserank", "rownumber"):
            return Term(phrase(f"posição {frame}", feminine=True), Style("code"))
        if isinstance(function, q.Opaque) and function.name in ("lag", "lead") and len(function.parts) == 1:
            term, side = self(function.parts[0]), "anterior" if function.name == "lag" else "seguinte"
            return _relabelled(term, f"{term.label} da linha {side} {frame}")
        is_sum_of_totals = (
            isinstance(function, q.Agg) and function.function == "sum" and is_aggregate(function.operand)
        )
        term = self(function.operand if is_sum_of_totals else function)  # type: ignore[union-attr]
        if window.frame or term.vague:
            return replace(_relabelled(term, f"{term.label} de linhas vizinhas {frame}"), vague=True)
        adjective = agreeing("acumulado" if sorts else "geral", term.noun)
        return _relabelled(term, f"{term.label} {adjective} {frame}")

    def _function(self, call: q.Opaque) -> Term | None:
        match call.name, call.parts:
            case "currentdate" | "currenttimestamp", _:
                return Term(phrase("hoje" if call.name == "currentdate" else "agora"), Style("date"))
            case "date" | "datetime" | "julianday", [q.Lit("now"), *modifiers]:
                steps = (_modifier(str(step.value)) for step in modifiers if isinstance(step, q.Lit))
                words = ", ".join(["hoje" if call.name == "date" else "agora", *filter(None, steps)])
                return Term(phrase(words.replace(",", "", 1)), Style("date"))
            case "date" | "julianday", [only]:
                return replace(self(only), style=Style("date" if call.name == "date" else "code"))
            case "interval", _:
                return Term(phrase(_duration(call.sql.name, call.sql.text("unit"))))
            case "all" | "any", [rows]:
                which = "cada" if call.name == "all" else "algum"
                return _relabelled(self(rows), f"valor de {which} {self(rows).label}")
            case "abs", [Column() as only]:
                return replace(self(only), noun=qualified(self(only).noun, "absoluto"))
            case "abs", [only]:
                return _relabelled(self(only), f"valor absoluto de ({self(only).label})")
            case "length", [only]:
                return Term(phrase(f"número de caracteres {the(self(only).noun, 'de')}"))
            case "nullif" | "coalesce", [first, q.Lit(0 | "")] if (
                is_aggregate(first) or call.name == "nullif"
            ):
                return self(first)
            case "nullif", [first, other]:
                return _relabelled(self(first), f"{self(first).label} (exceto {self(other).label})")
            case "coalesce", [first, *others]:
                instead = listed((self(other).label for other in others), "ou")
                return _relabelled(self(first), f"{self(first).label} (ou, na falta, {instead})")
            case "dpipe" | "concat", parts:
                texts = [
                    self(p) for p in parts if not (isinstance(p, q.Lit) and str(p.value).strip() in "-/,")
                ]
                label = " e ".join(text.label for text in texts)
                return _relabelled(replace(texts[0], style=Style("text")), label) if texts else None
        return None

    def _vague(self, part: q.Opaque) -> Term:
        """Names all that goes into it, so that no filter is lost."""
        parts = list(map(self, part.parts))
        labels = listed(dict.fromkeys(term.label for term in parts))
        numeric = bool(parts) and parts[0].is_measure and part.name != "groupconcat"
        noun = phrase(f"cálculo sobre {labels}" if parts else "cálculo")
        return Term(noun, Style("quantity" if numeric else "code"), tie_in="em", vague=True)

    def _when(self, condition: q.Filter) -> str:
        return all_of(self._narrator.conditions.attributes(condition))


def _relabelled(term: Term, label: str) -> Term:
    return Term(phrase(label, feminine=term.noun.feminine), term.style, tie_in="em", vague=term.vague)


def _duration(amount: str, unit: str) -> str:
    return f"{amount} {_DURATIONS.get(unit.lower().removesuffix('s'), (unit, unit))[amount != '1']}".strip()


def _modifier(text: str) -> str:
    """One of SQLite's, as in date('now', '-7 days')."""
    if step := re.fullmatch(r"([+-]?)([\d.]+) (\w+)", text):
        return f"{'menos' if step[1] == '-' else 'mais'} {_duration(step[2], step[3])}"
    start = re.fullmatch(r"start of (\w+)", text)
    return f"no início do {_duration('1', start[1])[2:]}" if start else text.replace("localtime", "")


def _unit_of(part: q.Arith, left: Term, right: Term) -> Unit | None:
    """None unless it is certain: a wrong unit is worse than none."""
    one, other = left.style.unit, right.style.unit
    constant = part.right.value if isinstance(part.right, q.Lit) else None
    if part.sign in "+-":
        return one if one == other or constant is not None else None
    if part.sign == "/" and one and isinstance(constant, int | Decimal):
        size = one.size * constant
        return next(
            (u for u in UNIT_BY_NAME.values() if u.dimension == one.dimension and u.size == size), None
        )
    if constant is not None or isinstance(part.left, q.Lit):
        return None
    if part.sign == "/":
        return (
            one
            if right.counts or (one == MONEY and other not in (MONEY, PERCENT) and right.aggregate)
            else None
        )
    return one or other if {one, other} == {MONEY, None} else None
